//! A rule that has been checked: defaults filled in, expressions compiled.

mod check;

use std::{sync::Arc, time::Duration};

pub use check::Invalid;

use super::{Mode, Namespaces, Propagation, Scope, Selector, Subject, Warmup, expr::Expr};

#[derive(Debug)]
pub struct Plan {
    pub name: Arc<str>,
    /// Changes with anything that bears on the rule. Marks and approvals belong to one version.
    pub version: String,
    pub description: String,
    /// `Report` under `--dry-run`, whatever the rule says.
    pub mode: Mode,
    pub interval: Duration,
    pub warmup: Option<Warmup>,
    pub grace: Duration,
    pub target: Target,
    pub age: Option<Age>,
    pub expires: Option<Expr>,
    pub keepers: Vec<Keeper>,
    pub newest: Option<Newest>,
    /// The Nodes that run on the targets. They are found like keepers, but keep nothing.
    pub node: Option<Keeper>,
    pub propagation: Propagation,
    pub grace_period_seconds: Option<u32>,
    pub brake: Option<Brake>,
}

#[derive(Debug)]
pub struct Target {
    pub subject: Subject,
    pub selector: Selector,
    pub field_selector: Option<String>,
    pub namespaces: Namespaces,
    pub when: Option<Expr>,
    pub confirm: Option<Expr>,
    pub key: Option<Expr>,
}

#[derive(Debug)]
pub struct Age {
    pub min: Duration,
    pub since: Option<Expr>,
}

#[derive(Debug)]
pub struct Keeper {
    pub subject: Subject,
    pub link: Link,
    pub when: Option<Expr>,
    pub optional: bool,
}

/// Which of the two names the other.
#[derive(Debug)]
pub enum Link {
    Named(Expr),
    Refers { targets: Expr, key: Option<Expr> },
}

#[derive(Debug)]
pub struct Newest {
    pub count: usize,
    pub group_by: Option<Expr>,
    pub order_by: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brake {
    pub count: u32,
    pub percent: u32,
    pub max: Option<u32>,
    pub none_kept: bool,
}

impl Plan {
    /// The keepers, and then the Nodes: all that is linked to the targets.
    pub fn linked(&self) -> impl Iterator<Item = &Keeper> {
        self.keepers.iter().chain(&self.node)
    }

    /// Whether a keeper can come to need a target without touching it.
    pub fn looks_again(&self) -> bool {
        self.keepers.iter().any(Keeper::refers)
    }

    /// The time to wait after `sweeps` successful sweeps.
    pub fn interval_after(&self, sweeps: u32) -> Duration {
        match self.warmup {
            Some(warmup) if sweeps < warmup.sweeps => warmup.interval.0,
            _ => self.interval,
        }
    }

    /// Whether the expressions that run on cached targets read more than metadata.
    pub fn reads_whole_targets(&self) -> bool {
        let since = self.age.iter().flat_map(|age| &age.since);
        let ranks = self.newest.iter().flat_map(|n| n.group_by.iter().chain(&n.order_by));
        let links = self.keepers.iter().filter_map(|keeper| match &keeper.link {
            Link::Named(name) => Some(name),
            Link::Refers { key, .. } => key.as_ref(),
        });
        let own = [&self.target.when, &self.target.key, &self.expires].into_iter().flatten();
        own.chain(since).chain(ranks).chain(links).any(Expr::reads_beyond_metadata)
    }

    /// Where to look for targets: in these namespaces, or with `None` in the whole cluster.
    /// An empty list means that the rule has nothing within its reach.
    pub fn target_namespaces(&self, scope: Scope) -> Option<Vec<String>> {
        let listed = self.target.namespaces.listed()?;
        match scope {
            Scope::Namespaced => Some(listed),
            // A Namespace counts as being in itself.
            Scope::Cluster if self.target.subject.kind.is_core("Namespace") => None,
            Scope::Cluster => Some(Vec::new()),
        }
    }

    /// Where to look for a keeper. It is everywhere, unless no keeper elsewhere could matter.
    pub fn keeper_namespaces(
        &self,
        keeper: &Keeper,
        own: Scope,
        target: Scope,
    ) -> Option<Vec<String>> {
        keeper.is_local(own, target).then(|| self.target.namespaces.listed()).flatten()
    }
}

impl Keeper {
    pub fn refers(&self) -> bool {
        matches!(self.link, Link::Refers { .. })
    }

    /// Whether it keeps only targets of its own namespace.
    pub fn is_local(&self, own: Scope, target: Scope) -> bool {
        let (Link::Named(expr) | Link::Refers { targets: expr, .. }) = &self.link;
        own == Scope::Namespaced && target == Scope::Namespaced && expr.gives_only_names()
    }

    /// Whether the expressions that run on it read more than metadata.
    pub fn is_read_whole(&self) -> bool {
        let refers = match &self.link {
            Link::Refers { targets, .. } => Some(targets),
            Link::Named(_) => None,
        };
        self.when.iter().chain(refers).any(Expr::reads_beyond_metadata)
    }
}
