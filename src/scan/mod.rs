//! One look at the world by the judge that `run` uses. It lists and reads, and nothing else.

mod discovered;
mod explain;
mod finding;
mod findings;
mod lists;
mod metadata;
mod outcome;
mod overlap;
mod recording;
pub(crate) mod stuck;
mod terminating;

pub(crate) use explain::{Explanation, Search};
pub(crate) use finding::Finding;
pub(crate) use findings::{Extent, Findings, NotExamined, Summary};
pub(crate) use outcome::Outcome;

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, atomic::AtomicUsize},
    time::Duration,
};

use futures::{StreamExt, future::join_all, stream};
use jiff::Timestamp;
use sexton_core::{
    judge::{Doubt, Index, Now, Side, Verdict, brake},
    object::Key,
    rule::CheckedRule,
};

use self::{discovered::Discovered, metadata::Metadata};
use crate::{
    binding::{Binding, any_kind::expand, inspect, ownership},
    source::{Error, Query, Source},
};

const REQUESTS_AT_ONCE: usize = 16;

pub(crate) struct Scanner<'a> {
    pub source: &'a dyn Source,
    pub now: Timestamp,
    pub delete_busy_nodes: bool,
    /// Counts the objects as they are read.
    pub progress: &'a AtomicUsize,
}

/// What one rule has seen.
struct RuleScan {
    binding: Binding,
    index: Index,
    /// The lists of its targets that have not ended.
    lists_to_come: usize,
    /// Of the targets that may have to be shown.
    created: HashMap<Key, Timestamp>,
    metadata: HashMap<Key, Metadata>,
    failed_lists: Vec<(Side, Error)>,
    /// Orphans that could not be looked into any further.
    unreadable: HashMap<Key, Error>,
    /// Orphans that are in use all the same.
    busy: HashMap<Key, String>,
    /// The rule that its findings are shown under: its own, unless they may be another cluster's.
    shown_as: Arc<CheckedRule>,
}

impl Scanner<'_> {
    /// What each of `rules` finds. A rule for `'*'` has an outcome for each kind.
    pub(crate) async fn scan(&self, rules: &[Arc<CheckedRule>]) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.judge(rules, |outcome, _, _| outcomes.push(outcome)).await;
        outcomes
    }

    /// Gives `each` outcome, with what may be a slip in its rule and what the rule has seen.
    async fn judge(
        &self,
        rules: &[Arc<CheckedRule>],
        mut each: impl FnMut(Outcome, Vec<String>, Option<RuleScan>),
    ) {
        let mut partial = Vec::new();
        let with_parts = |rule: &Arc<CheckedRule>| {
            [rule.clone()].into_iter().chain(rule.of_no_cluster().map(Arc::new))
        };
        let rules = Vec::from_iter(rules.iter().flat_map(with_parts));
        let rules = &self.expand(&rules, &mut partial).await;
        partial.into_iter().for_each(|outcome| each(outcome, Vec::new(), None));
        let mut looks = self.look(rules, None).await;
        // As in a sweep, the brake counts what `confirm` has yet to see.
        let mut brakes = brakes(looks.iter_mut().flatten(), self.now);
        for (rule, look) in rules.iter().zip(looks) {
            match look {
                Ok(mut look) => {
                    self.look_closer(&mut look, None).await;
                    let outcome = Outcome::of(&look, brakes.remove(&rule.name), self.now);
                    let warnings = look.warnings(&outcome);
                    each(outcome, warnings, Some(look));
                }
                Err(error) => {
                    let warnings = rule.warnings.iter().map(|it| it.to_string());
                    each(Outcome::unseen(rule, &error), warnings.collect(), None);
                }
            }
        }
    }

    /// Puts a plan for each kind in the place of one for `'*'`, and notes if some are missing.
    async fn expand(
        &self,
        rules: &[Arc<CheckedRule>],
        outcomes: &mut Vec<Outcome>,
    ) -> Vec<Arc<CheckedRule>> {
        if !rules.iter().any(|rule| rule.is_of_any_kind) {
            return rules.to_vec();
        }
        let (found, mut expanded) = (self.source.kinds().await, Vec::new());
        for rule in rules {
            let failure = match &found {
                _ if !rule.kind().is_any() => {
                    expanded.push(rule.clone());
                    continue;
                }
                Ok(found) => {
                    let parts = expand(rule, found);
                    if parts.is_empty() {
                        let error = Error::Absent("no kind is within the rule's reach".into());
                        outcomes.push(Outcome::unseen(rule, &error));
                    }
                    expanded.extend(parts);
                    found.failure.as_ref()
                }
                Err(error) => Some(error),
            };
            let failure =
                failure.map(|it| Error::Unavailable(format!("some kinds are left out: {it}")));
            outcomes.extend(failure.map(|error| Outcome::unseen(rule, &error)));
        }
        expanded
    }

    /// Fills an index for each plan: with all its targets, or with what bears on `only` one.
    async fn look(
        &self,
        rules: &[Arc<CheckedRule>],
        only: Option<&Key>,
    ) -> Vec<Result<RuleScan, Error>> {
        let source = Discovered::new(self.source, rules).await;
        let bindings = join_all(rules.iter().map(|rule| Binding::new(&source, rule))).await;
        let mut looks: Vec<_> = bindings.into_iter().map(|bound| RuleScan::new(bound?)).collect();
        lists::fill(self, looks.iter_mut().flatten(), only).await;
        looks
    }

    /// Asks of the orphans what no list tells: `confirm`, whether they are this cluster's, and
    /// whether they are busy.
    async fn look_closer(&self, look: &mut RuleScan, only: Option<&Key>) {
        let rule = look.binding.rule.clone();
        if rule.target.confirm.is_some() {
            let reads =
                look.orphans(self.now, only).into_iter().map(|key| {
                    let query = look.binding.query(Side::Target, key.namespace());
                    async move {
                        (self.source.read(&Query { whole: true, ..query }, key.name()).await, key)
                    }
                });
            let mut reads = stream::iter(reads).buffer_unordered(REQUESTS_AT_ONCE);
            while let Some((read, key)) = reads.next().await {
                self.count_one();
                match read {
                    Ok(Some(object)) => look.index.put_confirmed(&object),
                    Ok(None) => look.index.remove(Side::Target, &key),
                    Err(error) => drop(look.unreadable.insert(key, error)),
                }
            }
        }
        if rule.kind().is_cloud() {
            self.look_into_the_cloud(look, only).await;
        }
    }

    async fn look_into_the_cloud(&self, look: &mut RuleScan, only: Option<&Key>) {
        let (rule, orphans) = (look.binding.rule.clone(), look.orphans(self.now, only));
        if !orphans.is_empty()
            && rule.why_foreign.as_deref().is_none()
            && let Some(doubt) = ownership::doubt(self.source, &rule).await
        {
            look.shown_as = rule.as_foreign(doubt).into();
        }
        let (source, kind) = (self.source, rule.kind());
        let inspections = orphans.into_iter().filter_map(|key| {
            let mut nodes = look.index.nodes_of(&key, look.index.facts(&key)?);
            nodes.retain(|_| !self.delete_busy_nodes);
            Some(async move { (inspect(source, kind, &key, &nodes, false).await, key) })
        });
        let mut inspections = stream::iter(inspections).buffer_unordered(REQUESTS_AT_ONCE);
        while let Some((inspection, key)) = inspections.next().await {
            match inspection {
                Ok(Ok(_)) => {}
                Ok(Err(busy)) => drop(look.busy.insert(key, busy.reason)),
                Err(error) => drop(look.unreadable.insert(key, error)),
            }
        }
    }

    fn count_one(&self) {
        self.progress.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    }
}

/// Why the brake of each rule would hold, for those where it would.
fn brakes<'a>(
    looks: impl Iterator<Item = &'a mut RuleScan>,
    wall: Timestamp,
) -> HashMap<Arc<str>, String> {
    let mut rules: HashMap<_, (_, Vec<_>, Vec<_>)> = HashMap::new();
    for RuleScan { binding, index, .. } in looks.filter(|look| look.binding.rule.brake.is_some()) {
        let rule = &binding.rule;
        let (_, counts, shares) =
            rules.entry(rule.name.clone()).or_insert((rule.clone(), vec![], vec![]));
        counts.push(index.survey(Now { wall, elapsed: Duration::ZERO }).counts);
        index.judge.marks.take_events();
        shares.push(index.brake_share(&BTreeMap::new()));
    }
    let holds = |(name, (rule, counts, shares)): (_, (Arc<CheckedRule>, Vec<_>, _))| {
        Some((name, brake::why(&rule, shares, counts.into_iter().sum(), 0)?))
    };
    rules.into_iter().filter_map(holds).collect()
}

impl RuleScan {
    /// Fails for a rule that is idle. A kind that is only out of sight makes targets unknown.
    fn new(binding: Binding) -> Result<Self, Error> {
        if let Some(error) = binding.obstacle().filter(Error::is_not_served) {
            return Err(error);
        }
        Ok(Self {
            index: binding.index(),
            lists_to_come: binding.queries(Side::Target).len(),
            shown_as: binding.rule.clone(),
            binding,
            created: HashMap::new(),
            metadata: HashMap::new(),
            failed_lists: Vec::new(),
            unreadable: HashMap::new(),
            busy: HashMap::new(),
        })
    }

    fn orphans(&self, now: Timestamp, only: Option<&Key>) -> Vec<Key> {
        let wanted = self.index.verdicts(now).filter(|(key, _, verdict)| {
            *verdict == Verdict::Orphan && only.is_none_or(|only| only == *key)
        });
        wanted.map(|(key, ..)| key.clone()).collect()
    }

    /// The index's verdict on `key`, unless a closer look at it failed.
    fn settle(&self, key: &Key, verdict: Verdict) -> Verdict {
        match self.unreadable.get(key) {
            Some(error) => Verdict::Unknown(Doubt::Blind(error.to_string().into())),
            None => verdict,
        }
    }
}
