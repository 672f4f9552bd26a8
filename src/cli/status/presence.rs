//! Whether an operator is running, as far as what it has stored can tell.

use jiff::Timestamp;
use k8s_openapi::api::coordination::v1::LeaseSpec;
use serde::Serialize;

use crate::{
    cli::{instance::Instance, output::age},
    state::{Elector, Status},
};

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub(super) enum Presence {
    Running,
    Stopped { since: Timestamp },
    Unknown { reason: String },
}

impl Presence {
    pub(super) async fn of(instance: &Instance, status: &Status) -> Self {
        let unknown = |reason: &str| Self::Unknown { reason: reason.to_owned() };
        match (status.stopped_at, status.elected) {
            (Some(since), _) => Self::Stopped { since },
            (None, None) => unknown("its release does not record that"),
            (None, Some(false)) => unknown("without --leader-elect, a crash leaves no trace"),
            (None, Some(true)) => match Elector::lease(&instance.leases()).await {
                Ok(lease) => lease
                    .and_then(|lease| Self::by_lease(&lease, status.reported_at, instance.now()))
                    .unwrap_or_else(|| unknown("its Lease is gone")),
                Err(error) => unknown(&error.to_string()),
            },
        }
    }

    /// A Lease that was taken before the server's time was known has none until its first renewal.
    fn by_lease(lease: &LeaseSpec, reported: Option<Timestamp>, now: Timestamp) -> Option<Self> {
        let since = lease.renew_time.as_ref().map(|time| time.0).or(reported)?;
        let life = lease.lease_duration_seconds?;
        let is_held = lease.holder_identity.as_deref().is_some_and(|holder| !holder.is_empty());
        let is_fresh = now.duration_since(since).as_secs() <= life.into();
        Some(if is_held && is_fresh { Self::Running } else { Self::Stopped { since } })
    }

    pub(super) fn sentence(&self, now: Timestamp) -> String {
        match self {
            Self::Running => "The operator is running.".into(),
            Self::Stopped { since } => format!(
                "No operator is running, so nothing is collected; the last was seen {} ago.",
                age(*since, now)
            ),
            Self::Unknown { reason } => {
                format!("It is not known whether the operator still runs: {reason}.")
            }
        }
    }
}
