//! The running process: what it logs, what it asks of the server, and how it stops.

use std::time::Duration;

use sexton_testbed::prelude::*;

use crate::common::*;

#[test]
fn the_log_tells_of_each_change_and_an_idle_sexton_is_silent_and_lists_nothing() {
    let cluster = cluster();
    let proxy = cluster.proxy();
    cluster.create_all([tenant("acme"), settings_of("acme", "own")]);
    cluster.create_all([site_using("shared", "site"), shared_settings("shared")]);
    let orphan = cluster.create(settings_of("gone", "orphan"));

    let run = both_rules(&cluster, "--rules cilium-nodes --grace named=1s").start();

    let sweep = run.wait_for(line("sweep").field("deleted", 1));
    assert_eq!((sweep.text("level"), sweep.text("rule")), ("INFO", NAMED));
    assert_eq!((&sweep["kept"], &sweep["failed"]), (&json!(1), &json!(0)));
    for action in ["mark", "delete"] {
        let told = run.wait_for(line(action).rule(NAMED).about(&orphan).saying("gone"));
        assert_eq!((told.text("kind"), told.text("namespace")), ("ConfigMap", cluster.namespace()));
    }

    run.wait_for("idle");
    run.wait_sweeps(NAMED, 2);
    let spoken = || run.log().iter().filter(|line| !line.is_debug()).count();
    let asked = || proxy.count(outside_state(&cluster).and(|it| it.verb != "discover"));
    let listed = || proxy.count(Match::verb("list"));
    let before = (spoken(), asked(), listed());
    run.wait_sweeps(NAMED, 6);
    assert_eq!((spoken(), asked(), listed()), before);

    assert_eq!(run.stop().stdout, "");
    for line in run.log() {
        let fields = line.as_object().unwrap_or_else(|| panic!("not JSON: {line}"));
        assert!(
            ["timestamp", "level", "message"].iter().all(|it| fields.contains_key(*it)),
            "{line}"
        );
        assert!(!fields.values().any(Value::is_object), "not flat: {line}");
    }
    assert_eq!((run.count("start"), run.count("stop")), (1, 1));
    let watches = proxy.count(outside_state(&cluster).and(|it| it.verb == "watch"));
    assert_eq!(watches, 3, "ConfigMaps are watched once for both rules");
    assert!(
        proxy
            .requests(Match::any())
            .iter()
            .all(|it| it.header("user-agent").starts_with("sexton/"))
    );
}

#[test]
fn sigterm_lets_the_deletes_in_flight_finish_and_starts_no_other() {
    let cluster = cluster();
    cluster.create_all((0..6).map(|n| settings_of("gone", &format!("orphan-{n}"))));
    let deletes = || Match::delete("configmaps").in_namespace(cluster.namespace());
    let in_flight = cluster.proxy().on(deletes()).hold();
    let run = named_rule(&cluster, "--concurrency 2").start();
    in_flight.wait_hits(2);

    run.signal("TERM");
    // No event marks the absence of an exit.
    std::thread::sleep(Duration::from_secs(1));
    assert!(run.is_running(), "it waits for its deletes");
    in_flight.lift();

    run.wait().exits(0);
    assert_eq!((cluster.proxy().count(deletes()), run.count("delete")), (2, 2));
    assert_eq!(cluster.list("v1", "ConfigMap", cluster.namespace()).len(), 4);
}

#[test]
fn a_signal_stops_it_also_while_the_server_does_not_answer() {
    let cluster = cluster();
    for signal in ["TERM", "INT"] {
        let silence = cluster.proxy().on(Match::any()).hold();
        let run = named_rule(&cluster, "").start();
        silence.wait_hits(1);
        run.signal(signal);
        run.wait().exits(0);
        silence.lift();
    }
}

#[test]
fn qps_spreads_the_requests_out() {
    let cluster = cluster();
    let orphans = cluster.create_all((0..30).map(|n| settings_of("gone", &format!("orphan-{n}"))));

    let run = named_rule(&cluster, "--qps 10").start();

    run.wait_for_nth(orphans.len(), "delete");
    let requests = cluster.proxy().requests(outside_state(&cluster).and(|it| it.verb != "watch"));
    let span = requests[requests.len() - 1].at - requests[0].at;
    // A lower bound, which a slow machine can only help; two seconds' worth may come in a burst.
    let least = Duration::from_millis(100) * (requests.len() as u32 - 21);
    assert!(span >= least, "{} requests in {span:?}", requests.len());
}
