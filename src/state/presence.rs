//! Whether the operator that wrote a status still runs.
//!
//! An idle operator writes nothing but its Lease. Without one, only a clean stop leaves a trace.

use jiff::Timestamp;
use k8s_openapi::api::coordination::v1::LeaseSpec;
use serde::Serialize;

use super::{Elector, Status, Store};

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub(crate) enum Presence {
    Running,
    Stopped { since: Timestamp },
    Unknown { reason: String },
}

impl Presence {
    pub(crate) async fn of(status: &Status, leases: &dyn Store, now: Timestamp) -> Self {
        let unknown = |reason: &str| Self::Unknown { reason: reason.to_owned() };
        match (status.stopped_at, status.elected) {
            (Some(since), _) => Self::Stopped { since },
            (None, None) => unknown("its release does not record that"),
            (None, Some(false)) => unknown("without --leader-elect, a crash leaves no trace"),
            (None, Some(true)) => match Elector::lease(leases).await {
                Ok(lease) => lease
                    .and_then(|lease| Self::by_lease(&lease, status.reported_at, now))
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
}
