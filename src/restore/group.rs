//! The entries that come back together, because one delete took them.

use std::collections::BTreeMap;

use sexton_core::object::Uid;

use super::order::is_claim_of;
use crate::state::journal::Entry;

pub struct Group {
    /// What was asked for. It may itself have gone along with another object.
    pub target: Entry,
    pub along: Vec<Entry>,
}

/// An entry's place in its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A target with nothing in it, and nothing along.
    Alone,
    Target,
    Along,
}

impl Group {
    /// Of `entries`, which were stored under one time, those that are wanted. What went along with
    /// a wanted target is in its group. What is wanted without its target still brings its claims.
    pub(crate) fn pick(entries: Vec<Entry>, is_wanted: impl Fn(&Entry) -> bool) -> Vec<Self> {
        let mut targets = Vec::new();
        let mut taken: BTreeMap<(String, Uid), Vec<Entry>> = BTreeMap::new();
        for entry in entries {
            match entry.taken_with.clone() {
                Some(target) => taken.entry((entry.rule.clone(), target)).or_default().push(entry),
                None if is_wanted(&entry) => targets.push(entry),
                None => {}
            }
        }
        let whole = |target: Entry| {
            let along = taken.remove(&(target.rule.clone(), target.object.uid()));
            Self { target, along: along.unwrap_or_default() }
        };
        let mut groups: Vec<_> = targets.into_iter().map(whole).collect();
        for siblings in taken.into_values() {
            let (wanted, others): (Vec<_>, Vec<_>) = siblings.into_iter().partition(&is_wanted);
            groups.extend(wanted.into_iter().map(|target| {
                let along = others.iter().filter(|it| is_claim_of(it, &target)).cloned().collect();
                Self { target, along }
            }));
        }
        groups
    }

    /// The target first.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        [&self.target].into_iter().chain(&self.along)
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (&Entry, Role)> {
        let is_alone = self.along.is_empty() && !self.target.kind.holds_objects();
        let target = (&self.target, if is_alone { Role::Alone } else { Role::Target });
        [target].into_iter().chain(self.along.iter().map(|entry| (entry, Role::Along)))
    }
}
