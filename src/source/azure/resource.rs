//! The resource types that Sexton knows, and what a rule sees of each.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use sexton_core::object::{CloudType, Kind, Object};

use super::disk;
use crate::source::{Error, cloud::Resource};

pub(super) struct Type {
    pub of: CloudType,
    pub provider: &'static str,
    pub plural: &'static str,
    pub api_version: &'static str,
    /// The property that differs for a resource made again under the same name.
    uid: &'static str,
    /// Listed rather than excluded: others hold boot scripts, passwords and signed URLs.
    properties: &'static [&'static str],
    /// What else a rule sees, beside `properties`.
    more: fn(&ArmResource) -> Value,
    /// The body of a request that makes one.
    pub create: Option<fn(&Object) -> Value>,
}

const TYPES: [Type; 5] = [
    Type {
        of: CloudType::AzureVm,
        provider: "Microsoft.Compute",
        plural: "virtualMachines",
        api_version: "2024-07-01",
        uid: "vmId",
        properties: &["timeCreated", "hardwareProfile", "networkProfile", "priority"],
        more: |_| json!({}),
        create: None,
    },
    Type {
        of: CloudType::AzureNic,
        provider: "Microsoft.Network",
        plural: "networkInterfaces",
        api_version: "2024-05-01",
        uid: "resourceGuid",
        properties: &["virtualMachine", "privateEndpoint", "privateLinkService"],
        more: |_| json!({}),
        create: None,
    },
    Type {
        of: CloudType::AzurePublicIp,
        provider: "Microsoft.Network",
        plural: "publicIPAddresses",
        api_version: "2024-05-01",
        uid: "resourceGuid",
        properties: &["ipAddress", "ipConfiguration", "natGateway", "dnsSettings"],
        more: |address| json!({"sku": address.others.get("sku")}),
        create: None,
    },
    Type {
        of: CloudType::AzureDisk,
        provider: "Microsoft.Compute",
        plural: "disks",
        api_version: "2024-03-02",
        uid: "uniqueId",
        properties: disk::PROPERTIES,
        more: disk::of_disk,
        create: Some(disk::to_restore),
    },
    Type {
        of: CloudType::AzureSnapshot,
        provider: "Microsoft.Compute",
        plural: "snapshots",
        api_version: "2024-03-02",
        uid: "uniqueId",
        properties: &["timeCreated"],
        more: disk::of_snapshot,
        create: Some(disk::to_save),
    },
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ArmPage {
    pub value: Vec<ArmResource>,
    pub next_link: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct ArmResource {
    id: String,
    name: String,
    location: Option<String>,
    pub tags: Option<BTreeMap<String, Option<String>>>,
    #[serde(default)]
    pub properties: Value,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

impl Type {
    pub(super) fn of(kind: &Kind) -> Result<&'static Self, Error> {
        let found = TYPES.iter().find(|it| Some(it.of) == kind.cloud_type());
        found.ok_or_else(|| Error::Absent(format!("Azure holds no {kind}")))
    }

    pub(super) fn permission(&self, right: &str) -> String {
        format!("{}/{}/{right}", self.provider, self.plural)
    }

    pub(super) fn present(&self, resource: ArmResource) -> Object {
        let mut fields = (self.more)(&resource);
        let ArmResource { id, name, location, tags, properties, .. } = resource;
        let shown = self.properties.iter().copied().chain([self.uid, "provisioningState"]);
        fields["properties"] = pick(&properties, shown);
        (fields["providerID"], fields["location"]) =
            (json!(format!("azure://{id}")), json!(location));
        fields["id"] = id.into();

        let text = |name| properties[name].as_str().unwrap_or_default();
        // Azure ignores letter case in the names of tags, but not in their values.
        let tags = tags.into_iter().flatten();
        let tags = tags.map(|(key, value)| (key.to_lowercase(), value.unwrap_or_default()));
        Object::from(Resource {
            of: self.of,
            name,
            uid: text(self.uid).to_ascii_lowercase(),
            tags: tags.collect(),
            created: text("timeCreated").parse().ok(),
            is_deleting: text("provisioningState").eq_ignore_ascii_case("Deleting"),
            fields,
        })
    }
}

/// Those of these fields that have a value.
pub(super) fn pick<'a>(from: &Value, names: impl IntoIterator<Item = &'a str>) -> Value {
    let given = names.into_iter().filter(|name| !from[name].is_null());
    given.map(|name| (name, from[name].clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vm(group: &str, tags: &Value) -> Object {
        let resource = json!({
            "id": format!("/subscriptions/s/resourceGroups/{group}/providers/Microsoft.Compute/virtualMachines/a"),
            "name": "a",
            "tags": tags,
            "properties": {
                "vmId": "0F47B100-583C-48E3-A4C0-AEFC2C9BBCC1",
                "timeCreated": "2021-06-27T01:02:38.3138469+02:00",
                "userData": "hunter2",
                "osProfile": {"customData": "hunter2", "adminPassword": "hunter2"},
            },
            "resources": [{"properties": {"settings": "hunter2"}}],
        });
        let of = Type::of(&CloudType::AzureVm.into()).unwrap();
        of.present(serde_json::from_value(resource).unwrap())
    }

    #[test]
    fn a_vm_shows_its_identity_age_and_tags_but_no_secret() {
        let vm = vm("rg", &json!({"Team": "Blue", "Sexton.dev_Keep": "True"}));
        assert_eq!(vm.uid(), "0f47b100-583c-48e3-a4c0-aefc2c9bbcc1".into());
        assert_eq!(vm.created(), "2021-06-26T23:02:38.3138469Z".parse().ok());
        assert_eq!(vm.label("team"), Some("Blue"));
        assert!(vm.is_kept_by_hand() && !vm.is_terminating());
        assert!(!vm.0.to_string().contains("hunter2"));
    }

    #[test]
    fn the_version_follows_the_tags_but_not_the_case_of_the_id() {
        let plain = vm("rg", &Value::Null);
        assert_eq!(plain.version(), vm("RG", &json!({})).version());
        assert_ne!(plain.version(), vm("rg", &json!({"team": ""})).version());
    }
}
