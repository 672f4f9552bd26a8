//! One instance runs a Rule, and one of its replicas speaks for it.

use sexton_testbed::prelude::*;

use super::{cluster, rule, status_writes, wait_status};
use crate::common::*;

#[test]
fn a_rule_goes_to_the_instance_in_its_label_or_else_to_exactly_one() {
    let cluster = cluster();
    let names = ["blue", "green"];
    let runs = names.map(|name| operator(&cluster, "--rules none --instance").arg(name).start());
    wait_until("both watch", || cluster.proxy().count(Match::watch("rules")) == 2);

    let rule = cluster.create(rule(NAMED, NAMED_SPEC));
    let status = wait_status(&cluster, &rule, json!({"state": "active"}));
    let owner = names.iter().position(|name| status["instance"] == *name).unwrap();
    let other = 1 - owner;
    runs[other].wait_for(line("skip").saying(names[owner]));
    let orphan = cluster.create(settings_of("gone", "orphan"));
    runs[owner].wait_for(line("delete").about(&orphan));
    assert_eq!(runs[other].count("sweep"), 0);

    cluster.patch(&rule, json!({"metadata": {"labels": {"sexton.dev/instance": names[other]}}}));
    runs[owner].wait_for(line("remove").rule(NAMED));
    wait_status(&cluster, &rule, json!({"instance": names[other], "state": "active"}));
    let orphan = cluster.create(settings_of("gone", "later"));
    runs[other].wait_for(line("delete").about(&orphan));
}

#[test]
fn only_the_leader_writes_a_rules_status() {
    let cluster = cluster();
    let replica = operator(&cluster, "--rules none --leader-elect");
    let leader = replica.start();
    leader.wait_for("lead");
    let proxy = cluster.new_proxy();
    let _standby = replica.through(&proxy).start();
    proxy.wait_watching("rules");

    let rule = cluster.create(rule(NAMED, NAMED_SPEC));
    wait_status(&cluster, &rule, json!({"state": "active"}));
    proxy.wait_watching("tenants");
    leader.wait_sweeps(NAMED, 2);
    assert_eq!(proxy.count(status_writes()), 0);

    leader.stop();
    cluster.create_all([tenant("acme"), settings_of("acme", "kept")]);
    wait_status(&cluster, &rule, json!({"kept": 1}));
}
