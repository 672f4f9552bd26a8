//! What is stored about one rule's marks and deletes.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sexton_core::object::{Identity, Uid};
use sha2::{Digest, Sha256};

use super::{
    Approval, Document, HeldSummary, Signature, Store, Timeline, fingerprints::Fingerprints,
};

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

/// What a rule's brake holds, for a person to approve. The rule is then in the state `brake`.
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
