//! CEL expressions over one object.
//!
//! The `cel` crate parses; evaluation is done here, because a rule needs what that crate's
//! interpreter does not give: a bound on cost, no panics, errors that never quote a value, and
//! no copy of the object. An expression sees `object` and nothing else, not even the clock, so
//! its result holds for as long as the object's version does.

mod budget;
mod clauses;
mod conversions;
mod eval;
mod expiry;
mod functions;
mod lists;
pub mod managed;
mod operators;
mod paths;
mod pattern;
pub mod quantity;
mod references;
mod selection;
mod shape;
mod strings;
mod syntax;
mod system;
#[cfg(test)]
mod tests;
mod types;
mod value;

pub(crate) use paths::{Path, Step};
pub(crate) use selection::Selection;

use std::{collections::BTreeSet, sync::Arc};

use jiff::Timestamp;
use serde_json::Value as Json;

use self::{shape::Shape, syntax::Node, value::Value};
use crate::object::{Failure, Kind};

#[derive(Clone, Debug)]
pub struct Expr {
    /// Where it stands in its rule, for errors.
    field: String,
    /// As it was written. Empty for selectors and labels, which have no clauses.
    text: Arc<str>,
    root: Arc<Node>,
    /// The top-level fields of the object that it reads; `*` if it may read any.
    reads: BTreeSet<String>,
    gives_only_names: bool,

    /// Why it fails on every object, if it does.
    flaw: Option<Failure>,
}

/// What a field of a rule wants from its expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yields {
    Bool,
    Text,
    Time,
    Order,
    Name,
    Names,
}

/// An object's name, and its namespace if the expression gave one: empty for `*`, which is all.
#[derive(Debug, PartialEq, Eq)]
pub struct Name {
    pub namespace: Option<String>,
    pub name: String,
}

impl Expr {
    pub fn compile(field: &str, text: &str, yields: Yields) -> Result<Self, String> {
        let root = syntax::parse(text)?;
        let shape = Shape::of(&root);
        shape.check(yields)?;
        let gives_only_names = matches!(shape, Shape::Text | Shape::Texts);
        Ok(Self { gives_only_names, text: text.into(), ..Self::new(field, root) })
    }

    fn new(field: &str, root: Node) -> Self {
        let mut reads = BTreeSet::new();
        root.collect_reads(&mut reads);
        let field = field.strip_prefix("spec.").unwrap_or(field).to_owned();
        Self {
            field,
            text: Arc::default(),
            root: root.into(),
            reads,
            gives_only_names: false,

            flaw: None,
        }
    }

    /// For objects of which it is shown only some fields. If it names another it always fails:
    /// taken for absent, that field would keep nothing.
    pub(super) fn seeing_only(self, shown: &[&str]) -> Self {
        let hidden =
            self.reads.iter().find(|field| *field != "*" && !shown.contains(&field.as_str()));
        let flaw = hidden
            .map(|field| Failure(format!("it cannot see {field:?}, only {}", shown.join(", "))));
        Self { flaw, ..self }
    }

    /// Whether one is a clone of the other, and so gives the same.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.root, &other.root)
    }

    /// Whether it asks for this top-level field by name.
    pub fn reads(&self, field: &str) -> bool {
        self.reads.contains(field)
    }

    pub fn reads_beyond_metadata(&self) -> bool {
        // The kind and the version are known without being read.
        self.reads.iter().any(|field| !matches!(field.as_str(), "metadata" | "kind" | "apiVersion"))
    }

    /// Whether it is sure never to give a `{namespace, name}`.
    pub fn gives_only_names(&self) -> bool {
        self.gives_only_names
    }

    pub fn bool(&self, object: &Json) -> Result<bool, Failure> {
        self.run(object, |value| value.bool())
    }

    pub fn text(&self, object: &Json) -> Result<String, Failure> {
        self.run(object, |value| value.text().map(str::to_owned))
    }

    /// A timestamp, or text that spells one.
    pub fn time(&self, object: &Json) -> Result<Timestamp, Failure> {
        self.run(object, |value| value.time())
    }

    /// A position in an order: an integer, or a time in microseconds.
    pub fn order(&self, object: &Json) -> Result<i64, Failure> {
        self.run(object, |value| match value {
            Value::Int(number) => Ok(number),
            // Text is never ordered as text: revision "9" would come after "10".
            Value::Text(text) if text.parse::<i64>().is_ok() => {
                Err(Failure("expected a number, found a string; wrap it in int()".into()))
            }
            other => other.time().map(Timestamp::as_microsecond),
        })
    }

    pub fn name(&self, object: &Json) -> Result<Name, Failure> {
        self.run(object, |value| self.read_name(value))
    }

    /// One name or a list of them, each with its kind if it gives one.
    pub fn references(&self, object: &Json) -> Result<Vec<(Option<Kind>, Name)>, Failure> {
        let read = |item: Value<'_>| Ok((kind_of(&item)?, self.read_name(item)?));
        self.run(object, |value| match value {
            Value::List(items) => items.into_iter().map(read).collect(),
            one => Ok(vec![read(one)?]),
        })
    }

    /// The names in a list, less the empty ones.
    pub fn names(&self, object: &Json) -> Result<Vec<Name>, Failure> {
        self.run(object, |value| {
            let names = value.list()?.into_iter().map(|item| self.read_name(item));
            names.filter(|name| !name.as_ref().is_ok_and(|n| n.name.is_empty())).collect()
        })
    }

    fn read_name(&self, value: Value<'_>) -> Result<Name, Failure> {
        // Watches may have been narrowed on the word that no other namespace can come up.
        if self.gives_only_names || matches!(value, Value::Text(_)) {
            return Ok(Name { namespace: None, name: value.text()?.to_owned() });
        }
        let part = |key| value.get(key)?.map(|part| part.text().map(str::to_owned)).transpose();
        let name = part("name")?.ok_or_else(|| Failure::no_key("name"))?;
        let namespace = match part("namespace")? {
            Some(namespace) if namespace == "*" => Some(String::new()),
            other => other.filter(|namespace| !namespace.is_empty()),
        };
        Ok(Name { namespace, name })
    }

    fn run<'a, T>(
        &'a self,
        object: &'a Json,
        read: impl FnOnce(Value<'a>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.flaw
            .clone()
            .map_or_else(|| eval::evaluate(&self.root, object), Err)
            .and_then(Value::present)
            .and_then(read)
            .map_err(|Failure(cause)| Failure(format!("{} failed: {cause}", self.field)))
    }
}

/// The kind in an object reference, whichever way that spells its group.
fn kind_of(reference: &Value<'_>) -> Result<Option<Kind>, Failure> {
    if let Value::Text(_) = reference {
        return Ok(None);
    }
    let part = |key| reference.get(key)?.map(|part| part.text().map(str::to_owned)).transpose();
    let group = match (part("apiVersion")?, part("group")?.or(part("apiGroup")?)) {
        (_, Some(group)) => Some(group),
        (Some(version), _) if !version.is_empty() => {
            Some(version.split_once('/').map_or("", |(group, _)| group).to_owned())
        }
        _ => None,
    };
    match part("kind")?.zip(group) {
        // It would never be found, which proves nothing.
        Some((kind, _)) if !Kind::is_name(&kind) => {
            Err(Failure("the kind that it gives is not written as a manifest does".into()))
        }
        // Nor would one that lacks a group, if it were taken for the core group.
        named => Ok(named.map(|(kind, group)| Kind::new(&group, &kind))),
    }
}
