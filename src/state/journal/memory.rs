//! Batches in memory.

use std::collections::BTreeMap;

use async_trait::async_trait;
use parking_lot::Mutex;

use super::{Batch, BatchId, Error, JournalStorage};

#[derive(Default)]
pub struct MemoryStorage(Mutex<BTreeMap<BatchId, Vec<u8>>>);

impl FromIterator<(BatchId, Vec<u8>)> for MemoryStorage {
    fn from_iter<I: IntoIterator<Item = (BatchId, Vec<u8>)>>(batches: I) -> Self {
        Self(Mutex::new(batches.into_iter().collect()))
    }
}

#[async_trait]
impl JournalStorage for MemoryStorage {
    async fn list(&self, rule: Option<&str>) -> Result<Vec<Batch>, Error> {
        let batches = self.0.lock();
        let of_rule = batches.iter().filter(|(id, _)| rule.is_none_or(|rule| id.rule == rule));
        Ok(of_rule.map(|(id, bytes)| Batch { id: id.clone(), size: bytes.len() }).collect())
    }

    async fn put(&self, id: &BatchId, bytes: &[u8]) -> Result<(), Error> {
        self.0.lock().insert(id.clone(), bytes.to_vec());
        Ok(())
    }

    async fn get(&self, id: &BatchId) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.0.lock().get(id).cloned())
    }

    async fn remove(&self, batch: &Batch) -> Result<(), Error> {
        self.0.lock().remove(&batch.id);
        Ok(())
    }
}
