//! The values of an expression. They borrow from the object where they can.

use std::{borrow::Cow, cmp::Ordering, collections::BTreeMap};

use jiff::{SignedDuration, Timestamp, civil::DateTime, tz::Offset};
use serde_json::Value as Json;

use super::quantity::Quantity;
use crate::object::{Failure, HIDDEN};

pub(super) type Evaluated<'a> = Result<Value<'a>, Failure>;

#[derive(Clone, Debug)]
pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Double(f64),
    Text(Cow<'a, str>),
    Time(Timestamp),
    Duration(SignedDuration),
    Quantity(Quantity),
    List(Vec<Self>),
    /// A map that the expression built.
    Map(BTreeMap<Cow<'a, str>, Self>),
    /// A map in the object.
    Fields(&'a serde_json::Map<String, Json>),
    Optional(Option<Box<Self>>),
    /// It is there, but to read it fails.
    Hidden,
}

impl<'a> From<&'a Json> for Value<'a> {
    fn from(json: &'a Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => number
                .as_i64()
                .map_or_else(|| Self::Double(number.as_f64().unwrap_or(f64::NAN)), Self::Int),
            Json::String(text) if text == HIDDEN => Self::Hidden,
            Json::String(text) => Self::Text(text.into()),
            Json::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Json::Object(fields) => Self::Fields(fields),
        }
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Option<Self>> for Value<'_> {
    fn from(value: Option<Self>) -> Self {
        Self::Optional(value.map(Box::new))
    }
}

impl<'a> Value<'a> {
    pub(super) fn count(number: usize) -> Self {
        Self::Int(number.try_into().unwrap_or(i64::MAX))
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a bool",
            Self::Int(_) => "an int",
            Self::Double(_) => "a double",
            Self::Text(_) => "a string",
            Self::Time(_) => "a timestamp",
            Self::Duration(_) => "a duration",
            Self::Quantity(_) => "a quantity",
            Self::Hidden => "a hidden value",
            Self::List(_) => "a list",
            Self::Map(_) | Self::Fields(_) => "a map",
            Self::Optional(_) => "an optional (unwrap it with orValue)",
        }
    }

    pub(super) fn type_error(&self, wanted: &str) -> Failure {
        Failure(format!("expected {wanted}, found {}", self.type_name()))
    }

    pub(super) fn bool(&self) -> Result<bool, Failure> {
        if let Self::Bool(value) = self { Ok(*value) } else { Err(self.type_error("a bool")) }
    }

    pub(super) fn text(&self) -> Result<&str, Failure> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.type_error("a string")) }
    }

    pub(super) fn position(&self) -> Result<usize, Failure> {
        let Self::Int(number) = self else { return Err(self.type_error("an int")) };
        usize::try_from(*number).map_err(|_| out_of_range())
    }

    /// An int counts as that many units.
    pub(super) fn quantity(&self) -> Result<Quantity, Failure> {
        match self {
            Self::Quantity(quantity) => Ok(*quantity),
            Self::Int(units) => Ok(Quantity::whole(*units)),
            other => Err(other.type_error("a quantity")),
        }
    }

    pub(super) fn list(self) -> Result<Vec<Self>, Failure> {
        if let Self::List(items) = self { Ok(items) } else { Err(self.type_error("a list")) }
    }

    pub(super) fn items(&self) -> Result<&[Self], Failure> {
        if let Self::List(items) = self { Ok(items) } else { Err(self.type_error("a list")) }
    }

    /// Whether it is the default of its type.
    pub(super) fn is_zero(&self) -> bool {
        match self {
            Self::Null | Self::Bool(false) | Self::Int(0) | Self::Double(0.0) => true,
            Self::Text(text) => text.is_empty(),
            Self::Duration(duration) => duration.is_zero(),
            Self::List(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
            Self::Fields(fields) => fields.is_empty(),
            _ => false,
        }
    }

    /// Fails if a value in it, at any depth, is hidden.
    pub(super) fn check_all_shown(&self) -> Result<(), Failure> {
        match self {
            Self::Hidden => Err(hidden()),
            Self::List(items) => items.iter().try_for_each(Self::check_all_shown),
            Self::Map(entries) => entries.values().try_for_each(Self::check_all_shown),
            Self::Fields(fields) => {
                fields.values().try_for_each(|field| Self::from(field).check_all_shown())
            }
            Self::Optional(Some(inner)) => inner.check_all_shown(),
            _ => Ok(()),
        }
    }

    pub(super) fn optional(self) -> Result<Option<Self>, Failure> {
        match self {
            Self::Optional(inner) => Ok(inner.map(|inner| *inner)),
            other => Err(other.type_error("an optional")),
        }
    }

    /// Itself, or what is in it if it is an optional.
    pub(super) fn present(self) -> Evaluated<'a> {
        match self {
            Self::Optional(inner) => {
                inner.map(|inner| *inner).ok_or_else(|| Failure("it has no value".into()))
            }
            other => Ok(other),
        }
    }

    /// A timestamp, or text in RFC 3339. A date or time without an offset is in UTC.
    pub(super) fn time(&self) -> Result<Timestamp, Failure> {
        match self {
            Self::Time(time) => Ok(*time),
            Self::Text(text) => text
                .parse()
                .or_else(|_| {
                    text.parse::<DateTime>().and_then(|civil| Offset::UTC.to_timestamp(civil))
                })
                .ok()
                .and_then(in_calendar)
                .ok_or_else(|| {
                    Failure("a string is not a time such as 2030-01-31T12:00:00Z".into())
                }),
            other => Err(other.type_error("a timestamp")),
        }
    }

    /// An entry of a map. As in Kubernetes, a field that is null is absent.
    pub(super) fn get(&self, key: &str) -> Result<Option<Self>, Failure> {
        match self {
            Self::Map(entries) => Ok(entries.get(key).cloned()),
            Self::Fields(fields) => {
                Ok(fields.get(key).filter(|field| !field.is_null()).map(Self::from))
            }
            other => Err(other.type_error("a map")),
        }
    }

    /// Whether [`Self::get`] would find it, without the cost of producing it.
    pub(super) fn has(&self, key: &str) -> Result<bool, Failure> {
        match self {
            Self::Map(entries) => Ok(entries.contains_key(key)),
            Self::Fields(fields) => Ok(fields.get(key).is_some_and(|field| !field.is_null())),
            other => Err(other.type_error("a map")),
        }
    }

    /// What a macro goes through: the items of a list, or the keys of a map.
    pub(super) fn members(self) -> Result<Vec<Self>, Failure> {
        match self {
            Self::Map(entries) => Ok(entries.into_keys().map(Self::Text).collect()),
            Self::Fields(fields) => Ok(fields.keys().map(|key| Self::Text(key.into())).collect()),
            other => other.list(),
        }
    }

    /// What a macro of two variables goes through: positions and items, or keys and values.
    pub(super) fn pairs(self) -> Result<Vec<(Self, Self)>, Failure> {
        Ok(match self {
            Self::Map(entries) => {
                entries.into_iter().map(|(key, value)| (Self::Text(key), value)).collect()
            }
            Self::Fields(fields) => {
                fields.iter().map(|(key, field)| (Self::Text(key.into()), field.into())).collect()
            }
            other => (0..).map(Self::Int).zip(other.list()?).collect(),
        })
    }

    pub(super) fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.partial_cmp(b),
            (Self::Int(a), Self::Int(b)) => a.partial_cmp(b),
            (Self::Int(a), Self::Double(b)) => (*a as f64).partial_cmp(b),
            (Self::Double(a), Self::Int(b)) => a.partial_cmp(&(*b as f64)),
            (Self::Double(a), Self::Double(b)) => a.partial_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.partial_cmp(b),
            (Self::Time(a), Self::Time(b)) => a.partial_cmp(b),
            (Self::Duration(a), Self::Duration(b)) => a.partial_cmp(b),
            (Self::Quantity(a), Self::Quantity(b)) => a.partial_cmp(b),
            _ => None,
        }
    }

    /// Equality that takes no longer than reading `self`, however large `json` is.
    fn is(&self, json: &Json) -> bool {
        match (self, json) {
            (Self::List(a), Json::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is(b))
            }
            (_, Json::Array(_)) => false,
            _ => *self == Value::from(json),
        }
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => a == b,
            (Self::Fields(a), Self::Fields(b)) => a == b,
            (Self::Map(built), Self::Fields(found)) | (Self::Fields(found), Self::Map(built)) => {
                built.len() == found.len()
                    && found.iter().all(|(key, field)| {
                        built.get(key.as_str()).is_some_and(|own| own.is(field))
                    })
            }
            (Self::Optional(a), Self::Optional(b)) => a == b,
            _ => self.compare(other) == Some(Ordering::Equal),
        }
    }
}

/// CEL's time begins with the year 1.
pub(super) fn in_calendar(time: Timestamp) -> Option<Timestamp> {
    (time >= Timestamp::constant(-62_135_596_800, 0)).then_some(time)
}

pub(super) fn insert_once<'a>(
    map: &mut BTreeMap<Cow<'a, str>, Value<'a>>,
    key: &Value<'_>,
    value: Value<'a>,
) -> Result<(), Failure> {
    let earlier = map.insert(key.text()?.to_owned().into(), value);
    earlier.map_or(Ok(()), |_| Err(Failure("a map is given the same key twice".into())))
}

pub(super) fn hidden() -> Failure {
    Failure("it reads an annotation that is hidden, since it may hold a Secret's data".into())
}

pub(super) fn out_of_range() -> Failure {
    Failure("an index is out of range".into())
}
