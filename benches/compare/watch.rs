//! Living with 100,000 objects: memory, sweeps, idling, a scan, and the status of as many marks.

use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use sexton_testbed::{prelude::*, tool};

use crate::{
    usage::Usage,
    workload::{self, RULE, SPEC, median},
};

const OBJECTS: usize = 100_000;
const TENANTS: usize = 1_000;
const IDLE: Duration = Duration::from_secs(60);

pub(crate) fn run() {
    let cluster = workload::cluster();
    let tenants = cluster.create_all((0..TENANTS).map(|n| tenant(&format!("tenant-{n}"))));
    workload::fill(&cluster, OBJECTS, 5_000, |n| {
        workload::settings(n, tenants[n % TENANTS].name(), tenants[n % TENANTS].uid())
    });
    operator(&cluster);
    scan(&cluster);
    marks(&cluster);
    let peer = workload::start_peer(&cluster);
    workload::wait_for_peer(&cluster);
    println!("peer, after its first list:    {}", Usage::of(peer));
}

/// As the chart runs it, with the default rules beside ours, and sweeping every 20 seconds.
fn operator(cluster: &Cluster) {
    let defaults = "lease-candidates,daemonsetjob-jobs,cilium-nodes,fleet-contents,azure-vms";
    let words =
        format!("run --leader-elect --listen 127.0.0.1:0 --rules {defaults} --interval {RULE}=20s");
    let running = workload::sexton(cluster, &words).rule(RULE, SPEC).start();
    let full_sweep = || line("sweep").rule(RULE).field("kept", OBJECTS);
    running.wait_for(full_sweep());
    println!("sexton, after its first list:  {}", Usage::of(running.id()));

    let proxy = cluster.proxy();
    let watches = || proxy.count(Match::watch("configmaps").in_namespace(""));
    let before = watches();
    proxy.expire_watches("configmaps");
    wait_until("the watch is back", || watches() > before);
    running.wait_for_more(1, full_sweep());
    println!("sexton, after a second list:   {}", Usage::of(running.id()));

    let start = Instant::now();
    let before = Usage::of(running.id()).cpu;
    std::thread::sleep(IDLE);
    let share =
        (Usage::of(running.id()).cpu - before).as_secs_f64() / start.elapsed().as_secs_f64();
    let requests = proxy.requests(Match::when(move |request| request.at >= start));
    let lists = requests.iter().filter(|request| request.verb == "list").count();
    let writes = requests
        .iter()
        .filter(|request| request.is_write() && request.resource != "leases")
        .count();
    println!(
        "idle for {IDLE:?}: {:.3}% of a core, {} requests, {lists} lists, {writes} writes but the Lease",
        share * 100.0,
        requests.len()
    );

    let sweeps =
        running.lines(full_sweep()).iter().filter_map(|sweep| sweep["seconds"].as_f64()).collect();
    println!("a sweep that finds nothing: {:.0} ms", median(sweeps) * 1000.0);
    running.stop().exits(0);
}

fn scan(cluster: &Cluster) {
    let scan = workload::sexton(cluster, "scan -o json").rule(RULE, SPEC).direct();
    let mut kubectl = Command::new(tool("kubectl"));
    kubectl
        .args(["get", "configmaps", "--all-namespaces", "--kubeconfig"])
        .arg(cluster.kubeconfig());
    kubectl.arg("--cache-dir").arg(cluster.dir().join("kubectl")).stdout(Stdio::null());
    let time = |run: &mut dyn FnMut()| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    };
    let ours = time(&mut || assert_eq!(scan.output().exits(0).json()["rules"][0]["kept"], OBJECTS));
    let theirs = time(&mut || assert!(kubectl.status().unwrap().success()));
    println!("sexton scan: {ours:.1} s, kubectl get: {theirs:.1} s");
}

/// A rule that looks for the wrong keepers, and so marks every object.
fn marks(cluster: &Cluster) {
    let spec = format!("{SPEC} + '-former'");
    let running =
        workload::sexton(cluster, &format!("run --grace {RULE}=1h")).rule(RULE, &spec).start();
    running.wait_for(line("sweep").rule(RULE).field("orphans", OBJECTS));
    let (took, marked) = eventually("the status has all marks", || {
        let start = Instant::now();
        let status = workload::sexton(cluster, "status -o json").arg(RULE).output();
        let marked =
            (status.code == Some(0)).then(|| status.json()["rules"][0]["marked"].take())?;
        (marked["count"] == OBJECTS).then(|| (start.elapsed(), marked))
    });
    let listed = marked["objects"].as_array().map_or(0, Vec::len);
    println!("with all marked: {}", Usage::of(running.id()));
    println!("sexton status lists {listed} of them in {took:.2?}");
    running.stop().exits(0);
}
