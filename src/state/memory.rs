//! State that ends with the process: for `--dry-run`, and for tests.

use std::collections::BTreeMap;

use async_trait::async_trait;
use futures::{StreamExt, stream::BoxStream};
use parking_lot::Mutex;
use tokio::sync::watch;

use super::{Error, Store, Stored};

#[derive(Default)]
pub struct MemoryStore {
    blobs: Mutex<BTreeMap<String, Stored>>,
    revision: watch::Sender<u64>,
}

#[async_trait]
impl Store for MemoryStore {
    async fn read(&self, name: &str) -> Result<Option<Stored>, Error> {
        Ok(self.blobs.lock().get(name).cloned())
    }

    async fn write(
        &self,
        name: &str,
        bytes: &[u8],
        over: Option<&str>,
    ) -> Result<Option<String>, Error> {
        let mut blobs = self.blobs.lock();
        if blobs.get(name).map(|stored| stored.version.as_str()) != over {
            return Ok(None);
        }
        self.revision.send_modify(|revision| *revision += 1);
        let version = self.revision.borrow().to_string();
        blobs.insert(name.to_owned(), Stored { bytes: bytes.to_vec(), version: version.clone() });
        Ok(Some(version))
    }

    async fn remove(&self, name: &str) -> Result<(), Error> {
        self.blobs.lock().remove(name);
        self.revision.send_modify(|revision| *revision += 1);
        Ok(())
    }

    fn changes(&self) -> BoxStream<'static, Option<String>> {
        let next = async |mut revision: watch::Receiver<u64>| {
            revision.changed().await.ok().map(|()| (None, revision))
        };
        futures::stream::unfold(self.revision.subscribe(), next).boxed()
    }
}
