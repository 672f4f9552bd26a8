//! Keeps one rule's expressions from holding up the thread that all rules and the Lease share.
//!
//! One evaluation is bounded by its cost limit, but a rule may meet thousands of objects. A rule
//! that keeps taking longer than it is allowed becomes *slow*. Slow rules take turns, and
//! together get at most half of the thread.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

/// For each object. An ordinary rule needs a tenth of it.
const ALLOWANCE: Duration = Duration::from_micros(250);
/// A rule is slow once it has overrun its allowance by this much.
const MOST_OVERRUN: Duration = Duration::from_millis(300);
/// More is not held against a rule at once, since the whole process may have been stopped.
const LARGEST_OVERRUN: Duration = Duration::from_millis(100);
/// After an evaluation this long, other tasks go first.
const LONG: Duration = Duration::from_millis(2);

/// What the slow rules take turns on.
#[derive(Clone, Default)]
pub(crate) struct SlowLane(Arc<tokio::sync::Mutex<()>>);

/// One rule's record.
pub(crate) struct CpuBudget {
    overrun: Mutex<Duration>,
    lane: SlowLane,
}

impl CpuBudget {
    pub(crate) fn new(lane: SlowLane) -> Self {
        Self { overrun: Mutex::default(), lane }
    }

    /// Once it is, it stays so until it is edited.
    pub(crate) fn is_slow(&self) -> bool {
        *self.overrun.lock() >= MOST_OVERRUN
    }

    /// Runs the rule's expressions on one object.
    pub(crate) async fn run<T>(&self, evaluate: impl FnOnce() -> T) -> T {
        let turn = if self.is_slow() { Some(self.lane.0.lock().await) } else { None };
        let started = Instant::now();
        let result = evaluate();
        let took = started.elapsed();
        if turn.is_some() && took > ALLOWANCE {
            tokio::time::sleep(took).await;
        } else if took > LONG {
            tokio::task::yield_now().await;
        } else {
            tokio::task::coop::consume_budget().await;
        }
        self.record(took);
        result
    }

    fn record(&self, took: Duration) {
        let mut overrun = self.overrun.lock();
        if *overrun < MOST_OVERRUN {
            *overrun = (*overrun + took.min(LARGEST_OVERRUN + ALLOWANCE)).saturating_sub(ALLOWANCE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_slow_for_good_once_it_keeps_overrunning_but_not_after_one_stall() {
        let budget = CpuBudget::new(SlowLane::default());
        let record = |count, took| (0..count).for_each(|_| budget.record(took));
        for _ in 0..10 {
            record(1, Duration::from_secs(60));
            record(1000, Duration::from_micros(20));
        }
        assert!(!budget.is_slow());
        record(7, Duration::from_millis(50));
        record(10_000, Duration::ZERO);
        assert!(budget.is_slow());
    }
}
