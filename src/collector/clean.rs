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
use tokio::sync::SetOnce;
use tokio_util::sync::CancellationToken;

use super::{
    binding::Binding,
    cache::Cache,
    context::Context,
    kinds::TargetKind,
    owners::Descriptions,
    pace::Pace,
    report::{Action, Report},
    reporter::Reporter,
    term::{Term, sweep_to_the_end},
    world::{Settings, World},
};
use crate::{
    judge::{Identity, Uid, Verdict, why_kept},
    rule::{Kind, Mode, Plan},
    snapshot,
    source::{Error, Query, Source},
    state::{Approval, NodeToRemove, Orders, Signature},
};

/// One object to delete, and the rule that found it. For a rule on `'*'`, the plan for its kind.
#[derive(Clone)]
pub(crate) struct Choice {
    pub plan: Arc<Plan>,
    pub id: Identity,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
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
type Fates = Arc<Mutex<BTreeMap<Uid, Fate>>>;

impl Cleaner {
    /// Gives the fate of each choice, in their order. `progress` hears how many have one so far.
    /// After `stop` no delete is begun, and those in flight are waited for.
    pub(crate) async fn clean(
        self,
        choices: &[Choice],
        stop: &CancellationToken,
        progress: Arc<dyn Fn(usize) + Send + Sync>,
    ) -> Vec<Fate> {
        let mut by_rule: BTreeMap<&str, Vec<&Choice>> = BTreeMap::new();
        choices.iter().for_each(|it| by_rule.entry(&it.plan.name).or_default().push(it));
        let approval = |choices: &[&Choice]| Approval {
            signature: Signature { by: self.approver.clone(), at: Timestamp::UNIX_EPOCH },
            rule_version: choices
                .iter()
                .map(|it| it.plan.version.clone())
                .next()
                .unwrap_or_default(),
            as_of: Timestamp::MAX,
            objects: choices.iter().map(|it| it.id.uid.fingerprint()).collect(),
        };
        let approvals = by_rule.iter().map(|(rule, choices)| (rule.to_string(), approval(choices)));
        let orders = Orders { approvals: approvals.collect(), ..Orders::default() };
        if let Err(error) = Orders::document(&self.world.store).save(&orders).await {
            return vec![Fate::Failed(error.to_string()); choices.len()];
        }

        let mode = if self.dry_run { Mode::Report } else { Mode::Delete };
        let run = Run {
            context: Context {
                snapshot_maker: snapshot::CLEAN.into(),
                ..Context::new(self.world, self.settings)
            },
            mode,
            stop,
            fates: Fates::default(),
            progress,
        };
        let Context { world, searches, slow_lane, .. } = &run.context;
        tokio::select! {
            _ = join_all(by_rule.values().map(|choices| run.clean(choices))) => {}
            never = searches.serve(&*world.source, Pace::new(slow_lane.clone())) => match never {},
        }
        let fates = run.fates.lock();
        choices
            .iter()
            .map(|it| fates.get(&it.id.uid).cloned().unwrap_or(Fate::NotReached))
            .collect()
    }
}

struct Run<'a> {
    context: Context,
    mode: Mode,
    stop: &'a CancellationToken,
    fates: Fates,
    progress: Arc<dyn Fn(usize) + Send + Sync>,
}

impl Run<'_> {
    /// For the choices of one rule.
    async fn clean(&self, choices: &[&Choice]) {
        let pace = Arc::new(Pace::new(self.context.slow_lane.clone()));
        let (kinds, hindrance) = match self.bind(choices, &pace).await {
            Ok(kinds) => {
                let report = self.sweep(&kinds, choices, &pace).await;
                (kinds, report.reason)
            }
            Err(error) => (Vec::new(), error.to_string()),
        };
        let Context { world, settings, clocks, .. } = &self.context;
        let explain = async |Choice { plan, id }: &Choice| {
            let kind = kinds.iter().find(|it| *it.cache.kind() == plan.target.subject.kind)?;
            why_untouched(&*world.source, &kind.cache, id, clocks.now().ok()?.wall).await
        };
        let settle = async |choice: &&Choice| {
            if !self.fates.lock().contains_key(&choice.id.uid) {
                let cause =
                    if hindrance.is_empty() { "it could not be proved" } else { &hindrance };
                let fate = explain(choice).await.unwrap_or_else(|| Fate::Failed(cause.into()));
                self.fates.lock().insert(choice.id.uid.clone(), fate);
            }
        };
        let all = stream::iter(choices).for_each_concurrent(settings.concurrency, settle);
        self.stop.run_until_cancelled(all).await;
    }

    async fn bind(&self, choices: &[&Choice], pace: &Arc<Pace>) -> Result<Vec<TargetKind>, Error> {
        let Context { world, reflectors, .. } = &self.context;
        let plans: BTreeMap<&Kind, &Plan> =
            choices.iter().map(|it| (&it.plan.target.subject.kind, &*it.plan)).collect();
        let mut kinds = Vec::new();
        for plan in plans.into_values() {
            if let Some(why) = plan.why_foreign.as_deref() {
                return Err(Error::Refused(why.into()));
            }
            // Only a watch can tell that a claim was used while its snapshot was taken.
            let cache = if plan.snapshot.is_some() { Cache::new } else { Cache::of_targets };
            let plan = plan.without_waits(self.mode);
            let binding = Binding::new(&*world.source, &plan.into()).await?;
            binding.obstacle().map_or(Ok(()), Err)?;
            let cache = cache(reflectors, &binding, pace, world.clock.clone());
            kinds.push(TargetKind { binding, cache });
        }
        Ok(kinds)
    }

    async fn sweep(&self, kinds: &[TargetKind], choices: &[&Choice], pace: &Pace) -> Report {
        let (context, stop) = (&self.context, self.stop);
        let Some(plan) = kinds.first().map(|kind| &kind.binding.plan) else {
            return Report::default();
        };
        let chosen: BTreeSet<Uid> = choices.iter().map(|it| it.id.uid.clone()).collect();

        let (fates, progress, ours) = (self.fates.clone(), self.progress.clone(), chosen.clone());
        let note = move |id: &Identity, action, reason: &str| {
            if let Some(fate) = fate(action, reason).filter(|_| ours.contains(&id.uid)) {
                let mut fates = fates.lock();
                // A later sweep finds it terminating or gone, which is no news.
                let is_echo = matches!(fate, Fate::Spared(_) | Fate::Gone)
                    && action != Action::Restore
                    && fates.get(&id.uid) == Some(&Fate::Deleted);
                if !is_echo {
                    fates.insert(id.uid.clone(), fate);
                }
                progress(fates.len());
            }
        };
        let reporter = &Reporter::new(plan, &context.world, &context.reports).overheard_by(note);
        let (pulse, state) = (&*context.world.health.register(plan.name.clone()), SetOnce::new());
        let descriptions = &Descriptions::default();
        let term = Term { context, plan, kinds, pace, descriptions, reporter, pulse, stop, state };
        let report = sweep_to_the_end(&term, &chosen).await;
        if let Some(state) = term.state.get() {
            self.note_nodes_left(&state.ledger.lock().nodes);
        }
        report
    }

    /// No later run would remove them, since their machines are gone.
    fn note_nodes_left(&self, nodes: &[NodeToRemove]) {
        let mut fates = self.fates.lock();
        for NodeToRemove { machine, node, .. } in nodes {
            if let Some(fate @ Fate::Deleted) = fates.get_mut(&machine.uid) {
                let left = format!("it was deleted, but its Node {} is left to you", node.key);
                *fate = Fate::Failed(left);
            }
        }
    }
}

fn fate(action: Action, reason: &str) -> Option<Fate> {
    Some(match action {
        Action::Mark | Action::Notice | Action::Snapshot | Action::SnapshotRemoved => return None,
        Action::Delete | Action::Deleting => Fate::Deleted,
        Action::WouldDelete => Fate::WouldBeDeleted,
        Action::Gone => Fate::Gone,
        Action::Unmark | Action::Terminating | Action::Hold | Action::InUse | Action::Backoff => {
            Fate::Spared(reason.into())
        }
        Action::Restore => Fate::Spared(format!("it was deleted and brought back, since {reason}")),
        Action::Needed => Fate::Failed(format!("it was deleted, and is needed: {reason}")),
        Action::Unknown | Action::Unsaved | Action::Contended | Action::Fail => {
            Fate::Failed(reason.into())
        }
    })
}

/// Why a chosen object never came as far as a proof. `None` if it should have.
async fn why_untouched(
    source: &dyn Source,
    cache: &Cache,
    id: &Identity,
    now: Timestamp,
) -> Option<Fate> {
    match cache.verdict(id, now) {
        Some(Verdict::Keep(kept)) => {
            Some(Fate::Spared(why_kept(cache.judge().evidence.plan(), kept)))
        }
        Some(Verdict::Unknown(doubt)) => Some(Fate::Failed(doubt.reason().to_string())),
        Some(Verdict::Orphan) => None,
        None => {
            let query = Query { whole: false, ..Query::new(cache.kind(), id.key.namespace()) };
            match source.read(&query, id.key.name()).await.ok()? {
                None => Some(Fate::Gone),
                Some(object) if object.uid() != id.uid => {
                    Some(Fate::Spared("it was made again since, and is another object".into()))
                }
                Some(_) if cache.judge().evidence.trouble().is_some() => None,
                Some(_) => Some(Fate::Spared("the rule no longer selects it".into())),
            }
        }
    }
}
