//! The fields of its object that an expression reads, as far as its text tells.

use std::collections::BTreeSet;

use super::{
    syntax::{Macro, Node},
    value::Value,
};

/// Each `a + b` in a macro may double them. Those beyond are not followed.
const MOST_ORIGINS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Field(String),
    /// Any item of a list, or any value of a map.
    Item,
}

/// From the top of the object.
pub(crate) type Path = Vec<Step>;

/// A value that was found at `path`, and then put into `lists` lists, one inside the other.
#[derive(Clone, Default)]
struct ValueOrigin {
    path: Path,
    lists: usize,
}

/// All that a value may be. It is empty for a value that is computed.
type Origins = Vec<ValueOrigin>;

pub(super) fn paths(root: &Node) -> BTreeSet<Path> {
    let mut walk = Walk { variables: vec![vec![ValueOrigin::default()]], ..Walk::default() };
    walk.origins(root);
    walk.paths
}

#[derive(Default)]
struct Walk {
    variables: Vec<Origins>,
    paths: BTreeSet<Path>,
}

impl Walk {
    fn origins(&mut self, node: &Node) -> Origins {
        let mut origins = match node {
            Node::Variable(at) => self.variables.get(*at).cloned().unwrap_or_default(),
            Node::Access { of, key, .. } => match &**key {
                Node::Literal(Value::Text(name)) => self.field(of, name),
                key => {
                    self.origins(key);
                    items(self.origins(of))
                }
            },
            Node::Has { of, field } => {
                self.field(of, field);
                Vec::new()
            }
            Node::List(members) => listed(self.any_of(members.iter().map(|item| &item.node))),
            Node::If(parts) => {
                self.origins(&parts[0]);
                self.any_of(&parts[1..])
            }
            Node::Call(function, arguments) => {
                let given = self.any_of(arguments);
                match function.name {
                    "_+_" | "dyn" | "optional.of" | "or" | "orValue" | "value" => given,
                    "first" | "last" => items(given),
                    "flatten" => listed(items(items(given))),
                    _ => Vec::new(),
                }
            }
            Node::Bind { value, body } => {
                let value = self.origins(value);
                self.with([value], |walk| walk.origins(body))
            }
            Node::Each { range, body } => {
                let member = items(self.origins(range));
                self.with([member], |walk| walk.each(body))
            }
            Node::EachPair { range, body } => {
                let member = items(self.origins(range));
                self.with([Vec::new(), member], |walk| walk.each(body))
            }
            Node::Literal(_)
            | Node::Logic { .. }
            | Node::Map(_)
            | Node::Matches(..)
            | Node::Find(..)
            | Node::FindAll { .. } => {
                self.any_of(node.children());
                Vec::new()
            }
        };
        origins.truncate(MOST_ORIGINS);
        origins
    }

    fn any_of<'a>(&mut self, nodes: impl IntoIterator<Item = &'a Node>) -> Origins {
        nodes.into_iter().flat_map(|node| self.origins(node)).collect()
    }

    fn field(&mut self, of: &Node, name: &str) -> Origins {
        let mut origins = self.origins(of);
        origins.retain(|origin| origin.lists == 0);
        for ValueOrigin { path, .. } in &mut origins {
            path.push(Step::Field(name.to_owned()));
            self.paths.insert(path.clone());
        }
        origins
    }

    fn with<const N: usize>(
        &mut self,
        variables: [Origins; N],
        walk: impl FnOnce(&mut Self) -> Origins,
    ) -> Origins {
        let outer = self.variables.len();
        self.variables.extend(variables);
        let origins = walk(self);
        self.variables.truncate(outer);
        origins
    }

    fn each(&mut self, body: &Macro) -> Origins {
        match body {
            Macro::Quantify { test, .. } | Macro::ExistsOne(test) => {
                self.origins(test);
                Vec::new()
            }
            Macro::Collect { filter, item } => {
                self.any_of(filter);
                listed(self.origins(item))
            }
        }
    }
}

fn items(mut origins: Origins) -> Origins {
    for origin in &mut origins {
        match origin.lists {
            0 => origin.path.push(Step::Item),
            _ => origin.lists -= 1,
        }
    }
    origins
}

fn listed(mut origins: Origins) -> Origins {
    origins.iter_mut().for_each(|origin| origin.lists += 1);
    origins
}
