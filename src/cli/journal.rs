//! `sexton journal`: the copies of what was deleted.

use jiff::Timestamp;
use serde::Serialize;
use sexton_core::{
    object::{Object, Uid},
    text::Period,
};

use super::{
    archive::{Archive, ArchiveFlags, Selection, rule_name, uid},
    cluster_flags::ClusterFlags,
    confirm::confirm,
};
use crate::{
    render::{
        failure::Failure,
        output::{self, Format},
    },
    restore::Group,
    state::journal::{Entry, Purge, SavedData},
};

const EXAMPLES: &str = "\
Examples:
  sexton journal list --rule finished-jobs --since 2h
  sexton journal show 0b7e4c1a-52d3-4f6e-9a08-c3d1f2e4a5b6
  sexton journal export --journal ./journal > deleted.jsonl
  sexton journal purge --rule finished-jobs --older-than 1h";

/// Read the copies of deleted objects. The operator need not be running
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    archive: ArchiveFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List what was deleted, oldest first. Name an object to see what went along with it
    List {
        #[command(flatten)]
        selection: Selection,
        /// How to print it
        #[arg(long, short, value_enum, default_value_t, value_name = "FORMAT")]
        output: Format,
    },
    /// Print one entry, with the object as it was
    Show {
        /// The uid that the object had
        #[arg(value_parser = uid)]
        uid: Uid,
        /// How to print it
        #[arg(long, short, default_value = "yaml", value_parser = ["yaml", "json"], value_name = "FORMAT")]
        output: String,
        /// Print a Secret's data too
        #[arg(long)]
        show_secrets: bool,
    },
    /// Print entries with their objects, as one line of JSON each
    Export {
        #[command(flatten)]
        selection: Selection,
        /// Print the data of Secrets too
        #[arg(long)]
        show_secrets: bool,
    },
    /// Remove copies for good, to make room
    Purge {
        /// Only those of this rule
        #[arg(long, value_name = "RULE", value_parser = rule_name)]
        rule: Option<String>,
        /// Only those older than this, such as 12h
        #[arg(long, value_name = "DURATION")]
        older_than: Option<Period>,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
}

/// An entry as it is printed.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Printed {
    time: Timestamp,
    rule: String,
    kind: String,
    namespace: String,
    name: String,
    uid: Uid,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    approved_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cannot_be_restored: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    snapshot: Option<SavedData>,
    #[serde(skip_serializing_if = "Option::is_none")]
    volume: Option<SavedData>,
    #[serde(skip_serializing_if = "Option::is_none")]
    taken_with: Option<Uid>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lost: Vec<String>,
    /// Only `show` has these: elsewhere they follow as entries of their own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    takes: Vec<Printed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<Object>,
}

pub(super) async fn execute(
    cluster: &ClusterFlags,
    Args { command, archive }: Args,
) -> Result<(), Failure> {
    let archive = archive.open(cluster).await?;
    match command {
        Command::List { selection, output } => list(&archive, &selection, output).await,
        Command::Show { uid, output, show_secrets } => {
            let Group { target: entry, along } = newest(&archive, uid).await?;
            if hides_data(&entry, show_secrets) {
                output::warning(DATA_LEFT_OUT);
            }
            let takes = along.iter().map(Printed::brief).collect();
            let printed = Printed { takes, ..Printed::whole(entry, show_secrets) };
            if output == "json" { output::json(&printed) } else { output::yaml(&printed) }
        }
        Command::Export { selection, show_secrets } => {
            export(&archive, &selection, show_secrets).await
        }
        Command::Purge { rule, older_than, yes } => {
            purge(&archive, rule.as_deref(), older_than.unwrap_or_default(), yes).await
        }
    }
}

const DATA_LEFT_OUT: &str = "Secret data is left out; --show-secrets prints it";

async fn list(archive: &Archive, selection: &Selection, format: Format) -> Result<(), Failure> {
    let reading = archive
        .read(selection, |group| Vec::from_iter(group.entries().map(Printed::brief)))
        .await?;
    let all: Vec<_> = reading.found.iter().flatten().collect();
    format.print(&all, || {
        if reading.found.is_empty() {
            return output::line("No entries.");
        }
        let header = ["DELETED", "RULE", "KIND", "NAMESPACE", "NAME", "UID", "REASON"];
        if selection.names_objects() {
            return output::table(header, all.iter().map(|entry| entry.row(&[])));
        }
        let groups = reading.found.iter().filter_map(|group| group.split_first());
        output::table(header, groups.map(|(target, along)| target.row(along)))
    })?;
    reading.completeness()
}

async fn newest(archive: &Archive, uid: Uid) -> Result<Group, Failure> {
    let missing =
        format!("the journal has no object with the uid {uid}; see `sexton journal list`");
    let selection = Selection { uid: vec![uid], ..Selection::default() };
    archive.read(&selection, |group| group).await?.found.pop().ok_or(Failure::Failed(missing))
}

async fn export(
    archive: &Archive,
    selection: &Selection,
    show_secrets: bool,
) -> Result<(), Failure> {
    let mut has_hidden = false;
    let print = |Group { target, along }| {
        [target].into_iter().chain(along).try_for_each(|entry| {
            has_hidden |= hides_data(&entry, show_secrets);
            output::json_line(&Printed::whole(entry, show_secrets))
        })
    };
    let reading = archive.read(selection, print).await?;
    if has_hidden {
        output::warning(DATA_LEFT_OUT);
    }
    let completeness = reading.completeness();
    reading.found.into_iter().chain([completeness]).collect()
}

async fn purge(
    archive: &Archive,
    rule: Option<&str>,
    older_than: Period,
    yes: bool,
) -> Result<(), Failure> {
    let mut purges = Vec::new();
    let mut limits = Vec::new();
    for storage in archive.storages.iter().map(|storage| &**storage) {
        let batches = archive.batches(storage, rule).await?;
        let until = match batches.last() {
            // All of them, also those that are dated ahead of this clock.
            Some(newest) if older_than.0.is_zero() => newest.id.time,
            _ => archive.ago(older_than),
        };
        purges.extend(Purge::plan(storage, batches, until).await?);
        limits.push((storage, until));
    }
    let times = || purges.iter().flat_map(|purge| [purge.first, purge.last]);
    let Some((first, last)) = times().min().zip(times().max()) else {
        return output::line("Nothing to purge.");
    };
    let size = purges.iter().map(Purge::size).sum::<usize>().div_ceil(1024);
    let what = format!("{size} KiB of copies made from {first:.0} to {last:.0}");
    if !yes {
        confirm(&format!("Purge {what}? Those objects can then never be restored."), "--yes")?;
    }
    // The operator may have merged batches while the question was open.
    for (storage, until) in limits {
        for purge in Purge::plan(storage, storage.list(rule).await?, until).await? {
            purge.carry_out(storage).await?;
        }
    }
    output::line(format_args!("Purged {what}."))
}

fn hides_data(entry: &Entry, show_secrets: bool) -> bool {
    entry.kind.is_core("Secret") && !entry.data_omitted && !show_secrets
}

impl Printed {
    fn brief(entry: &Entry) -> Self {
        Self {
            time: entry.time,
            rule: entry.rule.clone(),
            kind: entry.kind.name().to_owned(),
            namespace: entry.object.namespace().to_owned(),
            name: entry.object.name().to_owned(),
            uid: entry.object.uid(),
            reason: entry.reason.clone(),
            approved_by: entry.approved_by.clone(),
            cannot_be_restored: entry.obstacle(),
            snapshot: entry.snapshot(),
            volume: entry.volume.clone(),
            taken_with: entry.taken_with.clone(),
            lost: entry.lost.clone(),
            takes: Vec::new(),
            object: None,
        }
    }

    fn whole(entry: Entry, show_secrets: bool) -> Self {
        let brief = Self::brief(&entry);
        let entry = entry.with_snapshot(None);
        let object = if show_secrets { entry.object } else { Object(entry.visible().into_owned()) };
        Self { object: Some(object), ..brief }
    }

    /// The entries that went `along` have no rows of their own.
    fn row(&self, along: &[Self]) -> [String; 7] {
        let approval = self.approved_by.as_ref().map(|by| format!("; approved by {by}"));
        let notes = self.notes(along).join("; ");
        let notes = if notes.is_empty() { notes } else { format!(" ({notes})") };
        [
            format!("{:.0}", self.time),
            self.rule.clone(),
            self.kind.clone(),
            self.namespace.clone(),
            self.name.clone(),
            self.uid.to_string(),
            format!("{}{}{notes}", self.reason, approval.unwrap_or_default()),
        ]
    }

    fn notes(&self, along: &[Self]) -> Vec<String> {
        if self.cannot_be_restored.is_some() && along.is_empty() {
            return vec!["cannot be restored".into()];
        }
        let all = [self].into_iter().chain(along);
        let expiries =
            all.filter_map(|it| it.snapshot.iter().chain(&it.volume).map(|it| it.expires).max());
        let notes = [
            (!along.is_empty()).then(|| format!("with {}", output::counted(along.len(), "object"))),
            self.cannot_be_restored.map(|_| "cannot be restored".into()),
            expiries.min().map(|time| format!("its data is kept until {time:.0}")),
            match &*self.lost {
                [] => None,
                [only] => Some(format!("lost: {only}")),
                [first, more @ ..] => Some(format!("lost: {first}, and {} more", more.len())),
            },
        ];
        notes.into_iter().flatten().collect()
    }
}
