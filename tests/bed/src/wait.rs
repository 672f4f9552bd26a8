//! Waiting for conditions.

use std::time::{Duration, Instant};

/// Only a failing test waits this long, so it can be generous to a loaded machine.
fn patience() -> Duration {
    let seconds = std::env::var("SEXTON_TEST_PATIENCE")
        .map_or(120, |text| text.parse().expect("SEXTON_TEST_PATIENCE is a number of seconds"));
    Duration::from_secs(seconds)
}

/// Polls until `probe` gives a value; `None` when patience runs out.
pub(crate) fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + patience();
    let mut pause = Duration::from_millis(5);
    loop {
        if let Some(value) = probe() {
            return Some(value);
        }
        if Instant::now() > deadline {
            return None;
        }
        std::thread::sleep(pause);
        pause = (pause * 2).min(Duration::from_millis(100));
    }
}

/// Polls until `probe` gives a value. `what` completes "gave up waiting until …".
#[track_caller]
pub fn eventually<T>(what: &str, probe: impl FnMut() -> Option<T>) -> T {
    match poll(probe) {
        Some(value) => value,
        None => panic!("gave up waiting until {what}"),
    }
}

/// Polls until `condition` holds. `what` completes "gave up waiting until …".
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    eventually(what, || condition().then_some(()));
}
