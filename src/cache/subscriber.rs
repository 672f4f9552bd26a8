//! A *subscriber* is one rule's interest in one reflector. It passes each change on to the rule.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use jiff::Timestamp;
use parking_lot::Mutex;
use sexton_core::{
    judge::{Counts, Judge, Projection, Side, Target},
    object::{Key, Object, Scope},
    rule::CheckedRule,
};
use tokio::sync::watch;

use super::entry::SubscriberId;
use crate::{
    binding::CpuBudget,
    source::{Clock, Error, Query},
};

/// What a rule's subscribers write and its sweeps read.
pub(super) struct RuleView {
    pub rule: Arc<CheckedRule>,
    pub target_scope: Scope,
    pub budget: Arc<CpuBudget>,
    pub clock: Arc<dyn Clock>,
    pub conclusions: Mutex<Conclusions>,
    /// Sent with every change of the conclusions.
    pub health: watch::Sender<WatchHealth>,
}

pub(super) struct Conclusions {
    pub judge: Judge,
    /// Targets of which live reads know more than the store: that one is deleted (`None`), or
    /// that `confirm` keeps it. Each stands until the watch brings news of that target.
    pub corrections: HashMap<Key, Option<Target>>,
    pub all_kept: Option<AllKept>,
}

/// The last survey found every target kept. Another would too, until the evidence changes or a
/// target comes of age, and an idle operator need not go through its stores for that.
pub(super) struct AllKept {
    pub counts: Counts,
    pub revision: u64,
    pub until: Timestamp,
}

#[derive(Default)]
pub(super) struct WatchHealth {
    /// The subscribers whose watch's last word was a failure.
    pub failing: Vec<SubscriberId>,
    /// How often a watch has failed or started over, or the list of a cloud has failed.
    pub breaks: u64,
    pub has_lost_a_kind: bool,
    /// A reflector has crashed, or has no room for a slow rule.
    pub has_lost_a_subscriber: bool,
}

pub(super) struct Subscriber {
    pub id: SubscriberId,
    pub side: Side,
    pub query: Query,
    pub rule: Weak<RuleView>,
}

impl Subscriber {
    pub(super) fn is_wanted(&self) -> bool {
        self.rule.strong_count() > 0
    }

    pub(super) fn is_slow(&self) -> bool {
        self.rule.upgrade().is_some_and(|rule| rule.budget.is_slow())
    }

    pub(super) async fn project(&self, object: &Object) -> Option<Projection> {
        let rule = self.rule.upgrade()?;
        rule.budget.run(|| Projection::of(&rule.rule, rule.target_scope, self.side, object)).await
    }

    /// The store is about to hold `new` instead of `old`.
    pub(super) fn update(&self, key: &Key, old: Option<&Projection>, new: Option<&Projection>) {
        let Some(rule) = self.rule.upgrade().filter(|_| old.or(new).is_some()) else { return };
        let mut conclusions = rule.conclusions.lock();
        match self.side {
            Side::Target => {
                let [old, new] = [old, new].map(|it| it.and_then(Projection::as_target));
                conclusions.update_target(key, old, new);
            }
            Side::Linked(at) => {
                if let Some(now) = rule.clock.now() {
                    conclusions.judge.marks.set_time(now);
                }
                let [old, new] = [old, new].map(|it| it.and_then(Projection::as_linked));
                conclusions.judge.update_linked(at, key, old, new);
            }
        }
        drop(conclusions);
        rule.health.send_modify(|_| {});
    }

    pub(super) fn listing(&self) {
        if let Some(rule) = self.rule.upgrade() {
            rule.conclusions.lock().judge.evidence.listing(self.side, self.namespace());
            rule.health.send_if_modified(|health| {
                health.breaks += u64::from(!self.query.kind.is_cloud());
                false
            });
        }
    }

    /// The rule cannot trust what it has read here, or with `None` it can again.
    pub(super) fn set_failure(&self, failure: Option<&Error>) {
        let Some(rule) = self.rule.upgrade() else { return };
        let trouble = failure.map(|error| error.to_string().into());
        rule.conclusions.lock().judge.evidence.set_trouble(self.side, self.namespace(), trouble);
        rule.health.send_modify(|health| {
            health.breaks += u64::from(failure.is_some());
            health.failing.retain(|id| *id != self.id);
            // A cloud mends only when it is listed again, so there is no waiting for that.
            if let Some(error) = failure.filter(|_| !self.query.kind.is_cloud()) {
                health.failing.push(self.id);
                health.has_lost_a_kind |= error.is_not_served();
            }
        });
    }

    fn namespace(&self) -> Option<&str> {
        self.query.namespace.as_deref()
    }
}

/// However a subscriber ends, even by a panic, its rule must not trust a cache that has frozen.
impl Drop for Subscriber {
    fn drop(&mut self) {
        let reason = format!("the watch on {} is being started again", self.query.kind);
        self.set_failure(Some(&Error::Unavailable(reason)));
        if let Some(rule) = self.rule.upgrade() {
            rule.health.send_modify(|health| health.has_lost_a_subscriber = true);
        }
    }
}

impl Conclusions {
    fn update_target(&mut self, key: &Key, stored: Option<&Target>, new: Option<&Target>) {
        if let (Some(Some(corrected)), Some(new)) = (self.corrections.get(key), new)
            && corrected.facts.has_version_of(&new.facts)
        {
            return;
        }
        let corrected = self.corrections.remove(key);
        let old = corrected.as_ref().map_or(stored, Option::as_ref);
        self.judge.update_target(key, old.map(|it| &it.facts), new.map(|it| &it.facts));
    }

    /// Replaces what is known of a target that the store holds as `stored`.
    pub(super) fn correct(&mut self, key: &Key, stored: &Target, new: Option<Target>) {
        let old = self.corrections.get(key).map_or(Some(stored), Option::as_ref);
        self.judge.update_target(key, old.map(|it| &it.facts), new.as_ref().map(|it| &it.facts));
        self.corrections.insert(key.clone(), new);
    }
}
