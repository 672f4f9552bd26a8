//! What the API server takes for a Rule, and what kubectl shows of one.

use std::process::Command;

use sexton_testbed::{prelude::*, tool};

use super::{RULES, cluster, rule, wait_status};
use crate::{common::*, sexton_offline};

#[test]
fn the_server_accepts_every_built_in_rule_and_refuses_mistakes_from_any_client() {
    let cluster = cluster();
    // As Helm sends it: without asking for unknown fields to be refused.
    let submit = |rule: &Value| cluster.request("POST", &format!("{RULES}?dryRun=All"), Some(rule));

    let listed = sexton_offline("rules list -o json").output().exits(0).json();
    for listed in listed["rules"].as_array().unwrap() {
        let shown = sexton_offline("rules show").arg(listed["name"].as_str().unwrap()).output();
        let written = &from_yaml(&shown.exits(0).stdout)[0];
        let reply = submit(written);
        assert!(reply.is_success(), "{}", reply.text);
        assert_eq!(reply.json()["spec"], written["spec"]);
    }

    let keeper = |fields: Value| json!({"keptBy": [json!({"kind": "Pod"}).with(fields)]});
    for (change, complaint) in [
        (json!({"target": {"excludeNamespace": ["kube-system"]}}), "unknown field"),
        (json!({"keptby": []}), "unknown field"),
        (keeper(json!({"named": "'a'", "wen": "true"})), "unknown field"),
        (json!({"target": {"selector": null}}), "without a value"),
        (json!({"mode": "delete"}), "Unsupported value"),
        (json!({"interval": "5"}), "spec.interval"),
        (json!({"keptBy": []}), "would delete every target"),
        (json!({"target": {"kind": "configmaps"}}), "spec.target.kind"),
        (json!({"target": {"group": "batch/v1"}}), "spec.target.group"),
        (json!({"target": {"kind": "PersistentVolume"}}), "irreversible"),
        (json!({"snapshot": {}}), "snapshot"),
        (json!({"target": {"cloud": "AzureVM"}}), "either kind"),
        (json!({"target": {"group": "sexton.dev", "kind": "Rule"}}), "own objects"),
        (json!({"target": {"namespaces": ["team_*"]}}), "spec.target.namespaces"),
        (json!({"target": {"when": "x".repeat(5000)}}), "Too long"),
        (json!({"brake": {"percent": 101}}), "spec.brake.percent"),
        (json!({"keepNewest": {"count": 0}}), "spec.keepNewest.count"),
        (keeper(json!({})), "either named"),
        (keeper(json!({"named": "'a'", "key": "'a'"})), "key goes with refers"),
    ] {
        let reply = submit(&rule("a", NAMED_SPEC).with(json!({"spec": change})));
        assert!(reply.status == 422 && reply.text.contains(complaint), "{change}: {}", reply.text);
    }
    assert_eq!(submit(&rule(&"a".repeat(64), NAMED_SPEC)).status, 422);
}

#[test]
fn kubectl_explains_a_rule_shows_its_counts_and_prints_a_valid_rule_file() {
    let cluster = cluster();
    let kubectl = |words: &str| {
        let output = Command::new(tool("kubectl"))
            .env("HOME", cluster.dir().path())
            .env("KUBECONFIG", cluster.kubeconfig())
            .args(words.split(' '))
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    cluster.create_all([tenant("acme"), settings_of("acme", "kept"), settings_of("gone", "a")]);
    let rule = cluster.create(rule(NAMED, &NAMED_SPEC.replace("Delete", "Report")));
    let _run = operator(&cluster, "--rules none").start();
    wait_status(&cluster, &rule, json!({"orphans": 1}));

    let table = kubectl("get rules");
    let words: Vec<&str> = table.split_whitespace().collect();
    assert_eq!(words[..8].join(" "), "NAME MODE TARGET STATE KEPT ORPHANS UNKNOWN AGE");
    assert_eq!(words[8..15].join(" "), "named Report ConfigMap active 1 1 0");
    wait_until("the schema is published", || {
        kubectl("explain rule.spec.keptBy").contains("The kind need not be installed")
    });
    let check = sexton_offline("rules check -").stdin(&kubectl("get rules -o yaml"));
    check.output().exits(0).prints("named is valid");
}
