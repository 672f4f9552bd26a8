//! Discovery once for each kind, however many rules name it.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use async_trait::async_trait;
use futures::{
    StreamExt,
    stream::{self, BoxStream},
};
use sexton_core::{
    object::{Kind, Object, Scope},
    rule::{CheckedRule, Schemas},
};

use super::REQUESTS_AT_ONCE;
use crate::source::{Delete, Deletion, Error, Kinds, Permit, Query, Source};

pub(super) struct Discovered<'a> {
    source: &'a dyn Source,
    kinds: HashMap<Kind, Result<Scope, Error>>,
}

impl<'a> Discovered<'a> {
    pub(super) async fn new(source: &'a dyn Source, rules: &[Arc<CheckedRule>]) -> Self {
        let mut this = Self { source, kinds: HashMap::new() };
        this.ask(rules.iter().map(|rule| rule.kind()).collect()).await;
        // Most rules of the catalogue are about something that is not installed.
        let is_served = |rule: &&Arc<CheckedRule>| this.kinds[rule.kind()].is_ok();
        let linked = rules.iter().filter(is_served).flat_map(|rule| rule.linked());
        let linked = linked.map(|keeper| keeper.kind());
        this.ask(linked.filter(|kind| !kind.is_any() && !this.kinds.contains_key(kind)).collect())
            .await;
        this
    }

    async fn ask(&mut self, kinds: BTreeSet<&Kind>) {
        let source = self.source;
        let answers = stream::iter(kinds)
            .map(|kind| async move { (kind.clone(), source.discover(kind).await) })
            .buffer_unordered(REQUESTS_AT_ONCE);
        self.kinds.extend(answers.collect::<Vec<_>>().await);
    }
}

#[async_trait]
impl Source for Discovered<'_> {
    async fn discover(&self, kind: &Kind) -> Result<Scope, Error> {
        match self.kinds.get(kind) {
            Some(known) => known.clone(),
            None => self.source.discover(kind).await,
        }
    }

    async fn kinds(&self) -> Result<Kinds, Error> {
        self.source.kinds().await
    }

    async fn meant(&self, kind: &Kind) -> Option<Kind> {
        self.source.meant(kind).await
    }

    async fn schemas(&self, kind: &Kind) -> Result<Option<Arc<Schemas>>, Error> {
        self.source.schemas(kind).await
    }

    fn list(&self, query: &Query) -> BoxStream<'static, Result<Object, Error>> {
        self.source.list(query)
    }

    async fn read(&self, query: &Query, name: &str) -> Result<Option<Object>, Error> {
        self.source.read(query, name).await
    }

    async fn delete(&self, _: &Delete<'_>, _: Permit<'_>) -> Result<Deletion, Error> {
        Err(Error::Refused("a scan only reads".into()))
    }
}
