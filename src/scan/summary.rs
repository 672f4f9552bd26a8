//! How one rule fared in a scan.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use sexton_core::{judge::brake::BrakeReason, rule::CheckedRule};

use super::finding::Finding;
use crate::{source::Error, state::State};

/// One rule, over all the kinds of its targets. Scripts rely on these fields.
#[derive(Default, Serialize)]
pub(crate) struct RuleSummary {
    pub name: String,
    /// `None` for an invalid rule.
    #[serde(rename = "mode", serialize_with = "mode", skip_serializing_if = "Option::is_none")]
    pub rule: Option<Arc<CheckedRule>>,
    pub state: State,
    /// Why it is not active.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why the brake would hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brake: Option<BrakeReason>,
    /// What may be a slip in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// Whether it is a user's own, and idle for want of something that it names.
    #[serde(skip)]
    pub lacks_a_kind: bool,
    pub kept: usize,
    pub terminating: usize,
    /// What it found that is listed under another rule, or would go with another finding.
    pub covered: usize,
}

fn mode<S: Serializer>(rule: &Option<Arc<CheckedRule>>, to: S) -> Result<S::Ok, S::Error> {
    rule.as_ref().map(|rule| rule.mode).serialize(to)
}

impl RuleSummary {
    pub(super) fn new(rule: &Arc<CheckedRule>) -> Self {
        Self { name: rule.name.to_string(), rule: Some(rule.clone()), ..Self::default() }
    }

    pub(crate) fn invalid(name: String, reason: String) -> Self {
        Self { name, state: State::Invalid, reason: Some(reason), ..Self::default() }
    }

    /// Of a rule that `error` has kept from seeing any target.
    pub(super) fn unseen(rule: &Arc<CheckedRule>, error: &Error) -> Self {
        let is_idle = error.is_not_served();
        Self {
            state: if is_idle { State::Idle } else { State::Blind },
            reason: Some(error.to_string()),
            lacks_a_kind: is_idle && !rule.is_built_in && !matches!(error, Error::OutOfReach(_)),
            ..Self::new(rule)
        }
    }

    /// Its orphans among `findings`, and what it puts up for review.
    pub(crate) fn split_share_of<'a>(
        &self,
        findings: &'a [Finding],
    ) -> (&'a [Finding], &'a [Finding]) {
        let share = self.share_of(findings);
        share.split_at(share.partition_point(|finding| !finding.is_for_review()))
    }

    /// Those of `findings` that are this rule's.
    pub(crate) fn share_of<'a>(&self, findings: &'a [Finding]) -> &'a [Finding] {
        let mut shares = findings.chunk_by(|a, b| a.rule_name() == b.rule_name());
        let own = shares.find(|share| share.first().is_some_and(|it| it.rule_name() == self.name));
        own.filter(|_| self.rule.is_some()).unwrap_or_default()
    }

    /// A rule is blind if it is so for any kind, and idle only if it is so for all.
    pub(super) fn merge(&mut self, part: Self) {
        let weight = |state| [State::Active, State::Blind].iter().position(|it| *it == state);
        if weight(part.state) > weight(self.state) {
            self.state = part.state;
            self.reason = part.reason;
        }
        self.lacks_a_kind &= part.lacks_a_kind;
        self.brake = self.brake.take().or(part.brake);
        self.kept += part.kept;
        self.terminating += part.terminating;
        for warning in part.warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }
}
