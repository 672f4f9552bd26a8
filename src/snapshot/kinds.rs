//! Which kinds can be saved, and of what kind their snapshots are.

use sexton_core::object::{CloudType, Kind};

pub(crate) const GROUP: &str = "snapshot.storage.k8s.io";

pub(super) fn claim_kind() -> Kind {
    Kind::core("PersistentVolumeClaim")
}

pub(super) fn volume_snapshot_kind() -> Kind {
    Kind::new(GROUP, "VolumeSnapshot")
}

pub(super) fn content_kind() -> Kind {
    Kind::new(GROUP, "VolumeSnapshotContent")
}

/// Each kind that can be saved: claims, and then the disks of one cloud after another.
pub(crate) fn savable_kinds() -> impl Iterator<Item = Kind> {
    let mut disks = Vec::from_iter(CloudType::all().filter(|it| it.disk().is_some()));
    disks.sort_by_key(|it| it.cloud());
    [claim_kind()].into_iter().chain(disks.into_iter().map(Kind::from))
}

/// The kind of the snapshots of `target`.
pub(super) fn kind_for(target: &Kind) -> Option<Kind> {
    match target.cloud_type() {
        Some(of) => Some(of.disk()?.snapshot.into()),
        None => target.is_core("PersistentVolumeClaim").then(volume_snapshot_kind),
    }
}
