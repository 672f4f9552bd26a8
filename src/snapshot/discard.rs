//! Removes the snapshots of targets that were spared, and those that have been replaced.

use std::time::Duration;

use sexton_core::{judge::Now, object::Uid};

use super::{Snapshot, Snapshots, age};
use crate::{
    cache::Cache,
    report::{Action, SweepRecorder},
    source::Source,
    state::{Error, State},
};

/// A cloud's failed snapshot is taken again after this, or after five intervals if that is sooner.
const AFTER_A_FAILURE: Duration = Duration::from_secs(15 * 60);
/// A cloud is not watched, so only a sweep can see that a disk has been attached.
const LONGEST_POLL_OF_A_CLOUD: Duration = Duration::from_secs(60);
const LONGEST_POLL: Duration = Duration::from_secs(5 * 60);
const SHORTEST_POLL: Duration = Duration::from_secs(1);

pub(crate) struct Discarder<'a> {
    pub snapshots: &'a Snapshots,
    pub source: &'a dyn Source,
    pub cache: &'a Cache,
    pub interval: Duration,
    /// False while the rule may change nothing.
    pub may_remove: bool,
}

impl Discarder<'_> {
    /// Looks after those of the targets that `is_ours`, and tells the report when to look again.
    pub(crate) async fn run(
        &self,
        is_ours: impl Fn(&Uid) -> bool,
        now: Now,
        recorder: &mut SweepRecorder<'_>,
    ) {
        // A target that is out of sight has no mark, and may yet turn out to have kept it.
        let is_blind = self.cache.judge().evidence.trouble().is_some();
        if is_blind {
            if self.cache.kind().is_cloud() && !self.snapshots.open.lock().is_empty() {
                recorder.report.wake_at(now.elapsed + LONGEST_POLL_OF_A_CLOUD);
            }
        } else if let Err(error) = self.discard(is_ours, now, recorder).await {
            let reason = format!("its snapshots are out of reach: {error}");
            recorder.report.interrupt(State::Held, reason);
        }
    }

    async fn discard(
        &self,
        is_ours: impl Fn(&Uid) -> bool,
        now: Now,
        recorder: &mut SweepRecorder<'_>,
    ) -> Result<(), Error> {
        let Self { snapshots, source, cache, .. } = *self;
        let mut all = snapshots.list(source).await?;
        all.retain(|it| is_ours(&it.target.uid));
        snapshots.note(&all, cache, now.wall);
        for snapshot in &all {
            let target = &snapshot.target;
            let current = snapshots.current(&all, cache, target);
            let reason = match current.map(|it| it.object.key() == snapshot.object.key()) {
                Some(true) if self.has_failed_for_good(snapshot, now) => "it has failed",
                Some(true) => {
                    // Its successor may have been asked for, and be yet to show.
                    if !snapshots.is_in_doubt(snapshot, cache) {
                        snapshots.coverage.set_asked(&target.uid, None);
                    }
                    recorder.report.wake_at(now.elapsed + poll(snapshot, now));
                    continue;
                }
                // It was used, and its target has gone: now it is kept for its time.
                None if snapshot.used.is_some() && cache.verdict(target, now.wall).is_none() => {
                    continue;
                }
                None if snapshot.is_unnoticed(now.wall) => "no controller has taken it",
                None if snapshots.unused_since(cache, target).is_none() => "its target is spared",
                None | Some(false) => "its target may have changed since",
            };
            if let Some(until) = snapshot.relied_on_until().filter(|until| now.wall < *until) {
                recorder.report.wake_at(now.elapsed + age(now.wall, until));
            } else if self.may_remove && snapshot.may_be_discarded(source).await? {
                if snapshot.remove(source).await? {
                    recorder.note(
                        target,
                        Action::SnapshotRemoved,
                        &format!("{snapshot}: {reason}"),
                    );
                } else {
                    recorder.report.is_unfinished = true;
                }
            }
        }
        if snapshots.open.lock().is_empty() && recorder.report.deferred.is_empty() {
            snapshots.coverage.release().await?;
        }
        Ok(())
    }

    fn has_failed_for_good(&self, snapshot: &Snapshot, now: Now) -> bool {
        let patience = AFTER_A_FAILURE.min(self.interval * 5);
        snapshot.kind.is_cloud()
            && self.snapshots.failing_for(&snapshot.target.uid, now.wall) >= patience
    }

    /// For a process that ends: removes all of these targets' snapshots that were never used.
    pub(crate) async fn abandon(&self, is_ours: impl Fn(&Uid) -> bool) -> Result<(), Error> {
        for snapshot in self.snapshots.list(self.source).await? {
            let is_unused = snapshot.used.is_none() && is_ours(&snapshot.target.uid);
            if is_unused && snapshot.may_be_discarded(self.source).await? {
                snapshot.remove(self.source).await?;
            }
        }
        Ok(())
    }
}

/// The longer a snapshot has taken, the less often it is asked after.
fn poll(snapshot: &Snapshot, now: Now) -> Duration {
    let longest = if snapshot.kind.is_cloud() { LONGEST_POLL_OF_A_CLOUD } else { LONGEST_POLL };
    (age(snapshot.begun, now.wall) / 4).clamp(SHORTEST_POLL, longest)
}
