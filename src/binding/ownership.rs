//! Whether the cluster bears out that a cloud's disks and addresses are its own.
//!
//! With another cluster's name or resource group, all of that cluster's look leaked. So some Node
//! or volume of this one must be found under the name, or in the group.

use std::collections::BTreeSet;

use futures::{StreamExt, TryStreamExt, future};
use serde_json::Value;
use sexton_core::{
    object::{CLUSTER_LABEL, Cloud, CloudType, Kind, Object},
    rule::CheckedRule,
};

use crate::source::{Error, Query, Source};

/// How many Nodes' instances are read.
const SAMPLE: usize = 5;
const HANDLES: [&str; 3] =
    ["/spec/csi/volumeHandle", "/spec/awsElasticBlockStore/volumeID", "/spec/azureDisk/diskURI"];

/// Why the orphans that the rule has found may be another cluster's, if they may.
pub(crate) async fn doubt(source: &dyn Source, rule: &CheckedRule) -> Option<String> {
    let kind = rule.kind();
    let (outcome, doubt) = match kind.cloud_type().filter(|_| kind.needs_an_owner())?.cloud() {
        Cloud::Aws => {
            let name = rule.cluster_name.as_deref().unwrap_or_default();
            let doubt = format!(
                "no Node or volume of this cluster is tagged as one of {name}; check --cluster-name and --aws-region"
            );
            (has_name(source, name).await, doubt)
        }
        Cloud::Azure => {
            let doubt =
                "this cluster's Nodes are not in that resource group; check --azure-resource-group";
            (is_in_the_group(source, kind).await, doubt.to_owned())
        }
    };
    match outcome {
        Ok(is_borne_out) => (!is_borne_out).then_some(doubt),
        Err(error) => Some(format!("it cannot be told whose they are: {error}")),
    }
}

/// The Nodes decide if their instances name any cluster: a volume may be adopted from another.
async fn has_name(source: &dyn Source, name: &str) -> Result<bool, Error> {
    let instances = Query::new(&CloudType::AwsInstance.into(), "");
    let mut names = BTreeSet::new();
    for id in provider_ids(source, "aws:", SAMPLE).await? {
        let instance = source.read(&instances, last_part(&id)).await?;
        names.extend(instance.and_then(|it| it.label(CLUSTER_LABEL).map(str::to_owned)));
    }
    if names.is_empty() { has_a_volume(source, name).await } else { Ok(names.contains(name)) }
}

async fn has_a_volume(source: &dyn Source, name: &str) -> Result<bool, Error> {
    let handles = handles(source).await?;
    let own = BTreeSet::from_iter(handles.iter().map(|handle| last_part(handle)));
    if own.is_empty() {
        return Ok(false);
    }
    // Velero gives a disk that it restores the tags of the cluster that it came from.
    let is_restored = |disk: &Object| {
        let mut tags = disk.0["metadata"]["labels"].as_object().into_iter().flatten();
        tags.any(|(key, _)| key.starts_with("velero.io"))
    };
    let bears_out = |disk: Object| {
        own.contains(disk.name()) && disk.label(CLUSTER_LABEL) == Some(name) && !is_restored(&disk)
    };
    let labels = Some(format!("{CLUSTER_LABEL}={name}"));
    let disks = source.list(&Query { labels, ..Query::new(&CloudType::AwsVolume.into(), "") });
    disks.try_any(|disk| future::ready(bears_out(disk))).await
}

/// The Nodes decide if there are any: a group that holds only disks may hold others' disks too.
async fn is_in_the_group(source: &dyn Source, kind: &Kind) -> Result<bool, Error> {
    let Some(Object(any)) = source.list(&Query::new(kind, "")).try_next().await? else {
        return Err(Error::Unavailable(format!("Azure has just listed no {kind} at all")));
    };
    let Some(group) = any["id"].as_str().and_then(group_of) else { return Ok(false) };
    let mut ids = provider_ids(source, "azure:", usize::MAX).await?;
    if ids.is_empty() {
        ids = handles(source).await?;
    }
    Ok(ids.iter().any(|id| group_of(id).as_ref() == Some(&group)))
}

/// The subscription and the resource group in an Azure ID.
fn group_of(id: &str) -> Option<String> {
    let id = id.to_lowercase();
    Some(id.split_once("/subscriptions/")?.1.split_once("/providers/")?.0.to_owned())
}

fn last_part(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}

async fn provider_ids(
    source: &dyn Source,
    scheme: &str,
    most: usize,
) -> Result<Vec<String>, Error> {
    // A Node on Fargate has an ID of AWS, and no instance.
    let is_wanted = |id: &&str| id.starts_with(scheme) && !last_part(id).starts_with("fargate-");
    let id = |Object(node)| {
        future::ok(node["spec"]["providerID"].as_str().filter(is_wanted).map(str::to_owned))
    };
    source.list(&Query::core("Node")).try_filter_map(id).take(most).try_collect().await
}

async fn handles(source: &dyn Source) -> Result<Vec<String>, Error> {
    let handle = |Object(volume)| {
        let found = HANDLES.iter().find_map(|at| volume.pointer(at).and_then(Value::as_str));
        future::ok(found.map(str::to_owned))
    };
    source.list(&Query::core("PersistentVolume")).try_filter_map(handle).try_collect().await
}
