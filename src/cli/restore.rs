//! `sexton restore`: takes deletes back.

use std::{collections::BTreeMap, sync::Arc};

use clap::ArgGroup;
use sexton_core::object::Uid;

use super::{
    archive::{ArchiveFlags, Selection},
    cloud_flags::{CloudFlags, hide_busy_nodes},
    cluster_flags::ClusterFlags,
};
use crate::{
    render::{failure::Failure, output},
    restore::{Restored, Session},
    source,
    source::Router,
    state::journal::Entry,
    telemetry::log::printable,
};

const EXAMPLES: &str = "\
Examples:
  sexton restore job/backup -n shop
  sexton restore --uid 0b7e4c1a-52d3-4f6e-9a08-c3d1f2e4a5b6
  sexton restore --run 5f0c9a1e
  sexton restore --rule cilium-nodes --since 2h --dry-run
  sexton restore awsvolume/vol-0123456789abcdef0 --cluster-name prod --aws-region eu-west-1";

/// Make deleted objects again from the journal. It never overwrites one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args = hide_busy_nodes)]
#[command(group(ArgGroup::new("what").args(["object", "uid", "since", "run"]).multiple(true).required(true)))]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Have the API server check each object, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    archive: ArchiveFlags,
    #[command(flatten)]
    clouds: CloudFlags,
}

pub(super) async fn execute(
    cluster: &ClusterFlags,
    Args { selection, dry_run, archive, clouds }: Args,
) -> Result<(), Failure> {
    let cluster = cluster.connect(0, &Arc::default()).await?;
    let archive = archive.open_in(Some(cluster.clone())).await?;
    let mut reading = archive.read(&selection, |entry| entry).await?;
    let mut entries = std::mem::take(&mut reading.found);
    if selection.object.is_some() && selection.uid.is_empty() {
        let namespace = selection.namespace.as_deref().unwrap_or(cluster.api().default_namespace());
        narrow_to_one(&mut entries, namespace)?;
    }
    let is_lost = |uid: &&Uid| !entries.iter().any(|entry| entry.object.uid() == **uid);
    let lost: Vec<_> = selection.uid.iter().filter(is_lost).collect();
    if entries.is_empty() {
        let reason = "nothing in the journal matches; see `sexton journal list`";
        return Err(Failure::Failed(reason.into()));
    }
    lost.iter().for_each(|uid| output::warning(&format!("no entry with the uid {uid} matches")));

    // Oldest first, so that the newest copy under each name stays.
    let newest: BTreeMap<_, _> =
        entries.iter().map(|entry| ((&entry.kind, entry.object.key()), entry)).collect();
    let is_superseded = |uid: &&Uid| {
        !lost.contains(uid) && !newest.values().any(|entry| entry.object.uid() == **uid)
    };
    let superseded: Vec<_> = selection.uid.iter().filter(is_superseded).collect();
    for uid in &superseded {
        output::warning(&format!(
            "{uid} is not restored: a later object of its name is asked for too"
        ));
    }
    let is_named = selection.object.is_some() || !selection.uid.is_empty();
    // Settings for a cloud that are wrong must not stand in the way of other restores.
    let source = match newest.keys().any(|(kind, _)| kind.is_cloud()) {
        true => clouds.beside(&cluster).await?,
        false => Router::new(Arc::new(cluster)),
    };
    let mut told = Vec::new();
    let tell = |entry: &Entry, outcome| told.push(show(entry, outcome, dry_run, is_named));
    Session::new(&source, dry_run).restore(newest.into_values().collect(), tell).await;
    let failed = told
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .filter(|is_back| !is_back)
        .count();
    match failed + lost.len() + superseded.len() {
        0 if is_named => Ok(()),
        0 => reading.completeness(),
        failed => Err(Failure::Failed(format!(
            "{} could not be restored",
            output::counted(failed, "object")
        ))),
    }
}

/// Says what became of one entry, and whether that is a success. Whoever names an object wants to
/// know if it was not made. A wider restore can be repeated.
fn show(
    entry: &Entry,
    outcome: Result<Restored, source::Error>,
    dry_run: bool,
    is_named: bool,
) -> Result<bool, Failure> {
    let object = format!("{} {}", entry.kind.name(), entry.object.key());
    let joined = |remarks: &[String]| String::from_iter(remarks.iter().flat_map(|it| ["; ", it]));
    let problem = match outcome {
        Ok(Restored::Created { remarks, defect: None }) => {
            let deed = if dry_run { "would be restored" } else { "restored" };
            return output::sentence(&format!("{object} {deed}{}", joined(&remarks)))
                .map(|()| true);
        }
        Ok(Restored::Disk { remarks, volume }) => {
            let deed = if remarks.is_empty() { "was restored before" } else { "restored" };
            // As a comment, so that the whole can be piped into kubectl.
            let text = format!("{object} {deed}{}", joined(&remarks));
            output::line(format_args!("# {}\n---", printable(&text)))?;
            return output::yaml(&volume).map(|()| true);
        }
        Ok(Restored::Exists) if !is_named => {
            return output::sentence(&format!("{object} already exists, and is left as it is"))
                .map(|()| true);
        }
        Ok(Restored::Created { remarks, defect: Some(defect) }) => {
            format!("is back, but {defect}{}", joined(&remarks))
        }
        Ok(Restored::Exists) => {
            "is not restored: it already exists, and is never overwritten".into()
        }
        Ok(Restored::Impossible(obstacle)) => format!("is not restored: {obstacle}"),
        Err(error) => format!("is not restored: {error}"),
    };
    output::warning(&format!("{object} {problem}"));
    Ok(false)
}

/// KIND/NAME means one object, in one namespace.
fn narrow_to_one(entries: &mut Vec<Entry>, namespace: &str) -> Result<(), Failure> {
    let elsewhere = entries.last().map(|entry| entry.object.namespace().to_owned());
    entries.retain(|entry| ["", namespace].contains(&entry.object.namespace()));
    match (entries.first(), elsewhere) {
        (None, Some(other)) => Err(Failure::Failed(format!(
            "the journal has no such object in the namespace {namespace}; did you mean `-n {other}`?"
        ))),
        (Some(first), _) => match entries.iter().find(|entry| entry.kind != first.kind) {
            Some(other) => Err(Failure::Usage(format!(
                "that could be a {} or a {}; give the group, or --uid",
                first.kind, other.kind
            ))),
            None => Ok(()),
        },
        (None, None) => Ok(()),
    }
}
