//! A scan as one web page that loads nothing from elsewhere.
//!
//! All that comes from the cluster is in one block of JSON, which `report.js` shows as text.

use base64::{Engine, engine::general_purpose::STANDARD};
use jiff::Timestamp;
use serde_json::{Value, json};
use sexton_core::object::kubectl;
use sha2::{Digest, Sha256};

use super::document::{Pricing, StuckObject};
use crate::{
    cost::Prices,
    scan::{Finding, Findings, NotExamined, Summary},
};

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

pub(crate) fn page(findings: &Findings, prices: &Prices, now: Timestamp) -> String {
    let report = json!({
        "scanned": now,
        "prices": Pricing::from(prices),
        "kept": findings.kept,
        "findings": Vec::from_iter(findings.found.iter().map(finding)),
        "unknown": Vec::from_iter(findings.unknown.iter().map(finding)),
        "rules": Vec::from_iter(findings.rules.iter().map(rule)),
        "stuck": Vec::from_iter(findings.stuck.iter().map(StuckObject::new)),
        "notExamined": findings.not_examined.as_ref().map(|all| Vec::from_iter(all.iter().map(kind))),
    });
    format!(
        include_str!("page.html"),
        style = STYLE,
        style_hash = STANDARD.encode(Sha256::digest(STYLE)),
        script = SCRIPT,
        script_hash = STANDARD.encode(Sha256::digest(SCRIPT)),
        // Only a `<` can end a script element, or open a comment in one.
        report = report.to_string().replace('<', r"\u003c"),
    )
}

fn finding(finding: &Finding) -> Value {
    let Finding { id, created, reason, details, .. } = finding;
    let kind = finding.kind();
    json!({
        "rule": finding.rule_name(),
        "review": finding.is_for_review(),
        "kind": kind.name(),
        "namespace": id.key.namespace(),
        "name": id.key.name(),
        "created": created,
        "reason": reason,
        "owner": details.owner,
        "managedBy": details.managed_by,
        "bytes": details.bytes,
        "monthlyCost": details.monthly_cost,
        "keep": (!kind.is_cloud()).then(|| kubectl::keep(kind, &id.key)),
    })
}

fn rule(Summary { name, state, reason, warnings, .. }: &Summary) -> Value {
    json!({"name": name, "state": state.as_str(), "reason": reason, "warnings": warnings})
}

fn kind(NotExamined { kind, count }: &NotExamined) -> Value {
    json!({"kind": kind.to_string(), "count": count.as_ref().ok(), "error": count.as_ref().err()})
}
