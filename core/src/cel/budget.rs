//! What one evaluation may cost.
//!
//! Cost is counted in *steps*: about one for each operation, list item and 16 bytes of text. It
//! depends on the expression and the object alone, so every process comes to the same verdict.

use serde_json::Value as Json;

use super::value::Value;
use crate::object::Failure;

pub(super) const LIMIT: usize = 1_000_000;
pub(super) const BYTES_PER_STEP: usize = 16;
/// A map that an expression builds takes a large allocation, however little is in it.
const MAP: usize = 3;

#[derive(Default)]
pub(super) struct Budget {
    spent: usize,
}

impl Budget {
    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > LIMIT { Err(too_costly()) } else { Ok(()) }
    }

    /// Pays for producing a value. A map in the object is only pointed at.
    pub(super) fn produce(&mut self, value: &Value<'_>) -> Result<(), Failure> {
        self.walk(value, false, 1)
    }

    /// Pays for going through all of a value, at so many steps for each item in it. It pays as it
    /// goes, since a short list can point at a large object many times.
    pub(super) fn read(&mut self, value: &Value<'_>, per_item: usize) -> Result<(), Failure> {
        self.walk(value, true, per_item)
    }

    fn walk(
        &mut self,
        value: &Value<'_>,
        into_object: bool,
        per_item: usize,
    ) -> Result<(), Failure> {
        self.spend(per_item)?;
        match value {
            Value::Text(text) => self.spend(text.len() / BYTES_PER_STEP),
            Value::List(items) => {
                items.iter().try_for_each(|item| self.walk(item, into_object, per_item))
            }
            Value::Map(entries) => {
                self.spend(MAP)?;
                entries.iter().try_for_each(|(key, value)| {
                    self.spend(key.len() / BYTES_PER_STEP)?;
                    self.walk(value, into_object, per_item)
                })
            }
            Value::Fields(fields) if into_object => fields.iter().try_for_each(|(key, field)| {
                self.spend(key.len() / BYTES_PER_STEP)?;
                self.walk_json(field, per_item)
            }),
            Value::Optional(Some(inner)) => self.walk(inner, into_object, per_item),
            _ => Ok(()),
        }
    }

    fn walk_json(&mut self, json: &Json, per_item: usize) -> Result<(), Failure> {
        let Json::Array(items) = json else { return self.read(&json.into(), per_item) };
        self.spend(per_item)?;
        items.iter().try_for_each(|item| self.walk_json(item, per_item))
    }
}

#[cold]
fn too_costly() -> Failure {
    Failure(format!("it costs more than the limit of {LIMIT} steps"))
}
