//! What is wrong with a rule, and where.

use crate::text::BrokenTable;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {problem}")]
pub struct Invalid {
    /// A path such as `spec.keptBy[0].named`.
    pub field: String,
    pub problem: String,
}

impl Invalid {
    pub fn new(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self { field: field.into(), problem: problem.into() }
    }
}

impl From<BrokenTable> for Invalid {
    fn from(broken: BrokenTable) -> Self {
        Self::new("spec", broken.to_string())
    }
}
