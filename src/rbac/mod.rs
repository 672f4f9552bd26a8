//! The least permissions that rules need, for the operator and for the people who work with it.

#[cfg(test)]
mod chart_table;
mod needs;
pub(crate) mod owners;
mod policy;

pub(crate) use needs::{ANY, Need};
pub use needs::{Purpose, needs};
pub(crate) use policy::{Grant, Manifest, Policy};
