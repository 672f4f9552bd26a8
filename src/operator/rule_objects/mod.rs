//! Rule objects: they start, change and stop beside the rules that the process was given.

mod known;
mod status;
mod writer;

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
    sync::Arc,
    time::Duration,
};

use futures::StreamExt;
use sexton_core::rule::{CheckedRule, Overrides, Rule};
use tokio::sync::watch;

use self::{
    known::{Admission, Catalog, Known, Ownership},
    writer::StatusWriter,
};
use super::Rules;
use crate::{
    source::{Change, Error, Query, Source, cluster::Cluster},
    state::{Leadership, RuleReport, cluster::INSTANCE_LABEL},
    sweep::Suspension,
};

/// Rule objects that one instance runs. Those made later are refused.
const MOST_RULES: usize = 2_500;
/// Changes are passed on this often at the most, since each time costs by the number of rules.
const BETWEEN_ROUNDS: Duration = Duration::from_millis(50);
const LARGEST_ROUND: usize = 1_000;

pub(crate) struct RuleObjects {
    pub cluster: Cluster,
    pub instance: String,
    /// The built-in rules and those from files.
    pub fixed: Vec<Arc<CheckedRule>>,
    pub overrides: Overrides,
    pub leadership: Leadership,
}

impl RuleObjects {
    /// Tells `publish` of the rules whenever they change, and which of them must not delete
    /// because their objects cannot be read. Keeps the objects' status up with `reports`, if it
    /// `writes_status`.
    pub(crate) async fn run(
        &self,
        writes_status: bool,
        publish: impl Fn(Rules, Option<Suspension>),
        reports: watch::Receiver<BTreeMap<String, RuleReport>>,
    ) -> Infallible {
        let (catalog, seen) = watch::channel(Catalog::new());
        let writer = StatusWriter { cluster: &self.cluster, instance: &self.instance };
        tokio::select! {
            never = self.follow(writes_status, &catalog, publish) => never,
            never = writer.run(&self.leadership, seen, reports), if writes_status => never,
        }
    }

    async fn follow(
        &self,
        claims: bool,
        catalog: &watch::Sender<Catalog>,
        publish: impl Fn(Rules, Option<Suspension>),
    ) -> Infallible {
        let changes = self.cluster.observe(&Query::new(&Rule::object_kind(), ""));
        let mut rounds = changes.ready_chunks(LARGEST_ROUND);
        let (mut known, mut outage, mut refusal) = (Catalog::new(), Outage::default(), None);
        // What the latest list has not shown. It is gone only once that list is known to be whole.
        let (mut unlisted, mut is_listing) = (BTreeSet::new(), false);
        while let Some(round) = rounds.next().await {
            for change in round {
                tokio::task::coop::consume_budget().await;
                match change {
                    Change::Listing => {
                        (unlisted, is_listing) = (known.keys().cloned().collect(), true)
                    }
                    Change::Put(object) if !object.is_terminating() => {
                        let name = object.name().to_owned();
                        unlisted.remove(&name);
                        let now = Known::new(&object, known.get(&name), &self.admission());
                        known.insert(name, now);
                    }
                    Change::Put(object) | Change::Gone(object) => drop(known.remove(object.name())),
                    Change::Live => {
                        outage.end();
                        known.retain(|name, _| !unlisted.remove(name));
                        (is_listing, refusal) = (false, None);
                    }
                    // Rules run on through an outage, but not when no edit could ever reach them.
                    Change::Broken(error) => {
                        outage.note(&error);
                        match error {
                            _ if error.is_not_served() => known.clear(),
                            _ if error.is_refused() => refusal = Some(error.to_string()),
                            _ => {}
                        }
                        is_listing = false;
                    }
                }
            }
            // Rules that start together share their lists.
            if !is_listing {
                let admitted = within_limit(known.clone());
                let suspension = refusal.clone().map(|reason| Suspension {
                    rules: running(&admitted, claims).map(|(name, _)| name.clone()).collect(),
                    reason,
                });
                publish(self.rules(&admitted, claims), suspension);
                catalog.send_replace(admitted);
                tokio::time::sleep(BETWEEN_ROUNDS).await;
            }
        }
        std::future::pending().await
    }

    fn admission(&self) -> Admission<'_> {
        Admission { instance: &self.instance, fixed: &self.fixed, overrides: &self.overrides }
    }

    fn rules(&self, known: &Catalog, claims: bool) -> Rules {
        let fixed = self.fixed.iter().map(|rule| (rule.name.to_string(), Ok(rule.clone())));
        running(known, claims)
            .map(|(name, rule)| (name.clone(), rule.rule.clone()))
            .chain(fixed)
            .collect()
    }
}

fn running(known: &Catalog, claims: bool) -> impl Iterator<Item = (&String, &Known)> {
    let runs = move |rule: &Known| match rule.ownership {
        Ownership::Ours => true,
        // A dry run that writes nothing can claim nothing, and harm nothing.
        Ownership::Unclaimed => !claims,
        Ownership::Theirs(_) => false,
    };
    known.iter().filter(move |(_, rule)| runs(rule) && !rule.is_namesake)
}

/// Refuses the newest of too many, so that a flood of Rules cannot push out those that run.
fn within_limit(mut known: Catalog) -> Catalog {
    let is_ours = |rule: &&mut Known| !matches!(rule.ownership, Ownership::Theirs(_));
    let mut valid: Vec<_> =
        known.values_mut().filter(is_ours).filter(|it| it.rule.is_ok()).collect();
    valid.sort_by_key(|rule| rule.created);
    for rule in valid.into_iter().skip(MOST_RULES) {
        rule.rule = Err(format!(
            "an instance runs at most {MOST_RULES} Rules; remove some, or give this one to \
             another instance with the label {INSTANCE_LABEL}"
        ));
    }
    known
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

#[cfg(test)]
mod tests {
    use serde_json::json;
    use sexton_core::object::Object;

    use super::*;

    #[test]
    fn only_the_newest_of_too_many_rules_are_refused() {
        let admission = Admission { instance: "a", fixed: &[], overrides: &Overrides::default() };
        let rule = Object(json!({
            "apiVersion": "sexton.dev/v1alpha1", "kind": "Rule", "metadata": {"name": "rule"},
            "spec": {"target": {"kind": "ConfigMap"}, "age": {"min": "1h"}},
        }));
        let rule = Known::new(&rule, None, &admission);
        let made_at = |n: usize| {
            let created = jiff::Timestamp::from_second(10_000 - n as i64).ok();
            (n.to_string(), Known { created, ..rule.clone() })
        };
        let mut admitted = within_limit((0..MOST_RULES + 2).map(made_at).collect());
        admitted.retain(|_, rule| rule.rule.is_err());
        assert_eq!(admitted.keys().collect::<Vec<_>>(), ["0", "1"]);
    }
}
