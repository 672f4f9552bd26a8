//! How judging grows, in memory, with the selectors and Pods of one namespace.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use sexton_core::{
    judge::{Index, Now, Scopes, Side},
    object::{Object, Scope},
    rule::{self, Overrides},
};

use crate::workload::median;

const PODS_EACH: usize = 7;

pub(crate) fn run() {
    for (link, target, keeper) in [("matching", "Service", "Pod"), ("selects", "Pod", "Service")] {
        let [small, large] = [2_000, 20_000].map(|selectors| {
            let millis = median((0..5).map(|_| judge(link, target, keeper, selectors)).collect());
            println!("{link:8} {selectors:>6} selectors, {PODS_EACH} Pods each: {millis:7.1} ms");
            millis
        });
        println!("{link:8} ten times the objects: {:.1} times the time", large / small);
    }
}

/// All share two of their labels, so that looking up just any one of them is not enough.
fn labels(app: usize) -> Value {
    json!({"component": "server", "name": format!("app-{app}"), "part-of": "shop"})
}

fn objects(kind: &str, selectors: usize) -> Vec<Object> {
    let metadata = |n: usize| json!({"namespace": "shop", "name": format!("app-{n}"), "uid": format!("{kind}-{n}")});
    let service = |n| Object(json!({"metadata": metadata(n), "spec": {"selector": labels(n)}}));
    let pod = |n| {
        let mut metadata = metadata(n);
        metadata["labels"] = labels(n % selectors);
        metadata["labels"]["pod-index"] = (n / selectors).to_string().into();
        Object(json!({"metadata": metadata}))
    };
    match kind {
        "Pod" => (0..selectors * PODS_EACH).map(pod).collect(),
        _ => (0..selectors).map(service).collect(),
    }
}

/// The milliseconds that it takes to index all objects and judge the targets.
fn judge(link: &str, target: &str, keeper: &str, selectors: usize) -> f64 {
    let rule = json!({
        "apiVersion": "sexton.dev/v1alpha1",
        "kind": "Rule",
        "metadata": {"name": "bench"},
        "spec": {"target": {"kind": target}, "keptBy": [{"kind": keeper, link: "object.spec.selector"}]},
    });
    let rule = rule::parse("bench", &rule.to_string()).unwrap()[0].check(&Overrides::default());
    let scopes = Scopes { target: Scope::Namespaced, linked: vec![Scope::Namespaced] };
    let mut index = Index::new(Arc::new(rule.unwrap()), &scopes);
    let targets = objects(target, selectors);
    let keepers = objects(keeper, selectors);

    let start = Instant::now();
    keepers.iter().for_each(|keeper| index.put(Side::Linked(0), keeper));
    targets.iter().for_each(|target| index.put(Side::Target, target));
    let now = Now { wall: jiff::Timestamp::UNIX_EPOCH, elapsed: Duration::ZERO };
    assert_eq!(index.survey(now).counts.kept, targets.len());
    start.elapsed().as_secs_f64() * 1000.0
}
