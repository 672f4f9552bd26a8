//! A *survey* is one pass over all targets. It counts them, marks the new orphans, and names
//! those that are due.

use std::time::Duration;

use jiff::Timestamp;

use super::{
    Doubt, Facts, Kept, MarkEvent, Now, Target, Verdict,
    evidence::Evidence,
    marks::{Mark, Marks},
    why_kept,
};
use crate::object::{Fingerprint, Identity, Key};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Counts {
    pub kept: usize,
    pub orphans: usize,
    pub unknown: usize,
    pub terminating: usize,
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, one| Self {
            kept: sum.kept + one.kept,
            orphans: sum.orphans + one.orphans,
            unknown: sum.unknown + one.unknown,
            terminating: sum.terminating + one.terminating,
        })
    }
}

impl Counts {
    pub fn add(&mut self, verdict: &Verdict) {
        *match verdict {
            Verdict::Keep(Kept::Terminating) => &mut self.terminating,
            Verdict::Keep(_) => &mut self.kept,
            Verdict::Orphan => &mut self.orphans,
            Verdict::Unknown(_) => &mut self.unknown,
        } += 1;
    }
}

#[derive(Debug, Default)]
pub struct Survey {
    pub counts: Counts,
    /// Orphans whose grace is over.
    pub due: Vec<Due>,
    /// When the next grace ends, in [`Now::elapsed`].
    pub next_ripe: Option<Duration>,
}

/// An orphan whose grace is over. Only a survey makes one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Due {
    pub id: Identity,
    pub fingerprint: Fingerprint,
    pub since: Timestamp,
    pub reported: bool,
}

impl Survey {
    pub(super) fn take<'a>(
        targets: impl Iterator<Item = (&'a Key, &'a Target)>,
        evidence: &Evidence,
        marks: &mut Marks,
        now: Now,
    ) -> Self {
        let mut survey = Self::default();
        for (key, target) in targets {
            if marks.unmatched() == 0 && evidence.is_still_kept(key, target) {
                survey.counts.kept += 1;
                continue;
            }
            let facts = &target.facts;
            let verdict = evidence.verdict(key, facts, now.wall);
            let is_target = !evidence.is_unselected(&verdict);
            if is_target {
                survey.counts.add(&verdict);
            }
            target.note_kept_by(match verdict {
                Verdict::Keep(Kept::ByKeeper(at)) if is_target => Some(at),
                _ => None,
            });
            match verdict {
                Verdict::Keep(Kept::Terminating) => {
                    marks.disinherit(Some(&facts.identity(key)));
                    marks.note(facts.identity(key), MarkEvent::Terminating);
                }
                Verdict::Keep(kept) if marks.may_cover(key) => {
                    let id = facts.identity(key);
                    marks.disinherit(Some(&id));
                    if marks.get(&id).is_some() {
                        marks.unmark(&id, why_kept(evidence.rule(), kept));
                    }
                }
                Verdict::Keep(_) => {}
                // Doubt makes no mark, and clears none.
                Verdict::Unknown(doubt) => {
                    if let Doubt::Particular(reason) = doubt {
                        marks.note(facts.identity(key), MarkEvent::Unknown(reason));
                    }
                    marks.mark(&facts.identity(key), facts, false, now);
                }
                Verdict::Orphan => survey.add_orphan(facts.identity(key), facts, marks, now),
            }
        }
        if evidence.sees_all_targets() {
            marks.disinherit(None);
        }
        survey
    }

    fn add_orphan(&mut self, id: Identity, facts: &Facts, marks: &mut Marks, now: Now) {
        marks.mark(&id, facts, true, now);
        let Some(mark) = marks.get(&id) else { return };
        if mark.ripe <= now.elapsed {
            let Mark { fingerprint, since, reported, .. } = *mark;
            self.due.push(Due { id, fingerprint, since, reported });
        } else {
            self.next_ripe = self.next_ripe.into_iter().chain([mark.ripe]).min();
        }
    }
}
