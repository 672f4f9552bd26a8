//! What was in a Namespace, of a CRD or under an owner comes back with it.

use super::*;
use crate::common::{REFERS_SPEC, shared_settings, site_using};

#[test]
fn a_namespace_comes_back_whole_and_server_side_apply_goes_on() {
    let cluster = Cluster::lease();
    let report = finished_job(&cluster, "report");
    let driver = start_controllers(&cluster);
    let [set, claim] = database(&cluster, &driver, "the ledger");
    let settings = apply_settings(&cluster, json!({"colour": "blue", "size": "large"}));
    let password = cluster.create(secret("password", "hunter2").owned_by(&set));
    let account = cluster.find("v1", "ServiceAccount", cluster.namespace(), "default").unwrap();
    let account = cluster.patch(&account, json!({"imagePullSecrets": [{"name": "registry"}]}));
    let done = cluster.create(pod("done").with(json!({"status": {"phase": "Succeeded"}})));
    let backup = manifest("snapshot.storage.k8s.io/v1", "VolumeSnapshot", "backup");
    let of_claim = json!({"spec": {"source": {"persistentVolumeClaimName": claim.name()}}});
    let backup = cluster.create(backup.with(of_claim));
    // Made any sooner, it would refuse the claim.
    let limits = json!({"spec": {"hard": {"persistentvolumeclaims": "0"}}});
    let quota = cluster.create(manifest("v1", "ResourceQuota", "quota").with(limits));
    let slow = cluster.create(config_map("slow"));
    let home = own_namespace(&cluster);
    let linger = json!({"metadata": {"finalizers": ["example.com/hold"]}});
    let lingering = slow.clone();
    cluster.proxy().on(Match::delete_of(&home)).before(move |api| {
        api.patch(&lingering, linger.clone());
    });
    delete(&cluster, &[&home], "irreversible: true");

    let list = |words| sexton(&cluster, "journal list").words(words).output().exits(0);
    let folded =
        list("").prints("(with ").prints("its data is kept until").prints("lost: the backup");
    assert_eq!(folded.stdout.lines().count(), 2, "{}", folded.stdout);
    let name = format!("namespace/{}", home.name());
    list(&name).prints(claim.uid());
    let shown = sexton(&cluster, "journal show -o json").arg(home.uid()).output().json();
    let taken = shown["takes"].as_array().unwrap().iter().find(|it| it["uid"] == claim.uid());
    assert_eq!(taken.unwrap()["volume"]["name"], format!("pvc-{}", claim.uid()));
    let export = sexton(&cluster, "journal export").arg(&name).output().exits(0);
    export.prints(&format!(r#""takenWith":"{}""#, home.uid()));

    let early = restore(&cluster, &name).words("--timeout 0s").output().exits(1);
    assert!(!early.complains("still terminating").stdout.contains(" restored"));
    // This one has to wait for the Namespace to go.
    cluster.proxy().on(Match::get("namespaces").named(home.name())).once().after(move |api| {
        api.patch(&slow, json!({"metadata": {"finalizers": null}}));
    });
    let quick_controller = account.clone();
    cluster.proxy().on(Match::get("serviceaccounts")).before(move |api| {
        wait_until("there is a default account", || api.get(&quick_controller).is_some());
    });
    let output = restore(&cluster, &name).output().exits(0);
    output
        .prints("done is not made again")
        .complains("lost for good: the backup in VolumeSnapshot");

    assert_has_data(&cluster, &driver, &claim, "the ledger");
    [&claim, &password].into_iter().for_each(|it| assert_owns(&cluster, &set, it));
    assert_eq!(restored(&cluster, &password)["data"], password["data"]);
    assert_eq!(restored(&cluster, &report)["status"], report["status"]);
    assert_eq!(restored(&cluster, &account)["imagePullSecrets"], account["imagePullSecrets"]);
    assert_eq!([cluster.get(&done), cluster.get(&backup)], [None, None]);
    assert_eq!(restored(&cluster, &home)["metadata"]["annotations"][KEEP], "true");
    for along in [&set, &claim, &settings, &quota] {
        assert_eq!(restored(&cluster, along)["metadata"]["annotations"][KEEP], Value::Null);
    }
    apply_settings(&cluster, json!({"colour": "green"}));

    let writes = || cluster.proxy().count(Match::when(|it| it.is_write()));
    let before = writes();
    restore(&cluster, &name).output().exits(0).prints("from an earlier restore");
    assert_eq!(writes(), before);
}

#[test]
fn a_crd_comes_back_with_its_objects_and_their_status() {
    let cluster = crate::common::cluster();
    cluster.start_controller_manager(&[]);
    let shop = cluster.create(site("shop").with(json!({"status": {"visits": 7}})));
    let blog = cluster.create(site("blog").in_namespace(&cluster.new_namespace()));
    let settings = cluster.create(config_map("settings").owned_by(&shop));
    let definition = cluster.find(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        "",
        "sites.example.com",
    );
    let definition = definition.unwrap();
    delete(&cluster, &[&definition], "");
    cluster.wait_gone(&definition);
    // The collector learns of a new kind only after half a minute.
    cluster.request("DELETE", &settings.path(), None);

    let command = restore(&cluster, "crd/sites.example.com");
    restore(&cluster, "crd/sites.example.com --dry-run").output().exits(0).prints("blog would be");
    assert_eq!(cluster.get(&definition), None);
    command.output().exits(0);
    restored(&cluster, &blog);
    assert_eq!(restored(&cluster, &shop)["status"], shop["status"]);
    assert_owns(&cluster, &shop, &settings);
}

#[test]
fn the_operator_brings_back_what_went_with_an_object_that_is_needed() {
    let cluster = crate::common::cluster();
    let driver = start_controllers(&cluster);
    let settings = cluster.create(shared_settings("raced"));
    let claim = owned_claim(&cluster, &driver, &settings, "the ledger");
    let race = |api: &Api| _ = api.create(site_using("raced", "quick"));
    cluster.proxy().on(Match::delete_of(&settings)).once().before(race);

    let owning = REFERS_SPEC.replace("owns: []", "owns: [{kind: PersistentVolumeClaim}]");
    let run = operator(&cluster, "--rules none").rule("refers", &owning).start();
    run.wait_for(line("restore").about(&settings));
    assert_owns(&cluster, &settings, &claim);
    assert_eq!(driver.read(&claim), "the ledger");
}
