//! The one way to a delete.
//!
//! A *sweep* takes the orphans that the cache nominates through the [stages] to a DELETE. A *term* is
//! one rule's time under one leadership: it loads the rule's stored state and runs its sweeps. The
//! operator and `clean` differ only in when they start one.

mod after;
mod context;
mod going;
mod memory;
mod pipeline;
mod recent_deletes;
mod retries;
mod rule_state;
mod send;
mod settings;
mod stages;
mod term;

pub(crate) use context::Context;
pub(crate) use memory::SweepMemory;
pub(crate) use rule_state::RuleState;
pub(crate) use settings::OwnerSettings;
pub use settings::Settings;
pub(crate) use stages::Suspension;
pub(crate) use term::Term;
