//! The snapshot: a claim or a disk goes on only once its data is saved.
//!
//! That may take hours, so nothing here waits for it. One sweep begins a snapshot, and a later one
//! finds it complete, and reads and proves its target afresh.

use std::time::Duration;

use jiff::Timestamp;
use sexton_core::{
    judge::Now,
    object::{Identity, Object},
};

use super::{Gate, Prover, read::Read};
use crate::{
    cache::Cache,
    report::{Action, SweepRecorder},
    snapshot::{
        Progress, Requester, Snapshot, SnapshotLocations, SnapshotRequest, Snapshots, after, age,
    },
    source::{Clocks, Source},
    state::{Error, State, journal::SavedData},
};

/// Snapshots of one rule that are under way at once.
const MOST_PENDING: usize = 20;
/// A claim's snapshot may show an error that the controller's next try clears.
const PATIENCE: Duration = Duration::from_secs(15);
const MOMENT: Duration = Duration::from_secs(1);

/// Read after its snapshot was complete, or its rule takes none.
pub(crate) struct Snapshotted {
    read: Read,
    snapshot: Option<Box<Snapshot>>,
}

impl Snapshotted {
    pub(super) fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_deref()
    }

    /// Whether a claim's data would be lost unless its volume is retained.
    pub(super) fn needs_its_volume(&self) -> bool {
        self.snapshot.is_none()
    }

    /// For a delete at about `time`.
    pub(crate) fn data(&self, time: Timestamp) -> Option<SavedData> {
        let snapshot = self.snapshot()?;
        Some(SavedData {
            name: snapshot.object.name().to_owned(),
            expires: snapshot.expiry_from(time),
        })
    }
}

impl AsRef<Read> for Snapshotted {
    fn as_ref(&self) -> &Read {
        &self.read
    }
}

/// The rule's snapshots as they were before its targets were read.
#[derive(Default)]
pub(crate) struct SnapshotList {
    all: Vec<Snapshot>,
    /// The targets that turned out to have none that counts.
    lacking: Vec<(Read, Object)>,
}

struct Drafted {
    read: Read,
    draft: SnapshotRequest,
}

impl AsRef<Read> for Drafted {
    fn as_ref(&self) -> &Read {
        &self.read
    }
}

pub(crate) struct Snapshotter<'a> {
    /// `None` for a rule that takes none.
    pub snapshots: Option<(&'a Snapshots, Requester<'a>)>,
    pub locations: &'a SnapshotLocations,
    pub source: &'a dyn Source,
    pub cache: &'a Cache,
    pub clocks: &'a Clocks,
    pub gate: Gate<'a>,
}

impl Snapshotter<'_> {
    pub(crate) async fn list_snapshots(&self) -> Result<SnapshotList, Error> {
        let Some((snapshots, _)) = self.snapshots else { return Ok(SnapshotList::default()) };
        let all = snapshots.list(self.source).await?;
        snapshots.coverage.extend(self.cache, self.clocks.now()?.wall);
        Ok(SnapshotList { all, lacking: Vec::new() })
    }

    /// Gives the target on if a complete snapshot holds what it holds now.
    pub(crate) fn pass(
        &self,
        (read, object): (Read, Object),
        list: &mut SnapshotList,
        recorder: &mut SweepRecorder<'_>,
    ) -> Option<(Snapshotted, Object)> {
        let Some((snapshots, _)) = self.snapshots else {
            return Some((Snapshotted { read, snapshot: None }, object));
        };
        let id = read.id();
        let current = snapshots.current(&list.all, self.cache, id);
        let Some(snapshot) = current.filter(|it| it.has_state_of(&object)) else {
            list.lacking.push((read, object));
            return None;
        };
        let has_lasted = || {
            self.clocks.now().is_ok_and(|now| snapshots.failing_for(&id.uid, now.wall) >= PATIENCE)
        };
        match snapshot.progress() {
            Progress::Complete => {
                self.locations.changed.notify_one();
                return Some((
                    Snapshotted { snapshot: Some(snapshot.clone().into()), read },
                    object,
                ));
            }
            Progress::Pending => recorder.defer(id),
            Progress::Failed(reason) => {
                hold(id, &format!("{snapshot} has failed: {reason}"), recorder);
                if !snapshot.kind.is_cloud() && !has_lasted() {
                    recorder.report.deferred.insert(id.uid.clone());
                }
            }
        }
        None
    }

    /// Begins the snapshots that are lacking. Each target is proved first: one that is in use by
    /// now would go on changing under its snapshot.
    pub(crate) async fn begin(
        &self,
        list: SnapshotList,
        prover: &Prover<'_>,
        recorder: &mut SweepRecorder<'_>,
    ) -> Result<(), Error> {
        let Some((snapshots, origin)) = self.snapshots else { return Ok(()) };
        let mut drafted = self.draft(snapshots, origin, list, self.clocks.now()?, recorder).await;
        if drafted.is_empty() {
            return Ok(());
        }
        self.locations.add(&snapshots.queries, self.clocks.now()?.wall).await?;
        self.locations.changed.notify_one();
        // EC2 takes no name, and so would make a second snapshot for a second request.
        let may_double = self.cache.kind().disk().is_some_and(|it| !it.takes_a_snapshot_name);
        for proved in prover.prove(&mut drafted, recorder).await {
            let id = proved.id().clone();
            let now = self.clocks.now()?;
            snapshots.coverage.set_asked(&id.uid, may_double.then_some(now.wall));
            snapshots.coverage.save().await?;
            if !proved.stands() || self.gate.closed().is_some() {
                recorder.report.is_unfinished = true;
                snapshots.coverage.set_asked(&id.uid, None);
                recorder.defer(&id);
                continue;
            }
            let (Drafted { draft, .. }, reason) = proved.into_parts();
            match draft.begin(self.source, now.wall).await {
                Ok(is_new) => {
                    recorder.report.wake_at(now.elapsed + MOMENT);
                    recorder.defer(&id);
                    if is_new {
                        recorder.note(&id, Action::Snapshot, &reason);
                    }
                }
                Err(error) if error.may_have_had_effect() => {
                    hold(&id, &format!("its snapshot may not have begun: {error}"), recorder);
                    recorder.report.is_unfinished = true;
                }
                Err(error) => {
                    snapshots.coverage.set_asked(&id.uid, None);
                    hold(&id, &format!("its snapshot was refused: {error}"), recorder);
                }
            }
        }
        Ok(())
    }

    async fn draft(
        &self,
        snapshots: &Snapshots,
        origin: Requester<'_>,
        list: SnapshotList,
        now: Now,
        recorder: &mut SweepRecorder<'_>,
    ) -> Vec<Drafted> {
        let pending = list.all.iter().filter(|it| it.progress() == Progress::Pending);
        let room = MOST_PENDING.saturating_sub(pending.count());
        let mut drafted = Vec::new();
        for (read, object) in list.lacking {
            let id = read.id();
            let Some(since) = snapshots.unused_since(self.cache, id) else { continue };
            let is_early =
                now.wall < after(since, MOMENT) || snapshots.coverage.was_just_asked_for(&id.uid);
            if is_early {
                recorder.report.wake_at(now.elapsed + MOMENT + age(now.wall, since));
            }
            if is_early || drafted.len() >= room {
                recorder.defer(id);
                continue;
            }
            match SnapshotRequest::new(self.source, origin, &object, since).await {
                Ok(draft) => drafted.push(Drafted { read, draft }),
                Err(error) => {
                    recorder.report.is_unfinished |= error.may_have_had_effect();
                    hold(id, &format!("it cannot have a snapshot: {error}"), recorder);
                }
            }
        }
        drafted
    }
}

fn hold(id: &Identity, reason: &str, recorder: &mut SweepRecorder<'_>) {
    recorder.note(id, Action::Unsaved, reason);
    recorder.report.set_state(State::Held, format!("{} is not deleted, since {reason}", id.key));
}
