//! `scan -o plan`, and `clean --plan` some time later.

use sexton_testbed::{Output, prelude::*};

use super::{SPEC, by_user, clean, orphans};
use crate::{common::*, sexton};

fn plan(cluster: &Cluster) -> String {
    sexton(cluster, "scan -o plan").rule(NAMED, SPEC).output().exits(0).stdout
}

fn carry_out(cluster: &Cluster, plan: &str) -> Output {
    clean(cluster, "--yes --plan plan").file("plan", plan).output()
}

#[test]
fn only_the_uids_of_the_plan_go_however_it_was_saved() {
    let cluster = cluster();
    let [doomed, struck, remade, vanished] = orphans(&cluster, ["doomed", "struck", "remade", "x"]);
    let needed = cluster.create(settings_of("back", "needed"));
    let plan = plan(&cluster);

    [remade, vanished].iter().for_each(|object| cluster.delete(object));
    let [remade, new] = orphans(&cluster, ["remade", "new"]);
    cluster.create(tenant("back"));
    let lines = plan.lines().rev().filter(|line| !line.contains("/struck "));
    let saved = format!("\u{feff}# agreed\r\n{}", Vec::from_iter(lines).join("\r\n\r\n\t"));

    (carry_out(&cluster, &saved).exits(0))
        .prints("/remade is spared: it was made again")
        .prints("/needed is spared")
        .prints("Deleted 1 object. Spared: 2. Gone already: 1.");
    assert!(!cluster.is_alive(&doomed));
    cluster.assert_alive([&struck, &remade, &new, &needed]);
    carry_out(&cluster, &saved).exits(0).prints("Deleted 0 objects.");
}

#[test]
fn a_plan_that_is_damaged_or_for_another_cluster_deletes_nothing() {
    let cluster = cluster();
    let all = orphans(&cluster, ["a", "b"]);
    let plan = plan(&cluster);
    let system = cluster.find("v1", "Namespace", "", "kube-system").unwrap();
    let last = plan.lines().count();

    for (from, to, complaint) in [
        (system.uid(), all[0].uid(), "another cluster".to_owned()),
        (all[1].uid(), &all[1].uid()[..20], format!("line {last}: ")),
        ("named ConfigMap", "nmaed ConfigMap", format!("line {} of the plan", last - 1)),
        ("named ConfigMap", "named Secret", "deletes no Secret".into()),
        ("\ncluster ", "\n# ", "no line `cluster".into()),
    ] {
        carry_out(&cluster, &plan.replace(from, to)).exits(2).complains(&complaint);
    }
    cluster.assert_alive(&all);
}

#[test]
fn what_is_struck_out_does_not_go_with_its_namespace_or_its_owner() {
    let cluster = cluster();
    let [held, free] = ["held", "free"].map(|it| cluster.create(namespace(it).label("junk", "y")));
    let owner = cluster.create(secret("owner", "hunter2").label("junk", "y"));
    let reference =
        json!({"apiVersion": "v1", "kind": "Secret", "name": "owner", "uid": owner.uid()});
    cluster.create_all([
        settings_of("gone", "inside").in_namespace(held.name()),
        settings_of("gone", "owned").with(json!({"metadata": {"ownerReferences": [reference]}})),
    ]);
    let review =
        "{advisory: true, irreversible: true, target: {kind: '*', selector: junk, when: 'true'}}";
    let scan = sexton(&cluster, "scan -o plan --review").rule(NAMED, SPEC).rule("junk", review);
    let plan = scan.output().exits(0).stdout.replace("\nnamed ", "\n# named ");

    let cleaning = clean(&cluster, "--yes --irreversible --journal-secrets copy --plan plan")
        .rule("junk", review);
    (cleaning.file("plan", &plan).output().exits(0))
        .prints("held/inside is to stay")
        .prints("/owned is to stay")
        .prints("Deleted 1 object. Spared: 2.");
    cluster.assert_alive([&held, &owner]);
    assert!(!cluster.is_alive(&free));
}

#[test]
fn findings_for_review_start_as_comments() {
    let cluster = cluster();
    let [wanted, unwanted] =
        ["wanted", "unwanted"].map(|name| cluster.create(config_map(name).label("junk", "y")));
    let review = "{advisory: true, target: {kind: ConfigMap, selector: junk, when: 'true'}}";
    let carry_out = |plan: &str| {
        let cleaning = clean(&cluster, "--yes --plan plan").rule("junk", review);
        cleaning.file("plan", plan).output().exits(0)
    };
    let scan = sexton(&cluster, "scan -o plan").rule("junk", review);
    let plan = scan.output().exits(0).stdout;

    carry_out(&plan).prints("Nothing to delete.");
    let line = format!("junk ConfigMap {}/unwanted", cluster.namespace());
    carry_out(&plan.replace(&format!("# {line}"), &line)).prints("Deleted 1 object.");
    assert!(cluster.is_alive(&wanted) && !cluster.is_alive(&unwanted));
    carry_out(&scan.words("--review").output().exits(0).stdout).prints("Deleted 1 object.");
}

#[test]
fn a_plan_passes_a_brake_that_finds_no_keeper_and_a_bare_yes_does_not() {
    let cluster = cluster();
    cluster.install(&[Crd::CiliumNode]);
    let all = cluster.create_all((0..12).map(|n| cilium_node(&format!("node-{n}"))));
    let cilium =
        |words| by_user(&cluster, words).words("--rules cilium-nodes --min-age cilium-nodes=0s");
    for words in ["clean --dry-run", "clean --yes --irreversible"] {
        cilium(words).output().exits(0).prints("not one has a keeper").prints("Spared: 12.");
    }
    cluster.assert_alive(&all);

    let plan = cilium("scan -o plan").output().exits(0).prints("not one has a keeper").stdout;
    cilium("clean --yes --plan plan")
        .file("plan", &plan)
        .output()
        .exits(0)
        .prints("Deleted 12 objects.");

    // For a rule that is irreversible, one orphan is enough.
    cluster.create(tenant("other"));
    let [single] = orphans(&cluster, ["single"]);
    let spec = SPEC.replace(
        "brake: {count: 1, percent: 1}",
        "brake: {noneKept: true}\n    irreversible: true",
    );
    let cleaned = by_user(&cluster, "clean --yes --irreversible").rule(NAMED, &spec).output();
    cleaned.exits(0).prints("not one keeps any target").prints("Spared: 1.");
    cluster.assert_alive([&single]);
}
