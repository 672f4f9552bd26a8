//! When keepers were last seen, for one grace.
//!
//! Stored marks may not know of that: they may be another process's, or our own from before a
//! write that never arrived. So an inherited mark counts only from the last sight of a keeper.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use jiff::Timestamp;

use super::{Facts, projection::Keeps};
use crate::object::{Key, hash};

/// Beyond this many, the oldest counts as a sight of a keeper of every target.
const MOST_BY_LABEL: usize = 10_000;

#[derive(Debug, Default)]
pub(super) struct Sightings {
    by_key: HashMap<u64, Timestamp>,
    /// Keepers by label that have gone, with the position of their kind, oldest first.
    by_label: VecDeque<(Timestamp, usize, Keeps)>,
    of_all: Option<Timestamp>,
    /// The time, as last told.
    now: Timestamp,
}

impl Sightings {
    pub(super) fn set_time(&mut self, now: Timestamp, grace: Duration) {
        if std::mem::replace(&mut self.now, now).as_second() != now.as_second() {
            let counts = |seen: &Timestamp| seen.checked_add(grace).is_ok_and(|end| now < end);
            self.by_key.retain(|_, seen| counts(seen));
            self.by_key.shrink_to_fit();
            self.by_label.retain(|(seen, ..)| counts(seen));
        }
    }

    pub(super) fn add_keys(&mut self, kept: &[Key]) {
        self.by_key.extend(kept.iter().map(|key| (hash(key.as_str()), self.now)));
    }

    pub(super) fn add_gone(&mut self, position: usize, keeps: &Keeps) {
        self.by_label.push_back((self.now, position, keeps.clone()));
        if self.by_label.len() > MOST_BY_LABEL {
            self.of_all = self.by_label.pop_front().map(|(seen, ..)| seen);
        }
    }

    /// When a target with so many kinds of keeper last had one.
    pub(super) fn last_kept(&self, key: &Key, facts: &Facts, kinds: usize) -> Option<Timestamp> {
        let keys = (0..kinds).flat_map(|at| facts.keys(key, at)).flat_map(Key::spellings);
        let by_key = keys.filter_map(|key| self.by_key.get(&hash(key)).copied());
        let mut by_label = self.by_label.iter().rev();
        let by_label = by_label.find(|(_, at, keeps)| keeps.answers(key, key, facts.wanted(*at)));
        by_key.chain(by_label.map(|(seen, ..)| *seen)).chain(self.of_all).max()
    }

    #[cfg(test)]
    pub(super) fn len(&self) -> usize {
        self.by_key.len()
    }
}
