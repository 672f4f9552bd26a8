//! Checks the fields that targets and keepers have in common: kinds and expressions.

use crate::{
    cel::{Expr, Yields},
    object::{CloudType, Kind, Scope, is_namespace_name},
    rule::{Invalid, Subject},
};

pub(super) const SHOWN_OF_SECRETS: [&str; 4] = ["apiVersion", "kind", "type", "metadata"];

pub(super) type Checked<T> = Result<T, Invalid>;

pub(super) fn require(holds: bool, field: &str, problem: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(Invalid::new(field, problem)) }
}

pub(super) fn expr(
    field: &str,
    text: &Option<String>,
    yields: Yields,
    on: &Kind,
) -> Checked<Option<Expr>> {
    text.as_deref().map(|text| compile(field, text, yields, on)).transpose()
}

/// A compiled expression, as it may run on objects of the kind `on`.
pub(super) fn compile(field: &str, text: &str, yields: Yields, on: &Kind) -> Checked<Expr> {
    let expr =
        Expr::compile(field, text, yields).map_err(|problem| Invalid::new(field, problem))?;
    if !on.is_core("Secret") {
        return Ok(expr);
    }
    require(
        !(expr.reads("data") || expr.reads("stringData")),
        field,
        "expressions see only the type and the metadata of a Secret, never its data",
    )?;
    Ok(expr.seeing_only(&SHOWN_OF_SECRETS))
}

pub(super) fn subject(
    field: &str,
    [group, kind, resource]: [&Option<String>; 3],
    scope: Option<Scope>,
    cloud: Option<CloudType>,
) -> Checked<Subject> {
    let kind = match (kind, cloud) {
        (None, Some(cloud)) if group.is_none() => cloud.into(),
        (Some(kind), None) => {
            let group = group.as_deref().unwrap_or_default();
            require(
                group.is_empty() || (group != "v1" && group.split('.').all(is_namespace_name)),
                &format!("{field}.group"),
                "write the API group without a version, such as `batch`; leave it out for the core group",
            )?;
            require(
                Kind::is_name(kind),
                &format!("{field}.kind"),
                "write the kind as a manifest does, such as `ConfigMap`",
            )?;
            Kind::new(group, kind)
        }
        _ => return Err(Invalid::new(field, "give either `kind` (and its `group`) or `cloud`")),
    };
    require(
        resource.as_deref().is_none_or(is_namespace_name),
        &format!("{field}.resource"),
        "write the plural in lower case, such as `configmaps`",
    )?;
    Ok(Subject { kind, resource: resource.clone(), scope })
}
