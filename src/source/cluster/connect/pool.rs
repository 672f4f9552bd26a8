//! Connections to the API server, which are not used again once one of them may have gone silent.
//!
//! A load balancer that has lost its backend may go on acknowledging TCP. HTTP/2 finds that out by
//! pings. HTTP/1.1 cannot, so the sign is a request that its sender gave up on.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use http::{Request, Response};
use http_body::Frame;
use hyper::body::Incoming;
use hyper_util::{
    client::legacy::{Client, Error, connect::Connect},
    rt::{TokioExecutor, TokioTimer},
};
use kube::client::Body;
use parking_lot::Mutex;
use tokio::time::Instant;

const PING_AFTER: Duration = Duration::from_secs(10);
const PING_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection that has been idle for longer may have gone silent unnoticed.
const LONGEST_IDLE: Duration = Duration::from_secs(10);
/// A request that is dropped sooner was merely not needed. The elector waits 4 s.
const GIVEN_UP_AFTER: Duration = Duration::from_secs(3);
/// hyper puts all of a client's requests on one HTTP/2 connection, and a server takes only 100 at
/// once. Beyond that the Lease would queue behind watches.
const REQUESTS_PER_CLIENT: usize = 64;
/// How much of one reply may wait unread.
const STREAM_WINDOW: u32 = 512 << 10;

pub(super) struct Pool<C> {
    connector: C,
    /// Each request under way holds a reference to its client.
    clients: Mutex<Vec<Arc<Client<C, Body>>>>,
}

impl<C: Connect + Clone + Send + Sync + 'static> Pool<C> {
    pub(super) fn new(connector: C) -> Arc<Self> {
        Arc::new(Self { connector, clients: Mutex::default() })
    }

    pub(super) async fn send(
        self: Arc<Self>,
        request: Request<Body>,
    ) -> Result<Response<ReplyBody<C>>, Error> {
        let client = self.client_with_room();
        let exchange = Exchange { pool: self, client, began: Instant::now(), is_complete: false };
        let response = exchange.client.request(request).await?;
        Ok(response.map(|body| ReplyBody { body, exchange }))
    }

    /// Requests under way keep their connections. Later ones get new ones.
    pub(super) fn retire_connections(&self) {
        self.clients.lock().clear();
    }

    fn client_with_room(&self) -> Arc<Client<C, Body>> {
        let mut clients = self.clients.lock();
        if let Some(client) = clients.iter().find(|it| Arc::strong_count(it) <= REQUESTS_PER_CLIENT)
        {
            return client.clone();
        }
        let client = Client::builder(TokioExecutor::new())
            .timer(TokioTimer::new())
            .pool_timer(TokioTimer::new())
            .pool_idle_timeout(LONGEST_IDLE)
            .http2_keep_alive_interval(PING_AFTER)
            .http2_keep_alive_timeout(PING_TIMEOUT)
            .http2_initial_stream_window_size(STREAM_WINDOW)
            // So that no reply waits for another to be read.
            .http2_initial_connection_window_size(STREAM_WINDOW * REQUESTS_PER_CLIENT as u32)
            .build(self.connector.clone());
        let client = Arc::new(client);
        clients.push(client.clone());
        client
    }
}

/// One request, until the end of its reply.
struct Exchange<C> {
    pool: Arc<Pool<C>>,
    client: Arc<Client<C, Body>>,
    began: Instant,
    is_complete: bool,
}

impl<C> Drop for Exchange<C> {
    fn drop(&mut self) {
        if self.is_complete || self.began.elapsed() < GIVEN_UP_AFTER {
            return;
        }
        // Requests under way keep their connections. Later ones get new ones.
        let mut clients = self.pool.clients.lock();
        if clients.iter().any(|client| Arc::ptr_eq(client, &self.client)) {
            clients.clear();
        }
    }
}

pub(super) struct ReplyBody<C> {
    body: Incoming,
    exchange: Exchange<C>,
}

impl<C> http_body::Body for ReplyBody<C> {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Self::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        self.exchange.is_complete = frame.is_none();
        Poll::Ready(frame)
    }
}
