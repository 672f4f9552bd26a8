//! One snapshot that exists: how it is recognised, put to use and removed.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;
use sexton_core::{
    cel::quantity,
    object::{Identity, Key, Kind, Object, SNAPSHOT_OF},
    rule::Propagation,
};

use super::{
    after, claim, content,
    kinds::{content_kind, kind_for},
    labels::{BEGUN, BY, KEEP, RULE, SOURCE, STATE, USED, seal, state_of},
};
use crate::source::{Delete, Deletion, Error, Query, Source, cloud::LONGEST_DELETION};

/// A DELETE that relies on a snapshot has arrived, or never will, this long after the use.
const LONGEST_REQUEST: Duration = Duration::from_secs(2 * 60);
/// A rule may need an unused snapshot for this long, while it waits for a weekly window.
const LONGEST_WAIT: Duration = Duration::from_secs(8 * 24 * 60 * 60);

/// A snapshot controller gives a new VolumeSnapshot a status at once, however long the rest takes.
const TIME_TO_NOTICE: Duration = Duration::from_secs(2 * 60);

/// A VolumeSnapshot, a content that is left of one, or a cloud's snapshot.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub kind: Kind,
    pub object: Object,
    pub target_kind: Kind,
    pub target: Identity,
    pub rule: String,
    pub begun: Timestamp,
    pub used: Option<Timestamp>,
    pub(super) keep: Duration,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Progress<'a> {
    Pending,
    Complete,
    /// A cloud's failure is final. For a claim, the controller goes on trying.
    Failed(&'a str),
}

impl Snapshot {
    /// `None` unless Sexton made it. A copy has the labels too, but not the source.
    pub(crate) fn parse(target_kind: &Kind, object: Object) -> Option<Self> {
        let source = &object.0["spec"]["source"];
        let source = source["persistentVolumeClaimName"].as_str().or(source["name"].as_str())?;
        let label = object.label(SOURCE)?;
        let name = if target_kind.is_cloud() {
            label.eq_ignore_ascii_case(source).then_some(label)?
        } else {
            (label == seal(&object.key(), source)).then_some(source)?
        };
        let target = Key::new(object.namespace(), name);
        Self::from_labels(kind_for(target_kind)?, target_kind, target, object)
    }

    pub(super) fn from_labels(
        kind: Kind,
        target_kind: &Kind,
        target: Key,
        object: Object,
    ) -> Option<Self> {
        let number = |label| object.label(label)?.parse::<i64>().ok();
        let time = |label| Timestamp::from_millisecond(number(label)?).ok();
        Some(Self {
            kind,
            target_kind: target_kind.clone(),
            target: Identity { key: target, uid: object.label(SNAPSHOT_OF)?.into() },
            rule: object.label(RULE)?.to_owned(),
            begun: time(BEGUN)?,
            used: time(USED),
            keep: Duration::from_secs(number(KEEP)?.try_into().ok()?),
            object,
        })
    }

    /// The one of this name that holds the data of `target`, or the content that is left of it.
    pub(crate) async fn find(
        source: &dyn Source,
        kind: &Kind,
        target: &Identity,
        name: &str,
    ) -> Result<Option<Self>, Error> {
        let found = Self::read(source, kind, target, name).await?;
        if found.is_some() || kind.is_cloud() {
            return Ok(found);
        }
        let key = Key::new(target.key.namespace(), name);
        let contents = content::list(source, format!("{SNAPSHOT_OF}={}", target.uid)).await?;
        Ok(contents
            .into_iter()
            .find(|it| it.target.uid == target.uid && content::holder(&it.object).key == key))
    }

    async fn read(
        source: &dyn Source,
        kind: &Kind,
        target: &Identity,
        name: &str,
    ) -> Result<Option<Self>, Error> {
        let Some(own_kind) = kind_for(kind) else { return Ok(None) };
        let found = source.read(&Query::new(&own_kind, target.key.namespace()), name).await?;
        let found = found.filter(|it| !it.is_terminating()).and_then(|it| Self::parse(kind, it));
        Ok(found.filter(|it| it.target == *target))
    }

    pub(crate) fn maker(&self) -> &str {
        self.object.label(BY).unwrap_or_default()
    }

    /// Of the disk that a restore would make.
    pub(crate) fn bytes(&self) -> Option<u64> {
        let Object(object) = &self.object;
        let size = &object["status"]["restoreSize"];
        let gibibytes = object["sizeGiB"].as_u64().or(object["properties"]["diskSizeGB"].as_u64());
        size.as_str()
            .and_then(quantity::bytes)
            .or(size.as_u64())
            .or_else(|| gibibytes?.checked_mul(1 << 30))
    }

    pub(crate) fn progress(&self) -> Progress<'_> {
        let status = &self.object.0["status"];
        if status["readyToUse"] == true {
            Progress::Complete
        } else if status["error"].is_object() {
            Progress::Failed(status["error"]["message"].as_str().unwrap_or("no reason is given"))
        } else {
            Progress::Pending
        }
    }

    /// Whether the cluster has the kinds for snapshots, but no controller that takes them.
    pub(crate) fn is_unnoticed(&self, now: Timestamp) -> bool {
        self.is_empty() && now > after(self.begun, TIME_TO_NOTICE)
    }

    fn is_empty(&self) -> bool {
        !self.kind.is_cloud() && self.object.0["status"].is_null()
    }

    pub(super) fn is_content(&self) -> bool {
        self.kind == content_kind()
    }

    /// Whether `target` shows no sign of use, or of a new size, since this was begun.
    pub(crate) fn has_state_of(&self, target: &Object) -> bool {
        self.object.label(STATE) == Some(&state_of(target))
    }

    /// Makes sure that it is there and complete, and begins the time for which it is kept, whatever
    /// becomes of its Namespace.
    pub(crate) async fn put_to_use(
        &self,
        source: &dyn Source,
        now: Timestamp,
    ) -> Result<(), Error> {
        let live = Self::read(source, &self.target_kind, &self.target, self.object.name()).await?;
        let live = live.filter(|it| {
            it.object.uid() == self.object.uid() && it.progress() == Progress::Complete
        });
        let mut live =
            live.ok_or_else(|| Error::Refused(format!("{self} is no longer complete")))?;
        let used = now.as_millisecond().to_string();
        let patch =
            json!({"metadata": {"resourceVersion": live.object.version(), "labels": {USED: used}}});
        source.patch(&self.kind, &live.object.key(), &patch).await?;
        if self.kind.is_cloud() {
            return Ok(());
        }
        live.object.0["metadata"]["labels"][USED] = used.into();
        content::outlive_namespace(source, &live.object).await
    }

    /// Until when a DELETE that relies on it may still land.
    pub(crate) fn relied_on_until(&self) -> Option<Timestamp> {
        let operation = if self.kind.is_cloud() { LONGEST_DELETION } else { Duration::ZERO };
        self.used.map(|used| after(used, LONGEST_REQUEST + operation))
    }

    /// When its time is up, if its target is gone by then. `None` if a person keeps it for good.
    pub(crate) fn expires(&self) -> Option<Timestamp> {
        let until = self.object.kept_until().ok().filter(|_| !self.object.is_kept_by_hand())?;
        until.max(Some(self.expiry_from(self.used.unwrap_or(self.begun))))
    }

    pub(crate) fn expiry_from(&self, used: Timestamp) -> Timestamp {
        after(used, self.keep)
    }

    /// Whether its time is up, and nothing still needs it.
    pub(crate) async fn has_expired(
        &self,
        source: &dyn Source,
        now: Timestamp,
    ) -> Result<bool, Error> {
        if self.expires().is_none_or(|end| now < end) {
            return Ok(false);
        }
        let awaited_until = self.relied_on_until().unwrap_or(after(self.begun, LONGEST_WAIT));
        if now < awaited_until && !self.is_content() && self.has_its_target(source).await? {
            return Ok(false);
        }
        Ok(!self.is_awaited(source).await?)
    }

    /// Whether it can go before its time: it has no data that its target lacks, and no person keeps it.
    pub(crate) async fn may_be_discarded(&self, source: &dyn Source) -> Result<bool, Error> {
        Ok(!is_pinned(&self.object)
            && (self.is_empty() || self.has_its_target(source).await?)
            && !self.is_awaited(source).await?)
    }

    async fn is_awaited(&self, source: &dyn Source) -> Result<bool, Error> {
        let key =
            if self.is_content() { content::holder(&self.object).key } else { self.object.key() };
        Ok(!self.kind.is_cloud() && claim::is_awaited(source, &key).await?)
    }

    /// Whether its target is there, and not on its way out.
    async fn has_its_target(&self, source: &dyn Source) -> Result<bool, Error> {
        let Identity { key, uid } = &self.target;
        let query = Query { whole: false, ..Query::new(&self.target_kind, key.namespace()) };
        let found = source.read(&query, key.name()).await?;
        Ok(found.is_some_and(|it| it.uid() == *uid && !it.is_terminating()))
    }

    /// With its data. False if it was gone, or has changed since it was read, as by being put to use.
    pub(crate) async fn remove(&self, source: &dyn Source) -> Result<bool, Error> {
        if self.is_content() {
            content::set_policy(source, self, &self.object, "Delete").await?;
            return delete_content(source, &self.object).await;
        }
        // A content that a person keeps is left, and goes on being listed.
        let content = content::bound_to(source, &self.object).await?.filter(|it| !is_pinned(it));
        let is_retained = |content: &Object| content.0["spec"]["deletionPolicy"] == "Retain";
        if let Some(content) = content.as_ref().filter(|it| is_retained(it)) {
            content::set_policy(source, self, content, "Delete").await?;
        }
        let was_retained = content.filter(|it| is_retained(it) || it.label(BY).is_some());
        let is_removed = delete(source, &self.kind, &self.object).await?;
        if let Some(content) = was_retained.filter(|_| is_removed) {
            // The controller may hear of the delete before the new policy, and then leaves the content.
            // If this fails too, the content expires by its labels.
            let _ = delete_content(source, &content).await;
        }
        Ok(is_removed)
    }
}

fn is_pinned(object: &Object) -> bool {
    object.is_kept_by_hand() || object.kept_until() != Ok(None)
}

/// Only under the policy that takes the data along.
async fn delete_content(source: &dyn Source, content: &Object) -> Result<bool, Error> {
    match source.read(&Query::new(&content_kind(), ""), content.name()).await? {
        Some(live)
            if live.uid() == content.uid() && live.0["spec"]["deletionPolicy"] == "Delete" =>
        {
            delete(source, &content_kind(), &live).await
        }
        live => Ok(live.is_none()),
    }
}

async fn delete(source: &dyn Source, kind: &Kind, object: &Object) -> Result<bool, Error> {
    let order = Delete {
        kind,
        id: &object.identity(),
        version: object.version(),
        propagation: Propagation::Background,
        grace_period_seconds: None,
    };
    #[expect(clippy::disallowed_methods, reason = "it is Sexton's own, and no rule's target")]
    let outcome = source.delete(&order, &|| true).await?;
    Ok(matches!(outcome, Deletion::Done | Deletion::Started(_)))
}

impl std::fmt::Display for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.object.key())
    }
}
