//! What one rule found.

use std::sync::Arc;

use jiff::Timestamp;

use super::Look;
use crate::{
    collector::{binding::OUT_OF_REACH, slips::JOINS_NOTHING},
    judge::{Counts, Facts, Identity, Kept, Key, Side, Verdict},
    rule::Plan,
    source::Error,
    state::State,
};

#[derive(Default)]
pub struct Outcome {
    pub name: String,
    /// `None` for an invalid rule.
    pub plan: Option<Arc<Plan>>,
    /// Active, blind, idle or invalid.
    pub state: State,
    /// Why it is not active.
    pub reason: Option<String>,
    /// Why the brake would hold.
    pub brake: Option<String>,
    pub kept: usize,
    pub terminating: usize,
    pub orphans: Vec<Item>,
    pub unknown: Vec<Item>,
}

pub struct Item {
    pub id: Identity,
    pub created: Option<Timestamp>,
    pub reason: Arc<str>,
}

impl Outcome {
    pub fn invalid(name: String, reason: String) -> Self {
        Self { name, state: State::Invalid, reason: Some(reason), ..Self::default() }
    }

    pub(super) fn unseen(plan: &Arc<Plan>, error: &Error) -> Self {
        let state = if error.is_not_served() { State::Idle } else { State::Blind };
        Self { state, reason: Some(error.to_string()), ..Self::empty(plan) }
    }

    pub(super) fn of(look: &Look, brake: Option<String>, now: Timestamp) -> Self {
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

    fn empty(plan: &Arc<Plan>) -> Self {
        Self { name: plan.name.to_string(), plan: Some(plan.clone()), ..Self::default() }
    }

    /// Whether it is a user's own rule, and idle for want of something that it names.
    pub(crate) fn lacks_a_kind(&self) -> bool {
        self.state == State::Idle
            && self.plan.as_ref().is_some_and(|plan| !plan.is_built_in)
            && !self.reason.as_ref().is_some_and(|reason| reason.ends_with(OUT_OF_REACH))
    }

    /// The kind of its targets.
    pub fn kind(&self) -> &str {
        self.plan.as_ref().map_or("", |plan| plan.target.subject.kind.name())
    }
}

impl Look {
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
