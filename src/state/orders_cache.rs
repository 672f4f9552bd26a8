//! The operator's copy of the orders, which must be fresh for a delete to be sent.

use std::{collections::HashMap, convert::Infallible, sync::Arc, time::Duration};

use futures::StreamExt;
use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};

use super::{Document, Error, Loaded, Orders, Signature, Status, Store};

/// A watch can be late without showing it, so a delete needs orders that were read this recently.
/// That is what bounds the time that a pause takes.
const FRESH_FOR: Duration = Duration::from_millis(1800);
const REREAD_EVERY: Duration = Duration::from_millis(500);

pub(crate) struct OrdersCache {
    store: Arc<dyn Store>,
    /// `None` until they have been read.
    orders: watch::Sender<Option<Arc<Orders>>>,
    read_at: Mutex<Option<Instant>>,
    document: tokio::sync::Mutex<Document<Orders>>,
    /// How many deletes of each rule have been sent and not answered.
    in_flight: watch::Sender<HashMap<Arc<str>, usize>>,
}

/// Counts a delete as in flight for as long as it exists.
pub(crate) struct InFlight<'a> {
    orders: &'a OrdersCache,
    rule: &'a Arc<str>,
}

impl OrdersCache {
    pub(crate) fn new(store: &Arc<dyn Store>) -> Self {
        Self {
            store: store.clone(),
            orders: watch::Sender::default(),
            read_at: Mutex::default(),
            document: Orders::document(store).into(),
            in_flight: watch::Sender::default(),
        }
    }

    pub(crate) fn subscribe(&self) -> watch::Receiver<Option<Arc<Orders>>> {
        self.orders.subscribe()
    }

    pub(crate) fn current(&self) -> Option<Arc<Orders>> {
        self.orders.borrow().clone()
    }

    pub(crate) fn pause_of(&self, rule: &str) -> Option<Signature> {
        self.orders.borrow().as_ref().and_then(|orders| orders.pauses.of(rule).cloned())
    }

    pub(crate) fn are_fresh(&self) -> bool {
        self.were_read_within(FRESH_FOR)
    }

    fn were_read_within(&self, time: Duration) -> bool {
        self.read_at.lock().is_some_and(|at| at.elapsed() < time)
    }

    /// Reads the orders, unless that was done just now.
    pub(crate) async fn freshen(&self) -> Result<(), Error> {
        let mut document = self.document.lock().await;
        if self.were_read_within(REREAD_EVERY / 2) {
            Ok(())
        } else {
            self.load(&mut document).await
        }
    }

    pub(crate) async fn read(&self) -> Result<(), Error> {
        self.load(&mut *self.document.lock().await).await
    }

    /// Runs `work` while keeping the orders fresh.
    pub(crate) async fn keep_fresh_during<T>(
        &self,
        work: impl Future<Output = T>,
    ) -> Result<T, Error> {
        self.freshen().await?;
        let reread = async {
            loop {
                sleep(REREAD_EVERY).await;
                // A failure shows as orders that are no longer fresh.
                let _ = self.freshen().await;
            }
        };
        tokio::select! {
            biased;
            result = work => Ok(result),
            never = reread => never,
        }
    }

    async fn load(&self, document: &mut Document<Orders>) -> Result<(), Error> {
        // The status goes first: read after the orders, it could acknowledge later ones.
        let mut status = Status::document(&self.store);
        let known = match self.current() {
            Some(known) => Some(known),
            None => {
                status.load().await?.intact().map(|it| Orders::recovered(Some(&it), false).into())
            }
        };
        let asked = Instant::now();
        let orders = match document.load().await? {
            Loaded::Intact(orders) if known.is_none_or(|known| orders.follow(&known)) => orders,
            lost => {
                let orders = self.recover(&lost, status.load().await?.intact());
                if orders == Orders::default() && lost == Loaded::Missing {
                    document.reserve().await?;
                } else if !document.try_save(&orders).await? {
                    // Someone has just given new ones.
                    return Ok(());
                } else {
                    let reason = "the orders were lost, damaged or replaced by older ones";
                    tracing::warn!(action = "state", reason, "approvals must be given again");
                }
                orders
            }
        };
        self.set(orders);
        *self.read_at.lock() = Some(asked);
        Ok(())
    }

    fn set(&self, orders: Orders) {
        if self.current().as_deref() != Some(&orders) {
            self.orders.send_replace(Some(Arc::new(orders)));
        }
    }

    /// Lost orders cost their approvals, but must never end a pause.
    fn recover(&self, lost: &Loaded<Orders>, status: Option<Status>) -> Orders {
        let mut orders = match self.current() {
            Some(known) if status.as_ref().is_none_or(|it| it.acknowledged <= known.serial) => {
                Orders { serial: known.serial, pauses: known.pauses.clone(), ..Orders::default() }
            }
            _ => Orders::recovered(status.as_ref(), *lost == Loaded::Damaged),
        };
        if let Loaded::Intact(older) = lost {
            orders.pauses.add(&older.pauses);
        }
        orders
    }

    /// For a standby. If the cluster goes back in time and this process leads next, it knows the
    /// pauses that the cluster has forgotten.
    pub(crate) async fn remember_as_they_change(&self) -> Infallible {
        let mut document = Orders::document(&self.store);
        let mut changes = self.store.changes();
        while let Some(name) = changes.next().await {
            if name.is_none_or(|name| name == document.name())
                && let Ok(Loaded::Intact(orders)) = document.load().await
                && self.current().is_none_or(|known| orders.follow(&known))
            {
                self.set(orders);
            }
        }
        std::future::pending().await
    }

    pub(crate) fn begin_delete<'a>(&'a self, rule: &'a Arc<str>) -> InFlight<'a> {
        self.in_flight.send_modify(|counts| *counts.entry(rule.clone()).or_default() += 1);
        InFlight { orders: self, rule }
    }

    /// Returns when no rule that `orders` pause has a delete in flight.
    pub(crate) async fn in_force(&self, orders: &Orders) {
        let are_over = |counts: &HashMap<Arc<str>, usize>| {
            counts.keys().all(|rule| orders.pauses.of(rule).is_none())
        };
        // The sender is ours, so this cannot fail.
        let _ = self.in_flight.subscribe().wait_for(are_over).await;
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.orders.in_flight.send_modify(|counts| match counts.get_mut(self.rule) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(self.rule)),
        });
    }
}
