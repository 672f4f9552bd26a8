//! Rule objects: they start, change and stop beside the rules that the process was given.

mod known;
mod status;
mod writer;

use std::{collections::BTreeMap, convert::Infallible, sync::Arc, time::Duration};

use futures::StreamExt;
use kube::{
    ResourceExt,
    core::{ApiResource, NotUsed},
    runtime::{
        reflector::{ObjectRef, store::Writer},
        watcher::Event,
    },
};
use sexton_core::{
    object::Object,
    rule::{CheckedRule, Overrides, Rule},
};
use tokio::sync::watch;

use self::{
    known::{Admission, Catalog, Known, Ownership},
    writer::RuleStatusWriter,
};
use crate::{
    source::{Change, Query, Source, cluster::Cluster},
    state::{Leadership, RuleReport, cluster::INSTANCE_LABEL},
    sweep::Suspension,
};

/// Rule objects that one instance runs. Those made later are refused.
const MOST_RULES: usize = 2_500;
/// Changes are passed on this often at the most, since each time costs by the number of rules.
const BETWEEN_ROUNDS: Duration = Duration::from_millis(50);
const LARGEST_ROUND: usize = 1_000;

/// The rules that should run, by name. For an invalid one: what is wrong with it.
pub type Rules = BTreeMap<String, Result<Arc<CheckedRule>, String>>;

/// What the reflector stores for each Rule.
type Reflected = kube::core::Object<Known, NotUsed>;

pub(crate) struct RuleObjects {
    pub cluster: Cluster,
    pub instance: String,
    /// The built-in rules and those from files.
    pub fixed: Vec<Arc<CheckedRule>>,
    pub overrides: Overrides,
    pub leadership: Leadership,
    pub writes_status: bool,
}

impl RuleObjects {
    /// Tells `publish` of the rules whenever they change, and which of them must not delete
    /// because their objects cannot be read. Keeps the objects' status up with `reports`.
    pub(super) async fn run(
        &self,
        publish: impl Fn(Rules, Option<Suspension>),
        reports: watch::Receiver<BTreeMap<String, RuleReport>>,
    ) -> Infallible {
        let (catalog, seen) = watch::channel(Catalog::new());
        let writer = RuleStatusWriter { cluster: &self.cluster, instance: &self.instance };
        tokio::select! {
            never = self.follow(&catalog, publish) => never,
            never = writer.run(&self.leadership, seen, reports), if self.writes_status => never,
        }
    }

    async fn follow(
        &self,
        catalog: &watch::Sender<Catalog>,
        publish: impl Fn(Rules, Option<Suspension>),
    ) -> Infallible {
        let changes = self.cluster.observe(&Query::new(&Rule::object_kind(), ""));
        let mut rounds = changes.ready_chunks(LARGEST_ROUND);
        let resource = ApiResource::erase::<Rule>(&());
        let mut reflector = Writer::<Reflected>::new(resource.clone());
        let store = reflector.as_reader();
        let stored =
            |object: &Object| store.get(&ObjectRef::new_with(object.name(), resource.clone()));
        let reflect = |object: &Object| {
            let known =
                Known::new(object, stored(object).as_ref().map(|it| &it.spec), &self.admission());
            Reflected::new(object.name(), &resource, known)
        };
        let claims = self.writes_status;
        let mut outage = Outage::default();
        let mut is_listing = false;
        while let Some(round) = rounds.next().await {
            for change in round {
                tokio::task::coop::consume_budget().await;
                let events = match &change {
                    Change::Listing => vec![Event::Init],
                    Change::Put(it) if !it.is_terminating() && is_listing => {
                        vec![Event::InitApply(reflect(it))]
                    }
                    Change::Put(it) if !it.is_terminating() => vec![Event::Apply(reflect(it))],
                    Change::Put(it) | Change::Gone(it) => {
                        Vec::from_iter(stored(it).map(Arc::unwrap_or_clone).map(Event::Delete))
                    }
                    Change::Live if is_listing => vec![Event::InitDone],
                    Change::Broken(error) if error.is_not_served() => {
                        vec![Event::Init, Event::InitDone]
                    }
                    Change::Live | Change::Broken(_) => Vec::new(),
                };
                events.iter().for_each(|event| reflector.apply_watcher_event(event));
                is_listing = matches!(change, Change::Listing)
                    || is_listing && matches!(change, Change::Put(_));
                outage.note(&change);
            }
            // Rules that start together share their lists.
            if !is_listing {
                let known = store.state().into_iter().map(|it| (it.name_any(), it.spec.clone()));
                let admitted = within_limit(known.collect());
                let refusal = &outage.refusal;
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
    /// Rules run on through an outage, but not when no edit could ever reach them.
    refusal: Option<String>,
}

impl Outage {
    fn note(&mut self, change: &Change) {
        let error = match change {
            Change::Broken(error) => error,
            Change::Live => return self.end(),
            _ => return,
        };
        if error.is_refused() {
            self.refusal = Some(error.to_string());
        }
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
