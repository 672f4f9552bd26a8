//! Runs an expression on a budget.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::{
    budget::{BYTES_PER_STEP, Budget},
    pattern::{Pattern, Searchers},
    strings::limit,
    syntax::{Element, Macro, Node},
    value::{Evaluated, Value, hidden, insert_once, out_of_range},
};
use crate::object::Failure;

/// The steps that it takes to word a failure.
const FAILURE: usize = 16;

pub(super) fn evaluate<'a>(root: &'a Node, object: &'a Json) -> Evaluated<'a> {
    let mut evaluator = Evaluator { variables: vec![Ok(object.into())], ..Evaluator::default() };
    let value = evaluator.run(root)?;
    // The caller copies names out of it.
    evaluator.budget.read(&value, 1)?;
    Ok(value)
}

#[derive(Default)]
struct Evaluator<'a> {
    /// One that could not be worked out fails only where it is used.
    variables: Vec<Evaluated<'a>>,
    budget: Budget,
    searchers: Searchers<'a>,
}

impl<'a> Evaluator<'a> {
    fn run(&mut self, node: &'a Node) -> Evaluated<'a> {
        self.budget.spend(1)?;
        let value = self.step(node)?;
        if matches!(value, Value::Hidden) {
            return Err(hidden());
        }
        self.budget.produce(&value)?;
        Ok(value)
    }

    fn test(&mut self, node: &'a Node) -> Result<bool, Failure> {
        self.run(node)?.bool()
    }

    fn step(&mut self, node: &'a Node) -> Evaluated<'a> {
        Ok(match node {
            Node::Literal(Value::Text(text)) => Value::Text((**text).into()),
            Node::Literal(value) => value.clone(),
            Node::Variable(position) => {
                self.variables.get(*position).cloned().ok_or_else(out_of_range)??
            }
            Node::Access { of, key, optional } => {
                let of = self.run(of)?;
                let key = self.run(key)?;
                access(of, &key, *optional)?
            }
            Node::Has { of, field } => {
                self.budget.spend(field.len() / BYTES_PER_STEP)?;
                Value::Bool(match self.run(of)? {
                    Value::Optional(None) => false,
                    of => of.present()?.has(field)?,
                })
            }
            Node::List(items) => Value::List(
                items
                    .iter()
                    .filter_map(|item| self.item(item).transpose())
                    .collect::<Result<_, _>>()?,
            ),
            Node::Map(entries) => {
                let mut map = BTreeMap::new();
                for (key, value) in entries {
                    let key = self.run(key)?;
                    if let Some(value) = self.item(value)? {
                        insert_once(&mut map, &key, value)?;
                    }
                }
                Value::Map(map)
            }
            Node::Logic { decides, operands } => {
                self.decide(*decides, operands.iter(), Self::test)?
            }
            Node::If(parts) => {
                let [test, then, otherwise] = &**parts;
                let chosen = if self.test(test)? { then } else { otherwise };
                self.run(chosen)?
            }
            Node::Call(function, arguments) => {
                let arguments: Vec<_> =
                    arguments.iter().map(|node| self.run(node)).collect::<Result<_, _>>()?;
                function.call(arguments, &mut self.budget)?
            }
            Node::Matches(text, pattern) => {
                let text = self.run(text)?;
                let text = text.text()?;
                let searcher = self.searchers.of(pattern, &mut self.budget)?;
                Value::Bool(searcher.is_match(text, &mut self.budget)?)
            }
            Node::Find(text, pattern) => {
                let text = self.run(text)?;
                self.find_all(pattern, text.text()?, 1)?.pop().unwrap_or(Value::Text("".into()))
            }
            Node::FindAll { text, pattern, most } => {
                let text = self.run(text)?;
                let most = limit(&self.run(most)?)?;
                Value::List(self.find_all(pattern, text.text()?, most)?)
            }
            Node::Bind { value, body } => {
                let value = self.run(value);
                if value.is_err() {
                    self.budget.spend(FAILURE)?;
                }
                self.with([value], |m| m.run(body))?
            }
            Node::Each { range, body } => {
                let members = self.run(range)?.members()?;
                self.budget.spend(members.len())?;
                self.each(members.into_iter().map(|member| [Ok(member)]), body)?
            }
            Node::EachPair { range, body } => {
                let range = self.run(range)?;
                // Its values are produced whether or not the body looks at them.
                self.budget.read(&range, 1)?;
                self.each(
                    range.pairs()?.into_iter().map(|(key, value)| [Ok(key), Ok(value)]),
                    body,
                )?
            }
        })
    }

    fn find_all(
        &mut self,
        pattern: &'a Pattern,
        text: &str,
        most: usize,
    ) -> Result<Vec<Value<'a>>, Failure> {
        let searcher = self.searchers.of(pattern, &mut self.budget)?;
        let found = searcher.find_all(text, most, &mut self.budget)?;
        Ok(found.into_iter().map(|part| part.to_owned().into()).collect())
    }

    fn item(&mut self, item: &'a Element) -> Result<Option<Value<'a>>, Failure> {
        let value = self.run(&item.node)?;
        if item.optional { value.optional() } else { Ok(Some(value)) }
    }

    fn each<const N: usize>(
        &mut self,
        members: impl Iterator<Item = [Evaluated<'a>; N]>,
        body: &'a Macro,
    ) -> Evaluated<'a> {
        match body {
            Macro::Quantify { decides, test } => {
                self.decide(*decides, members, |m, member| m.with(member, |m| m.test(test)))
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

    fn with<T, const N: usize>(
        &mut self,
        variables: [Evaluated<'a>; N],
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.variables.len();
        self.variables.extend(variables);
        let result = run(self);
        self.variables.truncate(outer);
        result
    }

    /// CEL's logic: an operand that decides the result outweighs another that fails.
    fn decide<T>(
        &mut self,
        decides: bool,
        operands: impl Iterator<Item = T>,
        test: impl Fn(&mut Self, T) -> Result<bool, Failure>,
    ) -> Evaluated<'a> {
        let mut failure = None;
        for operand in operands {
            match test(self, operand) {
                Ok(value) if value == decides => return Ok(Value::Bool(decides)),
                Ok(_) => {}
                Err(error) => {
                    self.budget.spend(FAILURE)?;
                    failure = failure.or(Some(error));
                }
            }
        }
        failure.map_or(Ok(Value::Bool(!decides)), Err)
    }
}

fn access<'a>(of: Value<'a>, key: &Value<'_>, optional: bool) -> Evaluated<'a> {
    let (found, missing): (_, &dyn Fn() -> Failure) = match of {
        // Once a chain is optional, all that follows in it is.
        Value::Optional(Some(inner)) => return access(*inner, key, true),
        Value::Optional(None) => return Ok(of),
        Value::List(items) => (items.into_iter().nth(key.position()?), &out_of_range),
        map => (map.get(key.text()?)?, &|| Failure::no_key(key.text().unwrap_or_default())),
    };
    if optional { Ok(found.into()) } else { found.ok_or_else(missing) }
}
