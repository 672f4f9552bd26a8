//! The stored documents about a rule's marked objects: who was told, and what goes next.

use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sexton_core::object::Uid;

use super::{Document, Store, Timeline};
use crate::cost::Details;

/// When each notice was delivered, by the fingerprint of the object and its owner together.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Deliveries {
    pub rule_version: String,
    pub delivered: Timeline,
}

/// A rule's marked objects, for people. No delete depends on it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Upcoming {
    pub rule_version: String,
    pub count: usize,
    /// How many are in each namespace.
    pub namespaces: BTreeMap<String, usize>,
    /// As many as fit, from all namespaces in turn.
    pub objects: Vec<UpcomingObject>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct UpcomingObject {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub uid: Uid,
    pub reason: String,
    #[serde(flatten)]
    pub details: Details,
    pub marked_at: Timestamp,
    /// Words such as `grace`, to which later releases may add.
    pub waits_for: Vec<String>,
    /// `None` while its notice has not been delivered, and if the rule only reports.
    pub earliest_delete: Option<Timestamp>,
}

impl Deliveries {
    pub(crate) fn document(store: &Arc<dyn Store>, rule: &str) -> Document<Self> {
        Document::new(store, format!("notices.{rule}"))
    }
}

impl Upcoming {
    pub(super) const PREFIX: &str = "upcoming.";

    pub(crate) fn document(store: &Arc<dyn Store>, rule: &str) -> Document<Self> {
        Document::new(store, format!("{}{rule}", Self::PREFIX))
    }
}
