//! A claim gets its data back from its volume if that was retained, and else from its snapshot.

use jiff::Timestamp;
use serde_json::json;
use sexton_core::{
    cel::quantity::bytes,
    object::{Kind, Object},
};

use super::draft::Draft;
use crate::{
    retention::RetainedVolume,
    snapshot::{GROUP, Snapshot, revive},
    source::{Error, Query, Source},
    state::journal::Entry,
};

pub(super) const KIND: &str = "PersistentVolumeClaim";

/// They name the provisioner of the old volume, which that of the class must be free to replace.
const PROVISIONER_MARKS: [&str; 2] =
    ["volume.kubernetes.io/storage-provisioner", "volume.beta.kubernetes.io/storage-provisioner"];

pub(super) async fn find_data(
    source: &dyn Source,
    entry: &Entry,
    claim: &mut Draft,
    dry_run: bool,
) -> Result<(), Error> {
    if is_retained(source, &entry.object).await? {
        return Ok(());
    }
    if entry.snapshot().is_none() {
        return check_history(source, &entry.object, claim).await;
    }
    let snapshot = revive(source, find_snapshot(source, entry).await?, dry_run).await?;
    if claim.text("/spec/storageClassName").is_none() {
        return Err(Error::Refused(format!(
            "its volume is gone, and it has no StorageClass to make another; make a claim from {snapshot} yourself"
        )));
    }
    let sizes = [
        &snapshot.object.0["status"]["restoreSize"],
        &claim.object.0["status"]["capacity"]["storage"],
        &claim.object.0["spec"]["resources"]["requests"]["storage"],
    ];
    let largest = sizes.into_iter().max_by_key(|size| size.as_str().and_then(bytes)).cloned();
    claim.set("/spec/resources/requests", "storage", largest);
    claim.remove("/spec", &["volumeName", "selector", "dataSourceRef"]);
    claim.remove("/metadata/annotations", &PROVISIONER_MARKS);
    let from =
        json!({"apiGroup": GROUP, "kind": snapshot.kind.name(), "name": snapshot.object.name()});
    claim.set("/spec", "dataSource", from);
    claim.remark(format!("it gets a new volume, filled from {snapshot}"));
    Ok(())
}

/// The old volume is all that there is, but someone else may have written to it since.
async fn check_history(source: &dyn Source, old: &Object, claim: &mut Draft) -> Result<(), Error> {
    let Some(volume) = volume_of(source, old).await? else { return Ok(()) };
    let holder = &volume.0["spec"]["claimRef"];
    if holder.is_null() {
        claim.remark("its volume was freed meanwhile, and may hold other data");
    }
    match holder["uid"].as_str() {
        Some(uid) if old.uid() != uid.into() && holder["name"] == old.name() => {
            Err(Error::Refused(format!(
                "its volume {} has had a later claim of this name; restore that one, or remove \
                 spec.claimRef.uid from the volume to take it as it is",
                volume.name()
            )))
        }
        _ => Ok(()),
    }
}

/// Refuses a claim that needs a new volume, and can never get one.
pub(super) async fn check_class(source: &dyn Source, claim: &Object) -> Result<(), Error> {
    match class_of(source, claim).await {
        Err(error) if !error.is_forbidden() => Err(error),
        _ => Ok(()),
    }
}

/// The StorageClass that is to give it a volume, if it has none.
async fn class_of(source: &dyn Source, claim: &Object) -> Result<Option<Object>, Error> {
    let (None, Some(name)) = (field(claim, "volumeName"), field(claim, "storageClassName")) else {
        return Ok(None);
    };
    let class =
        source.read(&Query::new(&Kind::new("storage.k8s.io", "StorageClass"), ""), name).await?;
    class.map(Some).ok_or_else(|| {
        Error::Refused(format!(
            "its StorageClass {name} is gone, so it could never bind; bring that back first"
        ))
    })
}

/// Fails for as long as the restored claim is of no use.
pub(super) async fn finish(
    source: &dyn Source,
    entry: &Entry,
    claim: &Object,
) -> Result<Vec<String>, Error> {
    if claim.0["status"]["phase"] == "Bound" {
        if entry.volume.is_some() {
            release_volume(source, claim).await?;
        }
        return Ok(Vec::new());
    }
    match class_of(source, claim).await {
        Ok(Some(class)) if class.0["volumeBindingMode"] == "WaitForFirstConsumer" => {
            Ok(vec!["it is bound when a Pod first uses it".into()])
        }
        Err(error) if !error.is_forbidden() => Err(error),
        _ => Err(Error::Refused(
            "it is not bound; see its Events, or wait longer with --timeout".into(),
        )),
    }
}

/// Under its old policy, a volume that is not yet Bound again would be destroyed.
async fn release_volume(source: &dyn Source, claim: &Object) -> Result<(), Error> {
    let is_bound = |Object(volume): &Object| {
        volume["status"]["phase"] == "Bound"
            && volume["spec"]["claimRef"]["uid"] == claim.0["metadata"]["uid"]
    };
    let volume = volume_of(source, claim).await?.filter(is_bound);
    let volume = volume.ok_or_else(|| Error::Refused("its volume is not bound to it".into()))?;
    match RetainedVolume::parse(volume) {
        // As of a time at which nothing has expired, so that it stays retained for any newer delete.
        Some(retained) => retained.settle(source, Timestamp::MIN).await.map(drop),
        None => Ok(()),
    }
}

/// Whether a claim that has not come back could still do so with its data. In doubt it could.
pub(super) async fn has_data(source: &dyn Source, entry: &Entry) -> bool {
    is_retained(source, &entry.object).await != Ok(false)
        || (entry.snapshot().is_some()
            && !matches!(find_snapshot(source, entry).await, Err(Error::Refused(_))))
}

fn field<'a>(claim: &'a Object, name: &str) -> Option<&'a str> {
    claim.0["spec"][name].as_str().filter(|it| !it.is_empty())
}

async fn volume_of(source: &dyn Source, claim: &Object) -> Result<Option<Object>, Error> {
    let Some(name) = field(claim, "volumeName") else { return Ok(None) };
    source.read(&Query::core("PersistentVolume"), name).await
}

async fn is_retained(source: &dyn Source, claim: &Object) -> Result<bool, Error> {
    let volume = volume_of(source, claim).await?;
    let Some(Object(volume)) = volume.filter(|it| !it.is_terminating()) else { return Ok(false) };
    let spec = &volume["spec"];
    let holder = &spec["claimRef"];
    // One that was made available, or has had another claim, may hold other data by now.
    let is_still_its_own = holder["namespace"] == claim.namespace()
        && holder["name"] == claim.name()
        && holder["uid"].as_str().is_none_or(|uid| claim.uid() == uid.into());
    Ok(is_still_its_own && spec["persistentVolumeReclaimPolicy"] == "Retain")
}

pub(super) async fn find_snapshot(source: &dyn Source, entry: &Entry) -> Result<Snapshot, Error> {
    let name = entry.snapshot().map(|it| it.name).unwrap_or_default();
    let found = Snapshot::find(source, &entry.kind, &entry.object.identity(), &name).await?;
    found.ok_or_else(|| Error::Refused(format!("its snapshot {name} has expired, or was removed")))
}
