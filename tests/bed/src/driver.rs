//! A stand-in for a CSI driver, with its provisioner and the snapshot controller. Kubernetes' own
//! controllers bind and protect what it makes.

use std::{
    collections::HashMap,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::{
    Api, Cluster, Crd, Object, eventually,
    objects::{Manifest, claim, manifest, storage_class},
};

const SNAPSHOTS: &str = "snapshot.storage.k8s.io/v1";
const PROTECTION: &str = "snapshot.storage.kubernetes.io/volumesnapshotcontent-bound-protection";
const IS_LEFT: &str = "snapshot.storage.kubernetes.io/volumesnapshot-being-deleted";

/// It runs until it is dropped. Its StorageClasses are `deleted` and `retained`, after what
/// becomes of a released volume, and its VolumeSnapshotClass is `standard`.
pub struct Driver {
    worker: Worker,
    thread: Option<JoinHandle<()>>,
}

#[derive(Clone)]
struct Worker {
    api: Api,
    name: String,
    storage: Arc<Mutex<Storage>>,
}

#[derive(Default)]
struct Storage {
    /// What is on each disk and in each snapshot, by its handle.
    data: HashMap<String, String>,
    is_slow: bool,
    /// The controller's view of each content's policy is stuck at Retain.
    misses_policies: bool,
    failure: Option<String>,
    is_stopped: bool,
}

impl Driver {
    /// The name of one whose snapshots Sexton knows to outlive their volumes.
    pub const KNOWN: &str = "ebs.csi.aws.com";

    /// Installs the snapshot CRDs and the classes, and starts the controller manager too.
    pub fn start(cluster: &Cluster, name: &str) -> Self {
        cluster.start_controller_manager(&[
            "--controllers=persistentvolume-binder,pvc-protection,pv-protection",
            "--pvclaimbinder-sync-period=1s",
        ]);
        cluster.install(&[Crd::Snapshots]);
        cluster.create_all([
            storage_class("deleted", name),
            storage_class("retained", name).with(json!({"reclaimPolicy": "Retain"})),
            manifest(SNAPSHOTS, "VolumeSnapshotClass", "standard")
                .with(json!({"driver": name, "deletionPolicy": "Delete"})),
            manifest("v1", "ServiceAccount", "default"),
        ]);
        let worker =
            Worker { api: Api::clone(cluster), name: name.into(), storage: Arc::default() };
        let working = worker.clone();
        let thread = thread::spawn(move || {
            while !working.storage.lock().is_stopped {
                working.reconcile();
                thread::sleep(Duration::from_millis(100));
            }
        });
        Self { worker, thread: Some(thread) }
    }

    /// Makes a claim, waits until it is bound, and puts `data` on its disk.
    pub fn claim_with(&self, name: &str, class: &str, data: &str) -> Object {
        let claim = self.worker.api.create(claim(name, class, "1Gi"));
        self.write(&claim, data);
        claim
    }

    /// Replaces what is on the disk of the claim of this name, once it has one.
    pub fn write(&self, claim: &Object, data: &str) {
        let volume = self.volume_of(claim);
        self.worker.storage.lock().data.insert(volume, data.into());
    }

    /// What is on the disk of the claim of this name, once it has one.
    pub fn read(&self, claim: &Object) -> String {
        let volume = self.volume_of(claim);
        self.worker.storage.lock().data[&volume].clone()
    }

    /// The name of the volume of the claim of this name, once it is bound.
    pub fn volume_of(&self, claim: &Object) -> String {
        eventually(&format!("{claim} is bound"), || {
            let live = self.worker.api.get(claim).filter(|it| it["status"]["phase"] == "Bound")?;
            live["spec"]["volumeName"].as_str().map(str::to_owned)
        })
    }

    /// Whether any disk or snapshot holds `data`.
    pub fn stores(&self, data: &str) -> bool {
        self.worker.storage.lock().data.values().any(|stored| stored == data)
    }

    /// While this is set, snapshots are cut but do not become ready.
    pub fn set_slow(&self, is_slow: bool) {
        self.worker.storage.lock().is_slow = is_slow;
    }

    /// While this is set, snapshots that are not ready show it as their error.
    pub fn set_failure(&self, message: Option<&str>) {
        self.worker.storage.lock().failure = message.map(str::to_owned);
    }

    /// From now on the controller hears of a snapshot's delete before a change of its content.
    pub fn miss_policies(&self) {
        self.worker.storage.lock().misses_policies = true;
    }

    /// All VolumeSnapshotContents.
    pub fn contents(&self) -> Vec<Object> {
        self.worker.api.list(SNAPSHOTS, "VolumeSnapshotContent", "")
    }

    /// The VolumeSnapshots in all namespaces.
    pub fn snapshots(&self) -> Vec<Object> {
        self.worker.api.list(SNAPSHOTS, "VolumeSnapshot", "")
    }

    /// The one snapshot of a claim, once it has been cut.
    pub fn wait_cut(&self, claim: &Object) -> Object {
        eventually(&format!("{claim} has one snapshot"), || {
            let mut all = self.snapshots();
            all.retain(|it| it["spec"]["source"]["persistentVolumeClaimName"] == claim.name());
            all.pop().filter(|it| all.is_empty() && it["status"].is_object())
        })
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.worker.storage.lock().is_stopped = true;
        drop(self.thread.take().map(JoinHandle::join));
    }
}

/// A write that loses a race is made again in the next round.
impl Worker {
    fn reconcile(&self) {
        let api = &self.api;
        let volumes = api.list("v1", "PersistentVolume", "");
        let contents = api.list(SNAPSHOTS, "VolumeSnapshotContent", "");
        let claims = api.list("v1", "PersistentVolumeClaim", "");
        let snapshots = api.list(SNAPSHOTS, "VolumeSnapshot", "");
        claims.iter().for_each(|claim| _ = self.provision(claim, &snapshots));
        for snapshot in &snapshots {
            self.cut(snapshot, &claims);
            self.bind(snapshot, &contents);
        }
        contents.iter().for_each(|content| _ = self.reclaim(content, &snapshots));

        let is_released = |volume: &&Object| {
            volume["status"]["phase"] == "Released"
                && volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete"
        };
        for volume in volumes.iter().filter(is_released) {
            self.storage.lock().data.remove(volume.name());
            api.request("DELETE", &volume.path(), None);
        }
    }

    /// As the controller does, this reads a content's policy once, when its snapshot goes. The data
    /// goes only if the content is deleted under the policy Delete.
    fn reclaim(&self, content: &Object, snapshots: &[Object]) -> Option<()> {
        let holder = content["spec"]["volumeSnapshotRef"]["uid"].as_str()?;
        snapshots.iter().all(|it| it.uid() != holder).then_some(())?;
        let content = self.api.get(content)?;
        let deletes = content["spec"]["deletionPolicy"] == "Delete";
        if content.is_terminating() {
            if deletes {
                self.storage
                    .lock()
                    .data
                    .remove(content["status"]["snapshotHandle"].as_str().unwrap_or(content.name()));
            }
            self.api.request(
                "PATCH",
                &content.path(),
                Some(&json!({"metadata": {"finalizers": null}})),
            );
        } else if content["metadata"]["annotations"][IS_LEFT].is_null() {
            self.api.request("PATCH", &content.path(), Some(&json!({}).annotation(IS_LEFT, "yes")));
            if deletes && !self.storage.lock().misses_policies {
                self.api.request("DELETE", &content.path(), None);
            }
        }
        Some(())
    }

    /// Binds a snapshot to the content that it names, if that is free and its data is there.
    fn bind(&self, snapshot: &Object, contents: &[Object]) -> Option<()> {
        let name = snapshot["spec"]["source"]["volumeSnapshotContentName"].as_str()?;
        let content =
            contents.iter().find(|it| it.name() == name && snapshot["status"].is_null())?;
        let holder = &content["spec"]["volumeSnapshotRef"];
        let is_for_it = holder["namespace"] == snapshot.namespace()
            && holder["name"] == snapshot.name()
            && holder["uid"].as_str().is_none_or(|uid| uid == snapshot.uid());
        let handle = content["spec"]["source"]["snapshotHandle"].as_str().filter(|_| is_for_it)?;
        self.storage.lock().data.get(handle)?;
        let bound = json!({"metadata": {"finalizers": [PROTECTION]}, "spec": {"volumeSnapshotRef": {"uid": snapshot.uid()}}});
        self.api.request("PATCH", &content.path(), Some(&bound));
        self.set_status(&content.path(), json!({"snapshotHandle": handle, "readyToUse": true}));
        self.set_status(
            &snapshot.path(),
            json!({"boundVolumeSnapshotContentName": name, "readyToUse": true}),
        );
        Some(())
    }

    fn set_status(&self, path: &str, status: Value) {
        self.api.request("PATCH", &format!("{path}/status"), Some(&json!({"status": status})));
    }

    fn provision(&self, claim: &Object, snapshots: &[Object]) -> Option<()> {
        let (name, spec) = (format!("pvc-{}", claim.uid()), &claim["spec"]);
        let class = spec["storageClassName"].as_str().filter(|_| spec["volumeName"].is_null())?;
        let policy =
            [("deleted", "Delete"), ("retained", "Retain")].into_iter().find(|it| it.0 == class)?.1;
        let data = match spec["dataSource"]["name"].as_str() {
            Some(from) => {
                let snapshot = snapshots
                    .iter()
                    .find(|it| it.name() == from && it.namespace() == claim.namespace())?;
                let content = snapshot["status"]["boundVolumeSnapshotContentName"].as_str()?;
                let content = self.api.find(SNAPSHOTS, "VolumeSnapshotContent", "", content)?;
                self.storage.lock().data.get(content["status"]["snapshotHandle"].as_str()?)?.clone()
            }
            None => String::new(),
        };
        self.storage.lock().data.entry(name.clone()).or_insert(data);
        let volume = manifest("v1", "PersistentVolume", &name)
            .annotation("pv.kubernetes.io/provisioned-by", &self.name)
            .with(json!({"spec": {
                "capacity": spec["resources"]["requests"],
                "accessModes": spec["accessModes"],
                "storageClassName": class,
                "persistentVolumeReclaimPolicy": policy,
                "csi": {"driver": self.name, "volumeHandle": name},
                "claimRef": {"namespace": claim.namespace(), "name": claim.name(), "uid": claim.uid()},
            }}));
        self.api.request("POST", "/api/v1/persistentvolumes", Some(&volume));
        Some(())
    }

    fn cut(&self, snapshot: &Object, claims: &[Object]) -> Option<()> {
        let spec = &snapshot["spec"];
        let name = format!("snapcontent-{}", snapshot.uid());
        (snapshot["status"]["readyToUse"] != true).then_some(())?;
        let claim = claims.iter().find(|it| {
            spec["source"]["persistentVolumeClaimName"] == it.name()
                && it.namespace() == snapshot.namespace()
        })?;
        let class = spec["volumeSnapshotClassName"].as_str()?;
        let class = self.api.find(SNAPSHOTS, "VolumeSnapshotClass", "", class)?;
        let status = {
            let mut storage = self.storage.lock();
            let data = storage.data.get(claim["spec"]["volumeName"].as_str()?)?.clone();
            storage.data.entry(name.clone()).or_insert(data);
            json!({
                "boundVolumeSnapshotContentName": name,
                "readyToUse": !storage.is_slow && storage.failure.is_none(),
                "restoreSize": "1Gi",
                "error": storage.failure.as_ref().map(|message| json!({"message": message})),
            })
        };
        let owner = json!({"namespace": snapshot.namespace(), "name": snapshot.name(), "uid": snapshot.uid()});
        let content = manifest(SNAPSHOTS, "VolumeSnapshotContent", &name).with(json!({"spec": {
            "driver": self.name,
            "deletionPolicy": class["deletionPolicy"],
            "source": {"volumeHandle": claim["spec"]["volumeName"]},
            "volumeSnapshotRef": owner,
        }}));
        let contents = format!("/apis/{SNAPSHOTS}/volumesnapshotcontents");
        self.api.request(
            "POST",
            &contents,
            Some(&content.with(json!({"metadata": {"finalizers": [PROTECTION]}}))),
        );
        let stored = json!({"snapshotHandle": name, "readyToUse": status["readyToUse"], "restoreSize": 1 << 30});
        self.set_status(&format!("{contents}/{name}"), stored);
        let mut updated = Value::clone(snapshot);
        updated["status"] = status;
        self.api.request("PUT", &format!("{}/status", snapshot.path()), Some(&updated));
        Some(())
    }
}
