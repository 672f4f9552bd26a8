//! A cluster object or cloud resource, whole or as metadata, on its way to being judged.

use std::{borrow::Cow, collections::BTreeMap};

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json, value::RawValue};

use super::{Identity, Key, Uid};
use crate::rule::{Kind, Verbatim, expr::Failure};

/// As a label or an annotation with the value `true`, it keeps the object that it is on.
pub const KEEP: &str = "sexton.dev/keep";

const STAND_IN: &str = "sexton.dev/stand-in";
const DEEPEST: usize = 100;
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Deliberately not `Debug`: it may be a Secret.
#[derive(Clone, PartialEq, Serialize)]
pub struct Object(pub Value);

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Verbatim::deserialize(deserializer).map(|Verbatim(value)| Self(value))
    }
}

impl Object {
    /// What can be read of the metadata of an object that is nested too deeply to be read whole.
    pub fn stand_in(json: &[u8]) -> Self {
        #[derive(Deserialize)]
        struct Shallow<'a> {
            #[serde(borrow)]
            metadata: BTreeMap<&'a str, &'a RawValue>,
        }
        let fields = serde_json::from_slice(json)
            .map(|shallow: Shallow<'_>| shallow.metadata)
            .unwrap_or_default();
        let read = |(field, raw): (&str, &RawValue)| {
            Some((field.to_owned(), Verbatim::parse(raw.get().as_bytes())?))
        };
        let metadata: serde_json::Map<_, _> = fields.into_iter().filter_map(read).collect();
        Self(json!({"metadata": metadata, STAND_IN: true}))
    }

    /// Fails for a stand-in, and for an object too deep for its journal entry to be read back.
    pub(super) fn check_depth(&self) -> Result<(), Failure> {
        fn exceeds(value: &Value, depth: usize) -> bool {
            let is_too_deep = |inner| depth == 0 || exceeds(inner, depth - 1);
            match value {
                Value::Array(items) => items.iter().any(is_too_deep),
                Value::Object(fields) => fields.values().any(is_too_deep),
                _ => false,
            }
        }
        if self.0.get(STAND_IN).is_some() || exceeds(&self.0, DEEPEST) {
            return Err(Failure(format!("it is nested more than {DEEPEST} levels deep")));
        }
        Ok(())
    }

    /// The bytes of its keys and strings, which is most of any large object.
    pub(crate) fn size(&self) -> usize {
        fn size(value: &Value) -> usize {
            match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(size).sum(),
                Value::Object(fields) => {
                    fields.iter().map(|(key, field)| key.len() + size(field)).sum()
                }
                _ => 0,
            }
        }
        size(&self.0)
    }

    fn meta(&self, field: &str) -> &str {
        self.0["metadata"][field].as_str().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.meta("name")
    }

    /// Empty if it has none.
    pub fn namespace(&self) -> &str {
        self.meta("namespace")
    }

    pub fn uid(&self) -> Uid {
        self.meta("uid").into()
    }

    /// Empty if it has none, as a cloud resource may.
    pub fn version(&self) -> &str {
        self.meta("resourceVersion")
    }

    pub fn key(&self) -> Key {
        Key::new(self.namespace(), self.name())
    }

    pub fn identity(&self) -> Identity {
        Identity { key: self.key(), uid: self.uid() }
    }

    pub fn created(&self) -> Option<Timestamp> {
        self.meta("creationTimestamp").parse().ok()
    }

    pub fn is_terminating(&self) -> bool {
        !self.0["metadata"]["deletionTimestamp"].is_null()
    }

    pub fn label(&self, key: &str) -> Option<&str> {
        self.0["metadata"]["labels"][key].as_str()
    }

    pub fn is_kept_by_hand(&self) -> bool {
        ["labels", "annotations"].into_iter().any(|map| match &self.0["metadata"][map][KEEP] {
            Value::String(text) => text.trim().eq_ignore_ascii_case("true"),
            // A saved manifest may have lost the quotes.
            other => other == true,
        })
    }

    /// What expressions and people may see of it: of a Secret, no more than type and metadata.
    pub fn visible(&self, kind: &Kind) -> Cow<'_, Value> {
        if !kind.is_core("Secret") {
            return Cow::Borrowed(&self.0);
        }
        let mut metadata = self.0["metadata"].clone();
        if let Some(Value::Object(annotations)) = metadata.get_mut("annotations") {
            annotations.remove(LAST_APPLIED);
            // Their keys stay, since they tell which tool manages the Secret.
            annotations
                .iter_mut()
                .filter(|(key, _)| may_hold_data(key))
                .for_each(|(_, value)| *value = "".into());
        }
        let secret_type = self.0["type"].as_str().unwrap_or("Opaque");
        Cow::Owned(
            json!({"apiVersion": "v1", "kind": "Secret", "type": secret_type, "metadata": metadata}),
        )
    }
}

/// Whether an annotation is one in which some tool keeps a copy of the object or of its data.
fn may_hold_data(key: &str) -> bool {
    ["applied", "/original", "token-secret.value"].iter().any(|part| key.contains(part))
}
