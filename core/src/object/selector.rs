//! Label selectors, as kubectl spells them.

use std::{collections::BTreeSet, fmt};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector(Vec<Requirement>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Requirement {
    key: String,
    /// `None` is any value.
    values: Option<BTreeSet<String>>,
    negated: bool,
}

impl Selector {
    /// Stands for `--cluster-name` in the keys and values of a cloud rule's selector.
    pub(crate) const CLUSTER_NAME: &str = "$CLUSTER_NAME";

    /// Reads a selector on labels, whose keys and values Kubernetes restricts.
    pub fn for_labels(text: &str) -> Result<Self, String> {
        Self::parse(text, is_label_key, |value| value.is_empty() || is_label_name(value))
    }

    /// Reads a selector on a cloud's tags, which may hold nearly anything.
    pub fn for_tags(text: &str) -> Result<Self, String> {
        let plain = |word: &str| !word.contains(|c: char| c.is_whitespace() || "=!(),".contains(c));
        Self::parse(text, |key| !key.is_empty() && plain(key), plain)
    }

    fn parse(
        text: &str,
        is_key: impl Fn(&str) -> bool,
        is_value: impl Fn(&str) -> bool,
    ) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut in_set = false;
        let ends_term = |c| {
            in_set = c == '(' || (in_set && c != ')');
            c == ',' && !in_set
        };
        let read = |term: &str| {
            Requirement::parse(term.trim())
                .filter(|r| is_key(&r.key) && r.values.iter().flatten().all(|v| is_value(v)))
                .ok_or_else(|| {
                    format!(
                        "{:?} is not a selector term; write key, !key, key=value, key!=value, \
                         key in (a,b) or key notin (a,b)",
                        term.trim()
                    )
                })
        };
        text.split(ends_term).map(read).collect::<Result<_, _>>().map(Self)
    }

    pub fn matches<'a>(&self, label: impl Fn(&str) -> Option<&'a str>) -> bool {
        self.0.iter().all(|Requirement { key, values, negated }| {
            let found =
                label(key).is_some_and(|v| values.as_ref().is_none_or(|set| set.contains(v)));
            found != *negated
        })
    }

    /// Also requires the label `key`, with one of `values` if there are any; or its opposite.
    pub(crate) fn add(&mut self, key: String, values: Option<BTreeSet<String>>, negated: bool) {
        self.0.push(Requirement { key, values, negated });
    }

    /// The labels of which whatever it selects must have one value or another.
    pub(crate) fn required_values(&self) -> impl Iterator<Item = (&str, &BTreeSet<String>)> {
        self.required().filter_map(|(key, values)| Some((key, values?)))
    }

    /// The labels that whatever it selects must have, each with its values unless any will do.
    pub fn required(&self) -> impl Iterator<Item = (&str, Option<&BTreeSet<String>>)> {
        self.0.iter().filter(|it| !it.negated).map(|it| (&*it.key, it.values.as_ref()))
    }

    /// Whether it selects only what has the label `key`.
    pub(crate) fn requires(&self, key: &str) -> bool {
        self.required().any(|(required, _)| required == key)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it still waits for [`Self::set_cluster_name`].
    pub fn lacks_cluster_name(&self) -> bool {
        let mut words = self.0.iter().flat_map(|r| r.values.iter().flatten().chain([&r.key]));
        words.any(|word| word.contains(Self::CLUSTER_NAME))
    }

    /// For Azure, whose tag names ignore letter case. Unmatched, `!DoNotDelete` would select all.
    pub(crate) fn lower_keys(&mut self) {
        for Requirement { key, .. } in &mut self.0 {
            *key = Vec::from_iter(key.split(Self::CLUSTER_NAME).map(str::to_lowercase))
                .join(Self::CLUSTER_NAME);
        }
    }

    pub(crate) fn set_cluster_name(&mut self, name: &str) {
        let fill = |word: &String| word.replace(Self::CLUSTER_NAME, name);
        for Requirement { key, values, .. } in &mut self.0 {
            *key = fill(key);
            *values = values.as_ref().map(|set| set.iter().map(fill).collect());
        }
    }
}

impl Requirement {
    fn parse(term: &str) -> Option<Self> {
        let new = |key: &str, values: Option<&str>, negated| Self {
            key: key.trim().to_owned(),
            values: values.map(|list| list.split(',').map(|v| v.trim().to_owned()).collect()),
            negated,
        };
        if let Some((head, set)) = term.strip_suffix(')').and_then(|t| t.split_once('(')) {
            return match head.trim().rsplit_once(char::is_whitespace)? {
                (key, "in") => Some(new(key, Some(set), false)),
                (key, "notin") => Some(new(key, Some(set), true)),
                _ => None,
            };
        }
        let compared = ["!=", "==", "="].into_iter().find_map(|operator| {
            term.split_once(operator).map(|(key, value)| new(key, Some(value), operator == "!="))
        });
        compared.or_else(|| match term.strip_prefix('!') {
            Some(key) => Some(new(key, None, true)),
            None => Some(new(term, None, false)),
        })
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |Requirement { key, values, negated }: &Requirement| {
            let values = values.as_ref().map(|set| Vec::from_iter(set.iter().map(String::as_str)));
            match (values.as_deref(), negated) {
                (None, false) => key.clone(),
                (None, true) => format!("!{key}"),
                (Some([value]), false) => format!("{key}={value}"),
                (Some([value]), true) => format!("{key}!={value}"),
                (Some(values), false) => format!("{key} in ({})", values.join(",")),
                (Some(values), true) => format!("{key} notin ({})", values.join(",")),
            }
        };
        f.write_str(&self.0.iter().map(term).collect::<Vec<_>>().join(","))
    }
}

fn is_label_name(name: &str) -> bool {
    let alphanumeric = |c: char| c.is_ascii_alphanumeric();
    name.len() <= 63
        && name.starts_with(alphanumeric)
        && name.ends_with(alphanumeric)
        && name.chars().all(|c| alphanumeric(c) || "-_.".contains(c))
}

fn is_label_key(key: &str) -> bool {
    match key.split_once('/') {
        Some((prefix, name)) => {
            prefix.split('.').all(super::is_namespace_name) && is_label_name(name)
        }
        None => is_label_name(key),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selects_as_kubernetes_does() {
        let label = |key: &str| (key == "a.io/app").then_some("web");
        for (text, selected) in [
            ("", true),
            ("a.io/app", true),
            ("!a.io/app", false),
            ("a.io/app = web, !tier", true),
            ("a.io/app==db", false),
            ("tier!=db", true),
            ("a.io/app in (db, web),tier notin (x)", true),
            ("a.io/app notin (db,web)", false),
            ("tier=", false),
        ] {
            let selector = Selector::for_labels(text).unwrap();
            assert_eq!(selector.matches(label), selected, "{text}");
            assert_eq!(Selector::for_labels(&selector.to_string()), Ok(selector));
        }
    }

    #[test]
    fn refuses_what_the_server_would() {
        for text in
            ["a,", "a b", "=x", "a=b=c", "a in b", "a on (b)", "a in (b", "a=b&watch=1", "!a=b"]
        {
            assert!(Selector::for_labels(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_cluster_name_is_a_value_whatever_it_holds() {
        let mut selector = Selector::for_tags("eks:cluster=$CLUSTER_NAME").unwrap();
        assert!(selector.lacks_cluster_name());
        selector.set_cluster_name("a,b");
        assert!(selector.matches(|_| Some("a,b")) && !selector.matches(|_| Some("a")));
    }
}
