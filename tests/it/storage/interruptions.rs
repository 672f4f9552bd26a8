//! Whatever comes between a claim's snapshot and its delete, it has one snapshot and no data is lost.

use sexton_testbed::{Driver, prelude::*};

use super::{CLAIMS, claims_rule, pod_mounting};
use crate::{common::deletes_of, sexton};

#[test]
fn a_crash_at_any_step_neither_loses_nor_doubles_a_snapshot() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let steps = [
        ("create", "volumesnapshots"),
        ("patch", "volumesnapshots"),
        ("delete", "persistentvolumeclaims"),
    ];
    let claim = driver.claim_with("data", "deleted", "the ledger");
    let mut first = None;
    for (verb, resource) in steps {
        for has_effect in [false, true] {
            let step = cluster.proxy().on(Match::resource(resource).and(move |it| it.verb == verb));
            let fault = if has_effect { step.hold_reply() } else { step.hold() };
            let run = claims_rule(&cluster, "").start();
            fault.wait_hits(1);
            if has_effect {
                let snapshot = driver.wait_cut(&claim);
                assert_eq!(snapshot.uid(), first.get_or_insert(snapshot.clone()).uid(), "{verb}");
            }
            if has_effect && verb == "delete" {
                cluster.wait_gone(&claim);
            }
            run.kill();
            fault.lift();
        }
    }
    let run = claims_rule(&cluster, "").start();
    run.wait_sweeps(CLAIMS, 3);
    assert_eq!(driver.snapshots().len(), 1);
    sexton(&cluster, "restore --uid").arg(claim.uid()).output().exits(0);
    assert_eq!(driver.read(&claim), "the ledger");
}

#[test]
fn what_a_pod_writes_during_a_restart_or_a_broken_watch_is_restored() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    for is_restart in [true, false] {
        let claim = driver.claim_with(&format!("data-{is_restart}"), "deleted", "before");
        driver.set_slow(true);
        let mut run = claims_rule(&cluster, "").start();
        let snapshot = driver.wait_cut(&claim);
        let visit = || {
            let user = cluster.create(pod_mounting(&claim));
            driver.write(&claim, "after");
            cluster.delete(&user);
        };
        if is_restart {
            run.stop();
            visit();
            run = claims_rule(&cluster, "").start();
        } else {
            let unseen = cluster.proxy().hold_events("pods");
            visit();
            let watches = || cluster.proxy().count(Match::watch("pods"));
            let before = watches();
            cluster.proxy().expire_watches("pods");
            wait_until("Pods are watched again", || watches() > before);
            unseen.lift();
        }
        driver.set_slow(false);
        run.wait_for(line("delete").about(&claim).saying(snapshot.name()));
        cluster.wait_gone(&claim);
        run.stop();
        sexton(&cluster, "restore --uid").arg(claim.uid()).output().exits(0);
        assert_eq!(driver.read(&claim), "after");
    }
}

#[test]
fn a_snapshot_that_vanishes_or_a_user_that_only_the_proof_sees_stops_the_delete() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let claim = driver.claim_with("data", "deleted", "the ledger");
    let last_look = cluster.proxy().on(Match::get("volumesnapshots")).once().hold();
    let run = claims_rule(&cluster, "").start();
    last_look.wait_hits(1);
    driver.set_slow(true);
    cluster.delete(&driver.wait_cut(&claim));
    last_look.lift();
    run.wait_for(line("fail").about(&claim).saying("nothing is deleted without its snapshot"));

    let second = driver.wait_cut(&claim);
    let _late = cluster.proxy().hold_events("pods");
    cluster.create(pod_mounting(&claim));
    driver.set_slow(false);
    run.wait_for(line("unmark").about(&claim));
    cluster.wait_gone(&second);
    assert!(deletes_of(&cluster, &claim).is_empty());
}
