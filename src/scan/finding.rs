//! A *finding* is an object that a rule calls an orphan or, if the rule is advisory, puts up for
//! review.

use std::sync::Arc;

use jiff::Timestamp;
use sexton_core::{
    object::{Identity, Kind, Selector, Uid},
    rule::CheckedRule,
};

use super::metadata::Metadata;
use crate::cost::Details;

pub(crate) struct Finding {
    /// Its rule. Of one for `'*'`, the part that is about this kind.
    pub rule: Arc<CheckedRule>,
    pub id: Identity,
    pub created: Option<Timestamp>,
    pub reason: Arc<str>,
    pub metadata: Metadata,
    pub details: Details,
    /// The other findings whose delete may take this one along.
    pub goes_with: Vec<Uid>,
}

impl Finding {
    pub(crate) fn rule_name(&self) -> &str {
        &self.rule.name
    }

    pub(crate) fn kind(&self) -> &Kind {
        self.rule.kind()
    }

    pub(crate) fn is_for_review(&self) -> bool {
        self.rule.is_advisory
    }

    pub(super) fn matches(&self, selector: &Selector) -> bool {
        let object = self.metadata.unpack();
        selector.matches(|key| object.label(key))
    }
}
