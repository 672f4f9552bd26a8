//! Marks: since when a target has been an orphan without a break.
//!
//! A mark sits beside its target in the index, so it belongs to one uid and one version of the
//! rule, and it goes the moment that a keeper is seen rather than at the next sweep.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;

use super::{
    Facts, Fingerprint, Identity, Index, Kept, Key, Now, Verdict, identity::hash, index::Target,
};

/// The API server's clock is read to the second.
const CLOCK_RESOLUTION: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct Mark {
    pub fingerprint: Fingerprint,
    pub since: Timestamp,
    /// When the grace ends, in [`Now::elapsed`], which no clock that jumps can hasten.
    pub ripe: Duration,
    /// It was reported as a would-be delete, which is said only once.
    pub reported: bool,
}

#[derive(Debug, Default)]
pub(super) struct Marks {
    /// The marked targets, by the hash of each name that a keeper would keep them under.
    pub awaiting: BTreeSet<(u64, Key)>,
    /// From an earlier process, and not matched with their targets yet.
    pub inherited: BTreeMap<Fingerprint, Timestamp>,
    /// When each key was last seen kept, for one grace. Stored marks may not know of that: they
    /// may be another process's, or our own from before a write that never arrived.
    sightings: HashMap<u64, Timestamp>,
    /// The time, as last told.
    now: Timestamp,
    pub findings: Vec<(Identity, Finding)>,
}

/// Something worth saying about one target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Marked(String),
    Unmarked(String),
    Unknown(Arc<str>),
    Terminating,
}

pub struct Marked<'a> {
    pub key: &'a Key,
    pub facts: &'a Facts,
    pub fingerprint: Fingerprint,
    pub since: Timestamp,
}

impl Marks {
    #[cfg(test)]
    pub fn remembered_sightings(&self) -> usize {
        self.sightings.len()
    }

    /// The mark that a target keeps when it changes: none, if what it is judged by has changed.
    pub fn carry_over(&mut self, key: &Key, old: Target, new: &Facts) -> Option<Box<Mark>> {
        let mark = old.mark.filter(|_| old.facts.uid == new.uid && !new.terminating)?;
        if old.facts.own == new.own && old.facts.has_links_of(new) {
            return Some(mark);
        }
        let id = Identity { key: key.clone(), uid: old.facts.uid };
        self.findings.push((id, Finding::Unmarked("it has changed".into())));
        None
    }
}

impl Index {
    /// Gives an unmarked target its inherited mark, or if it is an orphan a new one.
    pub(super) fn mark(&mut self, id: &Identity, is_orphan: bool, now: Now) {
        let Some(Target { facts, mark: None, .. }) = self.targets.get(&id.key) else { return };
        if !is_orphan && self.marks.inherited.is_empty() {
            return;
        }
        let (fingerprint, grace) = (id.uid.fingerprint(), self.plan.grace);
        let keys = (0..self.plan.keepers.len()).flat_map(|at| facts.link(&id.key, at).spellings());
        let last_kept = keys.filter_map(|key| self.marks.sightings.get(&hash(key)).copied()).max();
        let inherited = self.marks.inherited.remove(&fingerprint);
        let (since, left) = match inherited.map(|since| since.max(last_kept.unwrap_or(since))) {
            Some(since) => {
                let served = Duration::try_from(now.wall.duration_since(since)).unwrap_or_default();
                (since, (grace + CLOCK_RESOLUTION).saturating_sub(served).min(grace))
            }
            None if is_orphan => {
                if !grace.is_zero() {
                    let finding = Finding::Marked(self.why_orphan(&id.key, facts));
                    self.marks.findings.push((id.clone(), finding));
                }
                (now.wall, grace)
            }
            None => return,
        };
        if let Some(target) = self.targets.get_mut(&id.key) {
            target.mark = Some(Box::new(Mark {
                fingerprint,
                since,
                ripe: now.elapsed + left,
                reported: false,
            }));
        }
    }

    /// Clears the marks of what a keeper of the kind at `position` has just been seen to keep.
    pub(super) fn sight(&mut self, position: usize, kept: &[Key]) {
        if position >= self.plan.keepers.len() {
            return;
        }
        if !self.plan.grace.is_zero() {
            let Marks { sightings, now, .. } = &mut self.marks;
            sightings.extend(kept.iter().map(|key| (hash(key.as_str()), *now)));
        }
        let awaiting = kept.iter().map(|key| hash(key.name())).flat_map(|name| {
            self.marks
                .awaiting
                .range((name, Key::new("", ""))..)
                .take_while(move |(other, _)| *other == name)
        });
        let sighted = awaiting.filter_map(|(_, key)| {
            let facts = self.facts(key)?;
            Some((Identity { key: key.clone(), uid: facts.uid.clone() }, self.keeper(key, facts)?))
        });
        for (id, at) in sighted.collect::<Vec<_>>() {
            self.unmark(&id, self.why_kept(Kept::ByKeeper(at)));
        }
    }

    pub fn unmark(&mut self, id: &Identity, reason: String) {
        if self.mark_slot(id).and_then(Option::take).is_some() {
            self.marks.findings.push((id.clone(), Finding::Unmarked(reason)));
        }
    }

    pub fn set_reported(&mut self, id: &Identity) {
        if let Some(Some(mark)) = self.mark_slot(id) {
            mark.reported = true;
        }
    }

    fn mark_slot(&mut self, id: &Identity) -> Option<&mut Option<Box<Mark>>> {
        self.targets
            .get_mut(&id.key)
            .filter(|target| target.facts.uid == id.uid)
            .map(|target| &mut target.mark)
    }

    /// If the target is still marked and an orphan: a number that changes when a watch that bears
    /// on it breaks. A proof stands for as long as this does.
    pub fn standing(&self, id: &Identity, now: Timestamp) -> Option<u64> {
        let Target { facts, .. } =
            self.targets.get(&id.key).filter(|t| t.mark.is_some() && t.facts.uid == id.uid)?;
        (self.verdict(&id.key, facts, now) == Verdict::Orphan).then(|| self.breaks(&id.key, facts))
    }

    /// Whether a live target looks for the same keepers as the cached one that served the grace.
    pub fn agrees_with(&self, key: &Key, live: &Facts) -> bool {
        self.facts(key).is_some_and(|cached| cached.has_links_of(live))
    }

    /// Dates the keepers that are seen next, so that they count against marks yet to be inherited.
    pub fn set_time(&mut self, now: Timestamp) {
        let before = std::mem::replace(&mut self.marks.now, now);
        if before.as_second() != now.as_second() {
            let grace = self.plan.grace;
            self.marks
                .sightings
                .retain(|_, seen| seen.checked_add(grace).is_ok_and(|end| now < end));
            self.marks.sightings.shrink_to_fit();
        }
    }

    /// Replaces all marks with those of an earlier process.
    pub fn inherit(&mut self, marks: BTreeMap<Fingerprint, Timestamp>) {
        self.targets.values_mut().for_each(|target| target.mark = None);
        let sightings = std::mem::take(&mut self.marks.sightings);
        self.marks = Marks { inherited: marks, sightings, ..Marks::default() };
    }

    /// Every mark, with the time that it was made.
    pub fn marks(&self) -> BTreeMap<Fingerprint, Timestamp> {
        let own = self
            .targets
            .values()
            .flat_map(|target| &target.mark)
            .map(|mark| (mark.fingerprint, mark.since));
        own.chain(self.marks.inherited.clone()).collect()
    }

    pub fn marked(&self) -> impl Iterator<Item = Marked<'_>> {
        self.targets.iter().filter_map(|(key, Target { facts, mark, .. })| {
            mark.as_ref().map(|mark| Marked {
                key,
                facts,
                fingerprint: mark.fingerprint,
                since: mark.since,
            })
        })
    }

    /// How many inherited marks are of targets that are out of sight.
    pub fn unmatched_marks(&self) -> usize {
        self.marks.inherited.len()
    }

    pub fn has_findings(&self) -> bool {
        !self.marks.findings.is_empty()
    }

    pub fn take_findings(&mut self) -> Vec<(Identity, Finding)> {
        std::mem::take(&mut self.marks.findings)
    }
}
