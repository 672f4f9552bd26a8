//! What each finalizer waits for, and what is left behind without it.

use serde::Deserialize;
use sexton_core::{
    object::{Kind, kubectl},
    table,
};

use super::cause::StuckCause;
use crate::scan::{recording::Notes, terminating::Terminating};

pub(super) const FOREGROUND: &str = "foregroundDeletion";
pub(super) const CLAIM: &str = "kubernetes.io/pvc-protection";
pub(super) const DEFINITION: &str = "customresourcecleanup.apiextensions.k8s.io";

table!(KNOWN: KnownFinalizer = "core/data/tables/finalizers.yaml");

#[derive(Deserialize)]
struct KnownFinalizer {
    prefix: String,
    awaits: String,
    /// Of removing it.
    risk: String,
}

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
    let known = KNOWN.entries().unwrap_or_default();
    let (reason, risk) = match known.iter().find(|it| finalizer.starts_with(&it.prefix)) {
        Some(known) => (format!("waits for {}", known.awaits), known.risk.as_str()),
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
