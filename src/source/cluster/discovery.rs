//! Finds where a kind is served, asking only about its own group: another may well be down.

use std::{collections::HashMap, sync::Arc};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::APIResource;
use parking_lot::Mutex;
use sexton_core::object::{Kind, Scope};

use super::{
    Api, Resource,
    shared_request::SharedRequest,
    walk::{GroupVersion, Offer, group_versions, has_verb, scope_of},
};
use crate::source::Error;

#[derive(Default)]
pub(super) struct Discovery {
    /// Has an entry for each kind that was ever seen served: where it is, or `None` since it went.
    seen: Mutex<HashMap<Kind, Option<Arc<Resource>>>>,
    searches: Mutex<HashMap<Kind, Arc<SharedRequest<Arc<Resource>>>>>,
}

impl Discovery {
    pub(super) async fn cached(
        self: &Arc<Self>,
        api: &Api,
        kind: &Kind,
    ) -> Result<Arc<Resource>, Error> {
        match self.known(kind) {
            Some(resource) => Ok(resource),
            None => self.fresh(api, kind).await,
        }
    }

    /// By a request that is sent after this call, and that other callers may share.
    pub(super) async fn fresh(
        self: &Arc<Self>,
        api: &Api,
        kind: &Kind,
    ) -> Result<Arc<Resource>, Error> {
        let search = self.searches.lock().entry(kind.clone()).or_default().clone();
        let this = self.clone();
        let api = api.clone();
        let kind = kind.clone();
        search.ask(async move { this.refresh(&api, &kind).await }).await
    }

    async fn refresh(&self, api: &Api, kind: &Kind) -> Result<Arc<Resource>, Error> {
        let found = self.search(api, kind).await;
        let mut seen = self.seen.lock();
        let error = match found {
            Ok(Some(resource)) => {
                let resource = Arc::new(resource);
                seen.insert(kind.clone(), Some(resource.clone()));
                return Ok(resource);
            }
            Ok(None) if seen.contains_key(kind) => {
                Error::Removed(format!("{kind} is no longer served"))
            }
            Ok(None) => return Err(Error::Absent(format!("{kind} is not served"))),
            Err(error @ Error::Removed(_)) => error,
            Err(error) => return Err(error),
        };
        seen.insert(kind.clone(), None);
        Err(error)
    }

    /// Takes in what a version of the kind's group offers, unless the kind is known already.
    pub(super) fn learn(&self, kind: &Kind, offer: &Offer) -> Result<Scope, Error> {
        let not_served = || Error::Absent(format!("{kind} is not served"));
        let resource = find(kind, &offer.at.version, &offer.resources)?.ok_or_else(not_served)?;
        let mut seen = self.seen.lock();
        Ok(seen.entry(kind.clone()).or_default().get_or_insert(Arc::new(resource)).scope)
    }

    fn known(&self, kind: &Kind) -> Option<Arc<Resource>> {
        self.seen.lock().get(kind).cloned().flatten()
    }

    async fn search(&self, api: &Api, kind: &Kind) -> Result<Option<Resource>, Error> {
        if let Some(known) = self.known(kind)
            && let Some(offer) = GroupVersion::new(&known.group, &known.version).offer(api).await?
            && let Some(resource) = find(kind, &known.version, &offer.resources)?
        {
            return Ok(Some(resource));
        }
        let mut unanswered = None;
        for at in versions(api, kind.group()).await? {
            let Some(offer) = at.offer(api).await? else {
                unanswered = Some(at.path());
                continue;
            };
            if let Some(resource) = find(kind, &at.version, &offer.resources)? {
                return Ok(Some(resource));
            }
        }
        // "Never served" lets an optional kind count as empty, so it takes an answer from each version.
        match unanswered.filter(|_| !self.seen.lock().contains_key(kind)) {
            Some(path) => Err(Error::Unavailable(format!(
                "the API server lists {path}, but answers 404 for it"
            ))),
            None => Ok(None),
        }
    }
}

/// The preferred version comes first.
async fn versions(api: &Api, group: &str) -> Result<Vec<GroupVersion>, Error> {
    if group.is_empty() {
        return Ok(vec![GroupVersion::new("", "v1")]);
    }
    let all = group_versions(api).await?;
    if all.iter().all(|at| at.group.is_empty()) {
        return Err(Error::Unavailable("the API server lists no API groups".into()));
    }
    Ok(all.into_iter().filter(|at| at.group == group).collect())
}

fn find(kind: &Kind, version: &str, resources: &[APIResource]) -> Result<Option<Resource>, Error> {
    let Some(found) = resources.iter().find(|r| r.kind == kind.name() && !r.name.contains('/'))
    else {
        return Ok(None);
    };
    // While a CRD is being deleted its objects vanish one by one, though nobody meant them to
    // stop keeping. The server shows that time by offering no write but deletes.
    let offers = |verb| has_verb(found, verb);
    if offers("deletecollection") && !["create", "update", "patch"].into_iter().any(offers) {
        return Err(Error::Removed(format!("{kind} is being removed")));
    }
    Ok(Some(Resource {
        group: kind.group().to_owned(),
        version: version.to_owned(),
        kind: found.kind.clone(),
        plural: found.name.clone(),
        scope: scope_of(found),
        has_status: resources.iter().any(|r| r.name.strip_suffix("/status") == Some(&found.name)),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_verbs_of_a_terminating_crd_mean_that_a_kind_is_going() {
        for (verbs, is_going) in [
            ("delete deletecollection get list watch", true),
            ("delete deletecollection get list patch create update watch", false),
            ("delete get list watch", false),
            ("get list", false),
        ] {
            let verbs = verbs.split(' ').map(str::to_owned).collect();
            let offered =
                APIResource { kind: "A".into(), name: "as".into(), verbs, ..Default::default() };
            let found = find(&Kind::new("example.com", "A"), "v1", &[offered]);
            assert_eq!(found.map(|found| found.is_some()).ok(), (!is_going).then_some(true));
        }
    }
}
