//! What owners are told about a rule's objects, and what everyone can look up.
//!
//! ```text
//! marks ─describe─▶ owners and costs ─announce─▶ Events and digests ─▶ notices ─▶ a sweep may go on
//!                          └─▶ upcoming: the list of `sexton status RULE`, and the gauges
//! ```

mod announce;
mod deliveries;
mod describe;
mod news;

pub(crate) use announce::Announcer;
pub(crate) use deliveries::{Notices, addressed, ripe_at};
pub(crate) use describe::Descriptions;
pub(crate) use news::DigestFeed;
