//! kube's watcher, made to say when it can be trusted.
//!
//! An *attempt* is one watcher: one list, and then watches that each run their full time. Anything
//! else ends the attempt, and the next one lists again. Resuming would be cheaper, but if etcd was
//! restored meanwhile, the server accepts the old version and never shows what has vanished.

mod raw;
mod service;

use std::{sync::Arc, time::Duration};

use futures::{Stream, StreamExt, channel::mpsc, stream::BoxStream};
use kube::runtime::watcher::{self, Event, watcher};
use tokio::time::{Instant, sleep};

use self::{raw::Raw, service::broke};
use super::{Cluster, Resource, versions::Rewinds};
use crate::source::{Backoff, Change, Error, Query};

const LONGEST_BACKOFF: Duration = Duration::from_secs(15);
/// An attempt that was live for this long was a success, however it ends.
const HEALTHY_AFTER: Duration = Duration::from_secs(10);

pub(super) fn changes(cluster: Cluster, query: Query) -> impl Stream<Item = Change> {
    let backoff = Backoff::up_to(LONGEST_BACKOFF);
    let watch = Watch { cluster, query, backoff, wait: None, attempt: None };
    futures::stream::unfold(watch, |mut watch| async {
        let change = watch.next().await.unwrap_or_else(|error| watch.broken(error));
        Some((change, watch))
    })
}

struct Watch {
    cluster: Cluster,
    query: Query,
    backoff: Backoff,
    /// Before the next attempt.
    wait: Option<Duration>,
    attempt: Option<Attempt>,
}

impl Watch {
    async fn next(&mut self) -> Result<Change, Error> {
        // Parsing is long work for a thread that also renews the Lease.
        tokio::task::coop::consume_budget().await;
        if let Some(wait) = self.wait.take() {
            sleep(wait).await;
        }
        let attempt = match &mut self.attempt {
            Some(attempt) => attempt,
            none => none.insert(Attempt::start(&self.cluster, &self.query).await?),
        };
        attempt.next().await
    }

    fn broken(&mut self, error: Error) -> Change {
        let live_since = self.attempt.take().and_then(|attempt| attempt.live_since);
        if live_since.is_some_and(|since| since.elapsed() >= HEALTHY_AFTER) {
            self.backoff.reset();
        }
        self.wait = Some(self.backoff.next_wait());
        Change::Broken(error)
    }
}

struct Attempt {
    resource: Arc<Resource>,
    events: BoxStream<'static, watcher::Result<Event<Raw>>>,
    /// The watcher itself does not say when the server has accepted its watch.
    opened: mpsc::Receiver<()>,
    rewinds: Rewinds,
    live_since: Option<Instant>,
}

impl Attempt {
    async fn start(cluster: &Cluster, query: &Query) -> Result<Self, Error> {
        let resource = cluster.resource(&query.kind).await?;
        let (client, opened) = service::client(cluster, query, &resource);
        // This turns off the watcher's own timeout, after which it would resume without a word.
        let config = watcher::Config::default().timeout(0);
        let events = watcher(kube::Api::all_with(client, &*resource), config).boxed();
        let rewinds = cluster.versions.rewinds(&query.kind);
        Ok(Self { resource, events, opened, rewinds, live_since: None })
    }

    async fn next(&mut self) -> Result<Change, Error> {
        loop {
            let event = tokio::select! {
                biased;
                Ok(()) = self.rewinds.changed() => {
                    return Err(broke(&self.resource, "the server's version went backwards"));
                }
                Some(()) = self.opened.next() => {
                    self.live_since = Some(Instant::now());
                    return Ok(Change::Live);
                }
                event = self.events.next() => event,
            };
            let event = event.ok_or_else(|| broke(&self.resource, "it ended"))?;
            return match event.map_err(|error| explain(&self.resource, &error))? {
                Event::Init => Ok(Change::Listing),
                Event::InitApply(raw) | Event::Apply(raw) => {
                    self.resource.parse(raw.json()).map(Change::Put)
                }
                Event::Delete(raw) => self.resource.parse(raw.json()).map(Change::Gone),
                Event::InitDone => continue,
            };
        }
    }
}

/// The service's own error if there is one. kube's may quote an object, so they are not repeated.
fn explain(resource: &Resource, error: &watcher::Error) -> Error {
    let outermost: &(dyn std::error::Error + 'static) = error;
    let mut causes = std::iter::successors(Some(outermost), |error| error.source());
    match (causes.find_map(|cause| cause.downcast_ref::<Error>()), error) {
        (Some(ours), _) => ours.clone(),
        (None, watcher::Error::WatchError(status)) => {
            broke(resource, &format!("the server answered {}", status.code))
        }
        (None, _) => broke(resource, "the reply makes no sense"),
    }
}
