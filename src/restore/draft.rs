//! An object on its way back, with what is to be said of the changes to it.

use serde_json::Value;
use sexton_core::object::Object;

use crate::state::journal::Entry;

pub(super) struct Draft {
    pub object: Object,
    pub remarks: Vec<String>,
}

impl Draft {
    pub(super) fn of(entry: &Entry) -> Self {
        Self { object: entry.clone().with_snapshot(None).object, remarks: Vec::new() }
    }

    /// The string at a JSON pointer, unless there is none or it is empty.
    pub(super) fn text(&self, pointer: &str) -> Option<String> {
        let text = self.object.0.pointer(pointer)?.as_str()?;
        (!text.is_empty()).then(|| text.to_owned())
    }

    /// Says whether any of the fields was there.
    pub(super) fn remove(&mut self, pointer: &str, fields: &[&str]) -> bool {
        let Some(Value::Object(map)) = self.object.0.pointer_mut(pointer) else { return false };
        let before = map.len();
        map.retain(|field, _| !fields.contains(&field.as_str()));
        map.len() < before
    }

    pub(super) fn set(&mut self, pointer: &str, field: &str, value: impl Into<Value>) {
        if let Some(Value::Object(map)) = self.object.0.pointer_mut(pointer) {
            map.insert(field.into(), value.into());
        }
    }

    pub(super) fn annotate(&mut self, key: &str, value: String) {
        if !self.object.0["metadata"]["annotations"].is_object() {
            self.set("/metadata", "annotations", serde_json::Map::new());
        }
        self.set("/metadata/annotations", key, value);
    }

    pub(super) fn remark(&mut self, text: impl Into<String>) {
        self.remarks.push(text.into());
    }
}
