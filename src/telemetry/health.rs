//! Whether every loop is alive, and whether each has had its first look at the cluster.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::Instant;

/// Well above any one request with its retries.
const PATIENCE: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub struct Health(Mutex<Vec<Weak<Heartbeat>>>);

/// One loop's sign of life. It counts for as long as it exists.
pub(crate) struct Heartbeat {
    name: Arc<str>,
    state: Mutex<LoopState>,
}

struct LoopState {
    /// `None` while the loop waits for something that may never come.
    expected_by: Option<Instant>,
    is_ready: bool,
}

impl Health {
    pub(crate) fn register(&self, name: Arc<str>) -> Arc<Heartbeat> {
        let state =
            Mutex::new(LoopState { expected_by: Some(Instant::now() + PATIENCE), is_ready: false });
        let heartbeat = Arc::new(Heartbeat { name, state });
        let mut heartbeats = self.0.lock();
        heartbeats.retain(|heartbeat| heartbeat.strong_count() > 0);
        heartbeats.push(Arc::downgrade(&heartbeat));
        heartbeat
    }

    pub(crate) fn stuck(&self) -> Vec<Arc<str>> {
        self.names(|state| state.expected_by.is_some_and(|time| time < Instant::now()))
    }

    pub(crate) fn starting(&self) -> Vec<Arc<str>> {
        self.names(|state| !state.is_ready)
    }

    fn names(&self, is: impl Fn(&LoopState) -> bool) -> Vec<Arc<str>> {
        let heartbeats = self.0.lock();
        let alive = heartbeats.iter().filter_map(Weak::upgrade);
        alive.filter(|it| is(&it.state.lock())).map(|it| it.name.clone()).collect()
    }
}

impl Heartbeat {
    pub(crate) fn beat(&self) {
        self.rest(Some(Duration::ZERO));
    }

    /// The next beat comes after `wait`, or with `None` at no set time.
    pub(crate) fn rest(&self, wait: Option<Duration>) {
        self.state.lock().expected_by = wait.map(|wait| Instant::now() + wait + PATIENCE);
    }

    pub(crate) fn set_ready(&self) {
        self.state.lock().is_ready = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_loop_is_stuck_when_it_is_late_not_when_it_rests() {
        let health = Health::default();
        let [late, resting, standby] =
            ["late", "resting", "standby"].map(|name| health.register(name.into()));
        resting.rest(Some(Duration::from_secs(3600)));
        standby.rest(None);
        tokio::time::advance(PATIENCE * 2).await;
        assert_eq!(health.stuck(), ["late".into()]);
        late.beat();
        assert!(health.stuck().is_empty());
    }
}
