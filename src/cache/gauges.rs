//! The metric that says which watches are in sync.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, Ordering},
    },
};

use parking_lot::Mutex;

use crate::{source::Query, telemetry::Metrics};

/// The kind, and the namespace or nothing.
type SeriesKey = (String, String);

/// Watches of one kind and namespace share a series, which is up if all of them are.
pub(super) struct WatchGauges {
    metrics: Arc<Metrics>,
    watches: Mutex<BTreeMap<SeriesKey, Vec<Weak<Gauge>>>>,
}

/// One watch's part in its series, for as long as it exists.
pub(super) struct Gauge {
    gauges: Arc<WatchGauges>,
    series: SeriesKey,
    is_up: AtomicBool,
}

impl WatchGauges {
    pub(super) fn new(metrics: Arc<Metrics>) -> Self {
        Self { metrics, watches: Mutex::default() }
    }

    pub(super) fn add(self: &Arc<Self>, query: &Query) -> Arc<Gauge> {
        let series = (query.kind.to_string(), query.namespace.clone().unwrap_or_default());
        let gauge = Arc::new(Gauge { gauges: self.clone(), series, is_up: false.into() });
        self.watches.lock().entry(gauge.series.clone()).or_default().push(Arc::downgrade(&gauge));
        gauge
    }

    fn publish(&self, series: &SeriesKey) {
        let mut watches = self.watches.lock();
        let alike = watches.remove(series).unwrap_or_default();
        let alike: Vec<_> = alike.iter().filter_map(Weak::upgrade).collect();
        if !alike.is_empty() {
            watches.insert(series.clone(), alike.iter().map(Arc::downgrade).collect());
        }
        drop(watches);
        let are_up = alike.iter().map(|gauge| gauge.is_up.load(Ordering::Relaxed)).min();
        self.metrics.watch(&series.0, &series.1, are_up);
    }
}

impl Gauge {
    pub(super) fn set(&self, is_up: bool) {
        self.is_up.store(is_up, Ordering::Relaxed);
        self.gauges.publish(&self.series);
    }
}

impl Drop for Gauge {
    fn drop(&mut self) {
        self.gauges.publish(&self.series);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_is_up_only_while_all_of_its_watches_are() {
        let gauges = Arc::new(WatchGauges::new(Arc::default()));
        let shown = || {
            let text = gauges.metrics.render();
            let line = text.lines().find(|line| line.starts_with("sexton_watch_up{"));
            line.map(|line| line.ends_with(" 1"))
        };
        let [down, up] = [(); 2].map(|()| gauges.add(&Query::core("Pod")));
        up.set(true);
        assert_eq!(shown(), Some(false));
        drop(down);
        assert_eq!(shown(), Some(true));
        drop(up);
        assert_eq!(shown(), None);
    }
}
