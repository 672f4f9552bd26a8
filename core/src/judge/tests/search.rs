//! The search for keepers of any kind.

use super::*;
use crate::object::{Kind, Object};

/// What a search for keepers of the ConfigMap `shop/db-tls` finds in `other`, a `kind`.
fn search(keeper: Value, kind: &str, other: &Object) -> Option<Found> {
    let index = index(json!({"keptBy": [keeper]})).with(&["shop/db-tls"]);
    let rule = index.judge.evidence.rule();
    let targets = || index.awaiting_search(at(1).wall);
    let mut search = Search::new(Question::all(rule, Scope::Namespaced, targets));
    search.show(&Kind::core(kind), other);
    search.finish().remove(0).keepers.into_values().next()
}

#[test]
fn a_mention_is_a_whole_word_within_reach() {
    let variable =
        json!([{"name": "CERT_NAMESPACE", "value": "shop"}, {"name": "CERT", "value": "db-tls"}]);
    for (path, spec, field) in [
        ("shop/x", json!({"a": ["-v", "--cert=db-tls"]}), Some("spec.a[1]")),
        ("shop/x", json!({"a": "wait secret/db-tls, then ${X:-db-tls}."}), Some("spec.a")),
        ("shop/x", json!({"certs": {"db-tls": {}}}), Some("spec.certs['db-tls']")),
        ("x", json!({"a": "db-tls"}), Some("spec.a")),
        ("web/x", json!({"a": "shop/db-tls"}), Some("spec.a")),
        ("web/x", json!({"a": "https://db-tls.shop.svc"}), Some("spec.a")),
        ("web/x", json!({"ref": {"namespace": "shop", "name": "db-tls"}}), Some("spec.ref.name")),
        ("web/x", json!({"args": ["-n", "shop", "db-tls"]}), Some("spec.args[2]")),
        ("web/x", json!({"env": variable}), Some("spec.env[1].value")),
        ("web/x", json!({"a": "db-tls", "team": "shop"}), None),
        ("x", json!({"ref": {"namespace": "web", "name": "db-tls"}}), None),
        ("web/x", json!({"a": "workshop/db-tls"}), None),
        ("shop/x", json!({"a": "db-tls-2 old-db-tls mydb-tls DB-TLS"}), None),
        ("shop/x", json!({"template": {"metadata": {"labels": {"a": "db-tls"}}}}), None),
        ("shop/db-tls", json!({}), None),
    ] {
        let found = search(json!({"kind": "*"}), "Pod", &with_spec(path, spec.clone()));
        assert_eq!(found.and_then(|it| it.field).as_deref(), field, "{path} {spec}");
    }
}

#[test]
fn the_target_its_dependents_labels_secret_data_and_sextons_own_records_do_not_count() {
    let owner = |uid| json!([{"kind": "ConfigMap", "name": "db-tls", "uid": uid}]);
    let applied = |copy: Value| json!({"annotations": {"kubectl.kubernetes.io/last-applied-configuration": copy.to_string()}});
    for (kind, path, extra, counts) in [
        ("Pod", "shop/x", json!({"annotations": {"a": "db-tls"}}), true),
        ("Secret", "shop/x", json!({"annotations": {"a": "db-tls"}}), true),
        ("ConfigMap", "shop/x", json!({"data": {"a": "cert: db-tls"}}), true),
        (
            "Pod",
            "shop/x",
            json!({"ownerReferences": owner("an earlier one"), "spec": "db-tls"}),
            true,
        ),
        ("Pod", "shop/x", applied(json!({"spec": "db-tls"})), true),
        ("Pod", "shop/db-tls", applied(json!({"metadata": {"name": "db-tls"}})), false),
        (
            "Pod",
            "shop/x",
            json!({"ownerReferences": owner("shop/db-tls"), "spec": "db-tls"}),
            false,
        ),
        ("ConfigMap", "shop/db-tls", json!({"data": {"a": "db-tls"}}), false),
        ("Pod", "shop/x", json!({"labels": {"a": "db-tls"}, "managedFields": ["db-tls"]}), false),
        ("Secret", "shop/x", json!({"data": {"a": "db-tls"}}), false),
        (
            "ConfigMap",
            "shop/x",
            json!({"labels": {"sexton.dev/state": "held"}, "data": "db-tls"}),
            false,
        ),
    ] {
        let found = search(json!({"kind": "*"}), kind, &object(path, extra.clone()));
        assert_eq!(found.is_some(), counts, "{kind} {extra}");
    }
}

#[test]
fn any_link_can_be_tried_on_every_kind() {
    let other = object("shop/db-tls", json!({"labels": {"a": "b"}, "spec": {"uses": "db-tls"}}));
    for (link, keeps, does_not) in [
        ("named", "object.metadata.name", "'other'"),
        ("refers", "[object.spec.uses]", "['other']"),
        ("matching", "{'a': 'b'}", "{'a': 'c'}"),
        ("selects", "{}", "{'a': 'b'}"),
    ] {
        let found =
            [keeps, does_not].map(|expr| search(json!({"kind": "*", link: expr}), "Pod", &other));
        assert_eq!(found.map(|it| it.is_some()), [true, false], "{link}");
    }
}
