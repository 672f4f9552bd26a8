//! The types of cloud resource that a rule can name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The label under which a cloud resource shows the cluster that its tags name.
pub const CLUSTER_LABEL: &str = "sexton.dev/cluster";
/// The same for the namespace of the claim, Service or Ingress that it was made for.
pub const NAMESPACE_LABEL: &str = "sexton.dev/namespace";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cloud {
    Aws,
    Azure,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum CloudType {
    #[serde(rename = "AzureVM")]
    AzureVm,
    #[serde(rename = "AzureNIC")]
    AzureNic,
    AzureDisk,
    #[serde(rename = "AzurePublicIP")]
    AzurePublicIp,
    #[serde(rename = "AWSInstance")]
    AwsInstance,
    #[serde(rename = "AWSVolume")]
    AwsVolume,
    #[serde(rename = "AWSLoadBalancer")]
    AwsLoadBalancer,
    #[serde(rename = "AWSTargetGroup")]
    AwsTargetGroup,
    // No rule can name these two: a snapshot that nothing refers to may be someone's backup.
    #[serde(skip)]
    AzureSnapshot,
    #[serde(skip)]
    AwsSnapshot,
}

/// What is lost with a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// Capacity, which the cluster makes again.
    Capacity,
    /// Data, which a snapshot can save.
    Data,
    /// An address, or the way to one, which nothing can save.
    Address,
}

const TYPES: [(CloudType, &str, Cloud, Loss); 10] = [
    (CloudType::AzureVm, "AzureVM", Cloud::Azure, Loss::Capacity),
    (CloudType::AzureNic, "AzureNIC", Cloud::Azure, Loss::Capacity),
    (CloudType::AzureDisk, "AzureDisk", Cloud::Azure, Loss::Data),
    (CloudType::AzurePublicIp, "AzurePublicIP", Cloud::Azure, Loss::Address),
    (CloudType::AwsInstance, "AWSInstance", Cloud::Aws, Loss::Capacity),
    (CloudType::AwsVolume, "AWSVolume", Cloud::Aws, Loss::Data),
    (CloudType::AwsLoadBalancer, "AWSLoadBalancer", Cloud::Aws, Loss::Address),
    (CloudType::AwsTargetGroup, "AWSTargetGroup", Cloud::Aws, Loss::Address),
    (CloudType::AzureSnapshot, "AzureSnapshot", Cloud::Azure, Loss::Data),
    (CloudType::AwsSnapshot, "AWSSnapshot", Cloud::Aws, Loss::Data),
];

impl CloudType {
    pub fn all() -> impl Iterator<Item = Self> {
        TYPES.into_iter().map(|(it, ..)| it)
    }

    pub fn name(self) -> &'static str {
        TYPES[self as usize].1
    }

    pub fn cloud(self) -> Cloud {
        TYPES[self as usize].2
    }

    pub fn loss(self) -> Loss {
        TYPES[self as usize].3
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::object::Kind;

    #[test]
    fn each_type_has_its_own_row_and_survives_as_a_stored_kind() {
        for (row, of) in CloudType::all().enumerate() {
            assert_eq!(of as usize, row);
            assert!(serde_json::to_value(of).ok().is_none_or(|name| name == of.name()));
            let stored = serde_json::to_string(&Kind::from(of)).unwrap();
            let kind: Kind = serde_json::from_str(&stored).unwrap();
            assert_eq!((kind.cloud_type(), kind.to_string()), (Some(of), of.name().to_owned()));
            assert_eq!(Kind::core(of.name()).cloud_type(), None);
        }
    }
}
