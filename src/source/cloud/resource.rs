//! A cloud resource in the shape of an object.

use jiff::Timestamp;
use serde_json::{Value, json};
use sexton_core::object::{CloudType, Object};
use sha2::{Digest, Sha256};

use super::tags::{self, Tags};

pub(crate) struct CloudResource {
    pub of: CloudType,
    pub name: String,
    /// Empty if the cloud gave none.
    pub uid: String,
    pub tags: Tags,
    pub created: Option<Timestamp>,
    pub is_deleting: bool,
    /// A JSON object of the provider's own fields. It goes into the journal, so it holds only
    /// fields that are known to carry no secret.
    pub fields: Value,
}

impl From<CloudResource> for Object {
    fn from(resource: CloudResource) -> Self {
        let CloudResource { of, name, uid, tags, created, is_deleting, mut fields } = resource;
        let tags = tags::labels(of.cloud(), tags);
        // The version is a digest of all that a rule can see, less the letter case of the
        // provider's fields, in which a list and a read of the same resource may differ.
        fields.sort_all_objects();
        let seen = json!([uid, tags, created, is_deleting, fields.to_string().to_lowercase()]);
        let digest = Sha256::digest(seen.to_string());
        let version: String = digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect();

        let mut metadata =
            json!({"name": name, "uid": uid, "resourceVersion": version, "labels": tags});
        if let Some(created) = created {
            metadata["creationTimestamp"] = json!(created);
        }
        if is_deleting {
            // Clouds say that a delete is under way, but not since when.
            metadata["deletionTimestamp"] = "unknown".into();
        }
        fields["kind"] = of.name().into();
        fields["metadata"] = metadata;
        Self(fields)
    }
}
