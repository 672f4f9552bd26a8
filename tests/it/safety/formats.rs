//! What earlier releases stored is still read, with the values that it had.

use std::{fs, sync::Arc};

use jiff::Timestamp;
use sexton::{
    source::cluster::{self as source, connect},
    state::{
        Held, Ledger, Marks, Orders, Store,
        cluster::{ClusterStore, StateLocation},
    },
};
use sexton_core::object::Uid;
use sexton_testbed::{block_on, prelude::*};

use crate::sexton;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
const DELETED: &str = "5aeed44b-6c48-428d-b1b3-b914ea1a6f8b";
const FIRST_HELD: &str = "1dac89b3-f0f8-4a4e-af90-7c2831b03b90";

#[test]
fn every_kind_of_state_in_format_1_is_read() {
    let cluster = Cluster::lease();
    cluster.create_all(["sexton", "shop"].map(namespace));
    let files = fs::read_dir(FORMAT_1).unwrap().map(|file| file.unwrap().path());
    let samples = files.filter(|path| path.extension().is_some_and(|ending| ending == "json"));
    cluster
        .create_all(samples.map(|path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap()));

    let kubeconfig = cluster.kubeconfig();
    let (marks, ledger, held, orders) = block_on(async move {
        let client = connect(Some(&kubeconfig), None).await.unwrap();
        let cluster = source::Cluster::new(source::Api::new(client, 0, Arc::default()));
        let location = StateLocation::new(&cluster, "sexton", "default");
        let store: Arc<dyn Store> = Arc::new(ClusterStore::config_maps(location));
        (
            Marks::document(&store, "named").load().await.unwrap().intact().unwrap(),
            Ledger::document(&store, "refers").load().await.unwrap().intact().unwrap(),
            Held::document(&store, "named").load().await.unwrap().intact().unwrap(),
            Orders::document(&store).load().await.unwrap().intact().unwrap(),
        )
    });
    let [marked, copied]: [Timestamp; 2] =
        ["2026-12-25T09:18:07.754923072Z", "2026-12-25T09:18:07.935Z"]
            .map(|at| at.parse().unwrap());
    let [first, deleted] = [FIRST_HELD, DELETED].map(|uid| Uid::from(uid).fingerprint());
    assert_eq!(marks.rule_version, "890217a6540db1f2");
    assert_eq!((marks.marks.0.len(), marks.marks.0[&first]), (300, marked));
    assert_eq!(
        (ledger.deletes.0, ledger.looking_since),
        ([(deleted, copied)].into(), Some(copied))
    );
    assert_eq!((held.digest().as_str(), held.as_of), ("652201b9c9cc4a99", marked));
    assert_eq!((held.shown[0].name.as_str(), &held.shown[0].uid), ("acme-000", &FIRST_HELD.into()));
    let approval = &orders.approvals["named"];
    assert_eq!((orders.serial, &approval.rule_version), (2, &marks.rule_version));
    assert!(approval.covers(first, marked) && !approval.covers(deleted, marked));

    let status = sexton(&cluster, "status -o json").output().exits(0).json();
    assert_eq!([&status["leader"], &status["journal"]], ["sexton_a0ce01b2", "cluster"]);
    let named = &status["rules"][0];
    assert_eq!([&named["mode"], &named["state"]], ["Delete", "paused"]);
    assert_eq!(named["held"], json!({"count": 300, "digest": "652201b9c9cc4a99"}));
    assert_eq!(named["paused"], json!({"by": "sexton", "at": "2026-12-25T09:18:10.20138379Z"}));

    let entry = sexton(&cluster, "journal show -o json").arg(DELETED).output().exits(0).json();
    assert_eq!(entry["time"], copied.to_string());
    assert_eq!([&entry["rule"], &entry["reason"]], ["refers", "no Site refers to it"]);
    sexton(&cluster, "restore --uid").arg(DELETED).output().exits(0);
    let theme = cluster.find("v1", "ConfigMap", "shop", "theme").unwrap();
    assert_eq!(theme["data"], json!({"colour": "blue"}));
}
