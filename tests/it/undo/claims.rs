//! A claim is called restored only if it has its data.

use super::*;

#[test]
fn a_stateful_set_and_a_job_come_back_with_the_same_bytes() {
    let cluster = Cluster::lease();
    let report = finished_job(&cluster, "report");
    let driver = start_controllers(&cluster);
    let [set, data] = database(&cluster, &driver, "the ledger");
    let results = owned_claim(&cluster, &driver, &report, "the totals");
    delete(&cluster, &[&set, &report], "");

    // Without its claim, the StatefulSet would make an empty one.
    let refusal = cluster.proxy().on(Match::write("persistentvolumeclaims")).fail(403);
    restore(&cluster, "sts/db").output().exits(1).complains("data-db-0 must be back first");
    assert_eq!(cluster.get(&set), None);
    refusal.lift();
    restore(&cluster, "sts/db").output().exits(0).prints("db-0-scratch is not made again");
    scratch_claim(&cluster);
    assert_has_data(&cluster, &driver, &data, "the ledger");
    assert_owns(&cluster, &set, &data);

    cluster.wait_gone(&results);
    let stranger = cluster.create(claim("results", "none", "1Gi"));
    restore(&cluster, "pvc/results").output().exits(1).complains("a new claim has its");
    cluster.delete(&stranger);
    cluster.wait_gone(&stranger);
    restore(&cluster, "pvc/results").output().exits(0).prints("no longer owned by Job report");
    assert_has_data(&cluster, &driver, &results, "the totals");
    assert_eq!(cluster.get(&report), None);
    restore(&cluster, "--uid").arg(report.uid()).output().exits(0);
    assert_owns(&cluster, &report, &results);
}

#[test]
fn a_claim_that_cannot_bind_is_not_called_restored() {
    let cluster = Cluster::lease();
    let driver = start_controllers(&cluster);
    let data = driver.claim_with("data", "deleted", "the ledger");
    let volume = cluster.find("v1", "PersistentVolume", "", &driver.volume_of(&data)).unwrap();
    delete(&cluster, &[&data], "snapshot: {}");
    cluster.wait_gone(&data);
    cluster.wait_gone(&volume);
    let empty = cluster.create(claim("data", "none", "1Gi"));
    restore(&cluster, "--since 1h").output().exits(1).complains("a new claim has its name");
    cluster.delete(&empty);
    cluster.wait_gone(&empty);
    let class = cluster.find("storage.k8s.io/v1", "StorageClass", "", "deleted").unwrap();
    cluster.delete(&class);

    let command = restore(&cluster, "pvc/data --timeout 0s");
    let output = command.output().exits(1).complains("its StorageClass deleted is gone");
    assert_eq!((output.stdout.as_str(), cluster.get(&data)), ("", None));

    drop(driver);
    let class = cluster.create(storage_class("deleted", Driver::KNOWN));
    assert_eq!(command.output().exits(1).complains("it is not bound").stdout, "");

    cluster.delete(&class);
    let late = json!({"volumeBindingMode": "WaitForFirstConsumer"});
    cluster.delete(&restored(&cluster, &data));
    wait_until("its name is free", || cluster.get(&data).is_none());
    cluster.create(storage_class("deleted", Driver::KNOWN).with(late));
    command.output().exits(0).prints("it is bound when a Pod first uses it");
}

#[test]
fn a_volume_is_not_taken_from_a_later_claim_and_a_restore_that_is_given_up_leaks_no_disk() {
    let cluster = Cluster::lease();
    let driver = start_controllers(&cluster);
    let first = driver.claim_with("data", "deleted", "the ledger");
    let volume = cluster.find("v1", "PersistentVolume", "", &driver.volume_of(&first)).unwrap();
    let wait_for_phase = |phase: &str| {
        wait_until(phase, || cluster.get(&volume).unwrap()["status"]["phase"] == phase);
    };
    delete(&cluster, &[&first], "");
    wait_for_phase("Released");
    restore(&cluster, "pvc/data").output().exits(0);
    let later = cluster.patch(&restored(&cluster, &first), json!({}).annotation(KEEP, "false"));
    delete(&cluster, &[&later], "");
    wait_for_phase("Released");
    restore(&cluster, "--uid").arg(first.uid()).output().exits(1).complains("a later claim");

    // The volume is reserved between the dry run and the real write.
    let real = Match::write("persistentvolumeclaims").and(|it| !it.query.contains_key("dryRun"));
    let _refusal = cluster.proxy().on(real).fail(403);
    restore(&cluster, "pvc/data").output().exits(1);
    wait_for_phase("Available");
    sexton(&cluster, "snapshots expire --yes").arg(volume.name()).output().exits(0);
    cluster.wait_gone(&volume);
    assert!(!driver.stores("the ledger"));
}

#[test]
fn a_custom_owner_waits_for_the_claims_that_it_took_and_finished_work_does_not_run_again() {
    let cluster = crate::common::cluster();
    let driver = start_controllers(&cluster);
    let owner = cluster.create(tenant("monitoring"));
    let between = cluster.create(config_map("between").owned_by(&owner));
    let data = owned_claim(&cluster, &driver, &between, "the series");
    let ended = json!({"status": {"completionTime": minutes_ago(5)}});
    let training = cluster.create(site("training").owned_by(&owner).with(ended));
    delete(&cluster, &[&owner], "");
    [&data, &training].into_iter().for_each(|it| cluster.wait_gone(it));

    let refusal = cluster.proxy().on(Match::write("persistentvolumeclaims")).fail(403);
    let command = restore(&cluster, "tenant/monitoring");
    command.output().exits(1).complains("results must be back first");
    assert_eq!(cluster.get(&owner), None);
    refusal.lift();
    command.output().exits(0).prints("might run again");
    assert_has_data(&cluster, &driver, &data, "the series");
    assert_eq!(cluster.get(&training), None);
}
