//! Restores many entries, each after those that it needs.

use std::{collections::HashMap, time::Duration};

use futures::{FutureExt, StreamExt, stream};
use tokio::time::{Instant, sleep};

use super::{
    Restored, Restorer,
    order::{self, Reference},
    restore,
};
use crate::{
    source::{Error, Query, Source},
    state::journal::Entry,
};

const AT_ONCE: usize = 8;
/// How long a CRD that was just restored may take to be served.
const TIME_TO_SERVE: Duration = Duration::from_secs(15);
/// How long admission plugins may take to learn of an object.
const TIME_TO_ADMIT: Duration = Duration::from_secs(2);

pub(crate) struct Session<'a> {
    source: &'a dyn Source,
    dry_run: bool,
    /// What has been restored, and when.
    made: HashMap<Reference<'a>, Instant>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(source: &'a dyn Source, dry_run: bool) -> Self {
        Self { source, dry_run, made: HashMap::new() }
    }

    /// Tells each entry's outcome once. A webhook may demand any other object, so what is refused
    /// is tried again for as long as others come back.
    pub(crate) async fn restore(
        mut self,
        mut entries: Vec<&'a Entry>,
        mut tell: impl FnMut(&Entry, Result<Restored, Error>),
    ) {
        loop {
            let made_before = self.made.len();
            let mut refused = Vec::new();
            for stage in order::stages(entries) {
                let restore = |entry| self.restore_one(entry).map(move |it| (entry, it));
                let mut outcomes = stream::iter(stage).map(restore).buffered(AT_ONCE);
                let mut made = Vec::new();
                while let Some((entry, outcome)) = outcomes.next().await {
                    if let Ok(Restored::Created { .. }) = outcome {
                        made.extend(order::names(entry).into_iter().map(|it| (it, Instant::now())));
                    }
                    match outcome {
                        // After any other error the object may be there, and would pass for a namesake.
                        Err(error) if error.is_refused() => refused.push((entry, error)),
                        outcome => tell(entry, outcome),
                    }
                }
                drop(outcomes);
                self.made.extend(made);
            }
            if refused.is_empty() || self.dry_run || self.made.len() == made_before {
                return refused.into_iter().for_each(|(entry, error)| tell(entry, Err(error)));
            }
            entries = refused.into_iter().map(|(entry, _)| entry).collect();
        }
    }

    async fn restore_one(&self, entry: &'a Entry) -> Result<Restored, Error> {
        let newest_need = order::needs(entry).filter_map(|it| self.made.get(&it).copied()).max();
        if self.dry_run && newest_need.is_some() && entry.obstacle().is_none() {
            let remarks = vec!["it cannot be checked before what it needs is back".into()];
            return Ok(Restored::Created { remarks, defect: None });
        }
        let may_pass = |error: &Error| {
            let patience = if error.is_refused() { TIME_TO_ADMIT } else { TIME_TO_SERVE };
            newest_need.is_some_and(|made| made.elapsed() < patience)
        };
        loop {
            match restore(self.source, entry, Restorer::Person, self.dry_run).await {
                Err(error) if may_pass(&error) => sleep(Duration::from_millis(200)).await,
                Ok(Restored::Exists) if self.is_terminating(entry).await => {
                    return Ok(Restored::Impossible(
                        "an object of its name is still terminating; try again once that is gone",
                    ));
                }
                outcome => return outcome,
            }
        }
    }

    /// Creating takes no permission to read, so a failure says no.
    async fn is_terminating(&self, Entry { kind, object, .. }: &Entry) -> bool {
        let query = Query { whole: false, ..Query::new(kind, object.namespace()) };
        let namesake = self.source.read(&query, object.name()).await;
        namesake.is_ok_and(|it| it.is_none_or(|it| it.is_terminating()))
    }
}
