//! A snapshot that is yet to be asked for.

use jiff::Timestamp;
use serde_json::json;
use sexton_core::{
    object::{Key, Kind, Object, SNAPSHOT_OF},
    rule::{CheckedRule, SnapshotSpec},
};

use super::{
    GROUP, claim, digest,
    kinds::kind_for,
    labels::{BEGUN, BY, CLUSTER, KEEP, RULE, SOURCE, STATE, seal, state_of},
};
use crate::source::{Creation, Error, Source};

/// Who takes a snapshot, and by which rule.
#[derive(Clone, Copy)]
pub(crate) struct Requester<'a> {
    pub maker: &'a str,
    pub rule: &'a CheckedRule,
    pub spec: &'a SnapshotSpec,
}

pub(crate) struct SnapshotRequest {
    kind: Kind,
    object: Object,
}

impl SnapshotRequest {
    /// Fails if `target`, which has been unused since `since`, cannot have one.
    pub(crate) async fn new(
        source: &dyn Source,
        Requester { maker, rule, spec }: Requester<'_>,
        target: &Object,
        since: Timestamp,
    ) -> Result<Self, Error> {
        let of = rule.kind();
        let kind =
            kind_for(of).ok_or_else(|| Error::Refused(format!("a {of} has no snapshots")))?;
        let uid = target.uid();
        let state = state_of(target);
        // Asked for twice, it has the same name, and so is made once.
        let name =
            format!("sexton-{}", digest(format!("{maker} {} {uid} {since} {state}", rule.name)));
        let mut labels = json!({
            SNAPSHOT_OF: uid,
            BY: maker,
            RULE: *rule.name,
            STATE: state,
            KEEP: spec.keep().0.as_secs().to_string(),
        });
        let mut object = if kind.is_cloud() {
            labels[SOURCE] = target.name().into();
            rule.cluster_name.as_deref().into_iter().for_each(|name| labels[CLUSTER] = name.into());
            json!({"source": target})
        } else {
            labels[SOURCE] = seal(&Key::new(target.namespace(), &name), target.name()).into();
            let class = claim::class_for(source, target, spec.class.as_deref()).await?;
            json!({
                "apiVersion": format!("{GROUP}/v1"),
                "kind": kind.name(),
                "spec": {
                    "source": {"persistentVolumeClaimName": target.name()},
                    "volumeSnapshotClassName": class,
                },
            })
        };
        object["metadata"] =
            json!({"name": name, "namespace": target.namespace(), "labels": labels});
        Ok(Self { kind, object: Object(object) })
    }

    /// False if it had been asked for before.
    pub(crate) async fn begin(
        mut self,
        source: &dyn Source,
        now: Timestamp,
    ) -> Result<bool, Error> {
        self.object.0["metadata"]["labels"][BEGUN] = now.as_millisecond().to_string().into();
        Ok(source.create(&self.kind, &self.object, false).await? != Creation::Exists)
    }
}
