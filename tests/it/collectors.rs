//! The four built-in rules for cluster objects.

use sexton_testbed::prelude::*;

use crate::common::{deletes_of, operator};
use crate::sexton;

#[test]
fn with_no_flags_the_default_rules_sweep_at_once_and_those_without_kinds_are_idle() {
    let cluster = Cluster::lease();
    let expired = cluster.create(lease_candidate("expired", Some(31)));
    let never_renewed = cluster.create(lease_candidate("never-renewed", None));
    let live = cluster.create_all([
        lease_candidate("renewed", Some(0)),
        lease_candidate("nearly-expired", Some(25)),
        lease_candidate("from-the-future", Some(-600)),
        job_of("not-installed", "job"),
    ]);

    let run = sexton(&cluster, "run").direct().start();

    cluster.wait_gone(&expired);
    cluster.wait_gone(&never_renewed);
    let sweep = run.wait_for(line("sweep").rule("lease-candidates").field("deleted", 2));
    assert_eq!(sweep["kept"], 3);
    for rule in ["daemonsetjob-jobs", "cilium-nodes", "fleet-contents"] {
        run.wait_for(line("idle").rule(rule));
    }
    run.stop();
    cluster.assert_alive(&live);
}

#[test]
fn lease_candidates_are_collected_on_whichever_version_the_server_comes_to_serve() {
    let serving = |lease_candidates| Options { lease_candidates, ..Options::default() };
    let cluster = Cluster::start(&serving(None));
    let run = operator(&cluster, "--rules lease-candidates").start();
    run.wait_for(line("idle").saying("LeaseCandidate"));
    run.wait_for_more(2, "wait");
    assert_eq!(run.count("idle"), 1);

    for version in ["v1alpha2", "v1beta1"] {
        cluster.restart_api_server_with(&serving(Some(version)));
        let on_version = json!({"apiVersion": format!("coordination.k8s.io/{version}")});
        let candidate = |name: &str, age| {
            let name = format!("{name}-{version}");
            cluster.create(lease_candidate(&name, Some(age)).with(on_version.clone()))
        };
        let (renewed, expired) = (candidate("renewed", 0), candidate("expired", 60));

        cluster.wait_gone(&expired);
        assert_eq!(deletes_of(&cluster, &expired)[0].version, version);
        cluster.assert_alive([&renewed]);
    }
    run.wait_for("active");
}

#[test]
fn a_job_goes_when_its_own_namespace_has_no_daemonsetjob_of_its_label() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::DaemonSetJob]);
    let elsewhere = cluster.new_namespace();
    cluster.create(daemon_set_job("backup"));
    let owner = cluster.create(config_map("owner"));
    let live = cluster.create_all([job_of("backup", "kept"), job("unlabelled")]);
    let empty_label = cluster.create(job_of("", "empty-label"));
    let orphans = cluster.create_all([
        job_of("backup", "other-namespace").in_namespace(&elsewhere),
        job_of("gone", "owned").owned_by(&owner),
    ]);

    let run = operator(&cluster, "--rules daemonsetjob-jobs").start();

    for orphan in &orphans {
        cluster.wait_deleted(orphan);
    }
    run.wait_for(line("unknown").about(&empty_label));
    run.wait_sweeps("daemonsetjob-jobs", 3);
    cluster.assert_alive(live.iter().chain([&empty_label]));
    assert_eq!(run.count("unknown"), 1, "reported once, and for that Job alone");
    for orphan in &orphans {
        let [delete] = &deletes_of(&cluster, orphan)[..] else { panic!("one DELETE of {orphan}") };
        assert_eq!(delete.body["propagationPolicy"], "Foreground");
        assert_eq!(delete.body["gracePeriodSeconds"], 0);
    }
}

#[test]
fn one_read_of_a_daemonsetjob_proves_all_its_jobs_and_their_pods_go_with_them() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::DaemonSetJob]);
    cluster.start_controller_manager(&[]);
    let jobs = cluster.create_all((0..12).map(|n| job_of("gone", &format!("job-{n}"))));
    let pod = cluster.create(pod("worker").owned_by(&jobs[0]));

    let run = operator(&cluster, "--rules daemonsetjob-jobs --interval 1h").start();

    run.wait_for(line("sweep").field("deleted", 12));
    let reads = cluster.proxy().count(Match::read("daemonsetjobs"));
    assert_eq!(reads, 2, "one to fill the cache and one to prove");
    for object in jobs.iter().chain([&pod]) {
        cluster.wait_gone(object);
    }
}

#[test]
fn a_ciliumnode_without_a_node_is_marked_then_deleted_unless_owned_or_annotated() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::CiliumNode]);
    let worker = cluster.create(node("worker"));
    let live = cluster.create_all([
        cilium_node("worker"),
        cilium_node("owned").owned_by(&worker),
        cilium_node("external").annotation("cilium.io/do-not-gc", "true"),
        cilium_node("shouting").annotation("cilium.io/do-not-gc", "TRUE"),
    ]);
    let orphans = cluster.create_all([
        cilium_node("gone"),
        cilium_node("not-exempt").annotation("cilium.io/do-not-gc", "false"),
    ]);

    let run = operator(&cluster, "--rules cilium-nodes").start();

    for orphan in &orphans {
        run.wait_for(line("delete").about(orphan));
        cluster.wait_gone(orphan);
        let story = run.lines(sexton_testbed::Pattern::default().about(orphan));
        let actions: Vec<_> = story.iter().map(|line| line.text("action")).collect();
        assert_eq!(actions, ["mark", "delete"]);
    }
    run.wait_sweeps("cilium-nodes", 3);
    cluster.assert_alive(&live);
    assert_eq!(run.count("mark"), 2);
}

/// Contents that a BundleDeployment refers to in each way that every version of Fleet has.
fn deployed_contents(cluster: &Cluster) -> Vec<Object> {
    let downstream = cluster.new_namespace();
    cluster.create_all([
        deployment_of("s-deployed", "deployed"),
        deployment_of("s-downstream", "downstream").in_namespace(&downstream),
        bundle_deployment("staged")
            .with(json!({"spec": {"deploymentID": "", "stagedDeploymentID": "s-staged:a:b"}})),
        bundle_deployment("applied")
            .with(json!({"status": {"appliedDeploymentID": "s-applied:a"}})),
        bundle_deployment("bare").with(json!({"spec": {"deploymentID": "s-bare"}})),
        bundle_deployment("labelled").label("fleet.cattle.io/content-name", "s-labelled"),
        bundle_deployment("empty"),
        bundle("empty"),
    ]);
    let names = ["s-deployed", "s-downstream", "s-staged", "s-applied", "s-bare", "s-labelled"];
    cluster.create_all(names.map(content))
}

#[test]
fn a_content_is_kept_by_every_kind_of_reference_and_watched_as_metadata() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::Fleet]);
    let mut live = deployed_contents(&cluster);
    let sum = "0123456789abcdef".repeat(4);
    cluster.create(bundle("bundled").with(json!({"status": {"resourcesSha256Sum": sum}})));
    let counted =
        cluster.create(content("s-counted").with(json!({"status": {"referenceCount": 1}})));
    live.extend(
        cluster.create_all([content(&format!("s-{}", &sum[..61])), content("s-held").finalizer()]),
    );
    let orphans = cluster.create_all([
        content("s-deploy"),
        content("s-count-zero").with(json!({"status": {"referenceCount": 0}})),
    ]);

    let run = operator(&cluster, "--rules fleet-contents").start();

    for orphan in &orphans {
        cluster.wait_gone(orphan);
    }
    let proxy = cluster.proxy();
    proxy.wait_for(Match::get("contents").named("s-counted"));
    run.wait_sweeps("fleet-contents", 4);
    cluster.assert_alive(live.iter().chain([&counted]));
    let bulk = Match::resource("contents").and(|it| matches!(it.verb, "list" | "watch"));
    assert!(proxy.requests(bulk).iter().all(|request| request.is_metadata_only()));
    let reads = proxy.count(Match::get("contents").named("s-counted"));
    assert_eq!(reads, 1, "a refusal is remembered until the object changes");

    cluster.patch(&counted, json!({"status": {"referenceCount": 0}}));
    cluster.wait_gone(&counted);
}

#[test]
fn contents_are_collected_under_old_fleet_and_after_its_upgrade() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::OldFleet]);
    let live = deployed_contents(&cluster);
    let orphan = cluster.create(content("s-before-the-upgrade"));

    let run = operator(&cluster, "--rules fleet-contents").start();
    cluster.wait_gone(&orphan);

    cluster.install(&[Crd::Fleet]);
    cluster.wait_gone(&cluster.create(content("s-after-the-upgrade")));
    run.wait_sweeps("fleet-contents", 2);
    cluster.assert_alive(&live);
}
