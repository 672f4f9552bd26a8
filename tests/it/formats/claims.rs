//! VolumeSnapshots, and the documents and journal entries that go with them.

use sexton_testbed::prelude::*;

use super::{DAY, SNAPSHOTS, Scene};

#[test]
fn a_deleted_claim_is_shown_as_it_was_and_restored_from_its_snapshot() {
    let scene = Scene::open("claims");
    scene.assert_prints_the_same(|sexton| sexton);

    scene.bind_when_created("deleted");
    scene.sexton("restore --rule claims --since 1h").output().exits(0);
    let claim = scene.in_shop("PersistentVolumeClaim", "deleted");
    assert_eq!(claim["spec"]["dataSource"]["name"], scene.snapshot_of("deleted").unwrap().name());
}

#[test]
fn the_operator_knows_the_snapshot_that_was_under_way_for_its_own_and_relies_on_it() {
    let scene = Scene::open("claims");
    let snapshot = scene.snapshot_of("waiting").unwrap();
    let claim = scene.in_shop("PersistentVolumeClaim", "waiting");
    scene.complete(&snapshot);

    let run = scene.operator().start();
    let deleted = run.wait_for(line("delete").about(&claim));
    assert!(deleted.text("reason").contains(snapshot.name()), "{deleted}");
    assert_eq!(run.count("snapshot"), 0);
}

/// The name and the labels hold the id of the installation, and three more digests.
#[test]
fn a_snapshot_that_is_asked_for_again_has_the_same_name_and_labels() {
    let scene = Scene::open("claims");
    let lost = scene.snapshot_of("waiting").unwrap();
    scene.cluster.delete(&lost);

    let _run = scene.operator().start();
    let again = eventually("it is taken again", || scene.snapshot_of("waiting"));
    let mut labels = lost["metadata"]["labels"].clone();
    labels.as_object_mut().unwrap().remove("sexton.dev/snapshot-begun").unwrap();
    assert!(super::includes(&again["metadata"]["labels"], &labels), "{:#}", *again);
    assert_eq!(again.name(), lost.name());
}

#[test]
fn a_snapshot_expires_at_its_time_without_its_rule() {
    let scene = Scene::open("claims");
    let snapshot = scene.snapshot_of("deleted").unwrap();
    scene.set_clock(29 * DAY);
    scene.sexton("snapshots expire").output().exits(0).prints("No snapshot's time is up.");

    scene.set_clock(31 * DAY);
    let run = scene.sexton("run --rules none").start();
    run.wait_for_nth(2, line("snapshot-expire").field("kind", snapshot.kind()));
    assert_eq!(scene.cluster.list(SNAPSHOTS, "VolumeSnapshot", "shop"), []);
}
