//! Refuses comparisons and calls that can never work, by the types that are certain.
//!
//! A [`Shape`] may be a guess from a field's name. A [`Type`] is not, since a wrong one would
//! refuse a good rule: it comes from literals, from functions and from an object's metadata.

use std::{collections::BTreeSet, mem::discriminant};

use super::{
    functions::Function,
    shape::Shape,
    syntax::{Item, Macro, Node},
    value::Value,
};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Type {
    Any,
    /// What is in an empty list, map or optional.
    Nothing,
    Bool,
    Number,
    Text,
    Time,
    Duration,
    Quantity,
    List(Box<Self>),
    /// Of its values.
    Map(Box<Self>),
    Optional(Box<Self>),
    Metadata,
}

type Checked<T = Type> = Result<T, String>;

pub(super) fn check(root: &Node) -> Checked<()> {
    infer(root, &[Type::Any]).map(drop)
}

impl From<Shape> for Type {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Bool => Self::Bool,
            Shape::Number => Self::Number,
            Shape::Text => Self::Text,
            Shape::Time => Self::Time,
            Shape::Duration => Self::Duration,
            Shape::Quantity => Self::Quantity,
            Shape::Texts => Self::List(Self::Text.into()),
            Shape::List => Self::List(Self::Any.into()),
            Shape::Map => Self::Map(Self::Any.into()),
            Shape::Any => Self::Any,
        }
    }
}

impl Type {
    fn name(&self) -> &'static str {
        match self {
            Self::Any | Self::Nothing => "a value",
            Self::Bool => "a bool",
            Self::Number => "a number",
            Self::Text => "a string",
            Self::Time => "a timestamp",
            Self::Duration => "a duration",
            Self::Quantity => "a quantity",
            Self::List(_) => "a list",
            Self::Map(_) | Self::Metadata => "a map",
            Self::Optional(_) => "an optional",
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (Self::List(a), Self::List(b)) => Self::List(a.or(*b).into()),
            (Self::Map(a), Self::Map(b)) => Self::Map(a.or(*b).into()),
            (Self::Optional(a), Self::Optional(b)) => Self::Optional(a.or(*b).into()),
            (a, b) if a == b => a,
            _ => Self::Any,
        }
    }

    /// What is in a list, a map or an optional.
    fn content(&self) -> Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Optional(inner) => (**inner).clone(),
            _ => Self::Any,
        }
    }

    fn key(&self) -> Self {
        match self {
            Self::List(_) => Self::Number,
            Self::Map(_) | Self::Metadata => Self::Text,
            _ => Self::Any,
        }
    }

    /// What `in` and a macro of one variable go through.
    fn member(&self) -> Self {
        if let Self::List(_) = self { self.content() } else { self.key() }
    }

    fn select(&self, field: Option<&str>, optional: bool) -> Self {
        let found = match (self, field) {
            (Self::Optional(inner), _) => return inner.select(field, true),
            (Self::Any, Some("metadata")) => Self::Metadata,
            (Self::Metadata, Some("labels" | "annotations")) => Self::Map(Self::Text.into()),
            (Self::Metadata, Some("finalizers")) => Self::List(Self::Text.into()),
            (Self::Metadata, Some("generation")) => Self::Number,
            (
                Self::Metadata,
                Some(
                    "name" | "generateName" | "namespace" | "uid" | "resourceVersion"
                    | "creationTimestamp" | "deletionTimestamp",
                ),
            ) => Self::Text,
            _ => self.content(),
        };
        if optional { Self::Optional(found.into()) } else { found }
    }

    /// The two types, these or those within them, that keep values from ever being equal.
    fn clash<'a>(&'a self, other: &'a Self) -> Option<(&'a Self, &'a Self)> {
        match (self, other) {
            (Self::Any | Self::Nothing, _) | (_, Self::Any | Self::Nothing) => None,
            (Self::Metadata, Self::Map(_)) | (Self::Map(_), Self::Metadata) => None,
            (Self::List(a), Self::List(b))
            | (Self::Map(a), Self::Map(b))
            | (Self::Optional(a), Self::Optional(b)) => a.clash(b),
            _ => (discriminant(self) != discriminant(other)).then_some((self, other)),
        }
    }
}

fn infer(node: &Node, scope: &[Type]) -> Checked {
    let of = |node| infer(node, scope);
    let item = |item: &Item| {
        infer(&item.node, scope).map(|found| if item.optional { found.content() } else { found })
    };
    Ok(match node {
        Node::Literal(Value::Bool(_)) => Type::Bool,
        Node::Literal(Value::Int(_) | Value::Double(_)) => Type::Number,
        Node::Literal(Value::Text(_)) => Type::Text,
        Node::Literal(_) => Type::Any,
        Node::Variable(position) => scope.get(*position).cloned().unwrap_or(Type::Any),
        Node::Access { of: parent, key, optional } => {
            of(key)?;
            of(parent)?.select(literal(key).and_then(|key| key.text().ok()), *optional)
        }
        Node::List(items) => Type::List(
            items
                .iter()
                .try_fold(Type::Nothing, |all, one| item(one).map(|one| all.or(one)))?
                .into(),
        ),
        Node::Map(entries) => {
            let (mut keys, mut values) = (BTreeSet::new(), Type::Nothing);
            for (key, value) in entries {
                if of(key)?.clash(&Type::Text).is_some() {
                    return Err("the keys of a map must be strings; wrap them in string()".into());
                }
                if let Some(Value::Text(key)) = literal(key)
                    && !value.optional
                    && !keys.insert(key)
                {
                    return Err(format!("a map has the key {key:?} twice; remove one"));
                }
                values = values.or(item(value)?);
            }
            Type::Map(values.into())
        }
        Node::If(parts) => of(&parts[0]).and(of(&parts[1]))?.or(of(&parts[2])?),
        Node::Call(function, arguments) => call(function, arguments, scope)?,
        Node::Has { of: parent, .. } => of(parent).map(|_| Type::Bool)?,
        Node::Logic { operands, .. } => {
            of(&operands[0]).and(of(&operands[1])).map(|_| Type::Bool)?
        }
        Node::Matches(text, _) => {
            receive("matches", &[Shape::Text], &of(text)?).map(|()| Type::Bool)?
        }
        Node::Find(text, _) => receive("find", &[Shape::Text], &of(text)?).map(|()| Type::Text)?,
        Node::FindAll { text, most, .. } => {
            of(most)?;
            receive("findAll", &[Shape::Text], &of(text)?).map(|()| Shape::Texts.into())?
        }
        Node::Bind { value, body } => infer(body, &[scope, &[of(value)?]].concat())?,
        Node::Each { range, body } => each(body, &[scope, &[of(range)?.member()]].concat())?,
        Node::EachPair { range, body } => {
            let range = of(range)?;
            each(body, &[scope, &[range.key(), range.content()]].concat())?
        }
    })
}

fn each(body: &Macro, scope: &[Type]) -> Checked {
    match body {
        Macro::Quantify { test, .. } | Macro::ExistsOne(test) => {
            infer(test, scope).map(|_| Type::Bool)
        }
        Macro::Collect { filter, item } => {
            filter.iter().try_for_each(|filter| infer(filter, scope).map(drop))?;
            Ok(Type::List(infer(item, scope)?.into()))
        }
    }
}

fn call(function: &Function, arguments: &[Node], scope: &[Type]) -> Checked {
    let types: Vec<Type> =
        arguments.iter().map(|node| infer(node, scope)).collect::<Checked<_>>()?;
    if let Some(receiver) = types.first() {
        receive(function.name, function.receivers, receiver)?;
    }
    if let ([left, right], [a, b]) = (&types[..], arguments) {
        match function.name {
            "_==_" | "_!=_" | "_<_" | "_<=_" | "_>_" | "_>=_" => {
                compare(left, right)?;
                compare(&without_default(a, b, scope)?, right)?;
                compare(left, &without_default(b, a, scope)?)?;
            }
            "@in" => {
                receive("in", &[Shape::List, Shape::Map], right)?;
                compare(left, &right.member())?;
                compare(&without_default(a, b, scope)?, &right.member())?;
            }
            "indexOf" | "lastIndexOf" => compare(&left.member(), right)?,
            "sets.contains" | "sets.equivalent" | "sets.intersects" => compare(left, right)?,
            _ => {}
        }
    }
    Ok(match (function.name, &types[..]) {
        ("optional.none", _) => Type::Optional(Type::Nothing.into()),
        ("optional.of" | "optional.ofNonZeroValue", [value]) => {
            Type::Optional(value.clone().into())
        }
        ("first" | "last", [list]) => Type::Optional(list.content().into()),
        ("expiry", _) => Type::Optional(Type::Time.into()),
        ("value", [Type::Optional(inner)]) | ("min" | "max", [Type::List(inner)]) => {
            (**inner).clone()
        }
        ("orValue", [optional, default]) => optional.content().or(default.clone()),
        ("_+_", [Type::Time, Type::Duration] | [Type::Duration, Type::Time])
        | ("_-_", [Type::Time, Type::Duration]) => Type::Time,
        ("_-_", [Type::Time, Type::Time]) => Type::Duration,
        ("or" | "_+_" | "_-_", [left, right]) => left.clone().or(right.clone()),
        ("reverse" | "sort" | "@sortBy" | "distinct" | "slice", [same, ..]) => same.clone(),
        _ => function.gives.into(),
    })
}

/// The type of `x` in `x.orValue(literal)`, whose default would hide that `x` itself can never
/// match. `Any` for another node, and where `other` asks for that very default.
fn without_default(node: &Node, other: &Node, scope: &[Type]) -> Checked {
    if let Node::Call(Function { name: "orValue", .. }, arguments) = node
        && let [optional, Node::Literal(default)] = &arguments[..]
        && literal(other) != Some(default)
        // Inferring a tree twice is only cheap if it has no comparisons that do so too.
        && is_path(optional)
    {
        return Ok(infer(optional, scope)?.content());
    }
    Ok(Type::Any)
}

fn is_path(node: &Node) -> bool {
    matches!(node, Node::Literal(_) | Node::Variable(_) | Node::Access { .. })
        && node.children().into_iter().all(is_path)
}

fn literal(node: &Node) -> Option<&Value<'static>> {
    if let Node::Literal(value) = node { Some(value) } else { None }
}

fn receive(function: &str, receivers: &[Shape], found: &Type) -> Checked<()> {
    let wanted: Vec<Type> = receivers.iter().copied().map(Type::from).collect();
    if wanted.is_empty() || wanted.iter().any(|wanted| wanted.clash(found).is_none()) {
        return Ok(());
    }
    let fix = match (function, found) {
        (_, Type::Optional(_)) => "; unwrap it with orValue()",
        ("contains", Type::List(_) | Type::Map(_)) => "; write `item in list`",
        ("in", Type::Text) => "; write `text.contains(part)`",
        (_, Type::Text) if wanted == [Type::Quantity] => "; wrap it in quantity()",
        _ => "",
    };
    let wanted: Vec<&str> = wanted.iter().map(Type::name).collect();
    Err(format!("`{function}` works on {}, not on {}{fix}", wanted.join(" or "), found.name()))
}

fn compare(left: &Type, right: &Type) -> Checked<()> {
    let Some((left, right)) = left.clash(right) else { return Ok(()) };
    let fix = match if *right == Type::Text { (right, left) } else { (left, right) } {
        (Type::Optional(_), _) | (_, Type::Optional(_)) => "unwrap the optional with orValue()",
        (Type::Text, Type::Bool) => {
            "labels and annotations are strings, so write 'true' or 'false' in quotes"
        }
        (Type::Text, Type::Number) => "put the number in quotes, or wrap the string in int()",
        (Type::Text, Type::Time) => "wrap the string in timestamp()",
        (Type::Text, Type::Duration) => "wrap the string in duration()",
        (Type::Quantity, _) | (_, Type::Quantity) => "wrap both sides in quantity()",
        (Type::Text, Type::List(_)) => "to look for it in the list, write `item in list`",
        _ => "convert one of them",
    };
    Err(format!("it compares {} with {}, which can never match; {fix}", left.name(), right.name()))
}
