//! What a reflector's store holds for one object: a projection for each rule that cares about it.

use std::{borrow::Cow, sync::Arc};

use kube::runtime::{
    reflector::{Lookup, ObjectRef, Store},
    watcher::Event,
};
use sexton_core::{judge::Projection, object::Key};

/// Tells the subscribers of a reflector apart. Later subscribers have higher ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SubscriberId(pub u64);

#[derive(Clone)]
pub(super) struct StoreEntry {
    pub key: Key,
    /// How many lists had begun when it was last seen.
    pub list: u64,
    /// In the order of the subscribers.
    pub projections: Box<[(SubscriberId, Projection)]>,
}

impl StoreEntry {
    pub(super) fn find(store: &Store<Self>, key: &Key) -> Option<Arc<Self>> {
        store.get(&ObjectRef::new(key.as_str()))
    }

    pub(super) fn of(&self, subscriber: SubscriberId) -> Option<&Projection> {
        let at = self.projections.binary_search_by_key(&subscriber, |(id, _)| *id).ok()?;
        self.projections.get(at).map(|(_, projection)| projection)
    }
}

/// An object that no rule cares about is not stored.
impl From<StoreEntry> for Event<StoreEntry> {
    fn from(entry: StoreEntry) -> Self {
        if entry.projections.is_empty() { Self::Delete(entry) } else { Self::Apply(entry) }
    }
}

/// The store keeps a string for each part that is given here, so the whole key goes as the name.
/// A store holds one kind, and so has no use for that either.
impl Lookup for StoreEntry {
    type DynamicType = ();

    fn name(&self) -> Option<Cow<'_, str>> {
        Some(self.key.as_str().into())
    }

    fn namespace(&self) -> Option<Cow<'_, str>> {
        None
    }

    fn resource_version(&self) -> Option<Cow<'_, str>> {
        None
    }

    fn uid(&self) -> Option<Cow<'_, str>> {
        None
    }

    fn kind((): &()) -> Cow<'_, str> {
        Cow::default()
    }

    fn group((): &()) -> Cow<'_, str> {
        Cow::default()
    }

    fn version((): &()) -> Cow<'_, str> {
        Cow::default()
    }

    fn plural((): &()) -> Cow<'_, str> {
        Cow::default()
    }
}
