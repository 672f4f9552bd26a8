//! From text to a tree in which every name is resolved.

use std::collections::BTreeSet;

use cel::{
    common::ast::{
        CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators as op,
    },
    parser::Parser,
};

use super::{
    functions::{self, Function},
    pattern::Pattern,
    value::Value,
};
use crate::text::hint;

const LONGEST: usize = 4096;
const DEEPEST_BRACKETS: usize = 24;
const DEEPEST_TREE: usize = 64;
/// `sets.contains` is one name, unless `sets` is a variable.
const NAMESPACES: [&str; 6] = ["cel", "lists", "math", "optional", "sets", "strings"];
/// A variable that a macro needs for itself, and that no expression can name.
const UNNAMED: &str = "";
/// The generated parser recurses with large frames.
const PARSER_STACK: usize = 64 << 20;

#[derive(Debug)]
pub(super) enum Node {
    Literal(Value<'static>),
    /// A position among the variables in scope; `object` is 0.
    Variable(usize),
    /// `of.key`, `of[key]`, and with `optional` `of.?key`, `of[?key]`.
    Access {
        of: Box<Self>,
        key: Box<Self>,
        optional: bool,
    },
    Has {
        of: Box<Self>,
        field: String,
    },
    List(Vec<Element>),
    Map(Vec<(Self, Element)>),
    /// `&&` if `false` decides, `||` if `true` does.
    Logic {
        decides: bool,
        operands: Box<[Self; 2]>,
    },
    /// Condition, then, else.
    If(Box<[Self; 3]>),
    /// A method's receiver is its first argument.
    Call(&'static Function, Vec<Self>),
    Matches(Box<Self>, Box<Pattern>),
    Find(Box<Self>, Box<Pattern>),
    FindAll {
        text: Box<Self>,
        pattern: Box<Pattern>,
        most: Box<Self>,
    },
    /// The body has one more variable: the value.
    Bind {
        value: Box<Self>,
        body: Box<Self>,
    },
    /// The body has one more variable: an item or a key.
    Each {
        range: Box<Self>,
        body: Box<Macro>,
    },
    /// The body has two more variables: a position and an item, or a key and a value.
    EachPair {
        range: Box<Self>,
        body: Box<Macro>,
    },
}

/// An element of a list or a map; `?element` if optional.
#[derive(Debug)]
pub(super) struct Element {
    pub node: Node,
    pub optional: bool,
}

#[derive(Debug)]
pub(super) enum Macro {
    /// `all` if `false` decides, `exists` if `true` does.
    Quantify {
        decides: bool,
        test: Node,
    },
    ExistsOne(Node),
    /// `map` and `filter`.
    Collect {
        filter: Option<Node>,
        item: Node,
    },
}

type Lowered = Result<Node, String>;

pub(super) fn parse(text: &str) -> Lowered {
    if text.len() > LONGEST {
        return Err(format!("an expression may be at most {LONGEST} bytes long"));
    }
    if bracket_depth(text) > DEEPEST_BRACKETS {
        return Err(format!("brackets may nest at most {DEEPEST_BRACKETS} deep"));
    }
    let parse = || {
        let parser = Parser::new().enable_optional_syntax(true).error_recovery_limit(1);
        let tree = parser.parse(text).map_err(|errors| match errors.errors.first() {
            Some(error) => {
                let cause = error.msg.trim_start_matches("Syntax error: ");
                let cause = cause.split(" expecting {").next().unwrap_or(cause);
                format!("syntax error at column {} of the expression: {cause}", error.pos.1)
            }
            None => "syntax error".to_owned(),
        })?;
        Resolver { variables: vec!["object"], depth: 0 }.lower(&tree)
    };
    std::thread::scope(|threads| {
        let thread =
            std::thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(threads, parse);
        let thread = thread.map_err(|error| format!("cannot start the parser: {error}"))?;
        thread.join().unwrap_or_else(|_| Err("syntax error".to_owned()))
    })
}

/// Counts brackets in strings too. What that lets through meets the parser's own limit.
fn bracket_depth(text: &str) -> usize {
    let depths = text.chars().scan(0_usize, |depth, c| {
        *depth = match c {
            '(' | '[' | '{' => *depth + 1,
            ')' | ']' | '}' => depth.saturating_sub(1),
            _ => *depth,
        };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

struct Resolver<'a> {
    variables: Vec<&'a str>,
    depth: usize,
}

impl<'a> Resolver<'a> {
    fn lower(&mut self, tree: &'a IdedExpr) -> Lowered {
        if self.depth >= DEEPEST_TREE {
            return Err(format!("operations may nest at most {DEEPEST_TREE} deep"));
        }
        self.depth += 1;
        let node = self.node(&tree.expr);
        self.depth -= 1;
        node
    }

    fn boxed(&mut self, tree: &'a IdedExpr) -> Result<Box<Node>, String> {
        self.lower(tree).map(Box::new)
    }

    fn node(&mut self, expr: &'a Expr) -> Lowered {
        Ok(match expr {
            Expr::Literal(literal) => Node::Literal(literal_value(literal)?),
            Expr::Ident(name) => match self.variables.iter().rposition(|known| known == name) {
                Some(position) => Node::Variable(position),
                None => {
                    return Err(format!(
                        "unknown variable `{name}`; {}",
                        hint(name, self.variables.iter().copied().filter(|name| *name != UNNAMED))
                    ));
                }
            },
            Expr::Select(select) => {
                let of = self.boxed(&select.operand)?;
                let field = select.field.clone();
                if select.test {
                    Node::Has { of, field }
                } else {
                    Node::Access { of, key: Box::new(Node::Literal(field.into())), optional: false }
                }
            }
            Expr::List(list) => {
                let item = |(at, element)| {
                    Ok(Element {
                        node: self.lower(element)?,
                        optional: list.optional_indices.contains(&at),
                    })
                };
                Node::List(
                    list.elements.iter().enumerate().map(item).collect::<Result<_, String>>()?,
                )
            }
            Expr::Map(map) => {
                let mut entries = Vec::new();
                for entry in &map.entries {
                    let EntryExpr::MapEntry(entry) = &entry.expr else { return Err(no_messages()) };
                    let value =
                        Element { node: self.lower(&entry.value)?, optional: entry.optional };
                    entries.push((self.lower(&entry.key)?, value));
                }
                Node::Map(entries)
            }
            Expr::Call(call) => self.call(call)?,
            Expr::Comprehension(each) => {
                let range = self.boxed(&each.iter_range)?;
                self.variables.push(&each.iter_var);
                let body = Box::new(self.macro_body(each)?);
                self.variables.pop();
                Node::Each { range, body }
            }
            Expr::Struct(_) | Expr::Unspecified => return Err(no_messages()),
        })
    }

    fn call(&mut self, call: &'a CallExpr) -> Lowered {
        let mut name = call.func_name.clone();
        let mut receiver = call.target.as_deref();
        if let Some(IdedExpr { expr: Expr::Ident(prefix), .. }) = receiver
            && NAMESPACES.contains(&prefix.as_str())
            && !self.variables.contains(&prefix.as_str())
        {
            (name, receiver) = (format!("{prefix}.{name}"), None);
        }
        let arguments: Vec<&IdedExpr> = receiver.into_iter().chain(&call.args).collect();
        Ok(match (name.as_str(), &arguments[..]) {
            (op::INDEX | op::OPT_INDEX | op::OPT_SELECT, [of, key]) => Node::Access {
                of: self.boxed(of)?,
                key: self.boxed(key)?,
                optional: name != op::INDEX,
            },
            (op::LOGICAL_AND | op::LOGICAL_OR, [left, right]) => Node::Logic {
                decides: name == op::LOGICAL_OR,
                operands: Box::new([self.lower(left)?, self.lower(right)?]),
            },
            (op::CONDITIONAL, [test, then, otherwise]) => {
                Node::If(Box::new([self.lower(test)?, self.lower(then)?, self.lower(otherwise)?]))
            }
            ("matches", [text, pattern]) => Node::Matches(self.boxed(text)?, regex(pattern)?),
            ("find", [text, pattern]) => Node::Find(self.boxed(text)?, regex(pattern)?),
            ("findAll", [text, pattern, most @ ..]) if most.len() <= 1 => Node::FindAll {
                text: self.boxed(text)?,
                pattern: regex(pattern)?,
                most: Box::new(
                    most.first()
                        .map_or(Ok(Node::Literal(Value::Int(-1))), |most| self.lower(most))?,
                ),
            },
            ("cel.bind", [name, value, body]) => {
                bind(self.lower(value)?, self.with(&[variable(name)?], body)?)
            }
            ("optMap" | "optFlatMap", [optional, item, body]) => {
                let held = || Node::Variable(self.variables.len());
                let test = apply("hasValue", [held()])?;
                let value = apply("value", [held()])?;
                let body = bind(value, self.with(&[UNNAMED, variable(item)?], body)?);
                let then = if name == "optMap" { apply("optional.of", [body])? } else { body };
                bind(
                    self.lower(optional)?,
                    Node::If(Box::new([test, then, apply("optional.none", [])?])),
                )
            }
            ("sortBy", [list, item, key]) => {
                let item = self.with(&[UNNAMED, variable(item)?], key)?;
                let held = || Node::Variable(self.variables.len());
                let body = Box::new(Macro::Collect { filter: None, item });
                let sorted =
                    apply("@sortBy", [held(), Node::Each { range: Box::new(held()), body }])?;
                bind(self.lower(list)?, sorted)
            }
            ("all" | "exists" | "existsOne" | "exists_one", [range, key, value, test]) => {
                let test = self.with(&[variable(key)?, variable(value)?], test)?;
                let body = match name.as_str() {
                    "all" | "exists" => Macro::Quantify { decides: name == "exists", test },
                    _ => Macro::ExistsOne(test),
                };
                Node::EachPair { range: self.boxed(range)?, body: Box::new(body) }
            }
            (
                "transformList" | "transformMap" | "transformMapEntry",
                [range, key, value, filter @ .., item],
            ) if filter.len() <= 1 => {
                let names = [variable(key)?, variable(value)?];
                let filter = filter.first().map(|test| self.with(&names, test)).transpose()?;
                let mut item = self.with(&names, item)?;
                if name == "transformMap" {
                    let key = Node::Variable(self.variables.len());
                    item = Node::Map(vec![(key, Element { node: item, optional: false })]);
                }
                let body = Box::new(Macro::Collect { filter, item });
                let list = Node::EachPair { range: self.boxed(range)?, body };
                if name == "transformList" { list } else { apply("@merge", [list])? }
            }
            _ => Node::Call(
                functions::find(&name, arguments.len())?,
                arguments
                    .into_iter()
                    .map(|argument| self.lower(argument))
                    .collect::<Result<_, _>>()?,
            ),
        })
    }

    /// Lowers a tree that has more variables in scope.
    fn with(&mut self, names: &[&'a str], tree: &'a IdedExpr) -> Lowered {
        if let [first, second] = names
            && first == second
        {
            return Err(format!("both variables of a macro are called `{first}`; rename one"));
        }
        let outer = self.variables.len();
        self.variables.extend(names);
        let node = self.lower(tree);
        self.variables.truncate(outer);
        node
    }

    /// The parser expands each macro to a fold. Run as one, `map` would take quadratic time.
    fn macro_body(&mut self, fold: &'a ComprehensionExpr) -> Result<Macro, String> {
        let (filter, step) = match operation(&fold.loop_step) {
            Some((op::CONDITIONAL, [test, step, _])) => (Some(self.lower(test)?), step),
            _ => (None, &fold.loop_step),
        };
        match (operation(step), filter) {
            (Some((name @ (op::LOGICAL_AND | op::LOGICAL_OR), [_, test])), None) => {
                Ok(Macro::Quantify { decides: name == op::LOGICAL_OR, test: self.lower(test)? })
            }
            (Some((op::ADD, [_, IdedExpr { expr: Expr::List(list), .. }])), filter)
                if let [item] = &list.elements[..] =>
            {
                Ok(Macro::Collect { filter, item: self.lower(item)? })
            }
            (Some((op::ADD, _)), Some(test)) => Ok(Macro::ExistsOne(test)),
            _ => Err("the macros are all, exists, exists_one, filter and map".to_owned()),
        }
    }
}

fn variable(tree: &IdedExpr) -> Result<&str, String> {
    match &tree.expr {
        Expr::Ident(name) => Ok(name),
        _ => Err("a macro's variable must be a plain name, such as `x`".to_owned()),
    }
}

fn bind(value: Node, body: Node) -> Node {
    Node::Bind { value: Box::new(value), body: Box::new(body) }
}

fn apply<const N: usize>(function: &str, arguments: [Node; N]) -> Lowered {
    Ok(Node::Call(functions::find(function, N)?, arguments.into()))
}

fn operation(tree: &IdedExpr) -> Option<(&str, &[IdedExpr])> {
    let Expr::Call(call) = &tree.expr else { return None };
    Some((&call.func_name, &call.args))
}

fn no_messages() -> String {
    "there are no message types; write a map, such as {'name': 'x'}".to_owned()
}

fn literal_value(literal: &LiteralValue) -> Result<Value<'static>, String> {
    Ok(match literal {
        LiteralValue::Null => Value::Null,
        LiteralValue::Boolean(value) => Value::Bool(*value.inner()),
        LiteralValue::Int(value) => Value::Int(*value.inner()),
        LiteralValue::Double(value) => Value::Double(*value.inner()),
        LiteralValue::String(value) => value.inner().to_owned().into(),
        LiteralValue::UInt(_) | LiteralValue::Bytes(_) => {
            return Err("objects hold no uint and no bytes; write an int or a string".to_owned());
        }
    })
}

fn regex(pattern: &IdedExpr) -> Result<Box<Pattern>, String> {
    let Expr::Literal(LiteralValue::String(pattern)) = &pattern.expr else {
        return Err("a regular expression must be written out as a string".to_owned());
    };
    Pattern::compile(pattern.inner()).map(Box::new).map_err(|error| {
        format!("bad regular expression: {}", error.to_string().lines().last().unwrap_or_default())
    })
}

impl Node {
    /// Adds the top-level fields of `object` that it reads, or `*` if it passes `object` on.
    pub(super) fn collect_reads(&self, reads: &mut BTreeSet<String>) {
        let field = match self {
            Self::Variable(0) => Some("*"),
            Self::Has { of, field } if matches!(**of, Self::Variable(0)) => Some(field.as_str()),
            Self::Access { of, .. } if matches!(**of, Self::Variable(0)) => self.field(),
            _ => None,
        };
        match field {
            Some(field) => drop(reads.insert(field.to_owned())),
            None => self.children().into_iter().for_each(|child| child.collect_reads(reads)),
        }
    }

    pub(super) fn literal(&self) -> Option<&Value<'static>> {
        if let Self::Literal(value) = self { Some(value) } else { None }
    }

    /// The name of the field that it selects.
    pub(super) fn field(&self) -> Option<&str> {
        let Self::Access { key, .. } = self else { return None };
        key.literal()?.text().ok()
    }

    pub(super) fn children(&self) -> Vec<&Self> {
        match self {
            Self::Literal(_) | Self::Variable(_) => vec![],
            Self::Access { of, key, .. } => vec![of, key],
            Self::Has { of, .. } | Self::Matches(of, _) | Self::Find(of, _) => vec![of],
            Self::List(items) => items.iter().map(|item| &item.node).collect(),
            Self::Map(entries) => {
                entries.iter().flat_map(|(key, value)| [key, &value.node]).collect()
            }
            Self::Logic { operands, .. } => operands.iter().collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::FindAll { text, most, .. } => vec![text, most],
            Self::Bind { value, body } => vec![value, body],
            Self::Each { range, body } | Self::EachPair { range, body } => match &**body {
                Macro::Quantify { test, .. } | Macro::ExistsOne(test) => vec![range, test],
                Macro::Collect { filter, item } => filter.iter().chain([&**range, item]).collect(),
            },
        }
    }
}
