//! Failures stay where they are, and kinds may come and go.

use sexton_testbed::prelude::*;

use crate::common::*;

#[test]
fn a_delete_that_fails_for_ever_holds_up_no_other() {
    let cluster = cluster();
    let orphans =
        cluster.create_all(["a", "b", "c", "d", "e"].map(|name| settings_of("gone", name)));
    let (stuck, others) = orphans.split_first().unwrap();
    let fault = cluster.proxy().on(Match::delete_of(stuck)).fail(500);

    let run = named_rule(&cluster, "--concurrency 1").start();

    run.wait_for(line("sweep").field("deleted", 4).field("failed", 1));
    others.iter().for_each(|orphan| cluster.wait_gone(orphan));
    run.wait_for(line("fail").about(stuck).saying("injected fault"));
    cluster.wait_gone(&cluster.create(settings_of("gone", "later")));
    cluster.assert_alive([stuck]);

    fault.lift();
    cluster.wait_gone(stuck);
}

#[test]
fn a_rule_works_while_others_hang_or_fail_and_an_api_group_is_down() {
    let cluster = cluster();
    cluster.install(&[Crd::CiliumNode]);
    // An aggregated API whose Service does not exist, as a dead metrics server leaves behind.
    cluster.create(
        manifest("apiregistration.k8s.io/v1", "APIService", "v1.down.example.com").with(
            json!({"spec": {
                "group": "down.example.com",
                "version": "v1",
                "groupPriorityMinimum": 100,
                "versionPriority": 100,
                "service": {"namespace": cluster.namespace(), "name": "missing"},
            }}),
        ),
    );
    wait_until("the group is down", || {
        cluster.request("GET", "/apis/down.example.com/v1", None).status == 503
    });
    let hanging = cluster.proxy().on(Match::resource("sites")).hold();
    cluster.proxy().on(Match::group("cilium.io")).fail(500);
    let undecided = cluster.create_all([shared_settings("shared"), cilium_node("gone")]);
    let orphan = cluster.create(settings_of("gone", "orphan"));

    let run = both_rules(&cluster, "--rules cilium-nodes").start();

    cluster.wait_gone(&orphan);
    run.wait_for(line("blind").rule("cilium-nodes"));
    run.wait_sweeps(NAMED, 2);
    cluster.assert_alive(&undecided);
    assert_eq!(run.count(line("blind").rule(NAMED)), 0);

    hanging.lift();
    cluster.wait_gone(&undecided[0]);
}

#[test]
fn a_keepers_crd_may_be_missing_installed_later_and_removed() {
    let cluster = Cluster::lease();
    let orphan = cluster.create(job_of("gone", "orphan"));
    let run = operator(&cluster, "--rules daemonsetjob-jobs").start();
    run.wait_for(line("idle").saying("DaemonSetJob"));
    run.wait_for_more(2, "wait");
    cluster.assert_alive([&orphan]);

    cluster.install(&[Crd::DaemonSetJob]);
    run.wait_for("active");
    cluster.wait_deleted(&orphan);

    cluster.uninstall(&[Crd::DaemonSetJob]);
    let undecidable = cluster.create(job_of("gone", "after-the-removal"));
    run.wait_for_nth(2, "idle");
    run.wait_for_more(2, "wait");
    cluster.assert_alive([&undecidable]);

    cluster.install(&[Crd::DaemonSetJob]);
    cluster.wait_deleted(&undecidable);
}

#[test]
fn a_keeper_kind_that_moves_to_another_version_is_followed() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::OldNodeClaim]);
    let spec = NAMED_SPEC
        .replace("group: example.com", "group: karpenter.sh")
        .replace("kind: Tenant", "kind: NodeClaim");
    let run = operator(&cluster, "").rule(NAMED, &spec).start();
    cluster.wait_gone(&cluster.create(settings_of("gone", "before")));

    cluster.uninstall(&[Crd::OldNodeClaim]);
    cluster.install(&[Crd::NodeClaim]);
    cluster.create(node_claim("claim", None));
    let live = cluster.create(settings_of("claim", "claimed"));

    cluster.wait_gone(&cluster.create(settings_of("gone", "after")));
    run.wait_sweeps(NAMED, 2);
    cluster.assert_alive([&live]);
}

#[test]
fn a_keeper_too_deep_to_read_costs_only_its_own_namespace() {
    let cluster = cluster();
    let deep = (0..200).fold(json!(1), |inner, _| json!({"a": inner}));
    let path = format!("/apis/example.com/v1/namespaces/{}/sites", cluster.namespace());
    let create = |name| {
        let site = site_using("other", name).with(json!({"spec": {"deep": deep}}));
        assert!(cluster.request("POST", &path, Some(&site)).is_success());
    };
    create("listed");
    let doubtful = cluster.create(shared_settings("here"));
    let elsewhere = json!({"metadata": {"namespace": cluster.new_namespace()}});
    let run = refers_rule(&cluster, "").start();
    run.wait_for(line("unknown").about(&doubtful).saying("Site").saying("levels deep"));

    create("watched");
    cluster.wait_gone(&cluster.create(shared_settings("there").with(elsewhere)));
    cluster.assert_alive([&doubtful]);
    assert_eq!(run.count("blind"), 0);
}

#[test]
fn a_kind_that_the_server_throttles_holds_up_no_other() {
    let cluster = cluster();
    let throttled = cluster.proxy().on(Match::list("sites")).throttle(60);
    let run = both_rules(&cluster, "").start();
    cluster.proxy().wait_for(Match::list("sites"));
    for name in ["first", "second"] {
        cluster.wait_gone(&cluster.create(settings_of("gone", name)));
    }
    assert_eq!((cluster.proxy().count(Match::list("sites")), run.count("delete") > 0), (1, true));
    drop(throttled);
}

#[test]
fn a_page_of_huge_objects_after_small_ones_is_asked_for_again_in_pieces() {
    let cluster = cluster();
    let huge = json!({"spec": {"ballast": "x".repeat(1_000_000)}});
    cluster.create_all((0..16).map(|n| site_using("other", &format!("a-{n}"))));
    cluster.create_all((0..9).map(|n| site_using("needed", &format!("b-{n}")).with(huge.clone())));
    let [live, orphan] = ["needed", "orphan"].map(|name| cluster.create(shared_settings(name)));

    let _run = refers_rule(&cluster, "").start();
    cluster.wait_gone(&orphan);
    cluster.assert_alive([&live]);
    let pages = cluster.proxy().requests(Match::list("sites"));
    let limit = |at: usize| pages[at].query["limit"].parse::<usize>().unwrap();
    assert!(limit(2) < limit(1) && pages[2].query["continue"] == pages[1].query["continue"]);
}
