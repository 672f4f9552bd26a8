//! The parts of the rule language that no default rule uses, through `run`.

use sexton_testbed::prelude::*;

use crate::common::*;

#[test]
fn expires_keeps_until_its_time_and_a_time_that_makes_no_sense_keeps_for_good() {
    let cluster = cluster();
    let until = |name, time: &str| {
        cluster.create(config_map(name).label("preview", "yes").annotation("until", time))
    };
    let expired = until("expired", &minutes_ago(1));
    let (current, garbled) = (until("current", &minutes_ago(-60)), until("garbled", "soon"));
    let spec = "
        mode: Delete
        grace: 0s
        target: {kind: ConfigMap, selector: preview}
        expires: timestamp(object.metadata.annotations.until)";
    let run = operator(&cluster, "").rule("previews", spec).start();

    run.wait_for(line("delete").about(&expired).saying("it expired at"));
    run.wait_for(line("unknown").about(&garbled));
    run.wait_sweeps("previews", 2);
    cluster.assert_alive([&current, &garbled]);

    cluster.patch(&current, json!({"metadata": {"annotations": {"until": minutes_ago(1)}}}));
    cluster.wait_gone(&current);
}

#[test]
fn keep_newest_counts_the_siblings_that_exist_not_those_in_the_cache() {
    let cluster = cluster();
    let revision = |app: &str, n: u32| {
        let manifest = config_map(&format!("{app}-{n}")).label("app", app);
        cluster.create(manifest.label("revision", &n.to_string()))
    };
    let web = [8, 9, 10].map(|n| revision("web", n));
    let db = [1, 2, 3].map(|n| revision("db", n));
    let spec = "
        mode: Delete
        grace: 0s
        target: {kind: ConfigMap, selector: revision}
        keepNewest:
          count: 2
          groupBy: object.metadata.labels.app
          orderBy: int(object.metadata.labels.revision)";

    // The newest goes after the cache has nominated the oldest, and the cache never hears of it.
    let proxy = cluster.proxy();
    let _stale = proxy.hold_events("configmaps");
    let newest = web[2].clone();
    let race = proxy.on(Match::get("configmaps").named("web-8")).once();
    let race = race.before(move |api| api.delete(&newest));
    let run = operator(&cluster, "").rule("history", spec).start();

    cluster.wait_gone(&db[0]);
    race.wait_hits(1);
    run.wait_sweeps("history", 2);
    cluster.assert_alive(web[..2].iter().chain(&db[1..]));
}

#[test]
fn a_name_with_a_namespace_reaches_across_namespaces_and_no_namesake_stands_in() {
    let cluster = cluster();
    let (here, there) = (cluster.namespace(), cluster.new_namespace());
    let named = NAMED_SPEC.replace(
        "object.metadata.labels['example.com/tenant']",
        &format!(
            "\"{{'namespace': '{there}', 'name': object.metadata.labels['example.com/tenant']}}\""
        ),
    );
    let refers = REFERS_SPEC.replace(
        "'[string(object.spec.settings)]'",
        &format!("\"[{{'namespace': '{here}', 'name': object.spec.settings}}]\""),
    );
    cluster.create_all([
        tenant("far").in_namespace(&there),
        tenant("near"),
        site_using("used", "far").in_namespace(&there),
    ]);
    let kept = cluster.create_all([settings_of("far", "kept"), shared_settings("used")]);
    let orphans = cluster.create_all([settings_of("near", "orphan"), shared_settings("unused")]);

    // The keepers are outside the namespaces that it may collect in.
    let run = operator(&cluster, &format!("--namespaces {here}"));
    let run = run.rule(NAMED, &named).rule(REFERS, &refers);
    let scan = crate::sexton(&cluster, &format!("scan -o json -n {here}"));
    let scan = scan.rule(NAMED, &named).rule(REFERS, &refers).output().exits(0).json();
    assert_eq!(crate::scan::names(&scan, NAMED, "orphans"), ["orphan"]);
    assert_eq!(crate::scan::names(&scan, REFERS, "orphans"), ["unused"]);

    let run = run.start();
    orphans.iter().for_each(|orphan| cluster.wait_gone(orphan));
    run.wait_sweeps(NAMED, 2);
    run.wait_sweeps(REFERS, 2);
    cluster.assert_alive(&kept);
}
