//! Consistent lists, a page at a time and in bounded memory.

use std::{collections::VecDeque, sync::Arc};

use bytes::Bytes;
use futures::Stream;
use http::StatusCode;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Call, Cluster, Resource};
use crate::{
    judge::Object,
    source::{Error, Query},
};

const PAGE_BYTES: usize = 1 << 20;
/// Small objects may be followed by huge ones. Such a page is asked for again in smaller ones.
const MOST_PAGE_BYTES: usize = 8 << 20;
const LARGEST_PAGE: usize = 2000;

pub fn objects(cluster: Cluster, query: Query) -> impl Stream<Item = Result<Object, Error>> {
    futures::stream::try_unfold(List::new(cluster, query), |mut list| async {
        Ok(list.next().await?.map(|object| (object, list)))
    })
}

pub fn selected(call: Call, query: &Query) -> Call {
    call.with("labelSelector", query.labels.as_ref())
        .with("fieldSelector", query.fields.as_ref())
        .whole(query.whole)
}

pub struct List {
    cluster: Cluster,
    query: Query,
    limit: usize,
    /// The rest of the page, not parsed yet.
    items: VecDeque<Bytes>,
    last_page: Option<(Arc<Resource>, PageMeta)>,
}

#[derive(Deserialize)]
struct Page<'a> {
    metadata: PageMeta,
    // Required, so that no other kind of reply can pass for an empty list.
    #[serde(borrow, deserialize_with = "Option::deserialize")]
    items: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct PageMeta {
    #[serde(rename = "resourceVersion", default)]
    version: String,
    #[serde(rename = "continue", default)]
    next: String,
}

impl List {
    pub fn new(cluster: Cluster, query: Query) -> Self {
        // Whole objects may be a megabyte each, so the first page is small and tells their size.
        let limit = if query.whole { 16 } else { 500 };
        Self { cluster, query, limit, items: VecDeque::new(), last_page: None }
    }

    /// The resourceVersion that a watch goes on from.
    pub fn version(&self) -> &str {
        self.last_page.as_ref().map_or("", |(_, meta)| &meta.version)
    }

    pub async fn next(&mut self) -> Result<Option<Object>, Error> {
        // Parsing a page is long work for a thread that also renews the Lease.
        tokio::task::coop::consume_budget().await;
        loop {
            if let Some((resource, meta)) = &self.last_page {
                if let Some(item) = self.items.pop_front() {
                    return resource.parse(&item).map(Some);
                }
                if meta.next.is_empty() {
                    return Ok(None);
                }
            }
            self.fetch_page().await?;
        }
    }

    async fn fetch_page(&mut self) -> Result<(), Error> {
        let (resource, token) = match &self.last_page {
            Some((resource, meta)) => (resource.clone(), Some(&meta.next)),
            None => (self.cluster.resource(&self.query.kind).await?, None),
        };
        // No resourceVersion: that is what makes it consistent.
        let call = selected(
            resource.list(self.query.namespace.as_deref().unwrap_or_default()),
            &self.query,
        );
        let largest_reply = if self.limit > 1 { MOST_PAGE_BYTES } else { usize::MAX };
        let call =
            Call { largest_reply, ..call.with("limit", Some(self.limit)).with("continue", token) };
        let reply = self.cluster.api.fetch(&call).await?;
        if reply.status == StatusCode::PAYLOAD_TOO_LARGE && self.limit > 1 {
            self.limit = self.limit.div_ceil(8);
            return Ok(());
        }
        if !reply.status.is_success() {
            return Err(self.cluster.failure(&self.query.kind, &reply).await);
        }
        let page: Page<'_> = serde_json::from_slice(&reply.body).map_err(|_| reply.garbled())?;
        self.items = page
            .items
            .iter()
            .flatten()
            .map(|item| reply.body.slice_ref(item.get().as_bytes()))
            .collect();
        if let Some(mean_size) = reply.body.len().checked_div(self.items.len()) {
            self.limit = (PAGE_BYTES / mean_size.max(1)).clamp(4, LARGEST_PAGE);
        }
        self.last_page = Some((resource, page.metadata));
        Ok(())
    }
}
