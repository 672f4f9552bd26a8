//! Clearing 10,000 orphans, each with a missing keeper of its own, from the start of the process.

use std::time::{Duration, Instant};

use futures::{StreamExt, stream};
use kube::{Client, Config, config::Kubeconfig};
use sexton_testbed::{block_on, prelude::*};

use crate::{
    usage::Usage,
    workload::{self, RULE, SPEC, median},
};

const ORPHANS: usize = 10_000;
const ROUNDS: usize = 3;
const AT_ONCE: usize = 64;

/// Deletes a second, requests for each delete, and the CPU seconds of client and server.
type Figures = [f64; 4];
type Contestant = fn(&Cluster, &[Object]) -> (Duration, Duration, usize);

pub(crate) fn run() {
    let cluster = workload::cluster();
    let contestants: [(&str, Contestant); 3] =
        [("ceiling", ceiling), ("sexton", sexton), ("peer", peer)];
    let mut results: [Vec<Figures>; 3] = Default::default();
    for round in 1..=ROUNDS {
        for ((name, clear), results) in contestants.iter().zip(&mut results) {
            let orphan = |n| {
                workload::settings(
                    n,
                    &format!("tenant-{n}"),
                    &format!("00000000-0000-4000-8000-{n:012}"),
                )
            };
            let orphans = cluster.create_all((0..ORPHANS).map(orphan));
            let before = requests_served(&cluster);
            let server_before = server_cpu(&cluster);
            let (took, cpu, polls) = clear(&cluster, &orphans);
            let server = (server_cpu(&cluster) - server_before).as_secs_f64();
            let requests = (requests_served(&cluster) - before - polls as f64) / ORPHANS as f64;
            let figures =
                [ORPHANS as f64 / took.as_secs_f64(), requests, cpu.as_secs_f64(), server];
            print(&format!("round {round}, {name}"), figures);
            results.push(figures);
        }
    }
    let medians = results.map(|rounds| {
        std::array::from_fn(|at| median(rounds.iter().map(|round| round[at]).collect()))
    });
    contestants
        .iter()
        .zip(medians)
        .for_each(|((name, _), figures)| print(&format!("median, {name}"), figures));
    let [ceiling, sexton, peer]: [Figures; 3] = medians;
    println!(
        "rate: {:.2} times the peer's, {:.0}% of the ceiling",
        sexton[0] / peer[0],
        100.0 * sexton[0] / ceiling[0]
    );
    println!("CPU: {:.0}% of the peer's", 100.0 * sexton[2] / peer[2]);
}

fn print(name: &str, [rate, requests, cpu, server]: Figures) {
    let cpu = format!("CPU {cpu:5.2} s, and {server:5.2} s in the server");
    println!("{name:18} {rate:6.0} deletes/s  {requests:.3} requests each  {cpu}");
}

fn server_cpu(cluster: &Cluster) -> Duration {
    cluster.server_ids().into_iter().map(|process| Usage::of(process).cpu).sum()
}

/// By the server's own count.
fn requests_served(cluster: &Cluster) -> f64 {
    let metrics = cluster.request("GET", "/metrics", None).text;
    let counters = metrics.lines().filter(|line| line.starts_with("apiserver_request_total{"));
    counters.filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).sum()
}

/// Gives the number of requests that the waiting took.
fn wait_until_cleared(cluster: &Cluster) -> usize {
    let path = format!("/api/v1/namespaces/{}/configmaps?limit=1", cluster.namespace());
    let mut polls = 0;
    loop {
        polls += 1;
        let list = cluster.request("GET", &path, None).json();
        if list["items"].as_array().is_some_and(Vec::is_empty) {
            return polls;
        }
        // Seldom while much is left, so as not to load the server, and often near the end.
        let left = list["metadata"]["remainingItemCount"].as_u64().unwrap_or(0);
        std::thread::sleep(Duration::from_micros(10_000 + left * 100));
    }
}

fn sexton(cluster: &Cluster, _: &[Object]) -> (Duration, Duration, usize) {
    // Each round starts without the journal of the one before.
    let state = cluster.new_namespace();
    let words = format!("run --qps 0 --concurrency {AT_ONCE} --state-namespace {state}");
    let command = workload::sexton(cluster, &words).rule(RULE, SPEC).direct();
    let start = Instant::now();
    let running = command.start();
    let polls = wait_until_cleared(cluster);
    let result = (start.elapsed(), Usage::of(running.id()).cpu, polls);
    let logged =
        |action| running.wait_for(action).text("timestamp").parse::<jiff::Timestamp>().unwrap();
    println!(
        "sexton began to delete after {:.2} s",
        logged("delete").duration_since(logged("start")).as_secs_f64()
    );
    running.stop().exits(0);
    result
}

fn peer(cluster: &Cluster, _: &[Object]) -> (Duration, Duration, usize) {
    let start = Instant::now();
    let process = workload::start_peer(cluster);
    let polls = wait_until_cleared(cluster);
    let result = (start.elapsed(), Usage::of(process).cpu, polls);
    cluster.stop_controller_manager();
    result
}

/// Knows every name beforehand, and only sends the DELETEs.
fn ceiling(cluster: &Cluster, orphans: &[Object]) -> (Duration, Duration, usize) {
    let delete = |orphan: &Object| {
        let preconditions =
            json!({"uid": orphan.uid(), "resourceVersion": orphan["metadata"]["resourceVersion"]});
        let options = json!({"preconditions": preconditions, "propagationPolicy": "Background"});
        http::Request::delete(orphan.path()).body(options.to_string().into_bytes()).unwrap()
    };
    let requests: Vec<_> = orphans.iter().map(delete).collect();
    let kubeconfig = Kubeconfig::read_from(cluster.kubeconfig()).unwrap();
    let start = Instant::now();
    let before = Usage::of(std::process::id()).cpu;
    block_on(async move {
        let config = Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await.unwrap();
        let client = &Client::try_from(config).unwrap();
        let send = |request| async move { drop(client.request_text(request).await.unwrap()) };
        stream::iter(requests).for_each_concurrent(AT_ONCE, send).await;
    });
    (start.elapsed(), Usage::of(std::process::id()).cpu.saturating_sub(before), 0)
}
