//! The snapshots that Sexton takes of claims and disks before it deletes them.
//!
//! A snapshot is an object like any other, in the cluster or in a cloud. All that is known about
//! it stands in its own labels, so no crash and no loss of state can part the two. It is *used*
//! when a delete is about to rely on it, and from then on it is kept for its time.

mod claim;
mod coverage;
mod discard;
pub(crate) mod draft;
mod expiry;
mod of_rule;
mod register;
mod search;
mod taken;

pub(crate) use coverage::LONGEST_GAP;
pub(crate) use discard::Discarder;
pub(crate) use expiry::Expiry;
pub(crate) use of_rule::{Snapshots, age};
pub(crate) use register::SnapshotLocations;
pub(crate) use search::Search;
pub(crate) use taken::{CLEAN, GROUP, Progress, Snapshot, after, kinds};
