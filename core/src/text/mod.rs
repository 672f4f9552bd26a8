//! What people write: YAML and JSON files, tables of names, lengths of time, and misspelt names.

mod json;
mod period;
mod suggest;
mod table;
pub mod yaml;

pub use json::Verbatim;
pub use period::Period;
pub use suggest::hint;
pub(crate) use suggest::near_field;
pub use table::{BrokenTable, Table};
