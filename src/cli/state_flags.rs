//! Which instance a command reads or steers.

use std::collections::BTreeSet;

use super::rule_flags::dns_label;
use crate::{
    render::failure::Failure,
    source::{Error, cluster::Cluster},
    state::cluster::{StateLocation, Trace, search},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Instance")]
pub(super) struct StateFlags {
    /// Where the operator keeps its state [default: wherever it is found]
    #[arg(long, global = true, env = "SEXTON_STATE_NAMESPACE", value_name = "NAME", value_parser = dns_label)]
    state_namespace: Option<String>,
    /// The operator's --instance, if there are several
    #[arg(long, global = true, env = "SEXTON_INSTANCE", value_name = "NAME", value_parser = dns_label)]
    instance: Option<String>,
}

impl StateFlags {
    pub(super) fn are_given(&self) -> bool {
        self.state_namespace.is_some() || self.instance.is_some()
    }

    /// The one instance that has left any of `traces`.
    pub(super) async fn find(
        &self,
        cluster: &Cluster,
        traces: &[Trace],
    ) -> Result<StateLocation, Failure> {
        self.find_if_any(cluster, traces).await?.ok_or_else(|| {
            let of = self.instance.as_ref().map(|name| format!(" of the instance `{name}`"));
            let within = self.state_namespace.as_ref().map(|name| format!("the namespace {name}"));
            Failure::Failed(format!(
                "found no Sexton state{} in {}; `sexton run` makes it, unless under --dry-run",
                of.unwrap_or_default(),
                within.as_deref().unwrap_or("this cluster"),
            ))
        })
    }

    pub(super) async fn find_if_any(
        &self,
        cluster: &Cluster,
        traces: &[Trace],
    ) -> Result<Option<StateLocation>, Failure> {
        let mut found = BTreeSet::new();
        let mut refusal = None;
        for &trace in traces {
            let namespace = self.state_namespace.as_deref().unwrap_or_default();
            let mut outcome = search(cluster, namespace, trace).await;
            if let (Err(Error::Refused(reason) | Error::Forbidden(reason)), "") =
                (&outcome, namespace)
            {
                refusal.get_or_insert(reason.clone());
                outcome = search(cluster, cluster.api().default_namespace(), trace).await;
            }
            match outcome {
                Ok(more) => found.extend(more),
                Err(Error::Refused(reason) | Error::Forbidden(reason)) => {
                    refusal.get_or_insert(reason);
                }
                Err(error) => return Err(error.into()),
            }
        }
        found.retain(|(_, name)| self.instance.as_ref().is_none_or(|wanted| wanted == name));
        let homes: Vec<StateLocation> = found
            .iter()
            .map(|(namespace, name)| StateLocation::new(cluster, namespace, name))
            .collect();
        match (&homes[..], refusal, &self.state_namespace, &self.instance) {
            ([location], ..) => Ok(Some(location.clone())),
            // Whoever names it in full needs no right to list.
            ([], Some(_), Some(namespace), Some(name)) => {
                Ok(Some(StateLocation::new(cluster, namespace, name)))
            }
            ([], Some(refusal), ..) => Err(Failure::Failed(format!(
                "cannot look for Sexton's state: {refusal}; \
                 or name it with --state-namespace and --instance"
            ))),
            ([], None, ..) => Ok(None),
            (several, ..) => {
                let choices: Vec<String> =
                    several.iter().map(|location| format!("`{}`", location.flags())).collect();
                Err(Failure::Failed(format!(
                    "found the state of several instances; choose with {}",
                    choices.join(" or ")
                )))
            }
        }
    }
}
