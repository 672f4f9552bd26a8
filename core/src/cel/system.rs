//! Tells from an object's metadata whether Kubernetes or a distribution made it for itself.
//!
//! Such objects are often used by programs that the cluster does not show, such as a hosted control
//! plane. A pattern here is a whole name, or with a final `*` the start of one.

use super::{
    managed::check_metadata,
    value::{Outcome, Value},
};

#[rustfmt::skip]
const NAMESPACES: &[&str] = &[
    "kube-*", "openshift", "openshift-*", "gke-*", "gmp-system", "gmp-public", "aks-*",
    "app-routing-system", "amazon-*", "cattle-*", "calico-system", "local-path-storage",
];

/// In any namespace or none.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "default", "kubernetes", "kube-root-ca.crt", "openshift-service-ca.crt", "istio-ca-root-cert",
    "istio-ca-crl", "system:*", "kubeadm:*", "eks:*", "gce:*",
];

#[rustfmt::skip]
const CLUSTER_SCOPED_NAMES: &[&str] = &[
    "system-*", "openshift-*", "gke-*", "aks-*", "eks-*", "k3s-*", "rke2-*", "cattle-*",
    "kube-apiserver*", "kubelet-*", "konnectivity-*", "vpc-resource-*", "aws-node",
];

/// Keys of labels and annotations.
const MARKS: &[&str] = &[
    "kubernetes.io/bootstrapping",
    "kubernetes.io/cluster-service",
    "addonmanager.kubernetes.io/*",
    "kube-aggregator.kubernetes.io/automanaged",
    "rbac.authorization.kubernetes.io/autoupdate",
    "eks.amazonaws.com/component",
    "kubernetes.azure.com/managedby",
    "components.gke.io/*",
    "include.release.openshift.io/*",
    "release.openshift.io/*",
    "authz.management.cattle.io/*",
    "k0s.k0sproject.io/stack",
];

/// The API server gives each Namespace its own name under this label.
const NAMESPACE_LABEL: &str = "kubernetes.io/metadata.name";

pub(super) fn is_system(metadata: Value<'_>) -> Outcome<'_> {
    check_metadata(&metadata)?;
    let fits = |field, patterns| {
        metadata
            .get(field)
            .map(|it| it.is_some_and(|it| it.text().is_ok_and(|it| is_in(patterns, it))))
    };
    let mut is_system = fits("name", NAMES)?
        || fits("namespace", NAMESPACES)?
        || (!metadata.has("namespace")? && fits("name", CLUSTER_SCOPED_NAMES)?);
    for field in ["labels", "annotations"] {
        let Some(marks) = metadata.get(field)? else { continue };
        for key in marks.members()? {
            let key = key.text()?;
            is_system |= is_in(MARKS, key) || (key == NAMESPACE_LABEL && fits("name", NAMESPACES)?);
        }
    }
    Ok(Value::Bool(is_system))
}

fn is_in(patterns: &[&str], text: &str) -> bool {
    patterns.iter().any(|pattern| match pattern.strip_suffix('*') {
        Some(start) => text.starts_with(start),
        None => text == *pattern,
    })
}
