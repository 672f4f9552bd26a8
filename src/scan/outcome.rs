//! What one rule found.

use std::sync::Arc;

use jiff::Timestamp;
use sexton_core::{
    judge::{Counts, Facts, Kept, Side, Verdict},
    object::{Identity, Key},
    rule::CheckedRule,
};

use super::RuleScan;
use crate::{binding::slips::JOINS_NOTHING, source::Error, state::State};

#[derive(Default)]
pub(crate) struct Outcome {
    pub name: String,
    /// `None` for an invalid rule.
    pub rule: Option<Arc<CheckedRule>>,
    /// Active, blind, idle or invalid.
    pub state: State,
    /// Why it is not active.
    pub reason: Option<String>,
    /// Whether it is idle because it was told to look elsewhere.
    pub is_out_of_reach: bool,
    /// Why the brake would hold.
    pub brake: Option<String>,
    pub kept: usize,
    pub terminating: usize,
    pub orphans: Vec<Item>,
    pub unknown: Vec<Item>,
}

pub(crate) struct Item {
    pub id: Identity,
    pub created: Option<Timestamp>,
    pub reason: Arc<str>,
}

impl Outcome {
    pub(crate) fn invalid(name: String, reason: String) -> Self {
        Self { name, state: State::Invalid, reason: Some(reason), ..Self::default() }
    }

    pub(super) fn unseen(rule: &Arc<CheckedRule>, error: &Error) -> Self {
        let state = if error.is_not_served() { State::Idle } else { State::Blind };
        let is_out_of_reach = matches!(error, Error::OutOfReach(_));
        Self { state, reason: Some(error.to_string()), is_out_of_reach, ..Self::empty(rule) }
    }

    pub(super) fn of(look: &RuleScan, brake: Option<String>, now: Timestamp) -> Self {
        // Whichever failed first, the same is said each time, and the targets' own list goes first.
        let lists = look.failed_lists.iter().map(|(side, error)| (*side != Side::Target, error));
        let errors = lists.chain(look.unreadable.values().map(|error| (true, error)));
        let reason = errors.map(|(later, error)| (later, error.to_string())).min();
        let reason = reason.map(|(_, error)| error);
        let state = if reason.is_some() { State::Blind } else { State::Active };
        let mut outcome = Self { state, reason, brake, ..Self::empty(&look.shown_as) };
        for (key, facts, verdict) in look.index.verdicts(now) {
            let item = |reason| Item {
                id: Identity { key: key.clone(), uid: facts.uid().clone() },
                created: look.created.get(key).copied(),
                reason,
            };
            match look.settle(key, verdict) {
                Verdict::Keep(Kept::Terminating) => outcome.terminating += 1,
                Verdict::Keep(_) => outcome.kept += 1,
                Verdict::Orphan => {
                    outcome.orphans.push(item(look.why_orphan(key, facts, now).into()))
                }
                Verdict::Unknown(doubt) => outcome.unknown.push(item(doubt.reason().clone())),
            }
        }
        for items in [&mut outcome.orphans, &mut outcome.unknown] {
            items.sort_unstable_by(|a, b| a.id.key.cmp(&b.id.key));
        }
        outcome
    }

    fn empty(rule: &Arc<CheckedRule>) -> Self {
        Self { name: rule.name.to_string(), rule: Some(rule.clone()), ..Self::default() }
    }

    /// Whether it is a user's own rule, and idle for want of something that it names.
    pub(crate) fn lacks_a_kind(&self) -> bool {
        self.state == State::Idle
            && self.rule.as_ref().is_some_and(|rule| !rule.is_built_in)
            && !self.is_out_of_reach
    }

    /// The kind of its targets.
    pub(crate) fn kind(&self) -> &str {
        self.rule.as_ref().map_or("", |rule| rule.kind().name())
    }
}

impl RuleScan {
    pub(super) fn warnings(&self, outcome: &Outcome) -> Vec<String> {
        let counts = Counts { orphans: outcome.orphans.len(), ..Counts::default() };
        let join = self.index.joins_nothing(counts).then(|| JOINS_NOTHING.to_owned());
        self.binding.warnings().map(ToString::to_string).chain(join).collect()
    }

    pub(super) fn why_orphan(&self, key: &Key, facts: &Facts, now: Timestamp) -> String {
        let reason = self.index.why_orphan_at(key, facts, Some(now));
        match (self.shown_as.why_foreign.as_deref(), self.busy.get(key)) {
            (Some(doubt), _) => format!("{reason}; its owner is unknown: {doubt}"),
            (None, Some(busy)) => format!("{reason}; held, because {busy}"),
            (None, None) => reason,
        }
    }
}
