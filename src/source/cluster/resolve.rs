//! From what a person calls a kind to the kind, as kubectl does it.

use futures::{StreamExt, stream};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroupList, APIResource, APIResourceList};
use sexton_core::{
    object::{Kind, Scope},
    text::hint,
};

use super::{Call, Cluster, resource::version_path};
use crate::source::Error;

const GROUPS_AT_ONCE: usize = 16;

impl Cluster {
    /// Finds the kind that is meant by `cm`, `configmaps`, `ConfigMap`, `jobs.batch` or
    /// `jobs.v1.batch`. Of several, the one whose group the server lists first is taken.
    ///
    /// The error is [`Error::Absent`] only if every group that could hold the kind has answered.
    pub async fn resolve(&self, text: &str) -> Result<(Kind, Scope), Error> {
        let lower = text.to_lowercase();
        let (word, qualifier) = lower.split_once('.').unwrap_or((&lower, ""));
        let apis = self.api.fetch(&Call::discovery("/apis".into())).await?;
        let groups = apis.success()?.json::<APIGroupList>()?.groups.into_iter();
        let versions = groups.flat_map(|group| {
            group.versions.into_iter().map(move |found| (group.name.clone(), found.version))
        });
        let places: Vec<_> = [(String::new(), "v1".to_owned())]
            .into_iter()
            .chain(versions)
            .filter(|(group, version)| qualifies(qualifier, group, version))
            .collect();
        let mut answers = stream::iter(places)
            .map(|(group, version)| async move { (self.resources(&group, &version).await, group) })
            .buffered(GROUPS_AT_ONCE);

        let (mut by_short_name, mut failure, mut known) = (None, None, Vec::new());
        while let Some((answer, group)) = answers.next().await {
            let resources = answer.map_err(|error| failure = Some(error)).unwrap_or_default();
            for resource in resources.into_iter().filter(|found| !found.name.contains('/')) {
                let scope = if resource.namespaced { Scope::Namespaced } else { Scope::Cluster };
                let found = (Kind::new(&group, &resource.kind), scope);
                let names = [&resource.name, &resource.singular_name, &resource.kind];
                let is_short = resource.short_names.iter().flatten().any(|short| short == word);
                // No later group can take `cm` or `po` away, so none is waited for.
                if names.iter().any(|name| name.eq_ignore_ascii_case(word))
                    || (is_short && group.is_empty())
                {
                    return Ok(found);
                }
                by_short_name = by_short_name.or(is_short.then_some(found));
                known.push(resource.name);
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

    pub(super) async fn resources(
        &self,
        group: &str,
        version: &str,
    ) -> Result<Vec<APIResource>, Error> {
        let reply = self.api.fetch(&Call::discovery(version_path(group, version))).await?;
        Ok(reply.success()?.json::<APIResourceList>()?.resources)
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
