//! Starts, replaces and stops the rules' loops, and does the leader's chores.

use std::{
    collections::BTreeMap, convert::Infallible, panic::AssertUnwindSafe, sync::Arc, time::Duration,
};

use futures::{FutureExt, future::OptionFuture};
use sexton_core::rule::CheckedRule;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use super::{pause_timer, rule_loop, status_writer::StatusWriter};
use crate::{
    binding::CpuBudget,
    operator::{RuleObjects, Rules},
    retention::expire_volumes,
    snapshot::Expiry,
    source::Backoff,
    state::{Deliveries, Held, Leadership, Marks, RuleReport, State, Upcoming},
    sweep::{Context, Settings},
    world::World,
};

/// Longer than the timeout of a DELETE in flight.
const TIME_TO_STOP: Duration = Duration::from_secs(35);
const TIME_TO_STORE: Duration = Duration::from_secs(2);
const AFTER_A_CRASH: Duration = Duration::from_secs(10);

pub struct Operator(Context);

struct Supervisor(Arc<Context>);

struct Running {
    /// The rule's version, or what is wrong; `None` once the rule is removed.
    what: Option<Result<String, String>>,
    stop: CancellationToken,
    task: AbortOnDropHandle<()>,
}

impl Operator {
    pub fn new(world: World, settings: Settings) -> Self {
        Self(Context::new(world, settings))
    }

    /// Runs the `fixed` rules, and those of the Rule `objects` as they come and go.
    pub(crate) async fn run_with(
        self,
        fixed: Rules,
        objects: Option<RuleObjects>,
        stop: CancellationToken,
    ) {
        let (rules, current_rules) = watch::channel(fixed);
        let reports = self.0.reports.subscribe();
        let suspension = self.0.suspension.clone();
        let publish = |current, suspended| {
            suspension.send_if_modified(|old| std::mem::replace(old, suspended) != *old);
            rules.send_replace(current);
        };
        let work = self.run(current_rules, stop);
        let Some(objects) = objects else { return work.await };
        tokio::select! {
            () = work => {}
            never = objects.run(publish, reports) => match never {},
        }
    }

    /// Runs `rules` as they change, until `stop`. Then no delete is begun, and this returns when
    /// those in flight have ended. Dropping the future ends everything at once.
    pub async fn run(self, rules: watch::Receiver<Rules>, stop: CancellationToken) {
        Supervisor(Arc::new(self.0)).run(rules, stop).await;
    }
}

impl Supervisor {
    async fn run(self, mut rules: watch::Receiver<Rules>, stop: CancellationToken) {
        let Context { world, settings, searches, slow_lane, .. } = &*self.0;
        let mut running = BTreeMap::new();
        let supervise = async {
            loop {
                self.reconcile(&mut running, &rules.borrow_and_update(), &stop);
                tokio::select! {
                    biased;
                    () = stop.cancelled() => break,
                    Ok(()) = rules.changed() => {}
                }
            }
            let tasks =
                std::mem::take(&mut running).into_values().map(|running: Running| running.task);
            let _ = timeout(TIME_TO_STOP, futures::future::join_all(tasks)).await;
            if let Some(notifier) =
                settings.owners.notifier.as_ref().filter(|_| world.leadership.is_held())
            {
                let _ = timeout(TIME_TO_STORE, notifier.save(&world.store)).await;
            }
        };
        tokio::select! {
            biased;
            () = supervise => {}
            never = self.lead() => match never {},
            never = searches.serve(&*world.source, CpuBudget::new(slow_lane.clone())) => match never {},
        }
    }

    fn reconcile(
        &self,
        running: &mut BTreeMap<String, Running>,
        rules: &Rules,
        stop: &CancellationToken,
    ) {
        self.0.names.send_if_modified(|names| {
            let are_new = !names.iter().eq(rules.keys());
            *names = rules.keys().cloned().collect();
            are_new
        });
        running.retain(|_, running| running.what.is_some() || !running.task.is_finished());
        let names: Vec<String> = running.keys().chain(rules.keys()).cloned().collect();
        for name in names {
            let rule = rules.get(&name).cloned();
            let what = rule
                .as_ref()
                .map(|rule| rule.as_ref().map(|rule| rule.version.clone()).map_err(String::clone));
            if running.get(&name).map(|running| &running.what) == Some(&what) {
                continue;
            }
            let before = running.remove(&name).inspect(|before| before.stop.cancel());
            let context = self.0.clone();
            let stop = stop.child_token();
            let task =
                tokio::spawn(replace_loop(context, name.clone(), before, rule, stop.clone()));
            running.insert(name, Running { what, stop, task: AbortOnDropHandle::new(task) });
        }
    }

    async fn lead(&self) -> Infallible {
        let Context { world, settings, clocks, orders, names, reports, locations, .. } = &*self.0;
        let World { leadership, metrics, .. } = world;
        let identity = &*settings.identity;
        loop {
            if !leadership.is_held() {
                metrics.leader(false);
                tracing::info!(action = "standby", identity, "standing by");
                tokio::select! {
                    biased;
                    () = leadership.gained() => {}
                    never = orders.remember_as_they_change() => match never {},
                }
            }
            metrics.leader(true);
            if !matches!(leadership, Leadership::Unopposed) {
                tracing::info!(action = "lead", identity, "leading");
            }
            let status = StatusWriter {
                world,
                settings,
                orders,
                names: names.subscribe(),
                reports: reports.subscribe(),
            };
            let expiry = Expiry { locations, source: &*world.source, clocks, orders, leadership };
            let volumes = OptionFuture::from(
                (!settings.is_dry_run)
                    .then(|| expire_volumes(&*world.source, clocks, orders, &self.0.retained)),
            );
            let messages = OptionFuture::from(
                settings.owners.notifier.as_ref().map(|it| it.run(&world.store)),
            );
            tokio::select! {
                biased;
                () = leadership.lost() => {}
                never = status.run() => match never {},
                never = expire_journal(&self.0) => match never {},
                never = expiry.run(), if !settings.is_dry_run => match never {},
                Some(never) = volumes => match never {},
                never = pause_timer::run(&world.store, orders, clocks) => match never {},
                Some(never) = messages => match never {},
            }
            if let Some(notifier) = &settings.owners.notifier {
                notifier.hand_over().await;
            }
        }
    }
}

/// Waits for the loop `before` to end, so that a rule never has two, and then takes its place.
async fn replace_loop(
    context: Arc<Context>,
    name: String,
    before: Option<Running>,
    rule: Option<Result<Arc<CheckedRule>, String>>,
    stop: CancellationToken,
) {
    let World { metrics, store, leadership, .. } = &context.world;
    if let Some(before) = before {
        let _ = before.task.await;
    }
    match rule {
        Some(Ok(rule)) => {
            let run = || AssertUnwindSafe(rule_loop::run(&context, &rule, &stop)).catch_unwind();
            while run().await.is_err() {
                tracing::error!(rule = name, action = "fail", "the rule's loop has crashed");
                stop.run_until_cancelled(sleep(AFTER_A_CRASH)).await;
            }
            return;
        }
        Some(Err(reason)) => {
            tracing::warn!(
                rule = name,
                action = "invalid",
                reason,
                "the rule is invalid, and does not run"
            );
            metrics.remove_rule(&name);
            metrics.rule_state(&name, State::Invalid.as_str());
            let report = RuleReport { state: State::Invalid, reason, ..RuleReport::default() };
            context.reports.send_modify(|all| drop(all.insert(name.clone(), report)));
        }
        None => {
            tracing::info!(rule = name, action = "remove", "the rule is removed");
            metrics.remove_rule(&name);
            context.reports.send_modify(|all| drop(all.remove(&name)));
        }
    }
    if leadership.is_held() {
        let _turn = context.loads.acquire().await;
        // Only tidiness: these belong to a version of the rule that will not run again.
        let _ = store.remove(Marks::document(store, &name).name()).await;
        let _ = store.remove(Held::document(store, &name).name()).await;
        let _ = store.remove(Upcoming::document(store, &name).name()).await;
        let _ = store.remove(Deliveries::document(store, &name).name()).await;
    }
}

/// For all rules, also those that no longer run.
async fn expire_journal(context: &Context) -> Infallible {
    let Some(journal) = &context.world.journal else { return std::future::pending().await };
    let mut backoff = Backoff::up_to(Duration::from_secs(60 * 60));
    loop {
        // A journal that cannot be read is reported by the rules that need it.
        let next = match context.clocks.now() {
            Ok(now) => journal.expire(now.wall).await.ok(),
            Err(_) => None,
        };
        sleep(next.map_or_else(|| backoff.next_wait(), |next| next + Duration::from_secs(60)))
            .await;
    }
}
