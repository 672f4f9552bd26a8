//! Where people and the leader meet: their orders come in, and its status goes out.

use std::{convert::Infallible, sync::Arc, time::Duration};

use futures::StreamExt;
use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};

use super::context::Context;
use crate::{
    source::Backoff,
    state::{Document, Error, Found, Orders, Signature, Status, Store},
};

/// A watch can be late without showing it, so a delete needs orders that were read this recently.
/// That is what bounds the time that a pause takes.
const FRESH_FOR: Duration = Duration::from_millis(1800);
const REREAD_EVERY: Duration = Duration::from_millis(500);
/// Lets the reports of rules that sweep together go out in one write.
const TIME_TO_GATHER: Duration = Duration::from_millis(100);

pub struct Desk {
    store: Arc<dyn Store>,
    /// `None` until they have been read.
    orders: watch::Sender<Option<Arc<Orders>>>,
    read_at: Mutex<Option<Instant>>,
    document: tokio::sync::Mutex<Document<Orders>>,
}

impl Desk {
    pub fn new(store: &Arc<dyn Store>) -> Self {
        Self {
            store: store.clone(),
            orders: watch::Sender::default(),
            read_at: Mutex::default(),
            document: Orders::document(store).into(),
        }
    }

    pub fn orders(&self) -> watch::Receiver<Option<Arc<Orders>>> {
        self.orders.subscribe()
    }

    pub fn current(&self) -> Option<Arc<Orders>> {
        self.orders.borrow().clone()
    }

    pub fn pause_of(&self, rule: &str) -> Option<Signature> {
        self.orders.borrow().as_ref().and_then(|orders| orders.pauses.of(rule).cloned())
    }

    /// Whether `rule` is known, as of a moment ago, not to be paused.
    pub fn allows(&self, rule: &str) -> bool {
        self.was_read_within(FRESH_FOR) && self.pause_of(rule).is_none()
    }

    fn was_read_within(&self, time: Duration) -> bool {
        self.read_at.lock().is_some_and(|at| at.elapsed() < time)
    }

    /// Reads the orders, unless that was done just now.
    pub async fn freshen(&self) -> Result<(), Error> {
        let mut document = self.document.lock().await;
        if self.was_read_within(REREAD_EVERY / 2) { Ok(()) } else { self.read(&mut document).await }
    }

    /// Runs `work` while keeping the orders fresh.
    pub async fn with_fresh_orders<T>(&self, work: impl Future<Output = T>) -> Result<T, Error> {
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

    async fn read(&self, document: &mut Document<Orders>) -> Result<(), Error> {
        let asked = Instant::now();
        let orders = match document.load().await? {
            Found::Intact(orders) => orders,
            lost => {
                let orders = self.recover(lost == Found::Damaged).await?;
                if orders == Orders::default() && lost == Found::Missing {
                    document.reserve().await?;
                } else if !document.try_save(&orders).await? {
                    // Someone has just given new ones.
                    return Ok(());
                } else {
                    let reason = "the orders were lost or damaged";
                    tracing::warn!(action = "state", reason, "approvals must be given again");
                }
                orders
            }
        };
        if self.current().as_deref() != Some(&orders) {
            self.orders.send_replace(Some(Arc::new(orders)));
        }
        *self.read_at.lock() = Some(asked);
        Ok(())
    }

    /// Lost orders cost their approvals, but must never end a pause.
    async fn recover(&self, were_damaged: bool) -> Result<Orders, Error> {
        let status = Status::document(&self.store).load().await?.intact();
        Ok(match self.current() {
            Some(known) if status.as_ref().is_none_or(|s| s.acknowledged <= known.serial) => {
                Orders { serial: known.serial, pauses: known.pauses.clone(), ..Orders::default() }
            }
            _ => Orders::recovered(status.as_ref(), were_damaged),
        })
    }
}

/// The leader's part: follows the orders and keeps the status current.
pub async fn sync_orders_and_status(context: &Context) -> Infallible {
    let desk = &context.desk;
    let mut status = Status::document(&desk.store);
    let (orders_name, status_name) =
        (Orders::document(&desk.store).name().to_owned(), status.name().to_owned());
    let (mut changes, mut board, mut orders) =
        (desk.store.changes(), context.board.subscribe(), desk.orders());
    let mut roster = context.roster.subscribe();
    let (mut reread_orders, mut reread_status) = (true, true);
    let (mut backoff, mut last_failure) = (Backoff::up_to(Duration::from_secs(30)), None);
    loop {
        let work = async {
            if reread_orders {
                desk.read(&mut *desk.document.lock().await).await?;
            }
            if reread_status {
                status.load().await?;
            }
            let Some(orders) = orders.borrow_and_update().clone() else { return Ok(()) };
            let rules = board.borrow_and_update().clone();
            let mut starting = roster.borrow_and_update().clone();
            starting.retain(|name| !rules.contains_key(name));
            let current = Status {
                leader: context.settings.identity.clone(),
                acknowledged: orders.serial,
                pauses: orders.pauses.clone(),
                journal: context.settings.journal.clone(),
                rules,
                starting,
            };
            status.save(&current).await
        };
        let failure = work.await.err();
        if let Some(error) = failure.as_ref().filter(|_| failure != last_failure) {
            tracing::warn!(
                action = "state",
                reason = error.to_string(),
                "cannot keep the status current"
            );
        }
        last_failure = failure;
        if last_failure.is_some() {
            sleep(backoff.next_wait()).await;
            continue;
        }
        backoff.reset();
        (reread_orders, reread_status) = tokio::select! {
            biased;
            Some(name) = changes.next() => {
                let concerns = |ours| name.as_ref().is_none_or(|name| name == ours);
                (concerns(&orders_name), concerns(&status_name))
            }
            _ = orders.changed() => (false, false),
            _ = roster.changed() => (false, false),
            _ = board.changed() => {
                sleep(TIME_TO_GATHER).await;
                (false, false)
            }
        };
    }
}
