//! Lists every kind of the cluster through a [`Search`].

use std::{
    collections::BTreeSet,
    convert::Infallible,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use futures::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use sexton_core::{
    judge::{Answer, Question, Search},
    object::{Kind, Scope},
};
use tokio::sync::{mpsc, oneshot};

use super::CpuBudget;
use crate::source::{Error, Query, Served, Source};

/// Each holds a page in memory.
const LISTS_AT_ONCE: usize = 4;
/// Rules that sweep together should cost one search, not one each.
const TIME_TO_GATHER: Duration = Duration::from_millis(100);

/// Shows `search` the objects of every kind that it needs, but for those that it has been `shown`.
/// Gives the answers in the order of the questions. `progress` counts the objects.
pub(crate) async fn complete(
    source: &dyn Source,
    search: Search,
    shown: &BTreeSet<Kind>,
    budget: &CpuBudget,
    progress: &AtomicUsize,
) -> Vec<Answer> {
    if !search.is_needed() {
        return search.finish();
    }
    let search = Mutex::new(search);
    let list = async |query: Query| {
        let show = async |object| {
            progress.fetch_add(1, Ordering::Relaxed);
            budget.run(|| search.lock().show(&query.kind, &object)).await;
            Ok(())
        };
        source.list(&query).try_for_each(show).await
    };
    let search_kind = async |Served { kind, scope, .. }| {
        let whole = search.lock().needs(&kind).filter(|_| !shown.contains(&kind));
        let Some(whole) = whole else { return };
        let query = |namespace: &str| Query { whole, ..Query::new(&kind, namespace) };
        let fail =
            |error: &Error| search.lock().fail(&kind, &error.to_string(), error.is_forbidden());
        let Err(error): Result<(), Error> = list(query("")).await else { return };
        fail(&error);
        if error.is_forbidden() && scope == Scope::Namespaced {
            let namespaces = search.lock().own_namespaces();
            for namespace in namespaces {
                let failure = list(query(&namespace)).await.err();
                failure.iter().filter(|it| !it.is_forbidden()).for_each(fail);
            }
        }
    };

    let (served, failure) = match source.kinds().await {
        Ok(kinds) => (kinds.served, kinds.failure),
        Err(error) => (Vec::new(), Some(error)),
    };
    let failure = failure.as_ref().map(Error::to_string);
    search.lock().set_served(&served.iter().map(|it| &it.kind).collect(), failure.as_deref());
    stream::iter(served).for_each_concurrent(LISTS_AT_ONCE, search_kind).await;
    search.into_inner().finish()
}

type PendingQuestion = (Question, oneshot::Sender<Answer>);

/// Lets rules share their searches. Each is answered by one that began after it asked.
pub(crate) struct Searches {
    requests: mpsc::UnboundedSender<PendingQuestion>,
    waiting: tokio::sync::Mutex<mpsc::UnboundedReceiver<PendingQuestion>>,
}

impl Searches {
    pub(crate) fn new() -> Self {
        let (requests, waiting) = mpsc::unbounded_channel();
        Self { requests, waiting: waiting.into() }
    }

    pub(crate) async fn ask(&self, question: Question) -> Answer {
        if question.targets.is_empty() {
            return Answer::default();
        }
        let (reply, answer) = oneshot::channel();
        // The receiver is ours, so this cannot fail.
        let _ = self.requests.send((question, reply));
        answer
            .await
            .unwrap_or_else(|_| Answer::failed("the search of all kinds was cut off".into()))
    }

    /// Answers for as long as it is polled.
    pub(crate) async fn serve(&self, source: &dyn Source, budget: CpuBudget) -> Infallible {
        let mut waiting = self.waiting.lock().await;
        while let Some(first) = waiting.recv().await {
            tokio::time::sleep(TIME_TO_GATHER).await;
            let requests =
                [first].into_iter().chain(std::iter::from_fn(|| waiting.try_recv().ok()));
            let (questions, replies): (_, Vec<_>) =
                requests.filter(|(_, reply)| !reply.is_closed()).unzip();
            let search = Search::new(questions);
            let progress = AtomicUsize::new(0);
            let answers = complete(source, search, &BTreeSet::new(), &budget, &progress).await;
            replies.into_iter().zip(answers).for_each(|(reply, answer)| drop(reply.send(answer)));
        }
        std::future::pending().await
    }
}
