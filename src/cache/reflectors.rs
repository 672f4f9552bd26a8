//! One reflector for each kind and namespace, whatever the number of rules that need it.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use futures::{
    StreamExt,
    stream::{self, BoxStream},
};
use kube::runtime::reflector::{self, Store};
use parking_lot::Mutex;
use sexton_core::{judge::Side, object::Kind};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use super::{
    entry::{Entry, ReaderId},
    gauges::Gauges,
    projector::{Input, Projector},
    reader::{Reader, Shared},
};
use crate::{
    source::{Change, Query, Source},
    telemetry::Metrics,
};

/// Only the server can apply a field selector, so rules that differ in theirs do not share.
type Scope = (Kind, Option<String>, Option<String>);

pub(crate) struct Reflectors {
    source: Arc<dyn Source>,
    gauges: Arc<Gauges>,
    shared: Mutex<BTreeMap<Scope, Weak<Reflector>>>,
    readers_made: Mutex<u64>,
}

/// It runs for as long as a rule holds it.
pub(super) struct Reflector {
    pub store: Store<Entry>,
    arrivals: mpsc::UnboundedSender<Reader>,
    _task: AbortOnDropHandle<()>,
}

impl Reflectors {
    pub(crate) fn new(source: Arc<dyn Source>, metrics: Arc<Metrics>) -> Self {
        let gauges = Arc::new(Gauges::new(metrics));
        Self { source, gauges, shared: Mutex::default(), readers_made: Mutex::default() }
    }

    pub(super) fn source(&self) -> &Arc<dyn Source> {
        &self.source
    }

    /// The reflector that watches `query`. A slow rule gets one to itself, so that it delays no other.
    pub(super) fn watching(&self, query: &Query, is_slow: bool) -> Arc<Reflector> {
        let start = || {
            let gauge = self.gauges.add(query);
            self.start(Input::Watch(Box::new(move |is_up| gauge.set(is_up))), is_slow)
        };
        if is_slow {
            return start();
        }
        let scope = (query.kind.clone(), query.namespace.clone(), query.fields.clone());
        let mut shared = self.shared.lock();
        let running = shared.get(&scope).and_then(Weak::upgrade);
        running.filter(|reflector| !reflector.arrivals.is_closed()).unwrap_or_else(|| {
            let reflector = start();
            shared.retain(|_, other| other.strong_count() > 0);
            shared.insert(scope, Arc::downgrade(&reflector));
            reflector
        })
    }

    /// A reflector of one rule, for a kind that is not watched.
    pub(super) fn fed_by(&self, changes: BoxStream<'static, Change>) -> Arc<Reflector> {
        self.start(Input::Given(changes), true)
    }

    fn start(&self, input: Input, is_private: bool) -> Arc<Reflector> {
        let ((store, writer), (arrivals, arrived)) =
            (reflector::store(), mpsc::unbounded_channel());
        let projector =
            Projector::new(self.source.clone(), store.clone(), input, arrived, is_private);
        let events = stream::unfold(projector, |mut projector| async {
            Some((Ok(projector.next_event().await?), projector))
        });
        let task = tokio::spawn(reflector::reflector(writer, events).map(drop).collect());
        Arc::new(Reflector { store, arrivals, _task: AbortOnDropHandle::new(task) })
    }

    /// Has `reflector` keep `rule` informed, for as long as both exist.
    pub(super) fn subscribe(
        &self,
        reflector: &Reflector,
        rule: &Arc<Shared>,
        side: Side,
        query: Query,
    ) -> ReaderId {
        // Held until it is sent, so that readers arrive in the order of their ids.
        let mut made = self.readers_made.lock();
        *made += 1;
        let reader = Reader { id: ReaderId(*made), side, query, rule: Arc::downgrade(rule) };
        reader.listing();
        // If the reflector has crashed, the reader is dropped, and tells its rule.
        let _ = reflector.arrivals.send(reader);
        ReaderId(*made)
    }
}
