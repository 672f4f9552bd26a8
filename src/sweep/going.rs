//! The targets that are on their way to a delete, under any rule.
//!
//! An object with two owners goes only with the last. Without this, two deletes at once would each
//! count on the other's target to stay.

use std::collections::HashMap;

use parking_lot::Mutex;
use sexton_core::object::Uid;

#[derive(Default)]
pub(crate) struct Going(Mutex<HashMap<Uid, usize>>);

/// Counts some targets as going for as long as it exists.
pub(super) struct Entered<'a>(&'a Going, Vec<Uid>);

impl Going {
    pub(super) fn enter(&self, targets: Vec<Uid>) -> Entered<'_> {
        let mut all = self.0.lock();
        targets.iter().for_each(|uid| *all.entry(uid.clone()).or_default() += 1);
        Entered(self, targets)
    }

    pub(super) fn contains(&self, uid: &Uid) -> bool {
        self.0.lock().contains_key(uid)
    }
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        let mut all = self.0.0.lock();
        self.1.iter().for_each(|uid| _ = all.entry(uid.clone()).and_modify(|count| *count -= 1));
        all.retain(|_, count| *count > 0);
        all.shrink_to_fit();
    }
}
