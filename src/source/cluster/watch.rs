//! A list and then a watch, mended for ever, that says when it can be trusted.
//!
//! kube's watcher cannot say that it has recovered until something changes, and a rule that is
//! blind until then would never collect in a quiet cluster.

use std::time::Duration;

use bytes::BytesMut;
use futures::Stream;
use http::StatusCode;
use http_body_util::BodyExt;
use kube::client::Body;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use tokio::time::{Instant, sleep, timeout_at};

use super::{
    Cluster, Resource,
    list::{List, selected},
};
use crate::{
    judge::Object,
    source::{Backoff, Change, Error, Query},
};

const LONGEST_BACKOFF: Duration = Duration::from_secs(15);
/// A watch that has lasted this long was a success, however it ends.
const HEALTHY_AFTER: Duration = Duration::from_secs(10);
const LIFETIME_SECONDS: std::ops::Range<u64> = 240..290;
/// A connection that outlives its watch by this much is dead.
const OVERDUE: Duration = Duration::from_secs(15);

pub fn changes(cluster: Cluster, query: Query) -> impl Stream<Item = Change> {
    let watch = Watch { cluster, query, version: None, backoff: Backoff::up_to(LONGEST_BACKOFF) };
    futures::stream::unfold((watch, Phase::Starting), |(mut watch, phase)| async {
        let (change, phase) = watch.step(phase).await.unwrap_or_else(|error| watch.broken(error));
        Some((change, (watch, phase)))
    })
}

struct Watch {
    cluster: Cluster,
    query: Query,
    /// Where to go on from. `None` takes a new list.
    version: Option<String>,
    backoff: Backoff,
}

enum Phase {
    Starting,
    Listing(Box<List>),
    Watching(Box<Events>),
    Broken,
}

struct Events {
    resource: std::sync::Arc<Resource>,
    body: Body,
    unread: BytesMut,
    opened: Instant,
    lifetime: Duration,
}

#[derive(Deserialize)]
struct Event<T = Object> {
    r#type: String,
    object: T,
}

type Step = Result<(Change, Phase), Error>;

impl Watch {
    async fn step(&mut self, phase: Phase) -> Step {
        match phase {
            Phase::Starting => self.start().await,
            Phase::Broken => {
                sleep(self.backoff.next_wait()).await;
                self.start().await
            }
            Phase::Listing(mut list) => match list.next().await? {
                Some(object) => Ok((Change::Put(object), Phase::Listing(list))),
                None => {
                    self.version = Some(list.version().to_owned());
                    self.start().await
                }
            },
            Phase::Watching(events) => self.follow(events).await,
        }
    }

    fn broken(&mut self, error: Error) -> (Change, Phase) {
        // Readers may let go of what they knew when they are refused, or the kind goes.
        if !matches!(error, Error::Unavailable(_) | Error::Throttled { .. }) {
            self.version = None;
        }
        (Change::Broken(error), Phase::Broken)
    }

    async fn start(&mut self) -> Step {
        if self.version.is_none() {
            let list = List::new(self.cluster.clone(), self.query.clone());
            return Ok((Change::Listing, Phase::Listing(Box::new(list))));
        }
        Ok((Change::Live, Phase::Watching(self.open().await?)))
    }

    async fn open(&mut self) -> Result<Box<Events>, Error> {
        let resource = self.cluster.resource(&self.query.kind).await?;
        let seconds = fastrand::u64(LIFETIME_SECONDS);
        let call = selected(
            resource.watch(self.query.namespace.as_deref().unwrap_or_default()),
            &self.query,
        )
        .with("resourceVersion", self.version.as_ref())
        .with("allowWatchBookmarks", Some(true))
        .with("timeoutSeconds", Some(seconds));
        self.cluster.api.take_turn().await;
        let opened = Instant::now();
        match self.cluster.api.open_now(&call).await? {
            Ok(body) => {
                let lifetime = Duration::from_secs(seconds);
                Ok(Box::new(Events { resource, body, unread: BytesMut::new(), opened, lifetime }))
            }
            Err(reply) => {
                // These say that it cannot go on from that version.
                if matches!(
                    reply.status,
                    StatusCode::GONE | StatusCode::NOT_FOUND | StatusCode::GATEWAY_TIMEOUT
                ) {
                    self.version = None;
                }
                Err(self.cluster.failure(&self.query.kind, &reply).await)
            }
        }
    }

    async fn follow(&mut self, mut events: Box<Events>) -> Step {
        loop {
            tokio::task::coop::consume_budget().await;
            let event = events.next().await;
            if events.opened.elapsed() >= HEALTHY_AFTER {
                self.backoff.reset();
            }
            let Some(Event { r#type, object }) = event? else {
                events = self.open().await?;
                continue;
            };
            self.version = object.0["metadata"]["resourceVersion"].as_str().map(str::to_owned);
            let change = match r#type.as_str() {
                "ADDED" | "MODIFIED" => events.resource.adopt(object).map(Change::Put),
                "DELETED" => events.resource.adopt(object).map(Change::Gone),
                "BOOKMARK" if self.version.is_some() => continue,
                _ => Err(events.broke(&format!(
                    "the server answered {}",
                    object.0["code"].as_u64().unwrap_or(500)
                ))),
            };
            return Ok((change.inspect_err(|_| self.version = None)?, Phase::Watching(events)));
        }
    }
}

impl Event {
    fn parse(line: &[u8]) -> Self {
        let too_deep = |_| {
            serde_json::from_slice(line).map(|Event::<&RawValue> { r#type, object }| Self {
                r#type,
                object: Object::stand_in(object.get().as_bytes()),
            })
        };
        // One that cannot be read at all counts as an error event, which forces a new list.
        serde_json::from_slice(line)
            .or_else(too_deep)
            .unwrap_or_else(|_| Self { r#type: "ERROR".into(), object: Object(Value::Null) })
    }
}

impl Events {
    /// `None` when the watch has run its time.
    async fn next(&mut self) -> Result<Option<Event>, Error> {
        let mut searched = 0;
        loop {
            if let Some(at) = self.unread.iter().skip(searched).position(|byte| *byte == b'\n') {
                let line = self.unread.split_to(searched + at + 1);
                return Ok(Some(Event::parse(&line)));
            }
            searched = self.unread.len();
            match timeout_at(self.opened + self.lifetime + OVERDUE, self.body.frame()).await {
                Ok(Some(Ok(frame))) => self.unread.extend(frame.into_data().ok()),
                Ok(None) if self.opened.elapsed() >= self.lifetime => return Ok(None),
                Ok(None | Some(Err(_))) => return Err(self.broke("the connection was closed")),
                Err(_) => return Err(self.broke("the connection went silent")),
            }
        }
    }

    fn broke(&self, cause: &str) -> Error {
        Error::Unavailable(format!("the watch on {} broke: {cause}", self.resource.plural))
    }
}
