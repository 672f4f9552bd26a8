//! Whenever the process dies, nothing has gone without a copy, and nothing live has gone.

use sexton_testbed::prelude::*;

use super::*;
use crate::common::{cluster, named_rule};

#[test]
fn a_kill_before_or_after_any_kind_of_write_loses_nothing() {
    let cluster = cluster();
    let proxy = cluster.proxy();
    cluster.create(tenant("here"));
    let live = settings(&cluster, "here", 2);
    // Its copy is withdrawn in every sweep, which is one more kind of write.
    let refused = cluster.create(settings_of("gone", "refused"));
    let refusal = proxy.on(Match::delete_of(&refused)).fail(403);
    let document = |what| Match::write("configmaps").named(&format!("sexton.default.{what}"));
    let batch = || Match::write("secrets").and(|request| request.verb == "create");
    let writes = [
        ("orders", document("orders"), 0),
        ("status", document("status"), 0),
        ("marks", document("marks.named"), 0),
        ("batch", batch(), 0),
        ("ledger", document("ledger.named"), 0),
        ("delete", target_deletes(&cluster).and(|request| request.name != "refused"), 1),
        ("edition", batch(), 1),
        ("withdrawal", Match::delete("secrets"), 0),
    ];
    let operator = named_rule(&cluster, "--grace named=100ms --brake named=1000,100");

    let mut orphans = vec![refused];
    for (what, write, skip) in writes {
        for moment in ["before", "after"] {
            let name = |n| format!("{moment}-{what}-{n}");
            let orphan = |n| settings_of("gone", &name(n)).with(json!({"data": {"name": name(n)}}));
            orphans.extend(cluster.create_all((0..3).map(orphan)));
            let plan = proxy.on(write.clone()).skip(skip).once();
            let fault = if moment == "before" { plan.hold() } else { plan.hold_reply() };
            let run = operator.start();
            fault.wait_hits(1);
            run.kill();
            fault.lift();

            cluster.assert_alive(&live);
            let gone = &uids(&orphans) - &present(&cluster);
            // Before the first write there is no state to find.
            assert!(gone.is_empty() || gone.is_subset(&journaled(&cluster, "")), "{moment} {what}");
        }
    }

    refusal.lift();
    let run = operator.start();
    wait_until("every orphan is gone", || present(&cluster) == uids(&live));
    run.stop();
    sexton(&cluster, "restore --rule named --since 1h").output().exits(0);
    for orphan in &orphans {
        assert_eq!(cluster.get(orphan).expect("it is back")["data"], orphan["data"]);
    }
}

#[test]
fn a_kill_around_the_brakes_write_or_amid_approved_deletes_releases_no_more_than_was_approved() {
    let cluster = cluster();
    let (proxy, approved) = (cluster.proxy(), settings(&cluster, "approved", 6));
    let operator = named_rule(&cluster, "--brake named=1,10 --concurrency 1");
    let hold = || proxy.on(Match::write("configmaps").named("sexton.default.held.named")).once();
    for is_before in [true, false] {
        let fault = if is_before { hold().hold() } else { hold().hold_reply() };
        let run = operator.start();
        fault.wait_hits(1);
        run.kill();
    }
    let run = operator.start();
    wait_state(&cluster, "named", "brake");
    cluster.assert_alive(&approved);

    let third = proxy.on(target_deletes(&cluster)).skip(2).once().hold_reply();
    sexton(&cluster, "approve named --yes --timeout 2m").output().exits(0);
    third.wait_hits(1);
    run.kill();
    let later = settings(&cluster, "later", 2);
    let run = operator.start();
    run.wait_for(line("brake").saying("2 of 2"));
    assert_eq!(present(&cluster), uids(&later));
    assert_eq!(journaled(&cluster, ""), uids(&approved));
}
