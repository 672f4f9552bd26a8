//! What controllers and admission plugins fill in, and would not accept on a new object.

use serde::Deserialize;
use serde_json::Value;
use sexton_core::{
    object::{Kind, Object},
    table,
};

use super::{Restorer, draft::Draft};

const TEKTON: &str = "tekton.dev";
const JOB_UID_LABELS: [&str; 2] = ["controller-uid", "batch.kubernetes.io/controller-uid"];
/// With these, the volume controller calls a claim lost instead of binding it.
const BINDING_MARKS: [&str; 3] = [
    "pv.kubernetes.io/bind-completed",
    "pv.kubernetes.io/bound-by-controller",
    "volume.kubernetes.io/selected-node",
];

/// False for the kinds that have no status, or one that only describes the present.
pub(crate) fn keeps_status(kind: &Kind) -> bool {
    let groups = STATUS_KEPT_ONLY_BY.entries().unwrap_or_default();
    let listed = groups.iter().find(|it| it.group == kind.group());
    listed.is_none_or(|it| it.kinds.iter().any(|name| name == kind.name()))
}

table!(pub STATUS_KEPT_ONLY_BY: KindsOfGroup = "core/data/tables/status-kept.yaml");

#[derive(Deserialize)]
pub struct KindsOfGroup {
    pub group: String,
    pub kinds: Vec<String>,
}

pub(super) fn reset(kind: &Kind, draft: &mut Draft, by: Restorer) {
    if !keeps_status(kind) {
        draft.remove("", &["status"]);
    }
    match (kind.group(), kind.name()) {
        ("batch", "Job") => reset_job(kind, draft, by),
        (TEKTON, name) if is_finished_work(kind, &draft.object) => cancel_run(name, draft),
        ("batch", "CronJob") => _ = draft.remove("/status", &["active"]),
        ("", "Pod") => reset_pod(draft),
        ("", "PersistentVolumeClaim") => {
            draft.remove("/metadata/annotations", &BINDING_MARKS);
            drop_finalizer(draft, "snapshot.storage.kubernetes.io/pvc-as-source-protection");
            if let Some(volume) = draft.text("/spec/volumeName") {
                draft.remark(format!("it gets its volume {volume} back"));
            }
        }
        ("", "Service") if draft.object.0["spec"]["type"] == "LoadBalancer" => {
            draft.remark("its load balancer is new, and may have another address");
        }
        _ => {}
    }
}

/// Whether it would run again without its status.
pub(super) fn is_finished_work(kind: &Kind, Object(object): &Object) -> bool {
    let status = &object["status"];
    let has = |name: &str, value: &str| {
        let mut conditions = status["conditions"].as_array().into_iter().flatten();
        conditions.any(|it| it["type"] == name && it["status"] == value)
    };
    match (kind.group(), kind.name()) {
        ("batch", "Job") => has("Complete", "True") || has("Failed", "True"),
        (TEKTON, _) => has("Succeeded", "True") || has("Succeeded", "False"),
        ("argoproj.io", "Workflow") => status["finishedAt"].is_string(),
        _ => ["completionTime", "terminationTime"].iter().any(|end| status[end].is_string()),
    }
}

/// Finished work that its controller would see without a status, such as a PyTorchJob.
pub(super) fn cannot_be_kept_from_running(kind: &Kind, object: &Object) -> bool {
    is_finished_work(kind, object) && !matches!(kind.group(), "batch" | TEKTON | "argoproj.io")
}

/// Tekton starts a run that has no status yet, unless it is cancelled.
fn cancel_run(kind: &str, run: &mut Draft) {
    let cancelled = match kind {
        "PipelineRun" => "Cancelled",
        "TaskRun" => "TaskRunCancelled",
        _ => "RunCancelled",
    };
    run.set("/spec", "status", cancelled);
    run.remark(format!("its spec.status is {cancelled}, so that it does not run again"));
}

fn reset_job(kind: &Kind, job: &mut Draft, by: Restorer) {
    if job.object.0["spec"]["manualSelector"] != true {
        job.remove("/spec", &["selector"]);
        job.remove("/spec/template/metadata/labels", &JOB_UID_LABELS);
        job.remove("/metadata/labels", &JOB_UID_LABELS);
    }
    // The status of one that was still running counts Pods that are gone.
    if !is_finished_work(kind, &job.object) {
        job.remove("", &["status"]);
    }
    job.set("/spec", "suspend", true);
    job.remark("it is suspended, so that it does not run again");
    if by == Restorer::Person && job.remove("/spec", &["ttlSecondsAfterFinished"]) {
        job.remark("it has no ttlSecondsAfterFinished, which would delete it again");
    }
}

fn reset_pod(pod: &mut Draft) {
    // Admission copies these from the Pod's classes, and refuses values that differ from today's.
    pod.remove("/spec", &["priority", "preemptionPolicy", "overhead"]);
    if pod.remove("/spec", &["ephemeralContainers"]) {
        pod.remark("it has no ephemeral containers");
    }
    // The scheduler's binding leaves no trace in managedFields; an author's nodeName does.
    let mut managers = pod.object.0["metadata"]["managedFields"].as_array().into_iter().flatten();
    let is_pinned = managers.any(|it| it.pointer("/fieldsV1/f:spec/f:nodeName").is_some());
    if !is_pinned && pod.remove("/spec", &["nodeName"]) {
        pod.remark("it is scheduled afresh");
    }
    drop_finalizer(pod, "batch.kubernetes.io/job-tracking");
}

/// For one whose controller is done with the object, and would never remove it.
fn drop_finalizer(draft: &mut Draft, name: &str) {
    if let Some(Value::Array(finalizers)) = draft.object.0.pointer_mut("/metadata/finalizers") {
        finalizers.retain(|finalizer| finalizer != name);
    }
}
