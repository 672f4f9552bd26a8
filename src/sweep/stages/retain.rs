//! The last step before a DELETE: the data that it would take along is made to outlive it.

use futures::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;
use sexton_core::{
    rule::CheckedRule,
    takes::{Taken, Takes},
};
use tokio::sync::Notify;

use super::{Copied, Snapshotted};
use crate::{
    retention::{Purpose, RetainedVolume, Target},
    snapshot::{after, outlive_namespace},
    source::{Error, Source},
    state::journal::SavedData,
    sweep::Settings,
};

#[derive(Clone, Copy)]
pub(crate) struct Retainer<'a> {
    pub source: &'a dyn Source,
    pub rule: &'a CheckedRule,
    pub settings: &'a Settings,
    /// Wakes whatever releases volumes.
    pub changed: &'a Notify,
}

impl Retainer<'_> {
    /// Gives the volumes whose policy this has changed.
    pub(super) async fn retain(
        &self,
        copied: &Copied<Snapshotted>,
        takes: &Takes,
        now: Timestamp,
    ) -> Result<Vec<RetainedVolume>, Error> {
        for snapshot in
            takes.along.iter().filter(|it| it.is_own_snapshot()).flat_map(|it| &it.object)
        {
            outlive_namespace(self.source, snapshot).await?;
        }
        let retain = async |claim: &Taken| {
            let Some(SavedData { name, expires }) =
                retained_data(self.rule, copied.inner(), claim, copied.time())
            else {
                return Ok(None);
            };
            let purpose = Purpose {
                rule: self.rule.name.to_string(),
                target: Target { kind: takes.target.kind.clone(), id: takes.target.id.clone() },
                at: now,
                expires,
            };
            let installation = &self.settings.installation;
            let retained =
                RetainedVolume::retain(self.source, &name, &claim.id.uid, installation, purpose)
                    .await;
            self.changed.notify_one();
            retained
        };
        let patches = Vec::from_iter(takes.all().filter(|it| it.volume.is_some()).map(retain));
        let changed: Vec<_> =
            stream::iter(patches).buffered(self.settings.concurrency).try_collect().await?;
        Ok(changed.into_iter().flatten().collect())
    }

    /// After a DELETE that had no effect. What fails here is released a few minutes later.
    pub(super) async fn take_back(&self, volumes: Vec<RetainedVolume>) {
        for volume in volumes {
            let _ = volume.take_back(self.source).await;
        }
    }
}

/// The volume that holds the data of `claim` after a delete of `saved` at about `time`, if one does.
pub(crate) fn retained_data(
    rule: &CheckedRule,
    saved: &Snapshotted,
    claim: &Taken,
    time: Timestamp,
) -> Option<SavedData> {
    let is_needed = claim.id != *saved.as_ref().id() || saved.needs_its_volume();
    let volume = claim.volume.as_ref().filter(|_| is_needed)?;
    Some(SavedData { name: volume.name.clone(), expires: after(time, rule.retention?) })
}
