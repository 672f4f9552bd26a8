//! Failures, sorted by what the caller may conclude from them.

use std::time::Duration;

/// Each message names the cause, and the fix where there is one. No variant proves that an
/// object is absent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The kind is not served and never was, or its cloud is not configured.
    #[error("{0}")]
    Absent(String),
    /// The kind is being removed, or was served earlier and is no longer.
    #[error("{0}")]
    Removed(String),
    /// The kind is served, but cannot be in the namespaces that a rule is limited to.
    #[error("{0}")]
    OutOfReach(String),
    /// RBAC does not allow the request.
    #[error("{0}")]
    Forbidden(String),
    /// The request was turned down for another reason, and had no effect.
    #[error("{0}")]
    Refused(String),
    /// A Service was not created, because something that it asks for is taken.
    #[error("{1}")]
    NotFree(Allocation, Box<Self>),
    /// The server wants fewer requests. This one had no effect.
    #[error("{reason}")]
    Throttled { reason: String, retry_after: Duration },
    /// No answer, or one that makes no sense. The request may have had its effect.
    #[error("{0}")]
    Unavailable(String),
}

/// What the API server hands out to one Service only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allocation {
    ClusterIp,
    /// That of the Service's port at this position.
    NodePort(usize),
    HealthCheckPort,
}

impl Error {
    pub fn is_not_served(&self) -> bool {
        matches!(self, Self::Absent(_) | Self::Removed(_) | Self::OutOfReach(_))
    }

    /// Whether it was turned down, by RBAC or otherwise.
    pub(crate) fn is_refused(&self) -> bool {
        match self {
            Self::NotFree(_, cause) => cause.is_refused(),
            other => matches!(other, Self::Refused(_) | Self::Forbidden(_)),
        }
    }

    pub(crate) fn is_forbidden(&self) -> bool {
        matches!(self, Self::Forbidden(_))
    }

    pub fn may_have_had_effect(&self) -> bool {
        match self {
            Self::NotFree(_, cause) => cause.may_have_had_effect(),
            other => matches!(other, Self::Unavailable(_)),
        }
    }

    /// `server` did not answer, for the innermost cause of `error`.
    pub fn unreachable(server: &str, error: &(dyn std::error::Error + 'static)) -> Self {
        let cause =
            std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Self::Unavailable(format!("cannot reach {server}: {cause}"))
    }
}
