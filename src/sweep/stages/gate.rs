//! Every reason for a rule not to delete at this moment, whatever the object.

use std::collections::BTreeSet;

use sexton_core::rule::CheckedRule;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::{
    source::Clock,
    state::{Error, InFlight, Leadership, OrdersCache, Signature, State},
    sweep::Settings,
};

/// Rules that must not delete, because an edit that stops them could no longer reach Sexton.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Suspension {
    pub rules: BTreeSet<String>,
    pub reason: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Gate<'a> {
    pub rule: &'a CheckedRule,
    pub settings: &'a Settings,
    pub clock: &'a dyn Clock,
    pub stop: &'a CancellationToken,
    pub leadership: &'a Leadership,
    pub orders: &'a OrdersCache,
    pub suspension: &'a watch::Sender<Option<Suspension>>,
}

pub(crate) enum Closed {
    /// The rule or the process is stopping, or another process may lead by now.
    Ending,
    Paused(Signature),
    Suspended(String),
    /// Nobody has said yet whether the journal may hold a Secret's data.
    SecretsUndecided,
    OutsideWindow,
}

impl<'a> Gate<'a> {
    /// Why no delete may be begun, if none may.
    pub(crate) fn closed(&self) -> Option<Closed> {
        let rule = &*self.rule.name;
        if self.stop.is_cancelled() || !self.leadership.is_held() {
            Some(Closed::Ending)
        } else if let Some(pause) = self.orders.pause_of(rule) {
            Some(Closed::Paused(pause))
        } else if let Some(reason) = self.suspended() {
            Some(Closed::Suspended(reason))
        } else if self.rule.kind().is_core("Secret") && self.settings.secrets.is_none() {
            Some(Closed::SecretsUndecided)
        } else if !self.settings.windows.are_open(rule, self.clock.now()) {
            Some(Closed::OutsideWindow)
        } else {
            None
        }
    }

    pub(crate) fn suspended(&self) -> Option<String> {
        let suspension = self.suspension.borrow();
        let ours = suspension.as_ref().filter(|it| it.rules.contains(&*self.rule.name));
        ours.map(|it| {
            format!("the rule is suspended, since its Rule cannot be read: {}", it.reason)
        })
    }

    /// The last word before a delete is sent. It needs orders that were read a moment ago.
    pub(super) fn is_open(&self) -> bool {
        self.orders.are_fresh() && self.closed().is_none()
    }

    /// A pause is not acknowledged for as long as this exists.
    pub(super) fn enter(&self) -> InFlight<'a> {
        self.orders.begin_delete(&self.rule.name)
    }

    /// Runs `work`, which sends deletes, while keeping the orders fresh.
    pub(crate) async fn during<T>(&self, work: impl Future<Output = T>) -> Result<T, Error> {
        self.orders.keep_fresh_during(work).await
    }

    pub(crate) async fn unless_stopped<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.stop.run_until_cancelled(work).await
    }

    /// The state that being closed puts the rule in, and what a person should know about it.
    pub(crate) fn explanation(&self) -> Option<(State, String)> {
        Some(match self.closed()? {
            Closed::Ending | Closed::OutsideWindow => return None,
            Closed::Paused(Signature { by, .. }) => {
                let is_alone = self.orders.current().is_some_and(|it| it.pauses.all.is_none());
                let rule = if is_alone { format!(" {}", self.rule.name) } else { String::new() };
                let flags = &self.settings.instance_flags;
                (State::Paused, format!("by {by}; `sexton resume{rule} {flags}` ends that"))
            }
            Closed::Suspended(reason) => (State::Held, reason),
            Closed::SecretsUndecided => {
                let reason =
                    "Secrets are deleted only once --journal-secrets says `copy` or `omit`";
                (State::Held, reason.into())
            }
        })
    }
}
