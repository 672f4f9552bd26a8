//! Functions that tell from an object's metadata who else looks after it.

use super::value::{Evaluated, Value};
use crate::{object::Failure, table};

table!(TOOL_DOMAINS: String = "data/tables/tool-domains.yaml");
table!(TOOL_KEYS: String = "data/tables/tool-keys.yaml");
/// In any domain or none, these name a manager.
const MANAGED_BY: &[&str] = &["managed-by", "managed_by", "managedby"];

/// The names of the owners of one kind.
pub(super) fn owners<'a>(metadata: Value<'a>, kind: Value<'a>) -> Evaluated<'a> {
    let kind = kind.text()?;
    let mut names = Vec::new();
    for owner in owner_references(&metadata)? {
        if owner.get("kind")?.is_some_and(|own| own.text() == Ok(kind)) {
            names.extend(owner.get("name")?);
        }
    }
    Ok(Value::List(names))
}

/// Whether it has an owner, or the mark of a tool.
pub(super) fn is_managed(metadata: Value<'_>) -> Evaluated<'_> {
    let mut managed = !owner_references(&metadata)?.is_empty();
    for field in ["labels", "annotations"] {
        let Some(marks) = metadata.get(field)? else { continue };
        for key in marks.clone().members()? {
            let key = key.text()?;
            managed |= is_key_of_a_tool(key)?
                || names_a_manager(key) && !marks.get(key)?.is_some_and(|name| only_applies(&name));
        }
    }
    Ok(Value::Bool(managed))
}

fn names_a_manager(key: &str) -> bool {
    let name = key.rsplit_once('/').map_or(key, |(_, name)| name);
    MANAGED_BY.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// kubectl and kustomize keep no record of what they applied, so they miss nothing. kustomize may
/// add its version.
fn only_applies(manager: &Value<'_>) -> bool {
    manager.text().map(str::to_ascii_lowercase).is_ok_and(|name| {
        let version = name.strip_prefix("kustomize-v");
        matches!(&*name, "kubectl" | "kustomize")
            || version.is_some_and(|version| version.starts_with(char::is_numeric))
    })
}

fn is_key_of_a_tool(key: &str) -> Result<bool, Failure> {
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    let is_in =
        |tool: &String| domain.strip_suffix(tool).is_some_and(|s| s.is_empty() || s.ends_with('.'));
    Ok(TOOL_KEYS.contains(key)? || TOOL_DOMAINS.entries()?.iter().any(is_in))
}

/// Given anything else, finding no owner or mark would be a lie.
pub(super) fn check_metadata(metadata: &Value<'_>) -> Result<(), Failure> {
    if !metadata.has("name")? {
        return Err(Failure("expected an object's metadata, found another map".into()));
    }
    Ok(())
}

fn owner_references<'a>(metadata: &Value<'a>) -> Result<Vec<Value<'a>>, Failure> {
    check_metadata(metadata)?;
    metadata.get("ownerReferences")?.map_or(Ok(Vec::new()), Value::list)
}
