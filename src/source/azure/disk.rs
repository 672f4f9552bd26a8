//! Managed disks and their snapshots: what a rule sees of them, and how each is made from the other.

use serde_json::{Value, json};
use sexton_core::object::Object;

use super::resource::{ArmResource, pick};
use crate::source::cloud::{labels_of, tags};

pub(super) const PROPERTIES: &[&str] = &[
    "timeCreated",
    "LastOwnershipUpdateTime",
    "diskState",
    "diskSizeGB",
    "diskIOPSReadWrite",
    "diskMBpsReadWrite",
    "tier",
    "maxShares",
    "burstingEnabled",
    "encryption",
    "networkAccessPolicy",
    "publicNetworkAccess",
    "diskAccessId",
    "dataAccessAuthMode",
];

/// Who can read the data. A copy must be no more open than what it was made from.
const GUARDS: [&str; 5] = [
    "encryption",
    "networkAccessPolicy",
    "publicNetworkAccess",
    "diskAccessId",
    "dataAccessAuthMode",
];

pub(super) fn of_disk(disk: &ArmResource) -> Value {
    let others = Value::from(disk.others.clone());
    let mut fields = pick(&others, ["sku", "zones", "extendedLocation"]);
    let holders = others["managedByExtended"].as_array().into_iter().flatten();
    let holders = holders.chain([&others["managedBy"]]).filter_map(Value::as_str);
    fields["attachments"] = holders.filter(|id| !id.is_empty()).collect();
    fields["logicalSectorSize"] = disk.properties["creationData"]["logicalSectorSize"].clone();
    // As they are spelt, for a restore.
    fields["tags"] = json!(disk.tags);
    fields
}

pub(super) fn of_snapshot(ArmResource { properties, .. }: &ArmResource) -> Value {
    let is = |state: &str| {
        properties["provisioningState"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(state))
    };
    // The data of a large or fast disk is copied after the snapshot has "succeeded".
    let is_copied = properties["completionPercent"].as_f64().is_none_or(|percent| percent >= 100.0);
    let reason = properties["copyCompletionError"]["errorMessage"].as_str();
    let reason = reason.or((is("Failed") || is("Canceled")).then_some("Azure gives no reason"));
    let source = properties["creationData"]["sourceResourceId"].as_str();
    json!({
        "spec": {"source": {"name": source.and_then(|id| id.rsplit('/').next())}},
        "status": {
            "readyToUse": is("Succeeded") && is_copied && reason.is_none(),
            "error": reason.map(|message| json!({"message": message})),
        },
    })
}

/// None of the disk's tags go along, or others would take the snapshot for theirs.
pub(super) fn to_save(Object(snapshot): &Object) -> Value {
    let disk = &snapshot["source"];
    let mut body = pick(disk, ["location", "extendedLocation"]);
    body["tags"] = with_labels(&Value::Null, snapshot);
    body["properties"] = pick(&disk["properties"], GUARDS);
    body["properties"]["incremental"] = true.into();
    body["properties"]["creationData"] =
        json!({"createOption": "Copy", "sourceResourceId": disk["id"]});
    body
}

pub(super) fn to_restore(Object(disk): &Object) -> Value {
    let sku = disk["sku"]["name"].as_str().unwrap_or_default();
    // Azure describes these for disks that cannot be given them.
    let speed: &[_] = match sku {
        "UltraSSD_LRS" | "PremiumV2_LRS" => &["diskIOPSReadWrite", "diskMBpsReadWrite"],
        "Premium_LRS" | "Premium_ZRS" => &["tier", "burstingEnabled"],
        _ => &[],
    };
    let settings =
        GUARDS.into_iter().chain(["diskSizeGB", "maxShares"]).chain(speed.iter().copied());
    let mut creation = pick(disk, ["logicalSectorSize"]);
    creation["createOption"] = "Copy".into();
    creation["sourceResourceId"] = disk["source"]["id"].clone();

    let mut body = pick(disk, ["location", "extendedLocation", "zones"]);
    body["sku"] = json!({"name": sku});
    body["tags"] = with_labels(&disk["tags"], disk);
    body["properties"] = pick(&disk["properties"], settings);
    body["properties"]["creationData"] = creation;
    body
}

/// `old` tags, and the labels of `object` in the place of any that have their names.
pub(super) fn with_labels(old: &Value, object: &Value) -> Value {
    let mut all = old.as_object().cloned().unwrap_or_default();
    for (label, value) in labels_of(object) {
        let tag = tags::on_azure(&label);
        all.retain(|other, _| !other.eq_ignore_ascii_case(&tag));
        all.insert(tag, value.into());
    }
    all.into()
}
