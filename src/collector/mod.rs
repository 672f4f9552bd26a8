//! The engine: a loop for each rule, and the supervisor of them all.
//!
//! From the top down, each part uses only those below it:
//!
//! | part | job |
//! |---|---|
//! | `supervisor`, `rule_objects` | start, replace and stop the rules |
//! | `clean` | the objects that a person has chosen |
//! | `rule_loop` | one rule's life: wait for its kinds, fill its cache, wait to lead |
//! | `term` | one rule while this process leads: when to sweep |
//! | `sweep` | the pipeline from the cache's nominations to their deletes |
//! | `announce` | delivers the notices |
//! | `after` | what follows a delete |
//! | `snapshots` | which snapshots count, and when each is removed |
//! | `stages` | the steps of a delete, each of which takes what only the one before can make |
//! | `cache`, `live`, `search` | what the reflectors have seen, and what is so now |
//! | `rule_state`, `orders`, `reporter` | what is stored, what people ask, what they are told |
//! | `owners`, `upcoming` | whose each marked object is, and the list of what goes next |
//!
//! The world is reached through [`World`] and nothing else, so a simulation can run all of this
//! unchanged. [`scan`] asks the same judge once, and deletes nothing.

mod after;
mod announce;
mod binding;
mod busy;
mod cache;
pub(crate) mod clean;
mod context;
mod kinds;
pub(crate) mod kubectl;
mod live;
mod notices;
mod orders;
mod owners;
mod ownership;
mod pace;
mod pause_timer;
mod recent_deletes;
mod report;
mod reporter;
mod rule_loop;
mod rule_objects;
mod rule_state;
pub mod scan;
mod search;
mod slips;
mod snapshots;
mod stages;
mod status_writer;
mod supervisor;
mod sweep;
mod tally;
mod term;
mod upcoming;
mod world;

#[cfg(test)]
pub(crate) use after::STATUS_KEPT_ONLY_BY;
pub(crate) use after::{Restoration, keeps_status};
pub use after::{Restored, Restorer, restore};
pub use binding::Binding;
pub use busy::inspect_nodes;
pub use rule_objects::RuleObjects;
pub use supervisor::{Collector, Rules};
pub(crate) use world::Options;
pub use world::{Settings, World};
