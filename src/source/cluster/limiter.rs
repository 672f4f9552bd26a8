//! Spaces requests out, by `--qps` and by the server's `Retry-After`.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until};

/// After a quiet spell, this long's worth of requests may go at once.
const BURST: Duration = Duration::from_secs(1);

pub(super) struct Limiter {
    spacing: Duration,
    /// When the last request would have gone, had there been no bursts.
    last_turn: Mutex<Instant>,
    quiet_until: Mutex<Instant>,
}

impl Limiter {
    /// A `qps` of 0 is no limit.
    pub(super) fn new(qps: u32) -> Self {
        let spacing = Duration::from_secs(1).checked_div(qps).unwrap_or_default();
        let now = Instant::now();
        Self { spacing, last_turn: now.into(), quiet_until: now.into() }
    }

    pub(super) async fn take_turn(&self) {
        let mut turn = {
            let mut last = self.last_turn.lock();
            *last = (*last).max(Instant::now()) + self.spacing;
            last.checked_sub(BURST).unwrap_or(*last)
        };
        loop {
            turn = turn.max(*self.quiet_until.lock());
            if turn <= Instant::now() {
                return;
            }
            sleep_until(turn).await;
        }
    }

    pub(super) fn hold_off(&self, wait: Duration) {
        let mut until = self.quiet_until.lock();
        *until = (*until).max(Instant::now() + wait);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn time_for(limiter: &Limiter, requests: usize) -> Duration {
        let start = Instant::now();
        futures::future::join_all((0..requests).map(|_| limiter.take_turn())).await;
        start.elapsed()
    }

    #[tokio::test(start_paused = true)]
    async fn allows_a_burst_and_then_the_rate() {
        assert_eq!(time_for(&Limiter::new(10), 10).await, Duration::ZERO);
        assert_eq!(time_for(&Limiter::new(10), 40).await, Duration::from_secs(3));
        assert_eq!(time_for(&Limiter::new(0), 1000).await, Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn retry_after_binds_even_without_a_limit() {
        let limiter = Limiter::new(0);
        limiter.hold_off(Duration::from_secs(5));
        assert_eq!(time_for(&limiter, 2).await, Duration::from_secs(5));
    }
}
