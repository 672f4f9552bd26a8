//! Anything that must stay holds the whole delete, and nothing is lost without a word.

use super::*;
use crate::common::deletes_of;

#[test]
fn whatever_must_stay_holds_the_whole_delete_and_irreversible_does_not_override_that() {
    let cluster = cluster();
    let [preview, vault, guarded] =
        [expired(namespace("preview")), namespace("vault"), kept(namespace("guarded"))]
            .map(|it| cluster.create(it));
    let [owner, used, free] =
        ["owner", "used", "free"].map(|name| cluster.create(expired(job(name))));
    let middle = cluster.create(config_map("middle").owned_by(&owner));
    let region = manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "region");
    let region = cluster.create(expired(region));
    let definition = cluster
        .find("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "sites.example.com")
        .unwrap();
    cluster.patch(&definition, expired(json!({})));
    let precious = cluster.create_all([
        kept(config_map("in-a-namespace")).in_namespace(preview.name()),
        kept(config_map("deep")).owned_by(&middle),
        kept(site("of-a-kind")),
        secret("mounted", "hunter2").owned_by(&used),
        deployment_mounting("mounted"),
        config_map("excluded").in_namespace(vault.name()).owned_by(&region),
        expired(config_map("in-a-kept-namespace")).in_namespace(guarded.name()),
    ]);
    let along = cluster.create(secret("along", "hunter3").owned_by(&free));
    // It has another owner that stays, and so is not taken.
    let stays = cluster.create(config_map("stays"));
    let owners =
        [&stays, &free].map(|it| json!({}).owned_by(it)["metadata"]["ownerReferences"][0].clone());
    let shared = cluster
        .create(kept(config_map("shared")).with(json!({"metadata": {"ownerReferences": owners}})));
    let held = [
        (&preview, "ConfigMap preview/in-a-namespace, which is marked sexton.dev/keep"),
        (&owner, "/deep, which is marked sexton.dev/keep"),
        (&definition, "/of-a-kind, which is marked sexton.dev/keep"),
        (&used, "/mounted, which Deployment"),
        (&region, "ConfigMap vault/excluded, which is in an excluded namespace"),
    ];

    let cleaned = clean(&cluster, "--irreversible --exclude-namespaces vault").output().exits(0);
    let cleaned = held.iter().fold(cleaned, |it, (_, reason)| it.prints(reason));
    cleaned.prints("Deleted 1 object. Spared: 5.").prints("1 more object went along.");
    cluster.wait_gone(&along);

    let rules = ["expired-objects", "expired-namespaces"];
    let eager =
        rules.map(|it| format!("--mode {it}=delete --grace {it}=0s --brake {it}=off")).join(" ");
    let run = operator(&cluster, "--journal-secrets copy --exclude-namespaces vault")
        .words(EXPIRY)
        .words(&eager)
        .start();
    for (object, reason) in held {
        run.wait_for(line("hold").about(object).saying(reason));
        assert!(deletes_of(&cluster, object).is_empty());
    }
    run.wait_for(line("hold").about(&precious[6]).saying("its Namespace is marked"));
    cluster.assert_alive(precious.iter().chain([&shared]));

    cluster.delete(&precious[4]);
    cluster.wait_gone(&precious[3]);
    run.wait_for(line("delete").about(&used).saying("it takes along Secret"));
}

#[test]
fn what_nothing_brings_back_needs_irreversible_and_is_never_offered_as_an_undo() {
    let cluster = cluster();
    cluster.install(&[Crd::Snapshots]);
    let backup = manifest("snapshot.storage.k8s.io/v1", "VolumeSnapshot", "backup")
        .with(json!({"spec": {"source": {"persistentVolumeClaimName": "data"}}}));
    let backup = cluster.create(expired(backup));
    clean(&cluster, "")
        .output()
        .exits(0)
        .prints("the backup in VolumeSnapshot")
        .prints("Spared: 1.");
    let cleaned = clean(&cluster, "--irreversible")
        .output()
        .exits(0)
        .prints("Nothing brings back the backup");
    assert!(!cleaned.stdout.contains("To undo") && !cluster.is_alive(&backup));

    let address = cluster.create(expired(balancer("front")));
    let owner = cluster.create(expired(config_map("owner")));
    let database = cluster.create(tenant("database").finalizer().owned_by(&owner));
    let cleaned = clean(&cluster, "").output().exits(0).prints("Deleted 0 objects. Spared: 2.");
    cleaned.prints("the address of Service").prints("the finalizer example.com/hold of Tenant");

    let run = operator(&cluster, "").rule("maps", &expiry_rule("kind: ConfigMap", "")).start();
    run.wait_for(line("hold").about(&owner).saying("`irreversible: true`"));
    cluster.assert_alive([&address, &owner, &database]);
    run.stop();
    let run = operator(&cluster, "")
        .rule("maps", &expiry_rule("kind: ConfigMap", "irreversible: true,"))
        .start();
    run.wait_for(line("delete").about(&owner).saying("nothing brings back whatever the finalizer"));
    run.stop();

    let cleaned = clean(&cluster, "--irreversible")
        .output()
        .exits(0)
        .prints("Nothing brings back the address");
    assert!(!cleaned.stdout.contains("To undo this run"));
}

#[test]
fn what_goes_without_an_owner_reference_is_guarded_and_comes_back() {
    let cluster = crate::common::cluster();
    cluster.start_controller_manager(&["--controllers=endpoint"]);
    cluster.install(&[Crd::Snapshots]);
    let outside =
        manifest("v1", "Service", "db").with(json!({"spec": {"ports": [{"port": 5432}]}}));
    let subsets = json!([{"addresses": [{"ip": "192.0.2.7"}], "ports": [{"port": 5432}]}]);
    let snapshots = |kind, name| manifest("snapshot.storage.k8s.io/v1", kind, name);
    let [_, addresses, account, _, backup, _] = [
        expired(outside),
        manifest("v1", "Endpoints", "db").with(json!({"subsets": subsets})),
        expired(manifest("v1", "ServiceAccount", "robot")),
        kept(secret("token", "hunter2")).annotation("kubernetes.io/service-account.name", "robot"),
        expired(snapshots("VolumeSnapshot", "backup"))
            .with(json!({"spec": {"source": {"volumeSnapshotContentName": "precious"}}})),
        kept(snapshots("VolumeSnapshotContent", "precious")).with(json!({"spec": {
            "deletionPolicy": "Delete",
            "driver": "disks.example.com",
            "source": {"snapshotHandle": "1"},
            "volumeSnapshotRef": {"namespace": cluster.namespace(), "name": "backup"},
        }})),
    ]
    .map(|it| cluster.create(it));
    cluster.patch(&backup, json!({"status": {"boundVolumeSnapshotContentName": "precious"}}));

    let cleaned = clean(&cluster, "--irreversible").output().exits(0);
    let cleaned = cleaned.prints("/token, which is marked").prints("precious, which is marked");
    cleaned.prints("it takes along Endpoints").prints("Deleted 1 object.");
    cluster.assert_alive([&account, &backup]);
    cluster.wait_gone(&addresses);

    by_user(&cluster, "restore service/db -n").arg(cluster.namespace()).output().exits(0);
    assert_eq!(cluster.get(&addresses).unwrap()["subsets"], addresses["subsets"]);
}

#[test]
fn what_arrives_after_the_copy_is_copied_too_or_holds_the_delete() {
    let cluster = cluster();
    let [growing, marked] =
        ["growing", "marked"].map(|name| cluster.create(expired(namespace(name))));
    let arrive = |api: &Api| {
        api.create(config_map("late").in_namespace("growing"));
        api.create(kept(config_map("late")).in_namespace("marked"));
    };
    let _copy = cluster.proxy().on(Match::write("secrets")).once().after(arrive);
    let run = operator(&cluster, "--journal-secrets copy")
        .rule("previews", &expiry_rule("kind: Namespace", ""))
        .start();

    run.wait_for(line("delete").about(&growing).saying("it takes along ConfigMap growing/late"));
    run.wait_for(line("hold").about(&marked).saying("ConfigMap marked/late"));
    run.wait_sweeps("previews", 2);
    cluster.assert_alive([&marked]);
    let exported = sexton(&cluster, "journal export").output().exits(0).stdout;
    let names =
        exported.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()["name"].clone());
    assert_eq!(
        Vec::from_iter(names),
        ["growing", "late"],
        "the copies that no DELETE used are withdrawn"
    );
}

#[test]
fn a_secret_goes_along_only_once_it_may_be_copied_and_no_claim_goes_from_under_a_pod() {
    let cluster = cluster();
    let owner = cluster.create(expired(job("owner")));
    let keys = cluster.create(secret("keys", "hunter2").owned_by(&owner));
    let data = cluster.create(expired(claim("data", "none", "1Gi")));
    let volume = json!({"name": "data", "persistentVolumeClaim": {"claimName": "data"}});
    cluster.create(pod("user").with(json!({"spec": {"volumes": [volume]}})));
    let run = |flags| {
        let jobs =
            operator(&cluster, flags).rule("jobs", &expiry_rule("group: batch, kind: Job", ""));
        jobs.rule("claims", &expiry_rule("kind: PersistentVolumeClaim", "")).start()
    };

    let undecided = run("");
    undecided.wait_for(line("hold").about(&owner).saying("--journal-secrets"));
    undecided.wait_for(line("hold").about(&data).saying("which Pod"));
    undecided.stop();
    let omitting = run("--journal-secrets omit");
    omitting.wait_for(line("hold").about(&owner).saying("the data of Secret"));
    omitting.stop();
    cluster.assert_alive([&owner, &keys, &data]);

    let copying = run("--journal-secrets copy");
    cluster.wait_gone(&keys);
    copying.stop();
    let entry = sexton(&cluster, "journal show --show-secrets -o json")
        .arg(keys.uid())
        .output()
        .exits(0)
        .json();
    assert_eq!(entry["object"]["data"], keys["data"]);
}

#[test]
fn a_delete_that_was_carried_out_but_answered_with_500_is_reported_with_its_undo() {
    let cluster = Cluster::lease();
    let target = cluster.create(expired(config_map("target")));
    let carried_out = target.clone();
    let _effect =
        cluster.proxy().on(Match::delete_of(&target)).before(move |api| api.delete(&carried_out));
    let answer = cluster.proxy().on(Match::delete_of(&target)).fail(500);
    clean(&cluster, "").output().exits(0).prints("Deleted 1 object.").prints("To undo this run");
    assert!(answer.hits() == 1 && !cluster.is_alive(&target));
}
