//! What a person said binds every rule.

use sexton_testbed::prelude::*;

use crate::common::*;

#[test]
fn the_keep_label_or_annotation_keeps_until_it_is_taken_off() {
    const KEEP: &str = "sexton.dev/keep";
    let cluster = cluster();
    let protected = cluster.create_all([
        settings_of("gone", "labelled").label(KEEP, "true"),
        settings_of("gone", "annotated").annotation(KEEP, "true"),
        lease_candidate("expired", Some(60)).annotation(KEEP, "true"),
        settings_of("gone", "affirmed").label(KEEP, "yes"),
        settings_of("gone", "bare").label(KEEP, ""),
        settings_of("gone", "explained").annotation(KEEP, "for the audit"),
    ]);
    let orphan = cluster.create(settings_of("gone", "not-kept").label(KEEP, "false"));

    let run = named_rule(&cluster, "--rules lease-candidates").start();

    cluster.wait_gone(&orphan);
    run.wait_sweeps(NAMED, 2);
    run.wait_sweeps("lease-candidates", 1);
    cluster.assert_alive(&protected);

    cluster.patch(&protected[0], json!({"metadata": {"labels": {KEEP: null}}}));
    cluster.wait_gone(&protected[0]);
}

#[test]
fn namespaces_narrows_the_deletes_and_the_watches() {
    let cluster = cluster();
    cluster.install(&[Crd::CiliumNode]);
    let (first, second) = (cluster.new_namespace(), cluster.new_namespace());
    let orphans =
        cluster.create_all([&first, &second].map(|it| settings_of("gone", "a").in_namespace(it)));
    let outside = cluster.create_all([
        settings_of("gone", "a"),
        lease_candidate("b", None),
        cilium_node("c"),
    ]);

    let flags = format!("--rules lease-candidates,cilium-nodes --namespaces {first},{second}");
    let run = named_rule(&cluster, &flags).start();

    orphans.iter().for_each(|orphan| cluster.wait_gone(orphan));
    run.wait_for(line("idle").rule("cilium-nodes"));
    run.wait_sweeps("lease-candidates", 2);
    cluster.assert_alive(&outside);
    for request in cluster.proxy().requests(outside_state(&cluster)) {
        let home =
            if request.resource == "namespaces" { &request.name } else { &request.namespace };
        let is_narrow = *home == first || *home == second;
        // It asks whether it may look for retained volumes, which are in no namespace.
        let is_about_volumes =
            request.resource.ends_with("reviews") || request.resource == "persistentvolumes";
        assert!(is_narrow || is_about_volumes || request.verb == "discover", "{request}");
    }
}

#[test]
fn an_excluded_namespace_is_spared_even_by_a_rule_that_names_it() {
    let cluster = cluster();
    let (own, excluded) = (cluster.namespace(), cluster.new_namespace());
    let spared = cluster.create(settings_of("gone", "a").in_namespace(&excluded));
    let orphan = cluster.create(settings_of("gone", "a"));
    let target = format!("kind: ConfigMap, namespaces: [{own}, {excluded}]");

    let run = operator(&cluster, &format!("--exclude-namespaces {excluded}"))
        .rule(NAMED, &NAMED_SPEC.replace("kind: ConfigMap", &target))
        .start();

    cluster.wait_gone(&orphan);
    run.wait_sweeps(NAMED, 2);
    cluster.assert_alive([&spared]);
}

#[test]
fn a_dry_run_writes_nothing_and_names_each_orphan_once() {
    let cluster = cluster();
    let orphans = cluster.create_all([settings_of("gone", "a"), lease_candidate("b", None)]);

    let run =
        named_rule(&cluster, "--dry-run --rules lease-candidates --mode named=delete").start();

    for orphan in &orphans {
        run.wait_for(line("would-delete").about(orphan));
    }
    run.wait_sweeps(NAMED, 3);
    run.stop();
    assert_eq!(run.count("would-delete"), 2);
    let writes = Match::when(|request| request.is_write() && request.resource != "events");
    assert_eq!(cluster.proxy().count(writes), 0);
    cluster.assert_alive(&orphans);
}

#[test]
fn a_rule_deletes_only_in_delete_mode_and_a_rule_file_alone_runs_alone() {
    let cluster = cluster();
    let without_mode = |spec: &str| spec.replace("mode: Delete", "");
    let reported = cluster.create(settings_of("gone", "a"));
    let orphan = cluster.create(shared_settings("b"));
    let expired = cluster.create(lease_candidate("c", None));

    let run = operator(&cluster, "--mode refers=delete")
        .rule(NAMED, &without_mode(NAMED_SPEC))
        .rule(REFERS, &without_mode(REFERS_SPEC))
        .start();
    cluster.wait_gone(&orphan);
    run.wait_for(line("would-delete").about(&reported));
    run.wait_sweeps(NAMED, 2);
    run.stop();
    assert_eq!(cluster.proxy().count(Match::resource("leasecandidates")), 0);

    let run = operator(&cluster, "--rules lease-candidates --mode lease-candidates=report").start();
    run.wait_for(line("would-delete").about(&expired));
    run.wait_sweeps("lease-candidates", 2);
    cluster.assert_alive([&reported, &expired]);
}
