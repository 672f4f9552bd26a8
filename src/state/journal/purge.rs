//! Removes the entries up to some time for good.

use jiff::Timestamp;

use super::{
    Batch, BatchBuilder, BatchId, JournalStorage,
    entry::{first_time, lines},
};
use crate::state::Error;

/// What is to be removed from one batch.
pub(crate) struct Purge {
    batch: Batch,
    /// The batch of its later entries, if it has any.
    rest: Option<Vec<u8>>,
    pub first: Timestamp,
    pub last: Timestamp,
}

impl Purge {
    /// A batch that ends by `until` goes by its name alone, so that damaged ones can be removed.
    pub(crate) async fn plan(
        storage: &dyn JournalStorage,
        batches: Vec<Batch>,
        until: Timestamp,
    ) -> Result<Vec<Self>, Error> {
        let mut purges = Vec::new();
        for batch in batches {
            let id = &batch.id;
            let time = batch.id.time;
            if time <= until {
                purges.push(Self { batch, rest: None, first: time, last: time });
            } else if id.may_hold(until)
                && let Some(Ok(lines)) = storage.get(id).await?.map(|bytes| lines(id, &bytes))
            {
                let (old, rest): (Vec<_>, Vec<_>) =
                    lines.iter().partition(|line| line.time <= until);
                let Some((first, last)) = old.first().zip(old.last()) else { continue };
                let rest = (!rest.is_empty()).then(|| BatchBuilder::of(rest).encode());
                purges.push(Self { batch, rest, first: first.time, last: last.time });
            }
        }
        // A name tells only when a batch ends, and people are told where the purge begins.
        if let Some(Self { batch, first, .. }) = purges.first_mut()
            && let Ok(Some(bytes)) = storage.get(&batch.id).await
        {
            *first = first_time(&batch.id, &bytes).unwrap_or(*first);
        }
        Ok(purges)
    }

    /// The bytes that it frees.
    pub(crate) fn size(&self) -> usize {
        self.batch.size.saturating_sub(self.rest.as_ref().map_or(0, Vec::len))
    }

    pub(crate) async fn carry_out(&self, storage: &dyn JournalStorage) -> Result<(), Error> {
        if let Some(rest) = &self.rest {
            storage.put(&BatchId::new(&self.batch.id.rule, self.batch.id.time), rest).await?;
        }
        storage.remove(&self.batch).await
    }
}
