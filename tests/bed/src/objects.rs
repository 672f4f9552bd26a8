//! The smallest valid manifests of the kinds that tests use, and [`Manifest`] to adorn them.
//!
//! Each is valid under the published CRDs as well as under the stand-ins.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::Object;

/// Builder methods for a manifest in JSON.
pub trait Manifest: Sized {
    /// Merges `fields` in: objects key by key, anything else by replacing it.
    #[must_use]
    fn with(self, fields: Value) -> Self;

    /// Adds a label.
    #[must_use]
    fn label(self, key: &str, value: &str) -> Self {
        self.with(json!({"metadata": {"labels": {key: value}}}))
    }

    /// Adds an annotation.
    #[must_use]
    fn annotation(self, key: &str, value: &str) -> Self {
        self.with(json!({"metadata": {"annotations": {key: value}}}))
    }

    /// Puts it in another namespace than the test's own.
    #[must_use]
    fn in_namespace(self, namespace: &str) -> Self {
        self.with(json!({"metadata": {"namespace": namespace}}))
    }

    /// Gives it a finalizer that nobody removes, so that a delete leaves it terminating.
    #[must_use]
    fn finalizer(self) -> Self {
        self.with(json!({"metadata": {"finalizers": ["example.com/hold"]}}))
    }

    /// Gives it an ownerReference.
    #[must_use]
    fn owned_by(self, owner: &Object) -> Self {
        self.with(json!({"metadata": {"ownerReferences": [{
            "apiVersion": owner["apiVersion"],
            "kind": owner.kind(),
            "name": owner.name(),
            "uid": owner.uid(),
            "blockOwnerDeletion": true,
        }]}}))
    }
}

impl Manifest for Value {
    fn with(self, fields: Value) -> Self {
        match (self, fields) {
            (Value::Object(mut ours), Value::Object(theirs)) => {
                for (key, value) in theirs {
                    let slot = ours.entry(key).or_insert(Value::Null);
                    *slot = slot.take().with(value);
                }
                Value::Object(ours)
            }
            (_, fields) => fields,
        }
    }
}

/// The documents of a YAML stream, less the empty ones.
#[track_caller]
pub fn from_yaml(yaml: &str) -> Vec<Value> {
    let documents: Vec<Value> = serde_saphyr::from_multiple(yaml).expect("valid YAML");
    documents.into_iter().filter(|it| !it.is_null()).collect()
}

/// A timestamp that many minutes in the past; negative for the future.
pub fn minutes_ago(minutes: i64) -> String {
    format!("{:.0}", Timestamp::now() - SignedDuration::from_mins(minutes))
}

/// The same with microseconds, which the times of Leases and LeaseCandidates must have.
pub fn micro_minutes_ago(minutes: i64) -> String {
    minutes_ago(minutes).replace('Z', ".000000Z")
}

/// An object of any kind that has nothing but a name.
pub fn manifest(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}})
}

/// A Namespace.
pub fn namespace(name: &str) -> Value {
    manifest("v1", "Namespace", name)
}

/// An empty ConfigMap.
pub fn config_map(name: &str) -> Value {
    manifest("v1", "ConfigMap", name)
}

/// A Secret that holds `password`.
pub fn secret(name: &str, password: &str) -> Value {
    manifest("v1", "Secret", name).with(json!({"stringData": {"password": password}}))
}

/// A Node with no status.
pub fn node(name: &str) -> Value {
    manifest("v1", "Node", name)
}

fn pod_spec() -> Value {
    json!({"restartPolicy": "Never", "containers": [{"name": "main", "image": "example.com/idle"}]})
}

/// A Pod that is not scheduled.
pub fn pod(name: &str) -> Value {
    manifest("v1", "Pod", name).with(json!({"spec": pod_spec()}))
}

/// A Job.
pub fn job(name: &str) -> Value {
    manifest("batch/v1", "Job", name).with(json!({"spec": {"template": {"spec": pod_spec()}}}))
}

/// A Job that carries the label of the DaemonSetJob `keeper`.
pub fn job_of(keeper: &str, name: &str) -> Value {
    job(name).label("kubernetes.io/DaemonSetJob", keeper)
}

/// A `v1beta1` LeaseCandidate, last renewed that many minutes ago, or never.
pub fn lease_candidate(name: &str, renewed_minutes_ago: Option<i64>) -> Value {
    manifest("coordination.k8s.io/v1beta1", "LeaseCandidate", name).with(json!({"spec": {
        "leaseName": "leader",
        "binaryVersion": "1.34.0",
        "emulationVersion": "1.34.0",
        "strategy": "OldestEmulationVersion",
        "renewTime": renewed_minutes_ago.map(micro_minutes_ago),
    }}))
}

/// A DaemonSetJob.
pub fn daemon_set_job(name: &str) -> Value {
    manifest("workflow.k8s.io/v1", "DaemonSetJob", name)
}

/// A Workflow.
pub fn workflow(name: &str) -> Value {
    manifest("workflow.k8s.io/v1", "Workflow", name)
}

/// A CiliumNode.
pub fn cilium_node(name: &str) -> Value {
    manifest("cilium.io/v2", "CiliumNode", name).with(json!({"spec": {}}))
}

/// A CiliumEndpoint.
pub fn cilium_endpoint(name: &str) -> Value {
    manifest("cilium.io/v2", "CiliumEndpoint", name)
}

/// A Fleet Content.
pub fn content(name: &str) -> Value {
    manifest("fleet.cattle.io/v1alpha1", "Content", name).with(json!({"content": "c2V4dG9u"}))
}

/// A Fleet Bundle that refers to nothing.
pub fn bundle(name: &str) -> Value {
    manifest("fleet.cattle.io/v1alpha1", "Bundle", name)
}

/// A Fleet BundleDeployment that refers to nothing.
pub fn bundle_deployment(name: &str) -> Value {
    manifest("fleet.cattle.io/v1alpha1", "BundleDeployment", name)
}

/// A Fleet BundleDeployment that deploys the Content named `content`.
pub fn deployment_of(content: &str, name: &str) -> Value {
    bundle_deployment(name).with(json!({"spec": {"deploymentID": format!("{content}:options")}}))
}

/// A `v1` NodeClaim, which has launched a machine if it has a provider ID.
pub fn node_claim(name: &str, provider_id: Option<&str>) -> Value {
    let class = json!({"group": "karpenter.azure.com", "kind": "AKSNodeClass", "name": "default"});
    karpenter_claim("karpenter.sh/v1", name, &class, provider_id)
}

/// The same as `v1beta1`.
pub fn old_node_claim(name: &str, provider_id: Option<&str>) -> Value {
    let class = json!({"name": "default"});
    karpenter_claim("karpenter.sh/v1beta1", name, &class, provider_id)
}

fn karpenter_claim(
    api_version: &str,
    name: &str,
    class: &Value,
    provider_id: Option<&str>,
) -> Value {
    let claim = manifest(api_version, "NodeClaim", name)
        .with(json!({"spec": {"nodeClassRef": class, "requirements": []}}));
    match provider_id {
        Some(id) => claim.with(json!({"status": {"providerID": id}})),
        None => claim,
    }
}

/// The spec of a rule that deletes a ConfigMap as soon as the Tenant in its label is gone.
pub const TENANT_RULE: &str = "
    mode: Delete
    grace: 0s
    brake: {enabled: false}
    owns: []
    target: {kind: ConfigMap, selector: example.com/tenant}
    keptBy:
      - group: example.com
        kind: Tenant
        named: object.metadata.labels['example.com/tenant']";

/// A Tenant of `example.com`.
pub fn tenant(name: &str) -> Value {
    manifest("example.com/v1", "Tenant", name)
}

/// A Site of `example.com`.
pub fn site(name: &str) -> Value {
    manifest("example.com/v1", "Site", name)
}

/// A Region of `example.com`.
pub fn region(name: &str) -> Value {
    manifest("example.com/v1", "Region", name)
}

/// A PersistentVolumeClaim for this much, such as `10Gi`, of a StorageClass.
pub fn claim(name: &str, class: &str, size: &str) -> Value {
    manifest("v1", "PersistentVolumeClaim", name).with(json!({"spec": {
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": class,
        "resources": {"requests": {"storage": size}},
    }}))
}

/// A StorageClass.
pub fn storage_class(name: &str, provisioner: &str) -> Value {
    manifest("storage.k8s.io/v1", "StorageClass", name).with(json!({"provisioner": provisioner}))
}
