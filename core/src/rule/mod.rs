//! Rules: what users write, and the checked form that the engine runs.
//!
//! A [`Rule`] is plain data, from a file, the cluster or [`builtin`]. Checking it against the
//! command line's [`Overrides`] gives a [`CheckedRule`], or says which field is [`Invalid`].

mod admit;
pub mod builtin;
mod checked;
#[cfg(test)]
mod crd;
mod file;
#[cfg(test)]
mod fuzz;
mod overrides;
mod schema;
mod spec;
mod spelling;
mod subject;

pub use admit::{admit, namesake};
pub use checked::WORKLOADS;
pub use checked::{Brake, CheckedRule, Invalid, Keeper, expr};
pub(crate) use checked::{Join, Newest};
pub use file::{Definition, FileError, files_at, load, parse, parse_keepers};
pub use overrides::{BrakeOverride, Overrides, RuleOverride, SnapshotOverride};
pub use schema::{Schemas, Slips};
pub use spec::{KeeperSpec, Mode, Propagation, Rule, RuleStatus, SnapshotSpec};
pub use subject::Subject;
