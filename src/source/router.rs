//! One source made of several: each kind goes to the one that holds it.

use std::{collections::BTreeMap, sync::Arc};

use async_trait::async_trait;
use futures::{StreamExt, stream::BoxStream};
use serde_json::Value;
use sexton_core::{
    object::{Cloud, CloudType, Key, Kind, Object, Scope},
    rule::Schemas,
};

use super::{Change, Creation, Delete, Deletion, Error, Kinds, Permit, Query, Source};

pub(crate) struct Router {
    cluster: Arc<dyn Source>,
    clouds: BTreeMap<Kind, Arc<dyn Source>>,
}

impl Router {
    pub(crate) fn new(cluster: Arc<dyn Source>) -> Self {
        Self { cluster, clouds: BTreeMap::new() }
    }

    /// For all the types of `cloud`.
    pub(crate) fn add(&mut self, cloud: Cloud, source: &Arc<dyn Source>) {
        let types = CloudType::all().filter(|it| it.cloud() == cloud);
        self.clouds.extend(types.map(|it| (it.into(), source.clone())));
    }

    fn route(&self, kind: &Kind) -> Result<&Arc<dyn Source>, Error> {
        let Some(of) = kind.cloud_type() else { return Ok(&self.cluster) };
        self.clouds.get(kind).ok_or_else(|| {
            Error::Absent(match of.cloud() {
                Cloud::Azure => {
                    "Azure is not configured; give --azure-subscription-id, --azure-resource-group and --cluster-name"
                }
                Cloud::Aws => "AWS is not configured; give --aws-region and --cluster-name",
            }.to_owned())
        })
    }
}

#[async_trait]
impl Source for Router {
    async fn discover(&self, kind: &Kind) -> Result<Scope, Error> {
        self.route(kind)?.discover(kind).await
    }

    async fn kinds(&self) -> Result<Kinds, Error> {
        self.cluster.kinds().await
    }

    async fn meant(&self, kind: &Kind) -> Option<Kind> {
        self.route(kind).ok()?.meant(kind).await
    }

    async fn schemas(&self, kind: &Kind) -> Result<Option<Arc<Schemas>>, Error> {
        self.route(kind)?.schemas(kind).await
    }

    fn list(&self, query: &Query) -> BoxStream<'static, Result<Object, Error>> {
        match self.route(&query.kind) {
            Ok(source) => source.list(query),
            Err(error) => futures::stream::iter([Err(error)]).boxed(),
        }
    }

    async fn read(&self, query: &Query, name: &str) -> Result<Option<Object>, Error> {
        self.route(&query.kind)?.read(query, name).await
    }

    fn observe(&self, query: &Query) -> BoxStream<'static, Change> {
        match self.route(&query.kind) {
            Ok(source) => source.observe(query),
            Err(error) => futures::stream::iter([Change::Broken(error)]).boxed(),
        }
    }

    #[expect(clippy::disallowed_methods, reason = "it only passes one on")]
    async fn delete(&self, order: &Delete<'_>, permit: Permit<'_>) -> Result<Deletion, Error> {
        self.route(order.kind)?.delete(order, permit).await
    }

    async fn create(&self, kind: &Kind, object: &Object, dry_run: bool) -> Result<Creation, Error> {
        self.route(kind)?.create(kind, object, dry_run).await
    }

    async fn write_status(&self, kind: &Kind, object: &Object) -> Result<bool, Error> {
        self.route(kind)?.write_status(kind, object).await
    }

    async fn patch(&self, kind: &Kind, key: &Key, patch: &Value) -> Result<(), Error> {
        self.route(kind)?.patch(kind, key, patch).await
    }

    async fn may(&self, verb: &str, kind: &Kind, namespace: &str) -> bool {
        kind.is_cloud() || self.cluster.may(verb, kind, namespace).await
    }

    async fn why_in_use(&self, kind: &Kind, key: &Key) -> Result<Option<String>, Error> {
        self.route(kind)?.why_in_use(kind, key).await
    }
}
