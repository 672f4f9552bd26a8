//! Prometheus metrics. Labels hold rules, kinds, namespaces and fixed words, never the name of an object.

use std::{sync::atomic::AtomicU64, time::Duration};

use prometheus_client::{
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram, info::Info},
    registry::Registry,
};

use super::findings::{FindingGauges, MetricLabels};

const VERDICTS: [&str; 4] = ["keep", "orphan", "unknown", "terminating"];
const OUTCOMES: [&str; 5] = ["deleted", "gone", "would_delete", "contended", "failed"];
const RESTORES: [&str; 2] = ["restored", "needed"];
const STATES: [&str; 7] = ["active", "idle", "blind", "brake", "held", "paused", "invalid"];

pub struct Metrics {
    registry: Registry,
    objects: Family<MetricLabels, Gauge>,
    deletes: Family<MetricLabels, Counter>,
    restores: Family<MetricLabels, Counter>,
    state: Family<MetricLabels, Gauge>,
    waiting: Family<MetricLabels, Gauge>,
    interval: Family<MetricLabels, Gauge<f64, AtomicU64>>,
    sweep_time: Family<MetricLabels, Histogram>,
    last_success: Family<MetricLabels, Gauge>,
    journal: Family<MetricLabels, Gauge>,
    watch_up: Family<MetricLabels, Gauge>,
    requests: Family<MetricLabels, Counter>,
    leader: Gauge,
    findings: FindingGauges,
    undelivered: Family<MetricLabels, Gauge>,
    messages: Family<MetricLabels, Counter>,
}

fn of_rule(rule: &str) -> MetricLabels {
    vec![("rule", rule.to_owned())]
}

fn of_rule_and(rule: &str, label: &'static str, value: &str) -> MetricLabels {
    vec![("rule", rule.to_owned()), (label, value.to_owned())]
}

/// The labels of a rule's series, one for each value of `label`.
fn each(rule: &str, label: &'static str, values: &[&str]) -> Vec<MetricLabels> {
    values.iter().map(|value| of_rule_and(rule, label, value)).collect()
}

fn remove<M>(family: &Family<MetricLabels, M>, series: Vec<MetricLabels>) {
    series.iter().for_each(|labels| _ = family.remove(labels));
}

fn gauge_value(count: usize) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("sexton");
        let version = Info::new(vec![("version", env!("CARGO_PKG_VERSION"))]);
        registry.register("build", "The version that runs", version);
        macro_rules! metric {
            ($name:literal, $help:literal) => {
                metric!($name, $help, Default::default())
            };
            ($name:literal, $help:literal, $new:expr) => {
                registered(&mut registry, $name, $help, $new)
            };
        }
        let histogram: fn() -> Histogram =
            || Histogram::new([0.001, 0.01, 0.1, 1.0, 10.0, 60.0, 300.0]);
        Self {
            objects: metric!("objects", "Targets at the last sweep, by verdict"),
            deletes: metric!("deletes", "Deletes, by outcome"),
            restores: metric!(
                "look_again",
                "Deleted objects that a keeper came to need, by outcome"
            ),
            state: metric!("rule_state", "1 for the state that the rule is in"),
            waiting: metric!(
                "objects_waiting",
                "Orphans that are left alone: busy machines, and objects that come back"
            ),
            interval: metric!("rule_interval_seconds", "The time between sweeps"),
            sweep_time: metric!(
                "sweep_duration_seconds",
                "How long sweeps take",
                Family::new_with_constructor(histogram)
            ),
            last_success: metric!(
                "last_success_timestamp_seconds",
                "When a sweep last saw all that it needs"
            ),
            journal: metric!("journal_bytes", "The size of the rule's journal"),
            watch_up: metric!("watch_up", "1 while the watch is in sync"),
            requests: metric!("api_requests", "Requests to the API server and to clouds"),
            leader: metric!("leader", "1 while this process is the one that sweeps"),
            undelivered: metric!(
                "notices_undelivered",
                "Marked objects whose notice has failed, and waits for another try"
            ),
            messages: metric!("messages", "Attempts to send a digest, by outcome"),
            findings: FindingGauges::register(&mut registry),
            registry,
        }
    }
}

fn registered<M: prometheus_client::registry::Metric + Clone>(
    registry: &mut Registry,
    name: &str,
    help: &str,
    metric: M,
) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub(crate) fn render(&self) -> String {
        let mut text = String::new();
        // Writing to a String cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }

    /// Starts the rule's counters at zero, so that `increase()` sees their first step.
    pub(crate) fn add_rule(&self, rule: &str, interval: Duration) {
        self.interval.get_or_create(&of_rule(rule)).set(interval.as_secs_f64());
        for (family, outcomes) in [(&self.deletes, &OUTCOMES[..]), (&self.restores, &RESTORES)] {
            each(rule, "outcome", outcomes).iter().for_each(|it| drop(family.get_or_create(it)));
        }
    }

    /// Drops the gauges of a rule that this process does not sweep at present.
    pub(crate) fn clear_rule(&self, rule: &str) {
        remove(&self.objects, each(rule, "verdict", &VERDICTS));
        remove(&self.state, each(rule, "state", &STATES));
        self.findings.clear(rule);
        for family in [&self.waiting, &self.last_success, &self.journal, &self.undelivered] {
            family.remove(&of_rule(rule));
        }
    }

    pub(crate) fn remove_rule(&self, rule: &str) {
        self.clear_rule(rule);
        remove(&self.deletes, each(rule, "outcome", &OUTCOMES));
        remove(&self.restores, each(rule, "outcome", &RESTORES));
        self.interval.remove(&of_rule(rule));
        self.sweep_time.remove(&of_rule(rule));
    }

    pub(crate) fn rule_state(&self, rule: &str, current: &str) {
        for (labels, state) in each(rule, "state", &STATES).iter().zip(STATES) {
            self.state.get_or_create(labels).set((state == current).into());
        }
    }

    /// `objects` counts what is kept, orphaned, unknown and terminating.
    pub(crate) fn sweep(&self, rule: &str, objects: [usize; 4], waiting: usize, took: Duration) {
        for (labels, count) in each(rule, "verdict", &VERDICTS).iter().zip(objects) {
            self.objects.get_or_create(labels).set(gauge_value(count));
        }
        self.waiting.get_or_create(&of_rule(rule)).set(gauge_value(waiting));
        self.sweep_time.get_or_create(&of_rule(rule)).observe(took.as_secs_f64());
    }

    pub(crate) fn success(&self, rule: &str, at: jiff::Timestamp) {
        self.last_success.get_or_create(&of_rule(rule)).set(at.as_second());
    }

    pub(crate) fn delete(&self, rule: &str, outcome: &'static str) {
        self.deletes.get_or_create(&of_rule_and(rule, "outcome", outcome)).inc();
    }

    pub(crate) fn look_again(&self, rule: &str, outcome: &'static str) {
        self.restores.get_or_create(&of_rule_and(rule, "outcome", outcome)).inc();
    }

    pub(crate) fn journal(&self, rule: &str, bytes: usize) {
        self.journal.get_or_create(&of_rule(rule)).set(gauge_value(bytes));
    }

    /// `None` once the watch has been stopped.
    pub(crate) fn watch(&self, kind: &str, namespace: &str, is_up: Option<bool>) {
        // Prometheus' own `namespace` label is that of the Pod.
        let labels = vec![("kind", kind.to_owned()), ("watched_namespace", namespace.to_owned())];
        match is_up {
            Some(is_up) => _ = self.watch_up.get_or_create(&labels).set(is_up.into()),
            None => _ = self.watch_up.remove(&labels),
        }
    }

    /// `code` is `None` if no answer came.
    pub(crate) fn request(&self, api: &'static str, verb: &'static str, code: Option<u16>) {
        let code = code.map_or_else(|| "error".to_owned(), |code| code.to_string());
        let labels = vec![("api", api.into()), ("verb", verb.into()), ("code", code)];
        self.requests.get_or_create(&labels).inc();
    }

    pub(crate) fn findings(&self) -> &FindingGauges {
        &self.findings
    }

    pub(crate) fn undelivered(&self, rule: &str, count: usize) {
        self.undelivered.get_or_create(&of_rule(rule)).set(gauge_value(count));
    }

    pub(crate) fn message(&self, outcome: &'static str) {
        self.messages.get_or_create(&vec![("outcome", outcome.into())]).inc();
    }

    pub(crate) fn leader(&self, leads: bool) {
        self.leader.set(leads.into());
    }
}
