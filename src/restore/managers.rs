//! Whoever creates an object manages all its fields. The next server-side apply would conflict on
//! each that it changes and prune none, so the fields are given back to those who had them.

use serde_json::{Value, json};
use sexton_core::object::Object;

use super::{Restorer, outcome::RESTORED_FROM, references::restored};
use crate::{
    source::{Error, Source},
    state::journal::Entry,
};

fn entries(object: &Object) -> &[Value] {
    object.0["metadata"]["managedFields"].as_array().map_or(&[], Vec::as_slice)
}

/// The name under which a restore manages fields, for as long as it does.
fn restorer(object: &Object) -> Option<&Value> {
    let mark = format!("f:{RESTORED_FROM}");
    let has_mark = |it: &&Value| it["fieldsV1"]["f:metadata"]["f:annotations"][&mark].is_object();
    entries(object).iter().find(has_mark).map(|it| &it["manager"])
}

/// They are the last that a restore writes to an object, so this tells an unfinished one.
pub(super) fn are_pending(restored: &Object) -> bool {
    restorer(restored).is_some()
}

pub(super) fn has_written_status(object: &Object) -> bool {
    entries(object).iter().any(|it| it["subresource"] == "status")
}

pub(super) async fn put_back(
    source: &dyn Source,
    entry: &Entry,
    by: Restorer,
) -> Result<Vec<String>, Error> {
    let written = async {
        let present = restored(source, entry).await?;
        if !are_pending(&present) {
            return Ok(());
        }
        let managers = merge(&entry.object, &present);
        let patch = json!({"metadata": {"uid": present.uid(), "managedFields": managers}});
        source.patch(&entry.kind, &present.key(), &patch).await
    };
    // The object works without them, and an operator has nobody to ask for the permission.
    let is_needed = by == Restorer::Person
        && entries(&entry.object).iter().any(|it| it["operation"] == "Apply");
    match written.await {
        Err(error) if is_needed || !error.is_forbidden() => Err(error),
        _ => Ok(Vec::new()),
    }
}

/// Of a manager that has written since the restore, what it has now counts.
fn merge(old: &Object, present: &Object) -> Vec<Value> {
    let mut merged: Vec<Value> = Vec::new();
    for object in [present, old] {
        let own = restorer(object);
        for entry in entries(object).iter().filter(|it| Some(&it["manager"]) != own) {
            let is_same = |other: &Value| {
                ["manager", "operation", "subresource"].iter().all(|it| other[it] == entry[it])
            };
            if !merged.iter().any(is_same) {
                merged.push(entry.clone());
            }
        }
    }
    // The server takes an empty list for no change, and this for none.
    if merged.is_empty() { vec![json!({})] } else { merged }
}
