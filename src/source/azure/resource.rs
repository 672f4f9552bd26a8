//! A resource as Azure Resource Manager describes it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ArmPage {
    pub value: Vec<ArmResource>,
    pub next_link: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct ArmResource {
    pub id: String,
    pub name: String,
    pub location: Option<String>,
    pub tags: Option<BTreeMap<String, Option<String>>>,
    #[serde(default)]
    pub properties: Value,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

/// Those of these fields that have a value.
pub(super) fn pick<'a>(from: &Value, names: impl IntoIterator<Item = &'a str>) -> Value {
    let given = names.into_iter().filter(|name| !from[name].is_null());
    given.map(|name| (name, from[name].clone())).collect()
}
