//! The only place that deletes. It accepts nothing but a proof with a copy.

use std::sync::OnceLock;

use sexton_core::{
    object::Kind,
    rule::{CheckedRule, Propagation},
};

use super::{Copied, Gate, Proved, Snapshotted, prove::ProvedNode};
use crate::source::{Clocks, Delete, Deletion, Error, Source};

#[derive(Clone, Copy)]
pub(crate) struct Deleter<'a> {
    pub source: &'a dyn Source,
    pub rule: &'a CheckedRule,
    pub gate: Gate<'a>,
    pub clocks: &'a Clocks,
}

impl Deleter<'_> {
    pub(crate) async fn delete(
        &self,
        proved: &Proved<'_, Copied<Snapshotted>>,
    ) -> Result<Deletion, Error> {
        if let Some(snapshot) = proved.target().inner().snapshot() {
            if !self.gate.is_open() || !proved.stands() {
                return Ok(Deletion::Withheld);
            }
            let used = snapshot.put_to_use(self.source, self.clocks.now()?.wall).await;
            used.map_err(|error| {
                Error::Refused(format!("nothing is deleted without its snapshot: {error}"))
            })?;
        }
        let request = Delete {
            kind: self.rule.kind(),
            id: proved.id(),
            version: proved.target().as_ref().version(),
            propagation: self.rule.propagation,
            grace_period_seconds: self.rule.grace_period_seconds,
        };
        self.send(&request, || proved.stands()).await
    }

    pub(crate) async fn delete_node(&self, copied: &Copied<ProvedNode>) -> Result<Deletion, Error> {
        let node = copied.inner();
        let request = Delete {
            kind: &Kind::core("Node"),
            id: &node.object().identity(),
            version: node.object().version(),
            propagation: Propagation::Background,
            grace_period_seconds: None,
        };
        self.send(&request, || node.stands()).await
    }

    /// Sends one delete, if its proof stands and the gate is open when all waiting is over.
    async fn send(
        &self,
        request: &Delete<'_>,
        proof_stands: impl Fn() -> bool + Sync,
    ) -> Result<Deletion, Error> {
        let may_go = || self.gate.is_open() && proof_stands();
        if !may_go() {
            return Ok(Deletion::Withheld);
        }
        let in_flight = OnceLock::new();
        let permit = || may_go().then(|| in_flight.get_or_init(|| self.gate.enter())).is_some();
        #[expect(clippy::disallowed_methods, reason = "this is the one place")]
        let mut delete = self.source.delete(request, &permit);
        // At a stop, one that is still waiting for its turn is dropped; one in flight may finish.
        match self.gate.unless_stopped(&mut delete).await {
            Some(outcome) => outcome,
            None if in_flight.get().is_some() => delete.await,
            None => Ok(Deletion::Withheld),
        }
    }
}
