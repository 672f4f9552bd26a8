//! Where Azure serves each type of resource, and what a rule sees of it.

use serde_json::{Value, json};
use sexton_core::object::{CloudType, Kind, Object};

use super::{
    disk,
    resource::{ArmResource, pick},
};
use crate::source::{Error, cloud::CloudResource};

pub(super) struct AzureType {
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

/// `None` for a type of another cloud.
fn describe(of: CloudType) -> Option<AzureType> {
    use CloudType::*;
    Some(match of {
        AzureVm => AzureType {
            of,
            provider: "Microsoft.Compute",
            plural: "virtualMachines",
            api_version: "2024-07-01",
            uid: "vmId",
            properties: &["timeCreated", "hardwareProfile", "networkProfile", "priority"],
            more: |_| json!({}),
            create: None,
        },
        AzureNic => AzureType {
            of,
            provider: "Microsoft.Network",
            plural: "networkInterfaces",
            api_version: "2024-05-01",
            uid: "resourceGuid",
            properties: &["virtualMachine", "privateEndpoint", "privateLinkService"],
            more: |_| json!({}),
            create: None,
        },
        AzurePublicIp => AzureType {
            of,
            provider: "Microsoft.Network",
            plural: "publicIPAddresses",
            api_version: "2024-05-01",
            uid: "resourceGuid",
            properties: &["ipAddress", "ipConfiguration", "natGateway", "dnsSettings"],
            more: |address| json!({"sku": address.others.get("sku")}),
            create: None,
        },
        AzureDisk => AzureType {
            of,
            provider: "Microsoft.Compute",
            plural: "disks",
            api_version: "2024-03-02",
            uid: "uniqueId",
            properties: disk::PROPERTIES,
            more: disk::of_disk,
            create: Some(disk::to_restore),
        },
        AzureSnapshot => AzureType {
            of,
            provider: "Microsoft.Compute",
            plural: "snapshots",
            api_version: "2024-03-02",
            uid: "uniqueId",
            properties: &["timeCreated"],
            more: disk::of_snapshot,
            create: Some(disk::to_save),
        },
        AwsInstance | AwsVolume | AwsSnapshot | AwsLoadBalancer | AwsTargetGroup => return None,
    })
}

impl AzureType {
    pub(super) fn of(kind: &Kind) -> Result<Self, Error> {
        let found = kind.cloud_type().and_then(describe);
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
        fields["providerID"] = json!(format!("azure://{id}"));
        fields["location"] = json!(location);
        fields["id"] = id.into();

        let text = |name| properties[name].as_str().unwrap_or_default();
        // Azure ignores letter case in the names of tags, but not in their values.
        let tags = tags.into_iter().flatten();
        let tags = tags.map(|(key, value)| (key.to_lowercase(), value.unwrap_or_default()));
        Object::from(CloudResource {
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
        let of = AzureType::of(&CloudType::AzureVm.into()).unwrap();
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
