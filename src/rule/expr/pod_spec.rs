//! Every place where a Pod's spec names a ConfigMap or a Secret.

use super::{
    Failure,
    value::{Outcome, Value},
};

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
    "volumes.azureFile.secretName",
    "volumes.cephfs.secretRef.name",
    "volumes.cinder.secretRef.name",
    "volumes.flexVolume.secretRef.name",
    "volumes.iscsi.secretRef.name",
    "volumes.rbd.secretRef.name",
    "volumes.scaleIO.secretRef.name",
    "volumes.storageos.secretRef.name",
];

pub fn config_maps(spec: Value<'_>) -> Outcome<'_> {
    names(spec, CONFIG_MAPS_IN_CONTAINER, CONFIG_MAPS_IN_POD)
}

pub fn secrets(spec: Value<'_>) -> Outcome<'_> {
    names(spec, SECRETS_IN_CONTAINER, SECRETS_IN_POD)
}

fn names<'a>(spec: Value<'a>, in_container: &[&str], in_pod: &[&str]) -> Outcome<'a> {
    let mut found = Vec::new();
    if !matches!(spec, Value::Optional(None)) {
        let spec = spec.present()?;
        // Given the Pod or the template instead of the spec, finding nothing would be a lie.
        if spec.get("spec")?.or(spec.get("template")?).is_some() {
            return Err(Failure("expected a Pod's spec, found something around it".into()));
        }
        for containers in CONTAINERS.into_iter().filter_map(|field| spec.get(field).transpose()) {
            let containers = containers?;
            in_container.iter().try_for_each(|path| follow(&containers, path, &mut found))?;
        }
        in_pod.iter().try_for_each(|path| follow(&spec, path, &mut found))?;
    }
    Ok(Value::List(found))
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
