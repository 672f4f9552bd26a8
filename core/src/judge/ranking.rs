//! Where each target stands among its siblings.

use std::collections::HashMap;

use super::{Facts, facts::Rank};
use crate::object::Key;

/// The sorted orders of each group.
#[derive(Debug, Default)]
pub(super) struct Ranking(HashMap<Key, Vec<i64>>);

/// A sibling on its way out must not push another off the list.
fn counted(facts: &Facts) -> Option<&Rank> {
    facts.rank.as_deref().filter(|_| !facts.terminating)
}

impl Ranking {
    pub(super) fn add(&mut self, facts: &Facts) {
        let Some(rank) = counted(facts) else { return };
        let orders = self.0.entry(rank.group.clone()).or_default();
        orders.insert(orders.partition_point(|order| *order <= rank.order), rank.order);
    }

    pub(super) fn remove(&mut self, facts: &Facts) {
        let Some(rank) = counted(facts) else { return };
        let Some(orders) = self.0.get_mut(&rank.group) else { return };
        if let Ok(at) = orders.binary_search(&rank.order) {
            orders.remove(at);
        }
        if orders.is_empty() {
            self.0.remove(&rank.group);
        }
    }

    /// Strictly newer, so that ties keep.
    pub(super) fn newer_than(&self, rank: &Rank) -> usize {
        let orders = self.0.get(&rank.group).map_or(&[][..], Vec::as_slice);
        orders.len() - orders.partition_point(|order| *order <= rank.order)
    }
}
