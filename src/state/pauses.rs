//! Who has paused which rule, why, and until when.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pause {
    #[serde(flatten)]
    pub signature: Signature,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// They count only while the pause of `rule`, or with `None` that of all, has their signature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub(super) rule: Option<String>,
    #[serde(flatten)]
    pub(super) pause: Pause,
}

impl Terms {
    pub(super) fn belong_to(&self, pauses: &Pauses) -> bool {
        pauses.own(self.rule.as_deref()) == Some(&self.pause.signature)
    }
}

impl std::fmt::Display for Pause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "by {} at {:.0}", self.signature.by, self.signature.at)?;
        self.until.iter().try_for_each(|until| write!(f, " until {until:.0}"))?;
        self.reason.iter().try_for_each(|reason| write!(f, " ({reason})"))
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

    /// That of one rule by itself, or with `None` that of all.
    pub(super) fn own(&self, rule: Option<&str>) -> Option<&Signature> {
        rule.map_or(self.all.as_ref(), |rule| self.rules.get(rule))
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
