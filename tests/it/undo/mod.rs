//! One command takes back a whole delete, with Kubernetes' own controllers at work.

mod claims;
mod interruptions;
mod whole;

use sexton_testbed::{Driver, Invocation, prelude::*};

use crate::{common::operator, sexton};

const RESTORED_FROM: &str = "sexton.dev/restored-from";
const KEEP: &str = "sexton.dev/keep";

/// The storage driver, and the controllers that act on what is restored.
fn start_controllers(cluster: &Cluster) -> Driver {
    let driver = Driver::start(cluster, Driver::KNOWN);
    cluster.start_controller_manager(&[
        "--controllers=persistentvolume-binder,pvc-protection,pv-protection",
        "--controllers=statefulset,job,serviceaccount,ephemeral-volume",
        "--pvclaimbinder-sync-period=1s",
    ]);
    driver
}

/// Has the operator delete `targets`, with a rule for each one's kind.
fn delete(cluster: &Cluster, targets: &[&Object], more_fields: &str) {
    let mut operator = operator(cluster, "--rules none --journal-secrets copy");
    for target in targets {
        let doomed = target.kind().to_lowercase();
        cluster.patch(target, json!({}).label("doomed", &doomed));
        let group = target["apiVersion"].as_str().unwrap().split_once('/').map_or("", |it| it.0);
        let spec = format!(
            "{{mode: Delete, grace: 0s, age: {{min: 1ms}}, brake: {{enabled: false}}, \
              target: {{group: '{group}', kind: {}, selector: doomed={doomed}}}, {more_fields}}}",
            target.kind()
        );
        operator = operator.rule(&doomed, &spec);
    }
    let run = operator.start();
    targets.iter().for_each(|target| _ = run.wait_for(line("delete").about(target)));
    run.stop();
}

fn restore(cluster: &Cluster, words: &str) -> Invocation {
    sexton(cluster, "restore").words(words).context_namespace(cluster.namespace())
}

/// The object that a restore has made from `old`.
#[track_caller]
fn restored(cluster: &Cluster, old: &Object) -> Object {
    let new = cluster.get(old).unwrap_or_else(|| panic!("{old} is not back"));
    assert_eq!(new["metadata"]["annotations"][RESTORED_FROM], old.uid(), "{old}");
    new
}

#[track_caller]
fn assert_owns(cluster: &Cluster, owner: &Object, dependent: &Object) {
    let references = restored(cluster, dependent)["metadata"]["ownerReferences"].clone();
    let uids = Vec::from_iter(references.as_array().into_iter().flatten().map(|it| &it["uid"]));
    assert_eq!(uids, [restored(cluster, owner).uid()], "the owners of {dependent}");
}

/// The claim is bound to its old volume, which is as it was before the delete and holds `data`.
#[track_caller]
fn assert_has_data(cluster: &Cluster, driver: &Driver, claim: &Object, data: &str) {
    let back = restored(cluster, claim);
    assert_eq!(back["status"]["phase"], "Bound");
    assert_eq!(driver.read(claim), data);
    let volume = cluster.find("v1", "PersistentVolume", "", &driver.volume_of(claim)).unwrap();
    assert_eq!(volume.name(), format!("pvc-{}", claim.uid()));
    assert_eq!(volume["spec"]["persistentVolumeReclaimPolicy"], "Delete");
    assert_eq!(volume["metadata"]["labels"]["sexton.dev/retained-by"], Value::Null);
}

/// A StatefulSet whose delete takes its claim, and that claim with `data` on it.
fn database(cluster: &Cluster, driver: &Driver, data: &str) -> [Object; 2] {
    let labels = json!({"app": "db"});
    let storage =
        json!({"metadata": {"name": "data"}, "spec": claim("", "deleted", "1Gi")["spec"]});
    let volumes = json!([{"name": "scratch", "ephemeral": {"volumeClaimTemplate": {"spec": storage["spec"]}}}]);
    let pod = json!({"containers": pod("")["spec"]["containers"], "volumes": volumes});
    let set = cluster.create(manifest("apps/v1", "StatefulSet", "db").with(json!({"spec": {
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": pod},
        "volumeClaimTemplates": [storage],
        "persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Delete"},
    }})));
    let claim = eventually("the StatefulSet owns a claim", || {
        let claim =
            cluster.find("v1", "PersistentVolumeClaim", cluster.namespace(), "data-db-0")?;
        (claim["metadata"]["ownerReferences"][0]["uid"] == set.uid()).then_some(claim)
    });
    driver.write(&claim, data);
    driver.volume_of(&scratch_claim(cluster));
    [set, claim]
}

/// That of the ephemeral volume of the [`database`], once its Pod owns it.
fn scratch_claim(cluster: &Cluster) -> Object {
    let find = |kind, name| cluster.find("v1", kind, cluster.namespace(), name);
    eventually("the Pod owns a claim", || {
        let claim = find("PersistentVolumeClaim", "db-0-scratch")?;
        (claim["metadata"]["ownerReferences"][0]["uid"] == find("Pod", "db-0")?.uid())
            .then_some(claim)
    })
}

/// It must be made before its controller runs.
fn finished_job(cluster: &Cluster, name: &str) -> Object {
    let at = minutes_ago(5);
    let condition = |kind| json!({"type": kind, "status": "True", "lastTransitionTime": at});
    let conditions = [condition("SuccessCriteriaMet"), condition("Complete")];
    let status =
        json!({"startTime": at, "completionTime": at, "succeeded": 1, "conditions": conditions});
    cluster.create(job(name).with(json!({"status": status})))
}

fn owned_claim(cluster: &Cluster, driver: &Driver, owner: &Object, data: &str) -> Object {
    let claim = cluster.create(claim("results", "deleted", "1Gi").owned_by(owner));
    driver.write(&claim, data);
    claim
}

/// A server-side apply of the ConfigMap `settings`, which does not force its way.
#[track_caller]
fn apply_settings(cluster: &Cluster, data: Value) -> Object {
    let namespace = cluster.namespace();
    let path = format!("/api/v1/namespaces/{namespace}/configmaps/settings?fieldManager=flux");
    let settings = config_map("settings").with(json!({"data": data}));
    let reply = cluster.request("APPLY", &path, Some(&settings));
    assert!(reply.is_success(), "{reply:?}");
    let applied = cluster.find("v1", "ConfigMap", namespace, "settings").unwrap();
    assert_eq!(applied["data"], data, "what is no longer applied is pruned");
    applied
}

fn own_namespace(cluster: &Cluster) -> Object {
    cluster.find("v1", "Namespace", "", cluster.namespace()).unwrap()
}
