//! Reads JSON that someone else wrote.
//!
//! `serde_json::Value` takes a map whose first key is `$serde_json::private::RawValue` for JSON in a
//! string, and parses that with a new allowance of nesting. Whoever can write a custom resource
//! could so alter its copy in the journal, or overflow the stack.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// A value in which every key is only a key.
pub struct Verbatim(pub Value);

impl Verbatim {
    pub fn parse(json: &[u8]) -> Option<Value> {
        serde_json::from_slice(json).ok().map(|Self(value)| value)
    }
}

impl<'de> Deserialize<'de> for Verbatim {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor).map(Self)
    }
}

struct ValueVisitor;

macro_rules! scalars {
    ($($visit:ident($scalar:ty)),*) => {
        $(fn $visit<E>(self, scalar: $scalar) -> Result<Value, E> {
            Ok(scalar.into())
        })*
    };
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any valid JSON value")
    }

    scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(Verbatim(item)) = items.next_element()? {
            list.push(item);
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some((key, Verbatim(value))) = entries.next_entry()? {
            map.insert(key, value);
        }
        Ok(map.into())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn all_json_reads_back_as_it_was_written() {
        let reserved = json!({"$serde_json::private::RawValue": "[1]"});
        let value = json!([reserved, null, true, -1, u64::MAX, 0.5, "é\n", {"a": {}, "b": []}]);
        assert_eq!(Verbatim::parse(value.to_string().as_bytes()), Some(value));
    }

    #[test]
    fn a_fraction_keeps_its_last_digit() {
        let mut random = fastrand::Rng::with_seed(1);
        let numbers = Value::from_iter((0..1000).map(|_| f64::from_bits(random.u64(..))));
        assert!(Verbatim::parse(numbers.to_string().as_bytes()) == Some(numbers));
    }
}
