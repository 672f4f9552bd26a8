//! One process's unreliable connection to the world.
//!
//! Every request takes time on its way out and on its way back, and at both points it may fail or
//! the process may die. These are all the points at which the collector waits on the world.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicIsize, Ordering},
    },
    time::Duration,
};

use fastrand::Rng;
use sexton::source::Error;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::{dice::chance, world::World};

#[derive(Clone)]
pub(crate) struct Link {
    pub world: Arc<World>,
    pub name: Arc<str>,
    pub death: CancellationToken,
    /// The process cannot reach its Lease, though all else works.
    pub is_cut_off: Arc<AtomicBool>,
    /// It dies at this point of those before and after each change that it makes, counted from 1.
    pub last_step: Arc<AtomicIsize>,
}

impl Link {
    pub(crate) fn new(world: &Arc<World>, name: String) -> Self {
        Self {
            world: world.clone(),
            name: name.into(),
            death: CancellationToken::new(),
            is_cut_off: Arc::default(),
            last_step: Arc::default(),
        }
    }

    pub(crate) fn throw(&self, subject: &str) -> Rng {
        self.world.state.lock().dice.throw(format!("{} {subject}", self.name))
    }

    /// Whether a fault strikes that is `weight` times as likely as the history's usual.
    pub(crate) fn strikes(&self, random: &mut Rng, weight: f64) -> bool {
        chance(random, self.world.state.lock().fault_rate * weight)
    }

    /// Usually milliseconds, now and then longer than a proof or a term lasts.
    pub(crate) async fn lag(&self, random: &mut Rng, weight: f64) {
        let longest = match (self.strikes(random, weight), self.strikes(random, weight * 3.0)) {
            (true, _) => 40_000,
            (_, true) => 4_000,
            _ => 50,
        };
        sleep(Duration::from_millis(random.u64(1..longest))).await;
    }

    pub(crate) async fn request<T>(
        &self,
        what: &str,
        effect: impl Future<Output = T>,
    ) -> Result<T, Error> {
        let mut random = self.throw(what);
        self.travel(&mut random, what, "before").await?;
        let result = effect.await;
        self.travel(&mut random, what, "after").await?;
        Ok(result)
    }

    async fn travel(&self, random: &mut Rng, what: &str, when: &str) -> Result<(), Error> {
        let is_lease = what.starts_with("lease");
        // The Lease is asked for far more often than anything else.
        let weight = if is_lease { 0.1 } else { 1.0 };
        self.lag(random, weight / 4.0).await;
        // The engine's jitter comes from the thread's generator, just after a request has ended.
        fastrand::seed(random.u64(..));
        let is_step =
            ["create", "patch", "delete", "journal put"].iter().any(|it| what.starts_with(it));
        let is_last_step = is_step && self.last_step.fetch_sub(1, Ordering::Relaxed) == 1;
        if self.strikes(random, weight / 5.0) || is_last_step {
            self.world.say(format!("{} crashes {when} {what}", self.name));
            self.world.count("crash");
            self.death.cancel();
        }
        if self.death.is_cancelled() {
            std::future::pending::<()>().await;
        }
        if is_lease && self.is_cut_off.load(Ordering::Relaxed) {
            return Err(Error::Unavailable("cut off".into()));
        }
        if self.strikes(random, weight) {
            self.world.say(format!("{} sees a failure {when} {what}", self.name));
            self.world.count("fault");
            return Err(Error::Unavailable("a simulated failure".into()));
        }
        Ok(())
    }
}
