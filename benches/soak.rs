//! Ten minutes of churn on a real API server while it, etcd and Sexton are killed and restarted.
//! What Sexton did is read from the server's audit log, not from what Sexton says.

mod usage;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::{AtomicBool, Ordering},
    thread::sleep,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use sexton_testbed::{Invocation, prelude::*};
use usage::Usage;

const STEP: Duration = Duration::from_secs(20);
/// Sexton is spared in the second half, so that there is one process whose memory can be followed.
const STEPS: usize = 30;
const LIVE: usize = 300;
const MOST_GROWTH_MIB: f64 = 3.0;

/// A `refers` rule remembers each delete for ten minutes, to look again. So that this does not hide
/// a leak, no Site is made after this time.
const SITES_FOR: Duration = Duration::from_secs(3 * 60);

const COMMON: &str = "
    mode: Delete
    interval: 2s
    grace: 1s
    brake: {enabled: false}";
const NAMED: &str = "
    target: {kind: ConfigMap, selector: tenant}
    keptBy: [{group: example.com, kind: Tenant, named: object.metadata.labels.tenant}]";
const REFERS: &str = "
    target: {kind: ConfigMap, selector: site}
    keptBy: [{group: example.com, kind: Site, refers: '[string(object.spec.settings)]'}]";

/// Every ConfigMap that was made, by uid, with the time from which its keeper may have been gone.
type Truth = BTreeMap<String, Option<Timestamp>>;

fn main() {
    assert!(std::env::args().any(|argument| argument == "--bench"), "run this with `make soak`");
    let cluster = Cluster::start(&Options::default());
    cluster.install(&[Crd::Tenant, Crd::Site]);
    let sexton =
        |words| Invocation::new(env!("CARGO_BIN_EXE_sexton"), words).against(&cluster).direct();
    let replica = sexton("run --leader-elect")
        .rule("named", &[COMMON, NAMED].concat())
        .rule("refers", &[COMMON, REFERS].concat());
    let mut replicas = [replica.start(), replica.start()];

    let (api, is_over): (&Api, _) = (&cluster, AtomicBool::new(false));
    let (truth, memory) = std::thread::scope(|threads| {
        let churn = threads.spawn(|| churn(api, &is_over));
        let memory = wreak_havoc(&cluster, &replica, &mut replicas);
        is_over.store(true, Ordering::Relaxed);
        (churn.join().unwrap(), memory)
    });

    let live: BTreeSet<&str> = truth
        .iter()
        .filter(|(_, orphaned)| orphaned.is_none())
        .map(|(uid, _)| uid.as_str())
        .collect();
    wait_until("no orphan is left, and all else is", || {
        let left = cluster.list("v1", "ConfigMap", cluster.namespace());
        left.iter().map(Object::uid).collect::<BTreeSet<_>>() == live
    });
    let deletes = judge_deletes(&cluster, &truth);
    let journal = sexton("journal export").output().exits(0).stdout;
    let uncopied = deletes.iter().filter(|uid| !journal.contains(*uid)).count();
    println!(
        "{} ConfigMaps made, {} orphaned and gone, {} live and there",
        truth.len(),
        truth.len() - live.len(),
        live.len()
    );
    println!(
        "{} deleted by the audit log: none before its keeper went, {uncopied} without a copy",
        deletes.len()
    );
    assert_eq!(uncopied, 0);
    for [first, last] in memory {
        println!("a replica at half time: {first}; at the end: {last}");
        assert!(last.resident_mib - first.resident_mib <= MOST_GROWTH_MIB, "memory grew");
    }
}

/// Gives each replica's usage at half time and at the end.
fn wreak_havoc(
    cluster: &Cluster,
    replica: &Invocation,
    replicas: &mut [Running; 2],
) -> [[Usage; 2]; 2] {
    let (start, mut at_half_time) = (Instant::now(), None);
    let usage =
        |replicas: &[Running; 2]| replicas.each_ref().map(|running| Usage::of(running.id()));
    for step in 1..=STEPS {
        sleep((STEP * step as u32).saturating_sub(start.elapsed()));
        match step % 6 {
            2 => cluster.restart_api_server(),
            5 => cluster.restart_etcd(),
            _ if step < STEPS / 2 => {
                let victim = &mut replicas[step % 2];
                if step % 3 == 0 {
                    drop(victim.stop().exits(0))
                } else {
                    victim.kill()
                }
                *victim = replica.start();
            }
            _ => _ = at_half_time.get_or_insert_with(|| usage(replicas)),
        }
    }
    let (first, last) = (at_half_time.unwrap(), usage(replicas));
    [[first[0], last[0]], [first[1], last[1]]]
}

/// Makes a keeper and then its ConfigMap, and takes keepers away at random.
fn churn(api: &Api, is_over: &AtomicBool) -> Truth {
    let (mut truth, mut live, mut random) = (Truth::new(), Vec::new(), fastrand::Rng::with_seed(1));
    let start = Instant::now();
    for n in (0..).take_while(|_| !is_over.load(Ordering::Relaxed)) {
        let (name, owner) = (format!("settings-{n}"), format!("owner-{n}"));
        let label = if start.elapsed() < SITES_FOR && random.bool() { "site" } else { "tenant" };
        let keeper = match label {
            "tenant" => create(api, "tenants", &tenant(&owner)),
            _ => create(api, "sites", &site(&owner).with(json!({"spec": {"settings": name}}))),
        };
        let target = config_map(&name).with(json!({"metadata": {"labels": {label: owner}}}));
        let (_, uid) = create(api, "configmaps", &target);
        truth.insert(uid.clone(), None);
        live.push((keeper.0, uid));
        if live.len() > LIVE {
            let (keeper, uid) = live.swap_remove(random.usize(..live.len()));
            truth.insert(uid, Some(Timestamp::now()));
            insist(api, "DELETE", &keeper, None, &[200, 404]);
        }
        sleep(Duration::from_millis(50));
    }
    truth
}

/// Gives the object's path and uid.
fn create(api: &Api, resource: &str, manifest: &Value) -> (String, String) {
    let root = if resource == "configmaps" { "/api/v1" } else { "/apis/example.com/v1" };
    let collection = format!("{root}/namespaces/{}/{resource}", api.namespace());
    insist(api, "POST", &collection, Some(manifest), &[201, 409]);
    let path = format!("{collection}/{}", manifest["metadata"]["name"].as_str().unwrap());
    let uid =
        insist(api, "GET", &path, None, &[200])["metadata"]["uid"].as_str().unwrap().to_owned();
    (path, uid)
}

/// Through any outage. A 404 counts only if it is about the object.
fn insist(api: &Api, method: &str, path: &str, body: Option<&Value>, statuses: &[u16]) -> Value {
    eventually(&format!("{method} {path}"), || {
        let reply =
            api.try_request(method, path, body).filter(|reply| statuses.contains(&reply.status))?;
        Some(reply.json()).filter(|json| reply.status != 404 || json["details"]["name"].is_string())
    })
}

/// Fails on a wrong delete, and gives the uids of the right ones.
fn judge_deletes(cluster: &Cluster, truth: &Truth) -> BTreeSet<String> {
    let mut deleted = BTreeSet::new();
    for event in cluster.audit() {
        if event["verb"] != "delete" || event["objectRef"]["namespace"] != cluster.namespace() {
            continue;
        }
        // A request that a starting server turns away is logged without its body.
        let Some(uid) = event["requestObject"]["preconditions"]["uid"].as_str() else {
            assert_ne!(
                event["responseStatus"]["code"], 200,
                "a delete without a precondition: {event}"
            );
            continue;
        };
        let received: Timestamp =
            event["requestReceivedTimestamp"].as_str().unwrap().parse().unwrap();
        assert!(truth[uid].is_some_and(|orphaned| orphaned < received), "a wrong delete: {event}");
        if event["responseStatus"]["code"] == 200 {
            deleted.insert(uid.to_owned());
        }
    }
    deleted
}
