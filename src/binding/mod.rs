//! A rule as it meets one cluster.
//!
//! To *bind* a rule is to find out which of its kinds are served, and so what must be listed for it.
//! A *search* lists every kind, for keepers that may be of any. A *slip* is a misspelt kind or field.

pub(crate) mod any_kind;
mod bound;
mod busy;
mod cpu_budget;
pub(crate) mod ownership;
mod search;
pub(crate) mod slips;

pub(crate) use bound::Binding;
pub(crate) use busy::{Busy, inspect, why_busy};
pub(crate) use cpu_budget::{CpuBudget, SlowLane};
pub(crate) use search::{Searches, complete};
