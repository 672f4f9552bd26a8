//! A scan as JSON or YAML. Scripts rely on these fields.

use jiff::{Timestamp, civil::Date};
use serde::{Serialize, Serializer};
use sexton_core::{object::Uid, rule::Mode};

use crate::{
    cost::{Details, Prices},
    scan::{
        Finding, Findings, NotExamined, Summary,
        stuck::{Cause, Stuck},
    },
    state::State,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Document<'a> {
    rules: Vec<Rule<'a>>,
    stuck: Vec<StuckObject<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_examined: Option<Vec<Count<'a>>>,
    prices: Pricing<'a>,
}

/// The table that the costs are estimated by.
#[derive(Serialize)]
pub(crate) struct Pricing<'a> {
    currency: &'a str,
    date: Date,
}

#[derive(Serialize)]
struct Rule<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<Mode>,
    state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    brake: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
    kept: usize,
    terminating: usize,
    covered: usize,
    orphans: Objects<'a>,
    review: Objects<'a>,
    unknown: Objects<'a>,
}

/// Findings, which are not copied to be printed.
struct Objects<'a>(&'a [Finding]);

#[derive(Serialize)]
struct Object<'a> {
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    uid: &'a Uid,
    #[serde(skip_serializing_if = "Option::is_none")]
    created: Option<Timestamp>,
    reason: &'a str,
    #[serde(flatten)]
    details: &'a Details,
}

#[derive(Serialize)]
pub(crate) struct StuckObject<'a> {
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    uid: &'a Uid,
    since: Timestamp,
    causes: &'a [Cause],
}

#[derive(Serialize)]
struct Count<'a> {
    kind: &'a str,
    group: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<&'a usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a String>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(findings: &'a Findings, prices: &'a Prices) -> Self {
        let rule = |rule: &'a Summary| {
            let (orphans, review) = rule.split_share_of(&findings.found);
            Rule {
                name: &rule.name,
                mode: rule.rule.as_ref().map(|rule| rule.mode),
                state: rule.state,
                reason: rule.reason.as_deref(),
                brake: rule.brake.as_deref(),
                warnings: &rule.warnings,
                kept: rule.kept,
                terminating: rule.terminating,
                covered: rule.covered,
                orphans: Objects(orphans),
                review: Objects(review),
                unknown: Objects(rule.share_of(&findings.unknown)),
            }
        };
        let count = |NotExamined { kind, count }: &'a NotExamined| Count {
            kind: kind.name(),
            group: kind.group(),
            count: count.as_ref().ok(),
            error: count.as_ref().err(),
        };
        Self {
            rules: findings.rules.iter().map(rule).collect(),
            stuck: findings.stuck.iter().map(StuckObject::new).collect(),
            not_examined: findings.not_examined.as_ref().map(|all| all.iter().map(count).collect()),
            prices: prices.into(),
        }
    }
}

impl<'a> From<&'a Prices> for Pricing<'a> {
    fn from(prices: &'a Prices) -> Self {
        Self { currency: &prices.currency, date: prices.date }
    }
}

impl<'a> StuckObject<'a> {
    pub(crate) fn new(Stuck { kind, id, since, causes }: &'a Stuck) -> Self {
        let (namespace, name) = (id.key.namespace(), id.key.name());
        Self { kind: kind.name(), namespace, name, uid: &id.uid, since: *since, causes }
    }
}

impl Serialize for Objects<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|finding| Object {
            kind: finding.kind().name(),
            namespace: finding.id.key.namespace(),
            name: finding.id.key.name(),
            uid: &finding.id.uid,
            created: finding.created,
            reason: &finding.reason,
            details: &finding.details,
        }))
    }
}
