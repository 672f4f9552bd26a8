//! Backs off from an object that something makes again after each delete.

use std::{collections::HashMap, time::Duration};

use crate::object::{Key, hash};

/// A name may come back this often by chance.
const FREE_DELETES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_secs(60);
const LONGEST_WAIT: Duration = Duration::from_secs(6 * 60 * 60);
/// A name that has stayed away this long after its wait starts afresh.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(60 * 60);

/// Recent deletes by name. Times are [`super::Now::elapsed`].
#[derive(Debug, Default)]
pub struct RecreateBackoff(HashMap<u64, DeletedName>);

#[derive(Debug, Default)]
struct DeletedName {
    deletes: u32,
    wait_ends: Duration,
}

impl RecreateBackoff {
    pub fn deleted(&mut self, key: &Key, now: Duration) {
        let name = self.0.entry(hash(key.as_str())).or_default();
        name.deletes = name.deletes.saturating_add(1);
        let doublings = name.deletes.checked_sub(FREE_DELETES);
        let wait =
            doublings.map(|n| FIRST_WAIT.saturating_mul(2_u32.saturating_pow(n)).min(LONGEST_WAIT));
        name.wait_ends = now + wait.unwrap_or_default();
    }

    /// How often the name was deleted, if it must be left alone for now.
    pub fn holds_off(&self, key: &Key, now: Duration) -> Option<u32> {
        self.0.get(&hash(key.as_str())).filter(|name| now < name.wait_ends).map(|name| name.deletes)
    }

    /// `round` is how long the rule takes to delete an object that is back.
    pub fn forget_old(&mut self, now: Duration, round: Duration) {
        self.0.retain(|_, name| now < name.wait_ends + round + FORGOTTEN_AFTER);
    }
}
