//! Rule objects: they start, change and stop beside the rules that the process was given.

mod known;
mod status;
mod writer;

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
    sync::Arc,
};

use futures::StreamExt;
use tokio::sync::watch;

use self::known::{Known, Ownership};
use super::Rules;
use crate::{
    rule::{Overrides, Plan, Rule},
    source::{Change, Error, Query, Source, cluster::Cluster},
    state::{Leadership, RuleReport},
};

type Catalog = BTreeMap<String, Known>;

pub struct RuleObjects {
    pub cluster: Cluster,
    pub instance: String,
    /// The built-in rules and those from files.
    pub fixed: Vec<Arc<Plan>>,
    pub overrides: Overrides,
    pub leadership: Leadership,
}

impl RuleObjects {
    /// Keeps `rules` up with the cluster, and the objects' status up with `reports`.
    pub async fn serve(
        &self,
        rules: &watch::Sender<Rules>,
        reports: watch::Receiver<BTreeMap<String, RuleReport>>,
    ) -> Infallible {
        let (catalog, seen) = watch::channel(Catalog::new());
        tokio::select! {
            never = self.follow(&catalog, rules) => never,
            never = self.write_statuses(seen, reports), if !self.overrides.dry_run => never,
        }
    }

    async fn follow(
        &self,
        catalog: &watch::Sender<Catalog>,
        rules: &watch::Sender<Rules>,
    ) -> Infallible {
        let mut changes = self.cluster.observe(&Query::new(&Rule::object_kind(), ""));
        let (mut known, mut outage) = (Catalog::new(), Outage::default());
        // What the latest list has not shown. It is gone only once that list is known to be whole.
        let (mut unlisted, mut is_listing) = (BTreeSet::new(), false);
        while let Some(change) = changes.next().await {
            match change {
                Change::Listing => (unlisted, is_listing) = (known.keys().cloned().collect(), true),
                Change::Put(object) if !object.is_terminating() => {
                    let name = object.name().to_owned();
                    unlisted.remove(&name);
                    let now = self.take_in(&object, known.get(&name));
                    known.insert(name, now);
                }
                Change::Put(object) | Change::Gone(object) => drop(known.remove(object.name())),
                Change::Live => {
                    outage.end();
                    known.retain(|name, _| !unlisted.remove(name));
                    is_listing = false;
                }
                // Rules run on through an outage, but not when no edit could ever reach them.
                Change::Broken(error) => {
                    outage.note(&error);
                    if error.is_not_served() || matches!(error, Error::Refused(_)) {
                        known.clear();
                    }
                    is_listing = false;
                }
            }
            // Rules that start together share their lists.
            if !is_listing {
                rules.send_replace(self.rules(&known));
                catalog.send_replace(known.clone());
            }
        }
        std::future::pending().await
    }

    fn rules(&self, known: &Catalog) -> Rules {
        let fixed = self.fixed.iter().map(|plan| (plan.name.to_string(), Ok(plan.clone())));
        let runs = |rule: &Known| match rule.ownership {
            Ownership::Ours => true,
            // A dry run can claim nothing, and harm nothing.
            Ownership::Unclaimed => self.overrides.dry_run,
            Ownership::Theirs(_) => false,
        };
        let objects = known.iter().filter(|(_, rule)| runs(rule) && !rule.is_namesake);
        objects.map(|(name, rule)| (name.clone(), rule.plan.clone())).chain(fixed).collect()
    }
}

/// Says once that the Rules cannot be seen, however long that lasts.
#[derive(Default)]
struct Outage {
    failures: u32,
    /// Whether what was said is that the CRD is missing.
    said: Option<bool>,
}

impl Outage {
    fn note(&mut self, error: &Error) {
        self.failures = self.failures.saturating_add(1);
        let is_missing = error.is_not_served();
        // A watch that mends at once is not worth a word.
        if (!is_missing && self.failures == 1) || self.said.replace(is_missing) == Some(is_missing)
        {
            return;
        }
        let reason = error.to_string();
        if is_missing {
            tracing::info!(action = "cluster-rules", reason, "the Rule CRD is not installed");
        } else {
            tracing::warn!(
                action = "cluster-rules",
                reason,
                "changes to Rule objects are not seen"
            );
        }
    }

    fn end(&mut self) {
        if std::mem::take(self).said.is_some() {
            tracing::info!(action = "cluster-rules", "Rule objects are watched");
        }
    }
}
