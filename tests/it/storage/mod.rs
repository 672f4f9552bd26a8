//! Claims, disks and addresses: what is found, what is saved first, and what comes back.

mod addresses;
mod aws_volumes;
mod azure_disks;
mod balancers;
mod claims;
mod clean;
mod interruptions;
mod namespaces;
mod retention;

use sexton_testbed::{Invocation, prelude::*};

use crate::sexton;

/// What lets a built-in rule delete at once, whatever the share of its orphans.
fn eager(cluster: &Cluster, rule: &str) -> Invocation {
    sexton(cluster, &format!("run --rules {rule} --interval 300ms --mode {rule}=delete"))
        .words(&format!("--grace {rule}=0s --brake {rule}=off"))
}

/// `unused-claims`, for claims of any age.
fn claims_rule(cluster: &Cluster, flags: &str) -> Invocation {
    eager(cluster, CLAIMS).words("--min-age unused-claims=0s").words(flags)
}

const CLAIMS: &str = "unused-claims";

/// A person's command, with a journal of the test's own.
fn by_user(cluster: &Cluster, words: &str) -> Invocation {
    sexton(cluster, words).env("XDG_STATE_HOME", cluster.dir().join(cluster.namespace()))
}

fn clean_claims(cluster: &Cluster, flags: &str) -> Invocation {
    by_user(cluster, "clean --review --yes --rules unused-claims --min-age unused-claims=0s")
        .words("--brake unused-claims=off")
        .words(flags)
}

/// A driver whose snapshots are not known to outlive their volumes, so that Sexton takes none.
const OTHER_DRIVER: &str = "rbd.csi.ceph.com";

fn find_volume(cluster: &Cluster, name: &str) -> Option<Object> {
    cluster.find("v1", "PersistentVolume", "", name)
}

/// Whether Sexton retains the volume. If not, it must have its own policy.
fn is_retained(cluster: &Cluster, volume: &str) -> bool {
    let volume = find_volume(cluster, volume).expect("the volume is there");
    let has_label = volume["metadata"]["labels"]["sexton.dev/retained-by"].is_string();
    assert_eq!(
        volume["spec"]["persistentVolumeReclaimPolicy"],
        if has_label { "Retain" } else { "Delete" }
    );
    has_label
}

fn pod_with(volume: Value) -> Value {
    pod("user").with(json!({"spec": {"volumes": [volume.with(json!({"name": "data"}))]}}))
}

fn pod_mounting(claim: &Object) -> Value {
    pod_with(json!({"persistentVolumeClaim": {"claimName": claim.name()}}))
}

/// A PersistentVolume with this source.
fn volume(name: &str, source: Value) -> Value {
    let spec = json!({"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"]});
    manifest("v1", "PersistentVolume", name).with(json!({"spec": spec.with(source)}))
}

fn csi_volume(name: &str, handle: &str) -> Value {
    volume(name, json!({"csi": {"driver": "any.example.com", "volumeHandle": handle}}))
}

fn node_at(provider_id: &str) -> Value {
    node("worker").with(json!({"spec": {"providerID": provider_id}}))
}

fn balanced_service(name: &str) -> Value {
    manifest("v1", "Service", name)
        .with(json!({"spec": {"type": "LoadBalancer", "ports": [{"port": 80}]}}))
}

/// The actions that a page of the manual allows, in the policies under `heading`.
fn documented_actions(page: &'static str, heading: &str, sids: &[&str]) -> Vec<&'static str> {
    let (_, section) = page.split_once(heading).expect("the heading");
    let statements =
        section.split(r#""Sid": ""#).filter(|it| sids.iter().any(|sid| it.starts_with(sid)));
    let lists = statements.filter_map(|it| it.split_once(r#""Action": ["#)?.1.split_once(']'));
    lists.flat_map(|(list, _)| list.split('"').skip(1).step_by(2)).collect()
}
