//! Keepers that are joined by a label selector, in either direction.

use super::*;
use crate::object::Object;

fn labelled(path: &str, labels: &Value) -> Object {
    object(path, json!({"labels": labels}))
}

fn selecting(path: &str, selector: &Value) -> Object {
    with_spec(path, json!({"selector": selector}))
}

fn joined(link: &str, expr: &str) -> Index {
    index(json!({"grace": "10s", "keptBy": [{"kind": "Pod", link: expr}]}))
}

#[test]
fn a_selector_picks_as_kubernetes_does_whichever_side_has_it() {
    let term = |key, operator, values| json!({"matchExpressions": [{"key": key, "operator": operator, "values": values}]});
    let labels = json!({"app": "web", "tier": "front"});
    for (selector, picks) in [
        (json!({}), Some(true)),
        (json!({"app": "web"}), Some(true)),
        (json!({"app": "web", "tier": "back"}), Some(false)),
        (json!({"matchLabels": {}}), Some(true)),
        (json!({"matchLabels": "web"}), Some(false)),
        (json!([{"app": "db"}, {"matchLabels": {"app": "web"}}]), Some(true)),
        (term("app", "In", json!(["db", "web"])), Some(true)),
        (term("app", "NotIn", json!(["web"])), Some(false)),
        (term("other", "NotIn", json!(["web"])), Some(true)),
        (term("tier", "Exists", json!(null)), Some(true)),
        (term("tier", "DoesNotExist", json!(null)), Some(false)),
        (term("app", "Like", json!([])), None),
        (json!({"app": 1}), None),
        (json!(null), None),
    ] {
        let mut matching = joined("matching", "object.spec.selector");
        matching.put(KEEPER, &labelled("a/pod", &labels));
        let mut selects = joined("selects", "object.spec.selector");
        selects.put(KEEPER, &selecting("a/pod", &selector));
        let verdicts =
            [matching.take(&selecting("a/x", &selector)), selects.take(&labelled("a/x", &labels))];
        for verdict in verdicts {
            let found = (!matches!(verdict, Verdict::Unknown(_))).then_some(verdict == HAS_KEEPER);
            assert_eq!(found, picks, "{selector}");
        }
        assert_eq!(selects.take(&labelled("b/x", &labels)), ORPHAN, "{selector}");
    }
}

#[test]
fn a_selector_reaches_another_namespace_only_if_it_says_so() {
    let mut index =
        joined("matching", "{'namespace': object.spec.reach, 'selector': {'app': 'web'}}");
    index.put(KEEPER, &labelled("b/pod", &json!({"app": "web"})));
    let verdicts =
        ["", "b", "c", "*"].map(|it| index.take(&with_spec("a/x", json!({"reach": it}))));
    assert_eq!(verdicts, [ORPHAN, HAS_KEEPER, ORPHAN, HAS_KEEPER]);
}

#[test]
fn the_last_of_several_alike_keeps_and_a_passing_one_clears_the_mark() {
    let mut index = joined("matching", "object.spec.selector");
    let web = json!({"app": "web"});
    index.put(Side::Target, &selecting("a/x", &web));
    assert_eq!((index.due(100).len(), index.due(110).len()), (0, 1));
    ["a/1", "a/2"].into_iter().for_each(|pod| index.put(KEEPER, &labelled(pod, &web)));
    index.remove(KEEPER, &key("a/1"));
    assert_eq!(index.judge("a/x"), HAS_KEEPER);
    index.remove(KEEPER, &key("a/2"));
    assert_eq!((index.due(111).len(), index.due(121).len()), (0, 1));
}
