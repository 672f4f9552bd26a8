//! The journal as people read it: where it is, and which of its entries they mean.

use std::{convert::Infallible, path::PathBuf, sync::Arc};

use jiff::Timestamp;
use sexton_core::{
    object::{Kind, Uid},
    text::Period,
};

use super::{cluster_flags::ClusterFlags, journal_flags::JournalLocation, state_flags::StateFlags};
use crate::{
    render::{failure::Failure, output},
    restore::Group,
    source::{
        Clock,
        cluster::{Cluster, ClusterId},
    },
    state::{
        self, Status, Store,
        cluster::{ClusterStore, SecretStorage, StateLocation, Trace},
        journal::{Batch, Directory, Entry, JournalStorage, Reader, approver_in_run, local},
    },
};

const TRACES: &[Trace] = &[Trace::Documents, Trace::Journal];

#[derive(clap::Args)]
pub(super) struct ArchiveFlags {
    /// Where the journal is [default: the operator's in the cluster, and your own from `clean`]
    #[arg(long, global = true, env = "SEXTON_JOURNAL", value_name = "cluster|DIR")]
    journal: Option<JournalLocation>,
    #[command(flatten)]
    state: StateFlags,
}

/// Entries must match all that is given.
#[derive(Default, clap::Args)]
pub(super) struct Selection {
    /// One object, with its kind as kubectl takes it
    #[arg(value_name = "KIND/NAME", value_parser = object)]
    pub object: Option<(String, String)>,
    /// Only in this namespace
    #[arg(long, short, value_name = "NAME")]
    pub namespace: Option<String>,
    /// Only the object that had this uid; repeats
    #[arg(long, value_name = "UID", value_parser = uid)]
    pub uid: Vec<Uid>,
    /// Only what this rule deleted
    #[arg(long, value_name = "RULE", value_parser = rule_name)]
    pub rule: Option<String>,
    /// Only what was deleted within this time, such as 2h
    #[arg(long, value_name = "DURATION")]
    pub since: Option<Period>,
    /// Only what this run of `clean` deleted
    #[arg(long, value_name = "ID")]
    pub run: Option<String>,
}

pub(super) struct Archive {
    pub storages: Vec<Arc<dyn JournalStorage>>,
    cluster: Option<Cluster>,
    location: Option<StateLocation>,
}

/// What was found, oldest first.
pub(super) struct Reading<T> {
    pub found: Vec<T>,
    unreadable: usize,
}

impl ArchiveFlags {
    /// A directory needs no cluster.
    pub(super) async fn open(&self, cluster: &ClusterFlags) -> Result<Archive, Failure> {
        match self.journal {
            None | Some(JournalLocation::Cluster) => {
                self.open_in(Some(cluster.connect(0, &Arc::default()).await?)).await
            }
            _ => self.open_in(None).await,
        }
    }

    pub(super) async fn open_in(&self, cluster: Option<Cluster>) -> Result<Archive, Failure> {
        let (directories, location) = match (&self.journal, &cluster) {
            (Some(JournalLocation::Directory(path)), _) if path.is_dir() => {
                (vec![path.clone()], None)
            }
            (None, Some(cluster)) if !self.state.are_given() => self.find_all(cluster).await?,
            (None | Some(JournalLocation::Cluster), Some(cluster)) => {
                (Vec::new(), Some(self.state.find(cluster, TRACES).await?))
            }
            (other, _) => {
                let other = other.as_ref().unwrap_or(&JournalLocation::Off);
                return Err(Failure::Usage(format!(
                    "--journal: `{other}` is neither `cluster` nor a directory"
                )));
            }
        };
        let operators = location.iter().map(|it| Arc::new(SecretStorage::new(it.clone())) as _);
        let own = directories.into_iter().map(|path| Arc::new(Directory(path)) as _);
        Ok(Archive { storages: operators.chain(own).collect(), cluster, location })
    }

    /// Whoever has a journal of their own needs no operator, nor the right to read its journal.
    async fn find_all(
        &self,
        cluster: &Cluster,
    ) -> Result<(Vec<PathBuf>, Option<StateLocation>), Failure> {
        let own = local::existing(&ClusterId::of(cluster).await);
        if own.is_empty() {
            return Ok((own, Some(self.state.find(cluster, TRACES).await?)));
        }
        match self.state.find_if_any(cluster, TRACES).await {
            Err(Failure::Failed(problem)) => {
                output::warning(&format!("only your own journal is read: {problem}"));
                Ok((own, None))
            }
            found => Ok((own, found?)),
        }
    }
}

impl Archive {
    /// Entries carry the API server's time. This machine's stands in where there is no server.
    pub(super) fn now(&self) -> Timestamp {
        let servers = self.cluster.as_ref().and_then(|cluster| cluster.api().clock().now());
        servers.unwrap_or_else(Timestamp::now)
    }

    /// The time that long before [`Self::now`].
    pub(super) fn ago(&self, period: Period) -> Timestamp {
        self.now().checked_sub(period.0).unwrap_or(Timestamp::MIN)
    }

    /// Says so if the journal is empty because the operator keeps it elsewhere.
    pub(super) async fn batches(
        &self,
        storage: &dyn JournalStorage,
        rule: Option<&str>,
    ) -> Result<Vec<Batch>, Failure> {
        let batches = storage.list(rule).await?;
        let is_empty = batches.is_empty() && self.storages.len() == 1;
        if let Some(location) = self.location.clone().filter(|_| is_empty) {
            let store: Arc<dyn Store> = Arc::new(ClusterStore::config_maps(location));
            let status = Status::document(&store).load().await.ok().and_then(state::Loaded::intact);
            match status.as_ref().map(|status| status.journal.as_str()) {
                None | Some("cluster") => {}
                Some("off") => output::warning("the operator runs with --journal off"),
                Some(path) => output::warning(&format!(
                    "the operator keeps its journal in {path}; name that, or a copy, with --journal"
                )),
            }
        }
        Ok(batches)
    }

    /// Keeps what `digest` makes of each selected group, so that not all need be in memory.
    /// A batch that cannot be read is warned of, and hides no other.
    pub(super) async fn read<T>(
        &self,
        selection: &Selection,
        mut digest: impl FnMut(Group) -> T,
    ) -> Result<Reading<T>, Failure> {
        let served = self.served_kind(selection).await;
        let rule = selection.rule.as_deref();
        let since = selection.since.map_or(Timestamp::MIN, |since| self.ago(since));
        let mut found = Vec::new();
        let mut select = |of_one_time| {
            let groups =
                Group::pick(of_one_time, |entry| selection.matches(entry, served.as_ref()));
            found.extend(groups.into_iter().map(|group| (group.target.time, digest(group))));
        };
        let mut unreadable = 0;
        for storage in &self.storages {
            let storage = match storage.snapshot(rule).await? {
                Some(snapshot) => Arc::new(snapshot),
                None => storage.clone(),
            };
            let batches = self.batches(&*storage, rule).await?;
            let mut entries = Reader::new(storage, batches, since).await;
            let mut of_one_time: Vec<Entry> = Vec::new();
            while let Some(entry) = entries.next().await {
                match entry {
                    Ok(entry) => {
                        if of_one_time.last().is_some_and(|last| last.time != entry.time) {
                            select(std::mem::take(&mut of_one_time));
                        }
                        of_one_time.push(entry);
                    }
                    Err(error) => {
                        output::warning(&error.to_string());
                        unreadable += 1;
                    }
                }
            }
            select(of_one_time);
        }
        found.sort_by_key(|(time, _)| *time);
        Ok(Reading { found: found.into_iter().map(|(_, it)| it).collect(), unreadable })
    }

    /// What the cluster takes the selected kind for. Only it knows the short names.
    async fn served_kind(&self, selection: &Selection) -> Option<Kind> {
        let (word, _) = selection.object.as_ref()?;
        self.cluster.as_ref()?.resolve(word).await.ok().map(|(kind, _)| kind)
    }
}

impl<T> Reading<T> {
    /// Fails if something may have been missed.
    pub(super) fn completeness(&self) -> Result<(), Failure> {
        match self.unreadable {
            0 => Ok(()),
            count => Err(Failure::Failed(format!(
                "{count} of the journal's batches could not be read; the others were"
            ))),
        }
    }
}

impl Selection {
    /// Whether it asks for single objects, and not for all that some rule, run or time has.
    pub(super) fn names_objects(&self) -> bool {
        self.object.is_some() || !self.uid.is_empty()
    }

    fn matches(
        &self,
        Entry { kind, object, approved_by, .. }: &Entry,
        served: Option<&Kind>,
    ) -> bool {
        let is_named = |(word, name): &(String, String)| {
            name == object.name() && (served == Some(kind) || kind.is_called(word))
        };
        // As with kubectl, -n does not stand in the way of a named object that has no namespace.
        let is_within = |namespace: &String| {
            namespace == object.namespace()
                || object.namespace().is_empty() && self.object.is_some()
                || kind.is_core("Namespace") && namespace == object.name()
        };
        let is_of_run = |run: &String| {
            approved_by.as_ref().is_some_and(|by| by.ends_with(&approver_in_run("", run)))
        };
        self.object.as_ref().is_none_or(is_named)
            && self.run.as_ref().is_none_or(is_of_run)
            && self.namespace.as_ref().is_none_or(is_within)
            && (self.uid.is_empty() || self.uid.contains(&object.uid()))
    }
}

fn object(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('/')
        .filter(|(kind, name)| !kind.is_empty() && !name.is_empty())
        .map(|(kind, name)| (kind.to_owned(), name.to_owned()))
        .ok_or("write a kind and a name, such as job/backup; a uid goes after --uid")
}

pub(super) fn uid(text: &str) -> Result<Uid, Infallible> {
    Ok(text.trim().into())
}

/// It goes into a label selector.
pub(super) fn rule_name(text: &str) -> Result<String, &'static str> {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-.".contains(c);
    (!text.is_empty() && text.chars().all(is_allowed))
        .then(|| text.to_owned())
        .ok_or("a rule's name has only lower-case letters, digits, dashes and dots")
}
