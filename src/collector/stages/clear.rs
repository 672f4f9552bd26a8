//! The brake, the pause, and what people have approved.

use std::sync::Arc;

use crate::{
    collector::{duty::Duty, sweep::Sweep},
    judge::{Due, Fingerprint, Identity, Index},
    rule::{Mode, Plan},
    state::{Approval, Held, HeldObject, State},
};

/// Deletes that a cloud is working on at once, for one rule.
pub const MOST_OPERATIONS: usize = 100;

/// Due, and either within the brake's limits or approved.
#[derive(Clone)]
pub struct Cleared {
    due: Due,
    approved_by: Option<Arc<str>>,
}

impl Cleared {
    pub fn id(&self) -> &Identity {
        &self.due.id
    }

    pub fn approved_by(&self) -> Option<&str> {
        self.approved_by.as_deref()
    }

    /// What the brake counts its delete under, unless a person has approved it.
    pub fn counts_as(&self) -> Option<Fingerprint> {
        self.approved_by.is_none().then_some(self.due.fingerprint)
    }
}

impl Sweep<'_> {
    pub async fn pass_brake(&mut self, due: Vec<Due>) -> Vec<Cleared> {
        let Duty { plan, view, books, context, .. } = self.duty;
        let too_many = view.index().brake(self.report.counts, &books.ledger.lock().deletes.0);
        let orders = self.report.orders.clone();
        if plan.mode == Mode::Report {
            self.report.would_brake = too_many;
            self.publish_hold(None).await;
            return due.into_iter().map(|due| Cleared { due, approved_by: None }).collect();
        }
        let Some(orders) = orders.filter(|_| books.are_open()) else { return Vec::new() };

        let approval = orders
            .approvals
            .get(&*plan.name)
            .filter(|approval| approval.rule_version == plan.version);
        let (approved, marked) = count_approved(&view.index(), approval);
        self.report.approved = approved;
        let held =
            too_many.filter(|_| approved < marked).map(|reason| held(&view.index(), plan, reason));
        let brake_holds = held.is_some();
        self.publish_hold(held).await;

        if plan.target.subject.kind.is_core("Secret") && context.settings.secrets.is_none() {
            let reason = "Secrets are deleted only once --journal-secrets says `copy` or `omit`";
            self.report.hinder(State::Held, reason);
            return Vec::new();
        }
        if self.is_halted() {
            return Vec::new();
        }
        let approver: Option<Arc<str>> =
            approval.map(|approval| approval.signature.by.as_str().into());
        let clear = |due: Due| {
            let is_approved =
                approval.is_some_and(|approval| approval.covers(due.fingerprint, due.since));
            (is_approved || !brake_holds)
                .then(|| Cleared { due, approved_by: approver.clone().filter(|_| is_approved) })
        };
        let mut cleared: Vec<Cleared> = due.into_iter().filter_map(clear).collect();
        let room = MOST_OPERATIONS.saturating_sub(self.memory.deleting.len());
        if plan.target.subject.kind.is_cloud() && cleared.len() > room {
            // At random, so that a hundred that can never be deleted do not shut out the rest.
            fastrand::shuffle(&mut cleared);
            cleared.truncate(room);
            self.report.is_unfinished = true;
        }
        cleared
    }

    async fn publish_hold(&mut self, held: Option<Held>) {
        let Duty { plan, books, context, .. } = self.duty;
        if let Some(held) = &held {
            let release =
                format!("sexton approve {} {}", plan.name, context.settings.steering_flags);
            self.report.hinder(
                State::Brake,
                format!("{}; if that is right, run `{release}`", held.reason),
            );
            self.report.held = Some(held.summary());
        }
        // A hold is not over just because its objects are out of sight.
        let is_known = held.is_some() || self.duty.view.index().unmatched_marks() == 0;
        if books.are_open()
            && is_known
            && let Err(error) = books.held.lock().await.save_or_remove(held.as_ref()).await
        {
            self.report.interrupt(State::Held, error);
        }
    }
}

/// How many marks are approved, and how many there are.
fn count_approved(index: &Index, approval: Option<&Approval>) -> (usize, usize) {
    index.marked().fold((0, 0), |(approved, all), marked| {
        let is_approved =
            approval.is_some_and(|approval| approval.covers(marked.fingerprint, marked.since));
        (approved + usize::from(is_approved), all + 1)
    })
}

fn held(index: &Index, plan: &Plan, reason: String) -> Held {
    let mut marked: Vec<_> = index.marked().collect();
    marked.sort_unstable_by_key(|marked| marked.key);
    let shown = marked.iter().take(Held::SHOWN).map(|marked| HeldObject {
        kind: plan.target.subject.kind.name().to_owned(),
        namespace: marked.key.namespace().to_owned(),
        name: marked.key.name().to_owned(),
        uid: marked.facts.uid().clone(),
        reason: index.why_orphan(marked.key, marked.facts),
    });
    Held {
        rule_version: plan.version.clone(),
        reason,
        as_of: marked.iter().map(|marked| marked.since).max().unwrap_or_default(),
        objects: marked.iter().map(|marked| marked.fingerprint).collect(),
        shown: shown.collect(),
    }
}
