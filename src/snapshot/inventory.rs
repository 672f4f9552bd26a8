//! The snapshots of every maker, for a person who lists or expires them.

use jiff::Timestamp;

use super::{kinds::savable_kinds, query::SnapshotQuery, taken::Snapshot};
use crate::source::{Error, Source};

/// Oldest first. With a `namespace`, only those of its claims.
pub(crate) async fn all(
    source: &dyn Source,
    namespace: Option<&String>,
    cluster: Option<&String>,
) -> Result<Vec<Snapshot>, Error> {
    let mut all = Vec::new();
    for of in savable_kinds().filter(|of| namespace.is_none() || !of.is_cloud()) {
        let query = SnapshotQuery {
            of,
            namespace: namespace.cloned(),
            maker: None,
            cluster: cluster.cloned(),
        };
        all.extend(query.run(source).await?);
    }
    all.sort_by_key(|snapshot| snapshot.begun);
    Ok(all)
}

pub(crate) async fn expired<'a>(
    source: &dyn Source,
    all: &'a [Snapshot],
    now: Timestamp,
) -> Result<Vec<&'a Snapshot>, Error> {
    let mut due = Vec::new();
    for snapshot in all {
        due.extend(snapshot.has_expired(source, now).await?.then_some(snapshot));
    }
    Ok(due)
}
