//! One watch for each kind and namespace, whatever the number of rules that need it.

use std::{collections::BTreeMap, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures::{FutureExt, StreamExt};
use parking_lot::Mutex;
use tokio_util::task::AbortOnDropHandle;

use super::view::View;
use crate::{
    judge::Side,
    rule::Kind,
    source::{Change, Error, Query, Source},
    telemetry::Metrics,
};

/// Rules that start together should cost one list, not one each.
const TIME_TO_GATHER: Duration = Duration::from_millis(50);

/// Only the server can apply a field selector, so rules that differ in theirs do not share.
type WatchKey = (Kind, Option<String>, Option<String>);

pub struct Watches {
    source: Arc<dyn Source>,
    gauges: Arc<Gauges>,
    running: Mutex<BTreeMap<WatchKey, Watch>>,
}

struct Gauges {
    metrics: Arc<Metrics>,
    is_up: Mutex<BTreeMap<WatchKey, bool>>,
}

struct Watch {
    readers: Arc<Mutex<Vec<Reader>>>,
    _task: AbortOnDropHandle<()>,
}

struct Reader {
    view: Arc<View>,
    side: Side,
    query: Query,
}

/// Feeds a view for as long as it exists.
pub struct Subscription<'a> {
    watches: &'a Watches,
    view: Arc<View>,
}

impl Watches {
    pub fn new(source: Arc<dyn Source>, metrics: Arc<Metrics>) -> Self {
        let gauges = Arc::new(Gauges { metrics, is_up: Mutex::default() });
        Self { source, gauges, running: Mutex::default() }
    }

    pub fn subscribe(
        &self,
        view: &Arc<View>,
        feeds: impl Iterator<Item = (Side, Query)>,
    ) -> Subscription<'_> {
        let mut running = self.running.lock();
        for (side, query) in feeds {
            let key = key_of(&query);
            // No objects are stored, so a new reader takes a new list. Until that is complete the
            // other readers wait, as they would for a watch that broke.
            let others =
                running.remove(&key).map(|watch| std::mem::take(&mut *watch.readers.lock()));
            let mut readers = others.unwrap_or_default();
            let shared = Query {
                labels: query
                    .labels
                    .clone()
                    .filter(|_| readers.iter().all(|r| r.query.labels == query.labels)),
                whole: query.whole || readers.iter().any(|reader| reader.query.whole),
                ..query.clone()
            };
            readers.push(Reader { view: view.clone(), side, query });
            tell(&readers, &Change::Listing);
            let readers = Arc::new(Mutex::new(readers));
            let task = follow(self.source.clone(), self.gauges.clone(), shared, readers.clone());
            running
                .insert(key, Watch { readers, _task: AbortOnDropHandle::new(tokio::spawn(task)) });
        }
        Subscription { watches: self, view: view.clone() }
    }
}

impl Drop for Subscription<'_> {
    fn drop(&mut self) {
        self.watches.running.lock().retain(|key, watch| {
            let mut readers = watch.readers.lock();
            readers.retain(|reader| !Arc::ptr_eq(&reader.view, &self.view));
            if readers.is_empty() {
                self.watches.gauges.set(key, None);
            }
            !readers.is_empty()
        });
    }
}

impl Gauges {
    /// Watches that differ only in their field selector share a series, which is up if all are.
    fn set(&self, key: &WatchKey, is_up: Option<bool>) {
        let mut all = self.is_up.lock();
        match is_up {
            Some(is_up) => all.insert(key.clone(), is_up),
            None => all.remove(key),
        };
        let (kind, namespace, _) = key;
        let alike = all.iter().filter(|(other, _)| (&other.0, &other.1) == (kind, namespace));
        let are_up = alike.map(|(_, is_up)| *is_up).min();
        self.metrics.watch(&kind.to_string(), namespace.as_deref().unwrap_or_default(), are_up);
    }
}

fn key_of(query: &Query) -> WatchKey {
    (query.kind.clone(), query.namespace.clone(), query.fields.clone())
}

async fn follow(
    source: Arc<dyn Source>,
    gauges: Arc<Gauges>,
    query: Query,
    readers: Arc<Mutex<Vec<Reader>>>,
) {
    tokio::time::sleep(TIME_TO_GATHER).await;
    let pass_on = |change: Change| {
        if !matches!(change, Change::Put(_) | Change::Gone(_)) {
            gauges.set(&key_of(&query), Some(matches!(change, Change::Live)));
        }
        tell(&readers.lock(), &change);
    };
    let watch = source.observe(&query).map(pass_on).collect::<()>();
    // A bug must not leave the rules trusting a cache that has frozen.
    if AssertUnwindSafe(watch).catch_unwind().await.is_err() {
        let reason = format!("the watch on {} has crashed; restart Sexton", query.kind);
        pass_on(Change::Broken(Error::Unavailable(reason)));
    }
}

fn tell(readers: &[Reader], change: &Change) {
    for Reader { view, side, query } in readers {
        view.apply(*side, query.namespace.as_deref(), change);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_is_up_only_while_all_of_its_watches_are() {
        let gauges = Gauges { metrics: Arc::default(), is_up: Mutex::default() };
        let set = |fields: &str, is_up| {
            gauges.set(&(Kind::core("Pod"), None, Some(fields.into())), is_up);
            let text = gauges.metrics.render();
            text.lines()
                .find(|line| line.starts_with("sexton_watch_up{"))
                .map(|line| line.ends_with(" 1"))
        };
        let seen = [set("a", Some(false)), set("b", Some(true)), set("a", None), set("b", None)];
        assert_eq!(seen, [Some(false), Some(false), Some(true), None]);
    }
}
