//! Turns one watch into the events of a reflector, whose store holds the readers' projections.
//!
//! No object is stored, so a reader that comes late needs a list of its own to *catch up*. The
//! watch goes on meanwhile, and the other readers notice nothing.
//!
//! A new list is passed on object by object, followed by the removal of what it did not show.
//! The reflector's own way, a second map and a swap, would take twice the memory.

use std::{collections::HashSet, sync::Arc, time::Duration};

use futures::{
    FutureExt, StreamExt,
    stream::{self, BoxStream},
};
use kube::runtime::{reflector::Store, watcher::Event};
use sexton_core::{
    judge::Side,
    object::{Key, Object},
};
use tokio::{sync::mpsc, time::sleep};

use super::{entry::Entry, reader::Reader};
use crate::source::{Backoff, Change, Error, Query, Source};

/// Rules that start together should cost one list, not one each.
const TIME_TO_GATHER: Duration = Duration::from_millis(50);
const LONGEST_BACKOFF: Duration = Duration::from_secs(15);

/// Where a projector's changes come from.
pub(super) enum Input {
    /// A watch that serves all readers. The function hears whether it is in sync.
    Watch(Box<dyn Fn(bool) + Send + Sync>),
    Given(BoxStream<'static, Change>),
}

pub(super) struct Projector {
    source: Arc<dyn Source>,
    store: Store<Entry>,
    /// False if the readers share it, so that none may be slow.
    is_private: bool,
    arrivals: mpsc::UnboundedReceiver<Reader>,
    readers: Vec<(Reader, Progress)>,
    /// What the watch asks for; `None` until it has begun, and for given changes.
    query: Option<Query>,
    changes: BoxStream<'static, Change>,
    report: Option<Box<dyn Fn(bool) + Send + Sync>>,
    phase: Phase,
    /// How many lists have begun.
    lists: u64,
    /// What the list that has just ended did not show.
    unlisted: Vec<Arc<Entry>>,
    catch_up: Option<CatchUp>,
    backoff: Backoff,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// It is shown nothing until a list begins.
    Waiting,
    CatchingUp,
    /// It has been shown all that the watch has shown since its last list began.
    Current,
}

enum Phase {
    /// The watch is being replaced by one that asks for more. Until its list is complete the
    /// readers go on with what they have, as they do when a watch lags.
    Widening,
    Listing,
    /// The list is complete, and what it did not show is being removed.
    Pruning,
    Live,
    Broken(Error),
}

struct CatchUp {
    list: BoxStream<'static, Result<Object, Error>>,
    /// What the watch has shown since the list began. The list's word on these may be older.
    superseded: HashSet<Key>,
}

impl Projector {
    pub(super) fn new(
        source: Arc<dyn Source>,
        store: Store<Entry>,
        input: Input,
        arrivals: mpsc::UnboundedReceiver<Reader>,
        is_private: bool,
    ) -> Self {
        let (changes, report) = match input {
            Input::Watch(report) => (stream::pending().boxed(), Some(report)),
            Input::Given(changes) => (changes, None),
        };
        Self {
            source,
            store,
            is_private,
            arrivals,
            readers: Vec::new(),
            query: None,
            changes,
            report,
            phase: Phase::Listing,
            lists: 0,
            unlisted: Vec::new(),
            catch_up: None,
            backoff: Backoff::up_to(LONGEST_BACKOFF),
        }
    }

    /// The next event for the store. The readers have been told of it, so it must be applied
    /// before any other task runs. `None` if the watch has ended.
    pub(super) async fn next_event(&mut self) -> Option<Event<Entry>> {
        loop {
            if let Some(entry) = self.unlisted.pop() {
                tokio::task::coop::consume_budget().await;
                return Some(self.remove(Entry::clone(&entry)));
            }
            if let Phase::Pruning = self.phase {
                self.enter(Phase::Live);
            }
            self.catch_up_if_due();
            let listed = self.catch_up.as_mut().map(|catch_up| catch_up.list.next());
            let event = tokio::select! {
                biased;
                Some(reader) = self.arrivals.recv() => {
                    self.admit(reader).await;
                    None
                }
                change = self.changes.next() => self.follow(change?).await,
                Some(listed) = futures::future::OptionFuture::from(listed) => {
                    self.catch_up(listed).await
                }
            };
            if event.is_some() {
                return event;
            }
        }
    }

    async fn admit(&mut self, first: Reader) {
        let is_watch = self.report.is_some();
        if is_watch && self.query.is_none() {
            sleep(TIME_TO_GATHER).await;
        }
        let arrivals = std::iter::from_fn(|| self.arrivals.try_recv().ok());
        let mut query = self.query.clone().unwrap_or_else(|| first.query.clone());
        for reader in [first].into_iter().chain(arrivals) {
            query.labels.take_if(|labels| reader.query.labels.as_ref() != Some(labels));
            query.whole |= reader.query.whole;
            if let Phase::Broken(error) = &self.phase {
                reader.set_failure(Some(error));
            }
            self.readers.push((reader, Progress::Waiting));
        }
        // It never narrows, so it is replaced twice at the most.
        if is_watch && self.query.as_ref() != Some(&query) {
            (self.changes, self.query) = (self.source.observe(&query), Some(query));
            if let Phase::Live = self.phase {
                self.phase = Phase::Widening;
            }
        }
    }

    async fn follow(&mut self, change: Change) -> Option<Event<Entry>> {
        match change {
            Change::Put(object) => {
                self.supersede(&object);
                let is_shown = |_: &Reader, progress| progress != Progress::Waiting;
                return Some(self.put(&object, is_shown).await.into());
            }
            Change::Gone(object) => {
                self.supersede(&object);
                // A keeper's last state may be the only sight that there is of it.
                let is_shown = |reader: &Reader, progress| {
                    progress != Progress::Waiting && reader.side != Side::Target
                };
                let last = self.put(&object, is_shown).await;
                return Some(self.remove(last));
            }
            Change::Listing => {
                (self.lists, self.catch_up) = (self.lists + 1, None);
                self.readers.iter_mut().for_each(|(_, progress)| *progress = Progress::Current);
                if !matches!(self.phase, Phase::Widening) {
                    self.enter(Phase::Listing);
                }
            }
            Change::Live => {
                self.unlisted = self.store.state_filter(|entry| entry.list != self.lists);
                self.phase = Phase::Pruning;
            }
            Change::Broken(error) => self.enter(Phase::Broken(error)),
        }
        None
    }

    fn enter(&mut self, phase: Phase) {
        for (reader, progress) in &self.readers {
            match &phase {
                Phase::Listing => reader.listing(),
                Phase::Live if *progress == Progress::Current => reader.set_failure(None),
                Phase::Broken(error) => reader.set_failure(Some(error)),
                _ => {}
            }
        }
        if let Some(report) = &self.report {
            report(matches!(phase, Phase::Live));
        }
        self.phase = phase;
    }

    fn supersede(&mut self, object: &Object) {
        if let Some(catch_up) = &mut self.catch_up {
            catch_up.superseded.insert(object.key());
        }
    }

    fn catch_up_if_due(&mut self) {
        // A reader that is dropped makes its rule start over, and a slow one then reads alone.
        self.readers
            .retain(|(reader, _)| reader.is_wanted() && (self.is_private || !reader.is_slow()));
        let is_due = self.catch_up.is_none()
            && matches!(self.phase, Phase::Live)
            && self.readers.iter().any(|(_, progress)| *progress != Progress::Current);
        let Some(query) = self.query.clone().filter(|_| is_due) else { return };
        let is_retry = self.readers.iter().any(|(_, progress)| *progress == Progress::CatchingUp);
        let wait = if is_retry { self.backoff.next_wait() } else { Duration::ZERO };
        self.advance(Progress::Waiting, Progress::CatchingUp);
        let source = self.source.clone();
        let list = sleep(wait).map(move |()| source.list(&query)).flatten_stream().boxed();
        self.catch_up = Some(CatchUp { list, superseded: HashSet::new() });
    }

    /// Takes in the next item of the list, or with `None` its end.
    async fn catch_up(&mut self, listed: Option<Result<Object, Error>>) -> Option<Event<Entry>> {
        let is_behind = |_: &Reader, progress| progress == Progress::CatchingUp;
        let failure = match listed {
            Some(Ok(object)) if self.catch_up.as_ref()?.superseded.contains(&object.key()) => {
                return None;
            }
            Some(Ok(object)) => return Some(self.put(&object, is_behind).await.into()),
            Some(Err(error)) => Some(error),
            None => None,
        };
        self.catch_up = None;
        if failure.is_some() || matches!(self.phase, Phase::Live) {
            let behind = self.readers.iter().filter(|(reader, at)| is_behind(reader, *at));
            behind.for_each(|(reader, _)| reader.set_failure(failure.as_ref()));
        }
        if failure.is_none() {
            self.backoff.reset();
            self.advance(Progress::CatchingUp, Progress::Current);
        }
        None
    }

    fn advance(&mut self, from: Progress, to: Progress) {
        let readers = self.readers.iter_mut().filter(|(_, progress)| *progress == from);
        readers.for_each(|(_, progress)| *progress = to);
    }

    /// Shows `object` to some readers. The others keep the projections that they have.
    async fn put(
        &mut self,
        object: &Object,
        is_shown: impl Fn(&Reader, Progress) -> bool,
    ) -> Entry {
        let key = object.key();
        let old = Entry::find(&self.store, &key);
        let old_of = |reader: &Reader| old.as_ref().and_then(|old| old.of(reader.id));

        let mut projections = Vec::new();
        for (reader, progress) in &self.readers {
            let projection = if is_shown(reader, *progress) {
                reader.project(object).await
            } else {
                old_of(reader).cloned()
            };
            projections.extend(projection.map(|projection| (reader.id, projection)));
        }
        let new = Entry { key, list: self.lists, projections: projections.into() };
        for (reader, _) in self.readers.iter().filter(|(reader, at)| is_shown(reader, *at)) {
            reader.update(&new.key, old_of(reader), new.of(reader.id));
        }
        new
    }

    fn remove(&self, entry: Entry) -> Event<Entry> {
        for (reader, _) in &self.readers {
            reader.update(&entry.key, entry.of(reader.id), None);
        }
        Event::Delete(entry)
    }
}
