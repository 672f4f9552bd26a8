//! Owner references, which go by uid. Kubernetes deletes an object whose owners are all gone, so it
//! is made with only those that are there, and is linked to the others once they are back.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sexton_core::object::{Kind, Object, Uid};

use super::{
    draft::Draft,
    references::{Referent, find, is_restored_from, restored},
};
use crate::{
    source::{Error, Source},
    state::journal::Entry,
};

/// The owners of a deleted object, as they are now.
#[derive(Default)]
struct Owners {
    /// With their present uids.
    references: Vec<Value>,
    remarks: Vec<String>,
}

fn references(object: &Object) -> &[Value] {
    object.0["metadata"]["ownerReferences"].as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn uids(object: &Object) -> impl Iterator<Item = &str> {
    references(object).iter().filter_map(|owner| owner["uid"].as_str())
}

fn text<'a>(reference: &'a Value, field: &str) -> &'a str {
    reference[field].as_str().unwrap_or_default()
}

async fn find_owner(source: &dyn Source, of: &Object, owner: &Value) -> Result<Referent, Error> {
    let group = text(owner, "apiVersion").rsplit_once('/').map_or("", |(group, _)| group);
    find(source, &Kind::new(group, text(owner, "kind")), of.namespace(), text(owner, "name")).await
}

async fn resolve(source: &dyn Source, old: &Object) -> Result<Owners, Error> {
    let mut owners = Owners::default();
    for reference in references(old).iter().filter(|it| it.is_object()) {
        let uid = Uid::from(text(reference, "uid"));
        let owner = format!("{} {}", text(reference, "kind"), text(reference, "name"));
        let lost = |fate| format!("it is no longer owned by {owner}, which {fate}");
        match find_owner(source, old, reference).await? {
            Referent::Found(found) if found.uid() == uid => {
                owners.references.push(reference.clone());
            }
            Referent::Found(found) if is_restored_from(&found, &uid) => {
                let mut reference = reference.clone();
                reference["uid"] = json!(found.uid());
                owners.references.push(reference);
                owners.remarks.push(format!("it is owned by the restored {owner}"));
            }
            Referent::Found(_) | Referent::Gone => owners.remarks.push(lost("is gone")),
            Referent::Forbidden => owners.remarks.push(lost("may not be read")),
        }
    }
    Ok(owners)
}

pub(super) async fn renew(source: &dyn Source, draft: &mut Draft) -> Result<(), Error> {
    if !references(&draft.object).is_empty() {
        let owners = resolve(source, &draft.object).await?;
        draft.set("/metadata", "ownerReferences", owners.references);
    }
    Ok(())
}

/// Adds the owners that have come back since the object did, and remarks on all that have changed.
pub(super) async fn link(
    source: &dyn Source,
    entry: &Entry,
    dry_run: bool,
) -> Result<Vec<String>, Error> {
    let Owners { references: mut missing, remarks } = resolve(source, &entry.object).await?;
    // Without a remark, it has had them all from the start.
    if dry_run || remarks.is_empty() || missing.is_empty() {
        return Ok(remarks);
    }
    let present = restored(source, entry).await?;
    missing.retain(|owner| uids(&present).all(|uid| uid != text(owner, "uid")));
    if !missing.is_empty() {
        let all = [references(&present), &missing].concat();
        let patch = json!({"metadata": {"uid": present.uid(), "ownerReferences": all}});
        source.patch(&entry.kind, &present.key(), &patch).await?;
    }
    Ok(remarks)
}

/// Whether Kubernetes has yet to collect `object`: no line of owners leads up to one that has none.
pub(super) async fn are_gone(source: &dyn Source, object: &Object) -> Result<bool, Error> {
    let mut waiting = vec![object.clone()];
    let mut seen = BTreeSet::new();
    while let Some(object) = waiting.pop() {
        if references(&object).is_empty() {
            return Ok(false);
        }
        for reference in references(&object) {
            let uid = Uid::from(text(reference, "uid"));
            match find_owner(source, &object, reference).await? {
                Referent::Found(owner) if owner.uid() == uid && seen.insert(uid.clone()) => {
                    waiting.push(owner);
                }
                Referent::Found(_) | Referent::Gone => {}
                Referent::Forbidden => return Ok(false),
            }
        }
    }
    Ok(true)
}
