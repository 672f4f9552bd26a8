//! An object as the watcher carries it: any JSON at all, so that none is skipped as undecodable.

use std::{borrow::Cow, fmt};

use kube::core::{DynamicResourceScope, ObjectMeta};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::source::cluster::Resource;

#[derive(Clone)]
pub(super) struct Raw {
    json: Box<RawValue>,
    /// Only the resourceVersion, which is all that the watcher reads.
    meta: ObjectMeta,
}

impl Raw {
    pub(super) fn json(&self) -> &[u8] {
        self.json.get().as_bytes()
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct WithMetadata {
            metadata: Versioned,
        }
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(rename = "resourceVersion")]
            version: String,
        }
        let json = Box::<RawValue>::deserialize(deserializer)?;
        let outline = serde_json::from_str::<WithMetadata>(json.get()).ok();
        let resource_version = outline.map(|outline| outline.metadata.version);
        Ok(Self { json, meta: ObjectMeta { resource_version, ..ObjectMeta::default() } })
    }
}

/// Leaves out the text, which may be a Secret.
impl fmt::Debug for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Raw").field("version", &self.meta.resource_version).finish_non_exhaustive()
    }
}

impl kube::Resource for Raw {
    type DynamicType = Resource;
    type Scope = DynamicResourceScope;

    fn kind(resource: &Resource) -> Cow<'_, str> {
        Cow::from(&resource.kind)
    }

    fn group(resource: &Resource) -> Cow<'_, str> {
        Cow::from(&resource.group)
    }

    fn version(resource: &Resource) -> Cow<'_, str> {
        Cow::from(&resource.version)
    }

    fn plural(resource: &Resource) -> Cow<'_, str> {
        Cow::from(&resource.plural)
    }

    fn meta(&self) -> &ObjectMeta {
        &self.meta
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.meta
    }
}
