//! What each call of a [`Source`] asks of the API server.

use std::sync::Arc;

use async_trait::async_trait;
use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use http::StatusCode;
use serde_json::{Value, json};
use sexton_core::{
    object::{Key, Kind, Object, Scope},
    rule::Schemas,
};

use super::{Cluster, create, kinds, list, watch};
use crate::source::{Change, Creation, Delete, Deletion, Error, Kinds, Permit, Query, Source};

#[async_trait]
impl Source for Cluster {
    async fn discover(&self, kind: &Kind) -> Result<Scope, Error> {
        Ok(self.discovery.fresh(&self.api, kind).await?.scope)
    }

    async fn kinds(&self) -> Result<Kinds, Error> {
        kinds::all(self).await
    }

    async fn meant(&self, kind: &Kind) -> Option<Kind> {
        self.spellings.meant(&self.api, kind).await
    }

    async fn schemas(&self, kind: &Kind) -> Result<Option<Arc<Schemas>>, Error> {
        self.spellings.schemas(&self.api, &*self.resource(kind).await?).await.map(Some)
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

    async fn may(&self, verb: &str, kind: &Kind, namespace: &str) -> bool {
        self.permits(verb, kind, namespace, "").await != Ok(false)
    }

    async fn write_status(&self, kind: &Kind, object: &Object) -> Result<bool, Error> {
        create::write_status(self, kind, object).await
    }

    async fn patch(&self, kind: &Kind, key: &Key, patch: &Value) -> Result<(), Error> {
        let call = self.resource(kind).await?.patch(key.namespace(), key.name(), patch)?;
        self.api.fetch(&call).await?.success().map(drop)
    }
}
