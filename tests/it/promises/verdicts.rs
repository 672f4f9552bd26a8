//! Only an orphan is deleted: whatever cannot be told is unknown, and stays.

use sexton_testbed::prelude::*;
use sexton_testbed::{Fault, Plan};

use crate::common::*;

#[test]
fn no_failure_of_a_keeper_read_passes_for_a_missing_keeper() {
    type Failure = fn(Plan) -> Fault;
    let failures: [(&str, Failure); 7] = [
        ("403", |plan| plan.fail(403)),
        ("500", |plan| plan.fail(500)),
        ("504", |plan| plan.fail(504)),
        ("a closed connection", |plan| plan.disconnect()),
        ("the 404 of a missing CRD", |plan| plan.answer(404, "404 page not found")),
        ("a 404 that names no object", |plan| plan.fail(404)),
        ("a gateway's page", |plan| plan.answer(200, "<html>Please sign in</html>")),
    ];
    let cluster = cluster();
    let run = both_rules(&cluster, "").start();
    wait_synced(&cluster, &run, NAMED, "tenants");
    wait_synced(&cluster, &run, REFERS, "sites");

    let mut orphans = Vec::new();
    let mut faults: Vec<Fault> = Vec::new();
    for (what, arm) in failures {
        let next =
            ["tenants", "sites"].map(|keepers| arm(cluster.proxy().on(Match::read(keepers))));
        std::mem::replace(&mut faults, next.into()).iter().for_each(Fault::lift);
        if orphans.is_empty() {
            orphans = cluster.create_all([settings_of("gone", "a"), shared_settings("b")]);
        }
        faults.iter().for_each(|fault| fault.wait_hits(1));
        run.wait_sweeps(NAMED, 1);
        run.wait_sweeps(REFERS, 1);
        assert!(orphans.iter().all(|it| cluster.is_alive(it)), "deleted after {what}");
    }

    faults.iter().for_each(Fault::lift);
    orphans.iter().for_each(|orphan| cluster.wait_gone(orphan));
}

#[test]
fn nothing_is_an_orphan_until_the_keepers_have_been_listed_in_full() {
    let cluster = cluster();
    let proxy = cluster.proxy();
    cluster.create_all([site_using("first", "a"), site_using("second", "b")]);
    let live = cluster.create_all([shared_settings("first"), shared_settings("second")]);
    let orphan = cluster.create(shared_settings("orphan"));
    let forbidden = proxy.on(Match::list("sites")).fail(403);
    let partial = proxy.break_second_page("sites", 500);

    // With a grace, a cache that is taken for complete gives itself away by a mark.
    let run = refers_rule(&cluster, "--grace refers=1ms").start();
    let assert_blind = || {
        let sweep = run.wait_sweeps(REFERS, 2);
        assert_eq!(sweep["orphans"], 0);
        assert_eq!(run.count("mark"), 0);
        cluster.assert_alive([&orphan]);
    };
    run.wait_for(line("blind").saying("no permission to list sites"));
    assert_blind();
    forbidden.lift();
    partial.wait_hits(1);
    assert_blind();

    partial.lift();
    run.wait_for("active");
    cluster.wait_gone(&orphan);
    cluster.assert_alive(&live);
    assert_eq!(run.count("mark"), 1);
}

#[test]
fn nothing_is_an_orphan_while_the_keepers_watch_is_broken() {
    let cluster = cluster();
    let run = named_rule(&cluster, "").start();
    wait_synced(&cluster, &run, NAMED, "tenants");

    // GETs still work, so only the health of the watch stands between the orphan and its delete.
    let bulk = Match::resource("tenants").and(|request| request.verb != "get");
    let outage = cluster.proxy().on(bulk).fail(500);
    cluster.proxy().cut_watches("tenants");
    run.wait_for("blind");
    let orphan = cluster.create(settings_of("gone", "orphan"));
    run.wait_for(line("sweep").field("unknown", 1));
    run.wait_sweeps(NAMED, 2);
    cluster.assert_alive([&orphan]);

    outage.lift();
    cluster.wait_gone(&orphan);
    assert_eq!((run.count("blind"), run.count("active")), (1, 1));
}

#[test]
fn a_failing_expression_or_an_invalid_keeper_name_leaves_that_target_alone() {
    let cluster = cluster();
    let naming = |tenant: &str, name: &str| settings_of("any", name).annotation("tenant", tenant);
    let undecidable = cluster.create_all([
        settings_of("any", "no-annotation"),
        naming("", "empty"),
        naming("a/b", "slash"),
        naming("..", "dots"),
        naming("gone?watch=true", "query"),
    ]);
    let orphan = cluster.create(naming("gone", "orphan"));
    let spec = NAMED_SPEC.replace("labels['example.com/tenant']", "annotations['tenant']");

    let run = operator(&cluster, "").rule(NAMED, &spec).start();

    cluster.wait_gone(&orphan);
    let sweep = run.wait_sweeps(NAMED, 3);
    assert_eq!(sweep["unknown"], undecidable.len());
    cluster.assert_alive(&undecidable);
    for object in &undecidable {
        assert_eq!(run.count(line("unknown").about(object)), 1, "{object}");
    }
}

#[test]
fn a_keeper_whose_references_cannot_be_read_shields_its_namespace_and_is_named() {
    let cluster = cluster();
    let broken = cluster.create(site("site-without-spec"));
    let shielded = cluster.create(shared_settings("in-reach"));
    let elsewhere = cluster.new_namespace();
    let orphan = cluster.create(shared_settings("out-of-reach").in_namespace(&elsewhere));

    let run = refers_rule(&cluster, "").start();

    cluster.wait_gone(&orphan);
    run.wait_for(line("unknown").saying("site-without-spec"));
    run.wait_sweeps(REFERS, 2);
    cluster.assert_alive([&shielded]);

    cluster.delete(&broken);
    cluster.wait_gone(&shielded);
}

#[test]
fn an_optional_keeper_kind_is_not_empty_because_its_listed_version_answers_404() {
    let cluster = cluster();
    cluster.create(tenant("acme"));
    let kept = cluster.create(settings_of("acme", "kept"));
    let gateway = cluster.proxy().on(Match::when(|it| it.path == "/apis/example.com/v1")).fail(404);
    let spec = format!("{NAMED_SPEC}\n        optional: true");

    let run = operator(&cluster, "").rule(NAMED, &spec).start();
    run.wait_for(line("blind").saying("answers 404"));
    gateway.lift();
    run.wait_for(line("sweep").field("kept", 1));
    cluster.assert_alive([&kept]);
}

#[test]
fn an_optional_keeper_kind_is_empty_only_if_discovery_says_that_it_never_existed() {
    let cluster = Cluster::lease();
    let discovery = Match::verb("discover").and(|it| !it.path.starts_with("/api/"));
    let outage = cluster.proxy().on(discovery).fail(503);
    let orphan = cluster.create(settings_of("gone", "orphan"));
    let spec = format!("{NAMED_SPEC}\n        optional: true");

    let run = operator(&cluster, "").rule(NAMED, &spec).start();
    run.wait_for("blind");
    outage.wait_hits(3);
    cluster.assert_alive([&orphan]);
    outage.lift();
    cluster.wait_gone(&orphan);

    // Installed in the middle of a sweep, where only the proof can notice it.
    cluster.proxy().on(Match::get("configmaps").named("settings")).once().before(|api| {
        api.install(&[Crd::Tenant]);
        api.create(tenant("acme"));
    });
    let settings = cluster.create(settings_of("acme", "settings"));
    run.wait_for(line("sweep").field("kept", 1));
    cluster.assert_alive([&settings]);

    // Once seen, a kind that vanishes may be in the middle of a reinstall.
    let held = cluster.proxy().on(Match::read("tenants")).hold();
    cluster.uninstall(&[Crd::Tenant]);
    held.lift();
    let stalls = || run.count("wait") + run.count(line("sweep").field("unknown", 1));
    let before = stalls();
    wait_until("the rule has looked again", || stalls() >= before + 3);
    cluster.assert_alive([&settings]);
}
