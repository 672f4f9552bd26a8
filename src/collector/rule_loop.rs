//! The life of one rule: wait for its kinds, watch them, and sweep while this process leads.

use std::{sync::Arc, time::Duration};

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::{binding::Binding, context::Context, duty::Duty, view::View, voice::Voice};
use crate::{
    rule::Plan,
    source::Backoff,
    state::{self, Marks, State},
    telemetry::Pulse,
};

const SHORTEST_POLL: Duration = Duration::from_secs(1);
const LONGEST_POLL: Duration = Duration::from_secs(30);

pub async fn run(context: &Arc<Context>, plan: &Arc<Plan>, stop: &CancellationToken) {
    let pulse = context.world.health.register(plan.name.clone());
    let voice = Voice::new(context, plan);
    let leadership = &context.world.leadership;
    while let Some(binding) = stop.run_until_cancelled(bind(context, plan, &voice, &pulse)).await {
        let view = Arc::new(View::new(binding.index(), context.world.clock.clone()));
        let watched = binding.feeds().filter(|(_, query)| !query.kind.is_cloud());
        let _subscription = context.watches.subscribe(&view, watched);
        // The view outlasts a term, and with it the keepers that it has seen.
        loop {
            let stand_by = async {
                view.settle().await;
                pulse.set_ready();
                if !leadership.is_held() {
                    context.world.metrics.clear_rule(&plan.name);
                    pulse.rest(None);
                }
                leadership.gained().await;
            };
            tokio::select! {
                biased;
                () = stop.cancelled() => return,
                () = view.loss_of_a_kind() => break,
                () = stand_by => {}
            }
            // All else that was in memory goes with the term: another leader may come between.
            let duty = Duty::new(context, &binding, &view, &voice, &pulse, stop);
            tokio::select! {
                biased;
                () = leadership.lost() => {}
                () = duty.serve() => break,
            }
        }
    }
}

/// Returns when all that the rule needs is served. Until then nothing is watched for it.
async fn bind(context: &Context, plan: &Arc<Plan>, voice: &Voice, pulse: &Pulse) -> Binding {
    let poll = plan.interval.clamp(SHORTEST_POLL, LONGEST_POLL);
    let (mut backoff, mut has_no_marks) = (Backoff::up_to(poll), false);
    loop {
        pulse.rest(Some(poll));
        let error = match Binding::new(&*context.world.source, plan).await {
            Ok(binding) => match binding.obstacle() {
                None => return binding,
                Some(error) => error,
            },
            Err(error) => error,
        };
        let (state, wait) = if error.is_not_served() {
            (State::Idle, poll)
        } else {
            (State::Blind, backoff.next_wait())
        };
        voice.tell_state(state, &error.to_string());
        // A rule that is in trouble says so in its own state, and must not hold up a rollout.
        if context.now().is_ok() || state == State::Idle {
            pulse.set_ready();
        }
        if state == State::Idle && !has_no_marks && context.world.leadership.is_held() {
            has_no_marks = drop_marks(context, plan).await.is_ok();
        }
        tracing::debug!(rule = &*plan.name, action = "wait", "waiting for the rule's kinds");
        sleep(wait).await;
    }
}

/// Keepers go with their CRD, and the grace that followed must not count when it is back.
async fn drop_marks(context: &Context, plan: &Plan) -> Result<(), state::Error> {
    let mut marks = Marks::document(&context.world.store, &plan.name);
    marks.load().await?;
    marks.save_or_remove(None).await
}
