//! Someone who may only patch an object cannot have Sexton delete it.

use sexton_testbed::{Invocation, Output, prelude::*, tool};

use super::{helm, items, manifests, render};

const POLICY: &str = "ValidatingAdmissionPolicy";
const REFUSAL: &str = "only someone who may delete this object";
const EVERY_KIND: &str =
    "{dryRun: false, rbac: {searchAllKinds: true}, rules: {expired-objects: {mode: delete}}}";

#[test]
fn the_policy_covers_what_rules_delete_by_marks_where_the_cluster_serves_it() {
    let namespaces = "rules: {expired-namespaces: {mode: delete}}";
    let own = |when| {
        format!("customRules: {{a: {{mode: Delete, target: {{kind: Pod, when: '{when}'}}}}}}")
    };
    for (values, version, covered) in [
        ("dryRun: false".into(), "1.34", ""),
        (namespaces.into(), "1.34", ""),
        ("dryRun: false, rules: {expired-namespaces: {}}".into(), "1.34", ""),
        (format!("dryRun: false, {namespaces}"), "1.30", "namespaces namespaces/*"),
        (
            format!("dryRun: false, {namespaces}, guardMarks: null"),
            "1.34",
            "namespaces namespaces/*",
        ),
        (format!("dryRun: false, {namespaces}"), "1.29", ""),
        (format!("dryRun: false, {namespaces}, guardMarks: false"), "1.34", ""),
        (
            format!("dryRun: false, {}", own("expiry(object.metadata).hasValue()")),
            "1.34",
            "pods pods/*",
        ),
        (format!("dryRun: false, {}", own("has(object.spec)")), "1.34", ""),
        ("guardMarks: true".into(), "1.34", "*/*"),
    ] {
        let template =
            helm("template", &format!("{{{values}}}")).arg("--kube-version").arg(version);
        let chart = manifests(template.output());
        let policies = chart.iter().filter(|it| it["kind"] == POLICY);
        let rules = policies.flat_map(|it| items(&it["spec"]["matchConstraints"]["resourceRules"]));
        let resources = rules.flat_map(|it| items(&it["resources"])).filter_map(Value::as_str);
        assert_eq!(Vec::from_iter(resources).join(" "), covered, "{values} on {version}");
    }
}

fn install_policy(cluster: &Cluster, values: &str) {
    for manifest in render(values) {
        if manifest["kind"].as_str().unwrap().starts_with(POLICY) {
            cluster.apply(&manifest);
        }
    }
}

/// A merge patch by an account of the state namespace, which the server judges and does not store.
fn try_patch(
    cluster: &Cluster,
    account: &str,
    object: &Object,
    patch: &Value,
    flags: &str,
) -> Output {
    let user = format!("system:serviceaccount:{}:{account}", cluster.state_namespace());
    Invocation::new(tool("kubectl"), "patch --dry-run=server --type merge")
        .words(&format!(
            "{} {} -n {} --as {user} {flags}",
            object.kind(),
            object.name(),
            cluster.namespace()
        ))
        .arg(format!("--patch={patch}"))
        .env("KUBECONFIG", cluster.kubeconfig())
        .output()
}

#[test]
fn only_someone_who_may_delete_an_object_may_set_or_shorten_its_expiry() {
    let cluster = Cluster::lease();
    cluster.grant("editor", None, "patch,get", "", "*");
    cluster.grant("owner", None, "patch,get", "", "*");
    cluster.grant("owner", Some(cluster.namespace()), "delete", "", "*");
    let annotated = |annotations: Value| json!({"metadata": {"annotations": annotations}});
    let marks = json!({"sexton.dev/ttl": "7d", "janitor/expires": "2030-01-31"});
    let plain = cluster.create(pod("plain"));
    let marked =
        cluster.create(config_map("marked").with(annotated(marks)).label("kor/used", "false"));
    let home = cluster.find("v1", "Namespace", "", cluster.namespace()).unwrap();
    let dated = cluster.create(config_map("dated").annotation("sexton.dev/ttl", "7d"));
    let written_at = |time: String| {
        let mut writes = dated["metadata"]["managedFields"].clone();
        // The server ignores a change to nothing but the times.
        writes[0]["manager"] = time.clone().into();
        writes[0]["time"] = time.into();
        json!({"metadata": {"managedFields": writes}})
    };
    // As if its TTL had been set an hour after its creation.
    cluster.patch(&dated, written_at(minutes_ago(-60)));
    let ttl = annotated(json!({"sexton.dev/ttl": "1s"}));
    let is_refused = |object: &Object, patch: &Value, flags: &str| {
        let output = try_patch(&cluster, "editor", object, patch, flags);
        assert!(output.code == Some(0) || output.stderr.contains(REFUSAL), "{}", output.stderr);
        output.code != Some(0)
    };

    install_policy(&cluster, EVERY_KIND);
    wait_until("the policy is in force", || is_refused(&plain, &ttl, ""));

    assert!(is_refused(&plain, &ttl, "--subresource status"));
    for (object, patch) in [
        (&plain, json!({}).label("kor/used", "false")),
        (&plain, annotated(json!({"sexton.dev/expires": "2020-01-01"}))),
        (&plain, annotated(json!({"janitor/ttl": "1h"}))),
        (&home, ttl.clone()),
        (&marked, annotated(json!({"sexton.dev/ttl": "100h"}))),
        (&marked, annotated(json!({"sexton.dev/ttl": "1h30m"}))),
        (&marked, annotated(json!({"janitor/expires": "2030-01-30T23:00"}))),
        (&marked, annotated(json!({"janitor/expires": null}))),
        (&dated, written_at(minutes_ago(0))),
    ] {
        assert!(is_refused(object, &patch, ""), "{object}: {patch}");
        try_patch(&cluster, "owner", object, &patch, "").exits(0);
    }
    for (object, patch) in [
        (&plain, json!({}).label("kor/used", "true")),
        (&plain, annotated(json!({"janitor/ttl": "forever"}))),
        (&dated, written_at(minutes_ago(-120))),
        (&marked, json!({"data": {"a": "b"}}).label("sexton.dev/keep", "true")),
        (
            &marked,
            annotated(json!({"sexton.dev/ttl": "2w", "janitor/expires": "2030-01-31T12:00:00Z"})),
        ),
        (&marked, annotated(Value::Null)),
    ] {
        assert!(!is_refused(object, &patch, ""), "{object}: {patch}");
    }

    // A release for some namespaces leaves the others alone.
    let elsewhere = cluster.create(namespace("pr-1"));
    let limited =
        "{dryRun: false, namespaces: [pr-*], rules: {expired-namespaces: {mode: delete}}}";
    install_policy(&cluster, limited);
    wait_until("the policy is narrowed", || !is_refused(&home, &ttl, ""));
    assert!(is_refused(&elsewhere, &ttl, ""));
}
