//! Reads each target live and whole, and judges that version of it.

use std::collections::{BTreeSet, HashMap};

use futures::{
    Stream, StreamExt,
    future::ready,
    stream::{self, BoxStream, FuturesUnordered},
};

use super::Cleared;
use crate::{
    collector::{
        duty::Duty, live::SHARED_FROM, nodes::inspect_nodes, report::Action, sweep::Sweep,
    },
    judge::{Doubt, Facts, Identity, Key, Object, Side, Verdict},
    source::{Error, Query},
    state::State,
};

/// Each read of a whole object takes a few times its size, in buffers on its way.
const BYTES_IN_FLIGHT: usize = 1 << 20;
/// At once, until one has shown how large the objects are.
const FIRST_READS: usize = 2;

/// One live version of a target, which by itself gives no reason to keep it.
#[derive(Clone)]
pub struct Read {
    pub(super) cleared: Cleared,
    pub(super) version: String,
    pub(super) facts: Facts,
    _sealed: (),
}

impl Read {
    pub fn id(&self) -> &Identity {
        self.cleared.id()
    }
}

impl AsRef<Self> for Read {
    fn as_ref(&self) -> &Self {
        self
    }
}

pub enum Fetched {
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

impl<'a> Sweep<'a> {
    /// Objects come one by one, so that they need not all be in memory.
    pub(super) fn fetch(&self, cleared: Vec<Cleared>) -> BoxStream<'a, Fetched> {
        let Duty { source, binding, view, context, .. } = self.duty;
        let whole = move |query| Query { whole: true, ..query };
        // A list brings all targets whole, which pays only if a good part of them is wanted.
        if cleared.len() < SHARED_FROM || cleared.len() * 4 < view.index().size(Side::Target) {
            let read = move |cleared: Cleared| async move {
                let key = &cleared.id().key;
                let found = source
                    .read(&whole(binding.query(Side::Target, key.namespace())), key.name())
                    .await;
                Fetched::One(cleared, found)
            };
            return within_memory(cleared.into_iter().map(read), context.settings.concurrency)
                .boxed();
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
    pub(super) async fn judge_live(&mut self, fetched: Fetched) -> Option<(Read, Object)> {
        let Duty { plan, view, context, pulse, source, .. } = self.duty;
        pulse.beat();
        let (cleared, found) = match fetched {
            Fetched::One(cleared, Ok(found)) => (cleared, found),
            Fetched::One(cleared, Err(error)) => {
                self.apply_live_verdict(
                    cleared.id(),
                    Verdict::Unknown(Doubt::Particular(error.to_string().into())),
                );
                return None;
            }
            Fetched::ListFailed(error) => {
                self.report.interrupt(State::Blind, error);
                return None;
            }
        };
        let id = cleared.id();
        if found.as_ref().is_none_or(|object| object.uid() == id.uid && object.is_terminating()) {
            self.keep_copy_of(&id.uid);
        }
        // Another object under its name has served no grace, and is left to a later sweep.
        let Some(object) = found.filter(|object| object.uid() == id.uid) else {
            view.index().forget(id);
            return None;
        };
        let facts = Facts::confirmed(plan, &object)
            .filter(|facts| facts.is_spared() || view.index().agrees_with(&id.key, facts));
        let Some(facts) = facts else {
            view.index().unmark(id, "it has changed".into());
            return None;
        };
        let verdict = view.index().verdict(&id.key, &facts, context.now().ok()?.wall);
        if !self.apply_live_verdict(id, verdict) {
            view.index().remember_refusal(&object);
            return None;
        }
        // A machine may stay busy for days, and should not be journaled at every sweep meanwhile.
        let nodes = view.index().nodes_of(&id.key, &facts);
        if !context.settings.delete_busy_nodes
            && let Ok(Err(busy)) = inspect_nodes(*source, &nodes, false).await
        {
            self.note(id, Action::Hold, &busy);
            return None;
        }
        Some((Read { version: object.version().to_owned(), cleared, facts, _sealed: () }, object))
    }

    /// For a rule that only reports: reads without making copies.
    pub async fn read_only(&mut self, cleared: Vec<Cleared>) -> Vec<Read> {
        let (mut fetched, mut read) = (self.fetch(cleared), Vec::new());
        while let Some(fetched) = fetched.next().await {
            read.extend(self.judge_live(fetched).await.map(|(read, _)| read));
        }
        read
    }
}
