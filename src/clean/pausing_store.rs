//! Carries the operators' pauses into the orders of a run of `clean`.
//!
//! A sweep sends a delete only on orders that it read a moment ago. So a pause stops `clean` as
//! soon as it stops the operator, and so do orders that can no longer be read.

use std::sync::Arc;

use async_trait::async_trait;
use futures::stream::BoxStream;

use super::Operators;
use crate::state::{Error, MemoryStore, Orders, Store, Stored};

/// A store in memory. A pause that it has seen lasts to the end of the run.
pub(super) struct PausingStore {
    memory: Arc<dyn Store>,
    operators: Arc<Operators>,
}

impl PausingStore {
    pub(super) fn new(operators: Arc<Operators>) -> Self {
        Self { memory: Arc::new(MemoryStore::default()), operators }
    }
}

#[async_trait]
impl Store for PausingStore {
    async fn read(&self, name: &str) -> Result<Option<Stored>, Error> {
        let mut document = Orders::document(&self.memory);
        if name == document.name()
            && let Some(own) = document.load().await?.intact()
        {
            let mut pauses = own.pauses.clone();
            pauses.add(&self.operators.pauses().await?);
            if pauses != own.pauses {
                document.save(&Orders { serial: own.serial + 1, pauses, ..own }).await?;
            }
        }
        self.memory.read(name).await
    }

    async fn write(
        &self,
        name: &str,
        bytes: &[u8],
        over: Option<&str>,
    ) -> Result<Option<String>, Error> {
        self.memory.write(name, bytes, over).await
    }

    async fn remove(&self, name: &str) -> Result<(), Error> {
        self.memory.remove(name).await
    }

    fn changes(&self) -> BoxStream<'static, Option<String>> {
        self.memory.changes()
    }
}
