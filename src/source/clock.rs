//! The API server's time. The local wall clock is never consulted.

use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::time::Instant;

pub trait Clock: Send + Sync {
    /// The server's time, once it is known.
    fn now(&self) -> Option<Timestamp>;
}

/// Follows the `Date` of the server's replies, and runs on monotonically between them.
#[derive(Debug, Default)]
pub struct ServerClock(Mutex<Option<(Timestamp, Instant)>>);

/// A `Date` is cut to the second and then travels, so it is always a little behind.
const USUAL_LAG: Duration = Duration::from_secs(2);

impl ServerClock {
    pub fn hear(&self, date: Timestamp) {
        let merely_lags = |ours: Timestamp| {
            Duration::try_from(ours.duration_since(date)).is_ok_and(|lag| lag <= USUAL_LAG)
        };
        if !self.now().is_some_and(merely_lags) {
            *self.0.lock() = Some((date, Instant::now()));
        }
    }
}

impl Clock for ServerClock {
    fn now(&self) -> Option<Timestamp> {
        let (date, heard) = (*self.0.lock())?;
        date.checked_add(heard.elapsed()).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn follows_the_server_but_not_its_rounding() {
        let at = |millis| Timestamp::from_millisecond(millis).unwrap();
        let clock = ServerClock::default();
        assert_eq!(clock.now(), None);
        clock.hear(at(100_000));
        tokio::time::advance(Duration::from_millis(700)).await;
        for (heard, now) in [(100_000, 100_700), (101_000, 101_000), (50_000, 50_000)] {
            clock.hear(at(heard));
            assert_eq!(clock.now(), Some(at(now)));
        }
    }
}
