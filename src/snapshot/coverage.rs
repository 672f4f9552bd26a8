//! Since when a rule has been watching its keepers.
//!
//! A Pod that comes and goes while nobody watches leaves no trace on its claim. So a snapshot
//! outlasts a restart or a failover, but not a long outage.

use std::{convert::Infallible, sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use sexton_core::object::Uid;
use tokio::time::sleep;

use super::age;
use crate::{
    cache::Cache,
    source::Clocks,
    state::{Document, Error, Store, Timeline},
};

pub(crate) const LONGEST_GAP: Duration = Duration::from_secs(2 * 60);
const RENEW_EVERY: Duration = Duration::from_secs(20);
/// How long a cloud may take to list a snapshot that it has made.
const TIME_TO_SHOW: Duration = Duration::from_secs(30);

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    since: Timestamp,
    until: Timestamp,
    /// When a snapshot of each target was asked for, where a second request would make another.
    asked: Timeline,
}

pub(crate) struct Coverage {
    record: Mutex<Record>,
    /// It is stored only while a snapshot depends on it.
    document: tokio::sync::Mutex<(Document<Record>, bool)>,
}

impl Coverage {
    pub(super) async fn load(
        store: &Arc<dyn Store>,
        rule: &str,
        now: Timestamp,
    ) -> Result<Self, Error> {
        let mut document = Document::new(store, format!("snapshots.{rule}"));
        let stored = document.load().await?.intact();
        let is_stored = stored.is_some();
        let record =
            stored.unwrap_or(Record { since: now, until: now, asked: Timeline::default() });
        Ok(Self { record: record.into(), document: (document, is_stored).into() })
    }

    pub(super) fn since(&self) -> Timestamp {
        self.record.lock().since
    }

    /// Notes that the rule can see at this moment, if it can.
    pub(crate) fn extend(&self, cache: &Cache, now: Timestamp) {
        if cache.is_in_sync() && cache.judge().evidence.sees_all_targets() {
            let mut record = self.record.lock();
            if age(record.until, now) > LONGEST_GAP {
                record.since = now;
            }
            record.until = now;
            record.asked.0.retain(|_, asked| age(*asked, now) < TIME_TO_SHOW);
        }
    }

    pub(crate) async fn keep_up(&self, cache: &Cache, clocks: &Clocks) -> Infallible {
        loop {
            sleep(RENEW_EVERY).await;
            clocks.now().into_iter().for_each(|now| self.extend(cache, now.wall));
            let (document, is_stored) = &mut *self.document.lock().await;
            if *is_stored {
                let record = self.record.lock().clone();
                // If this fails for long, a restart takes the snapshots again.
                let _ = document.save(&record).await;
            }
        }
    }

    pub(crate) fn was_just_asked_for(&self, target: &Uid) -> bool {
        self.record.lock().asked.0.contains_key(&target.fingerprint())
    }

    /// With `None`, no request for `target` is in doubt any longer.
    pub(crate) fn set_asked(&self, target: &Uid, time: Option<Timestamp>) {
        let asked = &mut self.record.lock().asked.0;
        asked.remove(&target.fingerprint());
        asked.extend(time.map(|time| (target.fingerprint(), time)));
    }

    pub(crate) async fn save(&self) -> Result<(), Error> {
        let (document, is_stored) = &mut *self.document.lock().await;
        let record = self.record.lock().clone();
        *is_stored = true;
        document.save(&record).await
    }

    /// No snapshot depends on it any longer, unless one is yet to show.
    pub(super) async fn release(&self) -> Result<(), Error> {
        let (document, is_stored) = &mut *self.document.lock().await;
        if self.record.lock().asked.0.is_empty() {
            *is_stored = false;
            document.save_or_remove(None).await?;
        }
        Ok(())
    }
}
