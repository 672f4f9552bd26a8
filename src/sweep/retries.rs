//! Orphans that are left alone for a while: those that keep coming back, and those whose delete
//! keeps failing. Times are in [`Now::elapsed`](crate::judge::Now).

use std::{collections::HashMap, time::Duration};

use sexton_core::{
    judge::RecreateBackoff,
    object::{Identity, Uid},
};

use crate::source::Error;

const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(30 * 60);

#[derive(Default)]
pub(super) struct Retries {
    pub recreated: RecreateBackoff,
    failures: HashMap<Uid, FailedDelete>,
    sweep_began: Duration,
    last_success: Option<Duration>,
}

pub(super) struct FailedDelete {
    pub retry_at: Duration,
    wait: Duration,
    error: Error,
    /// When the sweep of its first failure began.
    since: Duration,
    /// The object is an orphan still, as of this sweep.
    is_due: bool,
}

impl Retries {
    pub(super) fn deleted(&mut self, id: &Identity, now: Duration) {
        self.recreated.deleted(&id.key, now);
        self.failures.remove(&id.uid);
        self.last_success = Some(now);
    }

    pub(super) fn failed(&mut self, id: &Identity, error: Error, now: Duration) {
        let last = self.failures.get(&id.uid);
        let wait = last.map_or(FIRST_WAIT, |last| LONGEST_WAIT.min(last.wait * 2));
        let since = last.map_or(self.sweep_began, |last| last.since);
        let failure = FailedDelete { retry_at: now + wait, wait, error, since, is_due: true };
        self.failures.insert(id.uid.clone(), failure);
    }

    /// The last failure of an object that is due, if it is too soon to try again.
    pub(super) fn pending_failure(
        &mut self,
        id: &Identity,
        now: Duration,
    ) -> Option<&FailedDelete> {
        let failure = self.failures.get_mut(&id.uid)?;
        failure.is_due = true;
        (now < failure.retry_at).then_some(failure)
    }

    /// Why deletes do not go through: a permission is missing, or none has since they began to
    /// fail. One timeout is not enough, and neither is one object that is refused while others go.
    pub(super) fn obstacle(&self) -> Option<String> {
        let is_obstacle = |failure: &&FailedDelete| {
            let lasts = failure.error.is_refused() || failure.wait > FIRST_WAIT;
            let is_general = self.last_success.is_none_or(|at| at < failure.since);
            failure.is_due && (failure.error.is_forbidden() || (lasts && is_general))
        };
        // Always the same one, so that the status does not change with each sweep.
        let failures = self.failures.iter().filter(|(_, failure)| is_obstacle(failure));
        let (_, first) =
            failures.min_by_key(|(uid, failure)| (failure.since, uid.fingerprint()))?;
        Some(format!("its deletes fail: {}", first.error))
    }

    /// `round` is how long the rule takes to get round to an object again.
    pub(super) fn begin_sweep(&mut self, now: Duration, round: Duration) {
        self.sweep_began = now;
        self.failures.values_mut().for_each(|failure| failure.is_due = false);
        self.recreated.forget_old(now, round);
        self.failures.retain(|_, failure| now < failure.retry_at + round + LONGEST_WAIT);
    }
}
