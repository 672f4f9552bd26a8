//! `sexton run`: a loop for each rule, and the supervisor that starts, replaces and stops them.
//!
//! A rule's loop waits until its kinds are served, fills its cache, and sweeps on a schedule for as
//! long as this process leads. It reaches the world only through [`World`](crate::world::World), so
//! the simulation runs all of this unchanged.

mod pause_timer;
mod rule_loop;
mod rule_objects;
mod schedule;
mod status_writer;
mod supervisor;
mod upcoming;

pub(crate) use rule_objects::RuleObjects;
pub use rule_objects::Rules;
pub use supervisor::Operator;
