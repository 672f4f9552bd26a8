//! The stored documents. Their fields are a format: later releases must go on reading them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sexton_core::{
    judge::Counts,
    object::{Fingerprint, Identity, Uid},
    rule::Mode,
};
use sha2::{Digest, Sha256};

use super::{Document, Store, Timeline, fingerprints::Fingerprints};

/// Since when each of a rule's orphans has been one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Marks {
    pub rule_version: String,
    pub marks: Timeline,
}

/// What a rule has done that still has consequences. It is written before the deed, and outlives
/// edits of the rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ledger {
    /// The unapproved deletes that the brake still counts.
    pub deletes: Timeline,
    /// What was journaled from this time on may still have to be brought back.
    pub looking_since: Option<Timestamp>,
    pub nodes: Vec<NodeToRemove>,
}

/// A Node that is to go once its machine has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeToRemove {
    pub node: Identity,
    pub machine: Identity,
    pub noted: Timestamp,
}

/// What a rule's brake holds, for a person to approve. The rule is then in [`State::Brake`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Held {
    pub rule_version: String,
    pub reason: String,
    /// When the newest of these marks was made.
    pub as_of: Timestamp,
    pub objects: Fingerprints,
    /// The first [`Self::SHOWN`] of them.
    pub shown: Vec<HeldObject>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldObject {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub uid: Uid,
    pub reason: String,
}

impl Held {
    pub const SHOWN: usize = 1000;

    /// Names exactly this set of objects under this version of the rule.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new_with_prefix(&self.rule_version);
        self.objects.0.iter().for_each(|fingerprint| hash.update(fingerprint.0));
        hash.finalize().iter().take(8).map(|byte| format!("{byte:02x}")).collect()
    }

    pub fn summary(&self) -> HeldSummary {
        HeldSummary { count: self.objects.0.len(), digest: self.digest() }
    }

    pub fn approve(self, signature: Signature) -> Approval {
        Approval {
            signature,
            rule_version: self.rule_version,
            as_of: self.as_of,
            objects: self.objects,
        }
    }
}

/// What people have asked of the operator.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    /// One more with each change. The leader repeats it in [`Status::acknowledged`].
    pub serial: u64,
    pub pauses: Pauses,
    /// The latest for each rule.
    pub approvals: BTreeMap<String, Approval>,
}

impl Orders {
    /// What stands in for orders that are lost. That costs their approvals, but never ends a pause.
    pub fn recovered(status: Option<&Status>, were_damaged: bool) -> Self {
        let (serial, mut pauses) =
            status.map(|status| (status.acknowledged, status.pauses.clone())).unwrap_or_default();
        // They may have held a pause that no leader saw.
        if were_damaged {
            let by = "Sexton, which found its orders damaged".to_owned();
            pauses.all.get_or_insert(Signature { by, at: Timestamp::UNIX_EPOCH });
        }
        Self { serial, pauses, ..Self::default() }
    }

    /// Whether these can have come of `earlier`. If not, the cluster has gone back in time, as
    /// when etcd is restored from a snapshot, and these count as lost.
    pub(crate) fn follow(&self, earlier: &Self) -> bool {
        self.serial > earlier.serial
            || (self.serial == earlier.serial && self.pauses == earlier.pauses)
    }

    /// Approvals are large, and all of them share one stored object.
    pub fn drop_spent_approvals(&mut self, status: &Status) {
        if status.acknowledged < self.serial {
            return;
        }
        // A report comes at the end of a sweep, so one that is not `active` may predate the approval.
        self.approvals.retain(|rule, _| match status.rules.get(rule) {
            Some(report) => report.approved > 0 || report.state != State::Active,
            None => status.starting.contains(rule),
        });
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pauses {
    pub all: Option<Signature>,
    pub rules: BTreeMap<String, Signature>,
}

impl Pauses {
    /// Pauses whatever `other` does, too.
    pub(crate) fn add(&mut self, other: &Self) {
        self.all = self.all.take().or_else(|| other.all.clone());
        for (rule, signature) in &other.rules {
            self.rules.entry(rule.clone()).or_insert_with(|| signature.clone());
        }
    }

    pub fn of(&self, rule: &str) -> Option<&Signature> {
        self.all.as_ref().or_else(|| self.rules.get(rule))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    pub by: String,
    pub at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Approval {
    pub signature: Signature,
    pub rule_version: String,
    pub as_of: Timestamp,
    pub objects: Fingerprints,
}

impl Approval {
    /// An object that was kept in between and is an orphan anew was not what the person saw.
    pub fn covers(&self, object: Fingerprint, marked: Timestamp) -> bool {
        marked <= self.as_of && self.objects.0.contains(&object)
    }
}

/// What the leader has to say. It is written only when it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// Who wrote this.
    pub leader: String,
    /// The [`Orders::serial`] that is in force.
    pub acknowledged: u64,
    /// A second copy, so that losing the orders does not end a pause.
    pub pauses: Pauses,
    /// `cluster`, `off` or a directory.
    pub journal: String,
    pub rules: BTreeMap<String, RuleReport>,
    /// The rules that run, and have not reported yet.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub starting: BTreeSet<String>,
}

impl Status {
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
    /// Too many orphans: see the [`Held`] document.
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

impl Marks {
    pub fn document(store: &Arc<dyn Store>, rule: &str) -> Document<Self> {
        Document::new(store, format!("marks.{rule}"))
    }
}

impl Ledger {
    pub fn document(store: &Arc<dyn Store>, rule: &str) -> Document<Self> {
        Document::new(store, format!("ledger.{rule}"))
    }
}

impl Held {
    pub fn document(store: &Arc<dyn Store>, rule: &str) -> Document<Self> {
        Document::new(store, format!("held.{rule}"))
    }
}

impl Orders {
    pub fn document(store: &Arc<dyn Store>) -> Document<Self> {
        Document::new(store, "orders".into())
    }
}

impl Status {
    pub fn document(store: &Arc<dyn Store>) -> Document<Self> {
        Document::new(store, "status".into())
    }
}
