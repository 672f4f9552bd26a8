//! What all rules share. Only the supervisor, a rule's loop and its term see all of it.

use std::collections::BTreeSet;

use tokio::sync::{Notify, Semaphore, watch};

use super::{Settings, Suspension, going::Going};
use crate::{
    binding::{Searches, SlowLane},
    cache::Reflectors,
    report::Reports,
    snapshot::SnapshotLocations,
    source::Clocks,
    state::OrdersCache,
    world::World,
};

/// Rules that read their stored state at once, when thousands start together.
const LOADS_AT_ONCE: usize = 16;

pub(crate) struct Context {
    pub world: World,
    pub settings: Settings,
    pub clocks: Clocks,
    pub reflectors: Reflectors,
    pub orders: OrdersCache,
    pub searches: Searches,
    pub locations: SnapshotLocations,
    /// A volume has been retained.
    pub retained: Notify,
    pub going: Going,
    pub slow_lane: SlowLane,
    pub loads: Semaphore,
    /// The names of all rules, also of those that have not reported yet.
    pub names: watch::Sender<BTreeSet<String>>,
    pub reports: watch::Sender<Reports>,
    pub suspension: watch::Sender<Option<Suspension>>,
}

impl Context {
    pub(crate) fn new(world: World, settings: Settings) -> Self {
        Self {
            clocks: Clocks::new(world.clock.clone()),
            reflectors: Reflectors::new(world.source.clone(), world.metrics.clone()),
            orders: OrdersCache::new(&world.store),
            searches: Searches::new(),
            locations: SnapshotLocations::new(&world.store),
            retained: Notify::new(),
            going: Going::default(),
            slow_lane: SlowLane::default(),
            loads: Semaphore::new(LOADS_AT_ONCE),
            names: watch::Sender::default(),
            reports: watch::Sender::default(),
            suspension: watch::Sender::default(),
            world,
            settings,
        }
    }
}
