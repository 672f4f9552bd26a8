//! Consistent lists, a page at a time and in bounded memory.

use std::{collections::VecDeque, sync::Arc};

use bytes::Bytes;
use futures::Stream;
use http::StatusCode;
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio_util::task::AbortOnDropHandle;

use super::{Call, Cluster, Resource};
use crate::{
    judge::Object,
    source::{Error, Query},
};

const PAGE_BYTES: usize = 1 << 20;
/// Small objects may be followed by huge ones. Such a page is asked for again in smaller ones.
const MOST_PAGE_BYTES: usize = 8 << 20;
const LARGEST_PAGE: usize = 1000;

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
    /// The one that is being read.
    page: Option<Page>,
    /// The server makes the next page while this one is parsed.
    ahead: Option<AbortOnDropHandle<Result<Page, Error>>>,
}

struct Page {
    resource: Arc<Resource>,
    /// What is left of them, not parsed yet.
    items: VecDeque<Bytes>,
    version: String,
    next: Option<Cursor>,
}

#[derive(Clone)]
struct Cursor {
    token: Option<String>,
    limit: usize,
}

#[derive(Deserialize)]
struct Body<'a> {
    metadata: ListMeta,
    // Required, so that no other kind of reply can pass for an empty list.
    #[serde(borrow, deserialize_with = "Option::deserialize")]
    items: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct ListMeta {
    #[serde(rename = "resourceVersion", default)]
    version: String,
    #[serde(rename = "continue", default)]
    next: String,
}

impl List {
    pub fn new(cluster: Cluster, query: Query) -> Self {
        Self { cluster, query, page: None, ahead: None }
    }

    /// The resourceVersion that a watch goes on from.
    pub fn version(&self) -> &str {
        self.page.as_ref().map_or("", |page| &page.version)
    }

    pub async fn next(&mut self) -> Result<Option<Object>, Error> {
        // Parsing a page is long work for a thread that also renews the Lease.
        tokio::task::coop::consume_budget().await;
        loop {
            if let Some(page) = &mut self.page {
                if let Some(item) = page.items.pop_front() {
                    return page.resource.parse(&item).map(Some);
                }
                if page.next.is_none() {
                    return Ok(None);
                }
            }
            self.turn_page().await?;
        }
    }

    async fn turn_page(&mut self) -> Result<(), Error> {
        let (cluster, query) = (self.cluster.clone(), self.query.clone());
        let page = match self.ahead.take() {
            Some(ahead) => ahead.await.map_err(|error| Error::Unavailable(error.to_string()))??,
            None => {
                // Whole objects may be a megabyte each, so the first page is small and tells their size.
                let first = Cursor { token: None, limit: if query.whole { 16 } else { 500 } };
                fetch(&cluster, &query, cluster.resource(&query.kind).await?, first).await?
            }
        };
        if let Some(cursor) = page.next.clone() {
            let resource = page.resource.clone();
            let next = async move { fetch(&cluster, &query, resource, cursor).await };
            self.ahead = Some(AbortOnDropHandle::new(tokio::spawn(next)));
        }
        self.page = Some(page);
        Ok(())
    }
}

async fn fetch(
    cluster: &Cluster,
    query: &Query,
    resource: Arc<Resource>,
    Cursor { token, mut limit }: Cursor,
) -> Result<Page, Error> {
    let reply = loop {
        // No resourceVersion: that is what makes it consistent.
        let call = selected(resource.list(query.namespace.as_deref().unwrap_or_default()), query);
        let largest_reply = if limit > 1 { MOST_PAGE_BYTES } else { usize::MAX };
        let call = Call {
            largest_reply,
            ..call.with("limit", Some(limit)).with("continue", token.as_ref())
        };
        let reply = cluster.api.fetch(&call).await?;
        if reply.status != StatusCode::PAYLOAD_TOO_LARGE || limit == 1 {
            break reply;
        }
        limit = limit.div_ceil(8);
    };
    if !reply.status.is_success() {
        return Err(cluster.failure(&query.kind, &reply).await);
    }
    let Body { metadata, items } =
        serde_json::from_slice(&reply.body).map_err(|_| reply.garbled())?;
    let items: VecDeque<_> =
        items.iter().flatten().map(|item| reply.body.slice_ref(item.get().as_bytes())).collect();
    if let Some(mean_size) = reply.body.len().checked_div(items.len()) {
        limit = (PAGE_BYTES / mean_size.max(1)).clamp(4, LARGEST_PAGE);
    }
    let next = (!metadata.next.is_empty()).then_some(Cursor { token: Some(metadata.next), limit });
    Ok(Page { resource, items, version: metadata.version, next })
}
