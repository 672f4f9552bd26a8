//! A claim gets its data back from its volume if that was retained, and else from its snapshot.

use serde_json::json;
use sexton_core::{
    cel::quantity::bytes,
    object::{Kind, Object},
};

use super::draft::Draft;
use crate::{
    snapshot::{GROUP, Snapshot},
    source::{Error, Query, Source},
    state::journal::Entry,
};

/// They name the provisioner of the old volume, which that of the class must be free to replace.
const PROVISIONER_MARKS: [&str; 2] =
    ["volume.kubernetes.io/storage-provisioner", "volume.beta.kubernetes.io/storage-provisioner"];

pub(super) async fn find_data(
    source: &dyn Source,
    entry: &Entry,
    claim: &mut Draft,
) -> Result<(), Error> {
    if entry.snapshot().is_none() || is_retained(source, claim).await? {
        return Ok(());
    }
    let snapshot = find_snapshot(source, entry).await?;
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

async fn is_retained(source: &dyn Source, claim: &Draft) -> Result<bool, Error> {
    let Some(name) = claim.text("/spec/volumeName") else { return Ok(false) };
    let volume = source.read(&Query::new(&Kind::core("PersistentVolume"), ""), &name).await?;
    let Some(Object(volume)) = volume.filter(|it| !it.is_terminating()) else { return Ok(false) };
    let (spec, holder) = (&volume["spec"], &volume["spec"]["claimRef"]);
    // One that was made available, or has had another claim, may hold other data by now.
    let is_still_its_own = holder["namespace"] == claim.object.namespace()
        && holder["name"] == claim.object.name()
        && holder["uid"].as_str().is_none_or(|uid| claim.object.uid() == uid.into());
    Ok(is_still_its_own && spec["persistentVolumeReclaimPolicy"] == "Retain")
}

pub(super) async fn find_snapshot(source: &dyn Source, entry: &Entry) -> Result<Snapshot, Error> {
    let name = entry.snapshot().map(|it| it.name).unwrap_or_default();
    let found = Snapshot::read(source, &entry.kind, &entry.object.identity(), &name).await?;
    found.ok_or_else(|| Error::Refused(format!("its snapshot {name} has expired, or was removed")))
}
