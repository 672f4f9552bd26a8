//! The VolumeSnapshotContent behind a claim's snapshot, which outlives the Namespace.
//!
//! It is retained, and gets the snapshot's labels. Once its VolumeSnapshot is gone it is *left*,
//! and stands in for that: it is listed and expires, and a restore *revives* a snapshot from it.

use futures::{TryStreamExt, future};
use serde_json::{Value, json};
use sexton_core::object::{Identity, Key, Kind, Object, SNAPSHOT_OF};

use super::{
    GROUP, Snapshot, digest,
    kinds::{claim_kind, content_kind, volume_snapshot_kind},
    labels::{CLAIM, PREFIX, SOURCE},
};
use crate::source::{Error, Query, Source};

const LONGEST_LABEL: usize = 63;

/// Lets the data of `snapshot`, if that is one of Sexton's, stay when its Namespace goes.
pub(crate) async fn outlive_namespace(source: &dyn Source, snapshot: &Object) -> Result<(), Error> {
    let Some(snapshot) = Snapshot::parse(&claim_kind(), snapshot.clone()) else { return Ok(()) };
    match bound_to(source, &snapshot.object).await? {
        Some(content) => set_policy(source, &snapshot, &content, "Retain").await,
        None => Ok(()),
    }
}

pub(super) async fn bound_to(
    source: &dyn Source,
    snapshot: &Object,
) -> Result<Option<Object>, Error> {
    let Some(name) = snapshot.0["status"]["boundVolumeSnapshotContentName"].as_str() else {
        return Ok(None);
    };
    let content = source.read(&Query::new(&content_kind(), ""), name).await?;
    Ok(content.filter(|it| holder(it).uid == snapshot.uid()))
}

/// With the labels, by which it is found if it is left.
pub(super) async fn set_policy(
    source: &dyn Source,
    snapshot: &Snapshot,
    content: &Object,
    policy: &str,
) -> Result<(), Error> {
    let labels = snapshot.object.0["metadata"]["labels"].as_object().into_iter().flatten();
    let mut labels = Value::from_iter(
        labels
            .filter(|(name, _)| name.starts_with(PREFIX))
            .map(|(name, value)| (name, value.clone())),
    );
    labels[SOURCE] = seal(content).into();
    // In an annotation the name would be a mention, and keep its namesakes in every namespace.
    let claim = String::from_iter(snapshot.target.key.name().chars().take(LONGEST_LABEL));
    labels[CLAIM] = claim.trim_end_matches(['-', '.']).into();
    let patch = json!({
        "metadata": {"resourceVersion": content.version(), "labels": labels},
        "spec": {"deletionPolicy": policy},
    });
    source.patch(&content_kind(), &content.key(), &patch).await
}

/// A backup tool's copy of a content has the labels too, but another uid.
fn seal(content: &Object) -> String {
    digest(content.uid().to_string())
}

/// The VolumeSnapshot that it is, or was, bound to.
pub(super) fn holder(Object(content): &Object) -> Identity {
    let text =
        |field: &str| content["spec"]["volumeSnapshotRef"][field].as_str().unwrap_or_default();
    Identity { key: Key::new(text("namespace"), text("name")), uid: text("uid").into() }
}

/// Sexton's contents that the label selector finds, whether or not they are left.
pub(super) async fn list(source: &dyn Source, labels: String) -> Result<Vec<Snapshot>, Error> {
    let parse = |content: Object| {
        let is_ours = content.label(SOURCE) == Some(&seal(&content)) && !content.is_terminating();
        let claim = Key::new(holder(&content).key.namespace(), content.label(CLAIM)?);
        Snapshot::from_labels(content_kind(), &claim_kind(), claim, content).filter(|_| is_ours)
    };
    let query = Query { labels: Some(labels), ..Query::new(&content_kind(), "") };
    match source.list(&query).try_filter_map(|it| future::ok(parse(it))).try_collect().await {
        Err(error) if error.is_not_served() => Ok(Vec::new()),
        found => found,
    }
}

/// A snapshot whose labels a person has taken off is theirs, and so is its content.
pub(super) async fn is_left(source: &dyn Source, content: &Object) -> Result<bool, Error> {
    let Identity { key, uid } = holder(content);
    let found =
        source.read(&Query::new(&volume_snapshot_kind(), key.namespace()), key.name()).await?;
    Ok(found.is_none_or(|it| it.uid() != uid || it.is_terminating()))
}

/// The name of the VolumeSnapshot that is revived in place of the one of this name.
pub(super) fn revived_name(name: &str) -> String {
    format!("{name}-again")
}

/// A VolumeSnapshot that a claim can be filled from: `found` itself, or if that is a content that
/// was left, a new one with its data.
pub(crate) async fn revive(
    source: &dyn Source,
    found: Snapshot,
    dry_run: bool,
) -> Result<Snapshot, Error> {
    if !found.is_content() {
        return Ok(found);
    }
    let left = found;
    let key = holder(&left.object).key;
    let kind = volume_snapshot_kind();
    let mut snapshot = match source
        .read(&Query::new(&kind, key.namespace()), &revived_name(key.name()))
        .await?
    {
        Some(it)
            if it.label(SNAPSHOT_OF) == left.object.label(SNAPSHOT_OF) && !it.is_terminating() =>
        {
            it
        }
        Some(it) => {
            return Err(Error::Refused(format!("the VolumeSnapshot {} is in the way", it.key())));
        }
        None => {
            let snapshot = new_snapshot(&left.object);
            source.create(&kind, &snapshot, dry_run).await?;
            snapshot
        }
    };
    // Second, so that a restore which was interrupted finds its name in the snapshot.
    source.create(&content_kind(), &new_content(&left.object, &snapshot), dry_run).await?;
    if let Some(bytes) = left.bytes() {
        snapshot.0["status"]["restoreSize"] = bytes.to_string().into();
    }
    Ok(Snapshot { kind, object: snapshot, ..left })
}

fn new_snapshot(left: &Object) -> Object {
    let key = holder(left).key;
    let mut snapshot = dependent_of(left, &volume_snapshot_kind(), &revived_name(key.name()));
    snapshot["metadata"]["namespace"] = key.namespace().into();
    // A content binds once, and a Namespace may be restored more often.
    let content = format!("{}-{:08x}", key.name(), fastrand::u32(..));
    snapshot["spec"] = json!({"source": {"volumeSnapshotContentName": content}});
    Object(snapshot)
}

fn new_content(left: &Object, snapshot: &Object) -> Object {
    let name = snapshot.0["spec"]["source"]["volumeSnapshotContentName"].as_str();
    let mut content = dependent_of(left, &content_kind(), name.unwrap_or_default());
    content["spec"] = left.0["spec"].clone();
    content["spec"]["deletionPolicy"] = "Retain".into();
    content["spec"]["source"] = json!({"snapshotHandle": left.0["status"]["snapshotHandle"]});
    content["spec"]["volumeSnapshotRef"] =
        json!({"namespace": snapshot.namespace(), "name": snapshot.name()});
    Object(content)
}

/// The data stays that of `left`. When that expires, Kubernetes removes what was revived from it.
fn dependent_of(left: &Object, kind: &Kind, name: &str) -> Value {
    let version = format!("{GROUP}/v1");
    let owner = json!({"apiVersion": version, "kind": content_kind().name(), "name": left.name(), "uid": left.uid()});
    let labels = json!({SNAPSHOT_OF: left.label(SNAPSHOT_OF)});
    let metadata = json!({"name": name, "labels": labels, "ownerReferences": [owner]});
    json!({"apiVersion": version, "kind": kind.name(), "metadata": metadata})
}
