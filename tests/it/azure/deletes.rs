//! From the proof to the end of the operation.

use sexton_testbed::arm::{Answer, Arm, Style, provider_id, vm};
use sexton_testbed::prelude::*;

use super::{RULE, about, leak, stage, start};

#[test]
fn a_vm_that_is_replaced_or_tagged_during_its_proof_stays() {
    let (cluster, arm) = stage();
    for name in ["aks-leaked", "aks-replaced", "aks-tagged"] {
        arm.put(vm(name));
    }
    // The first list fills the cache. The second is the proof, and follows the read of the VMs.
    let azure = arm.clone();
    let race = cluster.proxy().on(Match::list("nodeclaims")).skip(1).once().after(move |_| {
        azure.put(vm("aks-replaced").with(json!({"properties": {"timeCreated": minutes_ago(0)}})));
        azure.patch("aks-tagged", &json!({"tags": {"sexton.dev_keep": "true"}}));
    });
    let run = start(&cluster, &arm);
    arm.wait_gone("aks-leaked");
    run.wait_sweeps(RULE, 2);
    assert_eq!(race.hits(), 1);
    assert_eq!(arm.deletes(), ["aks-leaked"]);
}

#[test]
fn an_operation_of_any_style_is_followed_to_its_end_while_sweeps_go_on() {
    let (cluster, arm) = stage();
    let stranger = Arm::start();
    arm.fail("follow", "aks-async", 4, Answer::error(500, "InternalServerError"));
    arm.fail("follow", "aks-hidden", usize::MAX, Answer::error(403, "AuthorizationFailed"));
    let slow = [
        ("aks-async", Style::AsyncOperation),
        ("aks-elsewhere", Style::Elsewhere(stranger.url().into())),
        ("aks-hidden", Style::AsyncOperation),
        ("aks-location", Style::Location),
    ];
    let nodes = slow.map(|(name, style)| {
        arm.delete_slowly(name, style);
        leak(&cluster, &arm, name)
    });
    let run = start(&cluster, &arm);
    arm.wait_for(2, "follow", "aks-location");
    arm.wait_for(5, "follow", "aks-async");

    arm.delete_slowly("aks-quick", Style::AtOnce);
    cluster.wait_gone(&leak(&cluster, &arm, "aks-quick"));
    cluster.assert_alive(&nodes);

    for node in &nodes {
        arm.end_delete(node.name(), Ok(()));
    }
    nodes.iter().for_each(|node| cluster.wait_gone(node));
    assert_eq!(
        arm.deletes(),
        ["aks-async", "aks-elsewhere", "aks-hidden", "aks-location", "aks-quick"]
    );
    assert_eq!(run.count("fail"), 0);
    assert!(stranger.log().is_empty());
}

#[test]
fn a_delete_that_fails_names_its_cause_keeps_the_node_and_is_proved_anew() {
    let (cluster, arm) = stage();
    arm.delete_slowly("aks-async", Style::AsyncOperation);
    arm.delete_slowly("aks-location", Style::Location);
    arm.fail("delete", "aks-locked", usize::MAX, Answer::error(409, "ScopeLocked"));
    arm.fail("delete", "aks-denied", usize::MAX, Answer::error(403, "AuthorizationFailed"));
    arm.fail("delete", "aks-broken", usize::MAX, Answer::error(500, "InternalServerError"));
    arm.fail("get", "aks-lost", usize::MAX, Answer::error(404, "ResourceGroupNotFound"));
    let causes = [
        ("aks-async", "failed: Azure's own words (DiskInUse)"),
        ("aks-location", "failed: Azure's own words (DiskInUse)"),
        ("aks-locked", "a management lock"),
        ("aks-denied", "Microsoft.Compute/virtualMachines/delete"),
        ("aks-broken", "500 InternalServerError"),
    ];
    let mut nodes = causes.map(|(name, _)| leak(&cluster, &arm, name)).to_vec();
    nodes.push(leak(&cluster, &arm, "aks-lost"));
    let run = start(&cluster, &arm);
    for name in ["aks-async", "aks-location"] {
        arm.wait_for(1, "follow", name);
        arm.fail("delete", name, usize::MAX, Answer::error(409, "Conflict"));
        arm.end_delete(name, Err("DiskInUse"));
    }
    for (name, cause) in causes {
        run.wait_for(about("fail", name).saying(cause));
    }
    run.wait_for(about("unknown", "aks-lost").saying("--azure-resource-group"));
    run.wait_sweeps(RULE, 2);
    cluster.assert_alive(&nodes);
    assert!(arm.requests("delete", "aks-lost").is_empty());

    arm.mend("delete");
    arm.mend("get");
    nodes.iter().for_each(|node| cluster.wait_gone(node));
    let log = arm.log();
    let verbs: Vec<_> = log.iter().filter(|it| it.name == "aks-broken").map(|it| it.verb).collect();
    assert!(!verbs.windows(2).any(|pair| pair == ["delete"; 2]), "sent again unread: {verbs:?}");
}

#[test]
fn a_delete_whose_operation_is_hidden_fails_when_the_vm_stops_deleting() {
    let (cluster, arm) = stage();
    arm.delete_slowly("aks-hidden", Style::AsyncOperation);
    arm.fail("follow", "aks-hidden", 1, Answer::error(403, "AuthorizationFailed"));
    arm.put(vm("aks-hidden"));
    let run = start(&cluster, &arm);
    arm.wait_for(1, "follow", "aks-hidden");
    arm.wait_for(arm.requests("get", "aks-hidden").len() + 2, "get", "aks-hidden");
    arm.end_delete("aks-hidden", Err("DiskInUse"));
    run.wait_for(about("fail", "aks-hidden").saying("no longer being deleted"));
    arm.wait_gone("aks-hidden");
}

#[test]
fn a_hundred_deletes_run_at_once_and_a_late_claim_is_reported() {
    let (cluster, arm) = stage();
    for name in (0..101).map(|number| format!("aks-{number}")) {
        arm.delete_slowly(&name, Style::AsyncOperation);
        arm.put(vm(&name));
    }
    let run = start(&cluster, &arm);
    wait_until("a hundred are being deleted", || arm.deletes().len() >= 100);
    run.wait_sweeps(RULE, 3);
    let under_way = arm.deletes();
    assert_eq!(under_way.len(), 100);

    cluster.create(node_claim("late", Some(&provider_id(&under_way[0]))));
    run.wait_for(about("needed", &under_way[0]));
    arm.end_delete(&under_way[1], Ok(()));
    wait_until("the last has its turn", || arm.deletes().len() == 101);
}
