//! The kinds that `podTemplates` stands for: Pods, and all that may make one later.

use super::Keeper;
use crate::{object::Kind, rule::Subject};

/// The group, the kind, and where its template is. A kind with a dot in its group is optional.
pub const WORKLOADS: [(&str, &str, &str); 13] = [
    ("apps", "Deployment", "/spec/template"),
    ("apps", "StatefulSet", "/spec/template"),
    ("apps", "DaemonSet", "/spec/template"),
    ("apps", "ReplicaSet", "/spec/template"),
    ("apps", "ControllerRevision", "/data/spec/template"),
    ("batch", "Job", "/spec/template"),
    ("batch", "CronJob", "/spec/jobTemplate/spec/template"),
    ("", "ReplicationController", "/spec/template"),
    ("", "PodTemplate", "/template"),
    ("argoproj.io", "Rollout", "/spec/template"),
    ("apps.openshift.io", "DeploymentConfig", "/spec/template"),
    ("apps.kruise.io", "CloneSet", "/spec/template"),
    ("keda.sh", "ScaledJob", "/spec/jobTargetRef/template"),
];

/// The same keeper as `pod`, for the template of each workload.
pub(super) fn workloads(pod: &Keeper) -> impl Iterator<Item = Keeper> {
    WORKLOADS.into_iter().map(|(group, kind, template)| Keeper {
        subject: Subject::new(Kind::new(group, kind)),
        template: Some(template),
        optional: group.contains('.'),
        ..pod.clone()
    })
}
