//! The operator's term: sweeps on the rule's interval, and the work that goes on between them.

use std::{collections::BTreeMap, convert::Infallible, future::pending, time::Duration};

use futures::future::{FutureExt, OptionFuture, join_all, select_all};
use tokio::time::{Instant, sleep, sleep_until};

use super::upcoming::Overview;
use crate::{
    cache::{Cache, any_spent, are_outdated},
    notice::Announcer,
    report::{Report, SweepRecorder},
    source::Backoff,
    state::State,
    sweep::{Context, SweepMemory, Term},
};

/// Between two writes of marks that keepers have cleared.
const BETWEEN_UNMARKS: Duration = Duration::from_millis(200);

/// Returns when the rule is stopped, or must be bound to its kinds afresh.
pub(crate) async fn serve(term: &Term<'_>) {
    tokio::select! {
        biased;
        () = sweep_on_schedule(term) => {}
        (never, ..) = select_all(term.caches().map(|it| report_unmarks(term, it).boxed())) => match never {},
        never = look_again(term) => match never {},
        never = announce(term) => match never {},
        never = term.keep_watching() => match never {},
    }
    // Even if the kind is back so soon that the rule is never idle.
    for cache in term.caches().filter(|cache| cache.has_lost_a_kind()) {
        cache.judge().marks.inherit(BTreeMap::new());
    }
    let _ = term.save_marks().await;
}

async fn sweep_on_schedule(term: &Term<'_>) {
    let (rule, Some(first)) = (term.rule, term.caches().next()) else { return };
    let mut memory: Vec<_> = term.kinds.iter().map(|_| SweepMemory::default()).collect();
    let mut backoff = Backoff::up_to(rule.interval);
    let mut successes = 0_u32;
    loop {
        term.heartbeat.beat();
        let started = Instant::now();
        let mut recorder = SweepRecorder::new(term.reporter, first, term.heartbeat);
        if term.stop.run_until_cancelled(prepare(term, &mut recorder.report)).await.is_none() {
            return;
        }
        if let Err(error) = term.sweep(|_| true, &mut memory, &mut recorder).await {
            recorder.report.interrupt(State::Blind, error);
        }
        term.stop.run_until_cancelled(term.discard_snapshots(|_| true, &mut recorder)).await;
        term.stop.run_until_cancelled(look_ahead(term, &mut recorder.report)).await;
        let report = term.conclude(recorder, started).await;

        successes = successes.saturating_add((!report.was_blind).into());
        let mut wait = rule.interval_after(successes);
        if report.is_unfinished {
            wait = wait.min(backoff.next_wait() * 4);
        } else {
            backoff.reset();
        }
        let ripe = report.next_ripe.map(|ripe| term.context.clocks.instant(ripe));
        let next = ripe.into_iter().fold(Instant::now() + wait, Instant::min);
        term.heartbeat.rest(Some(wait));
        if !rest_until(term, next, &report, &mut memory).await {
            return;
        }
    }
}

/// Reads what a sweep needs and no watch brings.
async fn prepare(term: &Term<'_>, report: &mut Report) {
    join_all(term.caches().map(Cache::relist)).await;
    if let Err(error) = term.load_state().await {
        report.interrupt(State::Held, error);
    }
    if let Ok(now) = term.context.clocks.now() {
        join_all(term.caches().map(|it| it.search(&term.context.searches, now.wall))).await;
    }
    report.orders = term.context.orders.current();
}

/// Says what is still marked after a sweep, and what that waits for.
async fn look_ahead(term: &Term<'_>, report: &mut Report) {
    let Context { world, settings, clocks, .. } = term.context;
    term.describe().await;
    if let Some((state, now)) = term.state.get().zip(clocks.now().ok()) {
        let Term { rule, descriptions, .. } = *term;
        let overview =
            Overview { rule, caches: term.caches().collect(), state, descriptions, settings, now };
        overview.publish(&world.metrics, report).await;
    }
}

/// False if there is to be no other sweep.
async fn rest_until(
    term: &Term<'_>,
    next: Instant,
    last: &Report,
    memory: &mut [SweepMemory],
) -> bool {
    let was_in_sync = !last.was_out_of_sync;
    let mut orders = term.context.orders.subscribe();
    let mut suspension = term.context.suspension.subscribe();
    let notices = term.state.get().and_then(|state| state.notices.as_ref());
    loop {
        let operations = memory.iter_mut().map(|it| it.operations.finished().boxed());
        let in_sync =
            term.caches().map(|cache| cache.until(|it| it.evidence.watch_trouble().is_none()));
        let (finished, at) = tokio::select! {
            biased;
            () = term.stop.cancelled() => return false,
            () = any_spent(term.kinds) => return false,
            (finished, at, _) = select_all(operations) => (finished, at),
            () = async { drop(orders.wait_for(|orders| *orders != last.orders).await) } => break,
            _ = suspension.changed() => break,
            Some(()) = OptionFuture::from(notices.map(|it| it.changed.notified())) => break,
            _ = join_all(in_sync), if !was_in_sync => break,
            () = sleep_until(next) => break,
        };
        let pipeline = term.state.get().and_then(|state| term.pipelines(state).nth(at));
        if let Some((pipeline, memory)) = pipeline.zip(memory.get_mut(at)) {
            pipeline.finish(finished, memory, term.reporter).await;
        }
    }
    let is_still_bound = async {
        if was_in_sync {
            join_all(term.caches().map(Cache::settle)).await;
        }
        !term.caches().any(Cache::is_spent)
            && !are_outdated(&*term.context.world.source, term.rule, term.kinds).await
    };
    term.stop.run_until_cancelled(is_still_bound).await.unwrap_or(false)
}

/// A mark that a keeper clears between sweeps must not come back with a restart.
async fn report_unmarks(term: &Term<'_>, cache: &Cache) -> Infallible {
    loop {
        cache.until(|judge| judge.marks.has_events()).await;
        let events = cache.judge().marks.take_events();
        for (id, event) in &events {
            term.reporter.tell_mark_event(cache.kind(), id, event);
        }
        // The next sweep saves them again, and reports a failure.
        let _ = term.save_marks().await;
        sleep(BETWEEN_UNMARKS).await;
    }
}

async fn look_again(term: &Term<'_>) -> Infallible {
    let looks = term.looks(term.state.wait().await);
    select_all(looks.map(|look| async move { look.run().await }.boxed())).await.0
}

async fn announce(term: &Term<'_>) -> Infallible {
    let Context { world, settings, clocks, .. } = term.context;
    let Some(notices) = &term.state.wait().await.notices else { return pending().await };
    let Term { rule, descriptions, reporter, .. } = *term;
    let announcer = Announcer {
        rule,
        caches: term.caches().collect(),
        notices,
        descriptions,
        source: &*world.source,
        clocks,
        windows: &settings.windows,
        notifier: settings.owners.notifier.as_deref(),
        reporter,
    };
    announcer.run().await
}
