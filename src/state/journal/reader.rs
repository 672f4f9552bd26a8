//! The journal's entries in the order of their times, each once.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use jiff::Timestamp;
use sexton_core::object::Uid;

use super::{Batch, Entry, JournalStorage, entry::first_time};
use crate::state::Error;

/// Batches overlap in time, so it unpacks each when its first entry is due, and no sooner.
pub(crate) struct Reader {
    storage: Arc<dyn JournalStorage>,
    since: Timestamp,
    /// With the time of their first entry, and in that order.
    packed: VecDeque<(Timestamp, Batch)>,
    unpacked: VecDeque<Entry>,
    seen: BTreeSet<(Timestamp, String, [Uid; 2])>,
}

impl Reader {
    /// For the entries of `batches` that are no older than `since`.
    pub(crate) async fn new(
        storage: Arc<dyn JournalStorage>,
        batches: Vec<Batch>,
        since: Timestamp,
    ) -> Self {
        let mut packed = Vec::new();
        for batch in batches.into_iter().filter(|batch| batch.id.time >= since) {
            // What is wrong with a batch is told when it is read.
            let bytes = storage.get(&batch.id).await.ok().flatten();
            let first = bytes.and_then(|bytes| first_time(&batch.id, &bytes));
            packed.push((first.unwrap_or(Timestamp::MIN), batch));
        }
        packed.sort_by_key(|(first, _)| *first);
        Self {
            storage,
            since,
            packed: packed.into(),
            unpacked: VecDeque::new(),
            seen: BTreeSet::new(),
        }
    }

    /// An error is about one batch, and the reading can go on.
    pub(crate) async fn next(&mut self) -> Option<Result<Entry, Error>> {
        while let Some((_, batch)) = self.packed.pop_front_if(|(first, _)| {
            self.unpacked.front().is_none_or(|entry| *first < entry.time)
        }) {
            let entries = match batch.read(&*self.storage).await {
                Ok(entries) => entries,
                Err(error) => return Some(Err(error)),
            };
            self.unpacked.extend(entries.into_iter().filter(|entry| {
                batch.id.time_of(entry) >= self.since
                    && self.seen.insert((
                        entry.time,
                        entry.rule.clone(),
                        [entry.object.uid(), entry.target()],
                    ))
            }));
            self.unpacked.make_contiguous().sort_by_key(|entry| entry.time);
        }
        self.unpacked.pop_front().map(Ok)
    }
}
