//! The *orders* are what people have asked of the operator: pauses and approvals.

use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sexton_core::object::Fingerprint;

use super::{
    Document, Error, Loaded, Pause, Pauses, Signature, State, Status, Store,
    fingerprints::Fingerprints, pauses::Terms,
};

/// What people have asked of the operator.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    /// One more with each change. The leader repeats it in [`Status::acknowledged`].
    pub serial: u64,
    pub pauses: Pauses,
    /// The latest for each rule.
    pub approvals: BTreeMap<String, Approval>,
    /// The reasons and ends of pauses. Whatever loses these leaves a pause without an end, and so
    /// ends none early.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<Terms>,
}

impl Orders {
    pub fn document(store: &Arc<dyn Store>) -> Document<Self> {
        Document::new(store, "orders".into())
    }

    /// Those in force, for a reader beside the operator. `status` must have been read first.
    pub(crate) async fn load(
        document: &mut Document<Self>,
        status: Option<&Status>,
    ) -> Result<Self, Error> {
        let is_current = |orders: &Self| status.is_none_or(|it| orders.serial >= it.acknowledged);
        Ok(match document.load().await? {
            Loaded::Intact(orders) if is_current(&orders) => orders,
            Loaded::Intact(older) => {
                let mut orders = Self::recovered(status, false);
                orders.pauses.add(&older.pauses);
                orders
            }
            lost => Self::recovered(status, lost == Loaded::Damaged),
        })
    }

    /// What stands in for orders that are lost. That costs their approvals, but never ends a pause.
    pub fn recovered(status: Option<&Status>, were_damaged: bool) -> Self {
        let (serial, mut pauses) =
            status.map(|status| (status.acknowledged, status.pauses.clone())).unwrap_or_default();
        // They may have held a pause that no leader saw.
        if were_damaged {
            let by = "Sexton, which found its orders damaged".to_owned();
            pauses.all.get_or_insert(Signature { by, at: Timestamp::UNIX_EPOCH });
        }
        Self { serial, pauses, ..Self::default() }
    }

    /// Whether these can have come of `earlier`. If not, the cluster has gone back in time, as
    /// when etcd is restored from a snapshot, and these count as lost.
    pub(crate) fn follow(&self, earlier: &Self) -> bool {
        self.serial > earlier.serial
            || (self.serial == earlier.serial && self.pauses == earlier.pauses)
    }

    /// Approvals are large, and all of them share one stored object.
    pub fn drop_spent_approvals(&mut self, status: &Status) {
        if status.acknowledged < self.serial {
            return;
        }
        // A report comes at the end of a sweep, so one that is not `active` may predate the approval.
        self.approvals.retain(|rule, _| match status.rules.get(rule) {
            Some(report) => report.approved > 0 || report.state != State::Active,
            None => status.starting.contains(rule),
        });
    }

    /// That of one rule by itself, or with `None` that of all.
    pub(crate) fn pause(&self, rule: Option<&str>) -> Option<Pause> {
        let signature = self.pauses.own(rule)?;
        let terms = self.in_force().find(|terms| terms.rule.as_deref() == rule);
        let bare = || Pause { signature: signature.clone(), until: None, reason: None };
        Some(terms.map_or_else(bare, |terms| terms.pause.clone()))
    }

    /// Gives the pause that is now in force: one that lasts longer is not cut short.
    pub(crate) fn add_pause(&mut self, rule: Option<&str>, pause: &Pause) -> Pause {
        let end = |pause: &Pause| pause.until.unwrap_or(Timestamp::MAX);
        if let Some(longer) = self.pause(rule).filter(|other| end(other) > end(pause)) {
            return longer;
        }
        self.set(rule, Some(pause));
        pause.clone()
    }

    pub(crate) fn next_end(&self) -> Option<Timestamp> {
        self.in_force().filter_map(|terms| terms.pause.until).min()
    }

    /// Ends the pauses whose time is up, as a new order. Gives their rules.
    pub(crate) fn end_pauses(&mut self, now: Timestamp) -> Vec<Option<String>> {
        let over = self.in_force().filter(|terms| terms.pause.until.is_some_and(|end| end <= now));
        let rules = Vec::from_iter(over.map(|terms| terms.rule.clone()));
        rules.iter().for_each(|rule| self.set(rule.as_deref(), None));
        self.serial = self.serial.saturating_add((!rules.is_empty()).into());
        rules
    }

    fn set(&mut self, rule: Option<&str>, pause: Option<&Pause>) {
        let pauses = &mut self.pauses;
        match (rule, pause.map(|pause| pause.signature.clone())) {
            (None, signature) => pauses.all = signature,
            (Some(rule), Some(signature)) => drop(pauses.rules.insert(rule.into(), signature)),
            (Some(rule), None) => drop(pauses.rules.remove(rule)),
        }
        self.terms.retain(|terms| terms.rule.as_deref() != rule && terms.belong_to(pauses));
        let terms = |pause: &Pause| Terms { rule: rule.map(str::to_owned), pause: pause.clone() };
        self.terms.extend(pause.filter(|it| it.until.is_some() || it.reason.is_some()).map(terms));
    }

    fn in_force(&self) -> impl Iterator<Item = &Terms> {
        self.terms.iter().filter(|terms| terms.belong_to(&self.pauses))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Approval {
    pub signature: Signature,
    pub rule_version: String,
    pub as_of: Timestamp,
    pub objects: Fingerprints,
}

impl Approval {
    /// An object that was kept in between and is an orphan anew was not what the person saw.
    pub fn covers(&self, object: Fingerprint, marked: Timestamp) -> bool {
        marked <= self.as_of && self.objects.0.contains(&object)
    }
}
