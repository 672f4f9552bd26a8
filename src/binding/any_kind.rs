//! The kinds of a rule's targets: one, or for `'*'` all that the cluster serves.

use std::sync::Arc;

use futures::future::join_all;
use sexton_core::rule::CheckedRule;

use super::Binding;
use crate::source::{Error, Kinds, Source};

/// A rule for `'*'` as one rule for each kind that it looks at.
pub(crate) fn expand(rule: &CheckedRule, kinds: &Kinds) -> Vec<Arc<CheckedRule>> {
    let collectable = kinds.served.iter().filter(|served| served.is_collectable);
    let in_reach =
        |rule: &CheckedRule, scope| rule.target_namespaces(scope).is_none_or(|it| !it.is_empty());
    collectable
        .filter_map(|served| {
            rule.for_kind(&served.kind).filter(|rule| in_reach(rule, served.scope))
        })
        .map(Arc::new)
        .collect()
}

/// Binds each kind of the rule's targets, of which there is at least one. Also gives why some
/// kinds may be missing, if they may.
pub(crate) async fn bind_kinds(
    source: &dyn Source,
    rule: &Arc<CheckedRule>,
) -> Result<(Vec<Binding>, Option<Error>), Error> {
    let (rules, failure) = if rule.is_of_any_kind {
        let kinds = source.kinds().await?;
        (expand(rule, &kinds), kinds.failure)
    } else {
        (vec![rule.clone()], None)
    };
    let bound = join_all(rules.iter().map(|rule| Binding::new(source, rule))).await;
    let bindings: Vec<_> = bound.into_iter().collect::<Result<_, _>>()?;
    match bindings.first().map(Binding::obstacle) {
        None => Err(Error::Absent("no kind is within the rule's reach".into())),
        Some(Some(obstacle)) => Err(obstacle),
        Some(None) => Ok((bindings, failure)),
    }
}
