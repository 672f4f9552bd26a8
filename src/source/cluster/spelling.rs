//! How the cluster spells its kinds and their fields, for checking a rule against.

use std::{sync::Arc, time::Duration};

use futures::StreamExt;
use sexton_core::{object::Kind, rule::Schemas};

use super::{
    Api, Call, Resource,
    remembered::Remembered,
    resource::version_path,
    walk::{Offer, walk},
};
use crate::source::Error;

const LARGEST_SCHEMA: usize = 16 << 20;
/// A rule waits this long at most, and then starts unchecked.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Default)]
pub(super) struct Spellings {
    meant: Arc<Remembered<Kind, Option<Kind>>>,
    /// By the path of the version of the group.
    schemas: Arc<Remembered<String, Result<Arc<Schemas>, Error>>>,
}

impl Spellings {
    /// Asks only the groups that could be meant, and passes over those that do not answer.
    pub(super) async fn meant(&self, api: &Api, kind: &Kind) -> Option<Kind> {
        let search = async {
            let offers = walk(api, |at| !at.group.is_empty() && kind.may_mean_group(&at.group));
            let offers: Vec<_> = offers.await.ok()?.collect().await;
            let kinds = offers.iter().flatten().flat_map(Offer::kinds);
            kind.meant(Vec::from_iter(kinds.map(|(served, _)| served)))
        };
        self.meant.get(kind.clone(), search).await
    }

    /// Of the version in which the objects of `resource` are read.
    pub(super) async fn schemas(
        &self,
        api: &Api,
        resource: &Resource,
    ) -> Result<Arc<Schemas>, Error> {
        let path = format!("/openapi/v3{}", version_path(&resource.group, &resource.version));
        let call = Call { largest_reply: LARGEST_SCHEMA, ..Call::discovery(path.clone()) };
        let fetch = async {
            let reply = tokio::time::timeout(PATIENCE, api.fetch(&call)).await;
            let late =
                |_| Error::Unavailable(format!("no answer for {} in {PATIENCE:?}", call.path));
            reply.map_err(late)??.success()?.json().map(Arc::new)
        };
        self.schemas.get(path, fetch).await
    }
}
