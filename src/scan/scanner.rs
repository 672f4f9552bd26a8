//! What every step of a scan needs.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use jiff::Timestamp;

use crate::source::Source;

pub(super) const REQUESTS_AT_ONCE: usize = 16;
/// Each holds a page in memory.
pub(super) const LISTS_AT_ONCE: usize = 8;

#[derive(Clone)]
pub(crate) struct Scanner {
    pub source: Arc<dyn Source>,
    pub now: Timestamp,
    pub delete_busy_nodes: bool,
    /// Counts the objects as they are read.
    pub progress: Arc<AtomicUsize>,
}

impl Scanner {
    pub(super) fn count_one(&self) {
        self.progress.fetch_add(1, Ordering::Relaxed);
    }
}
