//! The leader's chore: no volume stays retained for ever, whoever has retained it.

use std::{convert::Infallible, time::Duration};

use jiff::Timestamp;
use sexton_core::object::Kind;
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

use super::RetainedVolume;
use crate::{
    source::{Backoff, Clocks, Source},
    state::{Error, OrdersCache},
};

const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);
const SHORTEST_WAIT: Duration = Duration::from_secs(1);

/// `changed` says that this process has retained one.
pub(crate) async fn expire_volumes(
    source: &dyn Source,
    clocks: &Clocks,
    orders: &OrdersCache,
    changed: &Notify,
) -> Infallible {
    let mut backoff = Backoff::up_to(LONGEST_WAIT);
    loop {
        let wait = match settle_all(source, clocks, orders).await {
            Ok(wait) => {
                backoff.reset();
                wait
            }
            Err(error) => {
                let reason = error.to_string();
                tracing::warn!(
                    action = "volume-release",
                    reason,
                    "retained volumes cannot be released"
                );
                backoff.next_wait()
            }
        };
        sleep(SHORTEST_WAIT).await;
        let _ = timeout(wait, changed.notified()).await;
    }
}

/// Gives the time until there may be more to do. One volume's failure holds up no other.
async fn settle_all(
    source: &dyn Source,
    clocks: &Clocks,
    orders: &OrdersCache,
) -> Result<Duration, Error> {
    let kind = Kind::core("PersistentVolume");
    if !source.may("patch", &kind, "").await || !source.may("list", &kind, "").await {
        return Ok(LONGEST_WAIT);
    }
    let mut outcome = Ok(LONGEST_WAIT);
    for volume in RetainedVolume::list(source).await? {
        orders.freshen().await?;
        let now = clocks.now()?.wall;
        let rule = &*volume.purpose().rule;
        if orders.pause_of(rule).is_some() {
            continue;
        }
        match volume.settle(source, now).await {
            Ok(Some(next)) => outcome = outcome.map(|wait| wait.min(time_to(next, now))),
            Ok(None) => {
                let name = volume.object.name();
                tracing::info!(
                    rule,
                    action = "volume-release",
                    name,
                    "the volume has its own policy again"
                );
                if let Some(reason) = volume.why_its_disk_stays(source).await {
                    tracing::warn!(
                        rule,
                        action = "volume-release",
                        name,
                        reason,
                        "its disk cannot be deleted"
                    );
                }
            }
            Err(error) => outcome = Err(error.into()),
        }
    }
    outcome
}

/// One that is overdue is asked after less and less often.
fn time_to(next: Timestamp, now: Timestamp) -> Duration {
    now.duration_until(next).unsigned_abs()
}
