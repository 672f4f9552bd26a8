//! The list of snapshots and retained volumes. Scripts rely on these fields.

use jiff::Timestamp;
use serde::Serialize;
use sexton_core::object::Uid;

use super::{
    failure::Failure,
    output::{self, Format},
};
use crate::{
    scan::PricedRetained,
    snapshot::{CLEAN, Progress, Retained},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RetainedRow<'a> {
    kind: String,
    /// That of the claim.
    namespace: String,
    name: &'a str,
    /// The claim or the disk.
    of: String,
    uid: Uid,
    rule: &'a str,
    by: &'static str,
    state: &'static str,
    begun: Timestamp,
    expires: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    monthly_cost: Option<f64>,
}

pub(crate) fn list(all: &[Retained], format: Format) -> Result<(), Failure> {
    let rows = Vec::from_iter(all.iter().map(RetainedRow::from));
    format.print(&rows, || {
        if rows.is_empty() {
            return output::line(
                "No snapshots, and no retained volumes. The snapshots of disks are found only with their cloud's flags.",
            );
        }
        let header = ["KIND", "NAMESPACE", "NAME", "OF", "BY", "STATE", "EXPIRES"];
        let row = |it: &RetainedRow<'_>| {
            let expires = it.expires.map_or("never".into(), |time| format!("{time:.0}"));
            [&*it.kind, &it.namespace, it.name, &it.of, it.by, it.state, &expires].map(str::to_owned)
        };
        output::table(header, rows.iter().map(row))
    })
}

impl<'a> From<&'a PricedRetained> for RetainedRow<'a> {
    fn from(priced: &'a PricedRetained) -> Self {
        Self {
            bytes: priced.bytes,
            monthly_cost: priced.monthly_cost,
            ..Self::from(&priced.retained)
        }
    }
}

impl<'a> From<&'a Retained> for RetainedRow<'a> {
    fn from(retained: &'a Retained) -> Self {
        let of = retained.of();
        Self {
            kind: retained.kind().name().to_owned(),
            namespace: of.key.namespace().to_owned(),
            name: retained.object().name(),
            of: of.key.name().to_owned(),
            uid: of.uid,
            rule: retained.rule(),
            by: if retained.is_by_clean() { CLEAN } else { "run" },
            state: match retained {
                Retained::Volume(_) => "retained",
                Retained::Snapshot(snapshot) => match snapshot.progress() {
                    Progress::Pending => "pending",
                    Progress::Complete => "complete",
                    Progress::Failed(_) => "failed",
                },
            },
            begun: retained.since(),
            expires: retained.expires(),
            bytes: None,
            monthly_cost: None,
        }
    }
}
