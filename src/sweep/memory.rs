//! What one sweep leaves for the next, and how the answers to deletes change that.

use std::time::Duration;

use sexton_core::{
    judge::{Due, Now, brake},
    object::Identity,
    rule::CheckedRule,
};

use super::{
    after::{Finished, Operations},
    retries::Retries,
    stages::{Copies, Sent},
};
use crate::report::{Action, SweepRecorder};

#[derive(Default)]
pub(crate) struct SweepMemory {
    pub(super) retries: Retries,
    pub(super) copies: Copies,
    pub operations: Operations,
}

impl SweepMemory {
    pub(super) fn forget_old(&mut self, rule: &CheckedRule, now: Now) {
        self.retries.begin_sweep(now.elapsed, rule.interval + rule.grace);
        if let Ok(time) = now.wall.checked_sub(brake::MEMORY.max(rule.interval * 2)) {
            self.copies.settle_before(time);
        }
    }

    pub(super) fn is_worth_trying(
        &mut self,
        due: &Due,
        now: Duration,
        recorder: &mut SweepRecorder<'_>,
    ) -> bool {
        if let Some(deletes) = self.retries.recreated.holds_off(&due.id.key, now) {
            let reason = format!(
                "it was deleted {deletes} times, and made again each time; find what makes it"
            );
            recorder.note(&due.id, Action::Backoff, &reason);
            return false;
        }
        if let Some(failure) = self.retries.pending_failure(&due.id, now) {
            let report = &mut recorder.report;
            report.waiting += 1;
            report.wake_at(failure.retry_at);
            return false;
        }
        !due.reported && !self.operations.contains(&due.id)
    }

    /// Takes in the end of a delete that a cloud was working on.
    pub(super) fn finish(
        &mut self,
        finished: Finished,
        now: Duration,
        tell: impl Fn(&Identity, Action, &str),
    ) {
        let Finished { id, reason, outcome } = finished;
        match outcome {
            Ok(()) => {
                self.copies.record(&id.uid, Sent::Deleted);
                self.retries.deleted(&id, now);
                tell(&id, Action::Delete, &reason);
            }
            Err(error) => {
                tell(&id, Action::Fail, &error.to_string());
                self.retries.failed(&id, error, now);
            }
        }
    }
}
