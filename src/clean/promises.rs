//! Until when one operator's notices keep their objects.
//!
//! A delivery is stored under the object and its owner together, and `clean` may not know the owner
//! as the operator does. So the dates are taken from the list that `sexton status RULE` prints.

use std::{collections::BTreeMap, fmt, sync::Arc};

use jiff::Timestamp;
use sexton_core::object::{Fingerprint, Uid};

use crate::state::{Deliveries, Error, Marks, Store, Upcoming};

pub(super) struct Promises(BTreeMap<Fingerprint, Promise>);

/// Of two, the greater lasts longer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Promise {
    Until(Timestamp),
    /// The notice is on its way, or the list has no room for the object.
    Undated,
}

impl Promises {
    pub(super) async fn read(store: &Arc<dyn Store>, rules: &[String]) -> Result<Self, Error> {
        let mut all = BTreeMap::new();
        for rule in rules {
            for (object, promise) in of_rule(store, rule).await? {
                let known = all.entry(object).or_insert(promise);
                *known = promise.max(*known);
            }
        }
        Ok(Self(all))
    }

    pub(super) fn running(&self, uid: &Uid, now: Timestamp) -> Option<Promise> {
        self.0.get(&uid.fingerprint()).copied().filter(|promise| *promise > Promise::Until(now))
    }
}

async fn of_rule(
    store: &Arc<dyn Store>,
    rule: &str,
) -> Result<BTreeMap<Fingerprint, Promise>, Error> {
    let deliveries = Deliveries::document(store, rule).load().await?.intact();
    // What an earlier version of the rule has promised, the operator no longer keeps either.
    let is_current =
        |version: &str| deliveries.as_ref().is_none_or(|it| it.rule_version == version);
    let marks = Marks::document(store, rule).load().await?.intact();
    let marks = marks.filter(|it| is_current(&it.rule_version)).unwrap_or_default();
    let upcoming = Upcoming::document(store, rule).load().await?.intact();
    let upcoming = upcoming.filter(|it| is_current(&it.rule_version)).unwrap_or_default();

    let marked = marks.marks.0.into_keys().map(|object| (object, Promise::Undated));
    let listed = upcoming.objects.iter().map(|it| {
        (it.uid.fingerprint(), it.earliest_delete.map_or(Promise::Undated, Promise::Until))
    });
    let mut promises = BTreeMap::from_iter(marked);
    promises.extend(listed);
    Ok(promises)
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Until(date) => write!(f, "until {date:.0}"),
            Self::Undated => f.write_str("until a date that it has not published"),
        }
    }
}
