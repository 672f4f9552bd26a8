//! Arithmetic on times that cannot fail.

use std::time::Duration;

use jiff::Timestamp;

pub(crate) fn age(since: Timestamp, now: Timestamp) -> Duration {
    now.duration_since(since).try_into().unwrap_or_default()
}

pub(crate) fn after(time: Timestamp, period: Duration) -> Timestamp {
    time.saturating_add(period).unwrap_or(Timestamp::MAX)
}
