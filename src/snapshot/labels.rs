//! The labels in which a snapshot holds all that is known about it.

use serde_json::json;
use sexton_core::object::{Key, Object, Uid};

/// What `sexton clean` calls itself as the maker of a snapshot.
pub(crate) const CLEAN: &str = "clean";

/// What all of these begin with.
pub(super) const PREFIX: &str = "sexton.dev/snapshot-";
pub(super) const BY: &str = "sexton.dev/snapshot-by";
pub(super) const RULE: &str = "sexton.dev/snapshot-rule";
/// Only in a cloud.
pub(super) const CLUSTER: &str = "sexton.dev/snapshot-cluster";
/// A disk's name as it is spelt, or for a claim its [`seal`].
pub(super) const SOURCE: &str = "sexton.dev/snapshot-source";
/// Only on a content: as much of the claim's name as fits.
pub(super) const CLAIM: &str = "sexton.dev/snapshot-claim";
/// A digest of what the target showed of its use and size.
pub(super) const STATE: &str = "sexton.dev/snapshot-state";
/// These two are in milliseconds since 1970, and the next is in seconds.
pub(super) const BEGUN: &str = "sexton.dev/snapshot-begun";
pub(super) const USED: &str = "sexton.dev/snapshot-used";
pub(super) const KEEP: &str = "sexton.dev/snapshot-keep";

/// Ties a VolumeSnapshot to its own name and its claim's, so that one which a person has written
/// after its pattern is not taken for Sexton's. A claim's name can be too long for a label.
pub(super) fn seal(snapshot: &Key, claim: &str) -> String {
    digest(format!("{snapshot} {claim}"))
}

/// Where a claim or a disk shows that it was used or has grown.
const SIGNS_OF_USE: [&str; 5] = [
    "/spec/volumeName",
    "/status",
    "/sizeGiB",
    "/properties/diskSizeGB",
    "/properties/LastOwnershipUpdateTime",
];

pub(super) fn state_of(target: &Object) -> String {
    let mut signs = json!(SIGNS_OF_USE.map(|pointer| target.0.pointer(pointer)));
    signs.sort_all_objects();
    digest(signs.to_string())
}

/// Short, and valid in any name or label.
pub(crate) fn digest(text: String) -> String {
    format!("{:016x}", u64::from_be_bytes(Uid::Other(text.into()).fingerprint().0))
}
