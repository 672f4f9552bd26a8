//! A *term* is one rule's time under one leadership. It loads the rule's state, and hands each
//! stage of a sweep what it needs. When to sweep is decided by [`serve`] or [`sweep_to_the_end`].

mod once;
mod schedule;

use std::{convert::Infallible, future::pending, sync::Arc};

pub(super) use once::sweep_to_the_end;
pub(super) use schedule::serve;
use tokio::{sync::SetOnce, time::Instant};
use tokio_util::sync::CancellationToken;

use super::{
    after::{LookAgain, NodeRemoval},
    cache::Cache,
    context::Context,
    kinds::TargetKind,
    live::LiveReads,
    owners::Descriptions,
    pace::Pace,
    report::Report,
    reporter::Reporter,
    rule_state::RuleState,
    snapshots::Discarder,
    stages::{Clearance, Copier, Deleter, Gate, NoticeCheck, Prover, Saver, TargetReader},
    sweep::{MOST_OPERATIONS, Memory, Pipeline, Sender, Sweep},
    tally::Tally,
};
use crate::{
    judge::{Due, Uid},
    rule::{Mode, Plan},
    snapshot::Origin,
    source,
    state::{Error, State},
    telemetry::Pulse,
};

pub(crate) struct Term<'a> {
    pub context: &'a Context,
    pub plan: &'a Arc<Plan>,
    /// There is at least one.
    pub kinds: &'a [TargetKind],
    pub pace: &'a Pace,
    pub descriptions: &'a Descriptions,
    pub reporter: &'a Reporter,
    pub pulse: &'a Pulse,
    pub stop: &'a CancellationToken,
    /// Empty until the first sweep that can read it.
    pub state: SetOnce<RuleState>,
}

impl<'a> Term<'a> {
    fn caches(&self) -> impl Iterator<Item = &'a Cache> + use<'a> {
        self.kinds.iter().map(|kind| &kind.cache)
    }

    async fn load_state(&self) -> Result<(), Error> {
        let Context { world, clocks, orders, loads, snapshot_maker, .. } = self.context;
        if !self.state.initialized() {
            let _turn = loads.acquire().await;
            let kinds: Vec<_> = self.kinds.iter().map(|kind| &*kind.binding.plan).collect();
            let (journal, now) = (world.journal.as_ref(), clocks.now()?);
            let (state, marks) =
                RuleState::load(self.plan, &kinds, &world.store, journal, snapshot_maker, now)
                    .await?;
            self.caches().for_each(|cache| cache.judge().marks.inherit(marks.clone()));
            let _ = self.state.set(state);
        }
        if orders.current().is_none() { orders.freshen().await } else { Ok(()) }
    }

    async fn sweep<'s>(
        &'s self,
        is_wanted: impl Fn(&Due) -> bool,
        memory: &mut [Memory],
        tally: &mut Tally<'s>,
    ) -> Result<(), source::Error> {
        let now = self.context.clocks.now()?;
        let surveys: Vec<_> = self.caches().map(|cache| cache.survey(now)).collect();
        self.note_findings(tally);
        let report = &mut tally.report;
        report.counts = surveys.iter().map(|survey| survey.counts).sum();
        report.next_ripe = surveys.iter().filter_map(|survey| survey.next_ripe).min();
        for cache in self.caches() {
            report.was_out_of_sync |= !cache.is_in_sync();
            let mut judge = cache.judge();
            if let Some(trouble) = judge.evidence.trouble() {
                report.hinder(State::Blind, trouble);
            }
            // A stored mark does not say its kind. If a kind that is out of sight kept them all,
            // it would bring back those that other kinds have cleared.
            if self.kinds.len() > 1 {
                judge.marks.disinherit(None);
            }
        }
        if let Some((state, orders)) = self.state.get().zip(report.orders.clone()) {
            // Owners must be known before their objects go.
            if state.notices.is_some() || self.context.options.notifier.is_some() {
                self.stop.run_until_cancelled(self.describe()).await;
            }
            state.notices.iter().for_each(|notices| notices.surveyed.send_replace(()));
            let notice =
                NoticeCheck { notices: state.notices.as_ref(), descriptions: self.descriptions };
            let (plan, steering_flags) = (self.plan, &self.context.settings.steering_flags);
            let clearance =
                Clearance { plan, caches: self.caches().collect(), state, steering_flags };
            let sweep = Sweep {
                plan,
                state,
                notice,
                clearance,
                pipelines: self.pipelines(state).collect(),
            };
            let due = surveys
                .into_iter()
                .map(|it| it.due.into_iter().filter(&is_wanted).collect())
                .collect();
            sweep.run(due, (&orders, now), memory, tally).await;
        }
        Ok(())
    }

    async fn describe(&self) {
        let Context { world, options, .. } = self.context;
        self.descriptions.refresh(self.kinds, &*world.source, &options.method).await;
    }

    async fn keep_watching(&self) -> Infallible {
        match self.state.wait().await.snapshots.as_ref().zip(self.caches().next()) {
            Some((snapshots, cache)) => {
                snapshots.coverage.keep_up(cache, &self.context.clocks).await
            }
            None => pending().await,
        }
    }

    fn discarder(&self) -> Option<Discarder<'_>> {
        Some(Discarder {
            snapshots: self.state.get()?.snapshots.as_ref()?,
            source: &*self.context.world.source,
            cache: self.caches().next()?,
            interval: self.plan.interval,
            may_remove: self.gate(self.plan).closed().is_none(),
        })
    }

    async fn discard_snapshots(&self, is_ours: impl Fn(&Uid) -> bool, tally: &mut Tally<'_>) {
        if let Some((discarder, now)) = self.discarder().zip(self.context.clocks.now().ok()) {
            discarder.run(is_ours, now, tally).await;
        }
    }

    fn note_findings<'s>(&'s self, tally: &mut Tally<'s>) {
        for cache in self.caches() {
            tally.turn_to(cache);
            tally.note_findings();
        }
    }

    async fn conclude<'s>(&'s self, mut tally: Tally<'s>, started: Instant) -> Report {
        self.note_findings(&mut tally);
        let mut report = tally.report;
        if let Err(error) = self.save_marks().await {
            report.interrupt(State::Held, error);
        }
        // What hinders one kind alone matters only while that kind has orphans.
        let with_marks =
            self.kinds.iter().filter(|it| it.cache.judge().marks.iter().next().is_some());
        for plan in with_marks.map(|kind| &kind.binding.plan).chain([self.plan]) {
            let hindrance = match plan.mode {
                Mode::Delete => self.gate(plan).explanation(),
                Mode::Report => self.gate(plan).suspended().map(|reason| (State::Held, reason)),
            };
            hindrance.into_iter().for_each(|(state, reason)| report.hinder(state, reason));
        }
        if let Some(journal) = self.state.get().and_then(|state| state.journal.as_ref()) {
            self.reporter.journal_size(journal.lock().await.size());
        }
        if self.pace.is_slow() {
            self.reporter.tell_slow();
        }
        self.reporter.conclude(&report, started.elapsed());
        report
    }

    async fn save_marks(&self) -> Result<(), Error> {
        match self.state.get().filter(|_| self.context.world.leadership.is_held()) {
            Some(state) => {
                state
                    .save_marks(|| self.caches().flat_map(|it| it.judge().marks.times()).collect())
                    .await
            }
            None => Ok(()),
        }
    }

    fn looks<'s>(&'s self, state: &'s RuleState) -> impl Iterator<Item = LookAgain<'s>> {
        self.kinds.iter().zip(&state.recent_deletes).map(|(kind, deletes)| {
            let (cache, live, journal) = (&kind.cache, self.live(kind), state.journal.as_ref());
            LookAgain { deletes, cache, live, journal, reporter: self.reporter }
        })
    }

    fn gate(&self, plan: &'a Plan) -> Gate<'a> {
        let Context { world, settings, options, orders, suspension, .. } = self.context;
        let (windows, clock, leadership) = (&options.windows, &*world.clock, &world.leadership);
        Gate { plan, settings, windows, clock, stop: self.stop, leadership, orders, suspension }
    }

    fn live(&self, TargetKind { binding, cache }: &'a TargetKind) -> LiveReads<'a> {
        let Context { world, settings, searches, .. } = self.context;
        let (source, concurrency) = (&*world.source, settings.concurrency);
        LiveReads { source, binding, cache, searches, pace: self.pace, concurrency }
    }

    fn pipelines<'s>(&'s self, state: &'s RuleState) -> impl Iterator<Item = Pipeline<'s>> {
        let Self {
            context: Context { settings, clocks, register, snapshot_maker, .. },
            reporter,
            ..
        } = *self;
        let (concurrency, delete_busy_nodes) = (settings.concurrency, settings.delete_busy_nodes);
        self.kinds.iter().zip(&state.recent_deletes).map(move |(kind, recent_deletes)| {
            let (plan, cache) = (&*kind.binding.plan, &kind.cache);
            let (gate, live) = (self.gate(plan), self.live(kind));
            let at_once = if cache.kind().is_cloud() { MOST_OPERATIONS } else { concurrency };
            let copier = Copier { plan, state, clocks, secrets: settings.secrets };
            let prover = Prover { live, cache, clocks, delete_busy_nodes };
            let (source, maker) = (live.source, snapshot_maker.as_str());
            let deleter = Deleter { source, plan, gate, clocks };
            let origin = plan.snapshot.as_ref().map(|spec| Origin { maker, plan, spec });
            let snapshots = state.snapshots.as_ref().zip(origin);
            Pipeline {
                plan,
                cache,
                state,
                gate,
                reader: TargetReader { live, cache, clocks, delete_busy_nodes },
                saver: Saver { snapshots, register, source, cache, clocks, gate },
                copier,
                prover,
                sender: Sender { deleter, cache, state, recent_deletes, clocks, at_once },
                nodes: NodeRemoval { state, gate, prover, copier, deleter, reporter, concurrency },
            }
        })
    }
}
