//! One snapshot that exists: how it is recognised, put to use and removed.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;
use sexton_core::{
    object::{Identity, Key, Kind, Object, SNAPSHOT_OF},
    rule::Propagation,
};

use super::{
    after, claim,
    kinds::kind_for,
    labels::{BEGUN, BY, KEEP, RULE, SOURCE, STATE, USED, seal, state_of},
};
use crate::source::{Delete, Deletion, Error, Query, Source, cloud::LONGEST_DELETION};

/// A DELETE that relies on a snapshot has arrived, or never will, this long after the use.
const LONGEST_REQUEST: Duration = Duration::from_secs(2 * 60);
/// A rule may need an unused snapshot for this long, while it waits for a weekly window.
const LONGEST_WAIT: Duration = Duration::from_secs(8 * 24 * 60 * 60);

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub kind: Kind,
    pub object: Object,
    pub target_kind: Kind,
    pub target: Identity,
    pub rule: String,
    pub begun: Timestamp,
    pub used: Option<Timestamp>,
    keep: Duration,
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
        let number = |label| object.label(label)?.parse::<i64>().ok();
        let time = |label| Timestamp::from_millisecond(number(label)?).ok();
        let source = &object.0["spec"]["source"];
        let source = source["persistentVolumeClaimName"].as_str().or(source["name"].as_str())?;
        let label = object.label(SOURCE)?;
        let name = if target_kind.is_cloud() {
            label.eq_ignore_ascii_case(source).then_some(label)?
        } else {
            (label == seal(&object.key(), source)).then_some(source)?
        };
        Some(Self {
            kind: kind_for(target_kind)?,
            target_kind: target_kind.clone(),
            target: Identity {
                key: Key::new(object.namespace(), name),
                uid: object.label(SNAPSHOT_OF)?.into(),
            },
            rule: object.label(RULE)?.to_owned(),
            begun: time(BEGUN)?,
            used: time(USED),
            keep: Duration::from_secs(number(KEEP)?.try_into().ok()?),
            object,
        })
    }

    /// The one of this name that holds the data of `target`, as of now.
    pub(crate) async fn read(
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

    /// Whether `target` shows no sign of use, or of a new size, since this was begun.
    pub(crate) fn has_state_of(&self, target: &Object) -> bool {
        self.object.label(STATE) == Some(&state_of(target))
    }

    /// Makes sure that it is there and complete, and begins the time for which it is kept.
    pub(crate) async fn put_to_use(
        &self,
        source: &dyn Source,
        now: Timestamp,
    ) -> Result<(), Error> {
        let live = Self::read(source, &self.target_kind, &self.target, self.object.name()).await?;
        let live = live.filter(|it| {
            it.object.uid() == self.object.uid() && it.progress() == Progress::Complete
        });
        let live = live.ok_or_else(|| Error::Refused(format!("{self} is no longer complete")))?;
        let labels = json!({USED: now.as_millisecond().to_string()});
        let patch =
            json!({"metadata": {"resourceVersion": live.object.version(), "labels": labels}});
        source.patch(&self.kind, &live.object.key(), &patch).await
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
        if now < awaited_until && self.has_its_target(source).await? {
            return Ok(false);
        }
        Ok(!self.is_awaited(source).await?)
    }

    /// Whether it can go before its time: its target still has the data, and no person keeps it.
    pub(crate) async fn may_be_discarded(&self, source: &dyn Source) -> Result<bool, Error> {
        let is_kept = self.object.is_kept_by_hand() || self.object.kept_until() != Ok(None);
        Ok(!is_kept && self.has_its_target(source).await? && !self.is_awaited(source).await?)
    }

    async fn is_awaited(&self, source: &dyn Source) -> Result<bool, Error> {
        Ok(!self.kind.is_cloud() && claim::is_awaited(source, &self.object).await?)
    }

    /// Whether its target is there, and not on its way out.
    async fn has_its_target(&self, source: &dyn Source) -> Result<bool, Error> {
        let Identity { key, uid } = &self.target;
        let query = Query { whole: false, ..Query::new(&self.target_kind, key.namespace()) };
        let found = source.read(&query, key.name()).await?;
        Ok(found.is_some_and(|it| it.uid() == *uid && !it.is_terminating()))
    }

    /// False if it was gone, or has changed since it was read, as by being put to use.
    pub(crate) async fn remove(&self, source: &dyn Source) -> Result<bool, Error> {
        claim::free_content(source, &self.object).await?;
        let order = Delete {
            kind: &self.kind,
            id: &self.object.identity(),
            version: self.object.version(),
            propagation: Propagation::Background,
            grace_period_seconds: None,
        };
        #[expect(clippy::disallowed_methods, reason = "it is Sexton's own, and no rule's target")]
        let outcome = source.delete(&order, &|| true).await?;
        Ok(matches!(outcome, Deletion::Done | Deletion::Started(_)))
    }
}

impl std::fmt::Display for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.object.key())
    }
}
