//! The status, which the API server drops from a new object of most kinds.

use super::{Restorer, draft::Draft, kinds, managers, references::restored};
use crate::{
    source::{Error, Source},
    state::journal::Entry,
};

const TRIES: usize = 8;

/// If a controller has written first, its status is the better one. But none can work out again
/// how finished work ended.
pub(super) async fn put_back(source: &dyn Source, entry: &Entry) -> Result<Vec<String>, Error> {
    let mut draft = Draft::of(entry);
    kinds::reset(&entry.kind, &mut draft, Restorer::Operator);
    if draft.object.0["status"].is_null() {
        return Ok(Vec::new());
    }
    let is_final = kinds::is_finished_work(&entry.kind, &entry.object);
    for _ in 0..TRIES {
        let present = restored(source, entry).await?;
        draft.set("", "metadata", present.0["metadata"].clone());
        if present.0["status"] == draft.object.0["status"]
            || (managers::has_written_status(&present) && !is_final)
            || source.write_status(&entry.kind, &draft.object).await?
        {
            return Ok(Vec::new());
        }
    }
    Err(Error::Refused("the object keeps changing".into()))
}
