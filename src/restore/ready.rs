//! Waits for the objects that do not work just by being there.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{claim, references::restored};
use crate::{
    source::{Error, Source},
    state::journal::Entry,
};

pub(super) const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

pub(super) async fn wait(
    source: &dyn Source,
    entry: &Entry,
    deadline: Instant,
) -> Result<Vec<String>, Error> {
    loop {
        match check(source, entry).await {
            Err(error) if !error.is_forbidden() && Instant::now() < deadline => {
                sleep(BETWEEN_LOOKS).await;
            }
            outcome => return outcome,
        }
    }
}

async fn check(source: &dyn Source, entry: &Entry) -> Result<Vec<String>, Error> {
    if entry.kind.is_core(claim::KIND) {
        return claim::finish(source, entry, &restored(source, entry).await?).await;
    }
    if entry.kind.is_definition() {
        let definition = restored(source, entry).await?;
        let mut conditions = definition.0["status"]["conditions"].as_array().into_iter().flatten();
        if !conditions.any(|it| it["type"] == "Established" && it["status"] == "True") {
            return Err(Error::Refused("its kind is not served".into()));
        }
    }
    Ok(Vec::new())
}
