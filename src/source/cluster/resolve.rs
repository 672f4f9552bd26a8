//! From what a person calls a kind to the kind, as kubectl does it.

use futures::StreamExt;
use sexton_core::{
    object::{Kind, Scope},
    text::hint,
};

use super::{
    Cluster,
    walk::{scope_of, walk},
};
use crate::source::Error;

impl Cluster {
    /// Finds the kind that is meant by `cm`, `configmaps`, `ConfigMap`, `jobs.batch` or
    /// `jobs.v1.batch`. Of several, the one whose group the server lists first is taken.
    ///
    /// The error is [`Error::Absent`] only if every group that could hold the kind has answered.
    pub(crate) async fn resolve(&self, text: &str) -> Result<(Kind, Scope), Error> {
        let lower = text.to_lowercase();
        let (word, qualifier) = lower.split_once('.').unwrap_or((&lower, ""));
        let mut offers = walk(&self.api, |at| qualifies(qualifier, &at.group, &at.version)).await?;
        let mut by_short_name = None;
        let mut failure = None;
        let mut known = Vec::new();
        while let Some(offer) = offers.next().await {
            let Ok(offer) = offer.map_err(|error| failure = Some(error)) else { continue };
            for (kind, resource) in offer.kinds() {
                let found = (kind, scope_of(resource));
                let names = [&resource.name, &resource.singular_name, &resource.kind];
                let is_short = resource.short_names.iter().flatten().any(|short| short == word);
                // No later group can take `cm` or `po` away, so none is waited for.
                if names.iter().any(|name| name.eq_ignore_ascii_case(word))
                    || (is_short && offer.at.group.is_empty())
                {
                    return Ok(found);
                }
                by_short_name = by_short_name.or(is_short.then_some(found));
                known.push(resource.name.clone());
            }
        }
        by_short_name.ok_or_else(|| {
            let advice = Some(hint(word, known.iter().map(String::as_str)))
                .filter(|advice| advice.ends_with('?'))
                .unwrap_or_else(|| "`kubectl api-resources` lists them".into());
            let problem = format!("the cluster serves no kind `{text}`; {advice}");
            match failure {
                Some(error) => Error::Unavailable(format!("{problem} (but {error})")),
                None => Error::Absent(problem),
            }
        })
    }
}

/// Whether what follows the first dot allows this version of this group. `storage` stands for
/// `storage.k8s.io`.
fn qualifies(qualifier: &str, group: &str, version: &str) -> bool {
    let is_group = |text: &str| {
        text == group || group.strip_prefix(text).is_some_and(|rest| rest.starts_with('.'))
    };
    let (first, rest) = qualifier.split_once('.').unwrap_or((qualifier, ""));
    qualifier.is_empty() || is_group(qualifier) || (first == version && is_group(rest))
}
