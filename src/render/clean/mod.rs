//! What `clean` shows before it asks, and when it is done.

mod operators;
mod preview;
mod summary;

pub(crate) use operators::tell_of_operators;
pub(crate) use preview::Preview;
pub(crate) use summary::{Summary, Words};
