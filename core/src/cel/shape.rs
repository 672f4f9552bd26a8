//! What can be told about an expression's result without an object.

use super::{
    Yields,
    syntax::{Macro, Node},
    value::Value,
};

/// An optional has the shape of what it may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Bool,
    Number,
    Text,
    Time,
    Duration,
    Quantity,
    /// A list of nothing but text.
    Texts,
    List,
    Map,
    Any,
}

impl Shape {
    pub(super) fn of(root: &Node) -> Self {
        infer(root, &mut vec![Self::Any])
    }

    /// Refuses a result that can never be what the field wants.
    pub(super) fn check(self, yields: Yields) -> Result<(), String> {
        let (fits, wanted): (&[Self], _) = match yields {
            Yields::Bool => (&[Self::Bool], "true or false"),
            Yields::Text => (&[Self::Text], "a string"),
            Yields::Time => (&[Self::Text, Self::Time], "a timestamp"),
            Yields::Order => (&[Self::Number, Self::Text, Self::Time], "an int or a timestamp"),
            Yields::Name => (
                &[Self::Text, Self::Map, Self::Texts, Self::List],
                "a name, or a map with namespace and name, or a list of these",
            ),
            Yields::Names => {
                (&[Self::Texts, Self::List], "a list of names; put a single one in [ ]")
            }
        };
        if self == Self::Any || fits.contains(&self) {
            Ok(())
        } else {
            Err(format!("it must give {wanted}"))
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Texts | Self::List, Self::Texts | Self::List) => Self::List,
            _ => Self::Any,
        }
    }

    fn list(only_text: bool) -> Self {
        if only_text { Self::Texts } else { Self::List }
    }

    fn item(self) -> Self {
        if self == Self::Texts { Self::Text } else { Self::Any }
    }
}

fn infer(node: &Node, variables: &mut Vec<Shape>) -> Shape {
    match node {
        Node::Literal(Value::Bool(_))
        | Node::Has { .. }
        | Node::Logic { .. }
        | Node::Matches(..) => Shape::Bool,
        Node::Literal(Value::Int(_) | Value::Double(_)) => Shape::Number,
        Node::Literal(Value::Text(_)) | Node::Find(..) => Shape::Text,
        Node::FindAll { .. } => Shape::Texts,
        Node::Literal(_) => Shape::Any,
        Node::Variable(position) => variables.get(*position).copied().unwrap_or(Shape::Any),
        // By Kubernetes' API conventions these are strings.
        Node::Access { of, .. }
            if field(node).is_some_and(|name| name == "name" || name.ends_with("Name"))
                || matches!(field(of), Some("labels" | "annotations")) =>
        {
            Shape::Text
        }
        Node::Access { of, .. } => infer(of, variables).item(),
        Node::List(items) => {
            Shape::list(items.iter().all(|item| infer(&item.node, variables) == Shape::Text))
        }
        Node::Map(_) => Shape::Map,
        Node::If(parts) => infer(&parts[1], variables).or(infer(&parts[2], variables)),
        Node::Call(function, arguments) => {
            let shapes: Vec<Shape> =
                arguments.iter().map(|argument| infer(argument, variables)).collect();
            match (function.name, &shapes[..]) {
                ("_+_", [Shape::Text, _] | [_, Shape::Text]) | ("orValue", [_, Shape::Text]) => {
                    Shape::Text
                }
                ("_+_" | "orValue", [left, right]) => left.or(*right),
                ("reverse" | "sort" | "@sortBy" | "distinct" | "slice", [Shape::Texts, ..]) => {
                    Shape::Texts
                }
                _ => function.gives,
            }
        }
        Node::Bind { value, body } => {
            let value = infer(value, variables);
            infer(body, &mut [variables, &[value][..]].concat())
        }
        Node::EachPair { range, body } => {
            let Macro::Collect { item, .. } = &**body else { return Shape::Bool };
            let pair = [Shape::Any, infer(range, variables).item()];
            Shape::list(infer(item, &mut [variables, &pair[..]].concat()) == Shape::Text)
        }
        Node::Each { range, body } => {
            let Macro::Collect { item, .. } = &**body else { return Shape::Bool };
            let member = infer(range, variables).item();
            variables.push(member);
            let item = infer(item, variables);
            variables.pop();
            Shape::list(item == Shape::Text)
        }
    }
}

/// The name of the field that `node` selects.
fn field(node: &Node) -> Option<&str> {
    let Node::Access { key, .. } = node else { return None };
    let Node::Literal(key) = &**key else { return None };
    key.text().ok()
}
