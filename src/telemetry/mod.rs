//! What Sexton shows of itself: logs, metrics and health.

mod findings;
mod health;
pub(crate) mod log;
mod metrics;
mod server;

pub(crate) use health::{Health, Heartbeat};
pub(crate) use metrics::Metrics;
pub(crate) use server::serve;
