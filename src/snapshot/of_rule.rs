//! One rule's snapshots: which of them count, and which are no longer needed.
//!
//! A snapshot *counts* if it was begun after its target was last seen in use, and the rule has
//! been watching ever since. One that does not count is replaced.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use sexton_core::{
    object::{Identity, Uid},
    rule::{CheckedRule, Mode},
};

use super::{Progress, Snapshot, SnapshotQuery, after, age, coverage::Coverage};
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
        let query = |namespace| SnapshotQuery {
            of: rule.kind().clone(),
            namespace,
            maker: Some(maker.to_owned()),
            cluster: rule.cluster_name.as_deref().map(str::to_owned),
        };
        let queries = match rule.target.namespaces.listed() {
            Some(namespaces) => namespaces.into_iter().map(Some).map(query).collect(),
            None => vec![query(None)],
        };
        let coverage = Coverage::load(store, &rule.name, now).await?;
        Ok(Some(Self { rule: rule.name.clone(), queries, coverage, open: Mutex::default() }))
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
