//! Whether a rule's orphans are too many to be believed.
//!
//! No proof helps when the keepers are truly gone by mistake. Deletes of the last hour count
//! along with the marks, so that a slow loss of keepers trips the brake as a sudden one does.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;

use super::{Counts, Marked, Side, Target, evidence::Evidence, marks::Marks};
use crate::{
    object::{Fingerprint, Key},
    rule::{Brake, CheckedRule},
};

/// How long an unapproved delete counts.
pub const MEMORY: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Copy, Debug)]
pub(super) struct BrakeCounts {
    /// Marked orphans, plus the recent deletes.
    pub orphans: usize,
    /// Targets, plus the recent deletes.
    pub targets: usize,
    pub any_has_keeper: bool,
}

/// Why the brake holds, if it does.
pub(super) fn holds(
    brake: &Brake,
    BrakeCounts { orphans, targets, any_has_keeper }: BrakeCounts,
) -> Option<String> {
    let Brake { count, percent, max, none_kept } = *brake;
    let limit =
        if orphans > count as usize && orphans as u64 * 100 > targets as u64 * u64::from(percent) {
            format!("more than {count} and more than {percent}%")
        } else if let Some(max) = max.filter(|max| orphans > *max as usize) {
            format!("more than the maximum of {max}")
        } else if none_kept && orphans >= 2 && !any_has_keeper {
            "and not one has a keeper".to_owned()
        } else {
            return None;
        };
    Some(format!("{orphans} of {targets} targets are orphans or were just deleted, {limit}"))
}

pub(super) fn are_there_keepers(evidence: &Evidence) -> bool {
    (0..evidence.rule().keepers.len()).any(|at| evidence.size(Side::Linked(at)) > 0)
}

pub(super) fn any_has_keeper<'a>(
    evidence: &Evidence,
    mut targets: impl Iterator<Item = (&'a Key, &'a Target)>,
) -> bool {
    targets.any(|(key, Target { facts, .. })| {
        !facts.is_unknown() && evidence.keeper(key, facts).is_some()
    })
}

/// What the targets of one kind add to a rule's [`BrakeCounts`].
#[derive(Default)]
pub struct Share {
    marked: usize,
    /// A delete is recorded before it is sent, so its object may still be marked.
    also_deleted: usize,
    /// Orphans that a restart has put out of sight must not make the rest look few.
    unmatched: usize,
    any_has_keeper: bool,
    are_there_keepers: bool,
}

impl Share {
    pub fn of<'a>(
        evidence: &Evidence,
        marks: &Marks,
        targets: impl Iterator<Item = (&'a Key, &'a Target)>,
        recent_deletes: &BTreeMap<Fingerprint, Timestamp>,
    ) -> Self {
        let is_deleted = |marked: &Marked<'_>| recent_deletes.contains_key(&marked.fingerprint);
        Self {
            marked: marks.iter().count(),
            also_deleted: marks.iter().filter(is_deleted).count(),
            unmatched: marks.unmatched(),
            any_has_keeper: any_has_keeper(evidence, targets),
            are_there_keepers: are_there_keepers(evidence),
        }
    }
}

/// Why the rule's brake holds, if it does, after a survey of all its kinds that gave `counts`.
pub fn why(
    rule: &CheckedRule,
    shares: impl IntoIterator<Item = Share>,
    counts: Counts,
    recent_deletes: usize,
) -> Option<String> {
    let limits = rule.brake.as_ref()?;
    let all = shares.into_iter().fold(Share::default(), |sum, one| Share {
        marked: sum.marked + one.marked,
        also_deleted: sum.also_deleted + one.also_deleted,
        unmatched: sum.unmatched + one.unmatched,
        any_has_keeper: sum.any_has_keeper || one.any_has_keeper,
        are_there_keepers: sum.are_there_keepers || one.are_there_keepers,
    });
    if all.marked == 0 {
        return None;
    }
    let unseen = recent_deletes.saturating_sub(all.also_deleted) + all.unmatched;
    let targets = counts.kept + counts.orphans + counts.unknown + unseen;
    let totals =
        BrakeCounts { orphans: all.marked + unseen, targets, any_has_keeper: all.any_has_keeper };
    // `noneKept` lets a single orphan pass, but not one that is gone for good and whose keeper may
    // well be among those that there are.
    let holds_one = rule.holds_a_single_orphan() && !all.any_has_keeper && all.are_there_keepers;
    let one = || "the rule is irreversible, and of its keepers not one keeps any target".into();
    holds(limits, totals).or_else(|| holds_one.then(one))
}
