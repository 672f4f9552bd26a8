//! Writes the Rules' status: only the leader does, and only when there is news.

use std::{
    collections::{HashMap, HashSet},
    convert::Infallible,
    time::Duration,
};

use futures::{StreamExt, stream};
use http::StatusCode;
use serde_json::json;
use sexton_core::{
    object::Uid,
    rule::{Rule, RuleStatus},
};
use tokio::{sync::watch, time::sleep};

use super::known::{Catalog, Known};
use crate::{
    report::Reports,
    source::{Backoff, Clock, Error, cluster::Cluster},
    state::Leadership,
};

const BETWEEN_ROUNDS: Duration = Duration::from_millis(250);
const WRITES_AT_ONCE: usize = 8;
const LONGEST_BACKOFF: Duration = Duration::from_secs(60);

pub(super) struct RuleStatusWriter<'a> {
    pub cluster: &'a Cluster,
    pub instance: &'a str,
}

impl RuleStatusWriter<'_> {
    pub(super) async fn run(
        &self,
        leadership: &Leadership,
        mut catalog: watch::Receiver<Catalog>,
        mut reports: watch::Receiver<Reports>,
    ) -> Infallible {
        loop {
            leadership.gained().await;
            tokio::select! {
                biased;
                () = leadership.lost() => {}
                never = self.write_for_a_term(&mut catalog, &mut reports) => match never {},
            }
        }
    }

    async fn write_for_a_term(
        &self,
        catalog: &mut watch::Receiver<Catalog>,
        reports: &mut watch::Receiver<Reports>,
    ) -> Infallible {
        let mut written = HashMap::new();
        let mut backoff = Backoff::up_to(LONGEST_BACKOFF);
        let mut has_complained = false;
        loop {
            let known = catalog.borrow_and_update().clone();
            let latest = reports.borrow_and_update().clone();
            let failure = self.write_round(&known, &latest, &mut written).await.err();
            match &failure {
                None => backoff.reset(),
                Some(_) if has_complained => {}
                Some(error) => tracing::warn!(
                    action = "cluster-rules",
                    reason = error.to_string(),
                    "a Rule's status cannot be written, and a new one without an instance label waits"
                ),
            }
            has_complained = failure.is_some();
            sleep(BETWEEN_ROUNDS).await;
            tokio::select! {
                Ok(()) = catalog.changed() => {}
                Ok(()) = reports.changed(), if failure.is_none() => {}
                () = sleep(backoff.next_wait()), if failure.is_some() => {}
                else => std::future::pending().await,
            }
        }
    }

    /// One Rule's failure does not keep the others from being written.
    async fn write_round(
        &self,
        known: &Catalog,
        reports: &Reports,
        written: &mut HashMap<Uid, RuleStatus>,
    ) -> Result<(), Error> {
        let present: HashSet<_> = known.values().map(|rule| &rule.uid).collect();
        written.retain(|uid, _| present.contains(uid));
        let Some(now) = self.cluster.api().clock().now() else { return Ok(()) };
        // To the second, as it will be read back.
        let now = jiff::Timestamp::from_second(now.as_second()).unwrap_or(now);
        let mut writes = Vec::new();
        for (name, rule) in known {
            let Some(status) = rule.status_by(self.instance, reports.get(name), now) else {
                continue;
            };
            // Saying the same twice could only be a fight with an instance of the same name.
            let is_repeat =
                written.get(&rule.uid) == Some(&status) && rule.status.instance == self.instance;
            if status != *rule.status && !is_repeat {
                writes.push(async move { (self.write(name, rule, &status).await, rule, status) });
            }
        }
        let mut writes = stream::iter(writes).buffer_unordered(WRITES_AT_ONCE);
        let mut outcome = Ok(());
        while let Some((is_written, rule, status)) = writes.next().await {
            match is_written {
                Ok(true) => drop(written.insert(rule.uid.clone(), status)),
                Ok(false) => {}
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }

    /// False if the object has changed or gone, which the watch will bring word of.
    async fn write(&self, name: &str, rule: &Known, status: &RuleStatus) -> Result<bool, Error> {
        // The version makes a claim exclusive.
        let patch = json!({"metadata": {"resourceVersion": rule.version}, "status": status});
        let resource = self.cluster.resource(&Rule::object_kind()).await?;
        let call = resource.patch("", name, &patch)?.subresource("status");
        let reply = self.cluster.api().fetch(&call).await?;
        if matches!(reply.status, StatusCode::CONFLICT | StatusCode::NOT_FOUND) {
            return Ok(false);
        }
        reply.success().map(|_| true)
    }
}
