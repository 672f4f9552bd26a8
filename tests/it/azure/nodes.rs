//! The Node on a VM: it may hold the delete, and goes after it.

use sexton_testbed::{
    arm::{Style, vm},
    prelude::*,
};

use super::{RULE, about, leak, node_on, quick, stage, start};

#[test]
fn a_ready_node_with_work_holds_its_vm_until_busy_nodes_may_go() {
    let (cluster, arm) = stage();
    for (name, ready) in [("aks-busy", "True"), ("aks-idle", "True"), ("aks-dead", "Unknown")] {
        let conditions = json!([{"type": "Ready", "status": ready}]);
        cluster.create(node_on(name).with(json!({"status": {"conditions": conditions}})));
        arm.put(vm(name));
    }
    cluster.create(manifest("v1", "ServiceAccount", "default"));
    let on = |node: &str, name| pod(name).with(json!({"spec": {"nodeName": node}}));
    let daemon_set = json!({"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "a", "uid": "1", "controller": true});
    for pod in [
        on("aks-busy", "work"),
        on("aks-dead", "stranded"),
        on("aks-idle", "daemon").with(json!({"metadata": {"ownerReferences": [daemon_set]}})),
        on("aks-idle", "static").annotation("kubernetes.io/config.mirror", "hash"),
        on("aks-idle", "finished").with(json!({"status": {"phase": "Succeeded"}})),
    ] {
        cluster.create(pod);
    }

    let run = start(&cluster, &arm);
    run.wait_for(about("hold", "aks-busy"));
    arm.wait_gone("aks-idle");
    arm.wait_gone("aks-dead");
    run.wait_sweeps(RULE, 2);
    assert_eq!(arm.deletes(), ["aks-dead", "aks-idle"]);
    run.stop();

    let _run = arm.serve(quick(&cluster)).arg("--delete-busy-nodes").start();
    arm.wait_gone("aks-busy");
}

#[test]
fn a_slow_delete_does_not_delay_shutdown_and_its_node_goes_after_a_restart() {
    let (cluster, arm) = stage();
    let [stale, replaced] = ["aks-stale", "aks-replaced"].map(|name| {
        arm.delete_slowly(name, Style::AsyncOperation);
        leak(&cluster, &arm, name)
    });
    let unrelated = cluster.create(node_on("aks-never-seen"));
    let first = start(&cluster, &arm);
    arm.wait_for(1, "follow", "aks-stale");
    arm.wait_for(1, "follow", "aks-replaced");
    first.stop();

    cluster.delete(&replaced);
    let successor = cluster.create(node("aks-replaced"));
    arm.end_delete("aks-replaced", Ok(()));
    let second = start(&cluster, &arm);
    second.wait_sweeps(RULE, 3);
    cluster.assert_alive([&stale]);

    arm.end_delete("aks-stale", Ok(()));
    cluster.wait_gone(&stale);
    second.wait_sweeps(RULE, 2);
    cluster.assert_alive([&successor, &unrelated]);
    assert_eq!(arm.deletes(), ["aks-replaced", "aks-stale"]);
}

#[test]
fn a_node_goes_even_if_sexton_is_killed_as_the_delete_arrives() {
    let (cluster, arm) = stage();
    arm.delete_slowly("aks-leaked", Style::Location);
    let node = leak(&cluster, &arm, "aks-leaked");
    let first = start(&cluster, &arm);
    arm.wait_for(1, "delete", "aks-leaked");
    first.kill();
    arm.end_delete("aks-leaked", Ok(()));

    let _second = start(&cluster, &arm);
    cluster.wait_gone(&node);
    let delete = cluster.proxy().wait_for(Match::delete_of(&node));
    assert_eq!(delete.body["preconditions"]["uid"], node.uid());
}

#[test]
fn a_node_that_is_ready_and_busy_stays_even_if_its_vm_seems_to_be_gone() {
    let (cluster, arm) = stage();
    arm.delete_slowly("aks-leaked", Style::Location);
    let node = leak(&cluster, &arm, "aks-leaked");
    let set_ready = |status| {
        let patch = json!({"status": {"conditions": [{"type": "Ready", "status": status}]}});
        assert!(
            cluster.request("PATCH", &format!("{}/status", node.path()), Some(&patch)).is_success()
        );
    };
    let run = start(&cluster, &arm);
    arm.wait_for(1, "follow", "aks-leaked");
    set_ready("True");
    cluster.create(manifest("v1", "ServiceAccount", "default"));
    cluster.create(pod("work").with(json!({"spec": {"nodeName": node.name()}})));
    arm.end_delete("aks-leaked", Ok(()));

    run.wait_for(about("hold", "aks-leaked"));
    cluster.assert_alive([&node]);
    set_ready("Unknown");
    cluster.wait_gone(&node);
}

#[test]
fn clean_says_that_nodes_go_too_and_names_one_that_is_left() {
    let (cluster, arm) = stage();
    let [removed, left] = ["aks-removed", "aks-left"].map(|name| leak(&cluster, &arm, name));
    let _refusal = cluster.proxy().on(Match::delete_of(&left)).fail(403);

    let clean = crate::sexton(
        &cluster,
        "clean --rules azure-vms --brake azure-vms=off --yes --irreversible",
    );
    (arm.serve(clean).output().exits(1))
        .prints("has a Node, that is deleted after it")
        .prints("its Node aks-left is left to you")
        .prints("Failed: 1.");
    assert!(!cluster.is_alive(&removed));
}
