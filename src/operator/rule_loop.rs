//! The life of one rule: wait for its kinds, watch them, and sweep while this process leads.

use std::{sync::Arc, time::Duration};

use futures::future::join_all;
use sexton_core::rule::CheckedRule;
use tokio::{sync::SetOnce, time::sleep};
use tokio_util::sync::CancellationToken;

use super::schedule::serve;
use crate::{
    binding::{Binding, CpuBudget, any_kind::bind_kinds},
    cache::{Cache, TargetKind, any_spent},
    notice::{Descriptions, DigestFeed},
    report::Reporter,
    source::Backoff,
    state::{self, Marks, State, journal::Secrets},
    sweep::{Context, Term},
    telemetry::Heartbeat,
};

const SHORTEST_POLL: Duration = Duration::from_secs(1);
const AFTER_A_CRASH: Duration = Duration::from_secs(1);
const LONGEST_POLL: Duration = Duration::from_secs(30);

pub(crate) async fn run(context: &Context, rule: &Arc<CheckedRule>, stop: &CancellationToken) {
    let Context { world, settings, reflectors, .. } = context;
    let heartbeat = &*world.health.register(rule.name.clone());
    let descriptions = &Arc::new(Descriptions::default());
    let digests = settings.owners.notifier.clone().map(|notifier| {
        Arc::new(DigestFeed {
            rule: rule.name.clone(),
            takes_snapshots: rule.snapshot.is_some(),
            notifier,
            descriptions: descriptions.clone(),
            clock: world.clock.clone(),
            journal_flags: settings.journal_flags(),
            secrets: settings.secrets.unwrap_or(Secrets::Omit),
        }) as _
    });
    let reporter = &Reporter::new(rule, world, &context.reports, digests);
    let budget = &Arc::new(CpuBudget::new(context.slow_lane.clone()));
    rule.warnings.iter().for_each(|warning| reporter.warn(warning));
    while let Some(bindings) =
        stop.run_until_cancelled(bind(context, rule, reporter, heartbeat)).await
    {
        // The caches outlast a term, and with them the keepers that they have seen.
        let with_cache = |binding: Binding| {
            binding.warnings().for_each(|warning| reporter.warn(warning));
            TargetKind {
                cache: Cache::new(reflectors, &binding, budget, world.clock.clone()),
                binding,
            }
        };
        let kinds = &bindings.into_iter().map(with_cache).collect::<Vec<_>>();
        loop {
            let stand_by = async {
                join_all(kinds.iter().map(|kind| kind.cache.settle())).await;
                heartbeat.set_ready();
                if !world.leadership.is_held() {
                    world.metrics.clear_rule(&rule.name);
                    heartbeat.rest(None);
                }
                world.leadership.gained().await;
            };
            tokio::select! {
                biased;
                () = stop.cancelled() => return,
                () = any_spent(kinds) => break,
                () = stand_by => {}
            }
            // All else that was in memory goes with the term: another leader may come between.
            let state = SetOnce::new();
            let term = Term {
                context,
                rule,
                kinds,
                budget,
                descriptions,
                reporter,
                heartbeat,
                stop,
                state,
            };
            tokio::select! {
                biased;
                () = world.leadership.lost() => {}
                () = serve(&term) => break,
            }
        }
        if budget.is_slow() {
            reporter.tell_slow();
        } else if let Some(reason) = kinds.iter().find_map(|kind| kind.cache.crash()) {
            reporter.tell_state(State::Blind, &reason);
            stop.run_until_cancelled(sleep(AFTER_A_CRASH)).await;
        }
    }
}

/// Returns when all that the rule needs is served. Until then nothing is watched for it.
async fn bind(
    context: &Context,
    rule: &Arc<CheckedRule>,
    reporter: &Reporter,
    heartbeat: &Heartbeat,
) -> Vec<Binding> {
    let poll = rule.interval.clamp(SHORTEST_POLL, LONGEST_POLL);
    let mut backoff = Backoff::up_to(poll);
    let mut has_no_marks = false;
    loop {
        heartbeat.rest(Some(poll));
        let error = match bind_kinds(&*context.world.source, rule).await {
            Ok((bindings, failure)) => {
                failure
                    .iter()
                    .for_each(|it| reporter.warn(format!("some kinds are left out: {it}")));
                return bindings;
            }
            Err(error) => error,
        };
        let (state, wait) = if error.is_not_served() {
            (State::Idle, poll)
        } else {
            (State::Blind, backoff.next_wait())
        };
        reporter.tell_state(state, &error.to_string());
        // A rule that is in trouble says so in its own state, and must not hold up a rollout.
        if context.clocks.now().is_ok() || state == State::Idle {
            heartbeat.set_ready();
        }
        if state == State::Idle && !has_no_marks && context.world.leadership.is_held() {
            has_no_marks = drop_marks(context, rule).await.is_ok();
        }
        tracing::debug!(rule = &*rule.name, action = "wait", "waiting for the rule's kinds");
        sleep(wait).await;
    }
}

/// Keepers go with their CRD, and the grace that followed must not count when it is back.
async fn drop_marks(context: &Context, rule: &CheckedRule) -> Result<(), state::Error> {
    let mut marks = Marks::document(&context.world.store, &rule.name);
    marks.load().await?;
    marks.save_or_remove(None).await
}
