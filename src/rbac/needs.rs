//! The requests that a rule makes, as RBAC spells them.
//!
//! [`NEEDS`] is the one list of them. `sexton rbac` reads it, and the chart reads a generated copy.

use std::borrow::Cow;

use serde::Serialize;
use sexton_core::{
    object::{Kind, Scope},
    rule::{CheckedRule, Keeper, Subject},
};

use self::{Condition::*, On::Each, Purpose::*};
use crate::{restore::keeps_status, snapshot::GROUP};

/// Every group, or every resource.
pub(super) const ANY: &str = "*";
const READ: &[&str] = &["get", "list", "watch"];
const CLAIM: Condition = TargetIs("PersistentVolumeClaim");
const VOLUME: Condition = TargetIs("PersistentVolume");
const SNAPSHOTS: On = local(GROUP, "volumesnapshots");

pub static NEEDS: &[Need] = &[
    need(Judge, &[], Each(Part::Target), READ),
    need(Judge, &[], Each(Part::Keepers), &["list", "watch"]),
    need(Judge, &[], Each(Part::NamedKeepers), &["get"]),
    need(Judge, &[NamespaceSelector], global("", "namespaces"), READ),
    need(Delete, &[], Each(Part::Target), &["delete"]),
    need(LookAgain, &[LooksAgain], Each(Part::Target), &["create"]),
    need(LookAgain, &[LooksAgain], Each(Part::TargetStatus), &["update"]),
    need(LookAgain, &[LooksAgain, CLAIM], global("", "persistentvolumes"), &["get", "patch"]),
    // `get` tells a namesake that is terminating, and an owner that has been restored.
    need(Restore, &[], Each(Part::Target), &["create", "get"]),
    need(Restore, &[], Each(Part::TargetStatus), &["update"]),
    // What a restored object refers to.
    need(Restore, &[CLAIM], global("", "persistentvolumes"), &["get", "patch"]),
    need(Restore, &[VOLUME], global("", "persistentvolumeclaims"), &["get"]),
    need(Restore, &[TargetIs("Secret")], local("", "serviceaccounts"), &["get"]),
    need(Restore, &[TargetIs("Pod")], global("", "nodes"), &["get"]),
    // The Nodes of machines.
    need(Judge, &[Node], global("", "nodes"), READ),
    need(SpareBusy, &[Node], global("", "pods"), &["list"]),
    need(Delete, &[Node], global("", "nodes"), &["delete"]),
    need(Restore, &[Node], global("", "nodes"), &["create"]),
    need(Restore, &[Node], global("", "nodes/status"), &["update"]),
    // These show that a cloud's disk or address is this cluster's.
    need(Judge, &[NeedsAnOwner], global("", "nodes"), &["list"]),
    need(Judge, &[NeedsAnOwner], global("", "persistentvolumes"), &["list"]),
    // The snapshots of claims.
    need(Delete, &[Snapshot, CLAIM], SNAPSHOTS, &["get", "list", "create", "patch", "delete"]),
    need(Delete, &[Snapshot, CLAIM], global(GROUP, "volumesnapshotclasses"), &["list"]),
    need(Delete, &[Snapshot, CLAIM], global(GROUP, "volumesnapshotcontents"), &["get", "patch"]),
    need(Delete, &[Snapshot, CLAIM], global("", "persistentvolumes"), &["get"]),
    need(Restore, &[Snapshot, CLAIM], SNAPSHOTS, &["get", "list"]),
    // An Event goes beside its object. That of an object in no namespace goes to `default`.
    need(Delete, &[Notice, InANamespace], local("", "events"), &["create"]),
    need(Delete, &[Notice, InNoNamespace], fixed(Reach::Default, "", "events"), &["create"]),
    // A Role can allow a `get` of its own Namespace.
    need(FindOwner, &[InANamespace], local("", "namespaces"), &["get"]),
    // These belong to the namespace of the claim or the Service that they were made for.
    need(FindOwner, &[VOLUME, InNoNamespace], global("", "namespaces"), &["get"]),
    need(FindOwner, &[NeedsAnOwner], global("", "namespaces"), &["get"]),
    // A StorageClass tells the type of a disk, and a Node the cloud of a load balancer.
    need(FindPrice, &[CLAIM], global("storage.k8s.io", "storageclasses"), &["list"]),
    need(FindPrice, &[VOLUME], global("storage.k8s.io", "storageclasses"), &["list"]),
    need(FindPrice, &[TargetIs("Service")], global("", "nodes"), &["list"]),
];

/// Verbs that are used for a purpose, by each rule that meets all of some conditions.
#[derive(Serialize)]
pub struct Need {
    pub purpose: Purpose,
    pub when: &'static [Condition],
    pub on: On,
    pub verbs: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// To read targets and keepers.
    Judge,
    /// To see whether a machine runs someone's work, unless `--delete-busy-nodes` is given.
    SpareBusy,
    /// To delete, and to take the steps before that, in Delete mode.
    Delete,
    /// To bring back what a keeper comes to need, in Delete mode and with a journal.
    LookAgain,
    /// For a person to take a delete back.
    Restore,
    FindOwner,
    FindPrice,
}

/// The first four are named after a field of the rule, and hold if it is set. The chart needs no
/// change for another of that sort, or for another kind; it works out the rest in `_needs.tpl`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Condition {
    NamespaceSelector,
    Node,
    Notice,
    Snapshot,
    LooksAgain,
    NeedsAnOwner,
    /// A Namespace counts as being in itself.
    InANamespace,
    InNoNamespace,
    #[serde(untagged)]
    TargetIs(&'static str),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum On {
    Each(Part),
    Fixed(RbacResource),
}

/// Kinds that a rule names. For users' own rules, the chart lists them in `_needs.tpl`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    Target,
    /// The target's `status` subresource, if a restore writes it.
    TargetStatus,
    Keepers,
    NamedKeepers,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RbacResource {
    pub group: Cow<'static, str>,
    pub resource: Cow<'static, str>,
    pub reach: Reach,
}

/// Where a permission must hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reach {
    /// In the namespaces that the rule is limited to, or else in all.
    Local,
    Global,
    /// In the namespace `default`.
    Default,
}

impl Need {
    /// What `rule` uses these verbs on, whatever its mode.
    pub(super) fn resources(&self, rule: &CheckedRule) -> Vec<RbacResource> {
        match &self.on {
            _ if !self.when.iter().all(|condition| condition.holds(rule)) => Vec::new(),
            Each(part) => part.resources(rule),
            On::Fixed(resource) => vec![resource.clone()],
        }
    }
}

impl Condition {
    pub fn holds(self, rule: &CheckedRule) -> bool {
        match self {
            NamespaceSelector => rule.namespace_link.is_some(),
            Node => rule.node.is_some(),
            Notice => rule.notice.is_some(),
            Snapshot => rule.snapshot.is_some(),
            LooksAgain => rule.looks_again(),
            NeedsAnOwner => rule.kind().needs_an_owner(),
            InANamespace => {
                rule.target.subject.likely_scope() == Scope::Namespaced
                    || rule.kind().is_core("Namespace")
            }
            InNoNamespace => !InANamespace.holds(rule),
            TargetIs(kind) => rule.kind().to_string() == kind,
        }
    }
}

impl Part {
    pub fn resources(self, rule: &CheckedRule) -> Vec<RbacResource> {
        let scope = rule.target.subject.likely_scope();
        let target = resource(&rule.target.subject, scope == Scope::Namespaced);
        // A search of all kinds takes a wildcard, which is granted only when it is asked for.
        let keepers = rule.keepers.iter().filter(|keeper| !keeper.is_searched());
        let of = |it: &Keeper| resource(&it.subject, it.is_local(it.subject.likely_scope(), scope));
        let mut resources: Vec<_> = match self {
            Self::Target => target.into_iter().collect(),
            Self::TargetStatus => (target.into_iter())
                .filter(|_| rule.kind().is_any() || keeps_status(rule.kind()))
                .map(|it| RbacResource { resource: format!("{}/status", it.resource).into(), ..it })
                .collect(),
            Self::Keepers => keepers.filter_map(of).collect(),
            Self::NamedKeepers => keepers.filter(|it| it.is_by_name()).filter_map(of).collect(),
        };
        // Namespaces are among "any kind" even in some namespaces only, and no Role can list them.
        if let Some(of_namespaces) = rule.for_kind(&Kind::core("Namespace")) {
            resources.extend(self.resources(&of_namespaces));
        }
        resources
    }
}

/// A cloud has permissions of its own, and needs none here.
fn resource(subject: &Subject, is_local: bool) -> Option<RbacResource> {
    let (group, resource) = match &subject.kind {
        kind if kind.is_cloud() => return None,
        kind if kind.is_any() => (ANY.into(), ANY.into()),
        kind => (kind.group().to_owned().into(), subject.likely_resource().into()),
    };
    let reach = if is_local { Reach::Local } else { Reach::Global };
    Some(RbacResource { group, resource, reach })
}

const fn need(
    purpose: Purpose,
    when: &'static [Condition],
    on: On,
    verbs: &'static [&'static str],
) -> Need {
    Need { purpose, when, on, verbs }
}

const fn local(group: &'static str, resource: &'static str) -> On {
    fixed(Reach::Local, group, resource)
}

const fn global(group: &'static str, resource: &'static str) -> On {
    fixed(Reach::Global, group, resource)
}

const fn fixed(reach: Reach, group: &'static str, name: &'static str) -> On {
    On::Fixed(RbacResource { group: Cow::Borrowed(group), resource: Cow::Borrowed(name), reach })
}
