//! Why an object is stuck, and what to do about it.

use serde::Serialize;

use crate::scan::terminating::Terminating;

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct StuckCause {
    pub reason: String,
    /// What would be left behind or lost if the command were run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<String>,
    /// For a POSIX shell.
    pub command: String,
}

impl StuckCause {
    /// The cause that holds `object`, as a cause for what waits for that.
    pub(super) fn within(self, relation: &str, object: &Terminating) -> Self {
        Self { reason: format!("{relation} {}: {}", object.title(), self.reason), ..self }
    }
}
