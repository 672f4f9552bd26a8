//! What the replies of AWS's query APIs have in common.

use serde::{Deserialize, de::DeserializeOwned};
use sexton_core::object::KEEP;

use crate::source::cloud::{CloudResource, tags::Tags};

pub(super) fn parse<T: DeserializeOwned>(xml: &[u8]) -> Option<T> {
    quick_xml::de::from_reader(xml).ok()
}

/// One page of resources.
pub(super) struct Described {
    pub resources: Vec<CloudResource>,
    pub next: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Set<T> {
    #[serde(rename = "item", alias = "member", default = "Vec::new")]
    pub items: Vec<T>,
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

#[derive(Deserialize)]
pub(super) struct Tag {
    #[serde(alias = "Key")]
    key: String,
    #[serde(alias = "Value", default)]
    value: String,
}

impl From<Set<Tag>> for Tags {
    fn from(set: Set<Tag>) -> Self {
        set.items.into_iter().map(|tag| (tag.key, tag.value)).collect()
    }
}

/// Says whether a service of AWS, such as EKS Auto Mode, runs the resource.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Operator {
    managed: bool,
    hidden_by_default: bool,
}

impl Operator {
    /// What a service runs is that service's to delete, but it keeps like any other resource.
    pub(super) fn mark(&self, mut tags: Tags) -> Tags {
        tags.extend((self.managed || self.hidden_by_default).then(|| (KEEP.into(), "true".into())));
        tags
    }
}
