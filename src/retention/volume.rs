//! One retained volume, and when its old policy may come back.

use std::time::Duration;

use futures::{TryStreamExt, future};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sexton_core::object::{Identity, Kind, Object, RETAINED_BY, Uid};

use crate::source::{Error, Query, Source};

const NOTE: &str = "sexton.dev/retained";
const FORMAT: u32 = 1;
const POLICY: &str = "persistentVolumeReclaimPolicy";
/// A DELETE that relies on a note has arrived, or never will, this long after it was written.
const LONGEST_REQUEST: Duration = Duration::from_secs(2 * 60);
/// A note that is younger is good for another try at the same DELETE.
const FRESH_FOR: Duration = Duration::from_secs(30);

/// The delete that a volume is retained for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Purpose {
    pub rule: String,
    pub target_kind: Kind,
    pub target: Identity,
    pub at: Timestamp,
    pub expires: Timestamp,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Note {
    format: u32,
    /// The one to put back.
    policy: String,
    claim: Uid,
    #[serde(flatten)]
    purpose: Purpose,
}

#[derive(Clone)]
pub(crate) struct RetainedVolume {
    pub object: Object,
    note: Note,
}

impl RetainedVolume {
    /// `None` unless it has a note that this release can read.
    pub(crate) fn parse(object: Object) -> Option<Self> {
        let note: Note =
            serde_json::from_str(object.0["metadata"]["annotations"][NOTE].as_str()?).ok()?;
        (note.format == FORMAT).then_some(Self { object, note })
    }

    /// Those of every installation.
    pub(crate) async fn list(source: &dyn Source) -> Result<Vec<Self>, Error> {
        let query = Query { labels: Some(RETAINED_BY.into()), ..volumes() };
        source.list(&query).try_filter_map(|it| future::ok(Self::parse(it))).try_collect().await
    }

    /// Makes sure that the volume `name` outlives `claim`. Gives it only if this has changed its
    /// policy, since no other delete can then be relying on that.
    pub(crate) async fn retain(
        source: &dyn Source,
        name: &str,
        claim: &Uid,
        installation: &str,
        purpose: Purpose,
    ) -> Result<Option<Self>, Error> {
        let found = source.read(&volumes(), name).await?;
        let Some(object) = found.filter(|it| holder(it).as_ref() == Some(claim)) else {
            return Ok(None);
        };
        let own_policy = object.0["spec"][POLICY].as_str().unwrap_or("Retain");
        let is_changed = own_policy != "Retain";
        let policy = match Self::parse(object.clone()) {
            _ if is_changed => own_policy.to_owned(),
            Some(earlier) if !earlier.is_fresh_for(claim, &purpose) => earlier.note.policy,
            _ => return Ok(None),
        };
        let note = Note { format: FORMAT, policy, claim: claim.clone(), purpose };
        let text = json!(note).to_string();
        patch(source, &object, "Retain", installation.into(), text.into()).await?;
        Ok(is_changed.then_some(Self { object, note }))
    }

    fn is_fresh_for(&self, claim: &Uid, new: &Purpose) -> bool {
        let Purpose { target, at, .. } = self.purpose();
        self.note.claim == *claim && *target == new.target && new.at < after(*at, FRESH_FOR)
    }

    pub(crate) fn purpose(&self) -> &Purpose {
        &self.note.purpose
    }

    /// A person's keep mark on the volume puts this off.
    pub(crate) fn expires(&self) -> Timestamp {
        self.object.protected_until().unwrap_or(Timestamp::MIN).max(self.purpose().expires)
    }

    /// For a DELETE that is known to have had no effect. If the note is another by now, so is the
    /// delete that needs it.
    pub(crate) async fn take_back(&self, source: &dyn Source) -> Result<(), Error> {
        let live = source.read(&volumes(), self.object.name()).await?.and_then(Self::parse);
        match live.filter(|live| live.note == self.note) {
            Some(live) => live.release(source).await,
            None => Ok(()),
        }
    }

    /// Puts the old policy back, unless the volume has changed since it was read. One that a
    /// person has given another policy keeps that.
    pub(crate) async fn release(&self, source: &dyn Source) -> Result<(), Error> {
        let own = self.object.0["spec"][POLICY].as_str().filter(|it| *it != "Retain");
        patch(source, &self.object, own.unwrap_or(&self.note.policy), Value::Null, Value::Null)
            .await
    }

    /// Releases it if it is no longer needed. If it is, gives the time to look again.
    pub(crate) async fn settle(
        &self,
        source: &dyn Source,
        now: Timestamp,
    ) -> Result<Option<Timestamp>, Error> {
        let phase = &self.object.0["status"]["phase"];
        let is_bound = phase == "Bound";
        let in_doubt_until = after(self.purpose().at, LONGEST_REQUEST);
        let is_over = match holder(&self.object) {
            Some(claim) if claim != self.note.claim && is_bound => true,
            // A restore has begun. Until the volume is no longer Released, its old policy would destroy it.
            None if phase != "Available" => false,
            Some(claim) if claim != self.note.claim && self.is_claimed(source, &claim).await? => {
                false
            }
            _ if now >= self.expires().max(in_doubt_until) => true,
            _ if is_bound && now < in_doubt_until => return Ok(Some(in_doubt_until)),
            _ => is_bound && self.was_spared(source).await?,
        };
        if is_over {
            self.release(source).await?;
        }
        Ok((!is_over).then(|| self.expires()))
    }

    async fn is_claimed(&self, source: &dyn Source, claim: &Uid) -> Result<bool, Error> {
        let field = |name| self.object.0["spec"]["claimRef"][name].as_str().unwrap_or_default();
        let query = Query::new(&Kind::core("PersistentVolumeClaim"), field("namespace"));
        Ok(source.read(&query, field("name")).await?.is_some_and(|it| it.uid() == *claim))
    }

    /// That the claim is still there proves nothing: the cascade may be on its way.
    async fn was_spared(&self, source: &dyn Source) -> Result<bool, Error> {
        let Purpose { target_kind, target, .. } = self.purpose();
        let query = Query { whole: false, ..Query::new(target_kind, target.key.namespace()) };
        match source.read(&query, target.key.name()).await {
            Err(error) if error.is_not_served() || error.is_forbidden() => Ok(false),
            found => Ok(found?.is_some_and(|it| it.uid() == target.uid && !it.is_terminating())),
        }
    }
}

fn volumes() -> Query {
    Query::core("PersistentVolume")
}

/// The claim that a volume is bound to, or was.
fn holder(volume: &Object) -> Option<Uid> {
    volume.0["spec"]["claimRef"]["uid"].as_str().map(Uid::from)
}

fn after(time: Timestamp, period: Duration) -> Timestamp {
    time.saturating_add(period).unwrap_or(Timestamp::MAX)
}

async fn patch(
    source: &dyn Source,
    volume: &Object,
    policy: &str,
    label: Value,
    note: Value,
) -> Result<(), Error> {
    let metadata = json!({
        "uid": volume.uid(),
        "resourceVersion": volume.version(),
        "labels": {RETAINED_BY: label},
        "annotations": {NOTE: note},
    });
    let patch = json!({"metadata": metadata, "spec": {POLICY: policy}});
    source.patch(&volumes().kind, &volume.key(), &patch).await
}
