//! The one place where a target is deleted.

use std::sync::atomic::{AtomicBool, Ordering};

use futures::{StreamExt, stream};

use super::{Cleared, Copied, clear::MOST_OPERATIONS, prove::Proved};
use crate::{
    collector::{duty::Duty, report::Action, sweep::Sweep},
    source::{Delete, Deletion, Error},
    state::{self, NodeToRemove, State},
};

#[derive(Default)]
pub struct Leftovers {
    /// Nothing was sent, and they need a new proof.
    pub unproved: Vec<Copied>,
    /// They must be read afresh. With what to say of each if there is to be no other try.
    pub start_over: Vec<(Cleared, Action, String)>,
}

impl Duty<'_> {
    /// Sends one delete, if `is_proved` and the rule's own standing hold at the last moment.
    pub async fn send(
        &self,
        order: &Delete<'_>,
        is_proved: impl Fn() -> bool + Sync,
    ) -> Result<Deletion, Error> {
        if !(self.may_delete() && is_proved()) {
            return Ok(Deletion::Withheld);
        }
        let was_permitted = AtomicBool::new(false);
        let permit = || {
            let is_permitted = self.may_delete() && is_proved();
            was_permitted.fetch_or(is_permitted, Ordering::Relaxed);
            is_permitted
        };
        let mut delete = self.source.delete(order, &permit);
        // At a stop, one that is still waiting for its turn is dropped; one in flight may finish.
        match self.stop.run_until_cancelled(&mut delete).await {
            Some(outcome) => outcome,
            None if was_permitted.load(Ordering::Relaxed) => delete.await,
            None => Ok(Deletion::Withheld),
        }
    }
}

impl Sweep<'_> {
    pub async fn delete(&mut self, proved: Vec<Proved<Copied>>) -> Leftovers {
        let duty = self.duty;
        let mut leftovers = Leftovers::default();
        if proved.is_empty() {
            return leftovers;
        }
        let kind = &duty.plan.target.subject.kind;
        let send = |proved: Proved<Copied>| async move {
            let order = Delete {
                kind,
                id: proved.id(),
                version: &proved.target().as_ref().version,
                propagation: duty.plan.propagation,
                grace_period_seconds: duty.plan.grace_period_seconds,
            };
            let outcome = duty.send(&order, || proved.stands(duty)).await;
            (proved, outcome)
        };
        let at_once =
            if kind.is_cloud() { MOST_OPERATIONS } else { duty.context.settings.concurrency };
        let work = async {
            self.note_nodes(&proved).await?;
            let mut outcomes = stream::iter(proved).map(send).buffer_unordered(at_once).boxed();
            let record = async {
                while let Some((proved, outcome)) = outcomes.next().await {
                    self.record(proved, outcome, &mut leftovers);
                }
            };
            duty.context.desk.with_fresh_orders(record).await
        };
        if let Err(error) = work.await {
            self.report.interrupt(State::Held, error);
        }
        leftovers
    }

    /// Once a machine is gone, nothing else would tell which Node was its own.
    async fn note_nodes(&self, proved: &[Proved<Copied>]) -> Result<(), state::Error> {
        let (books, noted) = (&self.duty.books, self.duty.context.now()?.wall);
        if proved.iter().all(|proved| proved.nodes().is_empty()) {
            return Ok(());
        }
        for (machine, node) in
            proved.iter().flat_map(|proved| proved.nodes().iter().map(|node| (proved.id(), node)))
        {
            let nodes = &mut books.ledger.lock().nodes;
            nodes.retain(|known| known.node != *node);
            nodes.push(NodeToRemove { node: node.clone(), machine: machine.clone(), noted });
        }
        books.save_ledger().await
    }

    fn record(
        &mut self,
        proved: Proved<Copied>,
        outcome: Result<Deletion, Error>,
        leftovers: &mut Leftovers,
    ) {
        let duty = self.duty;
        duty.pulse.beat();
        let (copied, mut reason) = proved.into_parts();
        let id = copied.as_ref().id().clone();
        if let Some(approver) = copied.as_ref().cleared.approved_by() {
            reason = format!("{reason}; approved by {approver}");
        }
        let is_over = matches!(outcome, Ok(Deletion::Done | Deletion::AlreadyGone));
        if is_over && copied.as_ref().cleared.approved_by().is_some() {
            self.report.approved = self.report.approved.saturating_sub(1);
        }
        let mut start_over = |copied: Copied, action, reason: String| {
            leftovers.start_over.push((copied.into_read().cleared, action, reason))
        };
        match outcome {
            Ok(Deletion::Withheld) => leftovers.unproved.push(copied),
            Ok(Deletion::Conflict) => start_over(
                copied,
                Action::Contended,
                "it changed between each proof and its delete".into(),
            ),
            Err(error @ Error::Throttled { .. }) => {
                start_over(copied, Action::Fail, error.to_string())
            }
            Ok(Deletion::AlreadyGone) => {
                self.keep_copy_of(&id.uid);
                duty.view.index().forget(&id);
                self.note(&id, Action::Gone, &reason);
            }
            Ok(Deletion::Done) => {
                self.claim_copy(copied, true);
                duty.view.index().forget(&id);
                self.memory.fights.deleted(&id.key, duty.context.started.elapsed());
                self.note(&id, Action::Delete, &reason);
            }
            Ok(Deletion::Started(operation)) => {
                self.claim_copy(copied, false);
                self.note(&id, Action::Deleting, &reason);
                self.memory.deleting.insert(id.clone(), reason);
                self.memory.operations.spawn(async move { (id, operation.await) });
            }
            Err(error) => {
                if error.may_have_had_effect() {
                    self.claim_copy(copied, false);
                }
                self.note(&id, Action::Fail, &error.to_string());
            }
        }
    }

    /// The object is gone, or may be: its copy stays, and takes the place of one from a failed try.
    fn claim_copy(&mut self, copied: Copied, is_certain: bool) {
        let (time, read) = (copied.time(), copied.into_read());
        let id = read.id().clone();
        self.unused_copies.entry(time).or_default().remove(&id.uid);
        if let Some(earlier) =
            self.memory.doubtful.remove(&id.uid).filter(|earlier| *earlier != time)
        {
            self.unused_copies.entry(earlier).or_default().insert(id.uid.clone());
        }
        if !is_certain {
            self.memory.doubtful.insert(id.uid.clone(), time);
        }
        if self.duty.plan.looks_again() {
            self.duty.departures.add(id, read.facts, time);
            self.duty.view.touch();
        }
    }
}
