//! Two small rules, one for each way to name a keeper, for tests of the engine itself.

use sexton_testbed::{Invocation, prelude::*};

use crate::sexton;

/// Deletes a ConfigMap when the Tenant in its label is gone.
pub(crate) const NAMED: &str = "named";
/// Deletes a shared ConfigMap when no Site refers to it.
pub(crate) const REFERS: &str = "refers";

pub(crate) const NAMED_SPEC: &str = TENANT_RULE;

pub(crate) const REFERS_SPEC: &str = "
    mode: Delete
    grace: 0s
    brake: {enabled: false}
    owns: []
    target: {kind: ConfigMap, selector: example.com/shared}
    keptBy:
      - group: example.com
        kind: Site
        refers: '[string(object.spec.settings)]'";

/// A cluster that serves Tenants and Sites.
pub(crate) fn cluster() -> Cluster {
    let cluster = Cluster::lease();
    cluster.install(&[Crd::Tenant, Crd::Site]);
    cluster
}

/// `sexton run`, sweeping twice a second unless `flags` sets an interval.
pub(crate) fn operator(cluster: &Cluster, flags: &str) -> Invocation {
    let pace = if flags.contains("--interval") { "" } else { "--interval 500ms" };
    sexton(cluster, "run").words(pace).words(flags)
}

/// [`operator`] with the rule [`NAMED`].
pub(crate) fn named_rule(cluster: &Cluster, flags: &str) -> Invocation {
    operator(cluster, flags).rule(NAMED, NAMED_SPEC)
}

/// [`operator`] with the rule [`REFERS`].
pub(crate) fn refers_rule(cluster: &Cluster, flags: &str) -> Invocation {
    operator(cluster, flags).rule(REFERS, REFERS_SPEC)
}

/// [`operator`] with both.
pub(crate) fn both_rules(cluster: &Cluster, flags: &str) -> Invocation {
    named_rule(cluster, flags).rule(REFERS, REFERS_SPEC)
}

/// A target of [`NAMED`].
pub(crate) fn settings_of(tenant: &str, name: &str) -> Value {
    config_map(name).label("example.com/tenant", tenant)
}

/// A target of [`REFERS`].
pub(crate) fn shared_settings(name: &str) -> Value {
    config_map(name).label("example.com/shared", "true")
}

/// A keeper of [`REFERS`].
pub(crate) fn site_using(settings: &str, name: &str) -> Value {
    site(name).with(json!({"spec": {"settings": settings}}))
}

/// Waits until a sweep has judged all its targets from synced caches, and those caches are watching.
#[track_caller]
pub(crate) fn wait_synced(cluster: &Cluster, run: &Running, rule: &str, keepers: &str) {
    run.wait_for(line("sweep").rule(rule));
    cluster.proxy().wait_watching(keepers);
}

/// The DELETEs that were sent for this object's name.
pub(crate) fn deletes_of(cluster: &Cluster, object: &Object) -> Vec<sexton_testbed::Request> {
    cluster.proxy().requests(Match::delete_of(object))
}

/// Requests for anything but Sexton's own state.
pub(crate) fn outside_state(cluster: &Cluster) -> Match {
    let state = cluster.state_namespace().to_owned();
    Match::when(move |request| request.namespace != state && request.resource != "events")
}

/// What `sexton status` says of `rule`, once it is in `state`.
#[track_caller]
pub(crate) fn wait_state(cluster: &Cluster, rule: &str, state: &str) -> Value {
    eventually(&format!("the status of {rule} is {state}"), || {
        let output = sexton(cluster, "status -o json").arg(rule).output();
        let status = (output.code == Some(0)).then(|| output.json()["rules"][0].take());
        status.filter(|status| status["state"] == state)
    })
}

/// For an operator that was started with `--listen`.
#[track_caller]
pub(crate) fn wait_metric(run: &Running, sample: &str) {
    let url = format!("http://{}/metrics", run.wait_for("listen").text("address"));
    wait_until(&format!("the metrics have {sample}"), || {
        sexton_testbed::http_get(&url).is_some_and(|reply| reply.text.contains(sample))
    });
}

/// What `sexton status` lists for a rule, given with any flags, once the first object waits for just this.
#[track_caller]
pub(crate) fn wait_listed(cluster: &Cluster, rule: &str, waits: &[&str]) -> Value {
    eventually(&format!("an object waits for {waits:?}"), || {
        let output = sexton(cluster, "status -o json").words(rule).output();
        let marked = (output.code == Some(0)).then(|| output.json()["rules"][0]["marked"].take());
        marked.filter(|marked| marked["objects"][0]["waitsFor"] == json!(waits))
    })
}
