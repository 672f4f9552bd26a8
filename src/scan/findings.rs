//! The result of a scan, from which every output is drawn.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use jiff::Timestamp;
use sexton_core::{
    judge::{Kept, Verdict},
    object::{Key, Kind, Namespaces, Selector},
    rule::CheckedRule,
};

use super::{
    Finding, Outcome, RuleScan, Scanner,
    metadata::Metadata,
    outcome::Item,
    overlap,
    recording::{Notes, RecordingSource},
    stuck::{self, Stuck},
};
use crate::{
    cost::{Details, Method, home},
    source::{Error, Source},
    state::State,
};

#[derive(Default)]
pub(crate) struct Findings {
    /// One for each name, in the order in which the rules were given.
    pub rules: Vec<Summary>,
    /// Each object once, and none that would go with another. By rule, kind and key.
    pub found: Vec<Finding>,
    /// What each rule could not judge, in the same order.
    pub unknown: Vec<Finding>,
    /// The objects that some rule keeps and none finds.
    pub kept: usize,
    pub stuck: Vec<Stuck>,
    /// `None` unless the scan looked at [`Extent::AllKinds`].
    pub not_examined: Option<Vec<NotExamined>>,
}

/// One rule, over all the kinds of its targets.
#[derive(Default)]
pub(crate) struct Summary {
    pub name: String,
    /// `None` for an invalid rule.
    pub rule: Option<Arc<CheckedRule>>,
    pub state: State,
    /// Why it is not active.
    pub reason: Option<String>,
    /// Why the brake would hold.
    pub brake: Option<String>,
    /// What may be a slip in it.
    pub warnings: Vec<String>,
    /// Whether it is a user's own, and idle for want of something that it names.
    pub lacks_a_kind: bool,
    pub kept: usize,
    pub terminating: usize,
    /// What it found that is listed under another rule, or would go with another finding.
    pub covered: usize,
}

/// A kind that has objects, or may have, and no rule of its own.
pub(crate) struct NotExamined {
    /// `'*'` stands for the kinds that discovery did not show.
    pub kind: Kind,
    /// Or why it could not be listed.
    pub count: Result<usize, String>,
}

/// Where a scan looks for what is stuck.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    WhatRulesList,
    AllKinds,
}

impl Scanner<'_> {
    /// `reach` limits what is stuck and what is counted, as it limits the targets of `rules`.
    /// `shown` only picks among the findings, so that it changes no verdict and no brake.
    pub(crate) async fn find(
        &self,
        rules: &[Arc<CheckedRule>],
        reach: &Namespaces,
        shown: &Selector,
        extent: Extent,
    ) -> Findings {
        let recording = RecordingSource::new(self.source, reach);
        let (mut findings, mut kept) = (Findings::default(), HashMap::<_, HashSet<_>>::new());
        let each = |mut outcome: Outcome, warnings, look: Option<RuleScan>| {
            let metadata = look.map(|look| {
                let kept = kept.entry(look.binding.rule.kind().clone()).or_default();
                outcome.kept = look.count_kept(&recording.notes(), self.now, kept);
                look.metadata
            });
            findings.add(outcome, warnings, metadata.unwrap_or_default());
        };
        Scanner { source: &recording, ..*self }.judge(rules, each).await;

        for finding in findings.found.iter().chain(&findings.unknown) {
            kept.entry(finding.kind().clone()).or_default().remove(&finding.id.key);
        }
        findings.kept = kept.into_values().map(|keys| keys.len()).sum();
        findings.put_in_order(rules);
        if !shown.is_empty() {
            findings.found.retain(|finding| finding.matches(shown));
            findings.unknown.retain(|finding| finding.matches(shown));
        }
        if extent == Extent::AllKinds {
            let counts = recording.complete(self).await.into_iter();
            let counts = counts.filter(|(kind, count)| match count {
                Ok(count) => *count > 0 && !findings.has_rule_for(kind),
                Err(error) => !error.is_not_served(),
            });
            let counts = counts.map(|(kind, count)| NotExamined {
                kind,
                count: count.map_err(|it| it.to_string()),
            });
            findings.not_examined = Some(counts.collect());
        }
        for covered in overlap::remove(&mut findings.found, &recording.notes().dependents) {
            let rules = findings.rules.iter_mut().filter(|rule| rule.name == covered.rule_name());
            rules.for_each(|rule| rule.covered += 1);
        }
        overlap::link(&mut findings.found, &recording.notes().dependents);
        findings.stuck = stuck::all(&recording, self.now).await;
        findings
    }
}

impl Findings {
    pub(crate) fn add_invalid(&mut self, outcome: Outcome) {
        self.add(outcome, Vec::new(), HashMap::new());
    }

    /// Gives each finding its details, and says why some owners may be wrong.
    pub(crate) async fn add_details(
        &mut self,
        source: &dyn Source,
        method: &Method,
    ) -> Option<Error> {
        let homes = self.found.iter().chain(&self.unknown).map(|finding| {
            (finding.kind(), home(finding.kind(), &finding.metadata.unpack()).to_owned())
        });
        let mut surroundings = method.surroundings();
        let trouble = surroundings.extend_to(source, homes.collect()).await.err();
        for finding in self.found.iter_mut().chain(&mut self.unknown) {
            finding.details = surroundings.details(finding.kind(), &finding.metadata.unpack());
        }
        trouble
    }

    pub(crate) fn orphans(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.found.iter().filter(|finding| !finding.is_for_review())
    }

    pub(crate) fn for_review(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.found.iter().filter(|finding| finding.is_for_review())
    }

    fn add(&mut self, outcome: Outcome, warnings: Vec<String>, mut seen: HashMap<Key, Metadata>) {
        let lacks_a_kind = outcome.lacks_a_kind();
        let Outcome {
            name, rule, state, reason, brake, kept, terminating, orphans, unknown, ..
        } = outcome;
        if let Some(rule) = &rule {
            let mut finding = |Item { id, created, reason }| {
                let metadata = seen.remove(&id.key).unwrap_or_default();
                Finding {
                    rule: rule.clone(),
                    id,
                    created,
                    reason,
                    metadata,
                    details: Details::default(),
                    goes_with: Vec::new(),
                }
            };
            self.found.extend(orphans.into_iter().map(&mut finding));
            self.unknown.extend(unknown.into_iter().map(&mut finding));
        }
        let part = Summary {
            name,
            rule,
            state,
            reason,
            brake,
            warnings,
            lacks_a_kind,
            kept,
            terminating,
            covered: 0,
        };
        let is_same = |rule: &&mut Summary| rule.name == part.name && part.rule.is_some();
        match self.rules.iter_mut().find(is_same) {
            Some(rule) => rule.merge(part),
            None => self.rules.push(part),
        }
    }

    fn put_in_order(&mut self, rules: &[Arc<CheckedRule>]) {
        self.rules.sort_by_key(|summary| rules.iter().position(|it| *it.name == *summary.name));
    }

    /// A rule for `'*'` looks for one mark on anything, and knows nothing of the kind.
    fn has_rule_for(&self, kind: &Kind) -> bool {
        let working = self.rules.iter().filter(|rule| rule.state != State::Idle);
        let mut rules = working.filter_map(|rule| rule.rule.as_ref());
        rules.any(|rule| !rule.is_of_any_kind && *rule.kind() == *kind)
    }
}

impl Summary {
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
    fn merge(&mut self, part: Self) {
        let weight = |state| [State::Active, State::Blind].iter().position(|it| *it == state);
        if weight(part.state) > weight(self.state) {
            (self.state, self.reason) = (part.state, part.reason);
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

impl RuleScan {
    /// How many targets the rule keeps, less those that are stuck. It adds their keys to `all`.
    fn count_kept(&self, notes: &Notes, now: Timestamp, all: &mut HashSet<Key>) -> usize {
        let kind = self.binding.rule.kind();
        let stuck = notes.terminating.values().filter(|it| it.kind == *kind && it.is_stuck(now));
        let stuck: HashSet<&Key> = stuck.map(|it| &it.id.key).collect();
        let kept = self.index.verdicts(now).filter(|(key, _, verdict)| {
            matches!(verdict, Verdict::Keep(kept) if *kept != Kept::Terminating)
                && !stuck.contains(key)
        });
        kept.map(|(key, ..)| all.insert(key.clone())).fold(0, |count, _| count + 1)
    }
}
