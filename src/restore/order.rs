//! Which objects of one restore must be back before which others.

use std::collections::HashSet;

use serde_json::Value;
use sexton_core::object::Kind;

use super::{claim, owners};
use crate::state::journal::Entry;

/// What holds data comes before its owner, whose controller would else make an empty one. What can
/// refuse other objects comes last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Definitions,
    Namespaces,
    Classes,
    Accounts,
    Settings,
    Claims,
    Others,
    Workloads,
    Admission,
}

fn rank(kind: &Kind) -> Rank {
    match (kind.group(), kind.name()) {
        _ if kind.is_definition() => Rank::Definitions,
        ("", "Namespace") => Rank::Namespaces,
        ("", "Node" | "PersistentVolume") => Rank::Classes,
        (_, name) if name.ends_with("Class") => Rank::Classes,
        ("", "ServiceAccount") | ("rbac.authorization.k8s.io", _) => Rank::Accounts,
        ("", "Secret" | "ConfigMap") => Rank::Settings,
        ("", claim::KIND) => Rank::Claims,
        ("", "Pod" | "ReplicationController") | ("apps" | "batch", _) => Rank::Workloads,
        ("", "ResourceQuota") | ("admissionregistration.k8s.io" | "apiregistration.k8s.io", _) => {
            Rank::Admission
        }
        _ => Rank::Others,
    }
}

/// Whether `entry` is a claim that the controller of `user` would make again, empty. That of a
/// custom kind may make any claim that was deleted with it.
pub(super) fn is_claim_of(
    entry: &Entry,
    Entry { kind, object: user, taken_with, .. }: &Entry,
) -> bool {
    let delete = taken_with.clone().unwrap_or_else(|| user.uid());
    let may_make_it = !kind.is_of_kubernetes() && entry.taken_with == Some(delete);
    let is_made_from = |template: &Value| {
        let template = template["metadata"]["name"].as_str().unwrap_or_default();
        is_numbered(entry.object.name(), &format!("{template}-{}", user.name()))
    };
    let mut templates = user.0["spec"]["volumeClaimTemplates"].as_array().into_iter().flatten();
    entry.kind.is_core(claim::KIND)
        && (may_make_it
            || owners::uids(&entry.object).any(|uid| user.uid() == uid.into())
            || (entry.object.namespace() == user.namespace() && templates.any(is_made_from)))
}

/// Whether `entry` is the claim of an ephemeral volume of the StatefulSet `set`. Its Pod comes back
/// under the old name, and does not start while a claim that it does not own has this one.
pub(super) fn is_scratch_of(entry: &Entry, Entry { object: set, .. }: &Entry) -> bool {
    let is_made_from = |volume: &Value| {
        let suffix = format!("-{}", volume["name"].as_str().unwrap_or_default());
        let pod = entry.object.name().strip_suffix(&suffix);
        volume["ephemeral"].is_object() && pod.is_some_and(|pod| is_numbered(pod, set.name()))
    };
    let mut volumes = set.0["spec"]["template"]["spec"]["volumes"].as_array().into_iter().flatten();
    entry.kind.is_core(claim::KIND)
        && entry.object.namespace() == set.namespace()
        && volumes.any(is_made_from)
}

fn is_numbered(name: &str, stem: &str) -> bool {
    name.rsplit_once('-').is_some_and(|(start, end)| start == stem && end.parse::<u32>().is_ok())
}

/// A way in which one object names another that it cannot do without.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Reference<'a> {
    Owner(&'a str),
    Definition { group: &'a str, kind: &'a str },
    Named { kind: &'a str, namespace: &'a str, name: &'a str },
}

/// The kind that refers, the field, the kind referred to, and whether that is namespaced.
const FIELDS: [(&str, &str, &str, bool); 10] = [
    ("Pod", "/spec/priorityClassName", "PriorityClass", false),
    ("Pod", "/spec/runtimeClassName", "RuntimeClass", false),
    ("Pod", "/spec/serviceAccountName", "ServiceAccount", true),
    ("Pod", "/spec/nodeName", "Node", false),
    ("PersistentVolumeClaim", "/spec/volumeName", "PersistentVolume", false),
    ("Secret", "/metadata/annotations/kubernetes.io~1service-account.name", "ServiceAccount", true),
    ("RoleBinding", "/roleRef/name", "Role", true),
    ("RoleBinding", "/roleRef/name", "ClusterRole", false),
    ("ClusterRoleBinding", "/roleRef/name", "ClusterRole", false),
    ("Ingress", "/spec/ingressClassName", "IngressClass", false),
];

/// The references that lead to `entry`.
pub(super) fn names(Entry { kind, object, .. }: &Entry) -> Vec<Reference<'_>> {
    let text = |pointer| object.0.pointer(pointer).and_then(|it| it.as_str()).unwrap_or_default();
    let mut names = vec![
        Reference::Owner(text("/metadata/uid")),
        Reference::Named { kind: kind.name(), namespace: object.namespace(), name: object.name() },
    ];
    if kind.is_definition() {
        let group = text("/spec/group");
        let kind = text("/spec/names/kind");
        names.push(Reference::Definition { group, kind });
    }
    names
}

/// The references that lead from `entry`.
pub(super) fn needs(Entry { kind, object, .. }: &Entry) -> impl Iterator<Item = Reference<'_>> {
    let owners = owners::uids(object).map(Reference::Owner);
    let fields = FIELDS.into_iter().filter(|(from, ..)| *from == kind.name());
    let fields = fields.filter_map(|(_, field, kind, is_local)| {
        let namespace = if is_local { object.namespace() } else { "" };
        Some(Reference::Named { kind, namespace, name: object.0.pointer(field)?.as_str()? })
    });
    owners.chain(fields).chain([
        Reference::Named { kind: "Namespace", namespace: "", name: object.namespace() },
        Reference::Definition { group: kind.group(), kind: kind.name() },
    ])
}

/// The entries by rank, and within a rank after those that they need. Entries that need each other
/// in a circle come last in theirs, together with all that waits for them.
pub(super) fn stages<T: Copy>(mut all: Vec<(&Entry, T)>) -> Vec<Vec<(&Entry, T)>> {
    all.sort_by_key(|(entry, _)| rank(&entry.kind));
    let mut stages = Vec::new();
    for of_rank in all.chunk_by(|(a, _), (b, _)| rank(&a.kind) == rank(&b.kind)) {
        let mut rest = of_rank.to_vec();
        while !rest.is_empty() {
            let absent: HashSet<_> = rest.iter().flat_map(|(entry, _)| names(entry)).collect();
            let (waiting, ready): (Vec<_>, Vec<_>) = rest
                .into_iter()
                .partition(|(entry, _)| needs(entry).any(|need| absent.contains(&need)));
            if ready.is_empty() {
                stages.push(waiting);
                break;
            }
            stages.push(ready);
            rest = waiting;
        }
    }
    stages
}
