//! Functions that find the names of other objects in a spec.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::value::{Evaluated, Value};
use crate::{object::Failure, table};

table!(POD_CONFIG_MAPS: String = "data/tables/pod-config-maps.yaml");
table!(POD_SECRETS: String = "data/tables/pod-secrets.yaml");
table!(VOLUME_SECRETS: SecretField = "data/tables/volume-secrets.yaml");

/// The path to a map, and the keys under which that names a Secret.
#[derive(Deserialize)]
struct SecretField {
    path: String,
    namespace: String,
    name: String,
}

pub(super) fn pod_config_maps(spec: Value<'_>) -> Evaluated<'_> {
    in_pod(spec, POD_CONFIG_MAPS.entries()?)
}

pub(super) fn pod_secrets(spec: Value<'_>) -> Evaluated<'_> {
    in_pod(spec, POD_SECRETS.entries()?)
}

fn in_pod<'a>(spec: Value<'a>, paths: &[String]) -> Evaluated<'a> {
    let mut found = Vec::new();
    if let Some(spec) = spec_of("Pod", spec)? {
        paths.iter().try_for_each(|path| follow(&spec, path, &mut found))?;
    }
    Ok(Value::List(found))
}

pub(super) fn volume_secrets(spec: Value<'_>) -> Evaluated<'_> {
    let mut found = Vec::new();
    if let Some(spec) = spec_of("PersistentVolume", spec)? {
        for SecretField { path, namespace, name } in VOLUME_SECRETS.entries()? {
            let mut holders = Vec::new();
            follow(&spec, path, &mut holders)?;
            for holder in holders {
                let namespace = holder.get(namespace)?;
                found.extend(holder.get(name)?.map(|name| reference(namespace, name)));
            }
        }
    }
    Ok(Value::List(found))
}

/// Every string, at any depth, that could be the name of an object.
pub(super) fn names_in(value: Value<'_>) -> Evaluated<'_> {
    let mut found = Vec::new();
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match value {
            Value::Text(text) if could_be_name(&text) => found.push(Value::Text(text)),
            Value::List(items) => pending.extend(items.into_iter().rev()),
            Value::Map(entries) => pending.extend(entries.into_values().rev()),
            Value::Fields(fields) => pending.extend(fields.values().rev().map(Value::from)),
            Value::Optional(Some(inner)) => pending.push(*inner),
            _ => {}
        }
    }
    Ok(Value::List(found))
}

fn could_be_name(text: &str) -> bool {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.');
    (1..=253).contains(&text.len()) && text.bytes().all(is_plain)
}

/// Reads `namespace/name`, or a bare name.
pub(super) fn split_name(text: Value<'_>) -> Evaluated<'_> {
    let text = text.text()?.trim();
    let owned = |part: &str| Value::from(part.to_owned());
    Ok(match text.split_once('/') {
        Some((namespace, name)) => reference(Some(owned(namespace)), owned(name)),
        None => reference(None, owned(text)),
    })
}

fn reference<'a>(namespace: Option<Value<'a>>, name: Value<'a>) -> Value<'a> {
    let mut entries = BTreeMap::from([("name".into(), name)]);
    entries.extend(namespace.map(|namespace| ("namespace".into(), namespace)));
    Value::Map(entries)
}

/// `None` for an empty optional.
fn spec_of<'a>(kind: &str, spec: Value<'a>) -> Result<Option<Value<'a>>, Failure> {
    if matches!(spec, Value::Optional(None)) {
        return Ok(None);
    }
    let spec = spec.present()?;
    // Given the object or its template instead of the spec, finding nothing would be a lie.
    if spec.get("spec")?.or(spec.get("template")?).or(spec.get("jobTemplate")?).is_some() {
        return Err(Failure(format!("expected a {kind}'s spec, found something around it")));
    }
    Ok(Some(spec))
}

/// Adds what lies at the dotted `path`, going through every item of each list on the way.
fn follow<'a>(value: &Value<'a>, path: &str, found: &mut Vec<Value<'a>>) -> Result<(), Failure> {
    if let Value::List(items) = value {
        return items.iter().try_for_each(|item| follow(item, path, found));
    }
    match path.split_once('.') {
        Some((field, rest)) => {
            value.get(field)?.map_or(Ok(()), |inner| follow(&inner, rest, found))
        }
        None => value.get(path).map(|name| found.extend(name)),
    }
}
