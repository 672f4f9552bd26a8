//! The kinds of a rule's targets: one, or for `'*'` all that the cluster serves.

use std::sync::Arc;

use futures::{StreamExt, future::join_all, stream::FuturesUnordered};

use super::{binding::Binding, cache::Cache};
use crate::{
    rule::Plan,
    source::{Error, Kinds, Source},
};

/// One kind of a rule's targets, with all that is known about it.
pub(crate) struct TargetKind {
    pub binding: Binding,
    pub cache: Cache,
}

/// A plan for each kind that a rule for `'*'` looks at.
pub(crate) fn expand(plan: &Plan, kinds: &Kinds) -> Vec<Arc<Plan>> {
    let collectable = kinds.served.iter().filter(|served| served.is_collectable);
    let in_reach =
        |plan: &Plan, scope| plan.target_namespaces(scope).is_none_or(|it| !it.is_empty());
    collectable
        .filter_map(|served| {
            plan.for_kind(&served.kind).filter(|plan| in_reach(plan, served.scope))
        })
        .map(Arc::new)
        .collect()
}

/// Binds each kind of the rule's targets, of which there is at least one. Also gives why some
/// kinds may be missing, if they may.
pub(crate) async fn bind(
    source: &dyn Source,
    plan: &Arc<Plan>,
) -> Result<(Vec<Binding>, Option<Error>), Error> {
    let (plans, failure) = if plan.is_of_any_kind {
        let kinds = source.kinds().await?;
        (expand(plan, &kinds), kinds.failure)
    } else {
        (vec![plan.clone()], None)
    };
    let bound = join_all(plans.iter().map(|plan| Binding::new(source, plan))).await;
    let bindings: Vec<_> = bound.into_iter().collect::<Result<_, _>>()?;
    match bindings.first().map(Binding::obstacle) {
        None => Err(Error::Absent("no kind is within the rule's reach".into())),
        Some(Some(obstacle)) => Err(obstacle),
        Some(None) => Ok((bindings, failure)),
    }
}

/// Whether the rule must be bound afresh, because kinds have come or gone.
pub(crate) async fn are_outdated(source: &dyn Source, plan: &Plan, bound: &[TargetKind]) -> bool {
    if plan.is_of_any_kind
        && let Ok(kinds) = source.kinds().await
        && !expand(plan, &kinds)
            .iter()
            .map(|plan| &plan.target.subject.kind)
            .eq(bound.iter().map(|it| it.cache.kind()))
    {
        return true;
    }
    // All have the same keepers.
    match bound.first() {
        Some(first) => first.binding.is_outdated(source).await,
        None => true,
    }
}

/// Returns when any of their caches will never be in sync again.
pub(crate) async fn spent(kinds: &[TargetKind]) {
    kinds.iter().map(|kind| kind.cache.spent()).collect::<FuturesUnordered<_>>().next().await;
}
