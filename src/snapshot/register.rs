//! Where this installation has taken snapshots, so that they expire even after their rule is gone.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, Notify};

use super::{Search, age};
use crate::state::{Document, Error, Store};

/// A place is remembered for this long after a snapshot was last begun there, even if it is empty.
const SHORTEST_STAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Default, Serialize, Deserialize)]
struct Places {
    places: Vec<Place>,
}

#[derive(Serialize, Deserialize)]
struct Place {
    #[serde(flatten)]
    search: Search,
    noted: Timestamp,
}

pub(crate) struct SnapshotLocations {
    document: Mutex<Document<Places>>,
    /// A snapshot was begun or put to use.
    pub changed: Notify,
}

impl SnapshotLocations {
    pub(crate) fn new(store: &Arc<dyn Store>) -> Self {
        Self { document: Document::new(store, "snapshots".into()).into(), changed: Notify::new() }
    }

    pub(super) async fn searches(&self) -> Result<Vec<Search>, Error> {
        let stored = self.document.lock().await.load().await?.intact().unwrap_or_default();
        Ok(stored.places.into_iter().map(|place| place.search).collect())
    }

    /// Comes before a snapshot is begun.
    pub(crate) async fn add(&self, searches: &[Search], now: Timestamp) -> Result<(), Error> {
        self.change(|places| {
            places.retain(|place| !searches.contains(&place.search));
            places.extend(searches.iter().map(|it| Place { search: it.clone(), noted: now }));
        })
        .await
    }

    /// For a search that has found nothing.
    pub(super) async fn forget(&self, search: &Search, now: Timestamp) -> Result<(), Error> {
        let stays =
            |place: &Place| place.search != *search || age(place.noted, now) < SHORTEST_STAY;
        self.change(|places| places.retain(stays)).await
    }

    async fn change(&self, change: impl FnOnce(&mut Vec<Place>)) -> Result<(), Error> {
        let mut document = self.document.lock().await;
        let mut stored = document.load().await?.intact().unwrap_or_default();
        change(&mut stored.places);
        document.save_or_remove(Some(&stored).filter(|it| !it.places.is_empty())).await
    }
}
