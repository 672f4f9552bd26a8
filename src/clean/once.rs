//! The term of `clean`: it sweeps what a person has chosen, and ends.

use std::{collections::BTreeSet, time::Duration};

use futures::future::join_all;
use jiff::Timestamp;
use sexton_core::{judge::Due, object::Uid, rule::Mode};
use tokio::time::{Instant, sleep_until, timeout};

use crate::{
    cache::Cache,
    report::{Report, SweepRecorder},
    snapshot::LONGEST_GAP,
    state::State,
    sweep::{SweepMemory, Term},
};

const BETWEEN_SWEEPS: Duration = Duration::from_millis(500);
const TIME_TO_TIDY: Duration = Duration::from_secs(20);

/// Sweeps the `chosen` targets and no others, until none waits for its turn or its snapshot.
pub(crate) async fn sweep_to_the_end(term: &Term<'_>, chosen: &BTreeSet<Uid>) -> Report {
    let mut memory: Vec<_> = term.kinds.iter().map(|_| SweepMemory::default()).collect();
    let sweeps = async {
        let mut report = sweep_once(term, chosen, Timestamp::MAX, &mut memory).await;
        // What is marked anew after this has been in use since it was chosen.
        let marked_by = term.context.clocks.now().map_or(Timestamp::MIN, |now| now.wall);
        let mut left = std::mem::take(&mut report.deferred);
        let mut last_sight = Instant::now();
        while !left.is_empty() {
            let ripe = report.next_ripe.map(|ripe| term.context.clocks.instant(ripe));
            let next = ripe.unwrap_or(Instant::now()).max(Instant::now() + BETWEEN_SWEEPS);
            if term.stop.run_until_cancelled(sleep_until(next)).await.is_none() {
                break;
            }
            last_sight = if report.was_blind { last_sight } else { Instant::now() };
            report = sweep_once(term, &left, marked_by, &mut memory).await;
            if !report.was_blind || last_sight.elapsed() > LONGEST_GAP {
                left = std::mem::take(&mut report.deferred);
            }
        }
        report
    };
    let report = tokio::select! {
        report = sweeps => report,
        never = term.keep_watching() => match never {},
    };
    if let Some(discarder) = term.discarder() {
        // What stays is listed by `sexton snapshots`, and expires.
        let _ = timeout(TIME_TO_TIDY, discarder.abandon(|uid| chosen.contains(uid))).await;
    }
    report
}

/// It waits for the clouds, and looks again.
async fn sweep_once(
    term: &Term<'_>,
    chosen: &BTreeSet<Uid>,
    marked_by: Timestamp,
    memory: &mut [SweepMemory],
) -> Report {
    let Some(first) = term.caches().next() else { return Report::default() };
    let started = Instant::now();
    let mut recorder = SweepRecorder::new(term.reporter, first, term.heartbeat);
    let prepare = async {
        join_all(term.caches().map(Cache::relist)).await;
        if term.rule.snapshot.is_some() {
            first.settle().await;
        }
        term.load_state().await
    };
    match term.stop.run_until_cancelled(prepare).await {
        Some(Ok(())) => recorder.report.orders = term.context.orders.current(),
        Some(Err(error)) => recorder.report.interrupt(State::Held, error),
        None => return recorder.report,
    }
    let is_chosen = |due: &Due| chosen.contains(&due.id.uid) && due.since <= marked_by;
    if let Err(error) = term.sweep(is_chosen, memory, &mut recorder).await {
        recorder.report.interrupt(State::Blind, error);
    }
    if let Some(state) = term.state.get().filter(|_| term.rule.mode == Mode::Delete) {
        let afterwards = async {
            for (pipeline, memory) in term.pipelines(state).zip(memory) {
                while memory.operations.len() > 0 {
                    pipeline
                        .finish(memory.operations.finished().await, memory, term.reporter)
                        .await;
                }
            }
            if recorder.report.deleted + recorder.report.failed > 0 {
                join_all(term.looks(state).map(async |look| look.once().await)).await;
            }
            term.discard_snapshots(|uid| chosen.contains(uid), &mut recorder).await;
        };
        term.stop.run_until_cancelled(afterwards).await;
    }
    term.conclude(recorder, started).await
}
