//! The two clocks that a rule goes by.

use std::{sync::Arc, time::Duration};

use sexton_core::judge::Now;
use tokio::time::Instant;

use super::{Clock, Error};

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
