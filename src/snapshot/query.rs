//! Finds Sexton's snapshots, and no others.

use futures::{TryStreamExt, future};
use serde::{Deserialize, Serialize};
use sexton_core::object::{Kind, SNAPSHOT_OF};

use super::{
    Snapshot,
    kinds::kind_for,
    labels::{BY, CLUSTER},
};
use crate::source::{Error, Query, Source};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SnapshotQuery {
    /// The kind that the snapshots were taken of.
    pub of: Kind,
    /// With `None`, in any namespace.
    pub namespace: Option<String>,
    /// With `None`, those of any installation and of `clean`.
    pub maker: Option<String>,
    /// Clusters share a cloud.
    pub cluster: Option<String>,
}

impl SnapshotQuery {
    /// Those that are on their way out are left out. A source that has no such kind has none.
    pub(crate) async fn run(&self, source: &dyn Source) -> Result<Vec<Snapshot>, Error> {
        let Some(kind) = kind_for(&self.of) else { return Ok(Vec::new()) };
        let labels =
            self.maker.as_ref().map_or(SNAPSHOT_OF.into(), |maker| format!("{BY}={maker}"));
        let namespace = self.namespace.as_deref().unwrap_or_default();
        let query = Query { labels: Some(labels), ..Query::new(&kind, namespace) };
        let is_wanted = |it: &Snapshot| {
            !it.object.is_terminating()
                && self.maker.as_ref().is_none_or(|maker| maker == it.maker())
                && (!kind.is_cloud() || it.object.label(CLUSTER) == self.cluster.as_deref())
        };
        let parse = |it| future::ok(Snapshot::parse(&self.of, it).filter(is_wanted));
        match source.list(&query).try_filter_map(parse).try_collect().await {
            Err(Error::Absent(_)) => Ok(Vec::new()),
            found => found,
        }
    }
}
