//! The permissions of one role, and the RBAC objects that grant them.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::rbac::v1::{RoleRef, Subject};
use serde::Serialize;

const RBAC_GROUP: &str = "rbac.authorization.k8s.io";
/// The chart's aggregated ClusterRole takes in those that have its instance under this label.
const AGGREGATE_LABEL: &str = "sexton.dev/aggregate-to";

/// The rules of one role: the verbs for each group, resource and perhaps name.
#[derive(Default)]
pub(super) struct Policy(BTreeMap<(String, String, Option<String>), BTreeSet<&'static str>>);

/// Ours rather than k8s-openapi's, for fields in the order that people write them.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RbacObject {
    api_version: &'static str,
    kind: &'static str,
    metadata: RbacMetadata,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<PolicyRule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role_ref: Option<RoleRef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    subjects: Vec<Subject>,
}

#[derive(Default, Serialize)]
struct RbacMetadata {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<&'static str, String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PolicyRule {
    api_groups: [String; 1],
    resources: [String; 1],
    #[serde(skip_serializing_if = "Option::is_none")]
    resource_names: Option<[String; 1]>,
    verbs: BTreeSet<&'static str>,
}

impl Policy {
    pub(super) fn allow(&mut self, verbs: &[&'static str], group: &str, resource: &str) {
        self.0.entry((group.into(), resource.into(), None)).or_default().extend(verbs);
    }

    pub(super) fn allow_one(
        &mut self,
        verbs: &[&'static str],
        group: &str,
        resource: &str,
        name: String,
    ) {
        self.0.entry((group.into(), resource.into(), Some(name))).or_default().extend(verbs);
    }

    /// A Role, or with no namespace a ClusterRole, and its binding. Nothing if it allows nothing.
    pub(super) fn bound(
        self,
        name: &str,
        namespace: Option<&str>,
        subjects: &[Subject],
    ) -> Vec<RbacObject> {
        let Some(role) = self.role(name, namespace) else { return Vec::new() };
        let kind = if namespace.is_some() { "RoleBinding" } else { "ClusterRoleBinding" };
        let binding = (!subjects.is_empty()).then(|| RbacObject {
            role_ref: Some(RoleRef {
                api_group: RBAC_GROUP.into(),
                kind: role.kind.into(),
                name: name.into(),
            }),
            subjects: subjects.to_vec(),
            ..RbacObject::rbac(kind, name, namespace)
        });
        [role].into_iter().chain(binding).collect()
    }

    /// A ClusterRole that the chart's release `instance` takes in.
    pub(super) fn aggregated(self, name: &str, instance: &str) -> Option<RbacObject> {
        let mut role = self.role(name, None)?;
        role.metadata.labels.insert(AGGREGATE_LABEL, instance.into());
        Some(role)
    }

    fn role(self, name: &str, namespace: Option<&str>) -> Option<RbacObject> {
        let rules = self.0.into_iter().map(|((group, resource, name), verbs)| PolicyRule {
            api_groups: [group],
            resources: [resource],
            resource_names: name.map(|name| [name]),
            verbs,
        });
        let kind = if namespace.is_some() { "Role" } else { "ClusterRole" };
        Some(RbacObject { rules: rules.collect(), ..RbacObject::rbac(kind, name, namespace) })
            .filter(|role| !role.rules.is_empty())
    }
}

impl RbacObject {
    pub(super) fn service_account(name: &str, namespace: &str) -> Self {
        Self { api_version: "v1", ..Self::rbac("ServiceAccount", name, Some(namespace)) }
    }

    fn rbac(kind: &'static str, name: &str, namespace: Option<&str>) -> Self {
        let namespace = namespace.map(str::to_owned);
        let metadata = RbacMetadata { name: name.into(), namespace, ..RbacMetadata::default() };
        Self { api_version: "rbac.authorization.k8s.io/v1", kind, metadata, ..Self::default() }
    }
}

/// Whom a binding is for. Only a ServiceAccount has a namespace.
pub(crate) fn subject(kind: &str, name: &str, namespace: Option<&str>) -> Subject {
    Subject {
        api_group: namespace.is_none().then(|| RBAC_GROUP.into()),
        kind: kind.into(),
        name: name.into(),
        namespace: namespace.map(str::to_owned),
    }
}
