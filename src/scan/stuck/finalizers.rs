//! What each finalizer waits for, and what is left behind without it.

use sexton_core::object::{Kind, kubectl};

use super::cause::StuckCause;
use crate::scan::{recording::Notes, terminating::Terminating};

pub(super) const FOREGROUND: &str = "foregroundDeletion";
pub(super) const CLAIM: &str = "kubernetes.io/pvc-protection";
pub(super) const DEFINITION: &str = "customresourcecleanup.apiextensions.k8s.io";

const BALANCER: &str = "a cloud load balancer may be left, and go on being billed";
const DISK: &str = "the disk may be left, and go on being billed";
const DEPLOYED: &str = "what it deployed is left running";
const AWS: &str = "the AWS Load Balancer Controller";

/// How a finalizer's name begins, what it waits for, and the risk of removing it.
const KNOWN: &[(&str, &str, &str)] = &[
    ("service.kubernetes.io/load-balancer-cleanup", "the cloud controller", BALANCER),
    ("service.k8s.aws/", AWS, BALANCER),
    ("ingress.k8s.aws/", AWS, BALANCER),
    ("group.ingress.k8s.aws/", AWS, BALANCER),
    ("elbv2.k8s.aws/", AWS, "targets and security group rules may be left in AWS"),
    ("networking.gke.io/", "GKE's load balancer controller", BALANCER),
    ("gke.networking.io/", "GKE's load balancer controller", BALANCER),
    (CLAIM, "the Pods that use the claim to go", "a Pod may lose its data while it runs"),
    ("kubernetes.io/pv-protection", "the volume's claim to go", DISK),
    ("kubernetes.io/pv-controller", "the disk to be deleted", DISK),
    ("external-provisioner.volume.kubernetes.io/", "the CSI driver to delete the disk", DISK),
    ("external-attacher/", "the CSI driver to detach the disk", "the disk may stay attached"),
    (
        "snapshot.storage.kubernetes.io/",
        "the snapshot controller",
        "a snapshot may be left or cut short",
    ),
    (DEFINITION, "the objects of its kind to go", "those objects are stranded in etcd"),
    (FOREGROUND, "its dependents to go", "its dependents outlive it"),
    ("batch.kubernetes.io/job-tracking", "the Job controller", "its Job may miscount its Pods"),
    ("resources-finalizer.argocd.argoproj.io", "Argo CD", DEPLOYED),
    ("finalizers.fluxcd.io", "Flux", DEPLOYED),
    (
        "finalizer.managedresource.crossplane.io",
        "its Crossplane provider",
        "the cloud resource is left",
    ),
    ("karpenter.sh/termination", "Karpenter", "the machine may be left, and go on being billed"),
];

/// The last finalizer comes first, so that each command leaves the positions of the next as they are.
pub(super) fn causes(object: &Terminating, notes: &Notes) -> Vec<StuckCause> {
    let mut causes = Vec::new();
    for (at, finalizer) in object.finalizers.iter().enumerate().rev() {
        let awaited = awaited(object, finalizer, notes);
        let deeper = awaited.iter().flat_map(|other| {
            own_causes(other, notes).map(|cause| cause.within("it waits for", other))
        });
        let before = causes.len();
        causes.extend(deeper);
        if causes.len() == before {
            causes.push(cause(object, at, finalizer, notes));
        }
    }
    causes.extend(unconfirmed(object));
    causes
}

fn own_causes(object: &Terminating, notes: &Notes) -> impl Iterator<Item = StuckCause> {
    let finalizers = object.finalizers.iter().enumerate().rev();
    finalizers.map(|(at, name)| cause(object, at, name, notes)).chain(unconfirmed(object))
}

/// The terminating objects at the far end of what `finalizer` waits for.
fn awaited<'a>(object: &Terminating, finalizer: &str, notes: &'a Notes) -> Vec<&'a Terminating> {
    const DEEPEST: usize = 8;
    let all = notes.terminating.values();
    match finalizer {
        FOREGROUND => {
            let is_below = |other: &&Terminating| {
                let owners = |uid| notes.dependents.get(uid).map(|it| &it.owners);
                let line = std::iter::successors(owners(&other.id.uid), |it| owners(it.first()?));
                line.take(DEEPEST).any(|owners| owners.contains(&object.id.uid))
            };
            all.filter(|other| other.finalizers != [FOREGROUND]).filter(is_below).collect()
        }
        DEFINITION => all.filter(|other| other.kind.is_called(object.id.key.name())).collect(),
        _ => Vec::new(),
    }
}

fn cause(object: &Terminating, at: usize, finalizer: &str, notes: &Notes) -> StuckCause {
    if let Some(pod) = notes.mounts.get(&object.id.key).filter(|_| finalizer == CLAIM) {
        return StuckCause {
            reason: format!("the finalizer {finalizer} waits for Pod {pod}, which uses the claim"),
            risk: Some("the Pod stops, and the volume's data may go with the claim".into()),
            command: kubectl::on("delete", &Kind::core("Pod"), pod),
        };
    }
    let (reason, risk) = match KNOWN.iter().find(|known| finalizer.starts_with(known.0)) {
        Some((_, awaited, risk)) => (format!("waits for {awaited}"), *risk),
        None => (
            format!("seems to belong to {}, which has not removed it", keeper(object, finalizer)),
            "whatever that controller made for it, in the cluster or outside, is left",
        ),
    };
    StuckCause {
        reason: format!("the finalizer {finalizer} {reason}"),
        risk: Some(risk.into()),
        command: kubectl::remove_finalizer(&object.kind, &object.id, at, finalizer),
    }
}

/// Whose an unknown finalizer seems to be: by its domain, or else by the group of its object.
fn keeper(object: &Terminating, finalizer: &str) -> String {
    let domain = finalizer.split('/').next().filter(|domain| domain.contains('.'));
    match domain.unwrap_or(object.kind.group()) {
        _ if finalizer == "orphan" => "Kubernetes' garbage collector".into(),
        domain if domain.contains('.') => format!("the controller of {domain}"),
        _ => "some controller".into(),
    }
}

/// A Pod also waits for its kubelet.
fn unconfirmed(object: &Terminating) -> Option<StuckCause> {
    (object.kind.is_core("Pod") && object.finalizers.is_empty()).then(|| StuckCause {
        reason: "its kubelet has not confirmed that it has stopped; its Node may be down".into(),
        risk: Some("its containers may go on running, and writing to its volumes".into()),
        command: kubectl::on("delete", &object.kind, &object.id.key) + " --force --grace-period=0",
    })
}
