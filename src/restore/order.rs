//! Which objects of one restore must be back before which others.

use std::collections::HashSet;

use crate::state::journal::Entry;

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
    if (kind.group(), kind.name()) == ("apiextensions.k8s.io", "CustomResourceDefinition") {
        let group = text("/spec/group");
        let kind = text("/spec/names/kind");
        names.push(Reference::Definition { group, kind });
    }
    names
}

/// The references that lead from `entry`.
pub(super) fn needs(Entry { kind, object, .. }: &Entry) -> impl Iterator<Item = Reference<'_>> {
    let owners = object.0["metadata"]["ownerReferences"].as_array().into_iter().flatten();
    let owners = owners.filter_map(|owner| owner["uid"].as_str().map(Reference::Owner));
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

/// Groups in which each entry needs only those of earlier groups. Entries that need each other in a
/// circle come last, together with all that waits for them.
pub(super) fn stages(mut rest: Vec<&Entry>) -> Vec<Vec<&Entry>> {
    let mut stages = Vec::new();
    while !rest.is_empty() {
        let absent: HashSet<_> = rest.iter().copied().flat_map(names).collect();
        let (waiting, ready): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|entry| needs(entry).any(|need| absent.contains(&need)));
        if ready.is_empty() {
            stages.push(waiting);
            break;
        }
        stages.push(ready);
        rest = waiting;
    }
    stages
}
