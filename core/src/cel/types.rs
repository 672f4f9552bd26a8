//! The types of expressions, as far as they can be told without an object.

use std::mem::discriminant;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Any,
    /// What is in an empty list, map or optional.
    Nothing,
    Bool,
    Number,
    Text,
    Time,
    Duration,
    Quantity,
    List(Box<Self>),
    /// Of its values.
    Map(Box<Self>),
    Optional(Box<Self>),
    Metadata,
}

pub(super) fn list() -> Type {
    Type::List(Type::Any.into())
}

pub(super) fn texts() -> Type {
    Type::List(Type::Text.into())
}

pub(super) fn map() -> Type {
    Type::Map(Type::Any.into())
}

impl Type {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Any | Self::Nothing => "a value",
            Self::Bool => "a bool",
            Self::Number => "a number",
            Self::Text => "a string",
            Self::Time => "a timestamp",
            Self::Duration => "a duration",
            Self::Quantity => "a quantity",
            Self::List(_) => "a list",
            Self::Map(_) | Self::Metadata => "a map",
            Self::Optional(_) => "an optional",
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (Self::List(a), Self::List(b)) => Self::List(a.or(*b).into()),
            (Self::Map(a), Self::Map(b)) => Self::Map(a.or(*b).into()),
            (Self::Optional(a), Self::Optional(b)) => Self::Optional(a.or(*b).into()),
            (a, b) if a == b => a,
            _ => Self::Any,
        }
    }

    /// What is in a list, a map or an optional.
    pub(super) fn content(&self) -> Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Optional(inner) => (**inner).clone(),
            _ => Self::Any,
        }
    }

    pub(super) fn key(&self) -> Self {
        match self {
            Self::List(_) => Self::Number,
            Self::Map(_) | Self::Metadata => Self::Text,
            _ => Self::Any,
        }
    }

    /// What `in` and a macro of one variable go through.
    pub(super) fn member(&self) -> Self {
        if let Self::List(_) = self { self.content() } else { self.key() }
    }

    pub(super) fn select(&self, field: Option<&str>, optional: bool) -> Self {
        let found = match (self, field) {
            (Self::Optional(inner), _) => return inner.select(field, true),
            (Self::Any, Some("metadata")) => Self::Metadata,
            (Self::Metadata, Some("labels" | "annotations")) => Self::Map(Self::Text.into()),
            (Self::Metadata, Some("finalizers")) => texts(),
            (Self::Metadata, Some("generation")) => Self::Number,
            (
                Self::Metadata,
                Some(
                    "name" | "generateName" | "namespace" | "uid" | "resourceVersion"
                    | "creationTimestamp" | "deletionTimestamp",
                ),
            ) => Self::Text,
            _ => self.content(),
        };
        if optional { Self::Optional(found.into()) } else { found }
    }

    /// The two types, these or those within them, that keep values from ever being equal.
    pub(super) fn clash<'a>(&'a self, other: &'a Self) -> Option<(&'a Self, &'a Self)> {
        match (self, other) {
            (Self::Any | Self::Nothing, _) | (_, Self::Any | Self::Nothing) => None,
            (Self::Metadata, Self::Map(_)) | (Self::Map(_), Self::Metadata) => None,
            (Self::List(a), Self::List(b))
            | (Self::Map(a), Self::Map(b))
            | (Self::Optional(a), Self::Optional(b)) => a.clash(b),
            _ => (discriminant(self) != discriminant(other)).then_some((self, other)),
        }
    }
}
