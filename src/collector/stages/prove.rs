//! The last read of the keepers: the cache only nominated.

use std::time::Duration;

use futures::{StreamExt, stream};
use tokio::time::{Instant, timeout_at};

use super::read::Read;
use crate::{
    collector::{
        duty::Duty,
        live::{DEADLINE, timed_out},
        nodes::inspect_nodes,
        report::Action,
        sweep::Sweep,
    },
    judge::{Doubt, Identity, Index, Verdict},
    state::State,
};

/// How long after the keepers' last read a delete may be begun.
const GOOD_FOR: Duration = Duration::from_secs(10);

/// An orphan by live reads alone.
pub struct Proved<T> {
    target: T,
    reason: String,
    /// The Nodes that run on it.
    nodes: Vec<Identity>,
    /// What the cache said before the reads began.
    standing: u64,
    expires: Instant,
}

impl<T: AsRef<Read>> Proved<T> {
    pub fn id(&self) -> &Identity {
        self.target.as_ref().id()
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }

    pub(super) fn nodes(&self) -> &[Identity] {
        &self.nodes
    }

    pub(super) fn target(&self) -> &T {
        &self.target
    }

    pub(super) fn into_parts(self) -> (T, String) {
        (self.target, self.reason)
    }

    /// Whether it is still in time, no keeper has turned up in the cache, and no watch has broken.
    pub(super) fn stands(&self, duty: &Duty<'_>) -> bool {
        Instant::now() < self.expires && standing(duty, self.id()) == Some(self.standing)
    }
}

fn standing(duty: &Duty<'_>, id: &Identity) -> Option<u64> {
    duty.view.index().standing(id, duty.context.now().ok()?.wall)
}

impl Sweep<'_> {
    /// Takes from `left` as many as one round of reads can cover, and gives the orphans among them.
    pub async fn prove<T: AsRef<Read> + Send + Sync>(
        &mut self,
        left: &mut Vec<T>,
    ) -> Vec<Proved<T>> {
        let duty = self.duty;
        duty.pulse.beat();
        let round = duty.round_size(
            left.iter().map(|target| (&target.as_ref().id().key, &target.as_ref().facts)),
        );
        let mut targets = Vec::new();
        for target in left.drain(..round) {
            match standing(duty, target.as_ref().id()) {
                Some(standing) => targets.push((target, standing)),
                None => self.report.is_unfinished |= duty.view.index().trouble().is_some(),
            }
        }
        if targets.is_empty() {
            return Vec::new();
        }
        let deadline = Instant::now() + DEADLINE;
        let wanted: Vec<_> = targets
            .iter()
            .map(|(target, _)| (&target.as_ref().id().key, &target.as_ref().facts))
            .collect();
        let Some(live) = duty.stop.run_until_cancelled(duty.read_keepers(&wanted, deadline)).await
        else {
            return Vec::new();
        };
        let now = match duty.context.now() {
            Ok(now) => now.wall,
            Err(error) => {
                self.report.interrupt(State::Blind, error);
                return Vec::new();
            }
        };
        targets.retain(|(target, _)| {
            let read = target.as_ref();
            self.apply_live_verdict(read.id(), live.verdict(&read.id().key, &read.facts, now))
        });
        let idle = duty.stop.run_until_cancelled(self.without_busy(targets, &live, deadline)).await;
        // The deadline binds even a process that was stopped while the replies came.
        let expires = Instant::now().min(deadline) + GOOD_FOR;
        let proved = |(target, standing, nodes): (T, u64, _)| {
            let reason = live.why_orphan(&target.as_ref().id().key, &target.as_ref().facts);
            Proved { target, reason, nodes, standing, expires }
        };
        idle.into_iter().flatten().map(proved).collect()
    }

    /// Leaves out the machines that run someone's work, and gives the Nodes of the others.
    async fn without_busy<T: AsRef<Read> + Send + Sync>(
        &mut self,
        targets: Vec<(T, u64)>,
        live: &Index,
        deadline: Instant,
    ) -> Vec<(T, u64, Vec<Identity>)> {
        let Duty { source, context, .. } = self.duty;
        let inspect = |(target, standing): (T, u64)| async move {
            let nodes = live.nodes_of(&target.as_ref().id().key, &target.as_ref().facts);
            let found = timeout_at(
                deadline,
                inspect_nodes(*source, &nodes, context.settings.delete_busy_nodes),
            )
            .await;
            (target, standing, found.unwrap_or_else(|_| Err(timed_out())))
        };
        let inspections: Vec<_> = targets.into_iter().map(inspect).collect();
        let (mut inspected, mut idle) =
            (stream::iter(inspections).buffered(context.settings.concurrency), Vec::new());
        while let Some((target, standing, found)) = inspected.next().await {
            let id = target.as_ref().id();
            match found {
                Ok(Ok(nodes)) => idle.push((target, standing, nodes)),
                Ok(Err(busy)) => self.note(id, Action::Hold, &busy),
                Err(error) => {
                    _ = self.apply_live_verdict(
                        id,
                        Verdict::Unknown(Doubt::Particular(error.to_string().into())),
                    )
                }
            }
        }
        idle
    }
}
