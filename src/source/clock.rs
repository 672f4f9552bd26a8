//! The API server's time. The local wall clock is never consulted.

use sexton_core::judge::Now;
use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::Error;

pub trait Clock: Send + Sync {
    /// The server's time, once it is known.
    fn now(&self) -> Option<Timestamp>;
}

/// Follows the `Date` of the server's replies, and runs on monotonically between them.
#[derive(Debug, Default)]
pub(crate) struct ServerClock {
    reading: Mutex<Option<ServerDate>>,
    /// What the latest replies agree on, if it is not what the clock says.
    claim: Mutex<Option<RivalDate>>,
}

/// A `Date` is cut to the second and then travels, so it is always a little behind.
const USUAL_LAG: Duration = Duration::from_secs(2);
/// Dates that are no further apart than this agree.
const TOLERANCE: Duration = Duration::from_secs(10);
/// How many replies in a row must agree to set the clock, and over how long.
const TO_START: (usize, Duration) = (2, Duration::ZERO);
const TO_JUMP: (usize, Duration) = (3, Duration::from_secs(5));

#[derive(Clone, Copy, Debug)]
struct ServerDate {
    date: Timestamp,
    heard: Instant,
}

#[derive(Debug)]
struct RivalDate {
    first: ServerDate,
    replies: usize,
}

impl ServerDate {
    fn now(self) -> Option<Timestamp> {
        self.date.checked_add(self.heard.elapsed()).ok()
    }

    fn agrees_with(self, date: Timestamp) -> bool {
        self.now().is_some_and(|now| now.duration_since(date).unsigned_abs() <= TOLERANCE)
    }
}

impl ServerClock {
    /// Follows a reply's date only if others bear it out. A wrong one that is ahead would expire
    /// copies and the brake's memory, and one that is behind would backdate them.
    pub(crate) fn consider(&self, date: Timestamp) {
        let ours = *self.reading.lock();
        let mut claim = self.claim.lock();
        let earlier = claim.take().filter(|claim| claim.first.agrees_with(date));
        let RivalDate { first, replies } = match earlier {
            Some(earlier) => RivalDate { replies: earlier.replies + 1, ..earlier },
            None => RivalDate { first: ServerDate { date, heard: Instant::now() }, replies: 1 },
        };
        let (enough, long_enough) = if ours.is_some() { TO_JUMP } else { TO_START };
        let is_borne_out = replies >= enough && first.heard.elapsed() >= long_enough;
        if is_borne_out || ours.is_some_and(|ours| ours.agrees_with(date)) {
            self.hear(date);
        } else {
            *claim = Some(RivalDate { first, replies });
        }
    }

    /// Follows a date that is known to be the server's.
    pub(crate) fn hear(&self, date: Timestamp) {
        let merely_lags = |ours: Timestamp| {
            Duration::try_from(ours.duration_since(date)).is_ok_and(|lag| lag <= USUAL_LAG)
        };
        if !self.now().is_some_and(merely_lags) {
            *self.reading.lock() = Some(ServerDate { date, heard: Instant::now() });
        }
    }
}

impl Clock for ServerClock {
    fn now(&self) -> Option<Timestamp> {
        self.reading.lock().and_then(ServerDate::now)
    }
}

/// The API server's clock, for ages, and a monotonic one, for graces.
pub(crate) struct Clocks {
    server: Arc<dyn Clock>,
    started: Instant,
}

impl Clocks {
    pub(crate) fn new(server: Arc<dyn Clock>) -> Self {
        Self { server, started: Instant::now() }
    }

    pub(crate) fn now(&self) -> Result<Now, Error> {
        let unknown = || {
            Error::Unavailable(
                "the API server has not told its time: its replies have no Date header".into(),
            )
        };
        Ok(Now { wall: self.server.now().ok_or_else(unknown)?, elapsed: self.elapsed() })
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The instant at which [`Self::elapsed`] will be `elapsed`.
    pub(crate) fn instant(&self, elapsed: Duration) -> Instant {
        self.started + elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_date_counts_only_when_other_replies_bear_it_out() {
        const FAR: i64 = 1_000_000;
        // Replies come so many seconds apart, each off by so much. Then the clock is off by so much.
        let cases: [(u64, &[i64], Option<i64>); 10] = [
            (1, &[FAR], None),
            (1, &[FAR, 0], None),
            (1, &[FAR, 0, 0], Some(0)),
            (0, &[FAR, FAR], Some(FAR)),
            (9, &[0, 0, FAR], Some(0)),
            (9, &[0, 0, -FAR], Some(0)),
            (0, &[0, 0, FAR, FAR, FAR, FAR], Some(0)),
            (9, &[0, 0, FAR, FAR, 0, FAR, 2 * FAR], Some(0)),
            (3, &[0, 0, FAR, FAR, FAR], Some(FAR)),
            (3, &[0, 0, -FAR, -FAR, -FAR], Some(-FAR)),
        ];
        for (apart, errors, expected) in cases {
            let clock = ServerClock::default();
            let mut truth = 0;
            for error in errors {
                tokio::time::advance(Duration::from_secs(apart)).await;
                truth += apart.cast_signed();
                clock.consider(Timestamp::from_second(truth + error).unwrap());
            }
            assert_eq!(clock.now().map(|now| now.as_second() - truth), expected, "{errors:?}");
        }
    }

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
