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
use tokio::{
    runtime::{Handle, RuntimeFlavor},
    sync::mpsc,
};
use tokio_util::task::AbortOnDropHandle;

use super::{
    entry::{StoreEntry, SubscriberId},
    gauges::WatchGauges,
    projector::{ChangeInput, Projector},
    subscriber::{RuleView, Subscriber},
};
use crate::{
    source::{Change, Query, Source},
    telemetry::Metrics,
};

/// Only the server can apply a field selector, so rules that differ in theirs do not share.
type WatchKey = (Kind, Option<String>, Option<String>);

pub(crate) struct Reflectors {
    pub(super) source: Arc<dyn Source>,
    gauges: Arc<WatchGauges>,
    shared: Mutex<BTreeMap<WatchKey, Weak<Reflector>>>,
    subscribers_made: Mutex<u64>,
}

/// It runs for as long as a rule holds it.
pub(super) struct Reflector {
    pub store: Store<StoreEntry>,
    arrivals: mpsc::UnboundedSender<Subscriber>,
    _task: AbortOnDropHandle<()>,
}

impl Reflectors {
    pub(crate) fn new(source: Arc<dyn Source>, metrics: Arc<Metrics>) -> Self {
        let gauges = Arc::new(WatchGauges::new(metrics));
        Self { source, gauges, shared: Mutex::default(), subscribers_made: Mutex::default() }
    }

    /// The reflector that watches `query`. A slow rule gets one to itself, so that it delays no other.
    pub(super) fn watching(&self, query: &Query, is_slow: bool) -> Arc<Reflector> {
        let start = || {
            let gauge = self.gauges.add(query);
            self.start(ChangeInput::Watch(Box::new(move |is_up| gauge.set(is_up))), is_slow)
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
        self.start(ChangeInput::Given(changes), true)
    }

    fn start(&self, input: ChangeInput, is_private: bool) -> Arc<Reflector> {
        // See "One thread" in the module's doc. Each test that runs the binary passes through here.
        debug_assert_eq!(Handle::current().runtime_flavor(), RuntimeFlavor::CurrentThread);
        let (store, writer) = reflector::store();
        let (arrivals, arrived) = mpsc::unbounded_channel();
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
        rule: &Arc<RuleView>,
        side: Side,
        query: Query,
    ) -> SubscriberId {
        // Held until it is sent, so that subscribers arrive in the order of their ids.
        let mut made = self.subscribers_made.lock();
        *made += 1;
        let subscriber =
            Subscriber { id: SubscriberId(*made), side, query, rule: Arc::downgrade(rule) };
        subscriber.listing();
        // If the reflector has crashed, the subscriber is dropped, and tells its rule.
        let _ = reflector.arrivals.send(subscriber);
        SubscriberId(*made)
    }
}
