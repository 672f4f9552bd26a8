//! The walk of discovery: the versions of each API group, and what each version offers.

use futures::{StreamExt, stream, stream::BoxStream};
use http::StatusCode;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroupList, APIResource, APIResourceList};
use sexton_core::object::{Kind, Scope};

use super::{Api, Call, reply::Reply, resource::version_path};
use crate::source::Error;

const VERSIONS_AT_ONCE: usize = 16;

#[derive(Clone)]
pub(super) struct GroupVersion {
    pub group: String,
    pub version: String,
}

/// What one version of one group serves.
pub(super) struct Offer {
    pub at: GroupVersion,
    pub resources: Vec<APIResource>,
}

/// The offers of the versions that are `wanted`, in the order of [`group_versions`].
pub(super) async fn walk(
    api: &Api,
    wanted: impl Fn(&GroupVersion) -> bool,
) -> Result<BoxStream<'_, Result<Offer, Error>>, Error> {
    let mut versions = group_versions(api).await?;
    versions.retain(wanted);
    let offer = move |at: GroupVersion| async move { Offer::read(at.ask(api).await?, at) };
    Ok(stream::iter(versions).map(offer).buffered(VERSIONS_AT_ONCE).boxed())
}

/// The core group comes first, and in each group the preferred version.
pub(super) async fn group_versions(api: &Api) -> Result<Vec<GroupVersion>, Error> {
    let list: APIGroupList =
        api.fetch(&Call::discovery("/apis".into())).await?.success()?.json()?;
    let mut all = vec![GroupVersion::new("", "v1")];
    for group in &list.groups {
        all.extend(group.versions.iter().map(|it| GroupVersion::new(&group.name, &it.version)));
    }
    Ok(all)
}

impl GroupVersion {
    pub(super) fn new(group: &str, version: &str) -> Self {
        Self { group: group.into(), version: version.into() }
    }

    pub(super) fn path(&self) -> String {
        version_path(&self.group, &self.version)
    }

    /// `None` if the server answers 404.
    pub(super) async fn offer(&self, api: &Api) -> Result<Option<Offer>, Error> {
        let reply = self.ask(api).await?;
        (reply.status != StatusCode::NOT_FOUND)
            .then(|| Offer::read(reply, self.clone()))
            .transpose()
    }

    async fn ask(&self, api: &Api) -> Result<Reply, Error> {
        api.fetch(&Call::discovery(self.path())).await
    }
}

impl Offer {
    fn read(reply: Reply, at: GroupVersion) -> Result<Self, Error> {
        Ok(Self { at, resources: reply.success()?.json::<APIResourceList>()?.resources })
    }

    /// Subresources are left out.
    pub(super) fn kinds(&self) -> impl Iterator<Item = (Kind, &APIResource)> {
        let whole = self.resources.iter().filter(|resource| !resource.name.contains('/'));
        whole.map(|resource| (Kind::new(&self.at.group, &resource.kind), resource))
    }
}

pub(super) fn scope_of(resource: &APIResource) -> Scope {
    if resource.namespaced { Scope::Namespaced } else { Scope::Cluster }
}

pub(super) fn has_verb(resource: &APIResource, verb: &str) -> bool {
    resource.verbs.iter().any(|offered| offered == verb)
}
