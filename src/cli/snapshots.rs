//! `sexton snapshots`: the snapshots that hold the data of deleted claims and disks.

use super::{
    cloud_flags::{CloudFlags, hide_busy_nodes},
    cluster_flags::{ClusterFlags, server_time},
    confirm::confirm,
    rule_flags::dns_label,
};
use crate::{
    render::{
        failure::Failure,
        output::{self, Format, counted},
        snapshots::list,
    },
    snapshot::{Snapshot, inventory},
    source::Source,
};

const EXAMPLES: &str = "\
The operator expires its own snapshots. Those of `clean` stay until they are expired here.

Examples:
  sexton snapshots list
  sexton snapshots expire --cluster-name prod --aws-region eu-west-1
  sexton snapshots expire -n shop sexton-5f0c9a1e27b4d3c8";

/// List or remove the snapshots that Sexton has taken before deletes. It touches no others
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    command: SnapshotsCommand,
}

#[derive(clap::Subcommand)]
enum SnapshotsCommand {
    /// List them, oldest first
    List {
        /// How to print it
        #[arg(long, short, value_enum, default_value_t, value_name = "FORMAT")]
        output: Format,
        #[command(flatten)]
        reach: ReachFlags,
    },
    /// Remove those whose time is up
    Expire {
        /// Remove these instead, whatever their time
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Do not ask before removing one by its name
        #[arg(long, short)]
        yes: bool,
        /// Only say which would be removed
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        reach: ReachFlags,
    },
}

#[derive(clap::Args)]
#[command(mut_args = hide_busy_nodes)]
struct ReachFlags {
    /// Only those of claims in this namespace
    #[arg(long, short, value_name = "NAME", value_parser = dns_label)]
    namespace: Option<String>,
    #[command(flatten)]
    clouds: CloudFlags,
}

pub(super) async fn execute(cluster: &ClusterFlags, Args { command }: Args) -> Result<(), Failure> {
    let (SnapshotsCommand::List { reach, .. } | SnapshotsCommand::Expire { reach, .. }) = &command;
    let cluster = cluster.connect_for_the_time().await?;
    let source = reach.clouds.beside(&cluster).await?;
    let all = inventory::all(&source, reach.namespace.as_ref(), reach.clouds.cluster_name.as_ref())
        .await?;
    match command {
        SnapshotsCommand::List { output, .. } => list(&all, output),
        SnapshotsCommand::Expire { names, yes, dry_run, .. } => {
            let now = server_time(&cluster)?;
            let due = if names.is_empty() {
                inventory::expired(&source, &all, now).await?
            } else {
                named(&all, &names)?
            };
            if !(names.is_empty() || yes || dry_run) {
                let snapshots = counted(due.len(), "snapshot");
                confirm(
                    &format!("Remove {snapshots}? The data can then never be restored."),
                    "--yes",
                )?;
            }
            remove(&source, &due, dry_run).await
        }
    }
}

fn named<'a>(all: &'a [Snapshot], names: &[String]) -> Result<Vec<&'a Snapshot>, Failure> {
    let find = |name: &String| {
        let unknown =
            || format!("Sexton has no snapshot named {name}; see `sexton snapshots list`");
        all.iter().find(|it| it.object.name() == name).ok_or_else(|| Failure::Usage(unknown()))
    };
    names.iter().map(find).collect()
}

async fn remove(source: &dyn Source, due: &[&Snapshot], dry_run: bool) -> Result<(), Failure> {
    let mut failed = 0;
    for snapshot in due {
        match if dry_run { Ok(true) } else { snapshot.remove(source).await } {
            Ok(true) if dry_run => output::sentence(&format!("{snapshot} would be removed"))?,
            Ok(true) => output::sentence(&format!("{snapshot} removed"))?,
            Ok(false) => {
                output::sentence(&format!("{snapshot} has just changed, and is left alone"))?
            }
            Err(error) => {
                output::warning(&format!("{snapshot} is not removed: {error}"));
                failed += 1;
            }
        }
    }
    match failed {
        0 if due.is_empty() => output::line("No snapshot's time is up."),
        0 => Ok(()),
        _ => Err(Failure::Failed(format!("{} could not be removed", counted(failed, "snapshot")))),
    }
}
