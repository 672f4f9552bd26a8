//! What Sexton needs of one cloud.

use std::time::Duration;

use async_trait::async_trait;
use sexton_core::object::{Identity, Kind, Object, Selector};
use tokio::time::{sleep, timeout};

use super::tags::Tags;
use crate::source::{Backoff, Creation, Deletion, Error, Permit};

pub(crate) const LONGEST_DELETION: Duration = Duration::from_secs(30 * 60);

const LONGEST_POLL_INTERVAL: Duration = Duration::from_secs(15);

/// The few calls that Sexton makes to a cloud.
#[async_trait]
pub(in crate::source) trait Provider: Clone + Send + Sync + 'static {
    /// The first page of a list, or the one that an earlier page gave as `next`. The cloud applies
    /// as much of `selector` as it can.
    async fn page(
        &self,
        kind: &Kind,
        selector: &Selector,
        cursor: Option<&str>,
    ) -> Result<Page, Error>;

    async fn get(&self, kind: &Kind, name: &str) -> Result<Option<Object>, Error>;

    /// Deletes whatever has the name of `live`, which was just read.
    async fn delete(
        &self,
        kind: &Kind,
        live: &Object,
        permit: Permit<'_>,
    ) -> Result<Deletion, Error>;

    /// Makes a snapshot or a disk. The field `source` holds the disk or the snapshot to make it from.
    async fn create(&self, kind: &Kind, object: &Object, dry_run: bool) -> Result<Creation, Error>;

    /// Adds tags, and leaves the others as they are.
    async fn tag(&self, kind: &Kind, name: &str, tags: Tags) -> Result<(), Error>;

    async fn why_in_use(&self, _kind: &Kind, _name: &str) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// Follows a delete that has no operation to ask.
    async fn until_gone(&self, kind: &Kind, id: &Identity) -> Result<(), Error> {
        let mut backoff = Backoff::up_to(LONGEST_POLL_INTERVAL);
        // At first a read may not show the delete yet.
        let mut has_begun = false;
        loop {
            sleep(backoff.next_wait()).await;
            let Ok(found) = self.get(kind, id.key.name()).await else { continue };
            let Some(object) = found.filter(|object| object.uid() == id.uid) else { return Ok(()) };
            if has_begun && !object.is_terminating() {
                let reason =
                    format!("{kind} {} is no longer being deleted, yet still there", id.key);
                return Err(Error::Unavailable(reason));
            }
            has_begun = object.is_terminating();
        }
    }
}

pub(in crate::source) struct Page {
    pub objects: Vec<Object>,
    /// An empty page may have a next one too.
    pub next: Option<String>,
}

/// A delete that was accepted, and is over when `end` is.
pub(in crate::source) fn started(
    end: impl Future<Output = Result<(), Error>> + Send + 'static,
) -> Deletion {
    Deletion::Started(Box::pin(async {
        timeout(LONGEST_DELETION, end).await.unwrap_or_else(|_| {
            let minutes = LONGEST_DELETION.as_secs() / 60;
            Err(Error::Unavailable(format!("the delete has not ended in {minutes} minutes")))
        })
    }))
}
