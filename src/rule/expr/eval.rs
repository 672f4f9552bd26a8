//! Runs an expression on a budget.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::{
    Failure,
    syntax::{Item, Macro, Node},
    value::{Outcome, Value, out_of_range},
};

/// Roughly one for each step, list item, and 16 bytes of text.
pub const BUDGET: usize = 1_000_000;

pub fn evaluate<'a>(root: &'a Node, object: &'a Json) -> Outcome<'a> {
    Machine { variables: vec![object.into()], spent: 0 }.run(root)
}

pub fn too_costly() -> Failure {
    Failure(format!("it costs more than the limit of {BUDGET} steps"))
}

struct Machine<'a> {
    variables: Vec<Value<'a>>,
    spent: usize,
}

impl<'a> Machine<'a> {
    fn spend(&mut self, cost: usize) -> Result<(), Failure> {
        self.spent = self.spent.saturating_add(cost);
        if self.spent > BUDGET { Err(too_costly()) } else { Ok(()) }
    }

    fn run(&mut self, node: &'a Node) -> Outcome<'a> {
        self.spend(1)?;
        let value = self.step(node)?;
        self.spend(value.weight())?;
        Ok(value)
    }

    fn test(&mut self, node: &'a Node) -> Result<bool, Failure> {
        self.run(node)?.bool()
    }

    fn step(&mut self, node: &'a Node) -> Outcome<'a> {
        Ok(match node {
            Node::Literal(Value::Text(text)) => Value::Text((**text).into()),
            Node::Literal(value) => value.clone(),
            Node::Variable(position) => {
                self.variables.get(*position).cloned().ok_or_else(out_of_range)?
            }
            Node::Access { of, key, optional } => {
                let (of, key) = (self.run(of)?, self.run(key)?);
                access(of, &key, *optional)?
            }
            Node::Has { of, field } => Value::Bool(match self.run(of)? {
                Value::Optional(None) => false,
                of => of.present()?.has(field)?,
            }),
            Node::List(items) => Value::List(
                items
                    .iter()
                    .filter_map(|item| self.item(item).transpose())
                    .collect::<Result<_, _>>()?,
            ),
            Node::Map(entries) => {
                let mut map = BTreeMap::new();
                for (key, value) in entries {
                    let key = self.run(key)?.text()?.to_owned();
                    map.extend(self.item(value)?.map(|value| (key.into(), value)));
                }
                Value::Map(map)
            }
            Node::Logic { decides, operands } => {
                decide(*decides, operands.iter().map(|node| self.test(node)))?
            }
            Node::If(parts) => {
                let [test, then, otherwise] = &**parts;
                let chosen = if self.test(test)? { then } else { otherwise };
                self.run(chosen)?
            }
            Node::Call(function, arguments) => {
                let arguments: Vec<_> =
                    arguments.iter().map(|node| self.run(node)).collect::<Result<_, _>>()?;
                self.spend(arguments.iter().map(Value::full_weight).sum())?;
                function.call(arguments)?
            }
            Node::Matches(text, pattern) => Value::Bool(pattern.is_match(self.run(text)?.text()?)),
            Node::Find(text, pattern) => pattern
                .find(self.run(text)?.text()?)
                .map_or("", |found| found.as_str())
                .to_owned()
                .into(),
            Node::Each { range, body } => {
                let members = self.run(range)?.members()?;
                self.spend(members.len())?;
                self.each(members, body)?
            }
        })
    }

    fn item(&mut self, item: &'a Item) -> Result<Option<Value<'a>>, Failure> {
        let value = self.run(&item.node)?;
        if item.optional { value.optional() } else { Ok(Some(value)) }
    }

    fn each(&mut self, members: Vec<Value<'a>>, body: &'a Macro) -> Outcome<'a> {
        let members = members.into_iter();
        match body {
            Macro::Quantify { decides, test } => {
                decide(*decides, members.map(|member| self.with(member, |m| m.test(test))))
            }
            Macro::ExistsOne(test) => {
                let hits =
                    members.map(|member| self.with(member, |m| m.test(test)).map(usize::from));
                Ok(Value::Bool(hits.sum::<Result<usize, _>>()? == 1))
            }
            Macro::Collect { filter, item } => {
                let collect = |m: &mut Self| match filter {
                    Some(filter) if !m.test(filter)? => Ok(None),
                    _ => m.run(item).map(Some),
                };
                let items = members.filter_map(|member| self.with(member, collect).transpose());
                items.collect::<Result<_, _>>().map(Value::List)
            }
        }
    }

    fn with<T>(&mut self, variable: Value<'a>, run: impl FnOnce(&mut Self) -> T) -> T {
        self.variables.push(variable);
        let result = run(self);
        self.variables.pop();
        result
    }
}

/// CEL's logic: an operand that decides the result outweighs another that fails.
fn decide<'a>(decides: bool, operands: impl Iterator<Item = Result<bool, Failure>>) -> Outcome<'a> {
    let mut failure = None;
    for operand in operands {
        match operand {
            Ok(value) if value == decides => return Ok(Value::Bool(decides)),
            Ok(_) => {}
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    failure.map_or(Ok(Value::Bool(!decides)), Err)
}

fn access<'a>(of: Value<'a>, key: &Value<'_>, optional: bool) -> Outcome<'a> {
    let (found, missing): (_, &dyn Fn() -> Failure) = match of {
        // Once a chain is optional, all that follows in it is.
        Value::Optional(Some(inner)) => return access(*inner, key, true),
        Value::Optional(None) => return Ok(of),
        Value::List(items) => (items.into_iter().nth(key.position()?), &out_of_range),
        map => (map.get(key.text()?)?, &|| Failure::no_key(key.text().unwrap_or_default())),
    };
    if optional { Ok(found.into()) } else { found.ok_or_else(missing) }
}
