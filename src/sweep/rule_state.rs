//! A rule's stored state: read once in a term, and written when it changes.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;
use serde::{Serialize, de::DeserializeOwned};
use sexton_core::{
    judge::{Facts, Now, brake},
    object::{Fingerprint, Uid},
    rule::{CheckedRule, Mode},
};
use tokio::sync::Mutex;

use super::recent_deletes::{self, RecentDeletes};
use crate::{
    notice::Notices,
    snapshot::Snapshots,
    state::{
        Document, Error, Held, Ledger, Loaded, Marks, Timeline, Upcoming,
        journal::{Entry, RuleJournal, SAFE_FOR},
    },
    world::World,
};

/// Only what has been read can be written, so there is no other way to make one than to load it.
pub(crate) struct RuleState {
    rule: Arc<CheckedRule>,
    marks: Mutex<Document<Marks>>,
    held: Mutex<Document<Held>>,
    upcoming: Mutex<Document<Upcoming>>,
    pub notices: Option<Notices>,
    pub snapshots: Option<Snapshots>,
    pub ledger: parking_lot::Mutex<Ledger>,
    ledger_document: Mutex<Document<Ledger>>,
    pub journal: Option<Mutex<RuleJournal>>,
    /// For each kind of target.
    pub recent_deletes: Vec<RecentDeletes>,
    /// The targets that were found to take something along, for as long as they are due.
    pub takers: parking_lot::Mutex<HashSet<Uid>>,
}

impl RuleState {
    /// Takes over from whoever ran the rule before. Gives their marks too. `kinds` has the rule for
    /// each kind of target.
    pub(crate) async fn load(
        rule: &Arc<CheckedRule>,
        kinds: &[&CheckedRule],
        World { store, journal, .. }: &World,
        installation: &str,
        now: Now,
    ) -> Result<(Self, BTreeMap<Fingerprint, Timestamp>), Error> {
        let name = &*rule.name;
        let mut marks_document = Marks::document(store, name);
        let marks = read(name, &mut marks_document).await?;
        let marks = marks.filter(|marks| marks.rule_version == rule.version).unwrap_or_default();
        let mut held = Held::document(store, name);
        read(name, &mut held).await?;
        let mut upcoming = Upcoming::document(store, name);
        read(name, &mut upcoming).await?;
        let notices = Notices::load(rule, store, now).await?;
        let snapshots = Snapshots::load(rule, store, installation, now.wall).await?;
        let mut ledger_document = Ledger::document(store, name);
        let mut ledger = read(name, &mut ledger_document).await?.unwrap_or_default();

        // A rule that was switched to Report still looks again at what it deleted before.
        let needs_journal = rule.mode == Mode::Delete || ledger.looking_since.is_some();
        let mut journal = journal
            .as_ref()
            .filter(|_| needs_journal)
            .map(|journal| RuleJournal::new(journal.clone(), name));
        let recent_deletes: Vec<_> = kinds.iter().map(|_| RecentDeletes::default()).collect();
        if let Some(journal) = &mut journal {
            let kinds = kinds.iter().copied().zip(&recent_deletes).collect();
            replay(rule, journal, &mut ledger, kinds, now.wall).await?;
        }
        let state = Self {
            rule: rule.clone(),
            marks: marks_document.into(),
            held: held.into(),
            upcoming: upcoming.into(),
            notices,
            snapshots,
            ledger: ledger.into(),
            ledger_document: ledger_document.into(),
            journal: journal.map(Mutex::new),
            recent_deletes,
            takers: parking_lot::Mutex::default(),
        };
        Ok((state, marks.marks.0))
    }

    /// With their notices. `marks` is called when it is this write's turn, so that a later write
    /// never has older marks.
    pub(crate) async fn save_marks(
        &self,
        marks: impl FnOnce() -> BTreeMap<Fingerprint, Timestamp>,
    ) -> Result<(), Error> {
        let mut document = self.marks.lock().await;
        let marks = Marks { rule_version: self.rule.version.clone(), marks: Timeline(marks()) };
        document.save_or_remove(Some(&marks).filter(|marks| !marks.marks.0.is_empty())).await?;
        match &self.notices {
            Some(notices) => notices.save().await,
            None => Ok(()),
        }
    }

    pub(crate) async fn save_held(&self, held: Option<&Held>) -> Result<(), Error> {
        self.held.lock().await.save_or_remove(held).await
    }

    pub(crate) async fn save_upcoming(&self, upcoming: &Upcoming) -> Result<(), Error> {
        self.upcoming.lock().await.save_or_remove(Some(upcoming).filter(|it| it.count > 0)).await
    }

    pub(crate) async fn save_ledger(&self) -> Result<(), Error> {
        let mut document = self.ledger_document.lock().await;
        let ledger = self.ledger.lock().clone();
        document.save_or_remove(Some(&ledger).filter(|ledger| **ledger != Ledger::default())).await
    }
}

async fn read<T: Serialize + DeserializeOwned>(
    rule: &str,
    document: &mut Document<T>,
) -> Result<Option<T>, Error> {
    let found = document.load().await?;
    if matches!(found, Loaded::Damaged) {
        warn_of_damage(rule, &Error::Damaged(format!("the state `{}`", document.name())));
    }
    Ok(found.intact())
}

fn warn_of_damage(rule: &str, error: &Error) {
    tracing::warn!(rule, action = "state", reason = error.to_string(), "going on without it");
}

/// The journal tells what to look at again, and makes up for a ledger that was lost.
async fn replay(
    rule: &CheckedRule,
    journal: &mut RuleJournal,
    ledger: &mut Ledger,
    kinds: Vec<(&CheckedRule, &RecentDeletes)>,
    now: Timestamp,
) -> Result<(), Error> {
    let age = |time| Duration::try_from(now.duration_since(time)).unwrap_or_default();
    let looking_since = ledger.looking_since;
    let is_counted = |time| rule.brake.is_some() && age(time) < brake::MEMORY;
    let must_look = |time| {
        let is_open =
            looking_since.is_some_and(|since| since <= time) || age(time) < recent_deletes::WINDOW;
        rule.looks_again() && is_open && age(time) < SAFE_FOR
    };

    journal.refresh().await?;
    for batch in journal.batches() {
        if !must_look(batch.id.time) && !is_counted(batch.id.time) {
            continue;
        }
        let entries = match journal.read(batch).await {
            Err(error @ Error::Damaged(_)) => {
                warn_of_damage(&rule.name, &error);
                continue;
            }
            entries => entries?,
        };
        for Entry { time, kind, object, approved_by, .. } in
            entries.into_iter().filter(|it| it.taken_with.is_none())
        {
            let of_its_kind = kinds.iter().find(|(rule, _)| *rule.kind() == kind);
            let Some((rule, recent_deletes)) = of_its_kind else { continue };
            if is_counted(time) && approved_by.is_none() {
                ledger.deletes.0.entry(object.uid().fingerprint()).or_insert(time);
            }
            if let Some(facts) = must_look(time).then(|| Facts::of(rule, &object)).flatten() {
                recent_deletes.add(rule, object.identity(), facts, time);
            }
            tokio::task::coop::consume_budget().await;
        }
    }
    Ok(())
}
