//! `scan` and `explain` on a cloud's machines.

use sexton_testbed::{
    arm::{Arm, provider_id, vm},
    prelude::*,
};

use super::{names, part};
use crate::sexton;

#[test]
fn a_scan_finds_leaked_machines_and_says_which_a_busy_node_would_hold() {
    let (cluster, arm) = (Cluster::lease(), Arm::start());
    cluster.install(&[Crd::NodeClaim]);
    for name in ["aks-busy", "aks-claimed", "aks-leaked"] {
        arm.put(vm(name));
    }
    cluster.create(node_claim("claim", Some(&provider_id("aks-claimed"))));
    cluster.create(node("busy").with(json!({
        "spec": {"providerID": provider_id("aks-busy")},
        "status": {"conditions": [{"type": "Ready", "status": "True"}]},
    })));
    cluster.create(manifest("v1", "ServiceAccount", "default"));
    cluster.create(pod("work").with(json!({"spec": {"nodeName": "busy"}})));
    let look = |words| arm.serve(sexton(&cluster, words)).output().exits(0);

    let found = look("scan --rules azure-vms -o json").json();
    assert_eq!(names(&found, "azure-vms", "orphans"), ["aks-busy", "aks-leaked"]);
    let reason = |at: usize| part(&found, "azure-vms")["orphans"][at]["reason"].as_str().unwrap();
    assert!(reason(0).contains("held, because its Node busy is Ready"), "{}", reason(0));
    assert_eq!(reason(1), "no NodeClaim refers to it");
    look("explain azurevm/aks-claimed").prints("kept by  NodeClaim.karpenter.sh claim");
    assert!(arm.deletes().is_empty());
}
