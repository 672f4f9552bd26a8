//! Removes this installation's snapshots when their time is up, also those of rules that are gone.

use std::{convert::Infallible, time::Duration};

use tokio::time::{sleep, timeout};

use super::{Snapshot, SnapshotLocations, SnapshotQuery, age};
use crate::{
    source::{Clocks, Source},
    state::{Error, Leadership, OrdersCache},
};

const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);
const SHORTEST_WAIT: Duration = Duration::from_secs(1);

pub(crate) struct Expiry<'a> {
    pub locations: &'a SnapshotLocations,
    pub source: &'a dyn Source,
    pub clocks: &'a Clocks,
    pub orders: &'a OrdersCache,
    pub leadership: &'a Leadership,
}

impl Expiry<'_> {
    pub(crate) async fn run(&self) -> Infallible {
        let mut said = None;
        let mut after_failure = SHORTEST_WAIT;
        loop {
            let (mut wait, failure) = self.pass().await;
            if let Some(reason) = failure.as_ref().filter(|it| Some(*it) != said.as_ref()) {
                tracing::warn!(action = "snapshot-expire", reason, "snapshots cannot be expired");
            }
            after_failure =
                failure.as_ref().map_or(SHORTEST_WAIT, |_| LONGEST_WAIT.min(after_failure * 2));
            if failure.is_some() {
                wait = wait.min(after_failure);
            }
            said = failure;
            sleep(SHORTEST_WAIT).await;
            let _ = timeout(wait, self.locations.changed.notified()).await;
        }
    }

    /// Gives the time until there may be more to do, and the last thing that failed.
    async fn pass(&self) -> (Duration, Option<String>) {
        // Rules report it if the state cannot be read.
        let Ok(queries) = self.locations.queries().await else { return (LONGEST_WAIT / 60, None) };
        let mut wait = LONGEST_WAIT;
        let mut failure = None;
        for query in &queries {
            let found = self.find(query).await.map_err(|error| failure = Some(error.to_string()));
            for snapshot in found.iter().flatten() {
                match self.expire(snapshot).await {
                    Ok(left) => wait = wait.min(left),
                    Err(error) => failure = Some(format!("{snapshot}: {error}")),
                }
            }
        }
        (wait, failure)
    }

    async fn find(&self, query: &SnapshotQuery) -> Result<Vec<Snapshot>, Error> {
        // A cloud that is no longer configured has not lost its snapshots.
        self.source.discover(&query.of).await?;
        let found = query.run(self.source).await?;
        if found.is_empty() {
            self.locations.forget(query, self.clocks.now()?.wall).await?;
        }
        Ok(found)
    }

    /// Gives the time until it should be looked at again.
    async fn expire(&self, snapshot: &Snapshot) -> Result<Duration, Error> {
        let now = self.clocks.now()?.wall;
        let rule = &*snapshot.rule;
        let Some(end) = snapshot.expires() else { return Ok(LONGEST_WAIT) };
        if snapshot.has_expired(self.source, now).await? {
            self.orders.freshen().await?;
            let may_go = self.leadership.is_held() && self.orders.pause_of(rule).is_none();
            if may_go && snapshot.remove(self.source).await? {
                tracing::info!(
                    rule,
                    action = "snapshot-expire",
                    kind = snapshot.kind.name(),
                    namespace = snapshot.object.namespace(),
                    name = snapshot.object.name(),
                    "the snapshot has expired"
                );
                return Ok(LONGEST_WAIT);
            }
        }
        // One that is overdue is asked after less and less often.
        Ok(age(now, end).max(age(end, now) / 2))
    }
}
