//! What owners are told about a rule's objects, and what everyone can look up.
//!
//! ```text
//! marks ─describe─▶ owners and costs ─announce─▶ Events and digests ─▶ notices ─▶ a sweep may go on
//!                          └─▶ upcoming: the list of `sexton status RULE`, and the gauges
//! ```

mod describe;
mod news;

pub(super) use describe::{Description, Descriptions};
use jiff::Timestamp;
pub(super) use news::NewsFeed;

use crate::rule::Plan;

/// When the grace and the notice are both over, for an object that was marked and told then.
pub(super) fn ripe_at(plan: &Plan, marked: Timestamp, told: Timestamp) -> Timestamp {
    let after = |time: Timestamp, wait| time.saturating_add(wait).unwrap_or(Timestamp::MAX);
    after(marked, plan.grace).max(plan.notice.map_or(marked, |notice| after(told, notice)))
}
