//! What the leader has to say, for `sexton status` and for those who wait for an order to count.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sexton_core::{
    judge::Counts,
    rule::{Exemptions, Mode},
};

use super::{Document, Error, Pauses, Store};

/// What the leader has to say. It is written only when it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// Who wrote this.
    pub leader: String,
    /// The serial of the orders that is in force.
    pub acknowledged: u64,
    /// A second copy, so that losing the orders does not end a pause.
    pub pauses: Pauses,
    /// `cluster`, `off` or a directory.
    pub journal: String,
    pub rules: BTreeMap<String, RuleReport>,
    /// The rules that run, and have not reported yet.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub starting: BTreeSet<String>,
    /// When the rest last changed.
    pub reported_at: Option<Timestamp>,
    /// Whether its writer holds a Lease while it runs. Without one, only a clean stop leaves a trace.
    pub elected: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_at: Option<Timestamp>,
    /// `None` if its writer is of a release that does not publish them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exemptions: Option<Exemptions>,
}

impl Status {
    pub fn document(store: &Arc<dyn Store>) -> Document<Self> {
        Document::new(store, "status".into())
    }

    /// Notes a clean stop, unless another process has written the status since.
    pub(crate) async fn sign_off(
        store: &Arc<dyn Store>,
        identity: &str,
        now: Timestamp,
    ) -> Result<(), Error> {
        let mut document = Self::document(store);
        if let Some(last) = document.load().await?.intact().filter(|it| it.leader == identity) {
            document.try_save(&Self { stopped_at: Some(now), ..last }).await?;
        }
        Ok(())
    }

    /// Those of all rules, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        BTreeSet::from_iter(self.rules.keys().chain(&self.starting)).into_iter().map(String::as_str)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RuleReport {
    /// The version of the rule that this is about; empty for an invalid one.
    pub rule_version: String,
    pub mode: Mode,
    pub state: State,
    pub reason: String,
    pub counts: Counts,
    pub held: Option<HeldSummary>,
    /// How many approved objects are still to be deleted.
    pub approved: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldSummary {
    pub count: usize,
    pub digest: String,
}

/// Of several that are true, a rule reports the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[default]
    Active,
    /// A watch or a read fails, so some targets are unknown.
    Blind,
    /// Deletes wait for something other than the brake, such as a journal that cannot be written.
    Held,
    /// Too many orphans: see the document `held`.
    Brake,
    /// By a person's order.
    Paused,
    /// A kind is not served, or a cloud is not configured.
    Idle,
    Invalid,
}

impl State {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Blind => "blind",
            Self::Held => "held",
            Self::Brake => "brake",
            Self::Paused => "paused",
            Self::Idle => "idle",
            Self::Invalid => "invalid",
        }
    }
}
