//! Sexton's JSON log lines, and patterns to pick them by.

use std::fmt;
use std::ops::Deref;

use serde_json::Value;

use crate::Object;

/// One line of the log. Index it as JSON: `sweep["deleted"]`.
#[derive(Clone, Debug)]
pub struct Line {
    raw: String,
    json: Value,
}

impl Line {
    pub(crate) fn parse(raw: &str) -> Self {
        Self { raw: raw.to_owned(), json: serde_json::from_str(raw).unwrap_or_default() }
    }

    /// A text field; empty if the line has none, or is not JSON.
    pub fn text(&self, field: &str) -> &str {
        self.json[field].as_str().unwrap_or_default()
    }

    /// Whether it is written only when the log level is `debug` or finer.
    pub fn is_debug(&self) -> bool {
        matches!(self.text("level"), "DEBUG" | "TRACE")
    }
}

impl Deref for Line {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.json
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.raw)
    }
}

/// The lines with this `action`. Where a pattern is expected, the bare action does as well.
pub fn line(action: &str) -> Pattern {
    Pattern::default().field("action", action)
}

/// Picks log lines. The default picks all.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    fields: Vec<(String, Value)>,
    phrases: Vec<String>,
}

impl Pattern {
    /// Only lines in which `name` has this value.
    #[must_use]
    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields.push((name.to_owned(), value.into()));
        self
    }

    /// Only lines of this rule.
    #[must_use]
    pub fn rule(self, rule: &str) -> Self {
        self.field("rule", rule)
    }

    /// Only lines about this very object, by uid.
    #[must_use]
    pub fn about(self, object: &Object) -> Self {
        self.field("name", object.name()).field("uid", object.uid())
    }

    /// Only lines whose `reason` or `message` contains `phrase`.
    #[must_use]
    pub fn saying(mut self, phrase: &str) -> Self {
        self.phrases.push(phrase.to_owned());
        self
    }

    /// Whether it picks `line`.
    pub fn matches(&self, line: &Line) -> bool {
        let says = |phrase: &String| {
            line.text("reason").contains(phrase) || line.text("message").contains(phrase)
        };
        self.fields.iter().all(|(name, value)| line[name] == *value)
            && self.phrases.iter().all(says)
    }
}

impl From<&str> for Pattern {
    fn from(action: &str) -> Self {
        line(action)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = (self.fields.iter()).map(|(name, value)| format!("{name}={value}"));
        let phrases = self.phrases.iter().map(|it| format!("saying {it:?}"));
        f.write_str(&fields.chain(phrases).collect::<Vec<_>>().join(" "))
    }
}
