//! Removes snapshots when their time is up: this installation's, also of rules that are gone, and
//! those of `clean`.

use std::{convert::Infallible, time::Duration};

use tokio::time::{sleep, timeout};

use super::{
    CLEAN, Snapshot, SnapshotLocations, SnapshotQuery, age,
    kinds::{claim_kind, volume_snapshot_kind},
};
use crate::{
    retention::lost_deletion_secret,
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
        let of_clean = self.queries_for_clean(&queries).await;
        for query in queries.iter().chain(&of_clean) {
            let (found, trouble) = self.find(query).await;
            failure = trouble.map(|error| error.to_string()).or(failure);
            for snapshot in &found {
                match self.expire(snapshot).await {
                    Ok(left) => wait = wait.min(left),
                    Err(error) => failure = Some(format!("{snapshot}: {error}")),
                }
            }
        }
        (wait, failure)
    }

    /// Wherever this installation has taken snapshots itself, or may delete those of all claims.
    async fn queries_for_clean(&self, own: &[SnapshotQuery]) -> Vec<SnapshotQuery> {
        let everywhere =
            SnapshotQuery { of: claim_kind(), namespace: None, maker: None, cluster: None };
        let kind = volume_snapshot_kind();
        let reaches_all =
            self.source.discover(&kind).await.is_ok() && self.source.may("delete", &kind, "").await;
        let others = own.iter().filter(|it| it.of.is_cloud() || !reaches_all);
        let places = others.chain(reaches_all.then_some(&everywhere));
        places.map(|it| SnapshotQuery { maker: Some(CLEAN.into()), ..it.clone() }).collect()
    }

    /// With why there may be more.
    async fn find(&self, query: &SnapshotQuery) -> (Vec<Snapshot>, Option<Error>) {
        // A cloud that is no longer configured has not lost its snapshots.
        if let Err(error) = self.source.discover(&query.of).await {
            return (Vec::new(), Some(error.into()));
        }
        let (found, failure) = query.run_with_contents(self.source).await;
        let failure = match (failure, self.clocks.now()) {
            (None, Ok(now)) if found.is_empty() => {
                self.locations.forget(query, now.wall).await.err()
            }
            (failure, _) => failure.map(Error::from),
        };
        (found, failure)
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
                if let Some(reason) = lost_deletion_secret(self.source, &snapshot.object).await {
                    let name = snapshot.object.name();
                    tracing::warn!(
                        rule,
                        action = "snapshot-expire",
                        name,
                        reason,
                        "its data cannot be deleted"
                    );
                }
                return Ok(LONGEST_WAIT);
            }
        }
        // One that is overdue is asked after less and less often.
        Ok(age(now, end).max(age(end, now) / 2))
    }
}
