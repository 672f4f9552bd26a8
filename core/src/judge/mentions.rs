//! Finds the names of other objects in an object of any kind.
//!
//! An object *mentions* a name if that is a whole word in a string of its annotations or its body,
//! which is all but `metadata` and `status`. Labels do not count, wherever they stand: they say
//! what a thing belongs to, not what it needs.

use std::{collections::HashMap, fmt};

use serde_json::Value;

use crate::object::is_namespace_name;

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const NOT_BODY: [&str; 5] = ["apiVersion", "kind", "metadata", "status", "binaryData"];
const LABELS: [&str; 2] = ["labels", "matchLabels"];

/// The names that are looked for, each with what the caller knows it by.
pub(super) struct Names<T> {
    /// By the longest word of each.
    by_word: HashMap<Box<str>, Vec<SoughtName<T>>>,
}

struct SoughtName<T> {
    name: Box<str>,
    /// Where that word begins in it.
    offset: usize,
    value: T,
}

/// One place where a name stands.
pub(super) struct Mention<'a> {
    pub field: &'a Field<'a>,
    /// If it is the `name` of a reference that also has a `namespace`.
    pub namespace: Option<&'a str>,
    before: &'a str,
    after: &'a str,
}

/// The way from the top of an object to one of its values.
pub(super) enum Field<'a> {
    Top,
    Key(&'a Field<'a>, &'a str),
    Item(&'a Field<'a>, usize),
}

impl<T> Names<T> {
    pub(super) fn new() -> Self {
        Self { by_word: HashMap::new() }
    }

    /// False if the name has no word to be found by.
    pub(super) fn add(&mut self, name: &str, value: T) -> bool {
        let Some((at, word)) = words(name).max_by_key(|(_, word)| word.len()) else { return false };
        self.by_word.entry(word.into()).or_default().push(SoughtName {
            name: name.into(),
            offset: at,
            value,
        });
        true
    }

    /// Calls `found` for each mention in `object`.
    pub(super) fn find_in(&self, object: &Value, mut found: impl FnMut(&T, &Mention<'_>)) {
        if self.by_word.is_empty() {
            return;
        }
        each_string(object, &mut |field, text, beside| {
            let is_name = matches!(field, Field::Key(_, "name"));
            let namespace = beside.filter(|it| is_name && is_namespace_name(it));
            for (at, word) in words(text) {
                for SoughtName { name, offset, value } in
                    self.by_word.get(word).into_iter().flatten()
                {
                    let parts =
                        at.checked_sub(*offset).and_then(|start| text.split_at_checked(start));
                    if let Some((before, rest)) = parts
                        && let Some(after) = rest.strip_prefix(&**name)
                        && !before.trim_end_matches('-').ends_with(is_letter)
                        && !after.trim_start_matches('-').starts_with(is_letter)
                    {
                        found(value, &Mention { field, namespace, before, after });
                    }
                }
            }
        });
    }
}

impl Mention<'_> {
    /// Whether it is spelt `NAMESPACE/NAME`, or as a host is: `NAME.NAMESPACE`.
    pub(super) fn is_qualified_by(&self, namespace: &str) -> bool {
        let before = self.before.strip_suffix(['/', ':']).and_then(|text| words(text).last());
        let after = self.after.strip_prefix('.').and_then(|text| words(text).next());
        [before, after].into_iter().flatten().any(|(_, word)| word == namespace)
    }
}

/// Whether `object` gives `namespace` as a namespace anywhere: in a field, an argument or a
/// variable whose name says so. A bare name elsewhere in it may then mean something there.
pub(super) fn names_namespace(object: &Value, namespace: &str) -> bool {
    let says_so = |text: &str| text == "-n" || text.to_ascii_lowercase().contains("namespace");
    let mut is_named = false;
    each_string(object, &mut |field, text, beside| {
        is_named |= words(text).any(|(_, word)| word == namespace)
            && (field.last_key().is_some_and(says_so)
                || text.split_whitespace().chain(beside).any(says_so));
    });
    is_named
}

/// Each string comes with the one that qualifies it, if any: the argument before it, the `name` of
/// the variable whose `value` it is, or the `namespace` of the reference whose `name` it is.
type Visit<'v> = dyn FnMut(&Field<'_>, &str, Option<&str>) + 'v;

fn each_string(object: &Value, visit: &mut Visit<'_>) {
    each_string_under(&Field::Top, object, visit);
}

fn each_string_under(top: &Field<'_>, object: &Value, visit: &mut Visit<'_>) {
    let is_service = object["kind"] == "Service";
    for (key, value) in object.as_object().into_iter().flatten() {
        let field = Field::Key(top, key);
        match value.as_object() {
            _ if NOT_BODY.contains(&key.as_str()) => {}
            // A Service's selector is a plain map of labels.
            Some(spec) if is_service => {
                let others = spec.iter().filter(|(key, _)| *key != "selector");
                others.for_each(|(key, value)| walk(&Field::Key(&field, key), value, None, visit));
            }
            _ => walk(&field, value, None, visit),
        }
    }
    let metadata = Field::Key(top, "metadata");
    let annotations = Field::Key(&metadata, "annotations");
    for (key, value) in object["metadata"]["annotations"].as_object().into_iter().flatten() {
        let field = Field::Key(&annotations, key);
        // This copy of the object has its name and labels too, which must not count here either.
        let copy = value.as_str().filter(|_| key == LAST_APPLIED && matches!(top, Field::Top));
        match copy.and_then(|text| serde_json::from_str(text).ok()) {
            Some(copy @ Value::Object(_)) => each_string_under(&field, &copy, visit),
            _ => walk(&field, value, None, visit),
        }
    }
}

fn walk(field: &Field<'_>, value: &Value, beside: Option<&str>, visit: &mut Visit<'_>) {
    match value {
        Value::String(text) => visit(field, text, beside),
        Value::Array(items) => {
            for (at, item) in items.iter().enumerate() {
                let before = at.checked_sub(1).and_then(|before| items[before].as_str());
                walk(&Field::Item(field, at), item, before, visit);
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields.iter().filter(|(key, _)| !LABELS.contains(&key.as_str())) {
                let field = Field::Key(field, key);
                // No field of an API is spelt so, and a map may be keyed by the names of objects.
                if key.contains('-') && !key.contains('/') {
                    visit(&field, key, None);
                }
                let beside = match key.as_str() {
                    "value" => fields.get("name"),
                    "name" => fields.get("namespace"),
                    _ => None,
                };
                walk(&field, value, beside.and_then(Value::as_str), visit);
            }
        }
        _ => {}
    }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric()
}

/// Runs of letters, digits and inner dashes, each with where it begins.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + bytes.get(at..)?.iter().position(u8::is_ascii_alphanumeric)?;
        let run = bytes[start..].iter().take_while(|it| it.is_ascii_alphanumeric() || **it == b'-');
        at = start + run.count();
        Some((start, text.get(start..at)?.trim_end_matches('-')))
    })
}

impl Field<'_> {
    fn last_key(&self) -> Option<&str> {
        match self {
            Self::Top => None,
            Self::Key(_, key) => Some(key),
            Self::Item(list, _) => list.last_key(),
        }
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Top => Ok(()),
            Self::Key(Self::Top, key) => write!(f, "{key:.100}"),
            Self::Key(map, key) if key.chars().all(is_letter) => write!(f, "{map}.{key:.100}"),
            Self::Key(map, key) => write!(f, "{map}['{key:.100}']"),
            Self::Item(list, at) => write!(f, "{list}[{at}]"),
        }
    }
}
