//! Lists of a cloud's resources.
//!
//! No cloud lists consistently: a resource that exists may be left out. So one that an earlier list
//! showed counts as gone only after a read of its own.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use parking_lot::Mutex;
use sexton_core::object::{Kind, Object, Selector};

use super::Provider;
use crate::source::{Error, Query};

/// A list's kind and selector.
type Asked = (Kind, Option<String>);

/// The names that each list showed when it was last asked for.
#[derive(Default)]
pub(super) struct Listings(Mutex<BTreeMap<Asked, BTreeSet<String>>>);

impl Listings {
    pub(super) async fn list(
        &self,
        provider: &impl Provider,
        query: &Query,
    ) -> Result<Vec<Object>, Error> {
        let kind = &query.kind;
        let labels = query.labels.as_deref().unwrap_or_default();
        // A selector only saves work.
        let selector = Selector::for_tags(labels).unwrap_or_default();
        let mut objects = pages(provider, kind, &selector).await?;

        let of = (kind.clone(), query.labels.clone());
        let mut missing = self.0.lock().get(&of).cloned().unwrap_or_default();
        objects.iter().for_each(|object| _ = missing.remove(object.name()));
        for name in missing {
            objects.extend(provider.get(kind, &name).await?);
        }
        let selected = objects.iter().filter(|it| selector.matches(|key| it.label(key)));
        self.0.lock().insert(of, selected.map(|it| it.name().to_owned()).collect());
        Ok(objects)
    }
}

async fn pages(
    provider: &impl Provider,
    kind: &Kind,
    selector: &Selector,
) -> Result<Vec<Object>, Error> {
    let mut objects = Vec::new();
    let mut visited = HashSet::new();
    let mut cursor = None::<String>;
    // Pages may overlap.
    let mut seen = HashSet::new();
    loop {
        let page = provider.page(kind, selector, cursor.as_deref()).await?;
        objects.extend(page.objects.into_iter().filter(|it| seen.insert(it.identity())));
        cursor = page.next.filter(|next| !next.is_empty());
        match &cursor {
            None => return Ok(objects),
            Some(next) if visited.insert(next.clone()) => {}
            Some(_) => {
                let reason = format!("cannot list {kind}s: the pages go in a circle");
                return Err(Error::Unavailable(reason));
            }
        }
    }
}
