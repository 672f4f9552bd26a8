//! A dry run ends as the real run would.

use sexton_testbed::prelude::*;

use super::{by_user, orphans};
use crate::common::*;

fn junk(kind: &str) -> String {
    format!("{{irreversible: true, target: {{kind: {kind}, selector: junk, when: 'true'}}}}")
}

#[test]
fn clean_spares_and_fails_alike_with_and_without_it() {
    let cluster = cluster();
    let token = cluster.new_account("reader");
    cluster.grant("reader", None, "get,list", "*", "*");
    let [orphan] = orphans(&cluster, ["a"]);
    let idle = cluster.create(secret("idle", "hunter2").label("junk", "y"));

    for how in ["--dry-run", "--yes"] {
        let maps = super::clean(&cluster, how);
        maps.clone().token(&token).output().exits(1).prints("no permission to delete");
        let blocked = maps.words("--journal ./file/journal").file("file", "");
        blocked.output().exits(1).complains("cannot write the journal");

        let secrets = by_user(&cluster, "clean").words(how).rule("junk", &junk("Secret"));
        secrets.output().exits(0).prints("give --journal-secrets").prints("Spared: 1.");
        let omitting = secrets.words("--journal-secrets omit").output().exits(0);
        omitting.prints("--irreversible").prints("Spared: 1.");
    }
    cluster.assert_alive([&orphan, &idle]);
    assert!(!super::state_home(&cluster).exists());
}

#[test]
fn an_operator_shows_what_would_hold_a_rule_and_one_that_is_meant_to_report_stays_active() {
    let cluster = cluster();
    let dry = operator(&cluster, "--dry-run --write-status --mode deleting=delete");
    let _run = dry.rule("deleting", &junk("Secret")).rule("reporting", &junk("Secret")).start();

    let reason =
        |rule, state| wait_state(&cluster, rule, state)["reason"].as_str().unwrap().to_owned();
    assert!(reason("deleting", "held").contains("--journal-secrets"));
    assert!(reason("reporting", "active").starts_with("in Delete mode it would be held"));
}
