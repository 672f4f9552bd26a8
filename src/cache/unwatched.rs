//! Kinds that cannot be watched, such as a cloud's, are listed again whenever a sweep asks.

use std::sync::Arc;

use futures::{
    StreamExt, TryStreamExt,
    future::ready,
    stream::{self, BoxStream},
};
use tokio::sync::{mpsc, oneshot};

use crate::source::{Change, Query, Source};

pub(super) struct Relist(mpsc::Sender<oneshot::Sender<()>>);

impl Relist {
    /// With the changes that its lists will make.
    pub(super) fn new(source: Arc<dyn Source>, query: Query) -> (Self, BoxStream<'static, Change>) {
        let (requests, mut asked) = mpsc::channel::<oneshot::Sender<()>>(1);
        let changes = stream::poll_fn(move |cx| asked.poll_recv(cx)).flat_map(move |done| {
            let items =
                source.list(&query).map_ok(Change::Put).chain(stream::iter([Ok(Change::Live)]));
            // A list ends with its first error, and is then not `Live`.
            let items = items.scan(false, |has_failed, item| {
                let change = (!*has_failed).then(|| item.unwrap_or_else(Change::Broken));
                *has_failed = matches!(change, Some(Change::Broken(_)));
                ready(change)
            });
            // This is polled only once all before it has reached the store.
            let finish = stream::once(async { done.send(()) }).filter_map(|_| ready(None));
            stream::iter([Change::Listing]).chain(items).chain(finish)
        });
        (Self(requests), changes.boxed())
    }

    /// Returns when a new list has reached the store, or has failed.
    pub(super) async fn run(&self) {
        let (done, finished) = oneshot::channel();
        // If the reflector has crashed, its subscriber has told the rule.
        let _ = self.0.send(done).await;
        let _ = finished.await;
    }
}
