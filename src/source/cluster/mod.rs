//! A Kubernetes cluster as a [`Source`].

mod api;
mod call;
mod connect;
mod create;
mod discovery;
mod kinds;
mod limiter;
mod list;
mod pool;
mod remembered;
mod reply;
mod resolve;
mod resource;
mod review;
mod shared_request;
mod spelling;
mod transport;
mod versions;
mod watch;

pub use api::Api;
pub(crate) use call::Call;
pub(crate) use connect::ConnectError;
pub use connect::connect;
pub(crate) use resource::Resource;
pub(crate) use review::ClusterId;

use std::sync::Arc;

use async_trait::async_trait;
use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use http::StatusCode;
use serde_json::{Value, json};
use sexton_core::{
    object::{Key, Kind, Object, Scope},
    rule::Schemas,
};

use self::{discovery::Discovery, reply::Reply, spelling::Spellings, versions::Versions};
use super::{Change, Creation, Delete, Deletion, Error, Kinds, Permit, Query, Source};

#[derive(Clone)]
pub struct Cluster {
    api: Api,
    discovery: Arc<Discovery>,
    versions: Arc<Versions>,
    spellings: Spellings,
}

impl Cluster {
    pub fn new(api: Api) -> Self {
        Self {
            api,
            discovery: Arc::default(),
            versions: Arc::default(),
            spellings: Spellings::default(),
        }
    }

    /// The same cluster, reached without waiting for `--qps`.
    pub fn unthrottled(&self) -> Self {
        Self { api: self.api.unthrottled(), ..self.clone() }
    }

    pub fn api(&self) -> &Api {
        &self.api
    }

    /// Where a kind is served, as last discovered.
    pub async fn resource(&self, kind: &Kind) -> Result<Arc<Resource>, Error> {
        self.discovery.cached(&self.api, kind).await
    }

    /// The error for a reply that is not a success. A 404 that names no object means that the
    /// kind has moved or gone.
    async fn failure(&self, kind: &Kind, reply: &Reply) -> Error {
        if reply.status == StatusCode::NOT_FOUND
            && let Err(error) = self.discovery.fresh(&self.api, kind).await
        {
            return error;
        }
        reply.error()
    }
}

#[async_trait]
impl Source for Cluster {
    async fn discover(&self, kind: &Kind) -> Result<Scope, Error> {
        Ok(self.discovery.fresh(&self.api, kind).await?.scope)
    }

    async fn kinds(&self) -> Result<Kinds, Error> {
        kinds::all(self).await
    }

    async fn meant(&self, kind: &Kind) -> Option<Kind> {
        spelling::meant(self, kind).await
    }

    async fn schemas(&self, kind: &Kind) -> Result<Option<Arc<Schemas>>, Error> {
        spelling::schemas(self, kind).await.map(Some)
    }

    fn list(&self, query: &Query) -> BoxStream<'static, Result<Object, Error>> {
        list::objects(self.clone(), query.clone()).boxed()
    }

    async fn read(&self, query: &Query, name: &str) -> Result<Option<Object>, Error> {
        if let Some(fields) = &query.fields {
            // Only the server knows what a field selector means, and only in a list.
            let name = name.replace('\\', r"\\").replace(',', r"\,").replace('=', r"\=");
            let fields = Some(format!("{fields},metadata.name={name}"));
            return self.list(&Query { fields, labels: None, ..query.clone() }).try_next().await;
        }
        let resource = self.resource(&query.kind).await?;
        let call = resource.get(query.namespace.as_deref().unwrap_or_default(), name)?;
        let reply = self.api.fetch(&call.whole(query.whole)).await?;
        if reply.status.is_success() {
            resource.parse(&reply.body).map(Some)
        } else if reply.proves_absence_of(name) {
            Ok(None)
        } else {
            Err(self.failure(&query.kind, &reply).await)
        }
    }

    fn observe(&self, query: &Query) -> BoxStream<'static, Change> {
        watch::changes(self.clone(), query.clone()).boxed()
    }

    async fn delete(&self, order: &Delete<'_>, permit: Permit<'_>) -> Result<Deletion, Error> {
        let key = &order.id.key;
        let options = json!({
            "preconditions": {"uid": order.id.uid, "resourceVersion": order.version},
            "propagationPolicy": order.propagation,
            "gracePeriodSeconds": order.grace_period_seconds,
        });
        let resource = self.resource(order.kind).await?;
        let call = resource.delete(key.namespace(), key.name(), &options)?;

        self.api.take_turn().await;
        if !permit() {
            return Ok(Deletion::Withheld);
        }
        let reply = self.api.send_bounded(call).await?;
        match reply.status {
            status if status.is_success() => Ok(Deletion::Done),
            StatusCode::CONFLICT => Ok(Deletion::Conflict),
            _ if reply.proves_absence_of(key.name()) => Ok(Deletion::AlreadyGone),
            _ => Err(self.failure(order.kind, &reply).await),
        }
    }

    async fn create(&self, kind: &Kind, object: &Object, dry_run: bool) -> Result<Creation, Error> {
        create::object(self, kind, object, dry_run).await
    }

    async fn patch(&self, kind: &Kind, key: &Key, patch: &Value) -> Result<(), Error> {
        let call = self.resource(kind).await?.patch(key.namespace(), key.name(), patch)?;
        self.api.fetch(&call).await?.success().map(drop)
    }
}
