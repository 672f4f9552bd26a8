//! Why an object could not be judged.

use crate::text::BrokenTable;

/// Stands in an object for a value that must not be seen. An expression that reads it fails.
pub const HIDDEN: &str = "<HIDDEN_BY_SEXTON>";

/// An expression failed on one object. The text names types and keys, never values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub String);

impl Failure {
    pub(crate) fn no_key(key: &str) -> Self {
        let key: String = key.chars().take(100).collect();
        Self(format!("no such key {key:?}; use .? and orValue() for what may be absent"))
    }
}

impl From<BrokenTable> for Failure {
    fn from(broken: BrokenTable) -> Self {
        Self(broken.to_string())
    }
}
