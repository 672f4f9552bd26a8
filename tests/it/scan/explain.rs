//! `explain` against a cluster.

use sexton_testbed::{Invocation, prelude::*};

use super::part;
use crate::{common::*, sexton};

fn explain(cluster: &Cluster, words: &str) -> Invocation {
    let explain = sexton(cluster, "explain").words(words).context_namespace(cluster.namespace());
    explain.rule(NAMED, NAMED_SPEC).rule(REFERS, REFERS_SPEC)
}

#[test]
fn explain_names_each_keeper_found_or_each_place_searched() {
    let cluster = cluster();
    let here = cluster.namespace();
    cluster.create_all([
        site_using("both", "a"),
        site_using("both", "b"),
        site_using("other", "c"),
        settings_of("gone", "both").label("example.com/shared", "true"),
        shared_settings("unused"),
    ]);
    // Someone who may read one namespace and no more.
    let token = cluster.new_account("tenant");
    cluster.grant("tenant", Some(here), "get,list", "", "configmaps");
    cluster.grant("tenant", Some(here), "list", "example.com", "tenants");
    let ask = |words| explain(&cluster, words).token(&token).output().exits(0);
    ask("cm/unused").prints("refers: unknown").prints("no permission to list sites");

    cluster.grant("tenant", Some(here), "list", "example.com", "sites");
    ask("cm/both")
        .prints("named: orphan")
        .prints(&format!("found no Tenant.example.com named gone, in namespace {here}"))
        .prints("refers: keep");
    ask("cm/unused")
        .prints("named: ignored\n  its labels do not match example.com/tenant")
        .prints(&format!("Site.example.com that refers to it, in namespace {here}"));
    let document = ask("cm/both -o json").json();
    let sites = json!([format!("{here}/a"), format!("{here}/b")]);
    assert_eq!(part(&document, REFERS)["keepers"][0]["found"], sites);
}

#[test]
fn explain_takes_kinds_as_kubectl_does_even_while_an_api_group_is_down() {
    let cluster = cluster();
    cluster.create_all([config_map("a"), job("a"), tenant("a"), node("a")]);
    let _fault = cluster.proxy().on(Match::when(|it| it.path == "/apis/apps/v1")).fail(503);
    let pasted = format!("ConfigMap {}/a", cluster.namespace());
    for (words, kind) in [
        ("cm/a", "ConfigMap"),
        ("configmaps/a", "ConfigMap"),
        ("configmap a", "ConfigMap"),
        (&pasted, "ConfigMap"),
        ("jobs.batch/a", "Job"),
        ("Job.v1.batch/a", "Job"),
        ("tenants/a", "Tenant"),
        ("no/a -n kube-system", "Node"),
    ] {
        let explained = explain(&cluster, words).words("-o json").output().exits(0).json();
        assert_eq!(explained["kind"], kind, "{words}");
    }
    let fails = |words, code| explain(&cluster, words).output().exits(code);
    fails("cm/b", 1).complains("there is no ConfigMap named b in namespace");
    fails("jbos.batch/a", 2).complains("did you mean `jobs`?");
    fails("deploy/a", 1).complains("/apis/apps/v1");
    fails("cm", 2).complains("KIND/NAME");
}
