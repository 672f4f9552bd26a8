//! `clean` takes snapshots too, and `sexton snapshots` looks after them.

use sexton_testbed::{Driver, prelude::*};

use super::{by_user, clean_claims as clean, pod_mounting};

#[test]
fn it_waits_for_the_snapshots_spares_what_is_used_meanwhile_and_says_how_to_undo_and_expire() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let [idle, visited] = ["idle", "visited"].map(|name| driver.claim_with(name, "deleted", name));
    clean(&cluster, "--dry-run").output().exits(0).prints("Would delete 2 objects");
    assert_eq!(driver.snapshots().len(), 0);

    driver.set_slow(true);
    let cleaning = clean(&cluster, "").start();
    let [saved, needless] = [&idle, &visited].map(|claim| driver.wait_cut(claim));
    cluster.delete(&cluster.create(pod_mounting(&visited)));
    cluster.wait_gone(&needless);
    driver.set_slow(false);
    let cleaned = cleaning.wait().exits(0).prints("Deleted 1 object").prints("visited is spared");
    cluster.assert_alive([&visited]);
    cluster.wait_gone(&idle);

    let told = |purpose: &str| {
        let line = cleaned.stdout.lines().find(|line| line.starts_with(purpose)).expect(purpose);
        by_user(&cluster, line.split_once(": sexton ").unwrap().1).output().exits(0)
    };
    told("To list").prints(saved.name()).prints("complete");
    told("To remove").prints("No snapshot's time is up.");
    told("To undo this run");
    assert_eq!(driver.read(&idle), "idle");
    let expire = by_user(&cluster, "snapshots expire").arg(saved.name());
    expire.output().exits(2).complains("--yes");
    expire.words("--yes").output().exits(0).prints("removed");
    cluster.wait_gone(&saved);
}

#[test]
fn it_deletes_nothing_whose_snapshot_fails_and_leaves_no_snapshot_when_it_is_stopped() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let claim = driver.claim_with("data", "deleted", "the ledger");
    driver.set_slow(true);
    let cleaning = clean(&cluster, "").start();
    let begun = driver.wait_cut(&claim);
    cleaning.signal("INT");
    cleaning.wait().exits(1).prints("Not reached: 1.");
    cluster.wait_gone(&begun);

    driver.set_failure(Some("the pool is full"));
    clean(&cluster, "--irreversible").output().exits(1).prints("the pool is full");
    clean(&cluster, "--snapshot unused-claims=off").output().exits(0).prints("cannot be undone");
    assert_eq!((driver.snapshots().len(), cluster.is_alive(&claim)), (0, true));

    driver.set_failure(None);
    driver.set_slow(false);
    let refusal = cluster.proxy().on(Match::write("volumesnapshots")).fail(403);
    for how in ["--dry-run", ""] {
        clean(&cluster, how).output().exits(1).prints("no permission to create volumesnapshots");
        let named = clean(&cluster, how).words("--snapshot unused-claims=:missing");
        named.output().exits(1).prints("there is no VolumeSnapshotClass missing");
    }
    refusal.lift();

    clean(&cluster, "--snapshot unused-claims=10m").output().exits(0);
    driver.miss_policies();
    cluster.proxy().skew_date(11 * 60);
    clean(&cluster, "").output().exits(0).prints("Expired, from earlier deletes: 1 snapshot.");
    wait_until("its data is gone", || !driver.stores("the ledger") && driver.contents().is_empty());
}
