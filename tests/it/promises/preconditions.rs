//! A delete names one version of one object.

use std::sync::atomic::{AtomicUsize, Ordering};

use sexton_testbed::prelude::*;

use crate::common::*;

#[test]
fn a_target_that_changes_between_proof_and_delete_is_judged_afresh() {
    let cluster = Cluster::lease();
    let expired = |name| cluster.create(lease_candidate(name, Some(60)));
    let just_before_delete = |object: &Object, step: fn(&Api, &Object)| {
        let target = object.clone();
        cluster.proxy().on(Match::delete_of(object)).once().before(move |api| step(api, &target))
    };
    let [renewed, replaced, touched, vanished] =
        ["renewed", "replaced", "touched", "vanished"].map(expired);
    let races = [
        just_before_delete(&renewed, |api, it| {
            api.patch(it, json!({"spec": {"renewTime": micro_minutes_ago(0)}}));
        }),
        just_before_delete(&replaced, |api, it| {
            api.delete(it);
            api.create(lease_candidate(it.name(), Some(0)));
        }),
        just_before_delete(&touched, |api, it| {
            api.patch(it, json!({"metadata": {"labels": {"touched": "true"}}}));
        }),
        just_before_delete(&vanished, Api::delete),
    ];

    let run = operator(&cluster, "--rules lease-candidates --interval 1h").start();

    let sweep = run.wait_for(line("sweep").field("level", "INFO"));
    assert!(races.iter().all(|race| race.hits() == 1));
    cluster.assert_alive([&renewed]);
    assert!(cluster.get(&replaced).is_some_and(|successor| successor.uid() != replaced.uid()));
    assert_eq!(cluster.get(&touched), None, "still expired, so it goes in the same sweep");
    assert_eq!(sweep["failed"], 0, "neither a conflict nor NotFound is a failure");
    for object in [&renewed, &replaced, &touched, &vanished] {
        let metadata = &object["metadata"];
        let version =
            json!({"uid": metadata["uid"], "resourceVersion": metadata["resourceVersion"]});
        assert_eq!(deletes_of(&cluster, object)[0].body["preconditions"], version);
    }
}

#[test]
fn a_target_that_changes_before_every_delete_is_reported_as_contended() {
    let cluster = cluster();
    let busy = cluster.create(settings_of("gone", "busy"));
    let (target, edits) = (busy.clone(), AtomicUsize::new(0));
    cluster.proxy().on(Match::delete_of(&busy)).before(move |api| {
        let edit = edits.fetch_add(1, Ordering::SeqCst).to_string();
        api.patch(&target, json!({"data": {"edit": edit}}));
    });

    let run = named_rule(&cluster, "--interval 1h").start();

    run.wait_for(line("contended").about(&busy));
    let attempts = deletes_of(&cluster, &busy).len();
    assert!((3..=4).contains(&attempts), "{attempts} attempts");
    cluster.assert_alive([&busy]);
}

#[test]
fn finalizers_are_respected_on_targets_and_on_keepers() {
    let cluster = cluster();
    let slow = cluster.create(settings_of("gone", "slow").finalizer());
    let leaving = cluster.create(settings_of("gone", "already-leaving").finalizer());
    cluster.delete(&leaving);
    let keepers =
        cluster.create_all([tenant("acme").finalizer(), site_using("b", "site").finalizer()]);
    keepers.iter().for_each(|keeper| cluster.delete(keeper));
    let live = cluster.create_all([settings_of("acme", "a"), shared_settings("b")]);

    let may_lose = format!("{NAMED_SPEC}\n    irreversible: true");
    let run = refers_rule(&cluster, "").rule(NAMED, &may_lose).start();

    cluster.wait_deleted(&slow);
    run.wait_for(line("terminating").about(&leaving));
    run.wait_sweeps(NAMED, 3);
    run.wait_sweeps(REFERS, 1);
    cluster.assert_alive(&live);
    assert_eq!(run.count(line("terminating").about(&leaving)), 1);
    let writes = cluster.proxy().requests(outside_state(&cluster).and(|it| it.is_write()));
    let writes: Vec<_> = writes.iter().map(|it| (it.verb, it.name.as_str())).collect();
    assert_eq!(writes, [("delete", "slow")]);
}

#[test]
fn a_delete_that_failed_is_sent_again_only_after_a_new_proof() {
    let cluster = cluster();
    let proxy = cluster.proxy();
    proxy.hold_events("tenants");
    let settings =
        cluster.create_all([settings_of("a", "throttled"), settings_of("b", "unavailable")]);
    let attempt = |object| proxy.on(Match::delete_of(object)).once();
    for (object, keeper) in settings.iter().zip(["a", "b"]) {
        attempt(object).before(move |api| drop(api.create(tenant(keeper))));
    }
    let refusals = [attempt(&settings[0]).throttle(1), attempt(&settings[1]).fail(503)];

    let run = named_rule(&cluster, "").start();

    refusals.iter().for_each(|refusal| refusal.wait_hits(1));
    run.wait_sweeps(NAMED, 5);
    cluster.assert_alive(&settings);
}
