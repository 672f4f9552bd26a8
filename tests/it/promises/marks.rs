//! A mark belongs to one object and one version of a rule, and any sight of a keeper clears it.

use sexton_testbed::prelude::*;

use crate::common::*;

#[test]
fn a_mark_is_cleared_by_a_keeper_and_not_inherited_by_a_namesake() {
    let cluster = cluster();
    let adopted = cluster.create(settings_of("acme", "adopted"));
    let first = cluster.create(settings_of("gone", "namesake"));
    let run = named_rule(&cluster, "--grace named=1h").start();
    run.wait_for(line("mark").about(&adopted));
    run.wait_for(line("mark").about(&first));

    let acme = cluster.create(tenant("acme"));
    run.wait_for(line("unmark").about(&adopted));
    cluster.delete(&acme);
    run.wait_for_nth(2, line("mark").about(&adopted));

    // The cache learns of both steps at once, as one changed object.
    let held = cluster.proxy().hold_events("configmaps");
    cluster.delete(&first);
    let second = cluster.create(settings_of("gone", "namesake"));
    cluster.proxy().expire_watches("configmaps");
    held.lift();
    run.wait_for(line("mark").about(&second));
    cluster.assert_alive([&adopted, &second]);
}

#[test]
fn a_keeper_that_comes_and_goes_between_two_sweeps_starts_the_grace_again() {
    let cluster = cluster();
    let orphans = cluster.create_all([settings_of("acme", "own"), shared_settings("shared")]);
    // The only sweeps are the first and those at the end of a grace.
    let run = both_rules(&cluster, "--interval 1h --grace named=8s --grace refers=8s").start();
    for orphan in &orphans {
        run.wait_for(line("mark").about(orphan));
    }

    for keeper in cluster.create_all([tenant("acme"), site_using("shared", "site")]) {
        cluster.delete(&keeper);
    }

    for orphan in &orphans {
        run.wait_for(line("delete").about(orphan));
        assert_eq!(run.count(line("mark").about(orphan)), 2, "{orphan}");
    }
}

#[test]
fn a_mark_outlives_a_restart_but_not_a_change_of_the_rule() {
    let cluster = cluster();
    cluster.create(settings_of("gone", "orphan"));
    let marks_made_by = |spec: &str| {
        let run = operator(&cluster, "--grace named=1h").rule(NAMED, spec).start();
        run.wait_for(line("sweep").field("orphans", 1));
        run.wait_sweeps(NAMED, 1);
        run.stop();
        run.count("mark")
    };

    assert_eq!(marks_made_by(NAMED_SPEC), 1);
    assert_eq!(marks_made_by(NAMED_SPEC), 0);
    assert_eq!(marks_made_by(&NAMED_SPEC.replace("kind: Tenant", "kind: Site")), 1);
}

#[test]
fn marks_do_not_outlast_a_keepers_crd_that_went_while_sexton_was_down() {
    let cluster = cluster();
    let orphan = cluster.create(settings_of("gone", "settings"));
    let command = named_rule(&cluster, "--grace named=1h");
    let run = command.start();
    run.wait_for(line("mark").about(&orphan));
    run.wait_sweeps(NAMED, 1);
    run.stop().exits(0);

    cluster.uninstall(&[Crd::Tenant]);
    let run = command.start();
    run.wait_for("wait");
    cluster.install(&[Crd::Tenant]);
    run.wait_for(line("mark").about(&orphan));
}
