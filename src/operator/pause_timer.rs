//! Ends the pauses that were ordered for a time. To all else that looks like a `sexton resume`.

use std::{convert::Infallible, sync::Arc, time::Duration};

use tokio::time::sleep;

use crate::{
    source::Clocks,
    state::{Error, Orders, OrdersCache, Pauses, Store},
};

const AFTER_A_FAILURE: Duration = Duration::from_secs(5);

pub(crate) async fn run(
    store: &Arc<dyn Store>,
    orders: &OrdersCache,
    clocks: &Clocks,
) -> Infallible {
    let mut changes = orders.subscribe();
    loop {
        let is_paused =
            changes.borrow_and_update().as_ref().is_some_and(|it| it.pauses != Pauses::default());
        let wait = match is_paused {
            // The status writer reports a store that cannot be reached.
            true => end_pauses(store, clocks).await.unwrap_or(Some(AFTER_A_FAILURE)),
            false => None,
        };
        tokio::select! {
            biased;
            _ = changes.changed() => {}
            () = sleep(wait.unwrap_or_default()), if wait.is_some() => {}
        }
    }
}

/// Gives the time until the next pause ends, if any does.
async fn end_pauses(store: &Arc<dyn Store>, clocks: &Clocks) -> Result<Option<Duration>, Error> {
    let mut document = Orders::document(store);
    let Some(mut orders) = document.load().await?.intact() else { return Ok(None) };
    let now = clocks.now()?.wall;
    let ended = orders.end_pauses(now);
    if !ended.is_empty() && !document.try_save(&orders).await? {
        return Ok(Some(AFTER_A_FAILURE));
    }
    for rule in ended {
        tracing::info!(action = "resume", rule, "the time of a pause is up");
    }
    Ok(orders.next_end().map(|end| end.duration_since(now).unsigned_abs()))
}
