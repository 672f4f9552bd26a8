//! The namespaces that a rule may touch.

use std::collections::BTreeSet;

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Namespaces {
    /// `None` is all of them.
    only: Option<BTreeSet<String>>,
    except: BTreeSet<String>,
}

impl Namespaces {
    /// An empty `only` does not narrow.
    pub fn new(only: &[String], except: &[String]) -> Self {
        Self {
            only: (!only.is_empty()).then(|| only.iter().cloned().collect()),
            except: except.iter().cloned().collect(),
        }
    }

    /// The namespaces that both allow.
    pub fn and(&self, other: &Self) -> Self {
        let only = match (&self.only, &other.only) {
            (Some(ours), Some(theirs)) => Some(ours & theirs),
            (ours, theirs) => ours.clone().or_else(|| theirs.clone()),
        };
        Self { only, except: &self.except | &other.except }
    }

    pub fn allow(&self, namespace: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(namespace))
            && !self.except.contains(namespace)
    }

    /// The allowed namespaces, unless there is no end to them.
    pub fn listed(&self) -> Option<Vec<String>> {
        self.only.as_ref().map(|only| only.difference(&self.except).cloned().collect())
    }
}

/// Whether `name` is an RFC 1123 label, as a namespace's name must be.
pub fn is_namespace_name(name: &str) -> bool {
    (1..=63).contains(&name.len())
        && name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-')
        && !name.starts_with('-')
        && !name.ends_with('-')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_lists_that_share_nothing_allow_nothing() {
        let both = Namespaces::new(&["a".into()], &[]).and(&Namespaces::new(&["b".into()], &[]));
        assert_eq!(both.listed(), Some(vec![]));
        assert!(!both.allow("a") && !both.allow("b"));
    }

    #[test]
    fn an_exclusion_wins() {
        let both = Namespaces::new(&["a".into()], &[]).and(&Namespaces::new(&[], &["a".into()]));
        assert!(!both.allow("a"));
    }
}
