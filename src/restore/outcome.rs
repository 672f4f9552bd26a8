//! Who restores, and what comes of it.

use serde_json::Value;

/// Holds the uid that a restored object had before.
pub(super) const RESTORED_FROM: &str = "sexton.dev/restored-from";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restorer {
    /// What a person restores is kept from then on.
    Person,
    /// What the operator brings back is judged like any other object.
    Operator,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Restored {
    Created {
        remarks: Vec<String>,
        defect: Option<String>,
    },
    /// A cloud's disk is there, and needs this PersistentVolume. No remarks: it was there before.
    Disk {
        remarks: Vec<String>,
        volume: Value,
    },
    /// The name is taken, and nothing was changed.
    Exists,
    Impossible(&'static str),
}
