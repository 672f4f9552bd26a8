//! Where Sexton may not list what could depend on a target, it does not find out by deleting.

use super::*;
use crate::common::deletes_of;

#[test]
fn without_the_right_to_look_dependents_are_left_behind_or_the_delete_is_held() {
    let cluster = cluster();
    let token = cluster.new_account("narrow");
    for (group, resource) in [("", "configmaps"), ("batch", "jobs")] {
        cluster.grant("narrow", None, "get,list,watch,delete", group, resource);
    }
    let [map, owner] = [config_map("map"), job("owner")].map(|it| cluster.create(expired(it)));
    let unseen = cluster.create(secret("unseen", "hunter2").owned_by(&map));
    let worker = cluster.create(pod("worker").owned_by(&owner));
    let template = json!({"volumeClaimTemplate": {"spec": claim("any", "none", "1Gi")["spec"]}});
    let volumes = json!({"spec": {"template": {"spec": {"volumes": [{"name": "scratch", "ephemeral": template}]}}}});
    let with_claims = cluster.create(expired(job("with-claims")).with(volumes));
    let run = |owns| {
        let maps =
            operator(&cluster, "").token(&token).rule("maps", &expiry_rule("kind: ConfigMap", ""));
        maps.rule("jobs", &expiry_rule("group: batch, kind: Job", owns)).start()
    };

    let released = run("");
    cluster.wait_gone(&map);
    assert_eq!(deletes_of(&cluster, &map)[0].body["propagationPolicy"], "Orphan");
    released.wait_for(line("hold").about(&owner).saying("the rule's `owns`"));
    released.stop();

    let amended = run("owns: [{kind: Pod}],");
    amended.wait_for(line("hold").about(&owner).saying("no permission to list pods"));
    cluster.assert_alive([&owner, &worker]);
    cluster.grant("narrow", None, "get,list", "", "pods");
    for workload in
        ["deployments", "statefulsets", "daemonsets", "replicasets", "controllerrevisions"]
    {
        cluster.grant("narrow", None, "list", "apps", workload);
    }
    cluster.grant("narrow", None, "list", "batch", "cronjobs");
    for workload in ["replicationcontrollers", "podtemplates"] {
        cluster.grant("narrow", None, "list", "", workload);
    }
    cluster.wait_gone(&worker);
    amended.wait_for(line("hold").about(&with_claims).saying("persistentvolumeclaims"));
    cluster.assert_alive([&unseen, &with_claims]);
}

#[test]
fn a_namespace_with_a_kind_that_cannot_be_listed_is_held() {
    let cluster = cluster();
    let preview = cluster.create(expired(namespace("preview")));
    let inside = cluster.create(tenant("inside").in_namespace("preview"));
    let outage = cluster.proxy().on(Match::list("tenants")).fail(500);
    let cleaning = by_user(&cluster, "clean --yes --irreversible --rules expired-namespaces");
    cleaning.output().exits(1).prints("what it would take along is unknown");
    cluster.assert_alive([&preview, &inside]);
    outage.lift();
    cleaning.output().exits(0).prints("it takes along Tenant preview/inside");
    cluster.wait_gone(&inside);
}

#[test]
fn a_kind_that_hangs_or_fails_does_not_hold_up_a_rule_whose_targets_rarely_own() {
    let cluster = cluster();
    let outage = cluster.proxy().on(Match::list("sites")).fail(500);
    let _run = operator(&cluster, "").rule("maps", &expiry_rule("kind: ConfigMap", "")).start();
    let goes_alone = |name| {
        let owner = cluster.create(config_map(name));
        let unseen = cluster.create(site(name).owned_by(&owner));
        cluster.patch(&owner, expired(json!({})));
        cluster.wait_gone(&owner);
        assert!(cluster.get(&unseen).unwrap()["metadata"]["ownerReferences"].is_null());
    };
    goes_alone("failing");
    let _hanging = cluster.proxy().on(Match::list("sites")).hold();
    outage.lift();
    goes_alone("hanging");
}

#[test]
fn a_workload_that_uses_a_dependent_is_seen_while_discovery_fails() {
    let cluster = cluster();
    let owner = cluster.create(job("owner"));
    let mounted = cluster.create(secret("mounted", "hunter2").owned_by(&owner));
    cluster.create(deployment_mounting("mounted"));
    let rule = expiry_rule("group: batch, kind: Job", "owns: [{kind: Pod}, {kind: Secret}],");
    let run = operator(&cluster, "--journal-secrets copy").rule("jobs", &rule).start();
    run.wait_sweeps("jobs", 1);

    let outage = cluster.proxy().on(Match::verb("discover").and(|it| it.path == "/apis")).fail(500);
    cluster.patch(&owner, expired(json!({})));
    run.wait_for(line("hold").about(&owner));
    outage.wait_hits(1);
    cluster.assert_alive([&owner, &mounted]);
}
