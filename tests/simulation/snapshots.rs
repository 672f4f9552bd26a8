//! A storage driver that takes its time over snapshots and now and then fails, and what must hold
//! of them.

use std::{sync::Arc, time::Duration};

use fastrand::Rng;
use serde_json::json;
use sexton_core::object::{Key, Kind, Object};
use tokio::time::sleep;

use crate::{
    dice::chance,
    scenario::object,
    world::{Event, State, World},
};

pub(crate) const KEEP_SECONDS: u64 = 20 * 60;
const GROUP: &str = "snapshot.storage.k8s.io";
pub(crate) const DRIVER: &str = "ebs.csi.aws.com";

pub(crate) fn kind() -> Kind {
    Kind::new(GROUP, "VolumeSnapshot")
}

pub(crate) fn content() -> Kind {
    Kind::new(GROUP, "VolumeSnapshotContent")
}

pub(crate) fn install(world: &World) {
    let mut class = object(&Key::new("", "standard"), json!({}), json!({}));
    class["driver"] = DRIVER.into();
    world.put("user", &Kind::new("storage.k8s.io", "StorageClass"), class.clone());
    world.put("user", &Kind::new(GROUP, "VolumeSnapshotClass"), class);
}

/// The driver goes on whether or not anyone waits for it. It never removes a content, as a
/// controller that is late to hear of its policy would not.
pub(crate) async fn take(world: Arc<World>, key: Key, mut random: Rng) {
    let uid = world.get(&kind(), &key).map(|it| it.uid());
    let failure = chance(&mut random, 0.2).then(|| json!({"error": {"message": "no room"}}));
    for status in failure.into_iter().chain([json!({"readyToUse": true})]) {
        sleep(Duration::from_millis(random.u64(..20_000))).await;
        let Some(mut snapshot) = world.get(&kind(), &key).filter(|it| Some(it.uid()) == uid) else {
            return;
        };
        snapshot.0["status"] = status;
        if snapshot.0["status"]["readyToUse"] == true {
            let name = format!("content-{}", snapshot.uid());
            let holder =
                json!({"namespace": key.namespace(), "name": key.name(), "uid": snapshot.uid()});
            let spec = json!({"deletionPolicy": "Retain", "volumeSnapshotRef": holder});
            world.put("the driver", &content(), object(&Key::new("", &name), json!({}), spec));
            snapshot.0["status"]["boundVolumeSnapshotContentName"] = name.into();
        }
        world.put("the driver", &kind(), snapshot.0);
    }
}

fn is_of(snapshot: &Object, target: &Object) -> bool {
    snapshot.label("sexton.dev/snapshot-of").is_some_and(|uid| target.uid() == uid.into())
}

/// When the newest of the target's complete snapshots was cut.
pub(crate) fn last_saved(state: &State, target: &Object) -> Option<Duration> {
    let all = state.objects.iter().filter(|((of, _), _)| *of == kind()).map(|(_, it)| it);
    let complete = all.filter(|it| is_of(it, target) && it.0["status"]["readyToUse"] == true);
    let cut = |snapshot: &Object| state.log.iter().find(|it| it.object.uid() == snapshot.uid());
    complete.filter_map(cut).map(|event| event.at).max()
}

/// Whether the snapshot of a content is still there.
pub(crate) fn is_bound(world: &World, Object(content): &Object) -> bool {
    world
        .all(&kind())
        .iter()
        .any(|it| content["spec"]["volumeSnapshotRef"]["uid"] == json!(it.uid()))
}

/// Whether `snapshot` is all that is left of what Sexton deleted, and its time is not up.
pub(crate) fn is_early(world: &World, snapshot: &Object) -> bool {
    let state = world.state.lock();
    let mut deletes = state.record.deleted().filter(|(_, target)| is_of(snapshot, target));
    let is_the_only = |target: &Object| {
        let others =
            state.objects.iter().filter(|((of, _), it)| *of == kind() && is_of(it, target));
        others.count() == 1
    };
    let keep = Duration::from_secs(KEEP_SECONDS - 60);
    deletes.any(|(at, target)| world.elapsed() < at + keep && is_the_only(target))
}

/// A snapshot that should have gone by now. An `undecided` target keeps its mark, and its snapshot.
pub(crate) fn left_over(world: &World, undecided: &[Object]) -> Option<Key> {
    let mut snapshots = world.all(&content());
    snapshots.retain(|content| !is_bound(world, content));
    snapshots.extend(world.all(&kind()));
    let state = world.state.lock();
    let is_needed = |snapshot: &Object| {
        let is_its_end = |it: &&Event| it.is_removal && is_of(snapshot, &it.object);
        let end = state.log.iter().find(is_its_end).map(|event| event.at);
        end.is_some_and(|end| world.elapsed() < end + Duration::from_secs(KEEP_SECONDS / 2))
            || undecided.iter().any(|target| is_of(snapshot, target))
    };
    snapshots.iter().find(|it| !is_needed(it)).map(Object::key)
}
