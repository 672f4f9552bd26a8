//! How a sweep that finds nothing grows, in memory, when every target has a keeper of its own.

use std::{
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::json;
use sexton_core::{
    judge::{Index, Now, Scopes, Side},
    object::{Object, Scope},
    rule::{self, Overrides},
};

use crate::{
    usage::Usage,
    workload::{SPEC, median},
};

/// Each size is measured in a process of its own, so that memory is not reused.
pub(crate) const CHILD: &str = "judge-child";

/// Keepers that change between two sweeps.
const CHANGES: usize = 1_000;

pub(crate) fn run() {
    let [small, large] = [100_000, 1_000_000].map(|size: usize| {
        let output = Command::new(std::env::current_exe().unwrap())
            .args([CHILD, &size.to_string()])
            .output()
            .unwrap();
        let [millis, mib, first]: [f64; 3] = serde_json::from_slice(&output.stdout).unwrap();
        println!("{size:>9} targets and as many keepers: {millis:6.1} ms (the first {first:.0} ms), {mib:6.1} MiB");
        [millis, mib]
    });
    println!(
        "ten times the objects: {:.1} times the time, {:.1} times the memory",
        large[0] / small[0],
        large[1] / small[1]
    );
}

pub(crate) fn measure(size: usize) {
    let text = format!(
        "apiVersion: sexton.dev/v1alpha1\nkind: Rule\nmetadata: {{name: bench}}\nspec:{SPEC}"
    );
    let rule = rule::parse("bench", &text).unwrap()[0].check(&Overrides::default()).unwrap();
    let mut index = Index::new(
        Arc::new(rule),
        &Scopes { target: Scope::Namespaced, linked: vec![Scope::Namespaced] },
    );
    let before = Usage::of(std::process::id()).resident_mib;
    let keeper =
        |n| Object(json!({"metadata": {"namespace": "shop", "name": format!("tenant-{n}")}}));
    // Keepers come in another order than their targets, as they would.
    let mut tenants: Vec<usize> = (0..size).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut tenants);
    for (n, own) in tenants.into_iter().enumerate() {
        let uid = format!("00000000-0000-4000-8000-{n:012}");
        let labels = json!({"example.com/tenant": format!("tenant-{own}")});
        let target = json!({"namespace": "shop", "name": format!("settings-{n}"), "uid": uid, "labels": labels});
        index.put(Side::Target, &Object(json!({"metadata": target})));
        index.put(Side::Linked(0), &keeper(n));
    }
    let sweep = |round: usize| {
        (0..CHANGES).for_each(|n| index.put(Side::Linked(0), &keeper(round * CHANGES + n)));
        let start = Instant::now();
        let counts =
            index.survey(Now { wall: jiff::Timestamp::UNIX_EPOCH, elapsed: Duration::ZERO }).counts;
        assert_eq!((counts.kept, index.brake(counts, &Default::default()).iter().len()), (size, 0));
        start.elapsed().as_secs_f64() * 1000.0
    };
    let sweeps: Vec<f64> = (0..10).map(sweep).collect();
    let (first, millis) = (sweeps[0], median(sweeps[1..].to_vec()));
    println!("{}", json!([millis, Usage::of(std::process::id()).peak_mib - before, first]));
}
