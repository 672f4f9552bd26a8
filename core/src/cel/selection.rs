//! Expressions that give labels, or label selectors.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::{
    Expr,
    shape::Shape,
    syntax::{self, Node},
    value::Value,
};
use crate::object::{Failure, Selector};

/// A selector, and its namespace if the expression gave one: empty for `*`, which is all.
#[derive(Debug, PartialEq, Eq)]
pub struct Selection {
    pub namespace: Option<String>,
    pub selector: Selector,
}

impl Expr {
    pub fn compile_selectors(field: &str, text: &str) -> Result<Self, String> {
        let root = syntax::parse(text)?;
        if !matches!(Shape::of(&root), Shape::Map | Shape::List | Shape::Any) {
            return Err("it must give a label selector: a map of labels, or a LabelSelector".into());
        }
        let gives_only_names = !names_a_namespace(&root);
        Ok(Self { gives_only_names, ..Self::new(field, root) })
    }

    pub fn compile_labels(field: &str, text: &str) -> Result<Self, String> {
        let root = syntax::parse(text)?;
        if !matches!(Shape::of(&root), Shape::Map | Shape::Any) {
            return Err("it must give a map of labels".into());
        }
        Ok(Self::new(field, root))
    }

    /// One selector, or a list of them.
    pub fn selections(&self, object: &Json) -> Result<Vec<Selection>, Failure> {
        self.run(object, |value| match value {
            Value::List(items) => items.into_iter().map(|item| self.read_selection(item)).collect(),
            one => Ok(vec![self.read_selection(one)?]),
        })
    }

    pub fn labels(&self, object: &Json) -> Result<BTreeMap<String, String>, Failure> {
        self.run(object, labels)
    }

    fn read_selection(&self, value: Value<'_>) -> Result<Selection, Failure> {
        let value = value.present()?;
        // Watches may have been narrowed on the word that no other namespace can come up.
        let inner =
            value.get("selector")?.filter(|it| !self.gives_only_names && it.text().is_err());
        let Some(inner) = inner else {
            return Ok(Selection { namespace: None, selector: selector(value)? });
        };
        let namespace = match value.get("namespace")?.as_ref().map(Value::text).transpose()? {
            None | Some("") => None,
            Some("*") => Some(String::new()),
            Some(namespace) => Some(namespace.to_owned()),
        };
        Ok(Selection { namespace, selector: selector(inner.present()?)? })
    }
}

/// Whether it builds a `{namespace, selector}`.
fn names_a_namespace(node: &Node) -> bool {
    let is_it = |key: &Node| matches!(key, Node::Literal(Value::Text(key)) if key == "namespace");
    matches!(node, Node::Map(entries) if entries.iter().any(|(key, _)| is_it(key)))
        || node.children().into_iter().any(names_a_namespace)
}

fn labels(map: Value<'_>) -> Result<BTreeMap<String, String>, Failure> {
    let mut labels = BTreeMap::new();
    if let Value::List(_) = map {
        return Err(map.type_error("a map"));
    }
    for key in map.clone().members()? {
        if let Some(value) = map.get(key.text()?)? {
            labels.insert(key.text()?.to_owned(), value.text()?.to_owned());
        }
    }
    Ok(labels)
}

/// A label's value is a string, so `matchLabels` with anything else marks a LabelSelector.
fn selector(map: Value<'_>) -> Result<Selector, Failure> {
    let part = |key| Ok(map.get(key)?.filter(|part: &Value<'_>| part.text().is_err()));
    let (equal, expressions) = match (part("matchLabels")?, part("matchExpressions")?) {
        (None, None) => (Some(map), None),
        parts => parts,
    };
    let mut selector = Selector::default();
    for (key, value) in equal.map(labels).transpose()?.unwrap_or_default() {
        selector.add(key, Some([value].into()), false);
    }
    for term in expressions.map(Value::list).transpose()?.unwrap_or_default() {
        let field = |key| term.get(key)?.ok_or_else(|| Failure::no_key(key));
        let values = || -> Result<Option<BTreeSet<String>>, Failure> {
            let values = field("values")?.list()?;
            values.iter().map(|it| it.text().map(str::to_owned)).collect::<Result<_, _>>().map(Some)
        };
        let (values, negated) = match field("operator")?.text()? {
            "In" => (values()?, false),
            "NotIn" => (values()?, true),
            "Exists" => (None, false),
            "DoesNotExist" => (None, true),
            _ => return Err(Failure("a selector has an operator that is not known".into())),
        };
        selector.add(field("key")?.text()?.to_owned(), values, negated);
    }
    Ok(selector)
}
