//! Leaves out the findings that others stand for. One for review never stands for an orphan.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use sexton_core::{
    object::{Identity, Key, Uid},
    rule::{Mode, Propagation},
};

use super::{finding::Finding, recording::Dependent};

/// How far ownerReferences are followed. What has more ancestors is listed by itself.
const MOST_ANCESTORS: usize = 16;

type Dependents = HashMap<Uid, Dependent>;

/// Takes out, and returns, the findings that are not to be listed.
pub(super) fn remove(found: &mut Vec<Finding>, dependents: &Dependents) -> Vec<Finding> {
    let mut best_first: Vec<_> = found.iter().enumerate().collect();
    best_first.sort_by_key(|(_, finding)| vagueness(finding));
    let mut seen = HashSet::new();
    best_first.retain(|(_, finding)| seen.insert((finding.kind(), &finding.id.key)));

    let distinct = best_first.iter().map(|(_, finding)| *finding);
    let with_orphans = Cascade::new(distinct.clone().filter(|it| !it.is_for_review()), dependents);
    let with_any = Cascade::new(distinct, dependents);
    best_first.retain(|(_, finding)| {
        !if finding.is_for_review() { &with_any } else { &with_orphans }.takes(finding)
    });

    let listed: HashSet<usize> = best_first.into_iter().map(|(at, _)| at).collect();
    let mut is_listed = (0..).map(|at| listed.contains(&at));
    found.extract_if(.., |_| is_listed.next() == Some(false)).collect()
}

/// Notes on each finding which others may take it along.
pub(super) fn link(found: &mut [Finding], dependents: &Dependents) {
    let uids = |kind| -> HashMap<Key, Uid> {
        let of_kind = found.iter().filter(|it| it.kind().is_core(kind));
        of_kind.map(|it| (it.id.key.clone(), it.id.uid.clone())).collect()
    };
    let namespaces = uids("Namespace");
    let services = uids("Service");
    let owners = found.iter().filter(|it| it.rule.propagation != Propagation::Orphan);
    let owners: HashSet<Uid> = owners.map(|it| it.id.uid.clone()).collect();
    for finding in found {
        let ancestors = ancestors(&finding.id.uid, dependents).take(MOST_ANCESTORS);
        let namespace = namespaces.get(&Key::new("", finding.id.key.namespace()));
        let service = service_of(finding).and_then(|key| services.get(&key));
        let all = ancestors.filter(|it| owners.contains(it)).chain(namespace).chain(service);
        finding.goes_with = all.cloned().collect();
    }
}

/// Its owners, theirs, and so on. In a ring there is no end.
fn ancestors<'a>(uid: &Uid, dependents: &'a Dependents) -> impl Iterator<Item = &'a Uid> + use<'a> {
    let owners = |uid: &Uid| dependents.get(uid).into_iter().flat_map(|it| &it.owners);
    let mut waiting = Vec::from_iter(owners(uid));
    std::iter::from_fn(move || waiting.pop().inspect(|next| waiting.extend(owners(next))))
}

/// Of the rules that find one object, it is listed under the least vague.
fn vagueness(Finding { rule, .. }: &Finding) -> impl Ord + use<> {
    let target = &rule.target;
    let limits =
        [!target.selector.is_empty(), target.field_selector.is_some(), target.when.is_some()];
    let limits = limits.into_iter().filter(|is_set| *is_set).count();
    (rule.is_advisory, rule.is_of_any_kind, rule.mode != Mode::Delete, Reverse(limits))
}

/// What would go if some findings were deleted.
struct Cascade<'a> {
    dependents: &'a Dependents,
    /// The findings whose dependents would follow them, and whether each is in a namespace.
    owners: HashMap<&'a Uid, bool>,
    services: HashSet<&'a Key>,
    /// Only orphans: a Namespace that is for review has not been shown to be dead.
    namespaces: HashSet<&'a str>,
}

impl<'a> Cascade<'a> {
    fn new(found: impl Iterator<Item = &'a Finding> + Clone, dependents: &'a Dependents) -> Self {
        let of_kind = |kind| found.clone().filter(move |it| it.kind().is_core(kind));
        let no_uid = Uid::from("");
        let owners = found.clone().filter(|it| it.id.uid != no_uid);
        let owners = owners.filter(|it| it.rule.propagation != Propagation::Orphan);
        let namespaces = of_kind("Namespace").filter(|it| !it.is_for_review());
        Self {
            dependents,
            owners: owners.map(|it| (&it.id.uid, !it.id.key.namespace().is_empty())).collect(),
            services: of_kind("Service").map(|it| &it.id.key).collect(),
            namespaces: namespaces.map(|it| it.id.key.name()).collect(),
        }
    }

    fn takes(&self, finding: &Finding) -> bool {
        let Identity { key, uid } = &finding.id;
        self.namespaces.contains(key.namespace())
            || service_of(finding).is_some_and(|service| self.services.contains(&service))
            || (*uid != Uid::from("") && !self.may_own_itself(uid) && self.loses_all_owners(uid))
    }

    /// Kubernetes collects a dependent only when no owner is left.
    fn loses_all_owners(&self, uid: &Uid) -> bool {
        let Some(Dependent { is_namespaced, owners }) = self.dependents.get(uid) else {
            return false;
        };
        owners.iter().all(|owner| match self.owners.get(owner) {
            // It never resolves the namespaced owner of a cluster-scoped object.
            Some(owner_is_namespaced) => *is_namespaced || !owner_is_namespaced,
            None => self.loses_all_owners(owner),
        })
    }

    /// Whether its ancestors are too many to count, as they are in a ring. Findings that own each
    /// other must not hide each other.
    fn may_own_itself(&self, uid: &Uid) -> bool {
        ancestors(uid, self.dependents).nth(MOST_ANCESTORS - 1).is_some()
    }
}

/// The Service whose addresses it holds.
fn service_of(finding: &Finding) -> Option<Key> {
    let key = &finding.id.key;
    match (finding.kind().group(), finding.kind().name()) {
        ("", "Endpoints") => Some(key.clone()),
        ("discovery.k8s.io", "EndpointSlice") => {
            let slice = finding.metadata.unpack();
            // One that a person made stays when its Service goes.
            let manager = slice.label("endpointslice.kubernetes.io/managed-by")?;
            let service = slice.label("kubernetes.io/service-name")?;
            manager.ends_with("-controller.k8s.io").then(|| Key::new(key.namespace(), service))
        }
        _ => None,
    }
}
