//! The snapshots that Sexton takes of claims and disks before it deletes them.
//!
//! A snapshot is an object like any other, in the cluster or in a cloud. All that is known about
//! it stands in its own labels, so no crash and no loss of state can part the two. It is *used*
//! when a delete is about to rely on it, and from then on it is kept for its time. Its *maker* is
//! the installation that took it, or `clean`. A *location* is where a maker has taken some, and a
//! rule's *coverage* is the time for which it has been watching without a gap.

mod claim;
mod content;
mod coverage;
mod discard;
mod expiry;
mod inventory;
mod kinds;
mod labels;
mod locations;
mod of_rule;
mod query;
mod request;
mod taken;
mod time;

pub(crate) use content::{outlive_namespace, revive};
pub(crate) use coverage::LONGEST_GAP;
pub(crate) use discard::Discarder;
pub(crate) use expiry::Expiry;
pub(crate) use inventory::{Retained, RetainedList, RetainedQuery};
pub(crate) use kinds::GROUP;
pub(crate) use labels::{CLEAN, digest};
pub(crate) use locations::SnapshotLocations;
pub(crate) use of_rule::Snapshots;
pub(crate) use query::SnapshotQuery;
pub(crate) use request::{Requester, SnapshotRequest};
pub(crate) use taken::{Progress, Snapshot};
pub(crate) use time::{after, age};
