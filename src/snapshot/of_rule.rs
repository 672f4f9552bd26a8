//! One rule's snapshots: which of them count, and which are no longer needed.
//!
//! A snapshot *counts* if it was begun after its target was last seen in use, and the rule has
//! been watching ever since. One that does not count is replaced.
//!
//! A restart or a broken watch is a gap too short to void it, but long enough for a use that
//! nobody sees. So it is *watched* only if this term began it, and no watch has broken since.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use sexton_core::{
    object::{Identity, Uid},
    rule::{CheckedRule, Mode},
};

use super::{LONGEST_GAP, Progress, Snapshot, SnapshotQuery, after, age, coverage::Coverage};
use crate::{
    cache::Cache,
    source::{self, Source},
    state::{Error, Store},
};

/// Two processes hear the server's time to the second.
const CLOCK_RESOLUTION: Duration = Duration::from_secs(1);

pub(crate) struct Snapshots {
    rule: Arc<str>,
    pub queries: Vec<SnapshotQuery>,
    pub coverage: Coverage,
    /// The newest of each target that is marked, as of the last look.
    pub(super) open: Mutex<BTreeMap<Uid, Open>>,
    /// Those that this term has begun.
    begun: Mutex<BTreeMap<Uid, Begun>>,
}

struct Begun {
    /// As in its label.
    millisecond: i64,
    /// What [`Cache::breaks`] was then.
    breaks: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Open {
    is_complete: bool,
    /// Since when it has shown a failure.
    failed: Option<Timestamp>,
}

impl Snapshots {
    /// `None` for a rule that takes none. One that only reports has nothing to save.
    pub(crate) async fn load(
        rule: &CheckedRule,
        store: &Arc<dyn Store>,
        maker: &str,
        now: Timestamp,
    ) -> Result<Option<Self>, Error> {
        if rule.snapshot.is_none() || rule.mode != Mode::Delete {
            return Ok(None);
        }
        let queries = SnapshotQuery::of_rule(rule, maker);
        let coverage = Coverage::load(store, &rule.name, now).await?;
        Ok(Some(Self {
            rule: rule.name.clone(),
            queries,
            coverage,
            open: Mutex::default(),
            begun: Mutex::default(),
        }))
    }

    /// All of the rule's, oldest first.
    pub(crate) async fn list(&self, source: &dyn Source) -> Result<Vec<Snapshot>, source::Error> {
        let mut all = Vec::new();
        for query in &self.queries {
            all.extend(query.run(source).await?.into_iter().filter(|it| *it.rule == *self.rule));
        }
        all.sort_by_cached_key(|it| (it.begun, it.object.key()));
        Ok(all)
    }

    /// The time from which a target is known to have been unused. `None` unless it is marked.
    pub(crate) fn unused_since(&self, cache: &Cache, id: &Identity) -> Option<Timestamp> {
        let marked = cache.judge().marks.since(id)?;
        Some(after(marked.max(self.coverage.since()), CLOCK_RESOLUTION))
    }

    /// The newest one of `id` in `all`, if it was begun late enough to count.
    pub(crate) fn current<'a>(
        &self,
        all: &'a [Snapshot],
        cache: &Cache,
        id: &Identity,
    ) -> Option<&'a Snapshot> {
        let since = self.unused_since(cache, id)?;
        all.iter().rfind(|it| it.target == *id).filter(|it| it.begun > since)
    }

    /// Comes just before the snapshot of `target` is asked for.
    pub(crate) fn begin_watching(&self, target: &Uid, cache: &Cache, now: Timestamp) {
        let begun = Begun { millisecond: now.as_millisecond(), breaks: cache.breaks() };
        self.begun.lock().insert(target.clone(), begun);
    }

    pub(crate) fn is_watched(&self, snapshot: &Snapshot, cache: &Cache) -> bool {
        self.begun.lock().get(&snapshot.target.uid).is_some_and(|it| {
            it.millisecond == snapshot.begun.as_millisecond() && it.breaks == cache.breaks()
        })
    }

    /// Whether it is a disk's, and must be taken again. One that is pending is left to finish: the
    /// next then copies only what has changed, and so is less likely to meet a gap too.
    pub(crate) fn is_in_doubt(&self, snapshot: &Snapshot, cache: &Cache) -> bool {
        snapshot.kind.is_cloud()
            && snapshot.progress() == Progress::Complete
            && !self.is_watched(snapshot, cache)
    }

    /// Notes which of `all` are current.
    pub(crate) fn note(&self, all: &[Snapshot], cache: &Cache, now: Timestamp) {
        let current = all.iter().filter_map(|it| self.current(all, cache, &it.target));
        let current = Vec::from_iter(current);
        let mut open = self.open.lock();
        let noted = current.into_iter().map(|it| {
            let uid = it.target.uid.clone();
            let progress = it.progress();
            let first = open.get(&uid).and_then(|before| before.failed).unwrap_or(now);
            let failed = matches!(progress, Progress::Failed(_)).then_some(first);
            (uid, Open { is_complete: progress == Progress::Complete, failed })
        });
        *open = noted.collect();
        // One that a cloud is late to list is not in `all` yet.
        let is_recent = |it: &Begun| {
            Timestamp::from_millisecond(it.millisecond).is_ok_and(|it| age(it, now) < LONGEST_GAP)
        };
        self.begun.lock().retain(|uid, it| open.contains_key(uid) || is_recent(it));
    }

    pub(crate) fn is_complete(&self, target: &Uid) -> bool {
        self.open.lock().get(target).is_some_and(|it| it.is_complete)
    }

    /// For how long the snapshot of `target` is known to have shown a failure.
    pub(crate) fn failing_for(&self, target: &Uid, now: Timestamp) -> Duration {
        let since = self.open.lock().get(target).and_then(|it| it.failed);
        since.map_or(Duration::ZERO, |since| age(since, now))
    }
}
