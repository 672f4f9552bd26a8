//! Makes an object again from its journal entry.
//!
//! A *remark* names a way in which the new object differs from the old. A *defect* is a part of
//! the restore that failed after the object was made.

mod claim;
mod disk;
mod draft;
mod kinds;
mod order;
mod references;
mod service;
mod session;

pub(crate) use kinds::keeps_status;
pub use kinds::{KindsOfGroup, STATUS_KEPT_ONLY_BY};

use serde_json::Value;
pub(crate) use session::{Outcome, Session};
use sexton_core::object::KEEP;

use self::draft::Draft;
use crate::{
    snapshot::Snapshot,
    source::{Creation, Error, Source},
    state::journal::Entry,
};

/// Holds the uid that a restored object had before.
const RESTORED_FROM: &str = "sexton.dev/restored-from";

const ASSIGNED: [&str; 8] = [
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "managedFields",
    "selfLink",
];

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

pub async fn restore(
    source: &dyn Source,
    entry: &Entry,
    by: Restorer,
    dry_run: bool,
) -> Result<Restored, Error> {
    let is_disk = entry.kind.is_cloud();
    let needs_a_person = is_disk && by == Restorer::Operator;
    let for_a_person = needs_a_person.then_some("only `sexton restore` makes a disk again");
    if let Some(obstacle) = entry.obstacle().or(for_a_person) {
        return Ok(Restored::Impossible(obstacle));
    }
    if is_disk {
        return disk::restore(source, entry, dry_run).await;
    }
    let mut draft = Draft { object: entry.clone().with_snapshot(None).object, remarks: Vec::new() };
    claim::find_data(source, entry, &mut draft).await?;
    kinds::reset(&entry.kind, &mut draft, by);
    references::renew(source, &entry.kind, &mut draft).await?;
    draft.remove("/metadata", &ASSIGNED);
    draft.annotate(RESTORED_FROM, entry.object.uid().to_string());
    if by == Restorer::Person {
        draft.annotate(KEEP, "true".into());
        draft.remark(format!("it is marked {KEEP}=true, so no rule deletes it"));
    }
    let creation = loop {
        match source.create(&entry.kind, &draft.object, dry_run).await {
            Err(error) if entry.kind.is_core("Service") && service::give_up(&mut draft, &error) => {
            }
            creation => break creation?,
        }
    };
    let defect = match creation {
        Creation::Created => None,
        Creation::WithoutStatus(error) => Some(format!("its status is not restored: {error}")),
        Creation::Exists => return Ok(Restored::Exists),
    };
    Ok(Restored::Created { remarks: draft.remarks, defect })
}

async fn find_snapshot(source: &dyn Source, entry: &Entry) -> Result<Snapshot, Error> {
    let name = entry.snapshot().map(|it| it.name).unwrap_or_default();
    let found = Snapshot::read(source, &entry.kind, &entry.object.identity(), &name).await?;
    found.ok_or_else(|| Error::Refused(format!("its snapshot {name} has expired, or was removed")))
}
