//! What the chart must know of kinds to derive the permissions of `customRules`.

use std::{fmt::Write, fs};

use serde_json::json;
use sexton_core::{
    object::{CLUSTER_SCOPED, CloudType, Kind},
    rule::WORKLOADS,
};

use crate::restore::STATUS_KEPT_ONLY_BY;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/helm/sexton/files/kinds.yaml");
const BLESS: &str = "SEXTON_BLESS=1 make test T=rbac::chart_table";

#[test]
fn the_chart_knows_the_kinds_as_sexton_does() {
    let mut table = format!("# Generated from Sexton's source: {BLESS}\nclusterScoped:\n");
    for kind in CLUSTER_SCOPED.split(' ') {
        writeln!(table, "  - {kind}").unwrap();
    }
    table.push_str("needAnOwner:  # Nodes or volumes must show that these are this cluster's\n");
    for kind in CloudType::all().map(Kind::from).filter(Kind::needs_an_owner) {
        writeln!(table, "  - {kind}").unwrap();
    }
    table.push_str("statusKeptOnlyBy:\n");
    for (group, kinds) in STATUS_KEPT_ONLY_BY {
        writeln!(table, "  {}: {}", json!(group), json!(kinds)).unwrap();
    }
    table.push_str("workloads:\n");
    for (group, kind, _) in WORKLOADS {
        writeln!(table, "  - {}", json!({"group": group, "kind": kind})).unwrap();
    }
    if std::env::var_os("SEXTON_BLESS").is_some() {
        fs::write(PATH, &table).unwrap();
    }
    let is_current = fs::read_to_string(PATH).is_ok_and(|found| found == table);
    assert!(is_current, "{PATH} is out of date; run `{BLESS}`");
}
