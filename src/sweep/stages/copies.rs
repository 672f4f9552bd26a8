//! What becomes of a copy in the journal.
//!
//! A copy is made before its DELETE, which may then never be sent, or fail. The journal should end
//! up with a copy of all that was or may have been deleted, and with few others.

use std::collections::BTreeMap;

use jiff::Timestamp;
use sexton_core::object::Uid;

use crate::source::{Deletion, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CopyState {
    /// No DELETE can have taken this version. The copy is withdrawn at the end of the sweep.
    Unused,
    /// A DELETE may have taken it. The copy stays, unless a later one takes its place.
    Doubtful,
    /// The object is gone, and the copy stays until it expires.
    Final,
}

/// What is learnt about an object after its latest copy was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sent {
    Deleted,
    /// The answer was lost, or a cloud is still at work.
    MaybeDeleted,
    NotDeleted,
    /// By someone else, or by a DELETE that a proxy sent twice and answered for only once.
    FoundGone,
}

impl From<&Result<Deletion, Error>> for Sent {
    fn from(outcome: &Result<Deletion, Error>) -> Self {
        match outcome {
            Ok(Deletion::Done) => Self::Deleted,
            Ok(Deletion::AlreadyGone) => Self::FoundGone,
            Ok(Deletion::Started(_)) => Self::MaybeDeleted,
            Err(error) if error.may_have_had_effect() => Self::MaybeDeleted,
            Ok(Deletion::Conflict | Deletion::Withheld) | Err(_) => Self::NotDeleted,
        }
    }
}

impl CopyState {
    fn after(self, news: Sent, is_latest_copy: bool) -> Self {
        match (self, news, is_latest_copy) {
            (Self::Final, ..) | (_, Sent::Deleted | Sent::FoundGone, true) => Self::Final,
            (_, Sent::MaybeDeleted, true) => Self::Doubtful,
            // The object was read again after this copy, so no earlier DELETE had taken it.
            (_, Sent::Deleted | Sent::MaybeDeleted, false) => Self::Unused,
            (fate, Sent::NotDeleted | Sent::FoundGone, _) => fate,
        }
    }
}

/// The copies whose fate is not final, by object and oldest first.
#[derive(Default)]
pub(crate) struct Copies(BTreeMap<Uid, Vec<(Timestamp, CopyState)>>);

pub(super) struct Unused {
    pub uid: Uid,
    pub time: Timestamp,
    /// No other copy of the object is in doubt, so the brake need not count it.
    pub is_spared: bool,
}

impl Copies {
    pub(super) fn add(&mut self, uid: Uid, time: Timestamp) {
        self.0.entry(uid).or_default().push((time, CopyState::Unused));
    }

    pub(crate) fn record(&mut self, uid: &Uid, news: Sent) {
        let Some(copies) = self.0.get_mut(uid) else { return };
        for (age, (_, fate)) in copies.iter_mut().rev().enumerate() {
            *fate = fate.after(news, age == 0);
        }
        copies.retain(|(_, fate)| *fate != CopyState::Final);
        if copies.is_empty() {
            self.0.remove(uid);
        }
    }

    pub(super) fn take_unused(&mut self) -> Vec<Unused> {
        let mut unused = Vec::new();
        self.0.retain(|uid, copies| {
            let is_spared = copies.iter().all(|(_, fate)| *fate == CopyState::Unused);
            let taken = copies.extract_if(.., |(_, fate)| *fate == CopyState::Unused);
            unused.extend(taken.map(|(time, _)| Unused { uid: uid.clone(), time, is_spared }));
            !is_spared
        });
        unused
    }

    /// Lets the copies from before `time` stay for good.
    pub(crate) fn settle_before(&mut self, time: Timestamp) {
        self.0.retain(|_, copies| {
            copies.retain(|(made, _)| *made >= time);
            !copies.is_empty()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::{Sent::*, *};

    #[test]
    fn a_copy_is_withdrawn_only_if_its_version_cannot_have_been_deleted() {
        // What follows each copy in turn, and which copies are then withdrawn.
        let cases: [(&[&[Sent]], &[i64]); 8] = [
            (&[&[]], &[0]),
            (&[&[Deleted]], &[]),
            (&[&[MaybeDeleted]], &[]),
            (&[&[NotDeleted, FoundGone]], &[]),
            (&[&[NotDeleted], &[Deleted]], &[0]),
            (&[&[MaybeDeleted], &[MaybeDeleted]], &[0]),
            (&[&[MaybeDeleted], &[NotDeleted]], &[1]),
            (&[&[MaybeDeleted], &[FoundGone]], &[]),
        ];
        for (history, withdrawn) in cases {
            let mut copies = Copies::default();
            let uid = Uid::from("a");
            for (second, news) in (0..).zip(history) {
                copies.add(uid.clone(), Timestamp::from_second(second).unwrap());
                news.iter().for_each(|news| copies.record(&uid, *news));
            }
            let unused: Vec<_> =
                copies.take_unused().iter().map(|it| it.time.as_second()).collect();
            assert_eq!(unused, withdrawn, "{history:?}");
        }
    }
}
