//! Lists of keepers, Namespaces by label, Pod templates and a rule's own reason.

use super::*;
use crate::object::{Kind, Namespaces};

#[test]
fn any_keeper_of_a_list_keeps_and_an_empty_list_is_unknown() {
    let mut index = index(json!({"keptBy": [{"kind": "Pod", "named": "object.spec.pods"}]}));
    index.put(KEEPER, &plain("b/two"));
    let mut judge = |pods| index.take(&with_spec("a/x", json!({"pods": pods})));
    assert_eq!(judge(json!(["one", {"namespace": "b", "name": "two"}])), HAS_KEEPER);
    assert_eq!(judge(json!(["one", "two"])), ORPHAN);
    for pods in [json!([]), json!(["one", ""])] {
        assert!(matches!(judge(pods), Verdict::Unknown(_)));
    }
}

#[test]
fn a_named_keeper_of_any_kind_must_be_of_the_kind_that_is_given() {
    for (optional, wanted, is_kept, is_unknown) in [
        (false, json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}), true, false),
        (false, json!({"group": "apps", "kind": "StatefulSet", "name": "web"}), false, false),
        (false, json!({"kind": "Deployment", "name": "web"}), true, false),
        (false, json!({"apiVersion": "a.io/v1", "kind": "Deployment", "name": "web"}), false, true),
        (true, json!({"apiVersion": "a.io/v1", "kind": "Deployment", "name": "web"}), false, false),
    ] {
        let mut index =
            index(json!({"keptBy": [{"kind": "*", "optional": optional, "named": "object.spec"}]}));
        index.put(Side::Target, &with_spec("a/x", wanted.clone()));
        let rule = index.judge.evidence.rule();
        let targets = || index.awaiting_search(at(1).wall);
        let mut search = Search::new(Question::all(rule, Scope::Namespaced, targets));
        let served = ["Deployment", "StatefulSet"].map(|kind| Kind::new("apps", kind));
        search.set_served(&served.iter().collect(), None);
        search.show(&served[0], &plain("a/web"));
        index.judge.set_answer(0, search.finish().remove(0));
        let verdict = index.judge("a/x");
        assert_eq!(
            (verdict == HAS_KEEPER, matches!(verdict, Verdict::Unknown(_))),
            (is_kept, is_unknown),
            "{wanted}"
        );
    }
}

#[test]
fn an_object_in_a_namespace_that_is_not_selected_is_no_target_and_does_not_dilute_the_brake() {
    let spec =
        json!({"grace": "0s", "target": {"namespaceSelector": "preview"}, "age": {"min": "1s"}});
    let mut index = index(spec).with(&["a/x", "b/x", "unseen/x"]);
    index.put(Side::Linked(0), &object("a", json!({"labels": {"preview": ""}})));
    index.put(Side::Linked(0), &plain("b"));
    assert_eq!(index.survey(at(100)).counts, Counts { orphans: 1, ..Counts::default() });
    assert_eq!(index.due(100), ["a/x"]);
}

#[test]
fn a_pod_template_keeps_as_its_pod_would() {
    let mut index =
        index(json!({"keptBy": [{"podTemplates": true, "refers": "[object.spec.uses]"}]}))
            .with(&["a/x"]);
    let rule = index.judge.evidence.rule().clone();
    let side = |kind| {
        Side::Linked(rule.keepers.iter().position(|it| it.subject.kind.name() == kind).unwrap())
    };
    index.put(side("Rollout"), &with_spec("a/by-reference", json!({})));
    assert_eq!(index.judge("a/x"), ORPHAN);
    let job = json!({"jobTemplate": {"spec": {"template": {"spec": {"uses": "x"}}}}});
    index.put(side("CronJob"), &with_spec("a/nightly", job));
    assert!(matches!(index.judge("a/x"), Verdict::Keep(Kept::ByKeeper(_))));
}

#[test]
fn a_reason_is_filled_in_with_the_age_and_the_keeper() {
    let mut spec = named();
    (spec["reason"], spec["age"]) = (json!("{age} old, without {keeper}"), json!({"min": "2h"}));
    let index = index(spec).with(&["a/x"]);
    let why = |now| index.why_orphan_at(&key("a/x"), index.facts(&key("a/x")).unwrap(), now);
    assert_eq!(why(Some(at(12 * 86_400).wall)), "12 days old, without x");
    assert_eq!(why(None), "over 2 hours old, without x");
}

#[test]
fn patterns_of_namespaces_narrow_each_other() {
    let only = |names: &str| {
        Namespaces::new(&Vec::from_iter(names.split(',').map(str::to_owned)), &["*-keep".into()])
    };
    let both = only("pr-*,a*b*a").and(&only("*-1*,aba,ab"));
    let allowed =
        ["pr-1", "pr-2", "x-1", "pr-1-keep", "aba", "ab", ""].map(|name| both.allow(name));
    assert_eq!(allowed, [true, false, false, false, true, false, false]);
    assert_eq!(both.listed(), None);
    assert_eq!(both.and(&only("pr-1,pr-2")).listed(), Some(vec!["pr-1".into()]));
}
