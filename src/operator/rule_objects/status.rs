//! What a Rule's status should say.

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};
use sexton_core::rule::RuleStatus;

use super::known::{Known, Ownership};
use crate::state::{RuleReport, State};

impl Known {
    /// `None` if there is nothing for this instance to say yet. While nothing changes, this is
    /// the status that the object has.
    pub(super) fn status_by(
        &self,
        instance: &str,
        report: Option<&RuleReport>,
        now: Timestamp,
    ) -> Option<RuleStatus> {
        let instance = instance.to_owned();
        let invalid;
        let report = match (&self.ownership, &self.rule) {
            (Ownership::Theirs(_), _) => return None,
            (_, Err(reason)) => {
                let reason = reason.clone();
                invalid = RuleReport { state: State::Invalid, reason, ..RuleReport::default() };
                &invalid
            }
            (Ownership::Unclaimed, Ok(rule)) => {
                let mode = rule.mode;
                let state = "starting".into();
                return Some(RuleStatus { instance, mode, state, ..RuleStatus::default() });
            }
            (Ownership::Ours, Ok(rule)) => report.filter(|it| it.rule_version == rule.version)?,
        };
        let RuleReport { state, reason, counts, mode, .. } = report;
        let valid = match state {
            State::Invalid => self.condition("Valid", false, "Invalid", reason, now),
            _ => self.condition("Valid", true, "Accepted", "", now),
        };
        let ready = self.condition("Ready", *state == State::Active, cause(*state), reason, now);
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        Some(RuleStatus {
            observed_generation: self.generation,
            instance,
            mode: *mode,
            state: state.as_str().into(),
            kept: count(counts.kept + counts.terminating),
            orphans: count(counts.orphans),
            unknown: count(counts.unknown),
            conditions: vec![valid, ready],
        })
    }

    fn condition(
        &self,
        name: &str,
        holds: bool,
        reason: &str,
        message: &str,
        now: Timestamp,
    ) -> Condition {
        let status = if holds { "True" } else { "False" };
        let mut before = self.status.conditions.iter();
        let unchanged = before.find(|before| before.type_ == name && before.status == status);
        Condition {
            type_: name.into(),
            status: status.into(),
            reason: reason.into(),
            message: message.into(),
            observed_generation: Some(self.generation),
            last_transition_time: unchanged.map_or(Time(now), |it| it.last_transition_time.clone()),
        }
    }
}

fn cause(state: State) -> &'static str {
    match state {
        State::Active => "Active",
        State::Blind => "Blind",
        State::Held => "Held",
        State::Brake => "BrakeHolds",
        State::Paused => "Paused",
        State::Idle => "Idle",
        State::Invalid => "Invalid",
    }
}
