//! Functions that find the names of other objects in a spec.

use std::collections::BTreeMap;

use super::value::{Outcome, Value};
use crate::object::Failure;

const CONTAINERS: [&str; 3] = ["containers", "initContainers", "ephemeralContainers"];

const CONFIG_MAPS_IN_CONTAINER: &[&str] =
    &["env.valueFrom.configMapKeyRef.name", "envFrom.configMapRef.name"];
const CONFIG_MAPS_IN_POD: &[&str] =
    &["volumes.configMap.name", "volumes.projected.sources.configMap.name"];

const SECRETS_IN_CONTAINER: &[&str] =
    &["env.valueFrom.secretKeyRef.name", "envFrom.secretRef.name"];
const SECRETS_IN_POD: &[&str] = &[
    "imagePullSecrets.name",
    "volumes.secret.secretName",
    "volumes.projected.sources.secret.name",
    "volumes.csi.nodePublishSecretRef.name",
    "volumes.csi.volumeAttributes.secretName",
    "volumes.azureFile.secretName",
    "volumes.cephfs.secretRef.name",
    "volumes.cinder.secretRef.name",
    "volumes.flexVolume.secretRef.name",
    "volumes.iscsi.secretRef.name",
    "volumes.rbd.secretRef.name",
    "volumes.scaleIO.secretRef.name",
    "volumes.storageos.secretRef.name",
];

/// Each is a map with `name`, and perhaps `namespace`.
const SECRETS_IN_VOLUME: &[&str] = &[
    "csi.controllerPublishSecretRef",
    "csi.controllerExpandSecretRef",
    "csi.nodeStageSecretRef",
    "csi.nodePublishSecretRef",
    "csi.nodeExpandSecretRef",
    "cephfs.secretRef",
    "cinder.secretRef",
    "flexVolume.secretRef",
    "iscsi.secretRef",
    "rbd.secretRef",
    "scaleIO.secretRef",
    "storageos.secretRef",
];
/// Each is a map with `secretName`, and perhaps `secretNamespace`.
const AZURE_SECRETS_IN_VOLUME: &[&str] = &["azureFile", "csi.volumeAttributes"];

pub(super) fn pod_config_maps(spec: Value<'_>) -> Outcome<'_> {
    in_pod(spec, CONFIG_MAPS_IN_CONTAINER, CONFIG_MAPS_IN_POD)
}

pub(super) fn pod_secrets(spec: Value<'_>) -> Outcome<'_> {
    in_pod(spec, SECRETS_IN_CONTAINER, SECRETS_IN_POD)
}

fn in_pod<'a>(spec: Value<'a>, in_container: &[&str], in_pod: &[&str]) -> Outcome<'a> {
    let mut found = Vec::new();
    if let Some(spec) = spec_of("Pod", spec)? {
        for containers in CONTAINERS.into_iter().filter_map(|field| spec.get(field).transpose()) {
            let containers = containers?;
            in_container.iter().try_for_each(|path| follow(&containers, path, &mut found))?;
        }
        in_pod.iter().try_for_each(|path| follow(&spec, path, &mut found))?;
    }
    Ok(Value::List(found))
}

pub(super) fn volume_secrets(spec: Value<'_>) -> Outcome<'_> {
    let mut found = Vec::new();
    if let Some(spec) = spec_of("PersistentVolume", spec)? {
        for (paths, namespace, name) in [
            (SECRETS_IN_VOLUME, "namespace", "name"),
            (AZURE_SECRETS_IN_VOLUME, "secretNamespace", "secretName"),
        ] {
            let mut holders = Vec::new();
            paths.iter().try_for_each(|path| follow(&spec, path, &mut holders))?;
            for holder in holders {
                let namespace = holder.get(namespace)?;
                found.extend(holder.get(name)?.map(|name| reference(namespace, name)));
            }
        }
    }
    Ok(Value::List(found))
}

/// Every string, at any depth, that could be the name of an object.
pub(super) fn names_in(value: Value<'_>) -> Outcome<'_> {
    let (mut found, mut pending) = (Vec::new(), vec![value]);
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
pub(super) fn split_name(text: Value<'_>) -> Outcome<'_> {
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
