//! What people write: YAML and JSON files, lengths of time, and names with slips in them.

mod json;
mod period;
mod suggest;
pub mod yaml;

pub use json::Verbatim;
pub use period::Period;
pub use suggest::hint;
pub(crate) use suggest::near_field;
