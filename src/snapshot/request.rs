//! A snapshot that is yet to be asked for.

use jiff::Timestamp;
use serde_json::json;
use sexton_core::{
    object::{Key, Kind, Object, SNAPSHOT_OF},
    rule::{CheckedRule, SnapshotSpec},
};

use super::{
    GROUP, SnapshotQuery, claim, digest,
    kinds::{content_kind, kind_for},
    labels::{BEGUN, BY, CLEAN, CLUSTER, KEEP, RULE, SOURCE, STATE, seal, state_of},
};
use crate::source::{Creation, Error, Source};

/// Who takes a snapshot, and by which rule.
#[derive(Clone, Copy)]
pub(crate) struct Requester<'a> {
    pub maker: &'a str,
    pub rule: &'a CheckedRule,
    pub spec: &'a SnapshotSpec,
}

impl Requester<'_> {
    /// Fails where the snapshot of `target` would, as far as the source tells beforehand.
    pub(crate) async fn rehearse(self, source: &dyn Source, target: &Object) -> Result<(), Error> {
        let request = SnapshotRequest::new(source, self, target, Timestamp::UNIX_EPOCH).await?;
        let Some(SnapshotRequest { kind, object }) = request else { return Ok(()) };
        source.create(&kind, &object, true).await?;
        if kind.is_cloud() {
            return Ok(());
        }
        for (kind, namespace) in [(kind, object.namespace()), (content_kind(), "")] {
            if !source.may("patch", &kind, namespace).await {
                return Err(Error::Forbidden(format!("no permission to patch {kind}")));
            }
        }
        Ok(())
    }

    /// As much of [`Self::rehearse`] as needs no right to take snapshots.
    pub(crate) async fn check_class(
        self,
        source: &dyn Source,
        target: &Object,
    ) -> Result<(), Error> {
        let Some(class) = self.spec.class.as_deref() else { return Ok(()) };
        match claim::class_for(source, target, Some(class)).await {
            Err(error) if error.is_forbidden() => Ok(()),
            found => found.map(drop),
        }
    }

    /// Whether a dry run can tell anything about snapshots. An operator that only reports is not given
    /// the rights to take them, any more than the right to delete.
    pub(crate) async fn can_rehearse(self, source: &dyn Source) -> Result<bool, Error> {
        let is_operator = self.maker != CLEAN;
        let kind = self.rule.kind();
        for query in SnapshotQuery::of_rule(self.rule, self.maker) {
            if is_operator
                && !source.may("delete", kind, query.namespace.as_deref().unwrap_or_default()).await
            {
                return Ok(false);
            }
            match query.run(source).await {
                Err(error) if is_operator && kind.is_cloud() && error.is_refused() => {
                    return Ok(false);
                }
                found => drop(found?),
            }
        }
        Ok(true)
    }
}

pub(crate) struct SnapshotRequest {
    kind: Kind,
    object: Object,
}

impl SnapshotRequest {
    /// For `target`, which has been unused since `since`. `None` for a claim that can have none.
    pub(crate) async fn new(
        source: &dyn Source,
        Requester { maker, rule, spec }: Requester<'_>,
        target: &Object,
        since: Timestamp,
    ) -> Result<Option<Self>, Error> {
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
            let Some(class) = claim::class_for(source, target, spec.class.as_deref()).await? else {
                return Ok(None);
            };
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
        Ok(Some(Self { kind, object: Object(object) }))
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
