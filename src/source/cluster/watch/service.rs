//! What the watcher takes for the API server.
//!
//! The watcher decides when to list and from which version to watch. This service makes those
//! requests as Sexton makes all others: with the query's selectors, in pages sized by bytes, within
//! `--qps`, and with Sexton's own errors. It turns each bad end of a watch into an error, because
//! the watcher would resume in silence.

use std::{ops::Range, sync::Arc, time::Duration};

use bytes::Bytes;
use futures::{
    SinkExt, Stream, StreamExt, TryStreamExt,
    channel::mpsc,
    stream::{self, BoxStream},
};
use http::{Request, Response};
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use kube::{Client, client::Body};
use tokio::{
    sync::Mutex,
    time::{Instant, timeout_at},
};

use crate::source::{
    Error, Query,
    cluster::{
        Cluster, Resource,
        list::{Pages, selected},
    },
};

/// Short, because over HTTP/1.1 only a missing end shows that a quiet watch has gone silent.
const LIFETIME_SECONDS: Range<u64> = 20..26;
/// A connection that says nothing for this long after its watch's time is dead.
const OVERDUE: Duration = Duration::from_secs(5);

type Chunks = BoxStream<'static, Result<Bytes, Error>>;

/// A client for one watcher, and a channel that says when its first watch is open.
pub(super) fn client(
    cluster: &Cluster,
    query: &Query,
    resource: &Arc<Resource>,
) -> (Client, mpsc::Receiver<()>) {
    let (on_open, opened) = mpsc::channel(0);
    let service = Arc::new(Mutex::new(WatchService {
        pages: Pages::new(cluster.clone(), query.clone(), resource.clone()),
        cluster: cluster.clone(),
        query: query.clone(),
        resource: resource.clone(),
        on_open: Some(on_open),
    }));
    let answer = move |request: Request<Body>| {
        let service = service.clone();
        async move {
            let chunks = service.lock().await.answer(request).await?;
            Ok::<_, Error>(Response::new(StreamBody::new(chunks.map_ok(Frame::data))))
        }
    };
    (Client::new(tower::service_fn(answer), ""), opened)
}

struct WatchService {
    cluster: Cluster,
    query: Query,
    resource: Arc<Resource>,
    pages: Pages,
    /// `None` once the first watch is open.
    on_open: Option<mpsc::Sender<()>>,
}

impl WatchService {
    async fn answer(&mut self, request: Request<Body>) -> Result<Chunks, Error> {
        let parameters = request.uri().query().unwrap_or_default().as_bytes();
        // The watcher's lists are consistent, so only its watches name a version.
        match form_urlencoded::parse(parameters).find(|(name, _)| name == "resourceVersion") {
            Some((_, version)) => self.watch(&version).await,
            None => {
                let page = self.pages.next().await?;
                Ok(stream::iter(page.map(|page| Ok(page.body))).boxed())
            }
        }
    }

    async fn watch(&mut self, version: &str) -> Result<Chunks, Error> {
        let Self { cluster, query, resource, on_open, .. } = self;
        cluster.versions.note(&query.kind, version);
        let seconds = fastrand::u64(LIFETIME_SECONDS);
        let call = selected(resource.watch(query.namespace.as_deref().unwrap_or_default()), query)
            .with("resourceVersion", Some(version))
            .with("allowWatchBookmarks", Some(true))
            .with("timeoutSeconds", Some(seconds));
        // A watch that goes on must not queue behind a sweep, since its cache counts as live.
        if on_open.is_some() {
            cluster.api.take_turn().await;
        }
        let sent = Instant::now();
        let body = match cluster.api.open_now(&call).await? {
            Ok(body) => body,
            Err(reply) => return Err(cluster.failure(&query.kind, &reply).await),
        };
        if let Some(mut on_open) = on_open.take() {
            // This waits until it has been heard, so that no event overtakes it.
            on_open.send(()).await.ok();
        }
        let lifetime = Duration::from_secs(seconds);
        let end = sent + lifetime..Instant::now() + lifetime;
        Ok(until_its_end(resource.clone(), body, end).boxed())
    }
}

/// The body of a watch that the server should end within `end`. Any other end is an error.
fn until_its_end(
    resource: Arc<Resource>,
    body: Body,
    end: Range<Instant>,
) -> impl Stream<Item = Result<Bytes, Error>> {
    stream::try_unfold((resource, body, end), |(resource, mut body, end)| async {
        match timeout_at(end.end.max(Instant::now()) + OVERDUE, body.frame()).await {
            Ok(Some(Ok(frame))) => {
                Ok(Some((frame.into_data().unwrap_or_default(), (resource, body, end))))
            }
            Ok(None) if Instant::now() >= end.start => Ok(None),
            Ok(None | Some(Err(_))) => Err(broke(&resource, "the connection was closed")),
            Err(_) => Err(broke(&resource, "the connection went silent")),
        }
    })
}

pub(super) fn broke(resource: &Resource, cause: &str) -> Error {
    Error::Unavailable(format!("the watch on {} broke: {cause}", resource.plural))
}
