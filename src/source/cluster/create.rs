//! Creates an object, and gives it what one request cannot: a status, and for a claim its volume.

use http::StatusCode;
use serde_json::json;
use sexton_core::object::{Kind, Object};

use super::Cluster;
use crate::source::{Creation, Error, Query, Source};

/// The volume controller writes to a volume whose claim has just gone.
const TRIES_TO_RESERVE: usize = 3;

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
            StatusCode::CONFLICT => Ok(Creation::Exists),
            status if !status.is_success() && kind.is_core("Service") => {
                Err(reply.error_of_a_service())
            }
            _ => reply.success().map(|_| Creation::Created),
        }
    };
    if kind.is_core("PersistentVolumeClaim")
        && let Some(volume) = object.0["spec"]["volumeName"].as_str().filter(|it| !it.is_empty())
    {
        // The volume is touched only for a claim that will be accepted.
        if post(true).await? == Creation::Exists {
            return Ok(Creation::Exists);
        }
        let mut tries = 1;
        while let Err(error) = reserve(cluster, volume, object, dry_run).await {
            if tries == TRIES_TO_RESERVE {
                return Err(error);
            }
            tries += 1;
        }
    }
    post(dry_run).await
}

pub(super) async fn write_status(
    cluster: &Cluster,
    kind: &Kind,
    object: &Object,
) -> Result<bool, Error> {
    let resource = cluster.resource(kind).await?.at_version_of(object);
    if !resource.has_status {
        return Ok(true);
    }
    let call = resource.update(object.namespace(), object.name(), &object.0)?;
    let reply = cluster.api.fetch(&call.subresource("status")).await?;
    if reply.status == StatusCode::CONFLICT { Ok(false) } else { reply.success().map(|_| true) }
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
