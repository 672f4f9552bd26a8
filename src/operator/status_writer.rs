//! The leader's answer to people: it follows their orders, and keeps the stored status current.

use std::{collections::BTreeSet, convert::Infallible, time::Duration};

use futures::StreamExt;
use tokio::{sync::watch, time::sleep};

use crate::{
    report::Reports,
    source::Backoff,
    state::{Document, Error, Leadership, Orders, OrdersCache, Status},
    sweep::Settings,
    world::World,
};

/// Lets the reports of rules that sweep together go out in one write.
const TIME_TO_GATHER: Duration = Duration::from_millis(100);
/// And this much more for each rule, since the status grows with them.
const TIME_FOR_EACH_RULE: Duration = Duration::from_micros(500);

pub(crate) struct StatusWriter<'a> {
    pub world: &'a World,
    pub settings: &'a Settings,
    pub orders: &'a OrdersCache,
    pub names: watch::Receiver<BTreeSet<String>>,
    pub reports: watch::Receiver<Reports>,
}

/// What may have been changed by someone else.
#[derive(Clone, Copy, Default)]
struct Reread {
    orders: bool,
    status: bool,
}

impl StatusWriter<'_> {
    pub(crate) async fn run(mut self) -> Infallible {
        let store = &self.world.store;
        let mut status = Status::document(store);
        let mut last = None;
        let orders_name = Orders::document(store).name().to_owned();
        let mut changes = store.changes();
        let mut orders = self.orders.subscribe();
        let mut reread = Reread { orders: true, status: true };
        let mut backoff = Backoff::up_to(Duration::from_secs(30));
        let mut last_failure = None;
        loop {
            orders.mark_unchanged();
            if let Err(error) = self.write(&mut status, &mut last, reread).await {
                if last_failure.as_ref() != Some(&error) {
                    let reason = error.to_string();
                    tracing::warn!(action = "state", reason, "cannot keep the status current");
                }
                last_failure = Some(error);
                sleep(backoff.next_wait()).await;
                continue;
            }
            last_failure = None;
            backoff.reset();

            let rules = self.names.borrow().len().try_into().unwrap_or(u32::MAX);
            let gathered = async {
                tokio::select! {
                    biased;
                    _ = self.names.changed() => {}
                    _ = self.reports.changed() => sleep(TIME_TO_GATHER).await,
                }
            };
            reread = tokio::select! {
                biased;
                Some(name) = changes.next() => {
                    let concerns = |ours: &str| name.as_deref().is_none_or(|name| name == ours);
                    Reread { orders: concerns(&orders_name), status: concerns(status.name()) }
                }
                _ = orders.changed() => Reread::default(),
                () = gathered => Reread::default(),
            };
            if !reread.orders {
                sleep(TIME_FOR_EACH_RULE * rules.min(1000)).await;
            }
        }
    }

    async fn write(
        &mut self,
        status: &mut Document<Status>,
        last: &mut Option<Status>,
        reread: Reread,
    ) -> Result<(), Error> {
        if reread.orders {
            self.orders.read().await?;
        }
        if reread.status {
            status.load().await?;
        }
        let Some(orders) = self.orders.current() else { return Ok(()) };
        // `sexton pause` returns at this acknowledgement, and no delete may land after that.
        self.orders.in_force(&orders).await;

        let rules = self.reports.borrow_and_update().clone();
        let mut starting = self.names.borrow_and_update().clone();
        starting.retain(|name| !rules.contains_key(name));
        let mut current = Status {
            leader: self.settings.identity.clone(),
            acknowledged: orders.serial,
            pauses: orders.pauses.clone(),
            journal: self.settings.journal.clone(),
            rules,
            starting,
            reported_at: last.as_ref().and_then(|last| last.reported_at),
            elected: Some(matches!(self.world.leadership, Leadership::Elected(_))),
            stopped_at: None,
            exemptions: Some(self.settings.exemptions.clone()),
        };
        // The date alone must not cause a write.
        if last.as_ref() != Some(&current) {
            current.reported_at = self.world.clock.now();
        }
        status.save(last.insert(current)).await
    }
}
