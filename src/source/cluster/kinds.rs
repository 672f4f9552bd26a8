//! All the kinds that a cluster serves.

use std::collections::BTreeMap;

use futures::{StreamExt, stream};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroupList, APIResourceList};
use sexton_core::object::Kind;

use super::{Call, Cluster, resource::version_path};
use crate::source::{Error, Kinds, Served};

const GROUPS_AT_ONCE: usize = 16;

/// These compute their answers and store no objects. They are also the ones that are often down.
const METRICS: [&str; 3] = ["metrics.k8s.io", "custom.metrics.k8s.io", "external.metrics.k8s.io"];

/// Those that can be listed.
pub(super) async fn all(cluster: &Cluster) -> Result<Kinds, Error> {
    let api = cluster.api();
    let list: APIGroupList =
        api.fetch(&Call::discovery("/apis".into())).await?.success()?.json()?;
    let groups = list.groups.into_iter().filter(|group| !METRICS.contains(&group.name.as_str()));
    // The preferred version of each group comes first.
    let versions = groups.flat_map(|group| {
        group.versions.into_iter().map(move |found| (group.name.clone(), found.version))
    });
    let places: Vec<_> = [(String::new(), "v1".to_owned())].into_iter().chain(versions).collect();
    let mut answers = stream::iter(places)
        .map(|(group, version)| async move {
            let reply = api.fetch(&Call::discovery(version_path(&group, &version))).await?;
            Ok((reply.success()?.json::<APIResourceList>()?.resources, group, version))
        })
        .buffered(GROUPS_AT_ONCE);

    let (mut served, mut failure) = (BTreeMap::new(), None);
    while let Some(answer) = answers.next().await {
        let noted = answer.map_err(|error: Error| failure = Some(error));
        let Ok((resources, group, version)) = noted else { continue };
        for resource in resources.iter().filter(|resource| !resource.name.contains('/')) {
            let (kind, offers) = (Kind::new(&group, &resource.kind), |verb| {
                resource.verbs.iter().any(|it| it == verb)
            });
            if offers("list") && !served.contains_key(&kind) {
                let scope = cluster.discovery.learn(&kind, &version, &resources);
                let Ok(scope) = scope.map_err(|error| failure = Some(error)) else { continue };
                served.insert(
                    kind.clone(),
                    Served::new(kind, scope, offers("delete") && offers("watch")),
                );
            }
        }
    }
    Ok(Kinds { served: served.into_values().collect(), failure })
}
