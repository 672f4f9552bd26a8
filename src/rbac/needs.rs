//! The requests that a rule makes, as RBAC spells them. The chart's table is made of these.

use serde::Serialize;
use sexton_core::{
    object::{Kind, Scope},
    rule::{CheckedRule, Subject},
};

use crate::{restore::keeps_status, snapshot::GROUP};

/// Every group, or every resource.
pub(crate) const ANY: &str = "*";

/// Verbs on one resource, and when they are used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Need {
    pub purpose: Purpose,
    pub group: String,
    pub resource: String,
    pub verbs: &'static [&'static str],
    /// Whether it is enough in the namespaces that the rule is limited to.
    pub local: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// To read targets and keepers.
    Judge,
    /// To see whether a machine runs someone's work, unless `--delete-busy-nodes` is given.
    SpareBusy,
    /// To delete, in Delete mode.
    Delete,
    /// To bring back what a keeper comes to need, in Delete mode and with a journal.
    LookAgain,
    /// For a person to take a delete back.
    Restore,
}

/// All that `rule` may need, whatever its mode. For a target of any kind, the group is `*`.
pub fn needs(rule: &CheckedRule) -> Vec<Need> {
    // Namespaces are among "any kind" even in some namespaces only, and no Role can list them.
    let of_namespaces = rule.for_kind(&Kind::core("Namespace"));
    let mut needs = of_namespaces.as_ref().map(needs).unwrap_or_default();
    let target = &rule.target.subject;
    let scope = target.likely_scope();
    let local = scope == Scope::Namespaced;
    needs.extend(need(Purpose::Judge, target, &["get", "list", "watch"], local));
    needs.extend(need(Purpose::Delete, target, &["delete"], local));
    if rule.looks_again() {
        needs.extend(to_create(Purpose::LookAgain, target, local));
    }
    needs.extend(to_create(Purpose::Restore, target, local));
    // To tell a namesake that is terminating, and an owner that has been restored.
    needs.extend(need(Purpose::Restore, target, &["get"], local));

    // A search of all kinds takes a wildcard, which is granted only when it is asked for.
    let keepers = rule.keepers.iter().filter(|keeper| !keeper.is_searched());
    for keeper in keepers.chain(rule.namespace_link.as_ref()) {
        let verbs: &[_] =
            if keeper.is_by_name() { &["get", "list", "watch"] } else { &["list", "watch"] };
        let local = keeper.is_local(keeper.subject.likely_scope(), scope);
        needs.extend(need(Purpose::Judge, &keeper.subject, verbs, local));
    }
    if let Some(node) = &rule.node {
        let pod = Subject::new(Kind::core("Pod"));
        needs.extend(need(Purpose::Judge, &node.subject, &["get", "list", "watch"], false));
        needs.extend(need(Purpose::SpareBusy, &pod, &["list"], false));
        needs.extend(need(Purpose::Delete, &node.subject, &["delete"], false));
        needs.extend(to_create(Purpose::Restore, &node.subject, false));
    }
    if target.kind.needs_an_owner() {
        let witnesses = ["Node", "PersistentVolume"].map(|kind| Subject::new(Kind::core(kind)));
        needs.extend(witnesses.iter().filter_map(|it| need(Purpose::Judge, it, &["list"], false)));
    }
    if rule.snapshot.is_some() && !target.kind.is_cloud() {
        needs.extend(to_save_claims());
    }
    needs
}

fn to_save_claims() -> impl Iterator<Item = Need> {
    let needs: [(_, _, _, &[_], _); 5] = [
        (
            Purpose::Delete,
            GROUP,
            "volumesnapshots",
            &["get", "list", "create", "patch", "delete"],
            true,
        ),
        (Purpose::Delete, GROUP, "volumesnapshotclasses", &["list"], false),
        (Purpose::Delete, GROUP, "volumesnapshotcontents", &["get", "patch"], false),
        (Purpose::Delete, "", "persistentvolumes", &["get"], false),
        (Purpose::Restore, GROUP, "volumesnapshots", &["get", "list"], true),
    ];
    needs.into_iter().map(|(purpose, group, resource, verbs, local)| Need {
        purpose,
        group: group.into(),
        resource: resource.into(),
        verbs,
        local,
    })
}

/// A cloud has permissions of its own, and needs none here.
fn need(
    purpose: Purpose,
    subject: &Subject,
    verbs: &'static [&'static str],
    local: bool,
) -> Option<Need> {
    let (group, resource) = if subject.kind.is_any() {
        (ANY.into(), ANY.into())
    } else {
        (subject.kind.group().into(), subject.likely_resource())
    };
    (!subject.kind.is_cloud()).then_some(Need { purpose, group, resource, verbs, local })
}

fn to_create(purpose: Purpose, subject: &Subject, local: bool) -> impl Iterator<Item = Need> {
    let status = need(purpose, subject, &["update"], local)
        .filter(|_| subject.kind.is_any() || keeps_status(&subject.kind))
        .map(|need| Need { resource: format!("{}/status", need.resource), ..need });
    let other = |kind, verbs, local| need(purpose, &Subject::new(Kind::core(kind)), verbs, local);
    let referent = match (subject.kind.group(), subject.kind.name()) {
        ("", "PersistentVolumeClaim") => other("PersistentVolume", &["get", "patch"], false),
        ("", "PersistentVolume") => other("PersistentVolumeClaim", &["get"], false),
        ("", "Secret") => other("ServiceAccount", &["get"], local),
        ("", "Pod") => other("Node", &["get"], false),
        _ => None,
    };
    // The operator is spared a read that it can do without.
    let referent = referent.filter(|need| purpose == Purpose::Restore || need.verbs != ["get"]);
    need(purpose, subject, &["create"], local).into_iter().chain(status).chain(referent)
}
