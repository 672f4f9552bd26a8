//! Lets callers that ask the same question at about the same time share one request.
//!
//! A caller never joins the request that is under way, whose answer may be older than its question.
//! It joins the next, which is sent when that one ends.

use std::sync::Arc;

use futures::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use parking_lot::Mutex;

use crate::source::Error;

type SharedAnswer<T> = Shared<BoxFuture<'static, Result<T, Error>>>;

pub(super) struct SharedRequest<T> {
    under_way: tokio::sync::Mutex<()>,
    next: Mutex<Option<SharedAnswer<T>>>,
}

impl<T> Default for SharedRequest<T> {
    fn default() -> Self {
        Self { under_way: tokio::sync::Mutex::default(), next: Mutex::default() }
    }
}

impl<T: Clone + Send + Sync + 'static> SharedRequest<T> {
    /// `request` is dropped unsent if another caller's is already waiting.
    pub(super) fn ask(
        self: &Arc<Self>,
        request: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> SharedAnswer<T> {
        let this = self.clone();
        let send = async move {
            let _turn = this.under_way.lock().await;
            this.next.lock().take();
            request.await
        };
        // A task of its own, so that a caller who stops waiting holds up no other.
        let spawn = || {
            let failed = |error: tokio::task::JoinError| Err(Error::Unavailable(error.to_string()));
            tokio::spawn(send).map(move |answer| answer.unwrap_or_else(failed)).boxed().shared()
        };
        self.next.lock().get_or_insert_with(spawn).clone()
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::atomic::{AtomicUsize, Ordering},
        time::Duration,
    };

    use futures::future::join_all;
    use tokio::time::sleep;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn callers_share_a_request_but_never_one_that_was_sent_before_they_asked() {
        let shared = Arc::new(SharedRequest::default());
        let sent = Arc::new(AtomicUsize::new(0));
        let ask = |_| {
            let sent = sent.clone();
            shared.ask(async move {
                let number = sent.fetch_add(1, Ordering::SeqCst) + 1;
                sleep(Duration::from_secs(2)).await;
                Ok(number)
            })
        };
        let early = join_all((0..1000).map(ask));
        sleep(Duration::from_secs(1)).await;
        drop(ask(0));
        let late = join_all((0..1000).map(ask));

        assert_eq!(late.await, vec![Ok(2); 1000]);
        assert_eq!(early.await, vec![Ok(1); 1000]);
        assert_eq!(ask(0).await, Ok(3));
    }
}
