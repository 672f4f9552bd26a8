//! The volumes of claims, a provisioner that destroys those that are released under the policy
//! Delete, and what must hold of their data.

use std::{sync::Arc, time::Duration};

use fastrand::Rng;
use serde_json::{Value, json};
use sexton::source::Error;
use sexton_core::object::{Key, Kind, Object, RETAINED_BY};
use tokio::time::sleep;

use crate::{
    dice::chance,
    scenario::object,
    snapshots::{DRIVER, KEEP_SECONDS},
    world::World,
};

const POLICY: &str = "persistentVolumeReclaimPolicy";
/// The time runs from the copy, which slow requests can put this long before the delete.
const LEAD: Duration = Duration::from_secs(5 * 60);

pub(crate) fn claim() -> Kind {
    Kind::core("PersistentVolumeClaim")
}

pub(crate) fn volume() -> Kind {
    Kind::core("PersistentVolume")
}

pub(crate) fn key_of_volume(Object(claim): &Object) -> Key {
    Key::new("", claim["spec"]["volumeName"].as_str().unwrap_or_default())
}

/// Creates or replaces a claim. A new one is bound at once, to a new volume.
pub(crate) fn put_claim(world: &World, who: &str, value: Value, random: &mut Rng) -> Object {
    let driver = if chance(random, 0.7) { DRIVER } else { "no-snapshots.test.dev" };
    let policy = if chance(random, 0.85) { "Delete" } else { "Retain" };
    put_claim_on(world, who, value, driver, policy)
}

pub(crate) fn put_claim_on(
    world: &World,
    who: &str,
    value: Value,
    driver: &str,
    policy: &str,
) -> Object {
    let mut new = Object(value);
    let before = world.get(&claim(), &new.key());
    let key = before
        .as_ref()
        .map_or(Key::new("", &format!("disk-{}", *world.revision.borrow())), key_of_volume);
    new.0["spec"]["storageClassName"] = json!("standard");
    new.0["spec"]["volumeName"] = json!(key.name());
    new.0["status"] = json!({"phase": "Bound"});
    let new = world.put(who, &claim(), new.0);
    if before.is_none() {
        let mut disk = object(&key, json!({}), json!({"csi": {"driver": driver}, POLICY: policy}));
        disk["metadata"]["annotations"] = json!({"first-policy": policy});
        bind(world, disk, &new);
    }
    new
}

fn bind(world: &World, mut disk: Value, to: &Object) {
    disk["spec"]["claimRef"] =
        json!({"namespace": to.namespace(), "name": to.name(), "uid": to.uid()});
    disk["status"] = json!({"phase": "Bound"});
    world.put("the volume controller", &volume(), disk);
}

/// Creates a claim that is restored, on the volume that it names or else on a new one.
pub(crate) fn restore_claim(world: &World, who: &str, restored: &Object) -> Result<(), Error> {
    if restored.0["spec"]["volumeName"].is_null() {
        put_claim_on(world, who, restored.0.clone(), DRIVER, "Delete");
        return Ok(());
    }
    let key = key_of_volume(restored);
    let disk = world.get(&volume(), &key).filter(|it| it.0["spec"][POLICY] == "Retain");
    let disk = disk.ok_or_else(|| Error::Refused("its volume is not retained".into()))?;
    let mut restored = restored.0.clone();
    restored["status"] = json!({"phase": "Bound"});
    bind(world, disk.0, &world.put(who, &claim(), restored));
    world.state.lock().record.owed_data.remove(&key);
    Ok(())
}

pub(crate) fn can_have_a_snapshot(disk: &Object) -> bool {
    disk.0["spec"]["csi"]["driver"] == DRIVER
}

/// Releases the volumes whose claims are gone, and destroys those that are not retained.
pub(crate) async fn reclaim(world: Arc<World>, mut random: Rng) {
    let mut changes = world.revision.subscribe();
    loop {
        changes.changed().await.unwrap();
        sleep(Duration::from_millis(random.u64(1..2_000))).await;
        changes.mark_unchanged();
        let claims = Vec::from_iter(world.all(&claim()).iter().map(|it| json!(it.uid())));
        for mut disk in world.all(&volume()) {
            if disk.0["status"]["phase"] == "Bound"
                && !claims.contains(&disk.0["spec"]["claimRef"]["uid"])
            {
                disk.0["status"]["phase"] = json!("Released");
                world.put("the volume controller", &volume(), disk.0);
            } else if disk.0["status"]["phase"] == "Released" && disk.0["spec"][POLICY] == "Delete"
            {
                destroy(&world, &disk.key());
            }
        }
    }
}

fn destroy(world: &World, key: &Key) {
    world.count("destroyed volume");
    world.remove("the provisioner", &volume(), key);
    let record = &mut world.state.lock().record;
    let end = record
        .owed_data
        .get(key)
        .map(|deleted| *deleted + Duration::from_secs(KEEP_SECONDS) - LEAD);
    record.require(end < Some(world.elapsed()), "no data is lost before its time", key);
}

/// A volume that does not have its own policy, or still has a note.
pub(crate) fn left_over(world: &World) -> Option<Key> {
    let is_changed = |disk: &&Object| {
        disk.label(RETAINED_BY).is_some()
            || disk.0["spec"][POLICY] != disk.0["metadata"]["annotations"]["first-policy"]
    };
    world.all(&volume()).iter().find(is_changed).map(Object::key)
}
