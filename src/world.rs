//! All that the operator and `clean` can reach.

use std::sync::Arc;

use tokio::sync::mpsc;

use crate::{
    source::{Clock, Source},
    state::{Leadership, Store, cluster::RuleEvent, journal::Journal},
    telemetry::{Health, Metrics},
};

/// What a sweep reads, writes and tells.
pub struct World {
    pub source: Arc<dyn Source>,
    pub clock: Arc<dyn Clock>,
    pub store: Arc<dyn Store>,
    /// `None` deletes without a copy.
    pub journal: Option<Journal>,
    pub leadership: Leadership,
    pub metrics: Arc<Metrics>,
    pub health: Arc<Health>,
    pub events: Option<mpsc::Sender<RuleEvent>>,
}
