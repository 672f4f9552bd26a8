//! Gauges of the marked objects: how many, how large and how dear.

use std::{collections::HashMap, sync::atomic::AtomicU64};

use parking_lot::Mutex;
use prometheus_client::{
    metrics::{family::Family, gauge::Gauge},
    registry::Registry,
};

pub(super) type MetricLabels = Vec<(&'static str, String)>;
type AmountGauges = [Family<MetricLabels, Gauge<f64, AtomicU64>>; 3];

const GAUGES: [(&str, &str); 3] = [
    ("findings", "Marked objects"),
    ("findings_bytes", "The size of the marked claims, volumes and disks"),
    (
        "findings_monthly_cost",
        "An estimate of what the marked objects cost, in the currency of the price table",
    ),
];
/// For each rule. The others share one series, under a name that no namespace can have.
const MOST_NAMESPACES: usize = 50;
const OTHERS: &str = "(other)";

/// A number of objects, their bytes, and their cost.
pub(crate) type Amounts = [f64; 3];

#[derive(Default)]
pub(crate) struct FindingGauges {
    by_rule: AmountGauges,
    by_namespace: AmountGauges,
    /// Those that each rule has series for.
    namespaces: Mutex<HashMap<String, Vec<String>>>,
}

impl FindingGauges {
    pub(super) fn register(registry: &mut Registry) -> Self {
        let gauges = Self::default();
        for (prefix, families) in [("", &gauges.by_rule), ("namespace_", &gauges.by_namespace)] {
            for ((name, help), family) in GAUGES.into_iter().zip(families) {
                registry.register(format!("{prefix}{name}"), help, family.clone());
            }
        }
        gauges
    }

    pub(crate) fn set(&self, rule: &str, total: Amounts, mut by_namespace: Vec<(String, Amounts)>) {
        self.clear(rule);
        set(&self.by_rule, &labels(rule, None), total);
        by_namespace.sort_by(|(_, a), (_, b)| b[2].total_cmp(&a[2]).then(b[0].total_cmp(&a[0])));
        let others = by_namespace.split_off(by_namespace.len().min(MOST_NAMESPACES));
        let sum = |a: Amounts, b: Amounts| std::array::from_fn(|at| a[at] + b[at]);
        let others = others.into_iter().map(|(_, amounts)| amounts).reduce(sum);
        by_namespace.extend(others.map(|amounts| (OTHERS.to_owned(), amounts)));
        for (namespace, amounts) in by_namespace {
            set(&self.by_namespace, &labels(rule, Some(&namespace)), amounts);
            self.namespaces.lock().entry(rule.to_owned()).or_default().push(namespace);
        }
    }

    pub(super) fn clear(&self, rule: &str) {
        let remove =
            |gauges: &AmountGauges, labels| gauges.iter().for_each(|it| _ = it.remove(&labels));
        remove(&self.by_rule, labels(rule, None));
        for namespace in self.namespaces.lock().remove(rule).into_iter().flatten() {
            remove(&self.by_namespace, labels(rule, Some(&namespace)));
        }
    }
}

fn set(gauges: &AmountGauges, labels: &MetricLabels, amounts: Amounts) {
    gauges.iter().zip(amounts).for_each(|(it, amount)| _ = it.get_or_create(labels).set(amount));
}

/// Prometheus' own `namespace` label is that of the Pod.
fn labels(rule: &str, namespace: Option<&str>) -> MetricLabels {
    let namespace = namespace.map(|name| ("target_namespace", name.to_owned()));
    [("rule", rule.to_owned())].into_iter().chain(namespace).collect()
}

#[cfg(test)]
mod tests {
    use crate::telemetry::Metrics;

    #[test]
    fn any_number_of_namespaces_gives_a_bounded_number_of_series_with_the_same_sum() {
        let metrics = Metrics::default();
        for round in ["a", "b"] {
            let namespaces = (0..1000).map(|n| (format!("{round}{n}"), [2.0, 0.0, 0.0]));
            metrics.findings().set("rule", [2000.0, 0.0, 0.0], namespaces.collect());
        }
        let text = metrics.render();
        let series = text.lines().filter(|line| line.starts_with("sexton_namespace_findings{"));
        let counts =
            Vec::from_iter(series.map(|it| it.rsplit(' ').next().unwrap().parse::<f64>().unwrap()));
        assert_eq!((counts.len(), counts.iter().sum()), (51, 2000.0));
    }
}
