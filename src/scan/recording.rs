//! A *census* is what a scan notes of every object that passes it, whichever rule asked for the
//! list: how many there are, who owns whom, and what is terminating.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, atomic::Ordering},
};

use async_trait::async_trait;
use futures::{
    StreamExt, TryStreamExt,
    future::ready,
    stream::{self, BoxStream},
};
use parking_lot::{Mutex, MutexGuard};
use sexton_core::{
    object::{Key, Kind, Namespaces, Object, Scope, Uid},
    rule::Schemas,
};
use tokio::sync::OnceCell;

use super::{
    Scanner,
    metadata::items,
    terminating::{Terminating, is_extension},
};
use crate::source::{Delete, Deletion, Error, Kinds, Permit, Query, Served, Source};

/// Each holds a page in memory.
const LISTS_AT_ONCE: usize = 8;

/// A source that takes notes of its lists.
pub(super) struct RecordingSource<'a> {
    source: &'a dyn Source,
    kinds: OnceCell<Result<Kinds, Error>>,
    notes: Arc<Mutex<Notes>>,
}

#[derive(Default)]
pub(super) struct Notes {
    /// Only objects in these are counted.
    pub reach: Namespaces,
    pub dependents: HashMap<Uid, Dependent>,
    pub terminating: BTreeMap<(Key, Kind), Terminating>,
    /// For each claim, one Pod that mounts it and has not finished.
    pub mounts: HashMap<Key, Key>,
    /// How each list without selectors ended, by its kind and namespace.
    counts: HashMap<(Kind, Option<String>), Result<usize, Error>>,
    /// The few kinds that are kept whole, since they may be why something is stuck.
    extensions: HashMap<Kind, Vec<Object>>,
}

pub(super) struct Dependent {
    pub is_namespaced: bool,
    pub owners: Box<[Uid]>,
}

impl<'a> RecordingSource<'a> {
    pub(super) fn new(source: &'a dyn Source, reach: &Namespaces) -> Self {
        let notes = Notes { reach: reach.clone(), ..Notes::default() };
        Self { source, kinds: OnceCell::new(), notes: Arc::new(notes.into()) }
    }

    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock()
    }

    /// The number of objects of each kind but Events. It lists only what has not been listed.
    /// If some kinds are not even known, `'*'` has the reason.
    pub(super) async fn complete(
        &self,
        scanner: &Scanner<'_>,
    ) -> Vec<(Kind, Result<usize, Error>)> {
        let (served, failure) = match self.kinds().await {
            Ok(kinds) => (kinds.served, kinds.failure),
            Err(error) => (Vec::new(), Some(error)),
        };
        let reach = self.notes().reach.clone();
        let is_wanted = |served: &Served| {
            let is_in_reach = served.scope == Scope::Namespaced
                || !reach.are_limited()
                || served.kind.is_core("Namespace");
            is_in_reach && served.is_collectable && !served.kind.is_event()
        };
        let counts = stream::iter(served.into_iter().filter(is_wanted)).map(async |served| {
            let count = self.count(&served, scanner).await;
            (served.kind, count)
        });
        let mut counts: Vec<_> = counts.buffered(LISTS_AT_ONCE).collect().await;
        counts.extend(failure.map(|error| (Kind::any(), Err(error))));
        counts
    }

    async fn count(&self, served: &Served, scanner: &Scanner<'_>) -> Result<usize, Error> {
        let known = |namespace| self.notes().counts.get(&(served.kind.clone(), namespace)).cloned();
        if let Some(Ok(count)) = known(None) {
            return Ok(count);
        }
        let listed = self.notes().reach.listed().filter(|_| served.scope == Scope::Namespaced);
        let mut sum = 0;
        for namespace in listed.unwrap_or_else(|| vec![String::new()]) {
            let query = Query { whole: false, ..Query::new(&served.kind, &namespace) };
            if known(query.namespace.clone()).is_none() {
                let tick = |_| ready(_ = scanner.progress.fetch_add(1, Ordering::Relaxed));
                self.list(&query).for_each(tick).await;
            }
            sum += known(query.namespace).unwrap_or(Ok(0))?;
        }
        Ok(sum)
    }

    /// All objects of a kind that extends the API server, or none if they cannot be read.
    pub(super) async fn extensions(&self, kind: &Kind) -> Vec<Object> {
        let known = self.notes().extensions.get(kind).cloned();
        match known {
            Some(objects) => objects,
            None => self.source.list(&Query::new(kind, "")).try_collect().await.unwrap_or_default(),
        }
    }
}

impl Notes {
    pub(super) fn reaches(&self, kind: &Kind, namespace: &str, name: &str) -> bool {
        match if kind.is_core("Namespace") { name } else { namespace } {
            "" => !self.reach.are_limited(),
            home => self.reach.allow(home),
        }
    }

    pub(super) fn note(&mut self, kind: &Kind, object: &Object) {
        let owners = items(&object.0["metadata"]["ownerReferences"]);
        if !owners.is_empty() {
            self.dependents.entry(object.uid()).or_insert_with(|| Dependent {
                is_namespaced: !object.namespace().is_empty(),
                owners: owners.iter().map(|it| it["uid"].as_str().unwrap_or("").into()).collect(),
            });
        }
        if let Some(terminating) = Terminating::of(kind, object) {
            self.terminating.insert((object.key(), kind.clone()), terminating);
        }
        let has_finished =
            || matches!(object.0["status"]["phase"].as_str(), Some("Succeeded" | "Failed"));
        if kind.is_core("Pod") && !has_finished() {
            let volumes = items(&object.0["spec"]["volumes"]).iter();
            let claims = volumes.filter_map(|it| it["persistentVolumeClaim"]["claimName"].as_str());
            self.mounts.extend(claims.map(|it| (Key::new(object.namespace(), it), object.key())));
        }
    }
}

#[async_trait]
impl Source for RecordingSource<'_> {
    async fn discover(&self, kind: &Kind) -> Result<Scope, Error> {
        self.source.discover(kind).await
    }

    async fn kinds(&self) -> Result<Kinds, Error> {
        self.kinds.get_or_init(|| self.source.kinds()).await.clone()
    }

    async fn why_in_use(&self, kind: &Kind, key: &Key) -> Result<Option<String>, Error> {
        self.source.why_in_use(kind, key).await
    }

    async fn meant(&self, kind: &Kind) -> Option<Kind> {
        self.source.meant(kind).await
    }

    async fn schemas(&self, kind: &Kind) -> Result<Option<Arc<Schemas>>, Error> {
        self.source.schemas(kind).await
    }

    fn list(&self, query: &Query) -> BoxStream<'static, Result<Object, Error>> {
        let mut objects = self.source.list(query);
        let (notes, Query { kind, namespace, labels, fields, whole }) =
            (self.notes.clone(), query.clone());
        let is_complete = labels.is_none() && fields.is_none();
        let mut kept = (is_complete && whole && is_extension(&kind)).then(Vec::new);
        let mut count = Ok(0);
        let noted = stream::poll_fn(move |context| {
            let next = std::task::ready!(objects.poll_next_unpin(context));
            let mut notes = notes.lock();
            match &next {
                Some(Ok(object)) => {
                    notes.note(&kind, object);
                    kept.iter_mut().for_each(|kept| kept.push(object.clone()));
                    let counts = notes.reaches(&kind, object.namespace(), object.name());
                    count.iter_mut().for_each(|count| *count += usize::from(counts));
                    return next.into();
                }
                Some(Err(error)) => (count, kept) = (Err(error.clone()), None),
                None => notes.extensions.extend(kept.take().map(|kept| (kind.clone(), kept))),
            }
            if is_complete {
                notes.counts.insert((kind.clone(), namespace.clone()), count.clone());
            }
            next.into()
        });
        noted.boxed()
    }

    async fn read(&self, query: &Query, name: &str) -> Result<Option<Object>, Error> {
        self.source.read(query, name).await
    }

    async fn delete(&self, _: &Delete<'_>, _: Permit<'_>) -> Result<Deletion, Error> {
        Err(Error::Refused("a scan only reads".into()))
    }
}
