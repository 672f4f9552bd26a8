//! Which owners have been told of which marks, and when.
//!
//! A notice counts for one object, one owner and one mark. An object that was kept in between has
//! a later mark than its notice, and so needs a new one.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;
use parking_lot::Mutex;
use sexton_core::{
    judge::Now,
    object::{Fingerprint, Uid},
    rule::{CheckedRule, Mode},
};
use tokio::sync::{Notify, watch};

use crate::state::{Deliveries, Document, Error, Store, Timeline};

/// Two processes hear the server's time to the second.
const CLOCK_RESOLUTION: Duration = Duration::from_secs(1);

pub(crate) struct Notices {
    rule_version: String,
    period: Duration,
    delivered: Mutex<BTreeMap<Fingerprint, Delivery>>,
    document: tokio::sync::Mutex<Document<Deliveries>>,
    /// By owner: for how many objects the last try has failed, and why.
    failures: Mutex<BTreeMap<String, (usize, String)>>,
    /// A sweep has made or confirmed the marks.
    pub surveyed: watch::Sender<()>,
    /// A sweep would have something new to do or to say.
    pub changed: Notify,
}

#[derive(Clone, Copy)]
pub(crate) struct Delivery {
    pub at: Timestamp,
    /// When the notice has run, in [`Now::elapsed`], which no clock that jumps can hasten.
    pub ripe: Duration,
}

/// What a notice is stored under.
pub(crate) fn addressed(uid: &Uid, owner: &str) -> Fingerprint {
    Uid::Other(format!("{uid} {owner}").into()).fingerprint()
}

impl Notices {
    /// `None` for a rule that gives no notice. One that only reports has nothing to give notice of.
    pub(crate) async fn load(
        rule: &CheckedRule,
        store: &Arc<dyn Store>,
        now: Now,
    ) -> Result<Option<Self>, Error> {
        let Some(period) = rule.notice.filter(|_| rule.mode == Mode::Delete) else {
            return Ok(None);
        };
        let mut document = Deliveries::document(store, &rule.name);
        let stored = document.load().await?.intact().filter(|it| it.rule_version == rule.version);
        let delivery = |(notice, at): (Fingerprint, Timestamp)| {
            let served = Duration::try_from(now.wall.duration_since(at)).unwrap_or_default();
            let left = (period + CLOCK_RESOLUTION).saturating_sub(served).min(period);
            (notice, Delivery { at, ripe: now.elapsed + left })
        };
        let delivered = stored.unwrap_or_default().delivered.0.into_iter().map(delivery);
        Ok(Some(Self {
            rule_version: rule.version.clone(),
            period,
            delivered: Mutex::new(delivered.collect()),
            document: document.into(),
            failures: Mutex::default(),
            surveyed: watch::Sender::default(),
            changed: Notify::new(),
        }))
    }

    /// For an object that has been marked since `marked`.
    pub(crate) fn delivery(&self, notice: Fingerprint, marked: Timestamp) -> Option<Delivery> {
        self.delivered.lock().get(&notice).copied().filter(|delivery| delivery.at >= marked)
    }

    pub(crate) fn record(&self, notice: Fingerprint, now: Now) {
        let delivery = Delivery { at: now.wall, ripe: now.elapsed + self.period };
        self.delivered.lock().insert(notice, delivery);
        self.changed.notify_one();
    }

    pub(crate) fn forget_all_but(&self, needed: &BTreeSet<Fingerprint>) {
        self.delivered.lock().retain(|notice, _| needed.contains(notice));
    }

    /// A delivery that is not saved is only made again.
    pub(crate) async fn save(&self) -> Result<(), Error> {
        let mut document = self.document.lock().await;
        let times = self.delivered.lock().iter().map(|(notice, it)| (*notice, it.at)).collect();
        let all =
            Deliveries { rule_version: self.rule_version.clone(), delivered: Timeline(times) };
        document.save_or_remove(Some(&all).filter(|all| !all.delivered.0.is_empty())).await
    }

    pub(crate) fn change_failures(
        &self,
        change: impl FnOnce(&mut BTreeMap<String, (usize, String)>),
    ) {
        let before = self.failure();
        change(&mut self.failures.lock());
        if self.failure() != before {
            self.changed.notify_one();
        }
    }

    /// How many notices have failed, and why the first did.
    pub(crate) fn failure(&self) -> Option<(usize, String)> {
        let failures = self.failures.lock();
        let (_, reason) = failures.values().next()?;
        Some((failures.values().map(|(count, _)| count).sum(), reason.clone()))
    }
}

/// When the grace and the notice are both over, for an object that was marked and told then.
pub(crate) fn ripe_at(rule: &CheckedRule, marked: Timestamp, told: Timestamp) -> Timestamp {
    let after = |time: Timestamp, wait| time.saturating_add(wait).unwrap_or(Timestamp::MAX);
    after(marked, rule.grace).max(rule.notice.map_or(marked, |notice| after(told, notice)))
}
