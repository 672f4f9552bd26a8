//! Finds Sexton's snapshots, and no others.

use std::collections::BTreeSet;

use futures::{TryStreamExt, future};
use serde::{Deserialize, Serialize};
use sexton_core::{
    object::{Kind, SNAPSHOT_OF},
    rule::CheckedRule,
};

use super::{
    Snapshot, content,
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
    pub(super) fn of_rule(rule: &CheckedRule, maker: &str) -> Vec<Self> {
        let query = |namespace| Self {
            of: rule.kind().clone(),
            namespace,
            maker: Some(maker.to_owned()),
            cluster: rule.cluster_name.as_deref().map(str::to_owned),
        };
        match rule.target.namespaces.listed() {
            Some(namespaces) => namespaces.into_iter().map(Some).map(query).collect(),
            None => vec![query(None)],
        }
    }
    /// Those that are on their way out are left out. A source that has no such kind has none.
    pub(crate) async fn run(&self, source: &dyn Source) -> Result<Vec<Snapshot>, Error> {
        let Some(kind) = kind_for(&self.of) else { return Ok(Vec::new()) };
        let namespace = self.namespace.as_deref().unwrap_or_default();
        let query = Query { labels: Some(self.labels()), ..Query::new(&kind, namespace) };
        let parse = |it| future::ok(Snapshot::parse(&self.of, it).filter(|it| self.selects(it)));
        match source.list(&query).try_filter_map(parse).try_collect().await {
            Err(error) if error.is_not_served() => Ok(Vec::new()),
            found => found,
        }
    }

    /// With the contents that have lost their snapshots, and with why there may be more.
    pub(super) async fn run_with_contents(
        &self,
        source: &dyn Source,
    ) -> (Vec<Snapshot>, Option<Error>) {
        let mut found = match self.run(source).await {
            Ok(found) => found,
            Err(error) => return (Vec::new(), Some(error)),
        };
        let left = self.left_contents(source, &found).await;
        let failure = left.map(|left| found.extend(left)).err();
        (found, failure)
    }

    async fn left_contents(
        &self,
        source: &dyn Source,
        known: &[Snapshot],
    ) -> Result<Vec<Snapshot>, Error> {
        if self.of.is_cloud() {
            return Ok(Vec::new());
        }
        let known = BTreeSet::from_iter(known.iter().map(|it| it.object.uid()));
        let mut left = Vec::new();
        for one in content::list(source, self.labels()).await? {
            if self.selects(&one)
                && !known.contains(&content::holder(&one.object).uid)
                && content::is_left(source, &one.object).await?
            {
                left.push(one);
            }
        }
        Ok(left)
    }

    fn labels(&self) -> String {
        self.maker.as_ref().map_or(SNAPSHOT_OF.into(), |maker| format!("{BY}={maker}"))
    }

    fn selects(&self, it: &Snapshot) -> bool {
        !it.object.is_terminating()
            && self
                .namespace
                .as_ref()
                .is_none_or(|namespace| namespace == it.target.key.namespace())
            && self.maker.as_ref().is_none_or(|maker| maker == it.maker())
            && (!self.of.is_cloud() || it.object.label(CLUSTER) == self.cluster.as_deref())
    }
}
