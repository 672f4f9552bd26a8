//! Cost counts as saved only if the bill falls, and from when it does.

use sexton_testbed::{Driver, prelude::*};

use super::by_user;

const PRICES: &str = "{date: 2026-01-01, currency: EUR, perGiB: {class/deleted: 2, class/kept: 2}}";

fn junk(kind: &str) -> String {
    format!("{{irreversible: true, target: {{kind: {kind}, when: 'true'}}}}")
}

#[test]
fn a_disk_that_stays_is_in_no_total_and_one_that_is_saved_counts_from_its_expiry() {
    let cluster = Cluster::lease();
    let driver = Driver::start(&cluster, Driver::KNOWN);
    let [_, staying] = ["going", "staying"].map(|name| driver.claim_with(name, "deleted", name));
    let name = driver.volume_of(&staying);
    let volume = cluster.find("v1", "PersistentVolume", "", &name).unwrap();
    cluster.patch(&volume, json!({"spec": {"persistentVolumeReclaimPolicy": "Retain"}}));
    let priced = |words, kind| {
        by_user(&cluster, words).words("--prices p").file("p", PRICES).rule("junk", &junk(kind))
    };
    let costs = |kind| {
        let found = priced("scan -o json", kind).output().exits(0).json();
        let cost = |it: &Value| {
            let is_told =
                it["reason"].as_str().unwrap().contains("does not save the estimated 2.00 EUR");
            (it["monthlyCost"].as_f64(), is_told)
        };
        Vec::from_iter(found["rules"][0]["orphans"].as_array().unwrap().iter().map(cost))
    };
    assert_eq!(costs("PersistentVolumeClaim"), [(Some(2.0), false), (None, true)]);
    assert_eq!(costs("PersistentVolume"), [(None, true), (None, true)]);

    let retaining = priced("clean --dry-run", "PersistentVolumeClaim").output().exits(0);
    retaining.prints("The full saving of 2.00 EUR a month starts on");

    let day = || minutes_ago(-3 * 24 * 60)[..10].to_owned();
    let before = day();
    let cleaned =
        priced("clean --yes --snapshot junk=3d", "PersistentVolumeClaim").output().exits(0);
    let cleaned = cleaned.prints("Deleted 2 objects, 2.0 GiB, an estimated 2.00 EUR a month.");
    let is_said = |day| {
        cleaned.stdout.contains(&format!("The full saving of 2.00 EUR a month starts on {day}"))
    };
    assert!([before, day()].into_iter().any(is_said), "{}", cleaned.stdout);
}
