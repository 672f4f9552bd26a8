//! The world, as the collector reaches it: a [`Source`] of objects and a [`Clock`].

pub(crate) mod aws;
pub(crate) mod azure;
mod backoff;
mod clock;
pub(crate) mod cloud;
pub mod cluster;
mod error;
mod manifests;
mod net;
mod query;
mod router;

use std::sync::Arc;

use async_trait::async_trait;
pub(crate) use backoff::Backoff;
pub use clock::Clock;
pub(crate) use clock::Clocks;
#[cfg(test)]
pub(crate) use clock::ServerClock;
pub use error::{Allocation, Error};
use futures::{StreamExt, future::BoxFuture, stream::BoxStream};
pub(crate) use manifests::Dump;
pub use manifests::Manifests;
pub use query::Query;
pub(crate) use router::Router;
use serde_json::Value;
use sexton_core::{
    object::{Identity, Key, Kind, Object, Scope},
    rule::{Propagation, Schemas},
};

/// Holds objects of some kinds: a cluster, or a cloud.
///
/// A cloud presents a resource in the shape of an object: `metadata.name` is what [`Self::read`]
/// takes, `metadata.uid` differs for a resource made again under that name, its tags are
/// `metadata.labels`, and `metadata.deletionTimestamp` is set once it is on its way out.
#[async_trait]
pub trait Source: Send + Sync {
    /// Asks afresh whether the kind is served.
    async fn discover(&self, kind: &Kind) -> Result<Scope, Error>;

    /// Every kind of the cluster that can be listed.
    async fn kinds(&self) -> Result<Kinds, Error> {
        Err(Error::Unavailable("this source cannot say which kinds it has".into()))
    }

    /// The served kind that `kind`, which is not served, is most likely a slip for.
    async fn meant(&self, _kind: &Kind) -> Option<Kind> {
        None
    }

    /// The fields of `kind` and of its neighbours. `None` if the source has no schemas at all.
    async fn schemas(&self, _kind: &Kind) -> Result<Option<Arc<Schemas>>, Error> {
        Ok(None)
    }

    /// All that matches, as of now or later. A list that is not complete ends with an error.
    fn list(&self, query: &Query) -> BoxStream<'static, Result<Object, Error>>;

    /// One object as of now or later. `None` is proof that there is none, or none that the field
    /// selector selects.
    async fn read(&self, query: &Query, name: &str) -> Result<Option<Object>, Error>;

    /// Lists, and then follows changes for as long as it is polled, mending itself when it breaks.
    /// Clouds are never observed: they are listed at each sweep.
    fn observe(&self, query: &Query) -> BoxStream<'static, Change> {
        let error = Error::Refused(format!("{} cannot be watched", query.kind));
        futures::stream::iter([Change::Broken(error)]).boxed()
    }

    /// Sends at most one delete, and only if `permit` agrees after all waiting is over.
    async fn delete(&self, order: &Delete<'_>, permit: Permit<'_>) -> Result<Deletion, Error>;

    /// Creates an object. It never overwrites one.
    async fn create(
        &self,
        kind: &Kind,
        _object: &Object,
        _dry_run: bool,
    ) -> Result<Creation, Error> {
        Err(Error::Refused(format!("a deleted {kind} cannot be restored")))
    }

    /// Writes the status of a kind that takes none from [`Self::create`]. False if `object` is not
    /// the latest version.
    async fn write_status(&self, _kind: &Kind, _object: &Object) -> Result<bool, Error> {
        Ok(true)
    }

    /// Applies a JSON merge patch. Of that, a cloud takes only new `metadata.labels`. Sexton
    /// patches only snapshots, the volumes that it retains, and what it restores.
    async fn patch(&self, kind: &Kind, _key: &Key, _patch: &Value) -> Result<(), Error> {
        Err(Error::Refused(format!("a {kind} cannot be changed")))
    }

    /// Whether RBAC allows `verb` on all objects of `kind`, which may be any, in `namespace` or if
    /// that is empty everywhere. If the source will not say, the request itself will tell.
    async fn may(&self, _verb: &str, _kind: &Kind, _namespace: &str) -> bool {
        true
    }

    /// Why an object must stay although nothing keeps it, such as a load balancer with traffic.
    async fn why_in_use(&self, _kind: &Kind, _key: &Key) -> Result<Option<String>, Error> {
        Ok(None)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Kinds {
    pub served: Vec<Served>,
    /// Why there may be more, if a part of the cluster did not answer.
    pub failure: Option<Error>,
}

impl FromIterator<Served> for Kinds {
    fn from_iter<I: IntoIterator<Item = Served>>(served: I) -> Self {
        Self { served: served.into_iter().collect(), failure: None }
    }
}

/// One of [`Source::kinds`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Served {
    pub kind: Kind,
    pub scope: Scope,
    /// Whether its objects can be watched and deleted.
    pub is_collectable: bool,
}

impl Served {
    pub fn new(kind: Kind, scope: Scope, is_collectable: bool) -> Self {
        Self { kind, scope, is_collectable }
    }
}

pub enum Change {
    /// A list begins. What it does not `Put` again before `Live` is gone.
    Listing,
    Put(Object),
    Gone(Object),
    /// The list is complete and the watch is open, for the first time or again.
    Live,
    /// Changes may be missed until the next `Live`.
    Broken(Error),
}

/// Names one version of one object.
#[derive(Debug)]
pub struct Delete<'a> {
    pub kind: &'a Kind,
    pub id: &'a Identity,
    pub version: &'a str,
    pub propagation: Propagation,
    pub grace_period_seconds: Option<u32>,
}

/// The last word on whether a delete may be sent.
pub type Permit<'a> = &'a (dyn Fn() -> bool + Sync);

pub enum Deletion {
    /// Deleted, or terminating.
    Done,
    /// A cloud has accepted it. The future ends when the operation does.
    Started(BoxFuture<'static, Result<(), Error>>),
    AlreadyGone,
    /// The name now belongs to another object, or another version of it.
    Conflict,
    /// The permit was refused, and nothing was sent.
    Withheld,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Creation {
    Created,
    /// The name is taken.
    Exists,
}
