//! Finds out, before the question, which deletes the API server would refuse.

use std::collections::{BTreeMap, BTreeSet};

use futures::{StreamExt, stream};
use sexton_core::object::Kind;

use super::{REQUESTS_AT_ONCE, candidates::Candidate, summary::Summary};
use crate::{
    clean::cleaner::Outcome,
    cli::output::{self, counted},
    source::cluster::Cluster,
};

/// A proof reads the object, and then it is deleted.
const VERBS: [&str; 2] = ["get", "delete"];

/// Gives those that the user may delete. The others are named, and count as failed.
pub(super) async fn screen<'a>(
    cluster: &Cluster,
    candidates: Vec<Candidate<'a>>,
    summary: &mut Summary<'a>,
) -> Vec<Candidate<'a>> {
    let place = |it: &Candidate<'_>| (it.kind().clone(), it.choice.id.key.namespace().to_owned());
    let places = BTreeSet::from_iter(candidates.iter().map(place));
    let ask = async |place: (Kind, String)| {
        let is_open = missing_verb(cluster, &place.0, &place.1, "").await.is_none();
        (place, is_open)
    };
    let open: BTreeMap<_, _> =
        stream::iter(places).map(ask).buffer_unordered(REQUESTS_AT_ONCE).collect().await;

    // A Role may grant a verb for some names only.
    let ask = async |it: Candidate<'a>| {
        let key = &it.choice.id.key;
        let missing = match open.get(&place(&it)) {
            Some(true) => None,
            _ => missing_verb(cluster, it.kind(), key.namespace(), key.name()).await,
        };
        (it, missing)
    };
    let mut answers = stream::iter(candidates).map(ask).buffered(REQUESTS_AT_ONCE);
    let (mut permitted, mut refusals) = (Vec::new(), BTreeMap::<_, usize>::new());
    while let Some((candidate, missing)) = answers.next().await {
        let Some(verb) = missing else {
            permitted.push(candidate);
            continue;
        };
        let refusal = match place(&candidate) {
            (kind, home) if home.is_empty() => format!("no permission to {verb} {kind}"),
            (kind, home) => format!("no permission to {verb} {kind} in namespace {home}"),
        };
        *refusals.entry(refusal.clone()).or_default() += 1;
        summary.add(candidate, Outcome::Failed(refusal));
    }
    for (refusal, count) in refusals {
        output::warning(&format!("{refusal}, so {} must stay", counted(count, "object")));
    }
    permitted
}

/// If the server will not say, the delete itself will tell.
async fn missing_verb(
    cluster: &Cluster,
    kind: &Kind,
    namespace: &str,
    name: &str,
) -> Option<&'static str> {
    for verb in VERBS.into_iter().filter(|_| !kind.is_cloud()) {
        if cluster.permits(verb, kind, namespace, name).await == Ok(false) {
            return Some(verb);
        }
    }
    None
}
