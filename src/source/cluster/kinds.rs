//! All the kinds that a cluster serves.

use std::collections::BTreeMap;

use futures::StreamExt;

use super::{
    Cluster,
    walk::{has_verb, walk},
};
use crate::source::{Error, Kinds, Served};

/// These compute their answers and store no objects. They are also the ones that are often down.
const METRICS: [&str; 3] = ["metrics.k8s.io", "custom.metrics.k8s.io", "external.metrics.k8s.io"];

/// Those that can be listed.
pub(super) async fn all(cluster: &Cluster) -> Result<Kinds, Error> {
    let mut offers = walk(&cluster.api, |at| !METRICS.contains(&at.group.as_str())).await?;
    let mut served = BTreeMap::new();
    let mut failure = None;
    while let Some(offer) = offers.next().await {
        let Ok(offer) = offer.map_err(|error| failure = Some(error)) else { continue };
        for (kind, resource) in offer.kinds() {
            if !has_verb(resource, "list") || served.contains_key(&kind) {
                continue;
            }
            let is_collectable = has_verb(resource, "delete") && has_verb(resource, "watch");
            match cluster.discovery.learn(&kind, &offer) {
                Ok(scope) => {
                    _ = served.insert(kind.clone(), Served { kind, scope, is_collectable })
                }
                Err(error) => failure = Some(error),
            }
        }
    }
    Ok(Kinds { served: served.into_values().collect(), failure })
}
