//! Which small batches are merged, and the batch that they make.
//!
//! A *run* is a rule's neighbouring small batches of one hour. The last run may still grow, and is
//! merged when it is long. Any other is merged as soon as it has two batches.

use std::{collections::BTreeSet, sync::Arc};

use futures::{StreamExt, TryStreamExt, stream};
use jiff::Timestamp;

use super::{
    Batch, BatchBuilder, BatchId, Journal, JournalStorage,
    entry::{Line, lines},
    hour,
};
use crate::state::Error;

/// How many requests a merge has in flight.
pub(super) const AT_ONCE: usize = 8;
const LONG_RUN: usize = 16;
const MOST_BATCHES: usize = 32;
const LARGEST_PACKED: usize = 256 << 10;
const LARGEST_TEXT: usize = 4 << 20;

pub(super) struct Merger {
    storage: Arc<dyn JournalStorage>,
    /// A batch is evicted whole, so a merged one stays a small part of the budget.
    largest: usize,
    /// Batches that look small, but are full or cannot be read.
    pub left_alone: BTreeSet<BatchId>,
}

pub(super) struct Merged {
    pub replaces: Vec<Batch>,
    pub oldest: Timestamp,
    pub newest: Timestamp,
    pub bytes: Vec<u8>,
}

impl Merger {
    pub(super) fn new(journal: &Journal) -> Self {
        let largest = LARGEST_PACKED.min(journal.budget / 8);
        Self { storage: journal.storage.clone(), largest, left_alone: BTreeSet::new() }
    }

    /// The runs to merge, newest first: old ones may expire before their turn.
    pub(super) fn due<'a>(
        &self,
        batches: &'a [Batch],
        now: Timestamp,
    ) -> impl Iterator<Item = &'a [Batch]> {
        let is_small =
            |batch: &Batch| batch.size <= self.largest / 2 && !self.left_alone.contains(&batch.id);
        let is_due = move |run: &&[Batch]| {
            let may_grow = run.last() == batches.last() && hour(run[0].id.time) == hour(now);
            let size: usize =
                run.iter().map(|batch| batch.size + self.storage.overhead(batch.size)).sum();
            !may_grow || run.len() >= LONG_RUN || size >= self.largest
        };
        batches
            .chunk_by(move |a, b| hour(a.id.time) == hour(b.id.time) && is_small(a) && is_small(b))
            .rev()
            .filter(|run| run.len() > 1)
            .filter(is_due)
    }

    /// The bytes of overhead that the merges which are due will save.
    pub(super) fn savings(&self, batches: &[Batch], now: Timestamp) -> usize {
        let spare = self.due(batches, now).flat_map(|run| run.iter().skip(1));
        spare.map(|batch| self.storage.overhead(batch.size)).sum()
    }

    /// One batch for as much of the start of `run` as fits in one. Nothing is written.
    pub(super) async fn merge(&mut self, run: &[Batch]) -> Result<Option<Merged>, Error> {
        let mut packed = 0;
        let fitting = run.iter().take(MOST_BATCHES).take_while(|batch| {
            packed += batch.size;
            packed <= self.largest
        });
        let storage = &*self.storage;
        let get =
            |batch: Batch| async move { storage.get(&batch.id).await.map(|bytes| (batch, bytes)) };
        let mut contents =
            stream::iter(Vec::from_iter(fitting.cloned())).map(get).buffered(AT_ONCE);

        let mut replaces = Vec::new();
        let mut all = Vec::<Line>::new();
        let mut text = 0;
        while let Some((batch, bytes)) = contents.try_next().await? {
            let read = bytes.and_then(|bytes| lines(&batch.id, &bytes).ok());
            let Some(read) = read.filter(|read| read.iter().all(|line| line.is_dated)) else {
                self.left_alone.insert(batch.id);
                continue;
            };
            text += read.iter().map(|line| line.text.len()).sum::<usize>();
            if text > LARGEST_TEXT {
                if replaces.len() < 2 {
                    self.left_alone.insert(replaces.pop().unwrap_or(batch).id);
                }
                break;
            }
            all.extend(read);
            replaces.push(batch);
        }
        let [_, .., last] = &replaces[..] else { return Ok(None) };
        let newest = last.id.time;
        all.sort_by_key(|line| line.time);
        // A crash in an earlier merge leaves entries twice.
        let mut seen = BTreeSet::new();
        let bytes = BatchBuilder::of(all.iter().filter(|line| seen.insert(&line.text))).encode();
        let oldest = all.first().map_or(newest, |line| line.time);
        Ok(Some(Merged { replaces, oldest, newest, bytes }))
    }
}
