//! Deletes, once, the objects that a person has chosen.
//!
//! There is no second way to a delete here. Each rule gets a term like the operator's, in
//! which the person's yes stands in for the grace and the brake. Nothing is
//! watched, unless a snapshot is taken, and no state is left but the journal.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use futures::{StreamExt, future::join_all, stream};
use jiff::Timestamp;
use parking_lot::Mutex;
use sexton_core::{
    judge::{Verdict, why_kept},
    object::{Identity, Kind, Uid},
    rule::{CheckedRule, Mode},
};
use tokio::sync::SetOnce;
use tokio_util::sync::CancellationToken;

use super::once::sweep_to_the_end;
use crate::{
    binding::{Binding, CpuBudget},
    cache::{Cache, TargetKind},
    notice::Descriptions,
    report::{Action, Report, Reporter},
    snapshot,
    source::{Error, Query, Source},
    state::{Approval, NodeToRemove, Orders, Signature},
    sweep::{Context, Settings, Term},
    world::World,
};

/// One object to delete, and the rule that found it. For a rule on `'*'`, the plan for its kind.
#[derive(Clone)]
pub(crate) struct Choice {
    pub rule: Arc<CheckedRule>,
    pub id: Identity,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Deleted,
    /// It is proved to be an orphan, and this is a dry run.
    WouldBeDeleted,
    /// Someone else deleted it first.
    Gone,
    /// It is no longer the orphan that was chosen, for this reason.
    Spared(String),
    Failed(String),
    /// The run was stopped first.
    NotReached,
}

pub(crate) struct Cleaner {
    /// Its store should be one in memory.
    pub world: World,
    pub settings: Settings,
    /// Who has said yes, for the journal.
    pub approver: String,
    pub dry_run: bool,
}

/// The fates so far, by uid.
type Outcomes = Arc<Mutex<BTreeMap<Uid, Outcome>>>;

impl Cleaner {
    /// Gives the fate of each choice, in their order. `progress` hears how many have one so far.
    /// After `stop` no delete is begun, and those in flight are waited for.
    pub(crate) async fn clean(
        self,
        choices: &[Choice],
        stop: &CancellationToken,
        progress: Arc<dyn Fn(usize) + Send + Sync>,
    ) -> Vec<Outcome> {
        let mut by_rule: BTreeMap<&str, Vec<&Choice>> = BTreeMap::new();
        choices.iter().for_each(|it| by_rule.entry(&it.rule.name).or_default().push(it));
        let approval = |choices: &[&Choice]| Approval {
            signature: Signature { by: self.approver.clone(), at: Timestamp::UNIX_EPOCH },
            rule_version: choices
                .iter()
                .map(|it| it.rule.version.clone())
                .next()
                .unwrap_or_default(),
            as_of: Timestamp::MAX,
            objects: choices.iter().map(|it| it.id.uid.fingerprint()).collect(),
        };
        let approvals = by_rule.iter().map(|(rule, choices)| (rule.to_string(), approval(choices)));
        let orders = Orders { approvals: approvals.collect(), ..Orders::default() };
        if let Err(error) = Orders::document(&self.world.store).save(&orders).await {
            return vec![Outcome::Failed(error.to_string()); choices.len()];
        }

        let mode = if self.dry_run { Mode::Report } else { Mode::Delete };
        let run = Run {
            context: Context {
                snapshot_maker: snapshot::CLEAN.into(),
                ..Context::new(self.world, self.settings)
            },
            mode,
            stop,
            outcomes: Outcomes::default(),
            progress,
        };
        let Context { world, searches, slow_lane, .. } = &run.context;
        tokio::select! {
            _ = join_all(by_rule.values().map(|choices| run.clean(choices))) => {}
            never = searches.serve(&*world.source, CpuBudget::new(slow_lane.clone())) => match never {},
        }
        let outcomes = run.outcomes.lock();
        choices
            .iter()
            .map(|it| outcomes.get(&it.id.uid).cloned().unwrap_or(Outcome::NotReached))
            .collect()
    }
}

struct Run<'a> {
    context: Context,
    mode: Mode,
    stop: &'a CancellationToken,
    outcomes: Outcomes,
    progress: Arc<dyn Fn(usize) + Send + Sync>,
}

impl Run<'_> {
    /// For the choices of one rule.
    async fn clean(&self, choices: &[&Choice]) {
        let budget = Arc::new(CpuBudget::new(self.context.slow_lane.clone()));
        let (kinds, hindrance) = match self.bind(choices, &budget).await {
            Ok(kinds) => {
                let report = self.sweep(&kinds, choices, &budget).await;
                (kinds, report.reason)
            }
            Err(error) => (Vec::new(), error.to_string()),
        };
        let Context { world, settings, clocks, .. } = &self.context;
        let explain = async |Choice { rule, id }: &Choice| {
            let kind = kinds.iter().find(|it| *it.cache.kind() == rule.target.subject.kind)?;
            why_untouched(&*world.source, &kind.cache, id, clocks.now().ok()?.wall).await
        };
        let settle = async |choice: &&Choice| {
            if !self.outcomes.lock().contains_key(&choice.id.uid) {
                let cause =
                    if hindrance.is_empty() { "it could not be proved" } else { &hindrance };
                let outcome =
                    explain(choice).await.unwrap_or_else(|| Outcome::Failed(cause.into()));
                self.outcomes.lock().insert(choice.id.uid.clone(), outcome);
            }
        };
        let all = stream::iter(choices).for_each_concurrent(settings.concurrency, settle);
        self.stop.run_until_cancelled(all).await;
    }

    async fn bind(
        &self,
        choices: &[&Choice],
        budget: &Arc<CpuBudget>,
    ) -> Result<Vec<TargetKind>, Error> {
        let Context { world, reflectors, .. } = &self.context;
        let rules: BTreeMap<&Kind, &CheckedRule> =
            choices.iter().map(|it| (it.rule.kind(), &*it.rule)).collect();
        let mut kinds = Vec::new();
        for rule in rules.into_values() {
            if let Some(why) = rule.why_foreign.as_deref() {
                return Err(Error::Refused(why.into()));
            }
            // Only a watch can tell that a claim was used while its snapshot was taken.
            let cache = if rule.snapshot.is_some() { Cache::new } else { Cache::of_targets };
            let rule = rule.without_waits(self.mode);
            let binding = Binding::new(&*world.source, &rule.into()).await?;
            binding.obstacle().map_or(Ok(()), Err)?;
            let cache = cache(reflectors, &binding, budget, world.clock.clone());
            kinds.push(TargetKind { binding, cache });
        }
        Ok(kinds)
    }

    async fn sweep(&self, kinds: &[TargetKind], choices: &[&Choice], budget: &CpuBudget) -> Report {
        let (context, stop) = (&self.context, self.stop);
        let Some(rule) = kinds.first().map(|kind| &kind.binding.rule) else {
            return Report::default();
        };
        let chosen: BTreeSet<Uid> = choices.iter().map(|it| it.id.uid.clone()).collect();

        let (outcomes, progress, ours) =
            (self.outcomes.clone(), self.progress.clone(), chosen.clone());
        let note = move |id: &Identity, action, reason: &str| {
            if let Some(outcome) = outcome(action, reason).filter(|_| ours.contains(&id.uid)) {
                let mut outcomes = outcomes.lock();
                // A later sweep finds it terminating or gone, which is no news.
                let is_echo = matches!(outcome, Outcome::Spared(_) | Outcome::Gone)
                    && action != Action::Restore
                    && outcomes.get(&id.uid) == Some(&Outcome::Deleted);
                if !is_echo {
                    outcomes.insert(id.uid.clone(), outcome);
                }
                progress(outcomes.len());
            }
        };
        let reporter = &Reporter::new(rule, &context.world, &context.reports).overheard_by(note);
        let (heartbeat, state) =
            (&*context.world.health.register(rule.name.clone()), SetOnce::new());
        let descriptions = &Descriptions::default();
        let term =
            Term { context, rule, kinds, budget, descriptions, reporter, heartbeat, stop, state };
        let report = sweep_to_the_end(&term, &chosen).await;
        if let Some(state) = term.state.get() {
            self.note_nodes_left(&state.ledger.lock().nodes);
        }
        report
    }

    /// No later run would remove them, since their machines are gone.
    fn note_nodes_left(&self, nodes: &[NodeToRemove]) {
        let mut outcomes = self.outcomes.lock();
        for NodeToRemove { machine, node, .. } in nodes {
            if let Some(outcome @ Outcome::Deleted) = outcomes.get_mut(&machine.uid) {
                let left = format!("it was deleted, but its Node {} is left to you", node.key);
                *outcome = Outcome::Failed(left);
            }
        }
    }
}

fn outcome(action: Action, reason: &str) -> Option<Outcome> {
    Some(match action {
        Action::Mark | Action::Notice | Action::Snapshot | Action::SnapshotRemoved => return None,
        Action::Delete | Action::Deleting => Outcome::Deleted,
        Action::WouldDelete => Outcome::WouldBeDeleted,
        Action::Gone => Outcome::Gone,
        Action::Unmark | Action::Terminating | Action::Hold | Action::InUse | Action::Backoff => {
            Outcome::Spared(reason.into())
        }
        Action::Restore => {
            Outcome::Spared(format!("it was deleted and brought back, since {reason}"))
        }
        Action::Needed => Outcome::Failed(format!("it was deleted, and is needed: {reason}")),
        Action::Unknown | Action::Unsaved | Action::Contended | Action::Fail => {
            Outcome::Failed(reason.into())
        }
    })
}

/// Why a chosen object never came as far as a proof. `None` if it should have.
async fn why_untouched(
    source: &dyn Source,
    cache: &Cache,
    id: &Identity,
    now: Timestamp,
) -> Option<Outcome> {
    match cache.verdict(id, now) {
        Some(Verdict::Keep(kept)) => {
            Some(Outcome::Spared(why_kept(cache.judge().evidence.rule(), kept)))
        }
        Some(Verdict::Unknown(doubt)) => Some(Outcome::Failed(doubt.reason().to_string())),
        Some(Verdict::Orphan) => None,
        None => {
            let query = Query { whole: false, ..Query::new(cache.kind(), id.key.namespace()) };
            match source.read(&query, id.key.name()).await.ok()? {
                None => Some(Outcome::Gone),
                Some(object) if object.uid() != id.uid => {
                    Some(Outcome::Spared("it was made again since, and is another object".into()))
                }
                Some(_) if cache.judge().evidence.trouble().is_some() => None,
                Some(_) => Some(Outcome::Spared("the rule no longer selects it".into())),
            }
        }
    }
}
