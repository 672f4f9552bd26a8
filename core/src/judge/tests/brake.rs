use super::*;
use crate::{
    judge::brake::{BrakeCounts, MEMORY, holds},
    rule::Brake,
};

#[test]
fn the_brake_holds_strictly_above_its_limits() {
    let usual = Brake { count: 10, percent: 50, max: None, none_kept: false };
    let with_max = Brake { max: Some(3), ..usual };
    let none_kept = Brake { none_kept: true, ..usual };
    for (brake, orphans, targets, any_has_keeper, why) in [
        (usual, 10, 10, false, None),
        (usual, 11, 22, true, None),
        (usual, 11, 21, true, Some("more than 10 and more than 50%")),
        (with_max, 3, 1000, true, None),
        (with_max, 4, 1000, true, Some("more than the maximum of 3")),
        (none_kept, 1, 1, false, None),
        (none_kept, 2, 9, true, None),
        (none_kept, 2, 9, false, Some("and not one has a keeper")),
        (
            none_kept,
            50,
            50,
            false,
            Some("more than 10 and more than 50%, and not one has a keeper"),
        ),
    ] {
        let expected = why.map(|why| {
            format!("{orphans} of {targets} targets are orphans or were just deleted, {why}")
        });
        let reason = holds(&brake, BrakeCounts { orphans, targets, any_has_keeper });
        assert_eq!(reason.as_ref().map(ToString::to_string), expected);
        assert_eq!(reason.map(|it| it.is_none_kept), why.map(|why| why.ends_with("a keeper")));
    }
    assert_eq!(MEMORY, Duration::from_secs(3600));
}

fn why(index: &mut Index, deleted: &[&str]) -> Option<String> {
    let counts = index.survey(at(100)).counts;
    let deletes = deleted.iter().map(|path| (id(path).uid.fingerprint(), at(0).wall)).collect();
    index.brake(counts, &deletes).map(|reason| reason.to_string())
}

#[test]
fn recent_deletes_count_once_on_both_sides() {
    let mut index = index(json!({"keptBy": named()["keptBy"], "brake": {"max": 2}}))
        .with(&["a/kept", "a/also"]);
    ["a/kept", "a/also"].into_iter().for_each(|path| index.put(KEEPER, &plain(path)));
    index.put(Side::Target, &with_spec("a/odd", json!({"keeper": ""})));
    index.put(Side::Target, &object("a/gone", json!({"deletionTimestamp": at(1).wall})));
    assert_eq!(why(&mut index, &["a/gone", "a/b", "a/c"]), None, "there is nothing to hold");
    let mut index = index.with(&["a/x", "a/y"]);
    assert_eq!(why(&mut index, &["a/x"]), None);
    assert!(why(&mut index, &["a/x", "a/gone", "a/b"]).unwrap().starts_with("4 of 7 targets"));
}

#[test]
fn a_target_that_is_spared_anyway_shows_that_there_are_keepers() {
    let spec = json!({"target": {"when": "object.metadata.name != 'spared'"}, "keptBy": named()["keptBy"], "brake": {"noneKept": true}});
    let mut index = index(spec).with(&["a/x", "a/y", "a/spared"]);
    // Its expression fails, so a Pod that merely has its name is no keeper of it.
    index.put(Side::Target, &with_spec("a/odd", json!({"keeper": ""})));
    index.put(KEEPER, &plain("a/odd"));
    assert!(why(&mut index, &[]).unwrap().ends_with("not one has a keeper"));
    index.put(KEEPER, &plain("a/spared"));
    assert_eq!(why(&mut index, &[]), None);
}

#[test]
fn a_rule_for_namespaces_doubts_missing_keepers_without_being_irreversible() {
    let is_held = |kind: &str| {
        let keeper = json!({"kind": "Node", "named": "object.metadata.name"});
        let mut index = index(json!({"target": {"kind": kind}, "keptBy": [keeper]})).with(&["/x"]);
        index.put(KEEPER, &plain("/other"));
        why(&mut index, &[]).is_some()
    };
    assert!(is_held("Namespace") && !is_held("Node"));
}

#[test]
fn marks_that_are_out_of_sight_after_a_restart_still_count() {
    let mut index = index(json!({"keptBy": named()["keptBy"], "brake": {"max": 2}})).with(&["a/x"]);
    index
        .judge
        .marks
        .inherit(["a/x", "b/x", "b/y"].map(|path| (id(path).uid.fingerprint(), at(0).wall)).into());
    index.broken(Side::Target, Some("b"), "forbidden".into());
    assert!(why(&mut index, &[]).unwrap().starts_with("3 of 3 targets"));
}
