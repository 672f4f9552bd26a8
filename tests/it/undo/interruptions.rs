//! A restore that is killed finishes when it is run again, and nothing runs again in between.

use super::*;

fn task_runs() -> Value {
    let schema = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    let name = "taskruns.tekton.dev";
    manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", name).with(json!({"spec": {
        "group": "tekton.dev",
        "scope": "Namespaced",
        "names": {"kind": "TaskRun", "plural": "taskruns"},
        "versions": [{
            "name": "v1",
            "served": true,
            "storage": true,
            "schema": {"openAPIV3Schema": schema},
            "subresources": {"status": {}},
        }],
    }}))
}

#[test]
fn a_restore_that_is_killed_after_each_of_its_writes_finishes_in_the_end() {
    let cluster = Cluster::lease();
    cluster.install_definitions(&[task_runs()]);
    let report = finished_job(&cluster, "report");
    let driver = start_controllers(&cluster);
    let results = owned_claim(&cluster, &driver, &report, "the totals");
    apply_settings(&cluster, json!({"colour": "blue", "size": "large"}));
    let succeeded = json!({"conditions": [{"type": "Succeeded", "status": "True"}]});
    let build = manifest("tekton.dev/v1", "TaskRun", "build");
    let build = cluster.create(build.with(json!({"spec": {"timeout": "1h"}, "status": succeeded})));
    let home = own_namespace(&cluster);
    delete(&cluster, &[&home], "");
    cluster.wait_gone(&home);

    // As Tekton's controller would, just before the restore writes the status.
    let raced = build.clone();
    let race = cluster.proxy().on(Match::verb("update").named("build")).once().before(move |api| {
        api.patch(&raced, json!({"status": {"conditions": []}}));
    });
    let is_write = |it: &sexton_testbed::Request| it.is_write() && !it.query.contains_key("dryRun");
    let command = restore(&cluster, "--since 1h");
    let mut kills = 0;
    let output = loop {
        let unanswered = cluster.proxy().on(Match::when(is_write)).hold_reply();
        let run = command.start();
        wait_until("it writes or ends", || unanswered.hits() > 0 || !run.is_running());
        if unanswered.hits() == 0 {
            break run.wait();
        }
        run.kill();
        unanswered.lift();
        kills += 1;
        assert!(kills < 40, "each restore begins anew");
        assert_eq!(cluster.list("v1", "Pod", home.name()), []);
        assert!(cluster.get(&build).is_none_or(|it| it["spec"]["status"] == "TaskRunCancelled"));
    };

    output.exits(0);
    // Objects, their status, owners and managers, and the volume twice. Some are written together.
    assert!(kills >= 10 && race.hits() == 1, "{kills} kills");
    assert_has_data(&cluster, &driver, &results, "the totals");
    assert_owns(&cluster, &report, &results);
    for finished in [&report, &build] {
        assert_eq!(restored(&cluster, finished)["status"], finished["status"]);
    }
    apply_settings(&cluster, json!({"colour": "green"}));
}
