//! Rules: what users write, and the checked form that the engine runs.
//!
//! A [`Rule`] is plain data, from a file, the cluster or [`builtin`]. Checking it against the
//! command line's [`Overrides`] gives a [`Plan`], or says which field is [`Invalid`].

mod admit;
pub mod builtin;
mod cloud;
pub mod crd;
mod duration;
pub mod expr;
mod file;
#[cfg(test)]
mod fuzz;
mod json;
mod kind;
mod namespaces;
mod overrides;
mod plan;

mod schema;
mod selector;
pub(crate) mod spec;
mod spelling;
mod suggest;
pub mod yaml;

pub use admit::{admit, namesake};
pub use cloud::CloudType;
pub(crate) use cloud::{CLUSTER_LABEL, Cloud, Loss, NAMESPACE_LABEL};
pub use duration::Period;
pub use file::{Definition, FileError, load, parse};
pub(crate) use file::{files_at, parse_keepers};
pub(crate) use json::Verbatim;
#[cfg(test)]
pub(crate) use kind::CLUSTER_SCOPED;
pub use kind::{Kind, Scope, Subject};
pub(crate) use namespaces::is_namespace_pattern;
pub use namespaces::{Namespaces, is_namespace_name};

pub use overrides::{BrakeOverride, Overrides, RuleOverride, SnapshotOverride};
#[cfg(test)]
pub(crate) use plan::WORKLOADS;
pub use plan::{Age, Brake, Invalid, Join, Keeper, Newest, Plan, Target};
pub(crate) use schema::Findings;
pub use schema::Schemas;
pub use selector::Selector;
pub use spec::{
    AgeSpec, BrakeSpec, Mode, NewestSpec, NodeSpec, Propagation, Rule, RuleStatus, Warmup,
};
pub use suggest::hint;
