//! One history: minutes of upheaval, then quiet until nothing is owed.

use std::{
    cell::Cell,
    collections::BTreeMap,
    sync::{Arc, Once, atomic::Ordering},
    time::Duration,
};

use fastrand::Rng;
use sexton::state::{Held, Ledger, Marks, Orders, Signature, Store};
use tokio::{task::JoinHandle, time::sleep};
use tokio_util::sync::CancellationToken;

use crate::{dice::chance, invariants, link::Link, process, scenario::SCENARIOS, world::World};

const STEPS: usize = 80;
/// Long enough for the brake to forget, and for a fight's truce to end.
const LONGEST_QUIET: Duration = Duration::from_secs(3 * 60 * 60);
const SHORT_QUIET: Duration = Duration::from_secs(60);
/// Long enough for every look-again window to end.
const LONG_QUIET: Duration = Duration::from_secs(12 * 60);

pub(crate) struct Outcome {
    pub trace: Vec<String>,
    pub violation: Option<String>,
    pub tally: Tally,
}

/// How often each kind of thing happened.
#[derive(Debug, Default)]
pub(crate) struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    pub(crate) fn count(&mut self, what: &'static str) {
        *self.0.entry(what).or_default() += 1;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(what, count)| *self.0.entry(what).or_default() += count);
    }

    pub(crate) fn of(&self, what: &str) -> usize {
        self.0.get(what).copied().unwrap_or(0)
    }
}

thread_local! {
    static HAS_PANICKED: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn run(seed: u64) -> Outcome {
    // The collector survives a panic in one of its tasks, so no task's result would tell of it.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            HAS_PANICKED.set(true);
            report(panic);
        }));
    });
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
    fastrand::seed(seed);
    let mut outcome = runtime.unwrap().block_on(async { History::new(seed).unfold().await });
    if HAS_PANICKED.take() {
        outcome.violation = Some("nothing panics (see above)".into());
    }
    outcome
}

struct History {
    world: Arc<World>,
    random: Rng,
    replicas: Vec<Option<Replica>>,
    starts: usize,
}

struct Replica {
    link: Link,
    stop: CancellationToken,
    task: JoinHandle<()>,
}

impl History {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let scenario = &SCENARIOS[random.usize(..SCENARIOS.len())];
        let fault_rate = [0.0, 0.005, 0.02, 0.05][random.usize(..4)];
        let replicas = if chance(&mut random, 0.3) { 2 } else { 1 };
        let world = World::new(scenario, seed, fault_rate);
        let (story, wait, grace, brake) =
            (scenario.story, scenario.wait, scenario.rule.grace, scenario.rule.brake.is_some());
        world.say(format!("{story:?}, grace {grace:?}, brake {brake}, wait {wait:?}, {replicas} replicas, fault rate {fault_rate}"));
        Self { world, random, replicas: (0..replicas).map(|_| None).collect(), starts: 0 }
    }

    async fn unfold(mut self) -> Outcome {
        for _ in 0..15 {
            self.world.scenario.stir(&self.world, &mut self.random);
        }
        if chance(&mut self.random, 0.05) {
            self.world.scenario.crowd(&self.world, &mut self.random);
        }
        for _ in 0..STEPS {
            self.restart_the_dead();
            // Bursts make races, and lulls let graces run out.
            let longest = [60, 600, 6_000, 12_000][self.random.usize(..4)];
            sleep(Duration::from_millis(self.random.u64(..longest))).await;
            self.disturb().await;
        }
        let owed = self.calm_down().await;
        let mut state = self.world.state.lock();
        let violation = state.record.violation.take().or(owed);
        Outcome {
            violation,
            trace: std::mem::take(&mut state.trace),
            tally: std::mem::take(&mut state.tally),
        }
    }

    async fn disturb(&mut self) {
        let chosen = self.random.usize(..self.replicas.len());
        let Some(Replica { link, stop, .. }) = &self.replicas[chosen] else { return };
        match self.random.u8(..60) {
            0 => {
                self.world.say(format!("{} is killed", link.name));
                self.world.count("crash");
                link.death.cancel();
            }
            1 => {
                self.world.say(format!("{} is asked to stop", link.name));
                stop.cancel();
            }
            2..=4 => {
                let is_cut_off = !link.is_cut_off.fetch_not(Ordering::Relaxed);
                self.world.say(format!("{} is cut off from the Lease: {is_cut_off}", link.name));
            }
            5 => self.set_pause(true).await,
            6..=9 => self.set_pause(false).await,
            10 | 11 => self.approve().await,
            12 => self.damage_state().await,
            _ => self.world.scenario.stir(&self.world, &mut self.random),
        }
    }

    async fn calm_down(&mut self) -> Option<String> {
        self.world.say("all is quiet");
        self.world.state.lock().fault_rate = 0.0;
        self.replicas
            .iter()
            .flatten()
            .for_each(|replica| replica.link.is_cut_off.store(false, Ordering::Relaxed));
        self.set_pause(false).await;
        let since = self.world.elapsed();
        let shortest = if chance(&mut self.random, 0.1) { LONG_QUIET } else { SHORT_QUIET };
        loop {
            self.restart_the_dead();
            sleep(Duration::from_secs(20)).await;
            self.approve().await;
            let (owed, quiet) =
                (invariants::outstanding(&self.world).await, self.world.elapsed() - since);
            if (owed.is_none() && quiet >= shortest) || quiet >= LONGEST_QUIET {
                return owed;
            }
        }
    }

    fn restart_the_dead(&mut self) {
        let is_elected = self.replicas.len() > 1;
        for slot in &mut self.replicas {
            if slot.as_ref().is_none_or(|replica| replica.task.is_finished()) {
                self.starts += 1;
                let (link, stop) = (
                    Link::new(&self.world, format!("sexton-{}", self.starts)),
                    CancellationToken::new(),
                );
                self.world.say(format!("{} starts", link.name));
                let task = tokio::spawn(process::run(link.clone(), is_elected, stop.clone()));
                *slot = Some(Replica { link, stop, task });
            }
        }
    }

    fn store(&self) -> Arc<dyn Store> {
        self.world.store.clone()
    }

    fn signature(&self) -> Signature {
        Signature { by: "a person".into(), at: self.world.time() }
    }

    async fn order(&self, change: impl FnOnce(&mut Orders)) {
        let mut document = Orders::document(&self.store());
        let mut orders = document.load().await.unwrap().intact().unwrap_or_default();
        change(&mut orders);
        orders.serial += 1;
        document.save(&orders).await.unwrap();
    }

    async fn set_pause(&self, pause: bool) {
        if self.world.state.lock().record.paused_since.is_some() != pause {
            self.world.say(if pause { "a person pauses" } else { "a person resumes" });
            self.world.state.lock().record.paused_since = pause.then(|| self.world.elapsed());
            self.order(|orders| orders.pauses.all = pause.then(|| self.signature())).await;
        }
    }

    async fn approve(&self) {
        let rule = &self.world.scenario.rule.name;
        let Some(held) = Held::document(&self.store(), rule).load().await.unwrap().intact() else {
            return;
        };
        self.world.say(format!(
            "a person approves {:?}",
            held.shown.iter().map(|one| one.uid.to_string()).collect::<Vec<_>>()
        ));
        self.world.count("approval");
        self.world.state.lock().record.approved.extend(&held.objects.0);
        self.order(|orders| {
            drop(orders.approvals.insert(rule.to_string(), held.approve(self.signature())))
        })
        .await;
    }

    async fn damage_state(&mut self) {
        let (store, rule) = (self.store(), &self.world.scenario.rule.name);
        let is_ledger = self.random.bool();
        let name = if is_ledger {
            Ledger::document(&store, rule).name().to_owned()
        } else {
            Marks::document(&store, rule).name().to_owned()
        };
        let Some(stored) = store.read(&name).await.unwrap() else { return };
        self.world.say(format!("{name} is truncated"));
        self.world.state.lock().record.lost_ledger |= is_ledger;
        store
            .write(&name, &stored.bytes[..stored.bytes.len() / 2], Some(&stored.version))
            .await
            .unwrap();
    }
}
