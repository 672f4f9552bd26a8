//! Leader election on a Lease, with a term that the leader can check at the last moment.
//!
//! No two clocks are compared. The leader counts its term from before it sent a renewal, a
//! standby counts the Lease's longer life from after it saw that renewal, and each does so on its
//! own monotonic clock, which also runs while the process is stopped.

use std::{sync::Arc, time::Duration};

use k8s_openapi::{api::coordination::v1::LeaseSpec, apimachinery::pkg::apis::meta::v1::MicroTime};
use tokio::{
    sync::watch,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{Error, Store};
use crate::source::{self, Clock};

const NAME: &str = "leader";
const LEASE_SECONDS: i32 = 15;
/// The rest of the Lease's life is for a DELETE that was begun in time to arrive.
const TERM: Duration = Duration::from_secs(10);
const RENEW_EVERY: Duration = Duration::from_secs(3);
const RETRY_EVERY: Duration = Duration::from_secs(1);
const TIMEOUT: Duration = Duration::from_secs(4);

/// Whether this process may act.
#[derive(Clone)]
pub enum Leadership {
    Unopposed,
    /// Until the instant in the channel.
    Elected(watch::Receiver<Option<Instant>>),
}

impl Leadership {
    pub fn is_held(&self) -> bool {
        match self {
            Self::Unopposed => true,
            Self::Elected(term) => is_running(&term.borrow()),
        }
    }

    pub async fn gained(&self) {
        if let Self::Elected(term) = self
            && term.clone().wait_for(is_running).await.is_err()
        {
            std::future::pending().await
        }
    }

    pub async fn lost(&self) {
        let Self::Elected(term) = self else { return std::future::pending().await };
        let mut term = term.clone();
        loop {
            let Some(end) = term.borrow_and_update().filter(|end| Instant::now() < *end) else {
                return;
            };
            tokio::select! {
                biased;
                Ok(()) = term.changed() => {}
                () = sleep_until(end) => {}
            }
        }
    }
}

fn is_running(term: &Option<Instant>) -> bool {
    term.is_some_and(|end| Instant::now() < end)
}

pub struct Elector {
    /// Holds the Lease's spec as JSON.
    store: Arc<dyn Store>,
    clock: Arc<dyn Clock>,
    identity: String,
    term: watch::Sender<Option<Instant>>,
    seen: Option<Seen>,
}

struct Seen {
    /// `None` if the Lease has been deleted.
    version: Option<String>,
    spec: LeaseSpec,
    since: Instant,
}

impl Elector {
    /// `identity` must differ from that of every other process, past ones included.
    pub fn new(store: Arc<dyn Store>, clock: Arc<dyn Clock>, identity: String) -> Self {
        Self { store, clock, identity, term: watch::Sender::default(), seen: None }
    }

    /// The Lease as it is stored, for someone who takes no part in the election.
    pub(crate) async fn lease(store: &dyn Store) -> Result<Option<LeaseSpec>, Error> {
        Ok(store.read(NAME).await?.and_then(|stored| serde_json::from_slice(&stored.bytes).ok()))
    }

    pub fn leadership(&self) -> Leadership {
        Leadership::Elected(self.term.subscribe())
    }

    /// Seeks the Lease and renews it, for as long as it is polled.
    pub async fn campaign(&mut self) -> std::convert::Infallible {
        let mut last_failure = None;
        loop {
            let too_slow = |_| {
                Err(source::Error::Unavailable(format!("no answer about the Lease in {TIMEOUT:?}"))
                    .into())
            };
            let attempt = timeout(TIMEOUT, self.attempt()).await.unwrap_or_else(too_slow);
            let leads = attempt == Ok(true);
            let failure = attempt.err();
            if let Some(error) = failure.as_ref().filter(|_| failure != last_failure) {
                tracing::warn!(
                    action = "fail",
                    reason = error.to_string(),
                    "cannot take part in the election"
                );
            }
            last_failure = failure;
            sleep(if leads { RENEW_EVERY } else { RETRY_EVERY }).await;
        }
    }

    /// Hands the Lease back, so that a standby need not wait for it to run out.
    pub async fn resign(&mut self) {
        if self.term.send_replace(None).is_none() {
            return;
        }
        // If this fails, the Lease runs out by itself.
        let _ = timeout(TIMEOUT, async {
            self.look().await?;
            if self.is_holder() { self.write(None).await } else { Ok(false) }
        })
        .await;
    }

    async fn attempt(&mut self) -> Result<bool, Error> {
        if self.is_holder() && self.claim().await? {
            return Ok(true);
        }
        self.look().await?;
        if self.is_holder() || self.seen.as_ref().is_none_or(Seen::is_free) {
            return self.claim().await;
        }
        self.term.send_if_modified(|term| term.take().is_some());
        Ok(false)
    }

    fn is_holder(&self) -> bool {
        self.seen
            .as_ref()
            .is_some_and(|seen| seen.spec.holder_identity.as_ref() == Some(&self.identity))
    }

    async fn look(&mut self) -> Result<(), Error> {
        let stored = self.store.read(NAME).await?;
        let version = stored.as_ref().map(|stored| stored.version.clone());
        if self.seen.as_ref().and_then(|seen| seen.version.as_ref()) != version.as_ref() {
            // Whoever held a Lease that was deleted still has the rest of their term.
            let before = self.seen.take().map(|seen| seen.spec).unwrap_or_default();
            let spec = stored
                .and_then(|stored| serde_json::from_slice(&stored.bytes).ok())
                .unwrap_or(before);
            self.seen = Some(Seen { version, spec, since: Instant::now() });
        }
        Ok(())
    }

    async fn claim(&mut self) -> Result<bool, Error> {
        let sent = Instant::now();
        let won = self.write(Some(self.identity.clone())).await?;
        if won {
            self.term.send_replace(Some(sent + TERM));
        }
        Ok(won)
    }

    async fn write(&mut self, holder: Option<String>) -> Result<bool, Error> {
        let now = self.clock.now().map(MicroTime);
        let mut spec = self.seen.as_ref().map(|seen| seen.spec.clone()).unwrap_or_default();
        if !self.is_holder() {
            spec.acquire_time = now.clone();
            spec.lease_transitions =
                Some(spec.lease_transitions.map_or(0, |count| count.saturating_add(1)));
        }
        let spec = LeaseSpec {
            holder_identity: holder,
            renew_time: now,
            lease_duration_seconds: Some(LEASE_SECONDS),
            ..spec
        };
        let over = self.seen.as_ref().and_then(|seen| seen.version.as_deref());
        let bytes = serde_json::to_vec(&spec).unwrap_or_default();
        let Some(version) = self.store.write(NAME, &bytes, over).await? else { return Ok(false) };
        self.seen = Some(Seen { version: Some(version), spec, since: Instant::now() });
        Ok(true)
    }
}

impl Seen {
    fn is_free(&self) -> bool {
        let life = self.spec.lease_duration_seconds.unwrap_or_default().max(LEASE_SECONDS);
        self.spec.holder_identity.as_deref().is_none_or(str::is_empty)
            || self.since.elapsed() >= Duration::from_secs(life.unsigned_abs().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{source::ServerClock, state::MemoryStore};

    async fn leader_and_standby() -> (Elector, Elector) {
        let store = Arc::new(MemoryStore::default());
        let elector =
            |name: &str| Elector::new(store.clone(), Arc::new(ServerClock::default()), name.into());
        let mut leader = elector("a");
        let mut standby = elector("b");
        assert_eq!((leader.attempt().await, standby.attempt().await), (Ok(true), Ok(false)));
        (leader, standby)
    }

    async fn time_to_take_over(standby: &mut Elector) -> Duration {
        let start = Instant::now();
        let leadership = standby.leadership();
        tokio::select! {
            () = leadership.gained() => start.elapsed(),
            never = standby.campaign() => match never {},
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_silent_leaders_term_ends_before_the_standby_takes_over() {
        let (leader, mut standby) = leader_and_standby().await;
        assert_eq!(time_to_take_over(&mut standby).await, Duration::from_secs(15));
        assert!(!leader.leadership().is_held());
    }

    #[tokio::test(start_paused = true)]
    async fn a_lease_that_is_handed_back_is_taken_at_once() {
        let (mut leader, mut standby) = leader_and_standby().await;
        leader.resign().await;
        assert!(!leader.leadership().is_held());
        assert_eq!(time_to_take_over(&mut standby).await, Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn deleting_the_lease_does_not_make_two_leaders() {
        let (leader, mut standby) = leader_and_standby().await;
        leader.store.remove(NAME).await.unwrap();
        assert!(time_to_take_over(&mut standby).await > TERM);
    }
}
