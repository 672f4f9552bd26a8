//! All the data that is *retained* after deletes, in snapshots and volumes, for a person who lists
//! or expires it.

use std::fmt;

use jiff::Timestamp;
use sexton_core::object::{Identity, Kind, Object, RETAINED_BY};

use super::{CLEAN, kinds::savable_kinds, query::SnapshotQuery, taken::Snapshot};
use crate::{
    retention::{RetainedVolume, lost_deletion_secret},
    source::{Error, Source},
};

pub(crate) enum Retained {
    Snapshot(Snapshot),
    Volume(RetainedVolume),
}

#[derive(Default)]
pub(crate) struct RetainedList {
    /// Oldest first.
    pub found: Vec<Retained>,
    /// Why there may be more.
    pub failures: Vec<Error>,
}

pub(crate) struct RetainedQuery<'a> {
    /// Only what was retained of its claims.
    pub namespace: Option<&'a str>,
    /// Without the name of the cluster, a cloud is not asked.
    pub cluster: Option<&'a str>,
}

impl RetainedQuery<'_> {
    pub(crate) async fn run(&self, source: &dyn Source) -> RetainedList {
        let mut list = RetainedList::default();
        let has_clouds = self.namespace.is_none() && self.cluster.is_some();
        for of in savable_kinds().filter(|of| has_clouds || !of.is_cloud()) {
            let query = SnapshotQuery {
                of,
                namespace: self.namespace.map(str::to_owned),
                maker: None,
                cluster: self.cluster.map(str::to_owned),
            };
            let (snapshots, failure) = query.run_with_contents(source).await;
            list.found.extend(snapshots.into_iter().map(Retained::Snapshot));
            list.failures.extend(failure);
        }
        match RetainedVolume::list(source).await {
            Ok(mut volumes) => {
                volumes.retain(|it| {
                    self.namespace.is_none_or(|name| name == it.claim().key.namespace())
                });
                list.found.extend(volumes.into_iter().map(Retained::Volume));
            }
            Err(error) if error.is_not_served() => {}
            Err(error) => list.failures.push(error),
        }
        list.found.sort_by_key(Retained::since);
        list
    }
}

impl Retained {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Snapshot(it) => it.kind.clone(),
            Self::Volume(_) => Kind::core("PersistentVolume"),
        }
    }

    pub(crate) fn object(&self) -> &Object {
        match self {
            Self::Snapshot(it) => &it.object,
            Self::Volume(it) => &it.object,
        }
    }

    /// The claim or the disk whose data it holds.
    pub(crate) fn of(&self) -> Identity {
        match self {
            Self::Snapshot(it) => it.target.clone(),
            Self::Volume(it) => it.claim(),
        }
    }

    pub(crate) fn rule(&self) -> &str {
        match self {
            Self::Snapshot(it) => &it.rule,
            Self::Volume(it) => &it.purpose().rule,
        }
    }

    pub(crate) fn is_by_clean(&self) -> bool {
        match self {
            Self::Snapshot(it) => it.maker() == CLEAN,
            Self::Volume(it) => it.object.label(RETAINED_BY) == Some(CLEAN),
        }
    }

    pub(crate) fn since(&self) -> Timestamp {
        match self {
            Self::Snapshot(it) => it.begun,
            Self::Volume(it) => it.purpose().at,
        }
    }

    /// `None` if a person keeps it for good.
    pub(crate) fn expires(&self) -> Option<Timestamp> {
        match self {
            Self::Snapshot(it) => it.expires(),
            Self::Volume(it) => Some(it.expires()).filter(|end| *end < Timestamp::MAX),
        }
    }

    /// Whether its time is up, or it is a volume that no delete needs.
    pub(crate) async fn is_due(&self, source: &dyn Source, now: Timestamp) -> Result<bool, Error> {
        match self {
            Self::Snapshot(it) => it.has_expired(source, now).await,
            Self::Volume(it) => Ok(it.needed_until(source, now).await?.is_none()),
        }
    }

    /// Removes a snapshot, or releases a volume. False if it has just changed, and is left alone.
    pub(crate) async fn end(&self, source: &dyn Source) -> Result<bool, Error> {
        match self {
            Self::Snapshot(it) => it.remove(source).await,
            Self::Volume(it) => it.release(source).await.map(|()| true),
        }
    }

    /// Why its end will not end its cost, if that is known.
    pub(crate) async fn why_its_data_stays(&self, source: &dyn Source) -> Option<String> {
        match self {
            Self::Snapshot(it) => lost_deletion_secret(source, &it.object).await,
            Self::Volume(it) => it.why_its_disk_stays(source).await,
        }
    }
}

impl fmt::Display for Retained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind().name(), self.object().key())
    }
}
