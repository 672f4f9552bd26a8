//! Many rules, and a costly one: how soon they run, and how long they hold up the process.

use std::time::{Duration, Instant};

use sexton_testbed::{http_get, prelude::*};

use crate::{
    usage::Usage,
    workload::{self, RULE, SPEC},
};

const RULES: usize = 2_000;
const OBJECTS: usize = 3_000;

fn rule(name: &str, spec: &str) -> Value {
    manifest("sexton.dev/v1alpha1", "Rule", name).with(json!({"spec": from_yaml(spec)[0]}))
}

pub(crate) fn run() {
    let cluster = workload::cluster();
    cluster.install_definitions(&from_yaml(include_str!("../../crds/rules.sexton.dev.yaml")));
    costly(&cluster);
    many(&cluster);
}

fn many(cluster: &Cluster) {
    cluster
        .create_all((0..RULES).map(|n| {
            rule(&format!("rule-{n}"), &SPEC.replace("/tenant", &format!("/tenant-{n}")))
        }));
    let start = Instant::now();
    let running = workload::sexton(cluster, "run --rules none --leader-elect").direct().start();
    wait_until("every Rule is active", || {
        std::thread::sleep(Duration::from_secs(2));
        let rules = cluster.list("sexton.dev/v1alpha1", "Rule", "");
        rules.iter().filter(|rule| rule["status"]["state"] == "active").count() == RULES
    });
    println!("{RULES} Rules active after {:.0?}: {}", start.elapsed(), Usage::of(running.id()));
}

/// An expression that reaches its cost limit on every object, and a pattern with a huge automaton.
fn costly(cluster: &Cluster) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = || (0..1_000_000).map(|_| ['a', 'b'][random.usize(..2)]).collect::<String>();
    let large =
        [0, 1].map(|n| config_map(&format!("large-{n}")).with(json!({"data": {"a": text()}})));
    let mut objects = cluster.create_all(large);
    objects.extend(cluster.create_all((0..OBJECTS).map(|n| config_map(&format!("small-{n}")))));
    let list = format!("{:?}", Vec::from_iter(0..100));
    let spec =
        |when: &str| format!("target: {{kind: ConfigMap, when: \"{when}\"}}\nage: {{min: 1h}}");
    let running =
        workload::sexton(cluster, "run --leader-elect --listen 127.0.0.1:0 --interval 100ms")
            .rule(RULE, SPEC)
            .rule(
                "loop",
                &spec(&format!(
                    "{list}.all(a, {list}.all(b, {list}.all(c, object.metadata.name != '')))"
                )),
            )
            .rule("pattern", &spec("object.?data.a.orValue('').matches('[ab]*a[ab]{2000}c')"))
            .start();
    let health = format!("http://{}/healthz", running.wait_for("listen").text("address"));
    let start = Instant::now();
    let mut probe = Duration::ZERO;
    let mut delete = Duration::ZERO;
    for n in (0..).take_while(|_| start.elapsed() < Duration::from_secs(15)) {
        let orphan =
            cluster.create(workload::settings(n, "gone", "00000000-0000-4000-8000-000000000000"));
        let made = Instant::now();
        assert!(http_get(&health).is_some_and(|reply| reply.is_success()));
        probe = probe.max(made.elapsed());
        cluster.wait_gone(&orphan);
        // The first has to wait for the start.
        delete = delete.max(if n > 0 { made.elapsed() } else { Duration::ZERO });
    }
    println!(
        "beside two costly rules, at worst: /healthz {probe:.0?}, another rule's delete {delete:.0?}"
    );
    running.stop().exits(0);
    objects.iter().for_each(|object| cluster.delete(object));
}
