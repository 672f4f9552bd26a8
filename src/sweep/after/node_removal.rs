//! Removes the Node of a cloud machine once the machine is gone.

use futures::{StreamExt, stream};
use sexton_core::object::{Identity, Kind};

use crate::{
    report::{Action, Reporter},
    source::Deletion,
    state::{Error, NodeToRemove},
    sweep::{
        RuleState,
        stages::{Copier, Copies, Deleter, Gate, NodeProof, Prover, Sent},
    },
};

const ATTEMPTS: usize = 3;

pub(crate) struct NodeRemoval<'a> {
    pub state: &'a RuleState,
    pub gate: Gate<'a>,
    pub prover: Prover<'a>,
    pub copier: Copier<'a>,
    pub deleter: Deleter<'a>,
    pub reporter: &'a Reporter,
    pub concurrency: usize,
}

impl NodeRemoval<'_> {
    /// Goes through the Nodes in the ledger. Those that must wait stay there.
    pub(crate) async fn run(&self, is_being_deleted: impl Fn(&Identity) -> bool) {
        let mut nodes = self.state.ledger.lock().nodes.clone();
        nodes.retain(|noted| !is_being_deleted(&noted.machine));
        if nodes.is_empty() || self.gate.closed().is_some() {
            return;
        }
        let removals =
            stream::iter(nodes).for_each_concurrent(self.concurrency, |noted| async move {
                let mut copies = Copies::default();
                match self.remove(&noted, &mut copies).await {
                    Ok(true) => self.state.ledger.lock().nodes.retain(|other| *other != noted),
                    Ok(false) => {}
                    Err(error) => self.tell(&noted.node, Action::Fail, &error.to_string()),
                }
                self.copier.withdraw_unused(&mut copies).await;
            });
        // Without fresh orders nothing is sent, and the Nodes wait for the next sweep.
        let _ = self.gate.during(removals).await;
    }

    /// True if there is nothing more to do about it.
    async fn remove(&self, noted: &NodeToRemove, copies: &mut Copies) -> Result<bool, Error> {
        for _ in 0..ATTEMPTS {
            let Some(proof) = self.gate.unless_stopped(self.prover.prove_node(noted)).await else {
                return Ok(false);
            };
            let proved = match proof? {
                NodeProof::Proved(proved) => proved,
                NodeProof::NodeIsGone => {
                    copies.record(&noted.node.uid, Sent::FoundGone);
                    return Ok(true);
                }
                NodeProof::Spared => return Ok(true),
                NodeProof::TooEarly => return Ok(false),
                NodeProof::Busy(reason) => {
                    self.reporter.tell(
                        self.prover.cache.kind(),
                        &noted.machine,
                        Action::Hold,
                        &reason,
                    );
                    return Ok(false);
                }
            };
            let reason = proved.reason().to_owned();
            let copied = self.copier.copy_node(proved, copies).await?;
            let outcome = self.deleter.delete_node(&copied).await;
            copies.record(&noted.node.uid, Sent::from(&outcome));
            match outcome? {
                Deletion::Conflict => continue,
                Deletion::Withheld => return Ok(false),
                Deletion::AlreadyGone => self.tell(&noted.node, Action::Gone, &reason),
                Deletion::Done | Deletion::Started(_) => {
                    self.tell(&noted.node, Action::Delete, &reason)
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn tell(&self, node: &Identity, action: Action, reason: &str) {
        self.reporter.tell(&Kind::core("Node"), node, action, reason);
    }
}
