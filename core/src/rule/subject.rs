//! A kind as a rule names it.

use crate::object::{CLUSTER_SCOPED, Kind, Scope};

/// A kind, with what the rule says about it.
#[derive(Clone, Debug)]
pub struct Subject {
    pub kind: Kind,
    /// These two are for when there is no cluster to ask.
    pub(super) resource: Option<String>,
    pub(super) scope: Option<Scope>,
}

impl Subject {
    pub fn new(kind: Kind) -> Self {
        Self { kind, resource: None, scope: None }
    }

    /// The plural: as the rule gives it, or by the rules of English. Requests never rely on it.
    pub fn likely_resource(&self) -> String {
        self.resource.clone().unwrap_or_else(|| self.kind.likely_resource())
    }

    pub fn stated_scope(&self) -> Option<Scope> {
        self.scope
    }

    /// The scope: as the rule gives it, or as Kubernetes has it. Requests never rely on it.
    pub fn likely_scope(&self) -> Scope {
        let group = self.kind.group();
        let built_in = (group.is_empty() || group.ends_with(".k8s.io"))
            && CLUSTER_SCOPED.contains(self.kind.name()).unwrap_or_default();
        let guess =
            if built_in || self.kind.is_cloud() { Scope::Cluster } else { Scope::Namespaced };
        self.scope.unwrap_or(guess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_plurals_and_scopes() {
        for (group, kind, resource, scope) in [
            ("", "Node", "nodes", Scope::Cluster),
            ("longhorn.io", "Node", "nodes", Scope::Namespaced),
            ("", "Endpoints", "endpoints", Scope::Namespaced),
            ("storage.k8s.io", "StorageClass", "storageclasses", Scope::Cluster),
            ("networking.k8s.io", "NetworkPolicy", "networkpolicies", Scope::Namespaced),
            ("gateway.networking.k8s.io", "Gateway", "gateways", Scope::Namespaced),
        ] {
            let subject = Subject::new(Kind::new(group, kind));
            assert_eq!(
                (subject.likely_resource().as_str(), subject.likely_scope()),
                (resource, scope)
            );
        }
    }
}
