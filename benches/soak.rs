//! Churn on a real API server while it, etcd and Sexton are killed and restarted.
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

const MINUTE: Duration = Duration::from_secs(60);
const STEP: Duration = Duration::from_secs(20);
/// From then on Sexton is spared, so that there is one process whose memory can be followed.
const KILLS_UNTIL: Duration = Duration::from_secs(5 * 60);
/// For this long a `refers` rule remembers a delete, to look again.
const LOOK_AGAIN: Duration = Duration::from_secs(11 * 60);
const GRACE: Duration = Duration::from_secs(1);
/// A watch can miss a keeper that lives for less, as around an outage. Its target is then marked
/// early, and the grace counts from that mark.
const SURELY_SEEN: Duration = Duration::from_secs(20);
const LIVE: usize = 300;
const MOST_GROWTH_MIB: f64 = 3.0;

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

/// Every ConfigMap that was made, by uid, and if it was orphaned, when.
type Truth = BTreeMap<String, Option<Orphaned>>;

struct Orphaned {
    /// From when its keeper may have been gone.
    at: Timestamp,
    /// How long that keeper had been there.
    after: Duration,
}

/// A ConfigMap that has a keeper.
struct Kept {
    uid: String,
    keeper_path: String,
    keeper_name: String,
    since: Instant,
}

fn main() {
    assert!(std::env::args().any(|argument| argument == "--bench"), "run this with `make soak`");
    let minutes = std::env::var("SOAK_MINUTES").map_or(10, |text| text.parse().expect("a number"));
    let length = MINUTE * minutes.max(10);
    // Memory is followed from half time. What `refers` remembers must have stopped growing by then.
    let sites_for = if length / 2 >= LOOK_AGAIN { length } else { MINUTE * 3 };
    let cluster = Cluster::start(&Options::default());
    cluster.install(&[Crd::Tenant, Crd::Site]);
    let sexton =
        |words| Invocation::new(env!("CARGO_BIN_EXE_sexton"), words).against(&cluster).direct();
    let replica = sexton("run --leader-elect")
        .rule("named", &[COMMON, NAMED].concat())
        .rule("refers", &[COMMON, REFERS].concat());
    let mut replicas = [replica.start(), replica.start()];

    let api: &Api = &cluster;
    let is_over = AtomicBool::new(false);
    let (truth, memory) = std::thread::scope(|threads| {
        let churn = threads.spawn(|| churn(api, sites_for, &is_over));
        let memory = wreak_havoc(&cluster, length, &replica, &mut replicas);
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
    let copied: BTreeSet<&str> =
        journal.split(|c: char| !c.is_ascii_hexdigit() && c != '-').collect();
    let orphans = truth.len() - live.len();
    let uncopied = truth
        .keys()
        .filter(|uid| !live.contains(uid.as_str()) && !copied.contains(uid.as_str()))
        .count();
    println!("{} ConfigMaps made, {} live and there", truth.len(), live.len());
    println!("{orphans} orphaned and gone, {uncopied} of them without a copy");
    println!("{} deleted by the audit log, none before its keeper went", deletes.len());
    // A server that is killed takes the last of its log with it.
    assert!(deletes.len() * 100 >= orphans * 99, "the audit log misses too many deletes");
    assert_eq!(uncopied, 0);
    for [first, last] in memory {
        println!("a replica at half time: {first}; at the end: {last}");
        assert!(last.heap_mib - first.heap_mib <= MOST_GROWTH_MIB, "memory grew");
    }
}

/// Gives each replica's usage at half time and at the end.
fn wreak_havoc(
    cluster: &Cluster,
    length: Duration,
    replica: &Invocation,
    replicas: &mut [Running; 2],
) -> [[Usage; 2]; 2] {
    let start = Instant::now();
    let mut at_half_time = None;
    let usage =
        |replicas: &[Running; 2]| replicas.each_ref().map(|running| Usage::of(running.id()));
    for (step, time) in
        (1..).map(|step| (step, STEP * step)).take_while(|(_, time)| *time <= length)
    {
        sleep(time.saturating_sub(start.elapsed()));
        match step % 6 {
            2 => cluster.restart_api_server(),
            5 => cluster.restart_etcd(),
            _ if time < KILLS_UNTIL => {
                let victim = &mut replicas[step as usize % 2];
                if step % 3 == 0 {
                    drop(victim.stop().exits(0))
                } else {
                    victim.kill()
                }
                *victim = replica.start();
            }
            _ if time >= length / 2 => _ = at_half_time.get_or_insert_with(|| usage(replicas)),
            _ => {}
        }
    }
    let first = at_half_time.unwrap();
    let last = usage(replicas);
    [[first[0], last[0]], [first[1], last[1]]]
}

/// Makes a keeper and then its ConfigMap, and takes keepers away at random: some only for a moment.
fn churn(api: &Api, sites_for: Duration, is_over: &AtomicBool) -> Truth {
    let mut truth = Truth::new();
    let mut live = Vec::new();
    let mut random = fastrand::Rng::with_seed(1);
    let start = Instant::now();
    for n in (0..).take_while(|_| !is_over.load(Ordering::Relaxed)) {
        let name = format!("settings-{n}");
        let owner = format!("owner-{n}");
        let label = if start.elapsed() < sites_for && random.bool() { "site" } else { "tenant" };
        let keeper = match label {
            "tenant" => create(api, "tenants", &tenant(&owner)),
            _ => create(api, "sites", &site(&owner).with(json!({"spec": {"settings": name}}))),
        };
        let target = config_map(&name).with(json!({"metadata": {"labels": {label: owner}}}));
        let (_, uid) = create(api, "configmaps", &target);
        truth.insert(uid.clone(), None);
        live.push(Kept { uid, keeper_path: keeper.0, keeper_name: owner, since: Instant::now() });
        while live.len() > LIVE {
            let kept = live.swap_remove(random.usize(..live.len()));
            let orphaned = Orphaned { at: Timestamp::now(), after: kept.since.elapsed() };
            let may_blink = orphaned.after >= SURELY_SEEN && kept.keeper_path.contains("/tenants/");
            if n % 10 == 0 && may_blink && blink(api, &kept) {
                live.push(Kept { since: Instant::now(), ..kept });
                break;
            }
            insist(api, "DELETE", &kept.keeper_path, None, &[200, 404]);
            truth.insert(kept.uid, Some(orphaned));
        }
        sleep(Duration::from_millis(50));
    }
    truth
}

/// Takes a Tenant away for half a grace. False if an outage has made that a whole one.
fn blink(api: &Api, kept: &Kept) -> bool {
    let start = Instant::now();
    insist(api, "DELETE", &kept.keeper_path, None, &[200, 404]);
    sleep(GRACE / 2);
    create(api, "tenants", &tenant(&kept.keeper_name));
    start.elapsed() < GRACE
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
        let Some(Orphaned { at, after }) = truth[uid].as_ref().filter(|it| it.at < received) else {
            panic!("a wrong delete: {event}");
        };
        if received < *at + GRACE {
            assert!(*after < SURELY_SEEN, "a delete within the grace: {event}");
            println!(
                "{uid} went {:#} after a keeper that lived {after:.1?}",
                received.duration_since(*at)
            );
        }
        if event["responseStatus"]["code"] == 200 {
            deleted.insert(uid.to_owned());
        }
    }
    deleted
}
