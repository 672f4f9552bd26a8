use super::*;
use crate::object::{Identity, KEEP, Object};

const NONE: [&str; 0] = [];

fn marked(spec: Value) -> Index {
    let mut index = index(spec).with(&["a/x"]);
    index.survey(at(100));
    index.judge.marks.take_events();
    index
}

#[test]
fn an_orphan_is_due_when_its_grace_ends_by_the_monotonic_clock() {
    let mut index = index(named()).with(&["a/x"]);
    assert_eq!(index.survey(at(100)).next_ripe, Some(at(110).elapsed));
    assert!(index.judge.marks.has_events());
    assert_eq!(
        index.judge.marks.take_events(),
        [(id("a/x"), MarkEvent::Marked("there is no Pod named x".into()))]
    );
    assert!(!index.judge.marks.has_events());

    let mut index = index.with(&["a/y"]);
    let jumped = index.survey(Now { wall: at(9999).wall, ..at(109) });
    assert_eq!((jumped.due.len(), jumped.next_ripe), (0, Some(at(110).elapsed)));
    let survey = index.survey(at(110));
    assert_eq!(
        (&survey.due[0].id, survey.due[0].since, survey.next_ripe),
        (&id("a/x"), at(100).wall, Some(at(119).elapsed))
    );
}

#[test]
fn without_a_grace_an_orphan_is_due_at_once_and_its_mark_is_no_news() {
    let mut index = index(json!({"grace": "0", "target": {"when": "true"}})).with(&["a/x"]);
    assert_eq!((index.due(0), index.judge.marks.has_events()), (vec!["a/x".to_owned()], false));
    assert!(!index.survey(at(0)).due[0].reported);
    index.judge.marks.set_reported(&id("a/x"));
    assert!(index.survey(at(0)).due[0].reported);
}

#[test]
fn a_survey_counts_each_verdict_and_tells_of_the_odd_ones() {
    let mut index = index(named()).with(&["a/kept", "a/orphan"]);
    index.put(KEEPER, &plain("a/kept"));
    index.put(Side::Target, &object("a/going", json!({"deletionTimestamp": at(0).wall})));
    index.put(Side::Target, &with_spec("a/odd", json!({"keeper": ""})));
    assert_eq!(
        index.survey(at(0)).counts,
        Counts { kept: 1, orphans: 1, unknown: 1, terminating: 1 }
    );
    let events = index.judge.marks.take_events();
    assert_eq!(events[1], (id("a/going"), MarkEvent::Terminating));
    assert!(matches!(&events[2], (of, MarkEvent::Unknown(_)) if *of == id("a/odd")));
    assert_eq!(
        index.judge.marks.iter().map(|marked| marked.key).collect::<Vec<_>>(),
        [&key("a/orphan")]
    );
}

#[test]
fn a_keeper_that_comes_and_goes_between_sweeps_clears_the_mark() {
    for (spec, keeper) in [(named(), plain("a/x")), (referred(), referrer("a/1", "x"))] {
        let mut index = marked(spec).with(&["b/x", "a/y"]);
        index.survey(at(100));
        index.judge.marks.take_events();
        index.put(KEEPER, &keeper);
        index.remove(KEEPER, &keeper.key());
        assert!(
            matches!(&index.judge.marks.take_events()[..], [(of, MarkEvent::Unmarked(_))] if *of == id("a/x"))
        );
        assert_eq!(index.due(110), ["b/x", "a/y"]);
    }
}

#[test]
fn a_mark_goes_with_the_uid_and_with_what_the_target_is_judged_by() {
    let changed = [(id("a/x"), MarkEvent::Unmarked("it has changed".into()))];
    for (change, keeps_mark, events) in [
        (json!({"labels": {"other": "change"}}), true, &[][..]),
        (json!({"uid": "new"}), false, &[]),
        (json!({"deletionTimestamp": at(1).wall}), false, &[]),
        (json!({"spec": {"keeper": "another"}}), false, &changed),
        (json!({"labels": {KEEP: "true"}}), false, &changed),
    ] {
        let mut index = marked(named());
        index.put(Side::Target, &object("a/x", change.clone()));
        assert_eq!(
            (index.judge.marks.times().len() == 1, &index.judge.marks.take_events()[..]),
            (keeps_mark, events),
            "{change}"
        );
    }
}

#[test]
fn a_sweep_clears_the_mark_of_what_has_become_one_of_the_newest() {
    let mut index = index(json!({"keepNewest": {"count": 1}})).with(&["a/x"]);
    index.put(Side::Target, &object("a/new", json!({"creationTimestamp": at(5).wall})));
    index.survey(at(100));
    index.remove(Side::Target, &key("a/new"));
    assert_eq!(index.judge.marks.times().len(), 1);
    index.survey(at(101));
    assert_eq!(index.judge.marks.times().len(), 0);
}

#[test]
fn doubt_neither_makes_a_mark_nor_clears_one_nor_lets_one_fall_due() {
    let mut index = marked(named()).with(&["a/y"]);
    index.broken(KEEPER, None, "down".into());
    assert_eq!(index.survey(at(105)).next_ripe, None);
    assert_eq!(index.due(200), NONE);
    index.live(KEEPER, None);
    assert_eq!(index.due(200), ["a/x"]);
}

#[test]
fn a_proof_stands_until_a_keeper_turns_up_or_a_watch_that_matters_breaks() {
    let standing = |index: &Index| index.judge.standing(&id("a/x"), at(100).wall);
    let mut index = marked(named());
    for namespace in ["a", "b"] {
        index.live(KEEPER, Some(namespace));
    }
    index.broken(KEEPER, Some("b"), "down".into());
    index.broken(Side::Target, None, "down".into());
    index.live(Side::Target, None);
    assert_eq!(standing(&index), Some(0));
    for breaks in 1..=2 {
        index.broken(KEEPER, Some("a"), "down".into());
        assert_eq!(standing(&index), None);
        index.live(KEEPER, Some("a"));
        assert_eq!(standing(&index), Some(breaks));
    }
    let successor = Identity { uid: "another".into(), ..id("a/x") };
    index.judge.marks.unmark(&successor, String::new());
    assert_eq!((standing(&index), index.judge.standing(&successor, at(100).wall)), (Some(2), None));
    index.put(KEEPER, &plain("a/x"));
    index.remove(KEEPER, &key("a/x"));
    assert_eq!(standing(&index), None);
}

#[test]
fn a_live_target_must_look_for_the_keepers_that_the_cached_one_did() {
    let index = marked(named());
    let agrees = |object: Object| {
        let live = Facts::of(index.judge.evidence.rule(), &object).unwrap();
        let marked = index.judge.marks.facts(&object.identity());
        marked.is_some_and(|marked| marked.has_links_of(&live))
    };
    assert!(
        agrees(plain("a/x"))
            && !agrees(with_spec("a/x", json!({"keeper": "y"})))
            && !agrees(plain("a/unseen"))
    );
}

#[test]
fn an_inherited_mark_serves_the_rest_of_its_grace_and_a_second_to_be_safe() {
    let marks = marked(named()).judge.marks.times();
    assert_eq!(marks, [(id("a/x").uid.fingerprint(), at(100).wall)].into());
    for (now, ripe) in [(50, 60), (100, 110), (104, 111)] {
        let mut index = marked(named()).with(&["a/y"]);
        index.survey(at(0));
        index.judge.marks.inherit(marks.clone());
        assert_eq!(index.judge.marks.times(), marks);
        index.remove(Side::Target, &key("a/y"));
        assert_eq!(index.survey(at(now)).next_ripe, Some(at(ripe).elapsed));
        assert_eq!(
            (index.judge.marks.times(), index.judge.marks.has_events()),
            (marks.clone(), false)
        );
    }
}

#[test]
fn inherited_marks_wait_for_targets_that_are_out_of_sight_and_no_longer() {
    let mut index = index(named()).with(&["a/x", "a/unmarked"]);
    index
        .judge
        .marks
        .inherit(["a/x", "a/gone"].map(|path| (id(path).uid.fingerprint(), at(0).wall)).into());
    index.broken(Side::Target, None, "down".into());
    index.survey(at(100));
    assert_eq!((index.judge.marks.times().len(), index.judge.marks.iter().count()), (2, 1));
    index.live(Side::Target, None);
    assert_eq!(index.due(100), ["a/x"]);
    assert!(!index.judge.marks.times().contains_key(&id("a/gone").uid.fingerprint()));
}

#[test]
fn the_inherited_mark_of_a_kept_target_goes_even_while_others_are_out_of_sight() {
    let mut index = index(named()).with(&["a/kept"]);
    index.put(KEEPER, &plain("a/kept"));
    index.put(Side::Target, &object("a/spared", json!({"labels": {KEEP: "true"}})));
    index.broken(Side::Target, Some("b"), "forbidden".into());
    index.survey(at(100));
    let mark = |path| (id(path).uid.fingerprint(), at(0).wall);
    index.judge.marks.inherit(["a/kept", "a/spared", "b/unseen"].map(mark).into());
    index.survey(at(100));
    assert_eq!(index.judge.marks.times(), [mark("b/unseen")].into());
}

#[test]
fn a_keeper_seen_while_standing_by_counts_against_an_inherited_mark() {
    let mut index = index(named()).with(&["a/x"]);
    let mut sight = |seconds, path: &str| {
        index.judge.marks.set_time(at(seconds).wall);
        index.put(KEEPER, &plain(path));
        index.remove(KEEPER, &key(path));
    };
    sight(105, "a/x");
    sight(113, "elsewhere/x");
    (0..100).for_each(|other| sight(114, &format!("a/{other}")));
    // As when the stored marks could not be read at the first try.
    index.survey(at(114));
    index.judge.marks.inherit(marked(named()).judge.marks.times());
    assert_eq!(index.due(114), NONE);
    assert_eq!(index.due(116), ["a/x"]);
}

#[test]
fn sightings_are_forgotten_after_one_grace() {
    let mut index = index(named());
    for second in 0..1000 {
        index.judge.marks.set_time(at(second).wall);
        index.put(KEEPER, &plain(&format!("a/{second}")));
    }
    assert_eq!(index.judge.marks.remembered_sightings(), 10);
}

#[test]
fn a_mark_that_was_cleared_but_not_saved_does_not_come_back_with_its_old_time() {
    let mut index = marked(named());
    let stored = index.judge.marks.times();
    index.judge.marks.inherit(stored.clone());
    assert_eq!(index.judge.marks.unmatched(), 1);
    index.survey(at(101));
    assert_eq!(index.judge.marks.unmatched(), 0);
    index.judge.marks.set_time(at(108).wall);
    index.put(KEEPER, &plain("a/x"));
    index.remove(KEEPER, &key("a/x"));
    index.judge.marks.inherit(stored);
    assert_eq!(index.due(115), NONE);
}

#[test]
fn a_survey_looks_up_only_the_targets_that_may_have_lost_their_keeper() {
    for (spec, keepers) in [
        (named(), ["a/x", "a/y"].map(plain)),
        (referred(), [referrer("a/1", "x"), referrer("a/2", "y")]),
    ] {
        let mut index = index(spec).with(&["a/x", "a/y"]);
        let is_sure = |index: &Index| ["a/x", "a/y"].map(|path| index.is_still_kept(&key(path)));
        keepers.iter().chain(&keepers).for_each(|keeper| index.put(KEEPER, keeper));
        assert_eq!(is_sure(&index), [false, false]);
        index.survey(at(0));
        index.remove(KEEPER, &keepers[0].key());
        assert_eq!(is_sure(&index), [false, true]);
        for _ in 0..2 {
            assert_eq!(
                index.survey(at(0)).counts,
                Counts { kept: 1, orphans: 1, ..Counts::default() }
            );
        }
    }
}
