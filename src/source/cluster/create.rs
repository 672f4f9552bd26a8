//! Creates an object together with what one request cannot give it: its status, and for a claim
//! its volume.

use http::StatusCode;
use serde_json::{Value, json};
use sexton_core::object::{Kind, Object};

use super::{Cluster, Resource};
use crate::source::{Creation, Error, Query, Source};

pub(super) async fn object(
    cluster: &Cluster,
    kind: &Kind,
    object: &Object,
    dry_run: bool,
) -> Result<Creation, Error> {
    // In the version that it was saved in: only the server can convert between versions.
    let resource = cluster.resource(kind).await?.at_version_of(object);
    let post = async |dry_run| {
        let call = resource.create(object.namespace(), &object.0).dry_run(dry_run);
        let reply = cluster.api.fetch(&call).await?;
        match reply.status {
            StatusCode::CONFLICT => Ok(None),
            status if !status.is_success() && kind.is_core("Service") => {
                Err(reply.error_of_a_service())
            }
            _ => reply.success().map(Some),
        }
    };
    if kind.is_core("PersistentVolumeClaim")
        && let Some(volume) = object.0["spec"]["volumeName"].as_str().filter(|it| !it.is_empty())
    {
        // The volume is touched only for a claim that will be accepted.
        if post(true).await?.is_none() {
            return Ok(Creation::Exists);
        }
        reserve(cluster, volume, object, dry_run).await?;
    }
    let Some(reply) = post(dry_run).await? else { return Ok(Creation::Exists) };
    let created = resource.adopt(reply.json()?)?;
    let status = &object.0["status"];
    if dry_run || !resource.has_status || status.is_null() || *status == created.0["status"] {
        return Ok(Creation::Created);
    }
    let written = write_status(cluster, &resource, created, status).await;
    Ok(written.map_or_else(Creation::WithoutStatus, |()| Creation::Created))
}

/// If a controller has written first, its status is the better one. But no controller can work out
/// again how a Job ended, so that is written whatever came between; the uid still has to match.
async fn write_status(
    cluster: &Cluster,
    resource: &Resource,
    mut created: Object,
    status: &Value,
) -> Result<(), Error> {
    let is_job = resource.group == "batch" && resource.kind == "Job";
    created.0["status"] = status.clone();
    if is_job {
        created.0["metadata"]["resourceVersion"] = Value::Null;
    }
    let call = resource.update(created.namespace(), created.name(), &created.0)?;
    let reply = cluster.api.fetch(&call.subresource("status")).await?;
    if reply.status == StatusCode::CONFLICT && !is_job { Ok(()) } else { reply.success().map(drop) }
}

/// A released volume names its claim by uid, and binds to no other. Without the uid it waits for a
/// claim of that name, and for that alone.
async fn reserve(
    cluster: &Cluster,
    name: &str,
    claim: &Object,
    dry_run: bool,
) -> Result<(), Error> {
    let kind = Kind::core("PersistentVolume");
    let refusal = |fate: &str| Err(Error::Refused(format!("its volume {name} {fate}")));
    let volume = match cluster.read(&Query::new(&kind, ""), name).await? {
        Some(volume) if volume.is_terminating() => return refusal("is being deleted"),
        Some(volume) => volume,
        None => return refusal("is gone, and the journal holds no data"),
    };
    let spec = &volume.0["spec"];
    let holder = &volume.0["spec"]["claimRef"];
    if holder.is_object()
        && (holder["namespace"] != claim.namespace() || holder["name"] != claim.name())
    {
        return refusal("belongs to another claim");
    }
    if holder["uid"].is_null() {
        return Ok(());
    }
    if spec["persistentVolumeReclaimPolicy"] != "Retain" {
        return refusal("is not retained, so its data may be going; set its policy to Retain");
    }
    let patch = json!({
        "metadata": {"resourceVersion": volume.version()},
        "spec": {"claimRef": {"uid": null, "resourceVersion": null}},
    });
    let call = cluster.resource(&kind).await?.patch("", name, &patch)?;
    cluster.api.fetch(&call.dry_run(dry_run)).await?.success().map(drop)
}
