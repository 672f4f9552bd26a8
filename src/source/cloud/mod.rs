//! What all clouds share: one [`Source`] over any [`Provider`].
//!
//! No cloud takes a precondition on a delete. So the resource is read and compared here, and the
//! delete follows at once or not at all.

mod api;
mod endpoint;
mod expiring;
mod listing;
mod resource;
pub(crate) mod tags;

pub(crate) use api::{Api, Body, Call, Cause, Complaint, Protocol, Reply, client, retry_after};
pub(crate) use endpoint::{Endpoint, is_loopback};
pub(crate) use expiring::Expiring;
pub(crate) use resource::Resource;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use futures::{
    StreamExt, TryFutureExt,
    stream::{self, BoxStream},
};
use serde::Deserialize;
use serde_json::Value;
use sexton_core::object::{Identity, Key, Kind, Object, Scope, Selector};
use tokio::time::{Instant, sleep, timeout};

use self::{listing::Listings, tags::Tags};
use super::{Backoff, Creation, Delete, Deletion, Error, Permit, Query, Source};

/// How long the read before a delete stands in for a precondition.
const COMPARISON_LASTS: Duration = Duration::from_secs(5);
pub(crate) const LONGEST_DELETION: Duration = Duration::from_secs(30 * 60);
const LONGEST_POLL_INTERVAL: Duration = Duration::from_secs(15);

/// The few calls that Sexton makes to a cloud.
#[async_trait]
pub(super) trait Provider: Clone + Send + Sync + 'static {
    /// The first page of a list, or the one that an earlier page gave as `next`. The cloud applies
    /// as much of `selector` as it can.
    async fn page(
        &self,
        kind: &Kind,
        selector: &Selector,
        cursor: Option<&str>,
    ) -> Result<Page, Error>;

    async fn get(&self, kind: &Kind, name: &str) -> Result<Option<Object>, Error>;

    /// Deletes whatever has the name of `live`, which was just read.
    async fn delete(
        &self,
        kind: &Kind,
        live: &Object,
        permit: Permit<'_>,
    ) -> Result<Deletion, Error>;

    /// Makes a snapshot or a disk. The field `source` holds the disk or the snapshot to make it from.
    async fn create(&self, kind: &Kind, object: &Object) -> Result<Creation, Error>;

    /// Adds tags, and leaves the others as they are.
    async fn tag(&self, kind: &Kind, name: &str, tags: Tags) -> Result<(), Error>;

    async fn why_in_use(&self, _kind: &Kind, _name: &str) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// Follows a delete that has no operation to ask.
    async fn until_gone(&self, kind: &Kind, id: &Identity) -> Result<(), Error> {
        let mut backoff = Backoff::up_to(LONGEST_POLL_INTERVAL);
        // At first a read may not show the delete yet.
        let mut has_begun = false;
        loop {
            sleep(backoff.next_wait()).await;
            let Ok(found) = self.get(kind, id.key.name()).await else { continue };
            let Some(object) = found.filter(|object| object.uid() == id.uid) else { return Ok(()) };
            if has_begun && !object.is_terminating() {
                let reason =
                    format!("{kind} {} is no longer being deleted, yet still there", id.key);
                return Err(Error::Unavailable(reason));
            }
            has_begun = object.is_terminating();
        }
    }
}

pub(super) struct Page {
    pub objects: Vec<Object>,
    /// An empty page may have a next one too.
    pub next: Option<String>,
}

/// A delete that was accepted, and is over when `end` is.
pub(super) fn started(end: impl Future<Output = Result<(), Error>> + Send + 'static) -> Deletion {
    Deletion::Started(Box::pin(async {
        timeout(LONGEST_DELETION, end).await.unwrap_or_else(|_| {
            let minutes = LONGEST_DELETION.as_secs() / 60;
            Err(Error::Unavailable(format!("the delete has not ended in {minutes} minutes")))
        })
    }))
}

pub(super) fn source(provider: impl Provider) -> Arc<dyn Source> {
    Arc::new(Cloud { provider, listings: Arc::default() })
}

/// The labels that an object or a patch gives.
pub(super) fn labels_of(object: &Value) -> Tags {
    Tags::deserialize(&object["metadata"]["labels"]).unwrap_or_default()
}

#[derive(Clone)]
struct Cloud<P> {
    provider: P,
    listings: Arc<Listings>,
}

#[async_trait]
impl<P: Provider> Source for Cloud<P> {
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
        self.provider
            .delete(kind, &live, &|| compared.elapsed() < COMPARISON_LASTS && permit())
            .await
    }

    async fn create(&self, kind: &Kind, object: &Object, dry_run: bool) -> Result<Creation, Error> {
        if dry_run { Ok(Creation::Created) } else { self.provider.create(kind, object).await }
    }

    async fn patch(&self, kind: &Kind, key: &Key, patch: &Value) -> Result<(), Error> {
        self.provider.tag(kind, key.name(), labels_of(patch)).await
    }

    async fn why_in_use(&self, kind: &Kind, key: &Key) -> Result<Option<String>, Error> {
        self.provider.why_in_use(kind, key.name()).await
    }
}
