//! Verdicts in words, and the keepers behind them.

use jiff::Timestamp;

use super::{Doubt, Facts, Index, Kept, Key, Uid, facts::OwnVerdict};
use crate::rule::{Keeper, Period};

impl Facts {
    pub fn uid(&self) -> &Uid {
        &self.uid
    }

    /// When it is old enough to be an orphan, unless it is spared whatever its age.
    pub fn candidate_from(&self) -> Option<Timestamp> {
        if let OwnVerdict::Candidate(from) = self.own { Some(from) } else { None }
    }
}

impl Index {
    pub fn why_kept(&self, kept: Kept) -> String {
        let plan = &self.plan;
        match kept {
            Kept::ByHand => format!("it has {}=true", super::KEEP),
            Kept::ByWhen => "target.when is false".into(),
            Kept::ByConfirm => "target.confirm is false".into(),
            Kept::ByKeeper(at) => match plan.keepers.get(at) {
                Some(keeper) if keeper.refers() => {
                    format!("a {} refers to it", keeper.subject.kind.name())
                }
                Some(keeper) => format!("its {} exists", keeper.subject.kind.name()),
                None => "it has a keeper".into(),
            },
            Kept::Young if plan.expires.is_some() => "it has not expired".into(),
            Kept::Young => "it is not old enough".into(),
            Kept::Newest => {
                format!("it is among the newest {}", plan.newest.as_ref().map_or(0, |n| n.count))
            }
            Kept::Terminating => "it is being deleted already".into(),
        }
    }

    pub fn why_orphan(&self, key: &Key, facts: &Facts) -> String {
        let plan = &self.plan;
        let named = plan.keepers.iter().enumerate().filter(|(_, keeper)| !keeper.refers());
        let mut reasons: Vec<String> = named
            .map(|(at, keeper)| {
                let (kind, name) = (keeper.subject.kind.name(), facts.link(key, at).name());
                match keeper.when {
                    Some(_) => format!("no {kind} named {name} keeps it"),
                    None => format!("there is no {kind} named {name}"),
                }
            })
            .collect();
        let mut referring: Vec<&str> =
            plan.keepers.iter().filter(|k| k.refers()).map(kind_name).collect();
        referring.dedup();
        match referring.len() {
            0 => {}
            1..=3 => reasons.push(format!("no {} refers to it", referring.join(" or "))),
            _ => reasons.push("nothing refers to it".into()),
        }
        reasons.extend(
            plan.newest.iter().map(|newest| format!("it is not among the newest {}", newest.count)),
        );
        match (&plan.expires, &plan.age, &facts.own) {
            (Some(_), _, OwnVerdict::Candidate(at)) => {
                reasons.push(format!("it expired at {at:.0}"))
            }
            (_, Some(age), _) if reasons.is_empty() => {
                reasons.push(format!("its age is over {}", Period(age.min)))
            }
            _ if reasons.is_empty() => reasons.push("target.when is true".into()),
            _ => {}
        }
        reasons.join(", and ")
    }

    /// The objects of the linked kind at `position` that keep the target, or run on it.
    pub fn linked_to<'a>(
        &'a self,
        position: usize,
        key: &'a Key,
        facts: &'a Facts,
    ) -> impl Iterator<Item = &'a Key> {
        self.linked
            .get(position)
            .into_iter()
            .flat_map(move |keepers| keepers.of(facts.link(key, position)))
    }

    /// Why finding none of those would not prove that there is none.
    pub fn doubt_about(&self, position: usize, key: &Key, facts: &Facts) -> Option<Doubt> {
        self.linked.get(position)?.doubt(facts.link(key, position))
    }

    /// The Nodes that run on the target.
    pub fn nodes_of(&self, key: &Key, facts: &Facts) -> Vec<Key> {
        self.linked_to(self.plan.keepers.len(), key, facts).cloned().collect()
    }
}

fn kind_name(keeper: &Keeper) -> &str {
    keeper.subject.kind.name()
}
