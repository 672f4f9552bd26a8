//! The notice: an orphan goes on only once its owner has known for long enough.

use std::time::Duration;

use sexton_core::judge::Due;

use crate::{
    notice::{Descriptions, Notices, addressed},
    report::SweepRecorder,
};

/// Due, and its notice has run, or its rule gives none.
pub(crate) struct Notified(Due);

impl Notified {
    pub(super) fn into_due(self) -> Due {
        self.0
    }
}

pub(crate) struct NoticeCheck<'a> {
    pub notices: Option<&'a Notices>,
    pub descriptions: &'a Descriptions,
}

impl NoticeCheck<'_> {
    /// `now` is in [`Now::elapsed`](crate::judge::Now). The report learns when the next notice ends.
    pub(crate) fn pass(
        &self,
        due: Vec<Due>,
        now: Duration,
        recorder: &mut SweepRecorder<'_>,
    ) -> Vec<Notified> {
        let mut has_run = |due: &Due| {
            let Some(notices) = self.notices else { return true };
            let Some(known) = self.descriptions.current(&due.id.uid) else { return false };
            if let Some(hold) = &known.hold {
                recorder.note_hold(&due.id, hold);
                return false;
            }
            let delivery =
                notices.delivery(addressed(&due.id.uid, &known.details.owner), due.since);
            let Some(delivery) = delivery else { return false };
            if delivery.ripe > now {
                recorder.report.wake_at(delivery.ripe);
            }
            delivery.ripe <= now
        };
        due.into_iter().filter(|due| has_run(due)).map(Notified).collect()
    }
}
