//! How the cluster spells its kinds and their fields, for checking a rule against.

use std::{sync::Arc, time::Duration};

use futures::{StreamExt, stream};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::APIGroupList;
use sexton_core::{object::Kind, rule::Schemas};

use super::{Call, Cluster, remembered::Remembered, resource::version_path};
use crate::source::Error;

const GROUPS_AT_ONCE: usize = 16;
const LARGEST_SCHEMA: usize = 16 << 20;
/// A rule waits this long at most, and then starts unchecked.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Default)]
pub(super) struct Spellings {
    meant: Arc<Remembered<Kind, Option<Kind>>>,
    /// By the path of the version of the group.
    schemas: Arc<Remembered<String, Result<Arc<Schemas>, Error>>>,
}

/// Asks only the groups that could be meant, and passes over those that do not answer.
pub(super) async fn meant(cluster: &Cluster, kind: &Kind) -> Option<Kind> {
    let search = async {
        let apis = cluster.api.fetch(&Call::discovery("/apis".into())).await.ok()?;
        let groups = apis.success().ok()?.json::<APIGroupList>().ok()?.groups.into_iter();
        let places = groups.filter(|group| kind.may_mean_group(&group.name)).flat_map(|group| {
            group.versions.into_iter().map(move |found| (group.name.clone(), found.version))
        });
        let kinds = stream::iter(places.collect::<Vec<_>>()).map(|(group, version)| async move {
            let resources = cluster.resources(&group, &version).await.unwrap_or_default();
            let whole = resources.iter().filter(|resource| !resource.name.contains('/'));
            whole.map(|resource| Kind::new(&group, &resource.kind)).collect::<Vec<_>>()
        });
        kind.meant(kinds.buffered(GROUPS_AT_ONCE).concat().await)
    };
    cluster.spellings.meant.get(kind.clone(), search).await
}

/// Of the version in which the kind's objects are read.
pub(super) async fn schemas(cluster: &Cluster, kind: &Kind) -> Result<Arc<Schemas>, Error> {
    let resource = cluster.resource(kind).await?;
    let path = format!("/openapi/v3{}", version_path(&resource.group, &resource.version));
    let call = Call { largest_reply: LARGEST_SCHEMA, ..Call::discovery(path.clone()) };
    let fetch = async {
        let reply = tokio::time::timeout(PATIENCE, cluster.api.fetch(&call)).await;
        let late = |_| Error::Unavailable(format!("no answer for {} in {PATIENCE:?}", call.path));
        reply.map_err(late)??.success()?.json().map(Arc::new)
    };
    cluster.spellings.schemas.get(path, fetch).await
}
