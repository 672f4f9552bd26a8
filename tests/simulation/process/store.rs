//! State and journal, as one process reaches them.

use async_trait::async_trait;
use futures::{StreamExt, stream::BoxStream};
use sexton::state::{
    Error, Store, Stored,
    journal::{Batch, BatchId, JournalStorage},
};

use crate::link::Link;

pub(super) struct Documents(pub Link);
pub(super) struct Leases(pub Link);

#[async_trait]
impl Store for Documents {
    async fn read(&self, name: &str) -> Result<Option<Stored>, Error> {
        self.0.request(&format!("read {name}"), self.0.world.store.read(name)).await?
    }

    async fn write(
        &self,
        name: &str,
        bytes: &[u8],
        over: Option<&str>,
    ) -> Result<Option<String>, Error> {
        self.0
            .request(&format!("write {name}"), self.0.world.store.write(name, bytes, over))
            .await?
    }

    async fn remove(&self, name: &str) -> Result<(), Error> {
        self.0.request(&format!("remove {name}"), self.0.world.store.remove(name)).await?
    }

    fn changes(&self) -> BoxStream<'static, Option<String>> {
        let link = self.0.clone();
        let late = move |hint| {
            let link = link.clone();
            async move {
                link.lag(&mut link.throw("state watch"), 5.0).await;
                hint
            }
        };
        self.0.world.store.changes().then(late).boxed()
    }
}

#[async_trait]
impl Store for Leases {
    async fn read(&self, name: &str) -> Result<Option<Stored>, Error> {
        self.0.request("lease read", self.0.world.leases.read(name)).await?
    }

    async fn write(
        &self,
        name: &str,
        bytes: &[u8],
        over: Option<&str>,
    ) -> Result<Option<String>, Error> {
        let Link { world, name: writer, .. } = &self.0;
        let write = async {
            let version = world.leases.write(name, bytes, over).await?;
            if version.is_some() {
                world.state.lock().record.lease_holder = Some(writer.clone());
            }
            Ok(version)
        };
        self.0.request("lease write", write).await?
    }

    async fn remove(&self, name: &str) -> Result<(), Error> {
        self.0.world.leases.remove(name).await
    }

    fn changes(&self) -> BoxStream<'static, Option<String>> {
        self.0.world.leases.changes()
    }
}

#[async_trait]
impl JournalStorage for Link {
    async fn list(&self, rule: Option<&str>) -> Result<Vec<Batch>, Error> {
        self.request(&format!("journal list {rule:?}"), self.world.storage.list(rule)).await?
    }

    async fn put(&self, id: &BatchId, bytes: &[u8]) -> Result<(), Error> {
        self.request("journal put", self.world.storage.put(id, bytes)).await?
    }

    async fn get(&self, id: &BatchId) -> Result<Option<Vec<u8>>, Error> {
        self.request("journal get", self.world.storage.get(id)).await?
    }

    async fn remove(&self, batch: &Batch) -> Result<(), Error> {
        self.request("journal remove", self.world.storage.remove(batch)).await?
    }
}
