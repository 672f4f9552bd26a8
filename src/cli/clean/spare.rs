//! The objects that stay whatever the answer, since their delete would take something else along.

use std::collections::{HashMap, HashSet};

use futures::{StreamExt, stream};

use super::{REQUESTS_AT_ONCE, candidates::Candidate, summary::Summary};
use crate::{
    clean::cleaner::Outcome,
    scan::Finding,
    source::cluster::Cluster,
    state::cluster::{Trace, search},
};

/// Gives the others than those that may be another cluster's, or hold an operator's state.
pub(super) async fn what_is_not_ours<'a>(
    cluster: &Cluster,
    candidates: Vec<Candidate<'a>>,
    summary: &mut Summary<'a>,
) -> Vec<Candidate<'a>> {
    let check = async |it: Candidate<'a>| (why_not_ours(cluster, &it).await, it);
    let mut checked = stream::iter(candidates).map(check).buffered(REQUESTS_AT_ONCE);
    let mut ours = Vec::new();
    while let Some((objection, candidate)) = checked.next().await {
        match objection {
            Some(reason) => summary.add(candidate, Outcome::Spared(reason)),
            None => ours.push(candidate),
        }
    }
    ours
}

async fn why_not_ours(cluster: &Cluster, candidate: &Candidate<'_>) -> Option<String> {
    if !candidate.kind().is_core("Namespace") {
        return candidate.why_foreign().map(|why| format!("its owner is unknown: {why}"));
    }
    match search(cluster, candidate.choice.id.key.name(), Trace::Documents).await {
        Ok(instances) => (!instances.is_empty()).then(|| "it holds Sexton's state".into()),
        Err(error) => Some(format!("it may hold Sexton's state: {error}")),
    }
}

/// Gives those of `agreed` that take no finding along which is to stay.
pub(super) fn what_holds_the_rest<'a>(
    findings: &[Finding],
    mut agreed: Vec<Candidate<'a>>,
    summary: &mut Summary<'a>,
) -> Vec<Candidate<'a>> {
    let going: HashSet<_> = agreed.iter().map(|it| &it.choice.id.uid).collect();
    let staying = findings.iter().filter(|it| !going.contains(&it.id.uid));
    let holders: HashMap<_, _> =
        staying.flat_map(|it| it.goes_with.iter().map(move |holder| (holder, it))).collect();
    for holder in agreed.extract_if(.., |it| holders.contains_key(&it.choice.id.uid)) {
        let held = holders.get(&holder.choice.id.uid);
        let held = held.map(|it| format!("{} {}", it.kind().name(), it.id.key)).unwrap_or_default();
        summary.add(holder, Outcome::Spared(format!("{held} is to stay, and would go with it")));
    }
    agreed
}
