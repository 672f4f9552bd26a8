//! Which names have lost a keeper since the last survey.
//!
//! A target that had a keeper then, and has lost none, has one still. Asking this small set spares
//! a survey the look-up among all keepers, which in a large index is a cache miss for each target.

use std::collections::HashSet;

use crate::object::{Key, hash};

/// A standby takes no surveys, so there must be a limit.
const MOST: usize = 10_000;

#[derive(Debug, Default)]
pub(super) struct LostKeepers(HashSet<u64>);

impl LostKeepers {
    pub(super) fn add(&mut self, key: &Key) {
        if !self.is_full() {
            self.0.insert(hash(key.name()));
        }
    }

    pub(super) fn may_include(&self, key: &Key) -> bool {
        !self.0.is_empty() && (self.is_full() || self.0.contains(&hash(key.name())))
    }

    fn is_full(&self) -> bool {
        self.0.len() >= MOST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_knows_names_in_any_namespace_until_it_is_full_and_then_admits_to_all() {
        let mut lost_keepers = LostKeepers::default();
        let key = |n: usize| Key::new("a", &n.to_string());
        assert!(!lost_keepers.may_include(&key(1)));
        (1..MOST).for_each(|n| lost_keepers.add(&key(n)));
        assert!(
            lost_keepers.may_include(&Key::new("b", "1")) && !lost_keepers.may_include(&key(0))
        );
        (MOST..2 * MOST).for_each(|n| lost_keepers.add(&key(n)));
        assert!(lost_keepers.may_include(&key(0)) && lost_keepers.0.len() == MOST);
    }
}
