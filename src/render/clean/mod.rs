//! What `clean` shows before it asks, and when it is done.

mod preview;
mod summary;

pub(crate) use preview::Preview;
pub(crate) use summary::{Summary, Words};
