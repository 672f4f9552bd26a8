//! Nothing is deleted without a copy, and people can read the copies.

use std::{fs, os::unix::fs::PermissionsExt};

use base64::prelude::{BASE64_STANDARD, Engine};
use sexton_testbed::prelude::*;

use super::*;
use crate::{
    common::{
        NAMED, NAMED_SPEC, REFERS, both_rules, cluster, named_rule, operator, shared_settings,
    },
    sexton_offline,
};

const DAY: i64 = 24 * 60 * 60;

#[test]
fn the_copy_is_stored_before_the_last_read_of_the_keepers_and_without_one_nothing_goes() {
    let cluster = cluster();
    let proxy = cluster.proxy();
    let orphan = cluster.create(settings_of("gone", "orphan").with(json!({"data": {"a": "b"}})));
    let refusal = proxy.on(Match::write("secrets")).fail(403);
    let run = named_rule(&cluster, "").start();
    run.wait_for(line("held").saying("nothing is deleted without a copy"));
    // A write that may or may not have happened is no copy either.
    let doubt = proxy.on(Match::write("secrets")).lose_reply();
    refusal.lift();
    doubt.wait_hits(2);
    assert_eq!(proxy.count(target_deletes(&cluster)), 0);
    doubt.lift();
    run.wait_for(line("delete").about(&orphan));

    let last = |requests| proxy.requests(requests).pop().unwrap().at;
    let stored = last(Match::write("secrets").and(|request| request.verb == "create"));
    let proved = last(Match::read("tenants"));
    assert!(stored < proved && proved < last(Match::delete_of(&orphan)));
    run.stop();
    let entry = sexton(&cluster, "journal show -o json").arg(orphan.uid()).output().json();
    assert_eq!(entry["object"], *orphan);
    assert_eq!([&entry["rule"], &entry["reason"]], [NAMED, "there is no Tenant named gone"]);
    sexton(&cluster, "journal list").output().exits(0).prints("orphan").prints(orphan.uid());
    sexton(&cluster, "journal show nobody").output().exits(1).complains("no object with the uid");
}

#[test]
fn a_full_journal_holds_its_rule_alone_until_a_purge_or_a_day_makes_room() {
    let cluster = cluster();
    let big = |name| settings_of("gone", name).with(json!({"data": {"noise": noise(8000)}}));
    let operator = both_rules(&cluster, "--journal-budget 10Ki");
    let run = operator.start();
    let first = cluster.create(big("first"));
    run.wait_for(line("delete").about(&first));
    let second = cluster.create(big("second"));
    run.wait_for(line("held").rule(NAMED).saying("the journal is full"));
    wait_state(&cluster, NAMED, "held");
    sexton(&cluster, "status").output().prints("--journal-budget").prints("sexton journal purge");
    let other = cluster.create(shared_settings("other"));
    run.wait_for(line("delete").rule(REFERS).about(&other));
    cluster.assert_alive([&second]);

    let purge = |flags| sexton(&cluster, "journal purge").words(flags).output();
    purge("--rule named").exits(2).complains("--yes");
    purge("--older-than 1h --yes").exits(0).prints("Nothing to purge");
    assert_eq!(journaled(&cluster, ""), uids([&first, &other]));
    purge("--rule named --yes").exits(0).prints("Purged");
    run.wait_for(line("delete").about(&second));
    assert_eq!(journaled(&cluster, ""), uids([&second, &other]));

    cluster.proxy().skew_date(DAY + 60);
    let third = cluster.create(big("third"));
    run.wait_for(line("delete").about(&third));
    assert_eq!(journaled(&cluster, ""), uids([&third, &other]));
    assert_eq!(journaled(&cluster, "--since 1h"), uids([&third]));
    run.stop();

    cluster.proxy().skew_date(7 * DAY + 3600);
    let _run = operator.start();
    wait_until("the retention has passed", || journaled(&cluster, "") == uids([&third]));
}

#[test]
fn single_deletes_are_merged_and_a_restore_fetches_no_secret_by_itself() {
    let cluster = cluster();
    let run = named_rule(&cluster, "").start();
    let delete = |number| {
        let orphan = cluster.create(settings_of("gone", &format!("orphan-{number}")));
        run.wait_for(line("delete").about(&orphan));
        orphan
    };
    let orphans: Vec<_> = (0..18).map(delete).collect();
    run.stop();
    assert!(journal_secrets(&cluster).len() <= 17);
    assert_eq!(journaled(&cluster, ""), uids(&orphans));

    let gets =
        || cluster.proxy().count(Match::read("secrets").and(|request| request.verb == "get"));
    let before = gets();
    sexton(&cluster, "restore --uid").arg(orphans[3].uid()).output().exits(0);
    assert!(cluster.get(&orphans[3]).is_some());
    assert_eq!(gets(), before);
}

#[test]
fn an_object_larger_than_a_secret_is_split_and_comes_back_whole() {
    let cluster = cluster();
    // etcd takes 1.5 MiB at most.
    let largest =
        cluster.create(site("largest").with(json!({"spec": {"noise": noise(1_550_000)}})));
    let spec =
        "{mode: Delete, grace: 0s, age: {min: 1ms}, target: {group: example.com, kind: Site}}";
    let run = operator(&cluster, "").rule("sites", spec).start();
    run.wait_for(line("delete").about(&largest));
    run.stop();
    let parts = journal_secrets(&cluster);
    assert_eq!(parts.len(), 2);
    sexton(&cluster, "restore --uid").arg(largest.uid()).output().exits(0);
    assert!(cluster.get(&largest).unwrap()["spec"] == largest["spec"]);

    cluster.delete(&parts[1]);
    sexton(&cluster, "journal list").output().exits(1).complains("is damaged");
}

#[test]
fn secrets_wait_for_a_choice_and_their_data_is_shown_only_on_request() {
    const PASSWORD: &str = "correct-horse-battery";
    let (cluster, encoded) = (Cluster::lease(), BASE64_STANDARD.encode(PASSWORD));
    let spec = "{mode: Delete, grace: 0s, age: {min: 1ms}, target: {kind: Secret, selector: old}}";
    let start = |flags| operator(&cluster, flags).rule("secrets", spec).start();
    let old = |name| {
        let applied = "kubectl.kubernetes.io/last-applied-configuration";
        cluster.create(secret(name, PASSWORD).label("old", "true").annotation(applied, PASSWORD))
    };
    let leaks = |text: &str| text.contains(PASSWORD) || text.contains(&encoded);

    let omitted = old("omitted");
    let run = start("");
    run.wait_for(line("held").saying("--journal-secrets"));
    run.stop();
    cluster.assert_alive([&omitted]);
    let run = start("--journal-secrets omit");
    run.wait_for(line("delete").about(&omitted));
    run.stop();
    let export = sexton(&cluster, "journal export --show-secrets").output().exits(0);
    assert!(!leaks(&export.prints(omitted.uid()).stdout));
    sexton(&cluster, "restore --uid").arg(omitted.uid()).output().exits(1).complains("left out");

    let copied = old("copied");
    let run = start("--journal-secrets copy");
    run.wait_for(line("delete").about(&copied));
    assert!(!leaks(&run.stop().stderr));
    let show = format!("journal show {}", copied.uid());
    for words in ["journal list -o json", "journal export", &show] {
        let output = sexton(&cluster, words).output().exits(0).prints(copied.uid());
        assert!(!leaks(&output.stdout) && !leaks(&output.stderr), "{words}");
    }
    for words in ["journal export", &show] {
        sexton(&cluster, words).output().complains("--show-secrets");
        sexton(&cluster, words).arg("--show-secrets").output().prints(&encoded);
    }
    sexton(&cluster, "restore secret/copied -n").arg(cluster.namespace()).output().exits(0);
    assert_eq!(cluster.get(&copied).unwrap()["data"], copied["data"]);
}

#[test]
fn a_journal_in_a_directory_holds_while_unwritable_and_is_read_without_a_cluster() {
    let cluster = cluster();
    let directory = cluster.dir().write("journal", "a file is in the way");
    let flag = format!("--journal {}", directory.display());
    let orphans = settings(&cluster, "gone", 2);
    let run = named_rule(&cluster, &flag).start();
    run.wait_for(line("held").saying("the journal in"));
    cluster.assert_alive(&orphans);
    fs::remove_file(&directory).unwrap();
    run.wait_for_nth(2, "delete");
    run.stop();

    assert_eq!(journal_secrets(&cluster), []);
    let file = fs::read_dir(&directory).unwrap().next().unwrap().unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    sexton(&cluster, "journal list").output().exits(0).complains("keeps its journal in");
    let export = sexton_offline("journal export").words(&flag).output().exits(0);
    assert_eq!(export.stdout.lines().count(), 2);
    sexton_offline("journal list --journal ./nowhere").output().exits(2).complains("nowhere");
    sexton(&cluster, "restore --rule named --since 1h").words(&flag).output().exits(0);
    assert_eq!(present(&cluster).len(), 2);
}

#[test]
fn the_copies_need_no_other_state_and_a_damaged_batch_hides_no_other() {
    let cluster = cluster();
    let run = named_rule(&cluster, "").start();
    let [_, intact] = ["damaged", "intact"].map(|name| {
        let orphan = cluster.create(settings_of("gone", name));
        run.wait_for(line("delete").about(&orphan));
        orphan
    });
    run.stop();
    let documents = cluster.list("v1", "ConfigMap", cluster.state_namespace());
    documents.iter().for_each(|document| cluster.delete(document));
    let batch = &journal_secrets(&cluster)[0];
    cluster.patch(batch, json!({"data": {"part": batch["data"]["part"].as_str().unwrap()[..80]}}));

    let command = |words| sexton(&cluster, words).context_namespace("default").output();
    command("journal list").exits(1).prints(intact.uid()).complains("is damaged");
    command("restore --rule named --since 1h").exits(1).prints("intact restored");
    assert!(cluster.get(&intact).is_some());
    command("journal purge --yes").exits(0);
    assert_eq!(journal_secrets(&cluster), []);
}

#[test]
fn a_copy_stays_if_the_delete_took_effect_though_the_answer_was_a_conflict() {
    let cluster = cluster();
    let orphan = cluster.create(settings_of("gone", "orphan").finalizer());
    // As when a proxy sends a DELETE twice.
    let first = orphan.clone();
    cluster.proxy().on(Match::delete_of(&orphan)).once().before(move |api| api.delete(&first));
    let may_lose = format!("{NAMED_SPEC}\n    irreversible: true");
    let run = operator(&cluster, "").rule(NAMED, &may_lose).start();
    run.wait_for(line("terminating").about(&orphan));
    run.wait_sweeps(NAMED, 2);
    assert_eq!(journaled(&cluster, ""), uids([&orphan]));
}
