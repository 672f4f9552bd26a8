//! What is remembered of one Rule object, and whose it is to run.

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;
use sexton_core::{
    object::{Object, Uid},
    rule::{CheckedRule, Overrides, RuleStatus, admit, namesake},
};

use crate::state::cluster::INSTANCE_LABEL;

pub(super) type Catalog = BTreeMap<String, Known>;

/// What decides whether a Rule object may run here, and how.
pub(super) struct Admission<'a> {
    pub instance: &'a str,
    pub fixed: &'a [Arc<CheckedRule>],
    pub overrides: &'a Overrides,
}

#[derive(Clone)]
pub(super) struct Known {
    pub created: Option<jiff::Timestamp>,
    pub uid: Uid,
    pub version: String,
    pub generation: i64,
    pub ownership: Ownership,
    pub rule: Result<Arc<CheckedRule>, String>,
    /// Its name is that of a built-in rule or of one from a file, whose loop and state it must
    /// not touch. So the collector never hears of it.
    pub is_namesake: bool,
    pub status: Arc<RuleStatus>,
}

/// Two instances that ran one rule would each count only half of its deletes for the brake.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Ownership {
    Ours,
    Theirs(String),
    /// It goes to the first instance that writes its name to the status.
    Unclaimed,
}

impl Known {
    pub(super) fn new(object: &Object, before: Option<&Self>, admission: &Admission<'_>) -> Self {
        let Admission { instance, fixed, overrides } = *admission;
        let name = object.name();
        let uid = object.uid();
        let generation = object.0["metadata"]["generation"].as_i64().unwrap_or_default();
        let status = RuleStatus::deserialize(&object.0["status"]).unwrap_or_default();
        let ownership = match object.label(INSTANCE_LABEL) {
            None if status.instance.is_empty() => Ownership::Unclaimed,
            label => match label.unwrap_or(&status.instance) {
                owner if owner == instance => Ownership::Ours,
                owner => Ownership::Theirs(owner.to_owned()),
            },
        };
        let unedited = before.filter(|before| before.uid == uid && before.generation == generation);
        let rule = unedited.map(|before| before.rule.clone()).unwrap_or_else(|| {
            let rule = admit(&object.0, fixed, overrides);
            rule.map(Arc::new).map_err(|invalid| invalid.to_string())
        });
        let is_namesake = namesake(name, fixed).is_some();
        let version = object.version().to_owned();
        let status = Arc::new(status);
        let created = object.created();
        let known =
            Self { created, uid, version, generation, ownership, rule, is_namesake, status };
        if before.is_none_or(|before| before.ownership != known.ownership) {
            known.explain_silence(name);
        }
        known
    }

    /// Says why it does not run, where the collector cannot.
    fn explain_silence(&self, name: &str) {
        let kind = "Rule";
        match (&self.ownership, &self.rule) {
            (Ownership::Theirs(owner), _) => {
                let reason = format!(
                    "it belongs to the instance `{owner}`; the label {INSTANCE_LABEL} moves it"
                );
                tracing::info!(action = "skip", kind, name, reason, "the Rule is not run here");
            }
            (Ownership::Ours, Err(reason)) if self.is_namesake => {
                tracing::warn!(action = "invalid", kind, name, reason, "the Rule does not run");
            }
            _ => {}
        }
    }
}
