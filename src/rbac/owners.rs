//! What a rule needs in order to tell whose its targets are and what they cost, and to give notice.

use sexton_core::{
    object::Scope,
    rule::{CheckedRule, Mode},
};

use super::Grant;

/// An Event goes beside its object. That of an object in no namespace goes to `default`.
pub(crate) fn to_give_notice(rule: &CheckedRule) -> Vec<Grant> {
    if rule.notice.is_none() || rule.mode != Mode::Delete {
        return Vec::new();
    }
    let within = match is_in_a_namespace(rule) {
        true => rule.target.namespaces.listed(),
        false => Some(vec!["default".into()]),
    };
    Grant::within(within, &["create"], "", "events")
}

pub(crate) fn to_find_owners(rule: &CheckedRule) -> Vec<Grant> {
    let kind = rule.kind();
    if is_in_a_namespace(rule) {
        to_read_namespaces(rule.target.namespaces.listed())
    } else if kind.is_core("PersistentVolume") || kind.needs_an_owner() {
        // It belongs to the namespace of the claim or the Service that it was made for.
        to_read_namespaces(None)
    } else {
        Vec::new()
    }
}

/// A Role can allow a `get` of its own Namespace.
pub(crate) fn to_read_namespaces(within: Option<Vec<String>>) -> Vec<Grant> {
    Grant::within(within, &["get"], "", "namespaces")
}

/// A StorageClass tells the type of a disk, and a Node the cloud of a load balancer.
pub(crate) fn to_find_prices(rule: &CheckedRule) -> Vec<Grant> {
    let kind = rule.kind();
    let (group, resource) = match (kind.group(), kind.name()) {
        ("", "PersistentVolumeClaim" | "PersistentVolume") => ("storage.k8s.io", "storageclasses"),
        ("", "Service") => ("", "nodes"),
        _ => return Vec::new(),
    };
    Grant::within(None, &["list"], group, resource)
}

/// A Namespace counts as being in itself.
fn is_in_a_namespace(rule: &CheckedRule) -> bool {
    let target = &rule.target.subject;
    target.likely_scope() == Scope::Namespaced || target.kind.is_core("Namespace")
}
