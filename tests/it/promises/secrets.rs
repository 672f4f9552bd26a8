//! What a Secret holds is never told.

use sexton_testbed::prelude::*;

use crate::common::*;

const PASSWORD: &str = "correct-horse-battery";
const PASSWORD_BASE64: &str = "Y29ycmVjdC1ob3JzZS1iYXR0ZXJ5";
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

fn credentials(name: &str) -> Value {
    secret(name, PASSWORD).label("example.com/tenant", "gone").annotation(LAST_APPLIED, PASSWORD)
}

fn secrets_rule(when: &str) -> String {
    NAMED_SPEC.replace("kind: ConfigMap", &format!("kind: Secret, when: \"{when}\""))
}

#[track_caller]
fn assert_discreet(cluster: &Cluster, run: &Running) {
    let output = run.stop();
    let events = cluster.request("GET", "/api/v1/events", None).text;
    let state = cluster.request("GET", "/api/v1/configmaps", None).text;
    for told in [&output.stdout, &output.stderr, &events, &state] {
        let leak = told.lines().find(|it| it.contains(PASSWORD) || it.contains(PASSWORD_BASE64));
        assert_eq!(leak, None);
    }
}

#[test]
fn secret_data_is_in_no_log_event_or_status_even_when_replies_cannot_be_decoded() {
    let cluster = cluster();
    let proxy = cluster.proxy();
    let orphan = cluster.create(credentials("orphan"));
    assert_eq!(orphan["data"]["password"], PASSWORD_BASE64);
    let state = cluster.state_namespace().to_owned();
    let targets = Match::resource("secrets").and(move |it| it.namespace != state);
    // A decoder's error quotes the value that it stumbled over, or the whole body.
    let truncated = format!(r#"{{"data": {{"password": "{PASSWORD_BASE64}""#);
    let garbled = [("list", "/items"), ("get", "/metadata/labels")].map(|(verb, field)| {
        let requests = || proxy.on(targets.clone().and(move |it| it.verb == verb)).once();
        let mistype = move |reply: &mut Value| *reply.pointer_mut(field).unwrap() = PASSWORD.into();
        [requests().answer(200, &truncated), requests().skip(1).rewrite(mistype)]
    });

    let run = operator(&cluster, "--journal-secrets copy --log-level trace")
        .rule(NAMED, &secrets_rule("object.type == 'Opaque'"))
        .start();

    run.wait_for(line("delete").about(&orphan));
    assert!(garbled.iter().flatten().all(|fault| fault.hits() == 1));
    assert_discreet(&cluster, &run);
}

#[test]
fn expressions_see_neither_the_data_of_a_secret_nor_its_last_applied_copy() {
    let cluster = cluster();
    let secret = cluster.create(credentials("undecidable"));
    let rule =
        |when: &str| operator(&cluster, "--journal-secrets omit").rule(NAMED, &secrets_rule(when));

    rule("has(object.data.password)").output().exits(2).complains("Secret");

    // True if the annotation were there to see.
    let run = rule(&format!("size(object.metadata.annotations['{LAST_APPLIED}']) > 0")).start();
    run.wait_for(line("unknown").about(&secret));
    run.wait_sweeps(NAMED, 2);
    cluster.assert_alive([&secret]);
    assert_discreet(&cluster, &run);
}
