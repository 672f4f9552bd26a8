//! Waits that grow while something keeps failing.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(crate) struct Backoff {
    next: Duration,
    longest: Duration,
}

impl Backoff {
    pub(crate) fn up_to(longest: Duration) -> Self {
        Self { next: FIRST, longest }
    }

    /// Twice the last, with jitter so that replicas do not all return at once.
    pub(crate) fn next_wait(&mut self) -> Duration {
        let wait = self.next.min(self.longest);
        self.next = wait * 2;
        wait.mul_f64(0.75 + fastrand::f64() / 4.0)
    }

    pub(crate) fn reset(&mut self) {
        self.next = FIRST;
    }
}
