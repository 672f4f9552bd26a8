//! A claim goes only after its snapshot, and comes back with its data.

use sexton_testbed::{Driver, prelude::*};

use super::{CLAIMS, OTHER_DRIVER, claims_rule, is_retained, pod_mounting, pod_with, volume};
use crate::{
    common::{deletes_of, wait_listed, wait_state},
    rbac::{account, assert_never_refused},
    sexton, sexton_offline,
};

#[test]
fn a_claim_waits_for_its_snapshot_and_comes_back_with_its_data_under_the_least_permissions() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let [operator, restorer] = ["operator", "restorer"].map(|part| {
        let rbac =
            format!("rbac --for {part} --rules {CLAIMS} --mode {CLAIMS}=delete --search-all-kinds");
        account(&cluster, part, sexton_offline(&rbac))
    });
    let lost = driver.claim_with("lost", "deleted", "the ledger");
    let retained = driver.claim_with("retained", "retained", "the archive");
    let (used, own_volume) =
        (driver.claim_with("used", "deleted", "live"), driver.volume_of(&retained));
    cluster.create(pod_mounting(&used));
    driver.set_slow(true);

    let run = claims_rule(&cluster, "").token(&operator.1).start();
    let snapshots = [&lost, &retained].map(|claim| driver.wait_cut(claim));
    run.wait_sweeps(CLAIMS, 3);
    wait_listed(&cluster, CLAIMS, &["snapshot"]);
    assert!(deletes_of(&cluster, &lost).is_empty());
    driver.set_slow(false);
    [&lost, &retained].into_iter().for_each(|claim| cluster.wait_gone(claim));
    run.wait_for(line("delete").about(&lost).saying(snapshots[0].name()));
    run.wait_sweeps(CLAIMS, 2);
    assert_eq!((driver.snapshots().len(), run.count("snapshot")), (2, 2));
    let entry = sexton(&cluster, "journal show -o json").arg(lost.uid()).output().json();
    assert_eq!(entry["snapshot"]["name"], snapshots[0].name());

    let restore =
        sexton(&cluster, "restore --since 1h --state-namespace").arg(cluster.state_namespace());
    restore.token(&restorer.1).output().exits(0).prints("filled from VolumeSnapshot");
    assert_eq!([driver.read(&lost), driver.read(&retained)], ["the ledger", "the archive"]);
    assert_eq!(driver.volume_of(&retained), own_volume);
    assert_eq!(
        cluster
            .proxy()
            .count(Match::write("persistentvolumes").named(&format!("pvc-{}", lost.uid()))),
        0
    );
    cluster.assert_alive([&used]);
    run.stop();
    [operator, restorer].iter().for_each(|(user, _)| assert_never_refused(&cluster, user));
}

#[test]
fn a_claim_that_is_used_meanwhile_gets_a_new_snapshot_and_one_that_is_spared_loses_its_own() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let claim = driver.claim_with("data", "deleted", "before");
    driver.set_slow(true);
    let run = claims_rule(&cluster, "").start();
    let first = driver.wait_cut(&claim);

    let user = cluster.create(pod_mounting(&claim));
    driver.write(&claim, "after");
    run.wait_for(line("snapshot-remove").about(&claim).saying("spared"));
    cluster.wait_gone(&first);
    cluster.delete(&user);
    driver.set_slow(false);
    cluster.wait_gone(&claim);

    // A Pod that comes just too late has it brought back.
    cluster.create(pod_mounting(&claim));
    run.wait_for(line("restore").about(&claim));
    assert_eq!(driver.read(&claim), "after");
}

#[test]
fn a_mounted_claim_has_no_last_state_and_stays_whatever_the_rule_says() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let [mounted, scratch, idle] =
        ["mounted", "job-data", "idle"].map(|name| driver.claim_with(name, "deleted", name));
    let template = json!({"spec": claim("any", "deleted", "1Gi")["spec"]});
    let with_scratch = pod_with(json!({"ephemeral": {"volumeClaimTemplate": template}}));
    cluster.create_all([
        pod_mounting(&mounted),
        with_scratch.with(json!({"metadata": {"name": "job"}})),
    ]);

    let spec = "{mode: Delete, grace: 0s, target: {kind: PersistentVolumeClaim}, age: {min: 1s}, snapshot: {}}";
    let run = sexton(&cluster, "run --interval 300ms").rule("by-age", spec).start();
    cluster.wait_gone(&idle);
    run.wait_sweeps("by-age", 2);
    cluster.assert_alive([&mounted, &scratch]);
    assert_eq!(run.count("snapshot"), 1);
}

#[test]
fn a_claim_that_can_have_no_snapshot_goes_without_but_one_that_fails_holds_the_delete() {
    let cluster = Cluster::lease();
    let unbound = cluster.create(claim("unbound", "none", "1Gi"));
    let disk = json!({"hostPath": {"path": "/data"}, "persistentVolumeReclaimPolicy": "Delete"});
    let local = cluster.create(
        claim("local", "none", "1Gi")
            .with(json!({"spec": {"volumeName": "local"}, "status": {"phase": "Bound"}})),
    );
    let holder =
        json!({"claimRef": {"namespace": local.namespace(), "name": "local", "uid": local.uid()}});
    cluster.create(volume("local", disk.with(holder)));
    let run = claims_rule(&cluster, "").start();
    [&unbound, &local].into_iter().for_each(|claim| cluster.wait_deleted(claim));
    assert!(is_retained(&cluster, "local"));
    run.stop();

    let driver = Driver::start(&cluster, OTHER_DRIVER);
    let claim = driver.claim_with("data", "deleted", "the ledger");
    let held = |run: &Running, claim: &Object, phrase: &str| {
        run.wait_for(line("hold").about(claim).saying(phrase));
        wait_state(&cluster, CLAIMS, "held");
    };
    for mode in ["--dry-run --write-status", ""] {
        let run = claims_rule(&cluster, "--snapshot unused-claims=:missing").words(mode).start();
        held(&run, &claim, "there is no VolumeSnapshotClass missing");
        assert_eq!(run.count("would-delete"), 0);
        run.stop();
    }

    driver.set_failure(Some("the pool is full"));
    let refusal = cluster.proxy().on(Match::write("volumesnapshots")).fail(403);
    let run = claims_rule(&cluster, "--snapshot unused-claims=:standard").start();
    held(&run, &claim, "no permission to create volumesnapshots");
    refusal.lift();
    held(&run, &claim, "has failed: the pool is full");
    assert!(deletes_of(&cluster, &claim).is_empty());
    driver.set_failure(None);
    cluster.wait_gone(&claim);
}

#[test]
fn only_sextons_own_snapshots_expire_even_without_their_rule_and_with_their_content() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let class = cluster.find("snapshot.storage.k8s.io/v1", "VolumeSnapshotClass", "", "standard");
    cluster.patch(&class.unwrap(), json!({"deletionPolicy": "Retain"}));
    let claims =
        ["expired", "pinned", "awaited"].map(|name| driver.claim_with(name, "deleted", name));
    driver.set_slow(true);
    let run = claims_rule(&cluster, "--snapshot unused-claims=5s").start();
    let [expired, pinned, awaited] = claims.each_ref().map(|claim| driver.wait_cut(claim));

    cluster.patch(&pinned, json!({}).label("sexton.dev/keep", "true"));
    let from = json!({"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": awaited.name()});
    let waiting = claim("waiting", "none", "1Gi").label("sexton.dev/keep", "true");
    cluster.create(waiting.with(json!({"spec": {"dataSource": from}})));
    // As a backup tool would restore one: with the labels, and from a content.
    let copy = cluster.create(
        manifest("snapshot.storage.k8s.io/v1", "VolumeSnapshot", "copy").with(json!({
            "metadata": {"labels": expired["metadata"]["labels"]},
            "spec": {"source": {"volumeSnapshotContentName": "other"}},
        })),
    );
    // As a person would write one, with Sexton's for a pattern.
    let imitation = cluster.create(
        manifest("snapshot.storage.k8s.io/v1", "VolumeSnapshot", "imitation").with(json!({
            "metadata": {"labels": expired["metadata"]["labels"]},
            "spec": {"source": {"persistentVolumeClaimName": "another"}},
        })),
    );
    let refusal = cluster.proxy().on(Match::delete("volumesnapshots")).fail(500);
    driver.set_slow(false);
    claims.iter().for_each(|claim| cluster.wait_gone(claim));
    run.wait_for(line("snapshot-expire").saying("cannot delete"));
    run.stop();

    refusal.lift();
    let run = sexton(&cluster, "run --rules none").start();
    run.wait_for(line("snapshot-expire").field("name", expired.name()));
    wait_until("its data is gone", || !driver.stores("expired"));
    cluster.assert_alive([&pinned, &awaited, &copy, &imitation]);
    sexton(&cluster, "restore --uid")
        .arg(claims[0].uid())
        .output()
        .exits(1)
        .complains("has expired");
}

#[test]
fn only_data_can_have_a_snapshot_and_nothing_is_lost_for_good_unless_the_rule_says_so() {
    for (spec, complaint) in [
        ("{target: {kind: ConfigMap}, snapshot: {}}", "only a PersistentVolumeClaim"),
        ("{target: {cloud: AWSLoadBalancer}, snapshot: {}}", "only a PersistentVolumeClaim"),
        ("{target: {cloud: AzureDisk}, snapshot: {class: fast}}", "a class is for claims"),
        ("{target: {cloud: AzureDisk}, snapshot: {keep: 0s}}", "saves nothing"),
        ("{target: {cloud: AWSVolume}}", "or `snapshot: {}`"),
        ("{target: {cloud: AzurePublicIP}}", "set `irreversible: true`"),
        ("{target: {cloud: AWSSnapshot}}", "AWSSnapshot"),
    ] {
        let spec = spec.replacen('{', "{mode: Delete, age: {min: 1d}, ", 1);
        sexton_offline("rbac").rule("own", &spec).output().exits(2).complains(complaint);
    }
}
