//! Which instance a command reads or steers.

use std::collections::BTreeSet;

use super::{Failure, rule_flags::dns_label};
use crate::{
    source::{Error, cluster::Cluster},
    state::cluster::{Home, Trace, search},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Instance")]
pub struct StateFlags {
    /// Where the operator keeps its state [default: wherever it is found]
    #[arg(long, global = true, env = "SEXTON_STATE_NAMESPACE", value_name = "NAME", value_parser = dns_label)]
    state_namespace: Option<String>,
    /// The operator's --instance, if there are several
    #[arg(long, global = true, env = "SEXTON_INSTANCE", value_name = "NAME", value_parser = dns_label)]
    instance: Option<String>,
}

impl StateFlags {
    /// The one instance that has left any of `traces`.
    pub async fn find(&self, cluster: &Cluster, traces: &[Trace]) -> Result<Home, Failure> {
        let (mut found, mut refusal) = (BTreeSet::new(), None);
        for &trace in traces {
            let namespace = self.state_namespace.as_deref().unwrap_or_default();
            let mut outcome = search(cluster, namespace, trace).await;
            if let (Err(Error::Refused(reason)), "") = (&outcome, namespace) {
                refusal.get_or_insert(reason.clone());
                outcome = search(cluster, cluster.api().default_namespace(), trace).await;
            }
            match outcome {
                Ok(more) => found.extend(more),
                Err(Error::Refused(reason)) => drop(refusal.get_or_insert(reason)),
                Err(error) => return Err(error.into()),
            }
        }
        found.retain(|(_, name)| self.instance.as_ref().is_none_or(|wanted| wanted == name));
        let homes: Vec<Home> =
            found.iter().map(|(namespace, name)| Home::new(cluster, namespace, name)).collect();
        match (&homes[..], refusal, &self.state_namespace, &self.instance) {
            ([home], ..) => Ok(home.clone()),
            // Whoever names it in full needs no right to list.
            ([], Some(_), Some(namespace), Some(name)) => Ok(Home::new(cluster, namespace, name)),
            ([], Some(refusal), ..) => Err(Failure::Failed(format!(
                "cannot look for Sexton's state: {refusal}; \
                 or name it with --state-namespace and --instance"
            ))),
            ([], None, namespace, name) => {
                let of = name.as_ref().map(|name| format!(" of the instance `{name}`"));
                let within = namespace.as_ref().map(|name| format!("the namespace {name}"));
                Err(Failure::Failed(format!(
                    "found no Sexton state{} in {}; `sexton run` makes it, unless under --dry-run",
                    of.unwrap_or_default(),
                    within.as_deref().unwrap_or("this cluster"),
                )))
            }
            (several, ..) => {
                let choices: Vec<String> =
                    several.iter().map(|home| format!("`{}`", flags_for(home))).collect();
                Err(Failure::Failed(format!(
                    "found the state of several instances; choose with {}",
                    choices.join(" or ")
                )))
            }
        }
    }
}

/// The flags with which a command finds just this instance.
pub fn flags_for(home: &Home) -> String {
    format!("--state-namespace {} --instance {}", home.namespace, home.instance)
}
