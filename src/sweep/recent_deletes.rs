//! The objects that were deleted a moment ago, or may have been, while a keeper may still turn up.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use sexton_core::{judge::Facts, object::Identity, rule::CheckedRule};
use tokio::time::Instant;

/// How long a keeper that comes to refer to an object brings it back.
pub(crate) const WINDOW: Duration = Duration::from_secs(10 * 60);
/// A keeper that the object names counts only if it raced the DELETE: this is time for its watch
/// to show it. One that comes later is a new thing under an old name.
const RACE_WINDOW: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct RecentDeletes(Mutex<BTreeMap<Identity, RecentDelete>>);

#[derive(Clone)]
pub(crate) struct RecentDelete {
    pub facts: Facts,
    /// The time of its copy in the journal.
    pub copied: Timestamp,
    race_ends: Instant,
    pub window_ends: Instant,
    /// What came of the looks at it so far, since it was found to be needed.
    pub tries: Option<Tries>,
}

#[derive(Clone)]
pub(crate) struct Tries {
    /// When the next may be, and the wait that led there.
    pub next: Instant,
    pub wait: Duration,
    /// The last found it undeleted.
    pub was_there: bool,
    /// Why it could not be restored, when that was last said.
    pub failure: Option<String>,
}

impl RecentDelete {
    /// Whether a keeper that it names brings it back.
    pub(crate) fn counts_named_keepers(&self, now: Instant) -> bool {
        now < self.race_ends || self.tries.is_some()
    }
}

impl RecentDeletes {
    pub(crate) fn add(&self, rule: &CheckedRule, id: Identity, facts: Facts, copied: Timestamp) {
        if rule.keepers.is_empty() {
            return;
        }
        let now = Instant::now();
        let window_ends = now + if rule.looks_again() { WINDOW } else { RACE_WINDOW };
        let race_ends = now + RACE_WINDOW;
        self.0
            .lock()
            .insert(id, RecentDelete { facts, copied, race_ends, window_ends, tries: None });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }

    pub(crate) fn earliest_copy(&self) -> Option<Timestamp> {
        self.pick(|_, delete| Some(delete.copied)).into_iter().min()
    }

    pub(crate) fn pick<T>(
        &self,
        mut pick: impl FnMut(&Identity, &RecentDelete) -> Option<T>,
    ) -> Vec<T> {
        self.0.lock().iter().filter_map(|(id, delete)| pick(id, delete)).collect()
    }

    pub(crate) fn retain(&self, mut stays: impl FnMut(&Identity, &RecentDelete) -> bool) {
        self.0.lock().retain(|id, delete| stays(id, delete));
    }

    /// Ends the looks at it, unless it has been deleted again meanwhile.
    pub(crate) fn close(&self, id: &Identity, delete: &RecentDelete) {
        let mut all = self.0.lock();
        if all.get(id).is_some_and(|latest| latest.copied == delete.copied) {
            all.remove(id);
        }
    }

    pub(crate) fn set_tries(&self, id: &Identity, tries: Tries) {
        if let Some(delete) = self.0.lock().get_mut(id) {
            delete.tries = Some(tries);
        }
    }
}
