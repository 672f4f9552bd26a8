//! Requests to the API server: rate limit, timeout, metrics, and what a reply means.
//!
//! This stands on kube's client rather than its `Api`, which hides the `Date` header, takes any
//! 404 for "not found", and logs a body that it cannot decode.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use http::{HeaderMap, Method, Request, Response, StatusCode, header};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use jiff::fmt::rfc2822::DateTimeParser;
use kube::{Client, client::Body};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::limiter::Limiter;
use crate::{
    source::{Error, ServerClock},
    telemetry::Metrics,
};

const SERVER: &str = "the API server";
const TIMEOUT: Duration = Duration::from_secs(30);
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(60);
const THROTTLED_TRIES: usize = 3;

#[derive(Clone)]
pub struct Api {
    client: Client,
    limiter: Arc<Limiter>,
    clock: Arc<ServerClock>,
    metrics: Arc<Metrics>,
}

/// A request that has not been sent. [`super::Resource`] makes them.
pub struct Call {
    pub(super) verb: &'static str,
    /// What RBAC calls it, such as `jobs.batch in namespace a`.
    pub(super) what: String,
    pub(super) path: String,
    pub(super) parameters: Vec<(&'static str, String)>,
    pub(super) body: Bytes,
    pub(super) whole: bool,
    /// In bytes. A larger reply is dropped, and reads as 413.
    pub(super) largest_reply: usize,
}

pub struct Reply {
    pub status: StatusCode,
    pub(super) body: Bytes,
    retry_after: Duration,
    attempt: String,
}

impl Api {
    pub fn new(client: Client, qps: u32, metrics: Arc<Metrics>) -> Self {
        Self { client, limiter: Arc::new(Limiter::new(qps)), clock: Arc::default(), metrics }
    }

    /// For the Lease and for state, which must not queue behind a sweep.
    pub fn unthrottled(&self) -> Self {
        Self { limiter: Arc::new(Limiter::new(0)), ..self.clone() }
    }

    pub fn clock(&self) -> Arc<ServerClock> {
        self.clock.clone()
    }

    /// The Pod's namespace, or outside a cluster the context's.
    pub fn default_namespace(&self) -> &str {
        self.client.default_namespace()
    }

    pub(super) async fn take_turn(&self) {
        self.limiter.take_turn().await;
    }

    /// Sends a call in its turn, and again if the server says that it has too many requests.
    pub async fn fetch(&self, call: &Call) -> Result<Reply, Error> {
        let mut tries = 1;
        loop {
            self.take_turn().await;
            let reply = self.send_now(call).await?;
            reply.wait_if_throttled(call).await;
            if reply.status != StatusCode::TOO_MANY_REQUESTS || tries == THROTTLED_TRIES {
                return Ok(reply);
            }
            tries += 1;
        }
    }

    pub(super) async fn send_now(&self, call: &Call) -> Result<Reply, Error> {
        in_time(call, async { self.read_reply(call, self.begin(call).await?).await }).await
    }

    /// Starts a call whose successful reply does not end.
    pub(super) async fn open(&self, call: &Call) -> Result<Result<Body, Reply>, Error> {
        self.take_turn().await;
        let response = in_time(call, self.begin(call)).await?;
        if response.status().is_success() {
            return Ok(Ok(response.into_body()));
        }
        let reply = in_time(call, self.read_reply(call, response)).await?;
        reply.wait_if_throttled(call).await;
        Ok(Err(reply))
    }

    async fn begin(&self, call: &Call) -> Result<Response<Body>, Error> {
        let response = self.client.send(call.request()?).await;
        self.metrics.request(
            "kubernetes",
            call.verb,
            response.as_ref().ok().map(|r| r.status().as_u16()),
        );
        let response = response.map_err(|error| Error::unreachable(SERVER, &error))?;
        let date = response.headers().get(header::DATE);
        if let Some(Ok(date)) =
            date.map(|date| DateTimeParser::new().parse_timestamp(date.as_bytes()))
        {
            self.clock.hear(date);
        }
        Ok(response)
    }

    async fn read_reply(&self, call: &Call, response: Response<Body>) -> Result<Reply, Error> {
        let (status, retry_after) = (response.status(), retry_after(response.headers()));
        if status == StatusCode::TOO_MANY_REQUESTS && !call.is_for_a_whole_kind() {
            self.limiter.hold_off(retry_after);
        }
        let (status, body) =
            match Limited::new(response.into_body(), call.largest_reply).collect().await {
                Ok(body) => (status, body.to_bytes()),
                Err(error) if error.is::<LengthLimitError>() => {
                    (StatusCode::PAYLOAD_TOO_LARGE, Bytes::new())
                }
                Err(error) => return Err(Error::unreachable(SERVER, &*error)),
            };
        Ok(Reply { status, body, retry_after, attempt: format!("{} {}", call.verb, call.what) })
    }
}

async fn in_time<T>(
    call: &Call,
    exchange: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    tokio::time::timeout(TIMEOUT, exchange).await.unwrap_or_else(|_| {
        Err(Error::Unavailable(format!(
            "cannot {} {}: no answer in {TIMEOUT:?}",
            call.verb, call.what
        )))
    })
}

fn retry_after(headers: &HeaderMap) -> Duration {
    let seconds =
        headers.get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    Duration::from_secs(seconds.unwrap_or(1).max(1)).min(LONGEST_RETRY_AFTER)
}

impl Call {
    /// Adds a query parameter, if there is a value.
    pub fn with(mut self, name: &'static str, value: Option<impl ToString>) -> Self {
        self.parameters.extend(value.map(|value| (name, value.to_string())));
        self
    }

    /// If false, asks for metadata only.
    pub fn whole(self, whole: bool) -> Self {
        Self { whole, ..self }
    }

    pub fn dry_run(self, dry_run: bool) -> Self {
        self.with("dryRun", dry_run.then_some("All"))
    }

    pub fn subresource(self, name: &str) -> Self {
        Self {
            path: format!("{}/{name}", self.path),
            what: format!("the {name} of {}", self.what),
            ..self
        }
    }

    /// The server throttles these for as long as its cache of the one kind is not ready, which
    /// must not hold up the rules of other kinds.
    fn is_for_a_whole_kind(&self) -> bool {
        matches!(self.verb, "list" | "watch")
    }

    fn request(&self) -> Result<Request<Body>, Error> {
        let (method, content_type) = match self.verb {
            "create" => (Method::POST, "application/json"),
            "update" => (Method::PUT, "application/json"),
            "patch" => (Method::PATCH, "application/merge-patch+json"),
            "delete" => (Method::DELETE, "application/json"),
            _ => (Method::GET, "application/json"),
        };
        let accept = match (self.whole, self.verb) {
            (true, _) => "application/json",
            (false, "list") => {
                "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"
            }
            (false, _) => {
                "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json"
            }
        };
        let mut uri = self.path.clone();
        if !self.parameters.is_empty() {
            uri.push('?');
            let query_starts = uri.len();
            form_urlencoded::Serializer::for_suffix(&mut uri, query_starts)
                .extend_pairs(&self.parameters);
        }
        let request = Request::builder().method(method).uri(uri);
        let request =
            request.header(header::ACCEPT, accept).header(header::CONTENT_TYPE, content_type);
        request
            .body(self.body.clone().into())
            .map_err(|error| Error::Refused(format!("cannot {} {}: {error}", self.verb, self.what)))
    }
}

impl Reply {
    async fn wait_if_throttled(&self, call: &Call) {
        if self.status == StatusCode::TOO_MANY_REQUESTS && call.is_for_a_whole_kind() {
            tokio::time::sleep(self.retry_after).await;
        }
    }

    pub fn success(self) -> Result<Self, Error> {
        if self.status.is_success() { Ok(self) } else { Err(self.error()) }
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(&self.body).map_err(|_| self.garbled())
    }

    /// Says nothing of the body, which may be a Secret.
    pub(super) fn garbled(&self) -> Error {
        Error::Unavailable(format!("cannot {}: the reply makes no sense", self.attempt))
    }

    /// A 404 also answers for a kind that is not served. Only one that names the object is proof.
    pub fn proves_absence_of(&self, name: &str) -> bool {
        let names_it =
            |status: Value| status["reason"] == "NotFound" && status["details"]["name"] == name;
        self.status == StatusCode::NOT_FOUND && self.json().is_ok_and(names_it)
    }

    pub fn error(&self) -> Error {
        let status: Value = self.json().unwrap_or_default();
        let message: String =
            match status["message"].as_str().filter(|_| status["kind"] == "Status") {
                Some(message) => message.chars().take(500).collect(),
                None => self.status.canonical_reason().unwrap_or_default().to_owned(),
            };
        let (attempt, code) = (&self.attempt, self.status.as_u16());
        let reason = format!("cannot {attempt}: {message} ({code})");
        match code {
            401 => Error::Refused(format!(
                "cannot {attempt}: the API server does not accept the credentials (401)"
            )),
            403 if message.contains("admission") || message.contains("denied request") => {
                Error::Refused(reason)
            }
            403 if attempt.starts_with("create") && !message.contains("cannot create") => {
                Error::Refused(reason)
            }
            403 => Error::Refused(format!(
                "no permission to {attempt} (403); `sexton rbac` prints what is needed"
            )),
            429 => Error::Throttled { reason, retry_after: self.retry_after },
            400..500 if code != 408 => Error::Refused(reason),
            _ => Error::Unavailable(reason),
        }
    }
}
