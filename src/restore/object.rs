//! Makes one object again, unless its name is taken.

use serde_json::json;
use sexton_core::object::{KEEP, Object};

use super::{
    Back, Restored, Restorer, Role, claim, disk,
    draft::Draft,
    kinds, managers,
    outcome::RESTORED_FROM,
    owners,
    references::{self, is_restored_from, namesake},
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

/// What people set on a `default` ServiceAccount.
const ACCOUNT_EDITS: [&str; 4] = [
    "/metadata/labels",
    "/metadata/annotations",
    "/imagePullSecrets",
    "/automountServiceAccountToken",
];

pub(super) struct Maker<'a> {
    pub source: &'a dyn Source,
    pub by: Restorer,
    pub dry_run: bool,
}

impl Maker<'_> {
    pub(super) async fn make(&self, entry: &Entry, role: Role) -> Result<Restored, Error> {
        if let Some(obstacle) = entry.obstacle() {
            let is_missed = role != Role::Along || entry.data_omitted;
            let outcome = if is_missed { Restored::Impossible } else { Restored::OnlyRecorded };
            return Ok(outcome(obstacle));
        }
        if role == Role::Along && kinds::cannot_be_kept_from_running(&entry.kind, &entry.object) {
            return Ok(Restored::OnlyRecorded(
                "it has finished, and might run again; name it to restore it",
            ));
        }
        if entry.kind.is_cloud() {
            return match self.by {
                Restorer::Person => disk::restore(self.source, entry, self.dry_run).await,
                Restorer::Operator => {
                    Ok(Restored::Impossible("only `sexton restore` makes a disk again"))
                }
            };
        }
        match namesake(self.source, entry).await {
            Ok(Some(present)) => return self.meet(entry, role, &present).await,
            // Creating takes no permission to read.
            Err(error) if !error.is_forbidden() => return Err(error),
            _ => {}
        }
        if let Some(remarks) = self.create(entry, role).await? {
            return Ok(Restored::Back(Back { remarks, ..Back::default() }));
        }
        match namesake(self.source, entry).await {
            Ok(Some(present)) => self.meet(entry, role, &present).await,
            Ok(None) => Ok(Restored::Terminating),
            Err(error) if error.is_forbidden() => Ok(Restored::Exists),
            Err(error) => Err(error),
        }
    }

    /// Gives the remarks, or `None` if the name is taken.
    async fn create(&self, entry: &Entry, role: Role) -> Result<Option<Vec<String>>, Error> {
        let Entry { kind, object: old, .. } = entry;
        let mut draft = Draft::of(entry);
        if kind.is_core(claim::KIND) {
            claim::find_data(self.source, entry, &mut draft, self.dry_run).await?;
            claim::check_class(self.source, &draft.object).await?;
        }
        kinds::reset(kind, &mut draft, self.by);
        owners::renew(self.source, &mut draft).await?;
        references::renew(self.source, kind, &mut draft).await?;
        draft.remove("/metadata", &ASSIGNED);
        draft.annotate(RESTORED_FROM, old.uid().to_string());
        if self.by == Restorer::Person && role != Role::Along {
            draft.annotate(KEEP, "true".into());
            draft.remark(format!("it is marked {KEEP}=true, so no rule deletes it"));
        }
        loop {
            match self.source.create(kind, &draft.object, self.dry_run).await {
                Err(error) if kind.is_core("Service") && service::give_up(&mut draft, &error) => {}
                creation => return Ok((creation? == Creation::Created).then_some(draft.remarks)),
            }
        }
    }

    /// What comes of finding `present` under the entry's name.
    async fn meet(&self, entry: &Entry, role: Role, present: &Object) -> Result<Restored, Error> {
        let old = entry.object.uid();
        let is_along = role == Role::Along;
        let has_data = entry.volume.is_some() || entry.snapshot().is_some();
        Ok(if present.is_terminating() {
            Restored::Terminating
        } else if is_restored_from(present, &old) {
            Restored::Back(Back { is_earlier: !managers::are_pending(present), ..Back::default() })
        } else if present.uid() == old {
            let is_going = is_along && owners::are_gone(self.source, present).await?;
            if is_going { Restored::Terminating } else { Restored::Exists }
        } else if entry.kind.is_core(claim::KIND) && (is_along || has_data) {
            Restored::Impossible("a new claim has its name; delete that one, and restore again")
        } else if entry.kind.is_core("ServiceAccount") && present.name() == "default" {
            self.edit_default_account(entry, present).await?
        } else {
            Restored::Exists
        })
    }

    /// A controller gives each new Namespace a blank one, sooner than a restore can.
    async fn edit_default_account(&self, entry: &Entry, blank: &Object) -> Result<Restored, Error> {
        if ACCOUNT_EDITS.iter().any(|field| blank.0.pointer(field).is_some()) {
            return Ok(Restored::Exists);
        }
        let mut edits = Draft::of(entry);
        edits.remove("", &["secrets"]);
        edits.remove("/metadata", &ASSIGNED);
        edits.remove("/metadata", &["ownerReferences"]);
        edits.set("/metadata", "resourceVersion", json!(blank.version()));
        edits.annotate(RESTORED_FROM, entry.object.uid().to_string());
        if !self.dry_run {
            self.source.patch(&entry.kind, &blank.key(), &edits.object.0).await?;
        }
        Ok(Restored::Back(Back::default()))
    }
}
