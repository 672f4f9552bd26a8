//! Where this installation has taken snapshots, so that they expire even after their rule is gone.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, Notify};

use super::{SnapshotQuery, age};
use crate::state::{Document, Error, Store};

/// A location is remembered for this long after a snapshot was last begun there, even if it is empty.
const SHORTEST_STAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Default, Serialize, Deserialize)]
struct StoredLocations {
    places: Vec<Location>,
}

#[derive(Serialize, Deserialize)]
struct Location {
    #[serde(flatten)]
    query: SnapshotQuery,
    noted: Timestamp,
}

pub(crate) struct SnapshotLocations {
    document: Mutex<Document<StoredLocations>>,
    /// A snapshot was begun or put to use.
    pub changed: Notify,
}

impl SnapshotLocations {
    pub(crate) fn new(store: &Arc<dyn Store>) -> Self {
        Self { document: Document::new(store, "snapshots".into()).into(), changed: Notify::new() }
    }

    pub(super) async fn queries(&self) -> Result<Vec<SnapshotQuery>, Error> {
        let stored = self.document.lock().await.load().await?.intact().unwrap_or_default();
        Ok(stored.places.into_iter().map(|location| location.query).collect())
    }

    /// Comes before a snapshot is begun.
    pub(crate) async fn add(&self, queries: &[SnapshotQuery], now: Timestamp) -> Result<(), Error> {
        self.change(|places| {
            places.retain(|location| !queries.contains(&location.query));
            places.extend(queries.iter().map(|it| Location { query: it.clone(), noted: now }));
        })
        .await
    }

    /// For a query that has found nothing.
    pub(super) async fn forget(&self, query: &SnapshotQuery, now: Timestamp) -> Result<(), Error> {
        let stays = |location: &Location| {
            location.query != *query || age(location.noted, now) < SHORTEST_STAY
        };
        self.change(|places| places.retain(stays)).await
    }

    async fn change(&self, change: impl FnOnce(&mut Vec<Location>)) -> Result<(), Error> {
        let mut document = self.document.lock().await;
        let mut stored = document.load().await?.intact().unwrap_or_default();
        change(&mut stored.places);
        document.save_or_remove(Some(&stored).filter(|it| !it.places.is_empty())).await
    }
}
