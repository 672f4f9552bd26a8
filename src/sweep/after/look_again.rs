//! Brings back what a keeper comes to need just as it is deleted.
//!
//! A keeper can appear, or start to refer to an object, between the proof and the DELETE or just
//! after. No precondition closes that race, so it is repaired instead.

use std::{convert::Infallible, time::Duration};

use jiff::Timestamp;
use sexton_core::{
    judge::{Kept, Side, Verdict, why_kept},
    object::Identity,
};
use tokio::{
    sync::{Mutex, OnceCell},
    time::{Instant, sleep, sleep_until},
};

use crate::{
    cache::{Cache, DEADLINE, LiveReads},
    report::{Action, Reporter},
    restore::{Back, Group, Restored, Role, Session, is_restored_from},
    source::{self, Query},
    state::{
        Error,
        journal::{Entry, RuleJournal},
    },
    sweep::recent_deletes::{RecentDelete, RecentDeletes, Tries},
};

/// Windows that end this close together share their last look.
const LINGER: Duration = Duration::from_secs(60);
/// What is not settled this long after the end of its window is left to a person.
const GIVE_UP_AFTER: Duration = Duration::from_secs(20 * 60);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const TIME_TO_GATHER: Duration = Duration::from_millis(100);

pub(crate) struct LookAgain<'a> {
    pub deletes: &'a RecentDeletes,
    pub cache: &'a Cache,
    pub live: LiveReads<'a>,
    pub journal: Option<&'a Mutex<RuleJournal>>,
    pub reporter: &'a Reporter,
}

struct Needed {
    id: Identity,
    delete: RecentDelete,
    /// The position of the keeper kind that needs it.
    by: usize,
}

/// What a look at a needed object came to.
enum Whereabouts {
    /// It is back or has changed, by our doing or someone else's; or it cannot come back.
    Settled,
    /// That version is still there, but a DELETE that got no answer may yet arrive.
    Undeleted,
    /// As by the object itself, while it terminates.
    NameTaken,
}

/// What one try at a target, and all that went with it, came to.
#[derive(Default)]
struct Progress {
    has_restored: bool,
    is_name_taken: bool,
    /// The first that another try may get past, and the first that none will.
    failure: Option<String>,
    obstacle: Option<String>,
}

impl Progress {
    fn add(&mut self, entry: &Entry, role: Role, outcome: Result<Restored, source::Error>) {
        let said = |problem: &str| match role {
            Role::Along => format!("for {} {}, {problem}", entry.kind.name(), entry.object.key()),
            Role::Alone | Role::Target => problem.to_owned(),
        };
        match outcome {
            Err(error) => _ = self.failure.get_or_insert(said(&error.to_string())),
            Ok(Restored::Back(Back { defect: Some(defect), .. })) => {
                _ = self.failure.get_or_insert(said(&defect))
            }
            Ok(Restored::Back(back)) => self.has_restored |= !back.is_earlier,
            Ok(Restored::Exists) => self.is_name_taken |= role != Role::Along,
            Ok(Restored::Terminating) => self.is_name_taken = true,
            Ok(Restored::Impossible(obstacle)) => _ = self.obstacle.get_or_insert(said(obstacle)),
            Ok(Restored::OnlyRecorded(_) | Restored::Disk { .. }) => {}
        }
    }
}

impl LookAgain<'_> {
    pub(crate) async fn run(&self) -> Infallible {
        let mut last_look = Instant::now();
        loop {
            self.cache.until(|_| !self.deletes.is_empty()).await;
            let changed = self.cache.next_change();
            let mut needed = self.needed_by_cache();
            if self.next_last_look(last_look).is_some_and(|time| time <= Instant::now()) {
                last_look = Instant::now();
                self.end_windows(&mut needed).await;
            }
            let now = Instant::now();
            needed.retain(|it| it.delete.tries.as_ref().is_none_or(|tries| tries.next <= now));
            self.bring_back(needed).await;

            let retries = self.deletes.pick(|_, delete| Some(delete.tries.as_ref()?.next));
            let next =
                retries.into_iter().filter(|at| now < *at).chain(self.next_last_look(last_look));
            let next = next.min().unwrap_or(now);
            sleep(TIME_TO_GATHER).await;
            tokio::select! {
                biased;
                () = changed => {}
                () = sleep_until(next) => {}
            }
        }
    }

    /// A single live look, for a process that does not stay.
    pub(crate) async fn once(&self) {
        let all = self.deletes.pick(|id, delete| Some((id.clone(), delete.clone())));
        if all.is_empty() {
            return;
        }
        let wanted: Vec<_> = all.iter().map(|(id, delete)| (&id.key, &delete.facts)).collect();
        let live = self.live.keepers(&wanted, Instant::now() + DEADLINE).await;
        let needed = all.into_iter().filter_map(|(id, delete)| {
            Some(Needed { by: live.judge.evidence.keeper(&id.key, &delete.facts)?, id, delete })
        });
        self.bring_back(needed.collect()).await;
    }

    fn next_last_look(&self, previous: Instant) -> Option<Instant> {
        let first_end =
            self.deletes.pick(|_, delete| Some(delete.window_ends)).into_iter().min()?;
        Some(first_end.max(previous) + LINGER)
    }

    fn needed_by_cache(&self) -> Vec<Needed> {
        let now = Instant::now();
        let judge = self.cache.judge();
        let needed = self.deletes.pick(|id, delete| {
            let by = if delete.counts_named_keepers(now) {
                judge.evidence.keeper(&id.key, &delete.facts)
            } else {
                judge.evidence.referrer(&id.key, &delete.facts)
            };
            by.map(|by| Needed { id: id.clone(), delete: delete.clone(), by })
        });
        if !judge.evidence.rule().looks_again() {
            let is_needed = |id| needed.binary_search_by_key(&id, |it| it.id.clone()).is_ok();
            self.deletes.retain(|id, delete| now < delete.window_ends || is_needed(id.clone()));
        }
        needed
    }

    /// A watch may be late, so a window ends with a live read.
    async fn end_windows(&self, needed: &mut Vec<Needed>) {
        let now = Instant::now();
        let ending = self.deletes.pick(|id, delete| {
            let is_needed = needed.binary_search_by(|it| it.id.cmp(id)).is_ok();
            (delete.window_ends <= now && !is_needed).then(|| (id.clone(), delete.clone()))
        });
        if ending.is_empty() {
            return;
        }
        let wanted: Vec<_> = ending.iter().map(|(id, delete)| (&id.key, &delete.facts)).collect();
        let live = self.live.keepers(&wanted, now + DEADLINE).await;
        for (id, delete) in ending {
            let verdict = live.verdict(&id.key, &delete.facts, Timestamp::MAX);
            match (live.referrer(&id.key, &delete.facts), verdict) {
                (Some(by), _) => needed.push(Needed { id, delete, by }),
                (None, Verdict::Unknown(_)) if !is_overdue(&delete) => {}
                (None, _) => self.deletes.close(&id, &delete),
            }
        }
    }

    async fn bring_back(&self, mut needed: Vec<Needed>) {
        needed.sort_by_key(|it| it.delete.copied);
        for of_batch in needed.chunk_by(|a, b| a.delete.copied == b.delete.copied) {
            // Read only once one of them is found to be gone.
            let copies = OnceCell::new();
            for Needed { id, delete, by } in of_batch {
                let reason = why_kept(&self.live.binding.rule, Kept::ByKeeper(*by));
                let was_there = delete.tries.as_ref().is_some_and(|tries| tries.was_there);
                let look = match self.look_for(id, delete).await {
                    Ok(Some(look)) => Ok(look),
                    Ok(None) => match copies.get_or_init(|| self.copies(delete.copied)).await {
                        Ok(copies) => self.restore(id, copies, &reason).await,
                        Err(error) => Err(error.clone()),
                    },
                    // No alarm for an object that was there at the last look.
                    Err(_) if was_there && !is_over(delete) => Ok(Whereabouts::Undeleted),
                    Err(error) => Err(error),
                };
                self.note(id, delete, &reason, look);
            }
        }
    }

    fn note(
        &self,
        id: &Identity,
        delete: &RecentDelete,
        reason: &str,
        look: Result<Whereabouts, Error>,
    ) {
        let failure = match &look {
            Ok(Whereabouts::Undeleted | Whereabouts::NameTaken) if !is_over(delete) => None,
            Ok(Whereabouts::Settled | Whereabouts::Undeleted) => {
                return self.deletes.close(id, delete);
            }
            Ok(Whereabouts::NameTaken) => Some(format!("{reason}, but its name is not free yet")),
            Err(error) => Some(format!("{reason}, but {error}")),
        };
        let said = delete.tries.as_ref().and_then(|tries| tries.failure.clone());
        match &failure {
            Some(failure) if is_overdue(delete) => {
                let last_word = format!("{failure}; Sexton gives up, so use `sexton restore`");
                self.reporter.tell(self.cache.kind(), id, Action::Needed, &last_word);
                return self.deletes.close(id, delete);
            }
            Some(failure) if said.as_ref() != Some(failure) => {
                self.reporter.tell(self.cache.kind(), id, Action::Needed, failure);
            }
            _ => {}
        }
        let wait = delete.tries.as_ref().map_or(FIRST_RETRY, |tries| LINGER.min(tries.wait * 2));
        let next = Instant::now() + wait;
        let was_there = matches!(look, Ok(Whereabouts::Undeleted));
        self.deletes.set_tries(id, Tries { next, wait, was_there, failure: failure.or(said) });
    }

    /// `None` if it is gone, or is back from a restore that may not have finished.
    async fn look_for(
        &self,
        id: &Identity,
        delete: &RecentDelete,
    ) -> Result<Option<Whereabouts>, Error> {
        let query = self.live.binding.query(Side::Target, id.key.namespace());
        let query = Query { fields: None, ..query };
        Ok(match self.live.source.read(&query, id.key.name()).await? {
            None => None,
            Some(present) if present.is_terminating() => {
                (!query.kind.is_cloud()).then_some(Whereabouts::NameTaken)
            }
            Some(present) if delete.facts.are_of(&present) => Some(Whereabouts::Undeleted),
            Some(present) if is_restored_from(&present, &id.uid) => None,
            Some(_) => Some(Whereabouts::Settled),
        })
    }

    async fn copies(&self, time: Timestamp) -> Result<Vec<Entry>, Error> {
        let Some(journal) = self.journal else { return Ok(Vec::new()) };
        journal.lock().await.entries_at(time).await
    }

    async fn restore(
        &self,
        id: &Identity,
        copies: &[Entry],
        reason: &str,
    ) -> Result<Whereabouts, Error> {
        let tell = |action, text: &str| _ = self.reporter.tell(self.cache.kind(), id, action, text);
        let of_delete = copies.iter().filter(|entry| entry.target() == id.uid).cloned().collect();
        let groups = Group::pick(of_delete, |entry| entry.object.identity() == *id);
        if groups.is_empty() {
            tell(Action::Needed, &format!("{reason}, but the journal has no copy of it"));
        }
        let mut progress = Progress::default();
        let session = Session::of_operator(self.live.source);
        session.restore(&groups, |entry, role, outcome| progress.add(entry, role, outcome)).await;
        if progress.is_name_taken {
            return Ok(Whereabouts::NameTaken);
        }
        if let Some(failure) = progress.failure {
            return Err(source::Error::Refused(failure).into());
        }
        match progress.obstacle {
            Some(obstacle) => tell(Action::Needed, &format!("{reason}, but {obstacle}")),
            None if progress.has_restored => tell(Action::Restore, reason),
            None => {}
        }
        Ok(Whereabouts::Settled)
    }
}

fn is_over(delete: &RecentDelete) -> bool {
    delete.window_ends <= Instant::now()
}

fn is_overdue(delete: &RecentDelete) -> bool {
    delete.window_ends + GIVE_UP_AFTER <= Instant::now()
}
