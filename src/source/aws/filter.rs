//! A selector as EC2's filters. They may let more through than it does, and never less.

use sexton_core::object::Selector;

use super::form::Parameters;
use crate::source::cloud::tags::{self, WantedTag};

/// The filters of one list or more, which between them show all that `selector` selects. A label
/// that stands for several tags takes a list for each.
pub(super) fn lists(selector: &Selector) -> Vec<Parameters> {
    let is_literal = |text: &String| !text.is_empty() && !text.contains(['*', '?', '\\']);
    let is_plain = |(key, values): &WantedTag<'_>| {
        is_literal(key) && values.iter().copied().flatten().all(is_literal)
    };
    let required = selector.required().map(|(label, values)| tags::behind(label, values));
    let (common, choices): (Vec<_>, Vec<_>) =
        required.filter(|tags| tags.iter().all(is_plain)).partition(|tags| tags.len() <= 1);
    let common = common.concat();
    match choices.last() {
        Some(choice) => choice.iter().map(|tag| filters(common.iter().chain([tag]))).collect(),
        None => vec![filters(common.iter())],
    }
}

fn filters<'a>(tags: impl Iterator<Item = &'a WantedTag<'a>>) -> Parameters {
    let mut filters = Vec::new();
    let mut any_value = None;
    for (key, values) in tags {
        match values {
            Some(values) => filters.push((format!("tag:{key}"), Vec::from_iter(*values))),
            // EC2 does not say what two filters of one name mean, so the last has to do.
            None => any_value = Some(("tag-key".to_owned(), vec![key])),
        }
    }
    let parameters =
        (1..).zip(filters.into_iter().chain(any_value)).flat_map(|(n, (name, values))| {
            let values =
                (1..).zip(values).map(move |(m, it)| (format!("Filter.{n}.Value.{m}"), it.clone()));
            [(format!("Filter.{n}.Name"), name)].into_iter().chain(values)
        });
    parameters.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_resource_must_have_is_filtered_on() {
        let words = |selector| {
            let words =
                |list: Parameters| Vec::from_iter(list.into_iter().map(|it| it.1)).join(" ");
            Vec::from_iter(lists(&Selector::for_tags(selector).unwrap()).into_iter().map(words))
        };
        assert_eq!(words("a,team in (x,y),!b,c!=d"), ["tag:team x y tag-key a"]);
        assert_eq!(words("a=x*,sexton.dev/keep=true,sexton.dev/cluster"), [""]);
        assert_eq!(
            words("a=b,sexton.dev/volume,!sexton.dev/cluster")[0],
            "tag:a b tag-key CSIVolumeName"
        );
        let of_cluster = words("sexton.dev/volume,sexton.dev/cluster=a");
        assert_eq!(of_cluster[0], "tag:KubernetesCluster a");
        assert_eq!(of_cluster.last().unwrap(), "tag-key kubernetes.io/cluster/a");
    }
}
