//! Works out the types in an expression.
//!
//! A *certain* type comes from literals, from functions and from an object's metadata. Only such
//! types refuse a comparison or a call, since a wrong one would refuse a good rule. The *likely*
//! type of the result may also be a guess from a field's name.

use std::collections::BTreeSet;

use super::{
    functions::Function,
    syntax::{Element, Macro, Node},
    types::{Type, list, map, texts},
    value::Value,
};

/// These give what they are given, or a part of it, in some order.
const REARRANGING: [&str; 5] = ["reverse", "sort", "@sortBy", "distinct", "slice"];

type Inferred<T = Type> = Result<T, String>;

/// Refuses what can never work, and gives the likely type of the result.
pub(super) fn check(root: &Node) -> Inferred {
    infer(root, &[Type::Any])?;
    Ok(likely(root, &[Type::Any]))
}

/// It takes an optional for what that holds, and tells of a list only whether it is all text.
fn likely(node: &Node, scope: &[Type]) -> Type {
    let of = |node| likely(node, scope);
    let item_of = |node| if of(node) == texts() { Type::Text } else { Type::Any };
    let list_of = |is_text| if is_text { texts() } else { list() };
    let collect = |body: &Macro, variables: &[Type]| match body {
        Macro::Collect { item, .. } => {
            list_of(likely(item, &[scope, variables].concat()) == Type::Text)
        }
        _ => Type::Bool,
    };
    match node {
        Node::Literal(value) => literal(value),
        Node::Has { .. } | Node::Logic { .. } | Node::Matches(..) => Type::Bool,
        Node::Find(..) => Type::Text,
        Node::FindAll { .. } => texts(),
        Node::Variable(position) => scope.get(*position).cloned().unwrap_or(Type::Any),
        // By Kubernetes' API conventions these are strings.
        Node::Access { of, .. }
            if node.field().is_some_and(|name| name == "name" || name.ends_with("Name"))
                || matches!(of.field(), Some("labels" | "annotations")) =>
        {
            Type::Text
        }
        Node::Access { of, .. } => item_of(of),
        Node::List(items) => list_of(items.iter().all(|item| of(&item.node) == Type::Text)),
        Node::Map(_) => map(),
        Node::If(parts) => of(&parts[1]).or(of(&parts[2])),
        Node::Call(function, arguments) => {
            match (function.name, &Vec::from_iter(arguments.iter().map(of))[..]) {
                ("_+_", [Type::Text, _]) | ("_+_" | "orValue", [_, Type::Text]) => Type::Text,
                ("_+_" | "orValue", [left, right]) => left.clone().or(right.clone()),
                (name, [same, ..]) if REARRANGING.contains(&name) && *same == texts() => texts(),
                _ => function.gives.clone(),
            }
        }
        Node::Bind { value, body } => likely(body, &[scope, &[of(value)]].concat()),
        Node::Each { range, body } => collect(body, &[item_of(range)]),
        Node::EachPair { range, body } => collect(body, &[Type::Any, item_of(range)]),
    }
}

fn literal(value: &Value<'_>) -> Type {
    match value {
        Value::Bool(_) => Type::Bool,
        Value::Int(_) | Value::Double(_) => Type::Number,
        Value::Text(_) => Type::Text,
        _ => Type::Any,
    }
}

fn infer(node: &Node, scope: &[Type]) -> Inferred {
    let of = |node| infer(node, scope);
    let item = |item: &Element| {
        infer(&item.node, scope).map(|found| if item.optional { found.content() } else { found })
    };
    Ok(match node {
        Node::Literal(value) => literal(value),
        Node::Variable(position) => scope.get(*position).cloned().unwrap_or(Type::Any),
        Node::Access { of: parent, key, optional } => {
            of(key)?;
            of(parent)?.select(node.field(), *optional)
        }
        Node::List(items) => Type::List(
            items
                .iter()
                .try_fold(Type::Nothing, |all, one| item(one).map(|one| all.or(one)))?
                .into(),
        ),
        Node::Map(entries) => {
            let mut keys = BTreeSet::new();
            let mut values = Type::Nothing;
            for (key, value) in entries {
                if of(key)?.clash(&Type::Text).is_some() {
                    return Err("the keys of a map must be strings; wrap them in string()".into());
                }
                if let Some(Value::Text(key)) = key.literal()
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
            receive("matches", &[Type::Text], &of(text)?).map(|()| Type::Bool)?
        }
        Node::Find(text, _) => receive("find", &[Type::Text], &of(text)?).map(|()| Type::Text)?,
        Node::FindAll { text, most, .. } => {
            of(most)?;
            receive("findAll", &[Type::Text], &of(text)?).map(|()| texts())?
        }
        Node::Bind { value, body } => infer(body, &[scope, &[of(value)?]].concat())?,
        Node::Each { range, body } => each(body, &[scope, &[of(range)?.member()]].concat())?,
        Node::EachPair { range, body } => {
            let range = of(range)?;
            each(body, &[scope, &[range.key(), range.content()]].concat())?
        }
    })
}

fn each(body: &Macro, scope: &[Type]) -> Inferred {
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

fn call(function: &Function, arguments: &[Node], scope: &[Type]) -> Inferred {
    let types: Vec<Type> =
        arguments.iter().map(|node| infer(node, scope)).collect::<Inferred<_>>()?;
    if let Some(receiver) = types.first() {
        receive(function.name, &function.receivers, receiver)?;
    }
    if let ([left, right], [a, b]) = (&types[..], arguments) {
        match function.name {
            "_==_" | "_!=_" | "_<_" | "_<=_" | "_>_" | "_>=_" => {
                compare(left, right)?;
                compare(&without_default(a, b, scope)?, right)?;
                compare(left, &without_default(b, a, scope)?)?;
            }
            "@in" => {
                receive("in", &[list(), map()], right)?;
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
        ("first" | "last", [items]) => Type::Optional(items.content().into()),
        ("expiry", _) => Type::Optional(Type::Time.into()),
        ("value", [Type::Optional(inner)]) | ("min" | "max", [Type::List(inner)]) => {
            (**inner).clone()
        }
        ("orValue", [optional, default]) => optional.content().or(default.clone()),
        ("_+_", [Type::Time, Type::Duration] | [Type::Duration, Type::Time])
        | ("_-_", [Type::Time, Type::Duration]) => Type::Time,
        ("_-_", [Type::Time, Type::Time]) => Type::Duration,
        ("or" | "_+_" | "_-_", [left, right]) => left.clone().or(right.clone()),
        (name, [same, ..]) if REARRANGING.contains(&name) => same.clone(),
        _ => function.gives.clone(),
    })
}

/// The type of `x` in `x.orValue(literal)`, whose default would hide that `x` itself can never
/// match. `Any` for another node, and where `other` asks for that very default.
fn without_default(node: &Node, other: &Node, scope: &[Type]) -> Inferred {
    if let Node::Call(Function { name: "orValue", .. }, arguments) = node
        && let [optional, Node::Literal(default)] = &arguments[..]
        && other.literal() != Some(default)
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

fn receive(function: &str, wanted: &[Type], found: &Type) -> Inferred<()> {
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

fn compare(left: &Type, right: &Type) -> Inferred<()> {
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
