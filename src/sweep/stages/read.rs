//! Reads each target live and whole, and judges that version of it.

use std::collections::{BTreeSet, HashMap};

use futures::{
    Stream, StreamExt,
    future::ready,
    stream::{self, BoxStream, FuturesUnordered},
};
use sexton_core::{
    judge::{Facts, Side},
    object::{Identity, Key, Object},
};

use super::{Cleared, Copies, Sent};
use crate::{
    binding::inspect,
    cache::{Cache, LiveReads, SHARED_FROM},
    report::{Action, SweepRecorder},
    source::{Clocks, Error, Query},
    state::State,
    takes::Root,
};

/// Each read of a whole object takes a few times its size, in buffers on its way.
const BYTES_IN_FLIGHT: usize = 1 << 20;
/// At once, until one has shown how large the objects are.
const FIRST_READS: usize = 2;

/// One live version of a target, which by itself gives no reason to keep it.
#[derive(Clone)]
pub(crate) struct Read {
    cleared: Cleared,
    version: String,
    facts: Facts,
    root: Root,
}

impl Read {
    pub(crate) fn root(&self) -> &Root {
        &self.root
    }
    pub(crate) fn id(&self) -> &Identity {
        self.cleared.id()
    }

    pub(crate) fn cleared(&self) -> &Cleared {
        &self.cleared
    }

    pub(super) fn version(&self) -> &str {
        &self.version
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.facts
    }
}

impl AsRef<Self> for Read {
    fn as_ref(&self) -> &Self {
        self
    }
}

pub(crate) enum Fetched {
    One(Cleared, Result<Option<Object>, Error>),
    ListFailed(Error),
}

/// Runs up to `most` reads at once, and fewer when the objects turn out to be large.
fn within_memory(
    reads: impl Iterator<Item = impl Future<Output = Fetched>>,
    most: usize,
) -> impl Stream<Item = Fetched> {
    let start = (reads, FuturesUnordered::new(), None);
    stream::unfold(
        start,
        move |(mut reads, mut in_flight, largest): (_, _, Option<usize>)| async move {
            let fit = largest.map_or(FIRST_READS, |bytes| BYTES_IN_FLIGHT / bytes.max(1));
            let room = fit.min(most).max(1).saturating_sub(in_flight.len());
            in_flight.extend(reads.by_ref().take(room));
            let fetched = in_flight.next().await?;
            let size =
                if let Fetched::One(_, Ok(Some(object))) = &fetched { object.size() } else { 0 };
            // It fades, so that one large object does not slow all the others.
            let largest = size.max(largest.unwrap_or(0) / 8 * 7);
            Some((fetched, (reads, in_flight, Some(largest))))
        },
    )
}

pub(crate) struct TargetReader<'a> {
    pub live: LiveReads<'a>,
    pub cache: &'a Cache,
    pub clocks: &'a Clocks,
    pub delete_busy_nodes: bool,
}

impl<'a> TargetReader<'a> {
    /// Objects come one by one, so that they need not all be in memory.
    pub(crate) fn fetch(&self, cleared: Vec<Cleared>) -> BoxStream<'a, Fetched> {
        let LiveReads { source, binding, concurrency, .. } = self.live;
        let whole = move |query| Query { whole: true, ..query };
        // A list brings all targets whole, which pays only if a good part of them is wanted.
        if cleared.len() < SHARED_FROM
            || cleared.len() * 4 < self.cache.judge().evidence.size(Side::Target)
        {
            let read = move |cleared: Cleared| async move {
                let key = &cleared.id().key;
                let found = source
                    .read(&whole(binding.query(Side::Target, key.namespace())), key.name())
                    .await;
                Fetched::One(cleared, found)
            };
            return within_memory(cleared.into_iter().map(read), concurrency).boxed();
        }
        let namespaces: BTreeSet<&str> =
            cleared.iter().map(|cleared| cleared.id().key.namespace()).collect();
        let queries = binding.queries_within(Side::Target, &namespaces);
        let mut wanted: HashMap<Key, Cleared> =
            cleared.into_iter().map(|one| (one.id().key.clone(), one)).collect();
        let pick = move |found: Result<Object, Error>| {
            ready(match found {
                Ok(object) => wanted
                    .remove(&object.key())
                    .map(|cleared| Fetched::One(cleared, Ok(Some(object)))),
                Err(error) => Some(Fetched::ListFailed(error)),
            })
        };
        stream::iter(queries)
            .flat_map(move |query| source.list(&whole(query)))
            .filter_map(pick)
            .boxed()
    }

    /// Gives the target on, with the object itself, if it still looks like an orphan.
    pub(crate) async fn judge(
        &self,
        fetched: Fetched,
        copies: &mut Copies,
        recorder: &mut SweepRecorder<'_>,
    ) -> Option<(Read, Object)> {
        let Self { cache, live, .. } = self;
        recorder.beat();
        let (cleared, found) = match fetched {
            Fetched::One(cleared, Ok(found)) => (cleared, found),
            Fetched::One(cleared, Err(error)) => {
                recorder.note_unreadable(cleared.id(), &error);
                return None;
            }
            Fetched::ListFailed(error) => {
                recorder.report.interrupt(State::Blind, error);
                return None;
            }
        };
        let id = cleared.id();
        // Another object under its name has served no grace, and is left to a later sweep.
        let found = found.filter(|object| object.uid() == id.uid);
        if found.as_ref().is_none_or(Object::is_terminating) {
            copies.record(&id.uid, Sent::FoundGone);
        }
        let Some(object) = found else {
            cache.forget(id);
            return None;
        };

        let facts = live.budget.run(|| Facts::confirmed(&live.binding.rule, &object)).await;
        // It must look for the same keepers as the version that served the grace.
        let is_as_marked =
            |live: &Facts| cache.judge().marks.facts(id).is_some_and(|it| it.has_links_of(live));
        let Some(facts) = facts.filter(|facts| facts.is_spared() || is_as_marked(facts)) else {
            cache.judge().marks.unmark(id, "it has changed".into());
            return None;
        };
        let verdict = cache.judge().evidence.verdict(&id.key, &facts, self.clocks.now().ok()?.wall);
        if !recorder.is_still_orphan(id, verdict) {
            cache.remember(&object, facts);
            return None;
        }

        // A machine may stay busy for days, and should not be journaled at every sweep meanwhile.
        let nodes =
            if self.delete_busy_nodes { Vec::new() } else { cache.nodes_of(&id.key, &facts) };
        let inspection = inspect(live.source, cache.kind(), &id.key, &nodes, false).await;
        if let Ok(Err(busy)) = inspection {
            recorder.note(id, Action::from(&busy), &busy.reason);
            return None;
        }
        let root = Root::new(&live.binding.rule, &object);
        Some((Read { version: object.version().to_owned(), cleared, facts, root }, object))
    }
}
