//! What all rules share.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};

use super::{desk::Desk, watches::Watches};
use crate::{
    judge::Now,
    source::{Clock, Error, Source},
    state::{
        Leadership, RuleReport, Store,
        cluster::Notice,
        journal::{Journal, Secrets},
    },
    telemetry::{Health, Metrics},
};

/// All that the collector can reach.
pub struct World {
    pub source: Arc<dyn Source>,
    pub clock: Arc<dyn Clock>,
    pub store: Arc<dyn Store>,
    /// `None` deletes without a copy.
    pub journal: Option<Journal>,
    pub leadership: Leadership,
    pub metrics: Arc<Metrics>,
    pub health: Arc<Health>,
    pub notices: Option<mpsc::Sender<Notice>>,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// Requests that one rule has in flight at once.
    pub concurrency: usize,
    pub delete_busy_nodes: bool,
    /// Until this is chosen, no Secret is deleted.
    pub secrets: Option<Secrets>,
    /// Who this process is, for the status.
    pub identity: String,
    /// Where the journal is, for the status.
    pub journal: String,
    /// The flags with which `sexton approve` and `sexton resume` find this instance.
    pub steering_flags: String,
}

pub(super) struct Context {
    pub world: World,
    pub settings: Settings,
    pub watches: Watches,
    pub desk: Desk,
    /// The names of all rules, also of those that have not reported yet.
    pub roster: watch::Sender<BTreeSet<String>>,
    /// The latest word on each rule.
    pub board: watch::Sender<BTreeMap<String, RuleReport>>,
    pub started: Instant,
}

impl Context {
    pub fn new(world: World, settings: Settings) -> Self {
        Self {
            watches: Watches::new(world.source.clone(), world.metrics.clone()),
            desk: Desk::new(&world.store),
            roster: watch::Sender::default(),
            board: watch::Sender::default(),
            started: Instant::now(),
            world,
            settings,
        }
    }

    pub fn now(&self) -> Result<Now, Error> {
        let unknown = || {
            Error::Unavailable(
                "the API server has not told its time: its replies have no Date header".into(),
            )
        };
        Ok(Now {
            wall: self.world.clock.now().ok_or_else(unknown)?,
            elapsed: self.started.elapsed(),
        })
    }
}
