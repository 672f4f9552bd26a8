//! Every way of looking shows what goes along, with its size and cost.

use super::*;

#[test]
fn a_namespace_shows_what_is_in_it_in_every_format_and_in_its_notice() {
    let cluster = Cluster::lease();
    let preview = cluster.create(expired(namespace("preview")));
    let inside = |manifest: Value| cluster.create(manifest.in_namespace("preview"));
    cluster.create(storage_class("fast", "ebs.csi.aws.com"));
    let data = inside(claim("data", "fast", "100Gi").with(json!({"spec": {"volumeName": "disk"}})));
    let mut bound = Value::clone(&data);
    bound["status"] = json!({"phase": "Bound"});
    assert!(cluster.request("PUT", &format!("{}/status", data.path()), Some(&bound)).is_success());
    let owner = inside(job("migrate"));
    let mut worker = pod("worker").owned_by(&owner);
    worker["metadata"]["ownerReferences"][0]["controller"] = true.into();
    for manifest in
        [worker, balancer("front"), expired(config_map("settings")), config_map("kube-root-ca.crt")]
    {
        inside(manifest);
    }
    let scan = |format| sexton(&cluster, "scan").words(EXPIRY).words(format).output().exits(0);

    let report = scan("-o json").json();
    let found = Vec::from_iter(
        report["rules"].as_array().unwrap().iter().flat_map(|it| it["orphans"].as_array().unwrap()),
    );
    let [finding] = found[..] else { panic!("the ConfigMap goes with its Namespace: {found:?}") };
    let taken = |kind, name, undo| json!({"kind": kind, "namespace": "preview", "name": name, "undo": undo});
    let takes = json!([
        taken("ConfigMap", "settings", "copied"),
        taken("PersistentVolumeClaim", "data", "retained"),
        taken("Service", "front", "lost"),
        taken("Job", "migrate", "copied"),
    ]);
    assert_eq!(finding["takes"], takes);
    assert_eq!((&finding["bytes"], &finding["monthlyCost"]), (&json!(100_u64 << 30), &json!(8.0)));

    let along = "1 ConfigMap, 1 Job, 1 PersistentVolumeClaim and 1 Service";
    for format in ["-o table", "-o markdown", "-o csv", "-o html", "-o plan"] {
        scan(format).prints(along).prints("the address of Service preview/front");
    }
    clean(&cluster, "--dry-run").output().prints(along).prints("100.0 GiB");
    let explain = || sexton(&cluster, "explain ns/preview --rules expired-namespaces");
    explain().output().exits(0).prints("PersistentVolumeClaim preview/data (its data is kept)");
    assert_eq!(explain().words("-o json").output().json()["rules"][0]["takes"], takes);

    let rule = expiry_rule("kind: Namespace", "notice: 1h, irreversible: true,");
    let run = operator(&cluster, "").rule("previews", &rule).start();
    run.wait_for(line("notice").about(&preview));
    let events = cluster.list("v1", "Event", "preview");
    let message = events[0]["message"].as_str().unwrap();
    assert!(
        message.contains(along) && message.contains("100.0 GiB; an estimated 8.00 USD"),
        "{message}"
    );
}

#[test]
fn a_finding_that_is_held_says_so_hides_no_other_and_gets_no_notice() {
    let cluster = Cluster::lease();
    let preview = cluster.create(expired(namespace("preview")));
    cluster.create(kept(namespace("guarded")));
    let [mark, _, _] = [
        kept(config_map("precious")).in_namespace("preview"),
        expired(config_map("junk")).in_namespace("preview"),
        expired(config_map("safe")).in_namespace("guarded"),
    ]
    .map(|it| cluster.create(it));

    let scanned = sexton(&cluster, "scan").words(EXPIRY).output().exits(0);
    let scanned = scanned
        .prints("held, because it would take along ConfigMap preview/precious")
        .prints("2 orphans");
    assert!(!scanned.stdout.contains("guarded/safe"));
    let explained = sexton(&cluster, "explain cm/safe -n guarded").words(EXPIRY).output();
    explained.prints("expired-objects: keep").prints("its Namespace is marked");

    let run = operator(&cluster, "")
        .rule("previews", &expiry_rule("kind: Namespace", "notice: 1h,"))
        .start();
    run.wait_for(line("hold").about(&preview));
    run.wait_sweeps("previews", 2);
    assert_eq!(run.count("notice"), 0);
    cluster.delete(&mark);
    run.wait_for(line("notice").about(&preview));
}
