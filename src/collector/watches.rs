//! One watch for each kind and namespace, whatever the number of rules that need it.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use futures::StreamExt;
use parking_lot::Mutex;
use tokio_util::task::AbortOnDropHandle;

use super::view::View;
use crate::{
    judge::Side,
    rule::Kind,
    source::{Change, Query, Source},
    telemetry::Metrics,
};

/// Rules that start together should cost one list, not one each.
const TIME_TO_GATHER: Duration = Duration::from_millis(50);

/// Only the server can apply a field selector, so rules that differ in theirs do not share.
type WatchKey = (Kind, Option<String>, Option<String>);

pub struct Watches {
    source: Arc<dyn Source>,
    metrics: Arc<Metrics>,
    running: Mutex<BTreeMap<WatchKey, Watch>>,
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
        Self { source, metrics, running: Mutex::default() }
    }

    pub fn subscribe(
        &self,
        view: &Arc<View>,
        feeds: impl Iterator<Item = (Side, Query)>,
    ) -> Subscription<'_> {
        let mut running = self.running.lock();
        for (side, query) in feeds {
            let key = (query.kind.clone(), query.namespace.clone(), query.fields.clone());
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
            let task = follow(self.source.clone(), self.metrics.clone(), shared, readers.clone());
            running
                .insert(key, Watch { readers, _task: AbortOnDropHandle::new(tokio::spawn(task)) });
        }
        Subscription { watches: self, view: view.clone() }
    }
}

impl Drop for Subscription<'_> {
    fn drop(&mut self) {
        self.watches.running.lock().retain(|(kind, namespace, _), watch| {
            let mut readers = watch.readers.lock();
            readers.retain(|reader| !Arc::ptr_eq(&reader.view, &self.view));
            if readers.is_empty() {
                self.watches.metrics.watch(
                    &kind.to_string(),
                    namespace.as_deref().unwrap_or_default(),
                    None,
                );
            }
            !readers.is_empty()
        });
    }
}

async fn follow(
    source: Arc<dyn Source>,
    metrics: Arc<Metrics>,
    query: Query,
    readers: Arc<Mutex<Vec<Reader>>>,
) {
    tokio::time::sleep(TIME_TO_GATHER).await;
    let (kind, namespace) =
        (query.kind.to_string(), query.namespace.as_deref().unwrap_or_default());
    let mut changes = source.observe(&query);
    while let Some(change) = changes.next().await {
        if !matches!(change, Change::Put(_) | Change::Gone(_)) {
            metrics.watch(&kind, namespace, Some(matches!(change, Change::Live)));
        }
        tell(&readers.lock(), &change);
    }
}

fn tell(readers: &[Reader], change: &Change) {
    for Reader { view, side, query } in readers {
        view.apply(*side, query.namespace.as_deref(), change);
    }
}
