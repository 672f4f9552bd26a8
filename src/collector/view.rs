//! A rule's cached index, shared between the watches that fill it and the loop that reads it.

use std::{sync::Arc, time::Duration};

use parking_lot::{Mutex, MutexGuard};
use tokio::{sync::watch, time::timeout};

use crate::{
    judge::{Index, Side},
    source::{Change, Clock},
};

/// A broken watch that mends within this time is not worth a word.
const TIME_TO_MEND: Duration = Duration::from_secs(2);
const TIME_TO_LIST: Duration = Duration::from_secs(20);

pub struct View {
    index: Mutex<Index>,
    clock: Arc<dyn Clock>,

    /// Sent with every change of the index.
    news: watch::Sender<News>,
}

#[derive(Default)]
struct News {
    /// The watches whose last word was a failure.
    failing: Vec<(Side, Option<String>)>,
    has_lost_a_kind: bool,
}

impl View {
    pub fn new(index: Index, clock: Arc<dyn Clock>) -> Self {
        Self { index: Mutex::new(index), clock, news: watch::Sender::default() }
    }

    pub fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock()
    }

    pub fn apply(&self, side: Side, namespace: Option<&str>, change: &Change) {
        if let Some(now) = self.clock.now() {
            self.index().set_time(now);
        }
        match change {
            Change::Listing => self.index().listing(side, namespace),
            Change::Put(object) => self.index().put(side, object),
            Change::Gone(object) => {
                // Its last state may be the only sight that there is of it.
                let mut index = self.index();
                if side != Side::Target {
                    index.put(side, object);
                }
                index.remove(side, &object.key());
            }
            Change::Live => self.index().live(side, namespace),
            Change::Broken(error) => self.index().broken(side, namespace, error.to_string().into()),
        }
        self.news.send_modify(|news| {
            if matches!(change, Change::Live | Change::Broken(_)) {
                news.failing
                    .retain(|failing| (failing.0, failing.1.as_deref()) != (side, namespace));
            }
            if let Change::Broken(error) = change {
                news.failing.push((side, namespace.map(str::to_owned)));
                news.has_lost_a_kind |= error.is_not_served();
            }
        });
    }

    /// Wakes those who wait, after a change that did not come through [`Self::apply`].
    pub fn touch(&self) {
        self.news.send_modify(|_| {});
    }

    pub async fn until(&self, mut holds: impl FnMut(&Index) -> bool) {
        self.until_news(|_| holds(&self.index())).await;
    }

    /// Resolves at the first change after this call.
    pub fn next_change(&self) -> impl Future<Output = ()> + use<> {
        let mut news = self.news.subscribe();
        async move { drop(news.changed().await) }
    }

    pub fn has_lost_a_kind(&self) -> bool {
        self.news.borrow().has_lost_a_kind
    }

    pub async fn loss_of_a_kind(&self) {
        self.until_news(|news| news.has_lost_a_kind).await;
    }

    /// Gives the watches a fair chance to be in sync.
    pub async fn settle(&self) {
        let in_sync = || self.index().watch_trouble().is_none();
        let _ =
            timeout(TIME_TO_LIST, self.until_news(|news| in_sync() || !news.failing.is_empty()))
                .await;
        let _ =
            timeout(TIME_TO_MEND, self.until_news(|news| in_sync() || news.has_lost_a_kind)).await;
    }

    async fn until_news(&self, holds: impl FnMut(&News) -> bool) {
        // The sender is ours, so this cannot fail.
        let _ = self.news.subscribe().wait_for(holds).await;
    }
}
