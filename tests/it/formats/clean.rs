//! The journal of `clean` in the user's state home, its snapshots, and a plan.

use std::{fs, path::PathBuf, process::Command};

use sexton_testbed::{Invocation, arm::Arm, prelude::*};
use sha2::{Digest, Sha256};

use super::Scene;

/// The scene, in a cluster that has the identity of the scene's, and with a copy of the state home.
fn open() -> Scene {
    let scene = Scene::open("clean");
    let uid = scene.json("scene.json")["cluster"].take();
    let identity = scene.cluster.proxy().on(Match::get("namespaces").named("kube-system"));
    identity.rewrite(move |namespace| namespace["metadata"]["uid"] = uid.clone());
    let mut copy = Command::new("cp");
    copy.arg("-R").arg(scene.dir.join("state-home")).arg(state_home(&scene));
    assert!(copy.status().unwrap().success());
    scene
}

fn state_home(scene: &Scene) -> PathBuf {
    scene.cluster.dir().join("state-home")
}

fn by_user(scene: &Scene, sexton: Invocation) -> Invocation {
    sexton.env("XDG_STATE_HOME", state_home(scene))
}

#[test]
fn the_journal_is_found_by_the_clusters_uid_and_one_run_is_undone_by_its_id() {
    let scene = open();
    scene.assert_prints_the_same(|sexton| by_user(&scene, sexton));

    scene.bind_when_created("deleted");
    let undo = scene.json("scene.json")["undo"].take();
    by_user(&scene, scene.sexton(undo.as_str().unwrap())).output().exits(0);
    assert_eq!(scene.in_shop("ConfigMap", "theme")["data"], json!({"colour": "blue"}));
    let claim = scene.in_shop("PersistentVolumeClaim", "deleted");
    assert_eq!(claim["spec"]["dataSource"]["name"], scene.snapshot_of("deleted").unwrap().name());
    assert_eq!(scene.cluster.find("v1", "ConfigMap", "shop", "earlier"), None);
}

/// That is where it is for a user who may not read `kube-system`.
#[test]
fn the_journal_is_found_by_the_clusters_address_too() {
    let scene = open();
    let journals = state_home(&scene).join("sexton/journal");
    let by_uid = fs::read_dir(&journals).unwrap().next().unwrap().unwrap().path();
    // The address has another port in every test, so no fixture can hold this name.
    let digest = Sha256::digest(scene.cluster.proxy().url());
    let by_address = format!("{:016x}", u64::from_be_bytes(digest[..8].try_into().unwrap()));
    fs::rename(by_uid, journals.join(by_address)).unwrap();

    scene.assert_prints_the_same(|sexton| by_user(&scene, sexton));
}

#[test]
fn a_plan_is_carried_out_and_its_snapshot_has_the_same_maker() {
    let scene = open();
    let arm = Arm::start();
    scene.list("azure.json").into_iter().for_each(|resource| arm.put(resource));
    let unplanned = config_map("unplanned").in_namespace("shop").label("junk", "y");
    let unplanned = scene.cluster.create(unplanned);

    let clean = scene.with_rules("clean --yes").arg("--plan").arg(scene.dir.join("plan.txt"));
    let cleaning = arm.serve(by_user(&scene, clean)).start();
    let snapshot = eventually("the claim has a snapshot", || scene.snapshot_of("planned"));
    scene.complete(&snapshot);
    cleaning.wait().exits(0).prints("Deleted 4 objects");
    scene.cluster.assert_alive([&unplanned]);

    let maker = |it: &Object| it["metadata"]["labels"]["sexton.dev/snapshot-by"].clone();
    assert_eq!(maker(&snapshot), maker(&scene.snapshot_of("deleted").unwrap()));
}
