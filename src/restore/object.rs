//! Makes one object again.

use sexton_core::object::KEEP;

use super::{
    Restored, Restorer, claim, disk, draft::Draft, kinds, outcome::RESTORED_FROM, references,
    service,
};
use crate::{
    source::{Creation, Error, Source},
    state::journal::Entry,
};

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
