//! The brake, and what people have approved in spite of it.

use std::sync::Arc;

use sexton_core::{
    judge::{Due, brake, why_orphan},
    object::{Fingerprint, Identity},
    rule::{CheckedRule, Mode},
};

use super::notice::Notified;
use crate::{
    cache::Cache,
    report::Report,
    state::{Approval, Held, HeldObject, Orders, State},
    sweep::RuleState,
};

/// Due, and either within the brake's limits or approved.
#[derive(Clone)]
pub(crate) struct Cleared {
    due: Due,
    approved_by: Option<Arc<str>>,
}

impl Cleared {
    pub(crate) fn id(&self) -> &Identity {
        &self.due.id
    }

    pub(crate) fn approved_by(&self) -> Option<&str> {
        self.approved_by.as_deref()
    }

    /// What the brake counts its delete under, unless a person has approved it.
    pub(super) fn counts_as(&self) -> Option<Fingerprint> {
        self.approved_by.is_none().then_some(self.due.fingerprint)
    }
}

/// What the brake and the approvals let through in one sweep.
pub(crate) struct BrakeDecision<'a> {
    brake_holds: bool,
    approval: Option<&'a Approval>,
}

impl BrakeDecision<'_> {
    pub(crate) fn clear(&self, told: Vec<Notified>) -> Vec<Cleared> {
        let approver: Option<Arc<str>> = self.approval.map(|it| it.signature.by.as_str().into());
        let clear = |due: Due| {
            let is_approved = self.approval.is_some_and(|it| it.covers(due.fingerprint, due.since));
            (is_approved || !self.brake_holds)
                .then(|| Cleared { due, approved_by: approver.clone().filter(|_| is_approved) })
        };
        told.into_iter().map(Notified::into_due).filter_map(clear).collect()
    }
}

/// A rule has one brake, however many kinds its targets are of.
pub(crate) struct BrakeCheck<'a> {
    pub rule: &'a CheckedRule,
    pub caches: Vec<&'a Cache>,
    pub state: &'a RuleState,
    /// The flags with which `sexton approve` finds this instance.
    pub instance_flags: &'a str,
}

impl BrakeCheck<'_> {
    /// For a rule that only reports, everything passes, and the report says what the brake would do.
    pub(crate) async fn decide<'o>(
        &self,
        orders: &'o Orders,
        report: &mut Report,
    ) -> BrakeDecision<'o> {
        report.joins_nothing = self.caches.iter().all(|cache| cache.joins_nothing(report.counts));
        let approval = orders.approvals.get(&*self.rule.name);
        let approval = approval.filter(|approval| approval.rule_version == self.rule.version);
        let (approved, marked) = self.count_approved(approval);
        let too_many = if marked == 0 { None } else { self.too_many(report) };
        if self.rule.mode == Mode::Report {
            report.would_brake = too_many;
            self.publish(None, report).await;
            return BrakeDecision { brake_holds: false, approval: None };
        }
        report.approved = approved;
        let held = too_many.filter(|_| approved < marked).map(|reason| self.held(reason));
        let brake_holds = held.is_some();
        self.publish(held, report).await;
        BrakeDecision { brake_holds, approval }
    }

    fn too_many(&self, report: &Report) -> Option<String> {
        let deletes = &self.state.ledger.lock().deletes.0;
        let shares = self.caches.iter().map(|cache| cache.brake_share(deletes));
        brake::why(self.rule, shares, report.counts, deletes.len()).map(|reason| reason.to_string())
    }

    /// How many marks are approved, and how many there are.
    fn count_approved(&self, approval: Option<&Approval>) -> (usize, usize) {
        let mut approved = 0;
        let mut all = 0;
        for cache in &self.caches {
            for marked in cache.judge().marks.iter() {
                approved += usize::from(
                    approval.is_some_and(|it| it.covers(marked.fingerprint, marked.since)),
                );
                all += 1;
            }
        }
        (approved, all)
    }

    fn held(&self, reason: String) -> Held {
        let mut shown = Vec::new();
        let mut marks = Vec::new();
        for cache in &self.caches {
            let judge = cache.judge();
            marks.extend(judge.marks.iter().map(|marked| (marked.fingerprint, marked.since)));
            let room = Held::SHOWN - shown.len();
            shown.extend(judge.marks.iter().take(room).map(|marked| HeldObject {
                kind: cache.kind().name().to_owned(),
                namespace: marked.key.namespace().to_owned(),
                name: marked.key.name().to_owned(),
                uid: marked.facts.uid().clone(),
                // Without the time, so that the document does not change as they grow older.
                reason: why_orphan(self.rule, marked.key, marked.facts, None),
            }));
        }
        Held {
            rule_version: self.rule.version.clone(),
            reason,
            as_of: marks.iter().map(|(_, since)| *since).max().unwrap_or_default(),
            objects: marks.iter().map(|(fingerprint, _)| *fingerprint).collect(),
            shown,
        }
    }

    async fn publish(&self, held: Option<Held>, report: &mut Report) {
        if let Some(held) = &held {
            let release = format!("sexton approve {} {}", self.rule.name, self.instance_flags);
            report.set_state(
                State::Brake,
                format!("{}; if that is right, run `{release}`", held.reason),
            );
            report.held = Some(held.summary());
        }
        // A hold is not over just because its objects are out of sight.
        let is_known =
            held.is_some() || self.caches.iter().all(|it| it.judge().marks.unmatched() == 0);
        if is_known && let Err(error) = self.state.save_held(held.as_ref()).await {
            report.interrupt(State::Held, error);
        }
    }
}
