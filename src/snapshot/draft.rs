//! A snapshot that is yet to be asked for.

use jiff::Timestamp;
use serde_json::json;
use sexton_core::{
    object::{Key, Kind, Object, SNAPSHOT_OF, Uid},
    rule::{CheckedRule, SnapshotSpec},
};

use super::{
    GROUP, claim,
    taken::{BEGUN, BY, CLUSTER, KEEP, RULE, SOURCE, STATE, kind_for, seal},
};
use crate::source::{Creation, Error, Source};

/// Where a claim or a disk shows that it was used or has grown.
const SIGNS_OF_USE: [&str; 5] = [
    "/spec/volumeName",
    "/status",
    "/sizeGiB",
    "/properties/diskSizeGB",
    "/properties/LastOwnershipUpdateTime",
];

/// Who takes a snapshot, and by which rule.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub maker: &'a str,
    pub rule: &'a CheckedRule,
    pub spec: &'a SnapshotSpec,
}

pub(crate) struct Draft {
    kind: Kind,
    object: Object,
}

impl Draft {
    /// Fails if `target`, which has been unused since `since`, cannot have one.
    pub(crate) async fn new(
        source: &dyn Source,
        Origin { maker, rule, spec }: Origin<'_>,
        target: &Object,
        since: Timestamp,
    ) -> Result<Self, Error> {
        let of = rule.kind();
        let kind =
            kind_for(of).ok_or_else(|| Error::Refused(format!("a {of} has no snapshots")))?;
        let (uid, state) = (target.uid(), state_of(target));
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

pub(super) fn state_of(target: &Object) -> String {
    let mut signs = json!(SIGNS_OF_USE.map(|pointer| target.0.pointer(pointer)));
    signs.sort_all_objects();
    digest(signs.to_string())
}

/// Short, and valid in any name or label.
pub(crate) fn digest(text: String) -> String {
    format!("{:016x}", u64::from_be_bytes(Uid::Other(text.into()).fingerprint().0))
}
