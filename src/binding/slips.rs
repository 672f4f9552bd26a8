//! Slips in a user's own rule that only a cluster can show: kinds and fields that it does not have.

use futures::future::join_all;
use sexton_core::{
    object::Kind,
    rule::{CheckedRule, Invalid, Slips},
};

use crate::source::{Error, Source};

/// What to say of a rule with orphans, whose keepers exist and keep none of its targets.
pub(crate) const JOINS_NOTHING: &str = "spec.keptBy: there are keepers, but none keeps any target; \
    check the join with `sexton explain`, or set `brake: {noneKept: true}`";

#[derive(Default)]
pub(crate) struct SlipCheck {
    pub warnings: Vec<Invalid>,
    /// A later look may find a slip, because a kind or a schema is not there yet.
    pub is_provisional: bool,
}

/// Fails with the first slip. `absent` are those of the rule's kinds that are not served.
pub(crate) async fn check(
    source: &dyn Source,
    rule: &CheckedRule,
    absent: &[&Kind],
) -> Result<SlipCheck, Error> {
    if rule.is_built_in {
        return Ok(SlipCheck::default());
    }
    check_kinds(source, rule, absent).await?;

    let mut reads = rule.reads();
    reads.retain(|reads| reads.needs_a_schema() && !absent.contains(&reads.kind));
    let schemas = join_all(reads.iter().map(|reads| source.schemas(reads.kind))).await;
    let mut slips = Slips::default();
    let mut is_provisional = !absent.is_empty();
    for (reads, schemas) in reads.iter().zip(schemas) {
        let cause = match schemas {
            Ok(Some(schemas)) if !reads.check(&schemas, &mut slips) => "it has no schema".into(),
            Err(error) => error.to_string(),
            Ok(_) => continue,
        };
        let problem = format!("the fields of {} are not checked: {cause}", reads.kind);
        slips.warnings.push(Invalid::new("spec", problem));
        is_provisional = true;
    }
    match slips.slips.first() {
        Some(slip) => Err(refusal(slip)),
        None => Ok(SlipCheck { warnings: slips.warnings, is_provisional }),
    }
}

pub(crate) async fn check_kinds(
    source: &dyn Source,
    rule: &CheckedRule,
    absent: &[&Kind],
) -> Result<(), Error> {
    let named = rule.named_kinds().filter(|(_, kind)| !rule.is_built_in && absent.contains(kind));
    for (field, kind) in named.collect::<Vec<_>>() {
        let meant = source.meant(kind).await;
        if let Some(meant) = meant.filter(|meant| !rule.is_kept_by(meant)) {
            return Err(refusal(&kind.correction(&field, &meant)));
        }
        if kind.lacks_a_domain() {
            let problem =
                format!("{kind} is not served, and a custom kind needs its whole `group`");
            return Err(refusal(&Invalid::new(field, problem)));
        }
    }
    Ok(())
}

/// Not `Absent`: the rule is blind, not idle.
fn refusal(slip: &Invalid) -> Error {
    Error::Refused(slip.to_string())
}
