//! Batches as files, readable only by their owner.

use std::{
    collections::BTreeSet,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::{fs, io::AsyncWriteExt};

use super::{Batch, BatchId, JournalStorage};
use crate::state::Error;

const ENDING: &str = ".jsonl.gz";
const DRAFT: &str = ".draft";

/// The directories and rules whose old drafts this process has removed. Only a crash leaves one.
static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(crate) struct Directory(pub PathBuf);

impl Directory {
    fn path(&self, id: &BatchId) -> PathBuf {
        self.0.join(format!("{id}{ENDING}"))
    }

    /// `None` if there is no such file.
    fn found<T>(&self, doing: &str, result: io::Result<T>) -> Result<Option<T>, Error> {
        match result {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(|error| self.failure(doing, &error)),
        }
    }

    fn failure(&self, doing: &str, error: &io::Error) -> Error {
        Error::File(format!("cannot {doing} the journal in {}: {error}", self.0.display()))
    }

    async fn batches(&self) -> io::Result<Vec<Batch>> {
        // A file that vanishes was merged into one that the listing may have passed.
        for _ in 0..3 {
            if let (batches, true) = self.scan().await? {
                return Ok(batches);
            }
        }
        Ok(self.scan().await?.0)
    }

    /// The batches, and whether all of them stayed to be measured.
    async fn scan(&self) -> io::Result<(Vec<Batch>, bool)> {
        let mut files = fs::read_dir(&self.0).await?;
        let mut batches = Vec::new();
        let mut is_whole = true;
        while let Some(file) = files.next_entry().await? {
            let id =
                file.file_name().to_str().and_then(|name| name.strip_suffix(ENDING)?.parse().ok());
            let Some(id) = id else { continue };
            match file.metadata().await {
                Ok(metadata) => batches
                    .push(Batch { id, size: metadata.len().try_into().unwrap_or(usize::MAX) }),
                Err(_) => is_whole = false,
            }
        }
        Ok((batches, is_whole))
    }

    /// A batch appears whole or not at all, and is on the disk when this returns.
    async fn write(&self, id: &BatchId, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0).await?;
        if CLEARED.lock().insert(self.0.join(&id.rule)) {
            // If one is another writer's after all, that write fails, and nothing is deleted on it.
            let _ = self.remove_drafts_before(id).await;
        }
        // The batch's own name, since other processes may write here too.
        let draft = self.0.join(format!(".{id}{DRAFT}"));
        if let Err(error) = write_privately(&draft, bytes).await {
            let _ = fs::remove_file(&draft).await;
            return Err(error);
        }
        fs::rename(&draft, self.path(id)).await?;
        #[cfg(unix)]
        fs::File::open(&self.0).await?.sync_all().await?;
        Ok(())
    }

    /// Removes what crashes have left of the rule's batches before this one.
    async fn remove_drafts_before(&self, id: &BatchId) -> io::Result<()> {
        let mut files = fs::read_dir(&self.0).await?;
        while let Some(file) = files.next_entry().await? {
            let name = file.file_name();
            let Some(of) =
                name.to_str().and_then(|name| name.strip_prefix('.')?.strip_suffix(DRAFT))
            else {
                continue;
            };
            let is_earlier = |draft: BatchId| draft.rule == id.rule && draft.time < id.time;
            // A draft may also be named for its rule alone.
            if of == id.rule || of.parse().is_ok_and(is_earlier) {
                fs::remove_file(file.path()).await?;
            }
        }
        Ok(())
    }
}

async fn write_privately(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    let mut file = options.write(true).create_new(true).open(path).await?;
    file.write_all(bytes).await?;
    // Only a flush reports the failure of a write that tokio has buffered.
    file.flush().await?;
    file.sync_all().await
}

#[async_trait]
impl JournalStorage for Directory {
    async fn list(&self, rule: Option<&str>) -> Result<Vec<Batch>, Error> {
        let mut batches = self.found("list", self.batches().await)?.unwrap_or_default();
        batches.retain(|batch| rule.is_none_or(|rule| batch.id.rule == rule));
        batches.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(batches)
    }

    async fn put(&self, id: &BatchId, bytes: &[u8]) -> Result<(), Error> {
        self.write(id, bytes).await.map_err(|error| self.failure("write", &error))
    }

    async fn get(&self, id: &BatchId) -> Result<Option<Vec<u8>>, Error> {
        self.found("read", fs::read(self.path(id)).await)
    }

    async fn remove(&self, batch: &Batch) -> Result<(), Error> {
        self.found("remove from", fs::remove_file(self.path(&batch.id)).await).map(drop)
    }
}
