//! The parameters of a request.

use serde_json::Value;

use crate::source::cloud::tags::Tags;

pub(super) type Parameters = Vec<(String, String)>;

/// What actions on a resource take: its ID, its ARN or its name.
pub(super) fn id_of(fields: &Value) -> &str {
    fields["id"].as_str().unwrap_or_default()
}

pub(super) fn parameters<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Parameters {
    pairs.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

pub(super) fn numbered_tags(list: &str, tags: Tags) -> impl Iterator<Item = (String, String)> {
    (1..).zip(tags).flat_map(move |(n, (key, value))| {
        [(format!("{list}.{n}.Key"), key), (format!("{list}.{n}.Value"), value)]
    })
}
