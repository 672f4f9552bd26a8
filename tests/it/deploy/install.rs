//! Installs as a user would, and runs the binary as the Deployment would.

use sexton_testbed::{Invocation, prelude::*, tool};

use super::{
    ACCOUNT, CHART, args, chart::EVERY_VALUE, helm, in_project, items, kustomize, on_loopback,
    pod_spec, render,
};
use crate::{
    common::{NAMED_SPEC, REFERS, REFERS_SPEC, settings_of, shared_settings},
    rbac::{assert_never_refused, wait_in_force},
    sexton, sexton_offline,
};

const DELETING: &str = "
dryRun: false
interval: 500ms
rules: {fleet-contents: {grace: 0s}, cilium-nodes: {grace: 1s, notice: 1s}}
ownerFrom: [team]
prices: {date: 2026-01-01, currency: EUR, perGiB: {class/fast: 0.2}}
customRules:
  named:";

/// Does the kubelet's part: the arguments, environment, files and token of the Deployment's Pod.
fn start_pod(cluster: &Cluster) -> Running {
    let deployment = cluster.find("apps/v1", "Deployment", "sexton", "sexton").unwrap();
    let spec = pod_spec(&deployment);
    let pod = manifest("v1", "Pod", "sexton").in_namespace("sexton").with(json!({"spec": spec}));
    let admitted = cluster.request("POST", "/api/v1/namespaces/sexton/pods?dryRun=All", Some(&pod));
    assert!(admitted.is_success(), "Pod Security refuses it: {}", admitted.text);

    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let token = cluster.token_of("sexton", &text(&spec["serviceAccountName"]));
    let mut run = sexton(cluster, "").token(&token).context_namespace("sexton");
    let mut args: Vec<String> = args(&deployment).map(|arg| on_loopback(arg).into()).collect();
    for variable in items(&spec["containers"][0]["env"]) {
        run = run.env(&text(&variable["name"]), text(&variable["value"]));
    }
    for mount in items(&spec["containers"][0]["volumeMounts"]) {
        let volume = items(&spec["volumes"]).find(|it| it["name"] == mount["name"]).unwrap();
        let source = cluster.find("v1", "ConfigMap", "sexton", &text(&volume["configMap"]["name"]));
        for (name, contents) in source.unwrap()["data"].as_object().unwrap() {
            run = run.file(name, &text(contents));
        }
        args.iter_mut().for_each(|arg| *arg = arg.replace(&text(&mount["mountPath"]), "."));
    }
    args.iter().fold(run, Invocation::arg).start()
}

fn journal(cluster: &Cluster) -> Vec<Object> {
    let mut secrets = cluster.list("v1", "Secret", "sexton");
    secrets.retain(|secret| secret["type"] == "sexton.dev/journal");
    secrets
}

fn assert_uninstalled_but_for_what_users_own(cluster: &Cluster) {
    assert_eq!(cluster.list("apps/v1", "Deployment", "sexton"), []);
    let roles = cluster.list("rbac.authorization.k8s.io/v1", "ClusterRole", "");
    assert!(!roles.iter().any(|role| role.name().starts_with("sexton:")));
    assert!(!journal(cluster).is_empty());
    let crd =
        cluster.find("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "rules.sexton.dev");
    for kept in [crd, cluster.find("v1", "Namespace", "", "sexton")] {
        assert!(kept.is_some_and(|kept| !kept.is_terminating()));
    }
}

#[test]
fn the_chart_looks_first_then_collects_and_is_never_refused() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::DaemonSetJob, Crd::CiliumNode, Crd::Fleet, Crd::Tenant, Crd::Site]);
    cluster.create(namespace("sexton").label("pod-security.kubernetes.io/enforce", "restricted"));
    let as_admin =
        |helm: Invocation| helm.env("KUBECONFIG", cluster.kubeconfig()).output().exits(0);
    let kept = cluster.create_all([
        daemon_set_job("live"),
        job_of("live", "kept"),
        node("live"),
        cilium_node("live"),
    ]);
    let [job, candidate, cilium, unused, settings] = [
        job_of("gone", "orphan"),
        lease_candidate("expired", Some(60)),
        cilium_node("gone"),
        content("unused"),
        settings_of("gone", "orphan"),
    ]
    .map(|orphan| cluster.create(orphan));

    as_admin(helm("install", "")).prints("DRY RUN");
    wait_in_force(&cluster, ACCOUNT, &render(""));
    let run = start_pod(&cluster);
    for orphan in [&job, &candidate] {
        run.wait_for(line("would-delete").about(orphan));
    }
    let status = sexton_offline("status daemonsetjob-jobs").env("KUBECONFIG", cluster.kubeconfig());
    wait_until("the status lists the Job", || status.output().stdout.contains(job.name()));
    let rule_object = |name, spec: Value| {
        cluster.create(manifest("sexton.dev/v1alpha1", "Rule", name).with(json!({"spec": spec})))
    };
    let jobs = json!({"target": {"group": "batch", "kind": "Job"}, "age": {"min": "1d"}});
    let rule = rule_object("old-jobs", jobs);
    wait_until("the Rule has a status", || cluster.get(&rule).unwrap()["status"]["kept"] == 2);
    run.stop();
    cluster.assert_alive([&job, &candidate]);

    // The chart derives a custom rule's permissions. A Rule object gets its own by aggregation.
    let own = sexton_offline("rbac --aggregate-to sexton").rule(REFERS, REFERS_SPEC);
    let own = own.output().exits(0).stdout;
    cluster.apply_yaml(&own);
    cluster.start_controller_manager(&["--controllers=clusterrole-aggregation"]);
    let values = format!("{DELETING}{NAMED_SPEC}");
    as_admin(helm("upgrade", &values)).prints("sexton pause");
    wait_in_force(&cluster, ACCOUNT, &[render(&values), from_yaml(&own)].concat());
    cluster.stop_controller_manager();
    let run = start_pod(&cluster);
    for orphan in [&job, &candidate, &cilium, &unused, &settings] {
        run.wait_for(line("delete").about(orphan));
    }
    cluster.create(deployment_of("unused", "late"));
    run.wait_for(line("restore").about(&unused));
    let shared = cluster.create(shared_settings("shared"));
    rule_object(REFERS, from_yaml(REFERS_SPEC).remove(0));
    cluster.wait_gone(&shared);
    run.stop();
    cluster.assert_alive(&kept);
    assert!(!cluster.list("v1", "Event", "sexton").is_empty());
    assert_ne!(run.count("lead"), 0);
    assert_never_refused(&cluster, ACCOUNT);

    let second = Invocation::new(tool("helm"), "install second").arg(in_project(CHART));
    let second = second.env("KUBECONFIG", cluster.kubeconfig());
    second.output().exits(1).complains("rules.sexton.dev");
    as_admin(second.words("--set clusterRules=false"));

    as_admin(Invocation::new(tool("helm"), "uninstall sexton --namespace sexton"));
    assert_uninstalled_but_for_what_users_own(&cluster);

    // The server accepts the optional objects too. The Prometheus Operator's kinds it does not know.
    let mut optional = render(EVERY_VALUE);
    optional.retain(|it| it["apiVersion"] != "monitoring.coreos.com/v1");
    optional.iter().for_each(|manifest| drop(cluster.apply(manifest)));
}

#[test]
fn the_kustomize_overlay_collects_and_is_never_refused() {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::DaemonSetJob, Crd::CiliumNode, Crd::Fleet]);
    let kubectl = |words: &str, directory: &str| {
        let kubectl = Invocation::new(tool("kubectl"), words);
        let kubectl = kubectl.arg("-k").arg(in_project("deploy/kustomize").join(directory));
        kubectl.env("KUBECONFIG", cluster.kubeconfig()).output().exits(0)
    };
    let orphans = cluster.create_all([job_of("gone", "orphan"), lease_candidate("old", Some(60))]);
    let in_grace = cluster.create_all([cilium_node("gone"), content("unused")]);

    kubectl("apply", "base");
    kubectl("apply", "delete");
    wait_in_force(&cluster, ACCOUNT, &kustomize("delete"));
    let run = start_pod(&cluster);
    orphans.iter().for_each(|orphan| drop(run.wait_for(line("delete").about(orphan))));
    in_grace.iter().for_each(|orphan| drop(run.wait_for(line("mark").about(orphan))));
    run.stop();
    assert_never_refused(&cluster, ACCOUNT);

    kubectl("delete -l app.kubernetes.io/name=sexton", "delete");
    assert_uninstalled_but_for_what_users_own(&cluster);
}
