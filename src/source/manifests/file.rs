//! Splits a file into manifests, which stay text until they are listed: parsed, they would take
//! many times the room.

use std::{collections::BTreeMap, path::Path};

use bytes::Bytes;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use sexton_core::{
    object::{CloudType, Key, Kind, Object, Scope},
    rule::FileError,
    text::{Verbatim, yaml},
};

const LARGEST_FILE_MIB: u64 = 512;

#[derive(Clone)]
pub(super) struct Manifest {
    pub key: Key,
    pub has_version: bool,
    json: Bytes,
}

impl Manifest {
    pub(super) fn placed(self, scope: Scope, default: &str) -> Self {
        let namespace = match (scope, self.key.namespace()) {
            (Scope::Cluster, _) => "",
            (Scope::Namespaced, "") => default,
            (Scope::Namespaced, written) => written,
        };
        Self { key: Key::new(namespace, self.key.name()), ..self }
    }

    /// The object, in the namespace of its key.
    pub(super) fn parse(&self) -> Object {
        let mut object = parse(&self.json);
        if let Some(Value::Object(metadata)) = object.0.get_mut("metadata") {
            match self.key.namespace() {
                "" => metadata.remove("namespace"),
                namespace => metadata.insert("namespace".into(), namespace.into()),
            };
        }
        object
    }
}

/// An object that is nested too deeply costs its own verdict, and not the whole file.
fn parse(json: &[u8]) -> Object {
    serde_json::from_slice(json).unwrap_or_else(|_| {
        let mut object = Object::stand_in(json);
        let fields = fields(json);
        for name in ["apiVersion", "kind"] {
            let value = fields.get(name).and_then(|raw| Verbatim::parse(raw.get().as_bytes()));
            object.0[name] = value.unwrap_or_default();
        }
        object
    })
}

pub(super) fn read(path: &Path, mut take: impl FnMut(Kind, Manifest)) -> Result<(), FileError> {
    let error =
        |line, problem| FileError { file: path.display().to_string().into(), line, problem };
    let text = yaml::read(path, LARGEST_FILE_MIB).map_err(|problem| error(None, problem))?;
    if text.trim().is_empty() {
        return Err(error(None, "it is empty; did the command that wrote it fail?".into()));
    }
    let mut add = |object: Object, json| {
        let key = object.key();
        let has_version = !object.version().is_empty();
        kind_of(&object.0).map(|kind| take(kind, Manifest { key, has_version, json }))
    };
    let bytes = Bytes::from(text);
    match json_objects(&bytes) {
        Ok(objects) => objects.into_iter().try_for_each(|json| {
            add(parse(json), bytes.slice_ref(json)).map_err(|(_, problem)| {
                let before = bytes.iter().take(json.as_ptr().addr() - bytes.as_ptr().addr());
                error(Some(before.filter(|&&byte| byte == b'\n').count() as u64 + 1), problem)
            })
        }),
        Err(cut) if cut.is_eof() => {
            let problem = "the JSON is cut short; did the command that wrote it fail?";
            Err(error(Some(cut.line() as u64), problem.into()))
        }
        Err(_) => {
            let text = String::from_utf8_lossy(&bytes);
            let objects = yaml::objects(&text).map_err(|bad| error(bad.line, bad.problem))?;
            objects.into_iter().try_for_each(|(input, value)| {
                let json = value.to_string().into();
                add(Object(value), json)
                    .map_err(|(field, problem)| error(input.line_of(field, &text), problem))
            })
        }
    }
}

/// The objects of JSON documents in a row, with lists unpacked. YAML would refuse some of them.
fn json_objects(text: &[u8]) -> serde_json::Result<Vec<&[u8]>> {
    let mut found = Vec::new();
    for document in serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>() {
        let document = document?;
        let fields = fields(document.get().as_bytes());
        let is_list = fields.get("kind").is_some_and(|kind| kind.get().ends_with("List\""));
        let items = fields.get("items").filter(|_| is_list).unwrap_or(&document);
        match serde_json::from_str::<Option<Vec<&RawValue>>>(items.get()) {
            Ok(items) => found.extend(items.into_iter().flatten()),
            Err(_) => found.push(document),
        }
    }
    Ok(found.into_iter().map(|raw| raw.get().as_bytes()).collect())
}

/// None, if it is not a map.
fn fields(json: &[u8]) -> BTreeMap<String, &RawValue> {
    serde_json::from_slice(json).unwrap_or_default()
}

/// The error has the field at fault, and the problem.
fn kind_of(value: &Value) -> Result<Kind, (&'static str, String)> {
    let metadata = &value["metadata"];
    let is_named = metadata["name"].as_str().is_some_and(|name| !name.is_empty())
        && (metadata["namespace"].is_null() || metadata["namespace"].is_string());
    let kind = match value["apiVersion"].as_str() {
        Some(api) => {
            let group = api.split_once('/').map_or("", |(group, _)| group);
            value["kind"].as_str().map(|kind| Kind::new(group, kind))
        }
        // A cloud resource has no `apiVersion`.
        None => CloudType::deserialize(&value["kind"]).ok().map(Kind::from),
    };
    match kind.filter(|_| is_named) {
        Some(kind) if Kind::is_name(kind.name()) => Ok(kind),
        Some(kind) => {
            Err(("kind", format!("{:?} is not a kind, such as `ConfigMap`", kind.name())))
        }
        None => Err(("", "a manifest needs apiVersion, kind and metadata.name, as text".into())),
    }
}
