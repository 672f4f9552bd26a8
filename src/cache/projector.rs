//! Turns one watch into the events of a reflector, whose store holds the subscribers' projections.
//!
//! No object is stored, so a subscriber that comes late needs a list of its own to *catch up*. The
//! watch goes on meanwhile, and the other subscribers notice nothing.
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

use super::{entry::StoreEntry, subscriber::Subscriber};
use crate::source::{Backoff, Change, Error, Query, Source};

/// Rules that start together should cost one list, not one each.
const TIME_TO_GATHER: Duration = Duration::from_millis(50);
const LONGEST_BACKOFF: Duration = Duration::from_secs(15);

/// Where a projector's changes come from.
pub(super) enum ChangeInput {
    /// A watch that serves all subscribers. The function hears whether it is in sync.
    Watch(Box<dyn Fn(bool) + Send + Sync>),
    Given(BoxStream<'static, Change>),
}

pub(super) struct Projector {
    source: Arc<dyn Source>,
    store: Store<StoreEntry>,
    /// False if the subscribers share it, so that none may be slow.
    is_private: bool,
    arrivals: mpsc::UnboundedReceiver<Subscriber>,
    subscribers: Vec<(Subscriber, SyncState)>,
    /// What the watch asks for; `None` until it has begun, and for given changes.
    query: Option<Query>,
    changes: BoxStream<'static, Change>,
    report: Option<Box<dyn Fn(bool) + Send + Sync>>,
    phase: Phase,
    /// How many lists have begun.
    lists: u64,
    /// What the list that has just ended did not show.
    unlisted: Vec<Arc<StoreEntry>>,
    catch_up: Option<CatchUp>,
    backoff: Backoff,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SyncState {
    /// It is shown nothing until a list begins.
    Waiting,
    CatchingUp,
    /// It has been shown all that the watch has shown since its last list began.
    Current,
}

enum Phase {
    /// The watch is being replaced by one that asks for more. Until its list is complete the
    /// subscribers go on with what they have, as they do when a watch lags.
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
        store: Store<StoreEntry>,
        input: ChangeInput,
        arrivals: mpsc::UnboundedReceiver<Subscriber>,
        is_private: bool,
    ) -> Self {
        let (changes, report) = match input {
            ChangeInput::Watch(report) => (stream::pending().boxed(), Some(report)),
            ChangeInput::Given(changes) => (changes, None),
        };
        Self {
            source,
            store,
            is_private,
            arrivals,
            subscribers: Vec::new(),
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

    /// The next event for the store. The subscribers have been told of it, so it must be applied
    /// before any other task runs. `None` if the watch has ended.
    pub(super) async fn next_event(&mut self) -> Option<Event<StoreEntry>> {
        loop {
            if let Some(entry) = self.unlisted.pop() {
                tokio::task::coop::consume_budget().await;
                return Some(self.remove(StoreEntry::clone(&entry)));
            }
            if let Phase::Pruning = self.phase {
                self.enter(Phase::Live);
            }
            self.catch_up_if_due();
            let listed = self.catch_up.as_mut().map(|catch_up| catch_up.list.next());
            let event = tokio::select! {
                biased;
                Some(subscriber) = self.arrivals.recv() => {
                    self.admit(subscriber).await;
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

    async fn admit(&mut self, first: Subscriber) {
        let is_watch = self.report.is_some();
        if is_watch && self.query.is_none() {
            sleep(TIME_TO_GATHER).await;
        }
        let arrivals = std::iter::from_fn(|| self.arrivals.try_recv().ok());
        let mut query = self.query.clone().unwrap_or_else(|| first.query.clone());
        for subscriber in [first].into_iter().chain(arrivals) {
            query.labels.take_if(|labels| subscriber.query.labels.as_ref() != Some(labels));
            query.whole |= subscriber.query.whole;
            if let Phase::Broken(error) = &self.phase {
                subscriber.set_failure(Some(error));
            }
            self.subscribers.push((subscriber, SyncState::Waiting));
        }
        // It never narrows, so it is replaced twice at the most.
        if is_watch && self.query.as_ref() != Some(&query) {
            self.changes = self.source.observe(&query);
            self.query = Some(query);
            if let Phase::Live = self.phase {
                self.phase = Phase::Widening;
            }
        }
    }

    async fn follow(&mut self, change: Change) -> Option<Event<StoreEntry>> {
        match change {
            Change::Put(object) => {
                self.supersede(&object);
                let is_shown = |_: &Subscriber, progress| progress != SyncState::Waiting;
                return Some(self.put(&object, is_shown).await.into());
            }
            Change::Gone(object) => {
                self.supersede(&object);
                // A keeper's last state may be the only sight that there is of it.
                let is_shown = |subscriber: &Subscriber, progress| {
                    progress != SyncState::Waiting && subscriber.side != Side::Target
                };
                let last = self.put(&object, is_shown).await;
                return Some(self.remove(last));
            }
            Change::Listing => {
                self.lists += 1;
                self.catch_up = None;
                self.subscribers
                    .iter_mut()
                    .for_each(|(_, progress)| *progress = SyncState::Current);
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
        for (subscriber, progress) in &self.subscribers {
            match &phase {
                Phase::Listing => subscriber.listing(),
                Phase::Live if *progress == SyncState::Current => subscriber.set_failure(None),
                Phase::Broken(error) => subscriber.set_failure(Some(error)),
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
        // A subscriber that is dropped makes its rule start over, and a slow one then reads alone.
        self.subscribers.retain(|(subscriber, _)| {
            subscriber.is_wanted() && (self.is_private || !subscriber.is_slow())
        });
        let is_due = self.catch_up.is_none()
            && matches!(self.phase, Phase::Live)
            && self.subscribers.iter().any(|(_, progress)| *progress != SyncState::Current);
        let Some(query) = self.query.clone().filter(|_| is_due) else { return };
        let is_retry =
            self.subscribers.iter().any(|(_, progress)| *progress == SyncState::CatchingUp);
        let wait = if is_retry { self.backoff.next_wait() } else { Duration::ZERO };
        self.advance(SyncState::Waiting, SyncState::CatchingUp);
        let source = self.source.clone();
        let list = sleep(wait).map(move |()| source.list(&query)).flatten_stream().boxed();
        self.catch_up = Some(CatchUp { list, superseded: HashSet::new() });
    }

    /// Takes in the next item of the list, or with `None` its end.
    async fn catch_up(
        &mut self,
        listed: Option<Result<Object, Error>>,
    ) -> Option<Event<StoreEntry>> {
        let is_behind = |_: &Subscriber, progress| progress == SyncState::CatchingUp;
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
            let behind =
                self.subscribers.iter().filter(|(subscriber, at)| is_behind(subscriber, *at));
            behind.for_each(|(subscriber, _)| subscriber.set_failure(failure.as_ref()));
        }
        if failure.is_none() {
            self.backoff.reset();
            self.advance(SyncState::CatchingUp, SyncState::Current);
        }
        None
    }

    fn advance(&mut self, from: SyncState, to: SyncState) {
        let subscribers = self.subscribers.iter_mut().filter(|(_, progress)| *progress == from);
        subscribers.for_each(|(_, progress)| *progress = to);
    }

    /// Shows `object` to some subscribers. The others keep the projections that they have.
    async fn put(
        &mut self,
        object: &Object,
        is_shown: impl Fn(&Subscriber, SyncState) -> bool,
    ) -> StoreEntry {
        let key = object.key();
        let old = StoreEntry::find(&self.store, &key);
        let old_of = |subscriber: &Subscriber| old.as_ref().and_then(|old| old.of(subscriber.id));

        let mut projections = Vec::new();
        for (subscriber, progress) in &self.subscribers {
            let projection = if is_shown(subscriber, *progress) {
                subscriber.project(object).await
            } else {
                old_of(subscriber).cloned()
            };
            projections.extend(projection.map(|projection| (subscriber.id, projection)));
        }
        let new = StoreEntry { key, list: self.lists, projections: projections.into() };
        for (subscriber, _) in
            self.subscribers.iter().filter(|(subscriber, at)| is_shown(subscriber, *at))
        {
            subscriber.update(&new.key, old_of(subscriber), new.of(subscriber.id));
        }
        new
    }

    fn remove(&self, entry: StoreEntry) -> Event<StoreEntry> {
        for (subscriber, _) in &self.subscribers {
            subscriber.update(&entry.key, entry.of(subscriber.id), None);
        }
        Event::Delete(entry)
    }
}
