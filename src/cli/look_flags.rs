//! What `scan` and `explain` look at, and with which rules.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use clap::{Arg, ValueHint};
use futures::{TryStreamExt, future::join_all};
use jiff::Timestamp;
use sexton_core::{
    object::{Kind, Namespaces, Object},
    rule::{CheckedRule, Overrides, Rule, admit},
};

use super::{
    cloud_flags::CloudFlags,
    cluster_flags::{ClusterFlags, server_time},
    failure::Failure,
    output,
    rule_flags::{RuleFlags, Unasked, warn_of},
    terminal::with_progress,
};
use crate::{
    binding::Binding,
    scan::{Extent, Outcome, Scanner},
    source::{Dump, Error, Query, Source, cluster::Cluster},
};

/// They are accepted, so that `run`'s flags can be pasted, but change no finding.
const FOR_RUN: [&str; 7] =
    ["interval", "grace", "notice", "snapshot", "mode", "dry-run", "delete-busy-nodes"];

fn hide_if_for_run(flag: Arg) -> Arg {
    if flag.get_long().is_some_and(|name| FOR_RUN.contains(&name)) { flag.hide(true) } else { flag }
}

#[derive(clap::Args)]
#[command(mut_args = hide_if_for_run)]
pub(super) struct LookFlags {
    /// Judge saved manifests instead of a cluster; `-` is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub from: Vec<PathBuf>,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub clouds: CloudFlags,
}

/// Where the objects are.
pub(super) enum Input {
    Cluster(Cluster),
    Files(Dump),
}

/// The rules to judge by.
pub(super) struct Chosen {
    pub rules: Vec<Arc<CheckedRule>>,
    pub invalid: Vec<Outcome>,
}

/// All that a [`Scanner`] borrows.
pub(super) struct ScanSource {
    pub source: Arc<dyn Source>,
    progress: AtomicUsize,
    now: Timestamp,
    delete_busy_nodes: bool,
}

impl LookFlags {
    /// Fails at once, and once, if the cluster does not answer.
    pub(super) async fn input(&self, cluster: &ClusterFlags) -> Result<Input, Failure> {
        let reach = async {
            if !self.from.is_empty() {
                return Ok(Input::Files(Dump::read(&self.from)?));
            }
            cluster.connect_for_the_time().await.map(Input::Cluster)
        };
        // A mistake in a rule is reported even where there is no cluster.
        let rules = || self.rules.rules(Unasked::All, &self.overrides(None));
        reach.await.or_else(|failure| rules().and(Err(failure)))
    }

    /// The rules that the flags ask for; if they ask for none, the built-in ones and the Rule
    /// objects. With a `namespace`, their targets are only those in it.
    pub(super) async fn rules(
        &self,
        input: &Input,
        namespace: Option<&str>,
    ) -> Result<Chosen, Failure> {
        let overrides = self.overrides(namespace);
        let mut rules = self.rules.rules(Unasked::All, &overrides)?;
        let mut invalid = Vec::new();
        if !self.rules.is_choice_made() {
            for object in input.rule_objects().await {
                match admit(&object.0, &[], &overrides) {
                    Ok(rule) => {
                        // It takes the place of a built-in rule that nobody has asked for.
                        rules.retain(|other| other.name != rule.name);
                        rules.push(Arc::new(rule));
                    }
                    Err(why) => {
                        invalid.push(Outcome::invalid(object.name().into(), why.to_string()))
                    }
                }
            }
        }
        Ok(Chosen { rules, invalid })
    }

    /// What to say if `namespace`, or one that a flag names, is sure not to exist.
    pub(super) async fn absent_namespaces(
        &self,
        input: &Input,
        namespace: Option<&str>,
    ) -> Option<String> {
        let flags = self.rules.namespaces.iter().chain(&self.rules.exclude_namespaces);
        let names = flags.filter(|name| !name.contains('*')).map(String::as_str).chain(namespace);
        let looks = names.map(|name| async move {
            input.lacks_namespace(name, namespace.unwrap_or("default")).await.then_some(name)
        });
        let absent: Vec<&str> = join_all(looks).await.into_iter().flatten().collect();
        (!absent.is_empty()).then(|| format!("there is no namespace {}", absent.join(" or ")))
    }

    /// `namespace` is that of saved manifests that name none.
    pub(super) async fn scan_source(
        &self,
        input: Input,
        rules: &[Arc<CheckedRule>],
        namespace: Option<&str>,
    ) -> Result<ScanSource, Failure> {
        let (source, now): (Arc<dyn Source>, _) = match input {
            Input::Files(saved) => {
                saved.check_spelling(rules).map_err(Failure::Usage)?;
                rules.iter().try_for_each(|rule| check_kinds(rule, &saved))?;
                (Arc::new(saved.settle(rules, namespace.unwrap_or("default"))), Timestamp::now())
            }
            Input::Cluster(cluster) => {
                let now = server_time(&cluster)?;
                (Arc::new(self.clouds.beside(&cluster).await?), now)
            }
        };
        let delete_busy_nodes = self.clouds.delete_busy_nodes;
        Ok(ScanSource { source, progress: AtomicUsize::new(0), now, delete_busy_nodes })
    }

    /// The namespaces that a scan is about.
    pub(super) fn reach(&self, namespace: Option<&str>) -> Namespaces {
        self.overrides(namespace).namespaces
    }

    /// Who chooses the rules may not be permitted to list anything else.
    pub(super) fn extent(&self) -> Extent {
        if self.rules.is_choice_made() { Extent::WhatRulesList } else { Extent::AllKinds }
    }

    fn overrides(&self, namespace: Option<&str>) -> Overrides {
        let overrides = self.rules.overrides();
        let narrowed = Namespaces::new(namespace.map(str::to_owned).as_slice(), &[]);
        Overrides {
            namespaces: overrides.namespaces.and(&narrowed),
            cluster_name: self.clouds.cluster_name.clone(),
            ..overrides
        }
    }
}

/// In files, a misspelt kind would be taken for one that has no objects.
fn check_kinds(rule: &CheckedRule, saved: &Dump) -> Result<(), Failure> {
    let mut named = rule.named_kinds().filter(|_| !rule.is_built_in);
    let slip = named.find_map(|(field, kind)| {
        let meant = kind.meant(saved.kinds().cloned())?;
        (!kind.is_of_kubernetes() && !rule.is_kept_by(&meant))
            .then(|| kind.correction(&field, &meant))
    });
    slip.map_or(Ok(()), |slip| Err(Failure::Usage(format!("{}: {slip}", rule.name))))
}

impl Input {
    /// Manifests that name no namespace are in `default`. A reader who may not ask is told nothing.
    async fn lacks_namespace(&self, name: &str, default: &str) -> bool {
        let kind = Kind::core("Namespace");
        match self {
            Self::Cluster(cluster) => {
                let query = Query { whole: false, ..Query::new(&kind, "") };
                matches!(cluster.read(&query, name).await, Ok(None))
            }
            Self::Files(saved) => {
                let is_in_it = |object: &Object| match object.namespace() {
                    "" => name == default,
                    namespace => name == namespace,
                };
                !saved.kinds().flat_map(|kind| saved.of(kind)).any(is_in_it)
                    && !saved.of(&kind).iter().any(|object| object.name() == name)
            }
        }
    }

    async fn rule_objects(&self) -> Vec<Object> {
        let kind = Rule::object_kind();
        let listed = match self {
            Self::Files(saved) => Ok(saved.of(&kind).to_vec()),
            Self::Cluster(cluster) => cluster.list(&Query::new(&kind, "")).try_collect().await,
        };
        listed.unwrap_or_else(|error: Error| {
            if !error.is_not_served() {
                output::warning(&format!("the cluster's own Rules are left out: {error}"));
            }
            Vec::new()
        })
    }
}

impl ScanSource {
    /// Prints what may be a slip in each rule.
    pub(super) async fn warn_of(&self, rules: &[Arc<CheckedRule>]) {
        for rule in rules.iter().filter(|rule| !rule.is_built_in) {
            match Binding::new(&*self.source, rule).await {
                Ok(binding) => binding
                    .warnings()
                    .for_each(|warning| output::warning(&format!("{}: {warning}", rule.name))),
                Err(_) => warn_of(rule),
            }
        }
    }

    pub(super) async fn with_progress<T>(&self, work: impl Future<Output = T>) -> T {
        let read = || format!("scanning: {} objects read", self.progress.load(Ordering::Relaxed));
        with_progress(read, work).await
    }

    pub(super) fn scanner(&self) -> Scanner<'_> {
        let Self { source, progress, now, delete_busy_nodes } = self;
        Scanner { source: &**source, progress, now: *now, delete_busy_nodes: *delete_busy_nodes }
    }
}
