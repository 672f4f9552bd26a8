//! What all clouds share: one [`Source`] over any [`Provider`].
//!
//! No cloud takes a precondition on a delete. So the resource is read and compared here, and the
//! delete follows at once or not at all.

mod api;
mod endpoint;
mod expiring;
mod listing;
mod provider;
mod resource;
pub(crate) mod tags;

use std::{sync::Arc, time::Duration};

pub(crate) use api::{Api, Call, Complaint, Fault, Payload, Protocol, Reply, client, retry_after};
use async_trait::async_trait;
pub(crate) use endpoint::{Endpoint, is_loopback};
pub(crate) use expiring::Expiring;
use futures::{
    StreamExt, TryFutureExt,
    stream::{self, BoxStream},
};
pub(crate) use provider::LONGEST_DELETION;
pub(super) use provider::{Page, Provider, started};
pub(crate) use resource::CloudResource;
use serde::Deserialize;
use serde_json::Value;
use sexton_core::object::{Key, Kind, Object, Scope};
use tokio::time::Instant;

use self::{listing::Listings, tags::Tags};
use super::{Creation, Delete, Deletion, Error, Permit, Query, Source};

/// How long the read before a delete stands in for a precondition.
const COMPARISON_LASTS: Duration = Duration::from_secs(5);

pub(super) fn source(provider: impl Provider) -> Arc<dyn Source> {
    Arc::new(CloudSource { provider, listings: Arc::default() })
}

/// The labels that an object or a patch gives.
pub(super) fn labels_of(object: &Value) -> Tags {
    Tags::deserialize(&object["metadata"]["labels"]).unwrap_or_default()
}

#[derive(Clone)]
struct CloudSource<P> {
    provider: P,
    listings: Arc<Listings>,
}

#[async_trait]
impl<P: Provider> Source for CloudSource<P> {
    async fn discover(&self, _: &Kind) -> Result<Scope, Error> {
        Ok(Scope::Cluster)
    }

    fn list(&self, query: &Query) -> BoxStream<'static, Result<Object, Error>> {
        let (Self { provider, listings }, query) = (self.clone(), query.clone());
        let objects = async move { listings.list(&provider, &query).await };
        objects.map_ok(|objects| stream::iter(objects).map(Ok)).try_flatten_stream().boxed()
    }

    async fn read(&self, query: &Query, name: &str) -> Result<Option<Object>, Error> {
        self.provider.get(&query.kind, name).await
    }

    async fn delete(&self, order: &Delete<'_>, permit: Permit<'_>) -> Result<Deletion, Error> {
        let Delete { kind, id, version, .. } = *order;
        let Some(live) = self.provider.get(kind, id.key.name()).await? else {
            return Ok(Deletion::AlreadyGone);
        };
        let compared = Instant::now();
        if live.uid() == "".into() {
            return Err(Error::Refused(format!(
                "this {kind} has no unique ID, so it cannot be told from another of its name"
            )));
        }
        if live.uid() != id.uid || live.version() != version || live.is_terminating() {
            return Ok(Deletion::Conflict);
        }
        let permit = || compared.elapsed() < COMPARISON_LASTS && permit();
        self.provider.delete(kind, &live, &permit).await
    }

    async fn create(&self, kind: &Kind, object: &Object, dry_run: bool) -> Result<Creation, Error> {
        self.provider.create(kind, object, dry_run).await
    }

    async fn patch(&self, kind: &Kind, key: &Key, patch: &Value) -> Result<(), Error> {
        self.provider.tag(kind, key.name(), labels_of(patch)).await
    }

    async fn why_in_use(&self, kind: &Kind, key: &Key) -> Result<Option<String>, Error> {
        self.provider.why_in_use(kind, key.name()).await
    }
}
