//! State outlives the process, and its loss only ever delays a delete.

use sexton_testbed::prelude::*;

use super::*;
use crate::common::{NAMED, cluster, named_rule};

const HOUR: i64 = 60 * 60;

#[test]
fn a_grace_is_served_across_restarts_and_starts_anew_if_its_mark_is_damaged() {
    let cluster = cluster();
    let operator = named_rule(&cluster, "--grace named=3h");
    // One short life of the operator, so many hours on by the server's clock.
    let live_at = |hours: i64| {
        cluster.proxy().skew_date(hours * HOUR);
        let run = operator.start();
        run.wait_for_nth(2, line("sweep").rule(NAMED));
        run.kill();
        run
    };
    let early = settings(&cluster, "early", 1);
    assert_eq!(live_at(0).count("mark"), 1);
    let late = settings(&cluster, "late", 1);
    assert_eq!(live_at(2).count("mark"), 1);
    assert_eq!(cluster.get(&early[0]).as_ref(), Some(&early[0]), "a mark is not on its target");
    live_at(4);
    assert_eq!(present(&cluster), uids(&late));

    truncate(&cluster, "marks.named");
    let run = live_at(6);
    assert_eq!((run.count(line("state").saying("is damaged")), run.count("mark")), (1, 1));
    assert_eq!(present(&cluster), uids(&late));
    live_at(10);
    assert_eq!(present(&cluster), uids([]));
}

#[test]
fn a_dry_run_writes_nothing_at_all() {
    let cluster = cluster();
    let orphans = settings(&cluster, "gone", 3);
    let flags = "--dry-run --leader-elect --grace named=200ms --brake named=1,10";
    let run = named_rule(&cluster, flags).start();
    run.wait_for("would-brake");
    run.wait_for_nth(3, "would-delete");
    run.wait_sweeps(NAMED, 2);
    run.stop();
    let writes = cluster.proxy().requests(Match::when(|request| request.is_write()));
    assert_eq!(writes.iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    cluster.assert_alive(&orphans);
}

#[test]
fn state_of_a_newer_format_holds_deletes_and_is_never_written_over() {
    let cluster = cluster();
    let operator = named_rule(&cluster, "--brake named=100,100");
    for (round, what) in ["marks.named", "ledger.named", "held.named", "orders"].iter().enumerate()
    {
        let orphans = settings(&cluster, &format!("gone{round}"), 1);
        let newer = config_map(&format!("sexton.default.{what}"))
            .in_namespace(cluster.state_namespace())
            .with(json!({"data": {"state.json": r#"{"format":2,"novelty":true}"#}}));
        let newer = cluster.apply(&newer);
        let run = operator.start();
        run.wait_for(line("held").saying("newer Sexton").saying(what));
        run.wait_sweeps(NAMED, 2);
        if *what == "orders" {
            sexton(&cluster, "pause").output().exits(1).complains("newer Sexton");
        }
        cluster.assert_alive(&orphans);
        assert_eq!(cluster.get(&newer).as_ref(), Some(&newer));

        cluster.delete(&newer);
        run.wait_for(line("delete").about(&orphans[0]));
        run.stop();
    }
}

#[test]
fn a_damaged_ledger_or_hold_is_replaced_and_the_brake_holds_on() {
    let cluster = cluster();
    let operator = named_rule(&cluster, "--brake named=2,10");
    settings(&cluster, "early", 2);
    let run = operator.start();
    run.wait_for_nth(2, "delete");
    let late = settings(&cluster, "late", 1);
    let digest = wait_state(&cluster, NAMED, "brake")["held"]["digest"].take();
    run.kill();

    for what in ["marks.named", "ledger.named", "held.named", "status"] {
        truncate(&cluster, what);
    }
    sexton(&cluster, "approve named --yes").output().exits(1).complains("nothing to approve");
    let run = operator.start();
    run.wait_for(line("brake").saying("3 of 3"));
    assert_eq!(run.count(line("state").saying("is damaged")), 3);
    assert_eq!(wait_state(&cluster, NAMED, "brake")["held"]["digest"], digest);
    cluster.assert_alive(&late);
}
