//! Deletes that a cloud has accepted and is still working on.

use std::collections::BTreeSet;

use futures::future::BoxFuture;
use sexton_core::object::Identity;
use tokio::task::JoinSet;

use crate::source::Error;

#[derive(Default)]
pub(crate) struct Operations {
    targets: BTreeSet<Identity>,
    tasks: JoinSet<Finished>,
}

pub(crate) struct Finished {
    pub id: Identity,
    /// Why it was deleted.
    pub reason: String,
    pub outcome: Result<(), Error>,
}

impl Operations {
    pub(crate) fn add(
        &mut self,
        id: Identity,
        reason: String,
        operation: BoxFuture<'static, Result<(), Error>>,
    ) {
        self.targets.insert(id.clone());
        self.tasks.spawn(async move { Finished { id, reason, outcome: operation.await } });
    }

    pub(crate) fn len(&self) -> usize {
        self.targets.len()
    }

    pub(crate) fn contains(&self, id: &Identity) -> bool {
        self.targets.contains(id)
    }

    /// Waits for one to end, for ever if there is none, and gives all that have.
    pub(crate) async fn finished(&mut self) -> Vec<Finished> {
        let Some(first) = self.tasks.join_next().await else { return std::future::pending().await };
        let others = std::iter::from_fn(|| self.tasks.try_join_next());
        let finished: Vec<_> = [first].into_iter().chain(others).flatten().collect();
        finished.iter().for_each(|it| _ = self.targets.remove(&it.id));
        finished
    }
}
