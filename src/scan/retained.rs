//! What Sexton still keeps of earlier deletes. It costs money, but is no garbage.

use std::sync::Arc;

use sexton_core::{
    object::{Kind, Namespaces},
    rule::CheckedRule,
};

use super::Extent;
use crate::{
    cost::{Details, Method},
    snapshot::{Retained, RetainedQuery},
    source::Source,
};

pub(crate) struct PricedRetained {
    pub retained: Retained,
    pub bytes: Option<u64>,
    /// Only of a volume.
    pub monthly_cost: Option<f64>,
}

/// Who chooses rules that have nothing to do with storage may not be permitted to look at it.
pub(crate) fn shows_retained(extent: Extent, rules: &[Arc<CheckedRule>]) -> bool {
    let is_about_storage = |kind: &Kind| {
        kind.is_any() || kind.disk().is_some() || (kind.has_contents() && !kind.is_cloud())
    };
    extent == Extent::AllKinds || rules.iter().any(|rule| is_about_storage(rule.kind()))
}

/// As much as can be listed.
pub(crate) async fn list_retained(
    source: &dyn Source,
    query: RetainedQuery<'_>,
    reach: &Namespaces,
    method: &Method,
) -> Vec<PricedRetained> {
    let mut found = query.run(source).await.found;
    found.retain(|it| it.kind().is_cloud() || reach.allow(it.of().key.namespace()));
    let volume = Kind::core("PersistentVolume");
    let mut surroundings = method.surroundings();
    if found.iter().any(|it| it.kind() == volume) {
        // It fails only for owners, which are not shown.
        let _ = surroundings.extend_to(source, vec![(&volume, String::new())]).await;
    }
    let price = |retained| match &retained {
        Retained::Snapshot(it) => {
            PricedRetained { bytes: it.bytes(), monthly_cost: None, retained }
        }
        Retained::Volume(it) => {
            let Details { bytes, monthly_cost, lasting_cost, .. } =
                surroundings.details(&volume, &it.object);
            PricedRetained { retained, bytes, monthly_cost: monthly_cost.or(lasting_cost) }
        }
    };
    found.into_iter().map(price).collect()
}
