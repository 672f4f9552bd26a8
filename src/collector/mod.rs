//! The engine: a loop for each rule, and the supervisor of them all.
//!
//! ```text
//! watch ─▶ judge ─▶ mark ─▶ brake ─▶ read target ─▶ journal ─▶ read keepers ─▶ delete ─▶ look again
//!                    Due   Cleared      Read         Copied       Proved
//! ```
//! Each of the `stages` takes the type that only the one before it can make. The only other delete
//! is that of a machine's Node, in `nodes`. The world is reached
//! through what is in [`World`] and nothing else, so a simulation can run all of this unchanged.

mod binding;
mod books;
mod context;
mod desk;
mod duty;
mod live;
mod look_again;
mod nodes;
mod report;
mod restore;
mod rule_loop;
mod rule_objects;
pub mod scan;
mod stages;
mod supervisor;
mod sweep;
mod view;
mod voice;
mod watches;

pub use binding::Binding;
pub use context::{Settings, World};
pub use nodes::inspect_nodes;
pub use restore::{Restored, Restorer, restore};
pub use rule_objects::RuleObjects;
pub use supervisor::{Collector, Rules};
