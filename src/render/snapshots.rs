//! The list of snapshots. Scripts rely on these fields.

use jiff::Timestamp;
use serde::Serialize;
use sexton_core::object::Uid;

use super::{
    failure::Failure,
    output::{self, Format},
};
use crate::snapshot::{CLEAN, Progress, Snapshot};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SnapshotRow<'a> {
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    /// The claim or the disk.
    of: &'a str,
    uid: &'a Uid,
    rule: &'a str,
    by: &'static str,
    state: &'static str,
    begun: Timestamp,
    expires: Option<Timestamp>,
}

pub(crate) fn list(all: &[Snapshot], format: Format) -> Result<(), Failure> {
    let rows = Vec::from_iter(all.iter().map(SnapshotRow::from));
    format.print(&rows, || {
        if rows.is_empty() {
            return output::line(
                "No snapshots. Those of disks are found only with their cloud's flags.",
            );
        }
        let header = ["KIND", "NAMESPACE", "NAME", "OF", "BY", "STATE", "EXPIRES"];
        let row = |it: &SnapshotRow<'_>| {
            let expires = it.expires.map_or("never".into(), |time| format!("{time:.0}"));
            [it.kind, it.namespace, it.name, it.of, it.by, it.state, &expires].map(str::to_owned)
        };
        output::table(header, rows.iter().map(row))
    })
}

impl<'a> From<&'a Snapshot> for SnapshotRow<'a> {
    fn from(snapshot: &'a Snapshot) -> Self {
        Self {
            kind: snapshot.kind.name(),
            namespace: snapshot.object.namespace(),
            name: snapshot.object.name(),
            of: snapshot.target.key.name(),
            uid: &snapshot.target.uid,
            rule: &snapshot.rule,
            by: if snapshot.maker() == CLEAN { CLEAN } else { "run" },
            state: match snapshot.progress() {
                Progress::Pending => "pending",
                Progress::Complete => "complete",
                Progress::Failed(_) => "failed",
            },
            begun: snapshot.begun,
            expires: snapshot.expires(),
        }
    }
}
