//! `clean` beside an operator, which it obeys.

use sexton_testbed::{Running, prelude::*};

use super::{SPEC, clean, orphans};
use crate::{common::*, sexton};

/// An operator whose rule only reports, unless `flags` say otherwise.
fn start(cluster: &Cluster, flags: &str) -> Running {
    let run = operator(cluster, flags).rule(NAMED, SPEC).start();
    run.wait_sweeps(NAMED, 1);
    wait_state(cluster, NAMED, "active");
    run
}

fn order(cluster: &Cluster, words: &str) {
    sexton(cluster, words).output().exits(0);
}

#[test]
fn a_pause_stops_it_before_the_run_and_during_it() {
    let cluster = cluster();
    let [orphan] = orphans(&cluster, ["a"]);
    let _run = start(&cluster, "");

    for (rule, resume) in [("", "resume --state"), (NAMED, "resume named --state")] {
        order(&cluster, &format!("pause {rule} --reason audit"));
        for flag in ["--dry-run", "--yes"] {
            let cleaned = clean(&cluster, flag).output().exits(0);
            cleaned.prints("(audit)").prints(resume).prints("Spared: 1.");
        }
        order(&cluster, &format!("resume {rule}"));
    }

    cluster.assert_alive([&orphan]);

    // More than are sent at once.
    cluster.create_all((1..20).map(|n| settings_of("gone", &format!("map-{n}"))));
    let own = cluster.new_proxy();
    let in_flight = own.on(Match::delete("configmaps")).hold();
    let cleaning = clean(&cluster, "--yes").through(&own).start();
    in_flight.wait_hits(16);
    order(&cluster, "pause");
    let reads = || own.count(Match::get("configmaps").named("sexton.default.orders"));
    let before = reads();
    wait_until("it has read the orders again", || reads() >= before + 2);
    in_flight.lift();
    cleaning
        .wait()
        .exits(0)
        .prints("paused during this run")
        .prints("Deleted 16 objects. Spared: 4.");

    order(&cluster, "resume");
    clean(&cluster, "--yes").output().exits(0).prints("Deleted 4 objects.");
}

#[test]
fn excluded_namespaces_and_added_keepers_count_also_for_a_plan_and_when_the_operator_is_down() {
    let cluster = cluster();
    let [of_all, of_rule] = [(); 2].map(|()| cluster.new_namespace());
    let [doomed, used] = orphans(&cluster, ["doomed", "used"]);
    cluster.create(site_using("used", "shop"));
    let excluded = cluster
        .create_all([&of_all, &of_rule].map(|home| settings_of("gone", "a").in_namespace(home)));
    let plan = sexton(&cluster, "scan -o plan").rule(NAMED, SPEC).output().exits(0).stdout;

    let flags = format!(
        "--exclude-namespaces {of_all} --rule-exclude-namespaces named={of_rule} \
         --rules finished-jobs --rule-exclude-namespaces finished-jobs=vault"
    );
    let keeper = "named={group: example.com, kind: Site, refers: '[string(object.spec.settings)]'}";
    let run = operator(&cluster, &flags).rule(NAMED, SPEC).arg("--kept-by").arg(keeper).start();
    wait_state(&cluster, NAMED, "active");
    run.stop();

    (clean(&cluster, "--yes").output().exits(0))
        .prints(&format!("nothing in {of_all}"))
        .prints("1 added keeper for named")
        .prints("Deleted 1 object.");
    assert!(!cluster.is_alive(&doomed));
    clean(&cluster, "--yes --plan plan").file("plan", &plan).output().exits(0).prints("Spared: 3.");
    cluster.assert_alive(excluded.iter().chain([&used]));
}

#[test]
fn what_an_owner_was_promised_is_kept_under_any_rule() {
    let cluster = cluster();
    let [promised] = orphans(&cluster, ["promised"]);
    let run = start(&cluster, "--mode named=delete --notice named=7d");
    let date = eventually("the notice has a date", || {
        let listed = wait_listed(&cluster, NAMED, &["grace", "notice"]);
        listed["objects"][0]["earliestDelete"].as_str().map(|date| date[..19].to_owned())
    });
    run.stop();
    let [unannounced] = orphans(&cluster, ["unannounced"]);

    let other = sexton(&cluster, "clean --yes").rule("other", SPEC);
    other.output().exits(0).prints(&format!("has given its owner notice until {date}"));
    assert!(!cluster.is_alive(&unannounced));

    // As if the list had no room for it.
    let list = cluster
        .find("v1", "ConfigMap", cluster.state_namespace(), "sexton.default.upcoming.named")
        .unwrap();
    let dated = list["data"]["state.json"].as_str().unwrap();
    let rewrite = |state: &str| cluster.patch(&list, json!({"data": {"state.json": state}}));
    rewrite(&dated.replace(promised.uid(), unannounced.uid()));
    other.output().exits(0).prints("a date that it has not published");
    cluster.assert_alive([&promised]);

    rewrite(&dated.replace(&date, "2020-01-01T00:00:00"));
    other.output().exits(0).prints("Deleted 1 object.");
}

#[test]
fn state_that_is_old_or_forbidden_is_warned_of_and_state_that_fails_stops_it() {
    let cluster = cluster();
    let [orphan] = orphans(&cluster, ["a"]);
    let run = start(&cluster, "");
    order(&cluster, "pause");
    run.stop();
    let home = cluster.state_namespace();
    let status = cluster.find("v1", "ConfigMap", home, "sexton.default.status").unwrap();
    let mut old: Value = status["data"]["state.json"].as_str().unwrap().parse().unwrap();
    old.as_object_mut().unwrap().remove("exemptions").unwrap();
    cluster.patch(&status, json!({"data": {"state.json": old.to_string()}}));
    clean(&cluster, "--yes").output().exits(0).complains("older release").prints("was paused");

    let failure = cluster.proxy().on(Match::get("configmaps").in_namespace(home)).fail(500);
    clean(&cluster, "--yes").output().exits(1).complains("so nothing is deleted");
    failure.lift();

    let token = cluster.new_account("tidy");
    let here = cluster.namespace();
    cluster.grant("tidy", Some(here), "get,list,delete", "*", "*");
    let limited =
        clean(&cluster, "--yes").arg("-n").arg(here).token(&token).context_namespace(here);
    let informed = limited.clone().arg("--state-namespace").arg(home);
    cluster.grant("tidy", Some(home), "get,list", "", "configmaps");
    informed.output().exits(0).prints("was paused");
    cluster.assert_alive([&orphan]);
    limited
        .output()
        .exits(0)
        .complains("--state-namespace names another")
        .prints("Deleted 1 object.");
}

#[test]
fn what_an_operator_spares_holds_the_delete_that_would_take_it_along() {
    let cluster = cluster();
    let home = |name| cluster.create(namespace(name).label("junk", "y"));
    let [promising, secretive] = ["promising", "secretive"].map(home);
    cluster.create(settings_of("gone", "promised").in_namespace(promising.name()));
    cluster.create(secret("key", "hunter2").in_namespace(secretive.name()));
    let owner = cluster.create(
        manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "owner").label("junk", "y"),
    );
    cluster.create(config_map("excluded").owned_by(&owner));
    let flags = format!(
        "--mode named=delete --notice named=7d --exclude-namespaces {}",
        cluster.namespace()
    );
    let run = start(&cluster, &flags);
    run.wait_for("notice");
    run.wait_sweeps(NAMED, 2);

    let junk = |kind| format!("{{target: {{kind: {kind}, selector: junk, when: 'true'}}}}");
    let cleaning = sexton(&cluster, "clean --yes")
        .rule("homes", &junk("Namespace"))
        .rule("roles", &junk("ClusterRole, group: rbac.authorization.k8s.io"));
    (cleaning.output().exits(0))
        .prints("it would take along ConfigMap promising/promised, whose owner")
        .prints("secretive is spared: its delete would copy the data of a Secret")
        .prints("/excluded, which is in an excluded namespace");
    cluster.assert_alive([&promising, &secretive, &owner]);
}
