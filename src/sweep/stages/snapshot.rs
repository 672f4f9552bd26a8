//! The snapshot: a claim or a disk goes on only once its data is saved.
//!
//! That may take hours, so nothing here waits for it. One sweep begins a snapshot, and a later one
//! finds it complete, and reads and proves its target afresh. A claim that can have no snapshot
//! goes on without, and its volume is retained.

use std::time::Duration;

use jiff::Timestamp;
use sexton_core::{
    judge::Now,
    object::{Identity, Object},
};
use tokio::sync::OnceCell;

use super::{Gate, Prover, read::Read};
use crate::{
    cache::Cache,
    report::{Action, SweepRecorder},
    snapshot::{
        Progress, Requester, Snapshot, SnapshotLocations, SnapshotRequest, Snapshots, after, age,
    },
    source::{self, Clocks, Source},
    state::{Error, State, journal::SavedData},
};

/// Snapshots of one rule that are under way at once.
const MOST_PENDING: usize = 20;
/// A claim's snapshot may show an error that the controller's next try clears.
const PATIENCE: Duration = Duration::from_secs(15);
const MOMENT: Duration = Duration::from_secs(1);

/// Read after its snapshot was complete, or it gets none.
pub(crate) struct Snapshotted {
    read: Read,
    snapshot: Option<Box<Snapshot>>,
    /// [`Cache::breaks`], if no watch has broken since the snapshot was begun.
    watched_at: Option<u64>,
}

impl Snapshotted {
    fn without_snapshot(read: Read) -> Self {
        Self { read, snapshot: None, watched_at: None }
    }

    pub(super) fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_deref()
    }

    /// Whether a claim may hold data that no snapshot does.
    pub(super) fn needs_its_volume(&self) -> bool {
        self.watched_at.is_none()
    }

    /// Whether its snapshot was to be enough, and a watch has broken since.
    pub(super) fn is_outdated(&self, cache: &Cache) -> bool {
        self.watched_at.is_some_and(|breaks| breaks != cache.breaks())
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
    lacking: Vec<Drafted>,
}

struct Drafted {
    read: Read,
    draft: SnapshotRequest,
    unused_since: Timestamp,
}

impl AsRef<Read> for Drafted {
    fn as_ref(&self) -> &Read {
        &self.read
    }
}

pub(crate) struct Snapshotter<'a> {
    /// `None` for a rule that takes none.
    pub requester: Option<Requester<'a>>,
    /// `None` also for a rule that only reports.
    pub snapshots: Option<&'a Snapshots>,
    pub locations: &'a SnapshotLocations,
    pub source: &'a dyn Source,
    pub cache: &'a Cache,
    pub clocks: &'a Clocks,
    pub gate: Gate<'a>,
}

impl Snapshotter<'_> {
    pub(crate) async fn list_snapshots(&self) -> Result<SnapshotList, Error> {
        let Some(snapshots) = self.snapshots else { return Ok(SnapshotList::default()) };
        let all = snapshots.list(self.source).await?;
        snapshots.coverage.extend(self.cache, self.clocks.now()?.wall);
        Ok(SnapshotList { all, lacking: Vec::new() })
    }

    /// Gives the target on if a complete snapshot holds what it holds now, or if it is a claim that
    /// can have none.
    pub(crate) async fn pass(
        &self,
        (read, object): (Read, Object),
        list: &mut SnapshotList,
        recorder: &mut SweepRecorder<'_>,
    ) -> Option<(Snapshotted, Object)> {
        let Some((snapshots, requester)) = self.snapshots.zip(self.requester) else {
            return Some((Snapshotted::without_snapshot(read), object));
        };
        let id = read.id();
        let mut unused_since = snapshots.unused_since(self.cache, id)?;
        match snapshots.current(&list.all, self.cache, id).filter(|it| it.has_state_of(&object)) {
            Some(old) if snapshots.is_in_doubt(old, self.cache) => unused_since = old.begun,
            Some(snapshot) => {
                return Some((self.pass_if_done(read, snapshot, snapshots, recorder)?, object));
            }
            None => {}
        }
        if list.lacking.len() >= MOST_PENDING {
            recorder.defer(id);
            return None;
        }
        match SnapshotRequest::new(self.source, requester, &object, unused_since).await {
            Ok(None) => return Some((Snapshotted::without_snapshot(read), object)),
            Ok(Some(draft)) => list.lacking.push(Drafted { read, draft, unused_since }),
            Err(error) => hold_for(id, &error, recorder),
        }
        None
    }

    fn pass_if_done(
        &self,
        read: Read,
        snapshot: &Snapshot,
        snapshots: &Snapshots,
        recorder: &mut SweepRecorder<'_>,
    ) -> Option<Snapshotted> {
        let id = read.id();
        let now = self.clocks.now().ok()?.wall;
        match snapshot.progress() {
            Progress::Complete => {
                self.locations.changed.notify_one();
                let watched_at =
                    snapshots.is_watched(snapshot, self.cache).then(|| self.cache.breaks());
                return Some(Snapshotted {
                    read,
                    snapshot: Some(snapshot.clone().into()),
                    watched_at,
                });
            }
            Progress::Pending if snapshot.is_unnoticed(now) => {
                return Some(Snapshotted::without_snapshot(read));
            }
            Progress::Pending => recorder.defer(id),
            Progress::Failed(reason) => {
                hold(id, &format!("{snapshot} has failed: {reason}"), recorder);
                if !snapshot.kind.is_cloud() && snapshots.failing_for(&id.uid, now) < PATIENCE {
                    recorder.report.deferred.insert(id.uid.clone());
                }
            }
        }
        None
    }

    /// For a dry run: false if the snapshot would hold the target. `can_rehearse` is asked once.
    pub(crate) async fn rehearse(
        &self,
        target: &Object,
        can_rehearse: &OnceCell<Result<bool, source::Error>>,
        recorder: &mut SweepRecorder<'_>,
    ) -> bool {
        let Some(requester) = self.requester else { return true };
        let outcome = match can_rehearse.get_or_init(|| requester.can_rehearse(self.source)).await {
            Ok(true) => requester.rehearse(self.source, target).await,
            Ok(false) => requester.check_class(self.source, target).await,
            Err(error) => Err(error.clone()),
        };
        outcome.map_err(|error| hold_for(&target.identity(), &error, recorder)).is_ok()
    }

    /// Begins the snapshots that are lacking. Each target is proved first: one that is in use by
    /// now would go on changing under its snapshot.
    pub(crate) async fn begin(
        &self,
        list: SnapshotList,
        prover: &Prover<'_>,
        recorder: &mut SweepRecorder<'_>,
    ) -> Result<(), Error> {
        let Some(snapshots) = self.snapshots else { return Ok(()) };
        let mut drafted = whose_turn_it_is(snapshots, list, self.clocks.now()?, recorder);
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
            snapshots.begin_watching(&id.uid, self.cache, now.wall);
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
}

fn whose_turn_it_is(
    snapshots: &Snapshots,
    list: SnapshotList,
    now: Now,
    recorder: &mut SweepRecorder<'_>,
) -> Vec<Drafted> {
    let pending = list
        .all
        .iter()
        .filter(|it| it.progress() == Progress::Pending && !it.is_unnoticed(now.wall));
    let room = MOST_PENDING.saturating_sub(pending.count());
    let mut drafted = Vec::new();
    for one in list.lacking {
        let id = one.read.id();
        let is_early = now.wall < after(one.unused_since, MOMENT)
            || snapshots.coverage.was_just_asked_for(&id.uid);
        if is_early {
            recorder.report.wake_at(now.elapsed + MOMENT + age(now.wall, one.unused_since));
        }
        if is_early || drafted.len() >= room {
            recorder.defer(id);
        } else {
            drafted.push(one);
        }
    }
    drafted
}

fn hold_for(id: &Identity, error: &source::Error, recorder: &mut SweepRecorder<'_>) {
    recorder.report.is_unfinished |= error.may_have_had_effect();
    hold(id, &format!("it cannot have a snapshot: {error}"), recorder);
}

fn hold(id: &Identity, reason: &str, recorder: &mut SweepRecorder<'_>) {
    recorder.note(id, Action::Unsaved, reason);
    recorder.report.set_state(State::Held, format!("{} is not deleted, since {reason}", id.key));
}
