//! A Rule object harms no other rule, and the flags bind it.

use sexton_testbed::prelude::*;

use super::{cluster, condition, rule, status_writes, wait_status};
use crate::common::*;

#[test]
fn a_rule_that_is_invalid_or_lacks_permission_says_so_and_harms_no_other() {
    let cluster = cluster();
    let token = cluster.new_account("narrow");
    cluster.grant("narrow", None, "get,list,watch,delete", "", "configmaps");
    cluster.grant("narrow", None, "get,list,watch", "example.com", "tenants");
    cluster.grant("narrow", None, "patch", "sexton.dev", "*");
    let run = named_rule(&cluster, "--cluster-rules").token(&token).start();
    run.wait_for(line("cluster-rules").saying("no permission to list rules.sexton.dev"));
    run.wait_sweeps(NAMED, 2);
    assert_eq!(run.count("cluster-rules"), 1);

    let everything = "{mode: Delete, grace: 0s, target: {kind: ConfigMap, when: 'true'}}";
    let state = everything.replace("when:", "selector: sexton.dev/state, when:");
    let invalid = [
        (rule("typo", &NAMED_SPEC.replace("object.", "objet.")), "did you mean `object`"),
        (rule("finished-jobs", everything), "a built-in rule"),
        (rule(NAMED, everything), "a rule from a file"),
        (rule("state", &state), "Sexton's own objects"),
    ];
    let invalid = invalid.map(|(rule, complaint)| (cluster.create(rule), complaint));
    let blind = cluster.create(rule(REFERS, REFERS_SPEC));
    let bystanders = cluster.create_all([shared_settings("shared"), config_map("plain")]);
    cluster.grant("narrow", None, "list,watch", "sexton.dev", "rules");

    for (rule, complaint) in &invalid {
        let status = wait_status(&cluster, rule, json!({"state": "invalid"}));
        let (valid, message) = condition(&status, "Valid");
        assert!(valid == "False" && message.contains(complaint), "{status}");
    }
    let status = wait_status(&cluster, &blind, json!({"state": "blind", "unknown": 1}));
    assert!(condition(&status, "Ready").1.contains("no permission to list sites"), "{status}");

    cluster.delete(&invalid[2].0);
    cluster.patch(&invalid[0].0, json!({"spec": {"keptBy": null, "age": {"min": "1h"}}}));
    wait_status(&cluster, &invalid[0].0, json!({"state": "active"}));
    cluster.wait_gone(&cluster.create(settings_of("gone", "orphan")));
    cluster.assert_alive(&bystanders);
    assert_eq!(run.count(line("remove").rule(NAMED)) + run.count(line("invalid").rule(NAMED)), 0);
}

#[test]
fn a_rule_that_matches_everything_spares_sextons_state_and_the_excluded_namespaces() {
    let cluster = cluster();
    let (home, excluded) = (cluster.state_namespace(), cluster.new_namespace());
    let unlisted = cluster.new_namespace();
    let spared = [&excluded, &unlisted].map(|it| cluster.create(config_map("a").in_namespace(it)));
    let doomed = cluster.create(config_map("a").in_namespace(home));
    let kinds = [("", "ConfigMap"), ("", "Secret"), ("coordination.k8s.io", "Lease")];
    let rules = kinds.map(|(group, kind)| {
        let target = format!("{{group: '{group}', kind: {kind}, when: 'true'}}");
        let spec = format!("{{mode: Delete, grace: 0s, interval: 1h, target: {target}}}");
        cluster.create(rule(&kind.to_lowercase(), &spec))
    });
    let flags = format!("--namespaces {home},{excluded} --exclude-namespaces {excluded}");
    let run = operator(&cluster, "--rules none --leader-elect --journal-secrets copy");
    let run = run.words(&flags).start();

    cluster.wait_gone(&doomed);
    for rule in &rules {
        // More sweeps within the hour also show that --interval binds it.
        run.wait_sweeps(rule.name(), 3);
        let status = wait_status(&cluster, rule, json!({"state": "active", "orphans": 0}));
        wait_until("it has judged the state", || cluster.get(rule).unwrap()["status"]["kept"] != 0);
        assert_eq!(status["unknown"], 0);
    }
    assert_eq!(run.count("delete"), 1);
    cluster.assert_alive(&spared);
}

#[test]
fn a_dry_run_only_reports_a_rule_and_the_flag_switches_rules_off() {
    let cluster = cluster();
    let orphan = cluster.create(settings_of("gone", "orphan"));
    cluster.create(rule(NAMED, NAMED_SPEC));

    let off = refers_rule(&cluster, "").start();
    off.wait_sweeps(REFERS, 2);
    assert_eq!(cluster.proxy().count(Match::resource("rules")), 0);

    let dry = operator(&cluster, "--rules none --dry-run").start();
    dry.wait_for(line("would-delete").about(&orphan));
    dry.wait_sweeps(NAMED, 2);
    cluster.assert_alive([&orphan]);
    assert_eq!(cluster.proxy().count(status_writes()), 0);
}

#[test]
fn a_rule_keeps_its_name_when_a_later_release_gives_that_to_a_built_in_rule() {
    let cluster = cluster();
    let own = cluster.create(rule("evicted-pods", NAMED_SPEC));
    cluster.create(settings_of("gone", "orphan"));
    let found = crate::sexton(&cluster, "scan -o json").output().exits(0).json();
    let rules = found["rules"].as_array().unwrap().iter();
    let namesakes = Vec::from_iter(rules.filter(|it| it["name"] == "evicted-pods"));
    assert!(matches!(namesakes[..], [one] if one["orphans"][0]["name"] == "orphan"), "{found}");

    let run = operator(&cluster, "--rules none").start();
    wait_status(&cluster, &own, json!({"state": "active"}));
    run.stop();
    let _run = operator(&cluster, "--rules evicted-pods").start();
    wait_status(&cluster, &own, json!({"state": "invalid"}));
}
