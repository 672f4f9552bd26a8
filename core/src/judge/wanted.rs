//! What a target looks for among one kind of keeper.

use serde_json::Value;

use super::labels::{Labels, Picker};
use crate::{
    cel::{Expr, NameReference},
    object::{Failure, Key, Kind, Object, is_namespace_name},
    rule::{CheckedRule, Join, Keeper},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    /// A keeper that has this key, or refers to it.
    Key(Key),
    /// A keeper that has any of these keys, which are several.
    Keys(Box<[Key]>),
    /// Any of these objects, each of its own kind, or with `None` of any.
    Objects(Box<[(Option<Kind>, Key)]>),
    /// A keeper that one of these picks.
    PickedBy(Box<[Picker]>),
    /// A keeper whose selector picks these.
    Picking(Labels),
}

impl Wanted {
    /// One for each of [`CheckedRule::linked`].
    pub(super) fn all(
        rule: &CheckedRule,
        object: &Object,
        seen: &Value,
    ) -> Result<Box<[Self]>, Failure> {
        let mut all: Vec<Self> = Vec::with_capacity(rule.linked().count());
        for keeper in rule.linked() {
            // `podTemplates` gives many kinds one selector, which is worked out and stored once.
            let same = selector(keeper).and_then(|ours| {
                let is_ours = |other| selector(other).is_some_and(|theirs| ours.is(theirs));
                all.get(rule.linked().position(is_ours)?).cloned()
            });
            all.push(same.map_or_else(|| Self::of(rule, keeper, object, seen), Ok)?);
        }
        Ok(all.into())
    }

    fn of(
        rule: &CheckedRule,
        keeper: &Keeper,
        object: &Object,
        seen: &Value,
    ) -> Result<Self, Failure> {
        Ok(match &keeper.join {
            Join::Named(named) => Self::named(named.references(seen)?, keeper, object.namespace())?,
            Join::Refers { key, .. } => match key.as_ref().or(rule.target.key.as_ref()) {
                None => Self::Key(object.key()),
                Some(key) => match key.text(seen)?.as_str() {
                    "" => return Err(Failure("its key is empty".into())),
                    key => Self::Key(Key::new(object.namespace(), key)),
                },
            },
            Join::Matching { selector, .. } => match Picker::all_of(selector, object, seen)? {
                none if none.is_empty() => return Err(Failure("it gives no selector".into())),
                pickers => Self::PickedBy(pickers),
            },
            Join::Selects { labels, .. } => {
                Self::Picking(Labels::of(labels.as_ref(), object, seen)?)
            }
            Join::Mentions => Self::Key(object.key()),
        })
    }

    fn named(
        references: Vec<(Option<Kind>, NameReference)>,
        keeper: &Keeper,
        own_namespace: &str,
    ) -> Result<Self, Failure> {
        let object = |(kind, name): (Option<Kind>, NameReference)| {
            let kind = kind.filter(|_| keeper.is_searched());
            let key = keeper_key(name, kind.as_ref().unwrap_or(keeper.kind()), own_namespace)?;
            Ok((kind, key))
        };
        let objects: Box<[_]> =
            references.into_iter().map(object).collect::<Result<_, Failure>>()?;
        Ok(match &*objects {
            [] => return Err(Failure("the list of its keepers is empty".into())),
            _ if keeper.is_searched() => Self::Objects(objects),
            [(_, key)] => Self::Key(key.clone()),
            _ => Self::Keys(objects.into_iter().map(|(_, key)| key).collect()),
        })
    }

    /// The keys that the target at `own` looks for. `None` stands for its own.
    pub fn keys<'a>(this: Option<&'a Self>, own: &'a Key) -> &'a [Key] {
        match this {
            Some(Self::Keys(keys)) => keys,
            Some(Self::Key(key)) => std::slice::from_ref(key),
            _ => std::slice::from_ref(own),
        }
    }

    pub(super) fn is_by_label(&self) -> bool {
        matches!(self, Self::PickedBy(_) | Self::Picking(_))
    }
}

/// The one that the target has for this keeper.
fn selector(keeper: &Keeper) -> Option<&Expr> {
    if let Join::Matching { selector, .. } = &keeper.join { Some(selector) } else { None }
}

/// A name that no object can have is always "not found", which proves nothing.
fn keeper_key(
    NameReference { namespace, name }: NameReference,
    kind: &Kind,
    own_namespace: &str,
) -> Result<Key, Failure> {
    let is_valid = if kind.group() == "rbac.authorization.k8s.io" {
        !matches!(name.as_str(), "" | "." | "..") && !name.contains(['/', '%'])
    } else {
        let is_label = |label: &str| {
            let alphanumeric = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
            label.starts_with(alphanumeric)
                && label.ends_with(alphanumeric)
                && label.chars().all(|c| alphanumeric(c) || c == '-')
        };
        name.split('.').all(is_label)
    };
    let kind = kind.name();
    if name.is_empty() {
        Err(Failure(format!("the name that it gives for its {kind} is empty")))
    } else if !is_valid || name.len() > 253 || !namespace.as_deref().is_none_or(is_namespace_name) {
        Err(Failure(format!("the name that it gives for its {kind} is not a valid name")))
    } else {
        Ok(Key::new(namespace.as_deref().unwrap_or(own_namespace), &name))
    }
}
