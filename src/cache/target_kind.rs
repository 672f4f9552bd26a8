//! One kind of a rule's targets, bound to the cluster and cached.

use futures::{StreamExt, stream::FuturesUnordered};
use sexton_core::rule::CheckedRule;

use super::Cache;
use crate::{
    binding::{Binding, any_kind::expand},
    source::Source,
};

pub(crate) struct TargetKind {
    pub binding: Binding,
    pub cache: Cache,
}

/// Whether the rule must be bound afresh, because kinds have come or gone.
pub(crate) async fn are_outdated(
    source: &dyn Source,
    rule: &CheckedRule,
    bound: &[TargetKind],
) -> bool {
    if rule.is_of_any_kind
        && let Ok(kinds) = source.kinds().await
    {
        let wanted = expand(rule, &kinds);
        if !wanted.iter().map(|rule| rule.kind()).eq(bound.iter().map(|it| it.cache.kind())) {
            return true;
        }
    }
    // All have the same keepers.
    match bound.first() {
        Some(first) => first.binding.is_outdated(source).await,
        None => true,
    }
}

/// Returns when any of their caches will never be in sync again.
pub(crate) async fn any_spent(kinds: &[TargetKind]) {
    kinds.iter().map(|kind| kind.cache.spent()).collect::<FuturesUnordered<_>>().next().await;
}
