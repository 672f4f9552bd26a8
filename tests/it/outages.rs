//! An API server that is down, overloaded or unwilling is waited for.

use std::time::Duration;

use sexton_testbed::prelude::*;

use crate::common::*;

#[test]
fn it_waits_for_a_server_that_is_down_and_rides_out_restarts_of_it_and_of_etcd() {
    let cluster = cluster();
    cluster.create(tenant("acme"));
    let live = cluster.create(settings_of("acme", "live"));
    let first = cluster.create(settings_of("gone", "first"));
    cluster.kill_api_server();

    let run = named_rule(&cluster, "").direct().start();
    run.wait_for("blind");
    cluster.restart_api_server();
    cluster.wait_gone(&first);

    let blind = run.count("blind");
    cluster.stop_api_server();
    run.wait_for_nth(blind + 1, "blind");
    cluster.restart_api_server();
    cluster.wait_gone(&cluster.create(settings_of("gone", "second")));

    cluster.restart_etcd();
    cluster.wait_gone(&cluster.create(settings_of("gone", "third")));
    cluster.assert_alive([&live]);
    run.stop();
}

#[test]
fn retry_after_is_obeyed() {
    let cluster = cluster();
    let proxy = cluster.proxy();
    let orphan = cluster.create(settings_of("gone", "orphan"));
    let throttled = [Match::list("tenants"), Match::get("tenants"), Match::delete_of(&orphan)];
    for requests in &throttled {
        proxy.on(requests.clone()).once().throttle(3);
    }

    let _run = named_rule(&cluster, "").start();

    cluster.wait_gone(&orphan);
    for requests in throttled {
        let seen = proxy.requests(requests);
        let pause = seen[1].at - seen[0].at;
        assert!(pause >= Duration::from_secs(3), "{pause:?} after {}", seen[0]);
    }
}

#[test]
fn a_list_or_watch_that_keeps_failing_is_not_repeated_hot() {
    let cluster = cluster();
    let proxy = cluster.proxy();
    let failing = [Match::list("tenants"), Match::watch("sites")];
    let faults = failing.clone().map(|requests| proxy.on(requests).fail(500));

    let run = both_rules(&cluster, "").start();

    for (requests, fault) in failing.into_iter().zip(faults) {
        fault.wait_hits(5);
        let seen = proxy.requests(requests);
        let span = seen[4].at - seen[0].at;
        assert!(span >= Duration::from_secs(1), "five in {span:?}: {}", seen[0]);
    }
    assert_eq!(run.count(line("blind").rule(NAMED)), 1);
}

#[test]
fn each_missing_permission_is_named_and_granting_it_needs_no_restart() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::CiliumNode]);
    let orphan = cluster.create(cilium_node("gone"));
    let token = cluster.new_account("sexton");
    cluster.grant("sexton", None, "get,list,watch", "cilium.io", "ciliumnodes");

    let run = operator(&cluster, "--rules cilium-nodes").token(&token).start();

    let needs = [
        ("list", "", "nodes"),
        ("watch", "", "nodes"),
        ("get", "", "nodes"),
        ("delete", "cilium.io", "ciliumnodes"),
    ];
    for (verb, group, resource) in needs {
        let complaint = format!("no permission to {verb} {resource}");
        run.wait_for(sexton_testbed::Pattern::default().saying(&complaint));
        cluster.assert_alive([&orphan]);
        cluster.grant("sexton", None, verb, group, resource);
    }
    cluster.wait_gone(&orphan);
}
