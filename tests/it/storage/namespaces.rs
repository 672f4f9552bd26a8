//! A claim's snapshot outlives its Namespace.

use sexton_testbed::{Driver, prelude::*};

use super::{by_user, clean_claims};
use crate::sexton;

#[test]
fn a_snapshot_is_revived_after_its_namespace_and_expires_with_its_data() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let home = cluster.create(namespace("shop"));
    let [restored, unwanted] = ["restored", "unwanted"].map(|name| {
        let claim = cluster.create(claim(name, "deleted", "1Gi").in_namespace("shop"));
        driver.write(&claim, name);
        claim
    });
    clean_claims(&cluster, "--snapshot unused-claims=10m").output().exits(0).prints("Deleted 2");
    wait_until("the volumes are gone", || cluster.list("v1", "PersistentVolume", "").is_empty());
    cluster.delete(&home);
    cluster.wait_gone(&home);
    assert!(driver.snapshots().is_empty() && driver.stores("unwanted"));
    by_user(&cluster, "snapshots list -n shop")
        .output()
        .exits(0)
        .prints("VolumeSnapshotContent")
        .prints(unwanted.name());

    cluster.create(namespace("shop"));
    let restore = by_user(&cluster, "restore --uid").arg(restored.uid());
    restore.clone().words("--dry-run").output().exits(0);
    assert!(driver.snapshots().is_empty());
    restore.output().exits(0).prints("filled from VolumeSnapshot");
    assert_eq!(driver.read(&restored), "restored");

    // A backup tool's copy has the labels too.
    let left = driver
        .contents()
        .into_iter()
        .find(|it| it["metadata"]["labels"]["sexton.dev/snapshot-claim"] == "unwanted")
        .unwrap();
    let copy = manifest("snapshot.storage.k8s.io/v1", "VolumeSnapshotContent", "copy");
    let copy =
        cluster.create(copy.with(
            json!({"metadata": {"labels": left["metadata"]["labels"]}, "spec": left["spec"]}),
        ));

    // The operator has taken none of these itself.
    let later = cluster.new_proxy();
    later.skew_date(11 * 60);
    let run = sexton(&cluster, "run --rules none").through(&later).start();
    run.wait_for_nth(2, line("snapshot-expire").field("kind", "VolumeSnapshotContent"));
    wait_until("their data is gone", || !driver.stores("unwanted"));
    cluster.wait_gone(&left);
    cluster.assert_alive([&copy]);
    assert_eq!(driver.read(&restored), "restored");
}

#[test]
fn a_snapshot_whose_content_is_not_retained_yet_outlives_a_namespace_that_sexton_deletes() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let home = cluster.create(namespace("preview").label("junk", "y"));
    driver.write(
        &cluster.create(claim("data", "deleted", "1Gi").in_namespace("preview")),
        "the ledger",
    );
    clean_claims(&cluster, "").output().exits(0).prints("Deleted 1");
    wait_until("the volume is gone", || cluster.list("v1", "PersistentVolume", "").is_empty());
    let as_released = json!({"metadata": {"labels": null}, "spec": {"deletionPolicy": "Delete"}});
    cluster.patch(&driver.contents()[0], as_released);

    let junk = "{target: {kind: Namespace, selector: junk, when: 'true'}}";
    by_user(&cluster, "clean --yes").rule("junk", junk).output().exits(0).prints("Deleted 1");
    cluster.wait_gone(&home);
    let listed = by_user(&cluster, "snapshots list -o json").output().exits(0).json();
    assert_eq!([&listed[0]["kind"], &listed[0]["of"]], ["VolumeSnapshotContent", "data"]);
    assert!(driver.stores("the ledger"));
}
