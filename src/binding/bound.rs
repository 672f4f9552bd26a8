//! A rule as it meets one cluster: which of its kinds are served, and what must be asked for.

use std::{collections::BTreeSet, sync::Arc};

use futures::future::join_all;
use sexton_core::{
    judge::{Index, Scopes, Side},
    object::{Kind, Scope},
    rule::{CheckedRule, Invalid, Keeper},
};

use super::slips::{self, SlipCheck};
use crate::source::{Error, Query, Source};

/// Up to this many are listed one by one rather than with the whole cluster.
const FEW_NAMESPACES: usize = 8;

pub(crate) struct Binding {
    pub rule: Arc<CheckedRule>,
    pub scopes: Scopes,
    /// For each of [`CheckedRule::linked`]: why it cannot be read, if it cannot.
    missing: Vec<Option<Error>>,
    checked: SlipCheck,
}

impl Binding {
    /// Fails for the target's kind, and for a misspelt kind or field. See [`Self::obstacle`] for the others.
    pub(crate) async fn new(source: &dyn Source, rule: &Arc<CheckedRule>) -> Result<Self, Error> {
        let kind = rule.kind();
        let target = source.discover(kind).await;
        if let Err(Error::Absent(_)) = target {
            slips::check_kinds(source, rule, &[kind]).await?;
        }
        let target = target?;
        if rule.target.selector.lacks_cluster_name() {
            return Err(Error::Absent("its selector needs --cluster-name".into()));
        }
        if rule.target_namespaces(target).is_some_and(|namespaces| namespaces.is_empty()) {
            let reason = format!("no {kind} can be in the namespaces that the rule is limited to");
            return Err(Error::OutOfReach(reason));
        }
        let found = join_all(rule.linked().map(|keeper| async {
            if keeper.is_searched() {
                Ok(Scope::Cluster)
            } else {
                source.discover(keeper.kind()).await
            }
        }))
        .await;
        let linked = rule.linked().zip(&found);
        let linked =
            linked.map(|(keeper, found)| found.clone().unwrap_or(keeper.subject.likely_scope()));
        let scopes = Scopes { target, linked: linked.collect() };
        let missing: Vec<_> = found.into_iter().map(Result::err).collect();
        let checked = slips::check(source, rule, &absent(rule, &missing)).await?;
        Ok(Self { rule: rule.clone(), scopes, missing, checked })
    }

    /// What is doubtful in the rule itself, and in it as this cluster has its kinds.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Invalid> {
        self.rule.warnings.iter().chain(&self.checked.warnings)
    }

    /// Whether the kind at `position` is optional and has never been served, and so counts as empty.
    pub(crate) fn is_excused(&self, position: usize) -> bool {
        matches!(self.missing.get(position), Some(Some(Error::Absent(_))))
            && self.rule.keepers.get(position).is_some_and(|keeper| keeper.optional)
    }

    /// Whether the linked kind at `position` is one kind that can be read.
    pub(crate) fn is_listed(&self, position: usize) -> bool {
        !self.is_excused(position)
            && !self.rule.keepers.get(position).is_some_and(Keeper::is_searched)
    }

    /// Why no target can be judged, if a kind that they depend on is missing.
    pub(crate) fn obstacle(&self) -> Option<Error> {
        self.rule.linked().zip(&self.missing).enumerate().find_map(|(at, (keeper, missing))| match missing {
            _ if self.is_excused(at) => None,
            Some(Error::Removed(reason)) if keeper.optional => Some(Error::Unavailable(format!(
                "{reason}, and what it kept is unknown; if it was removed on purpose, restart Sexton"
            ))),
            missing => missing.clone(),
        })
    }

    /// Whether an optional kind that was absent has turned up, or a slip that did not show before.
    pub(crate) async fn is_outdated(&self, source: &dyn Source) -> bool {
        let excused = self.rule.keepers.iter().enumerate().filter(|(at, _)| self.is_excused(*at));
        let found = join_all(excused.map(|(_, keeper)| source.discover(keeper.kind()))).await;
        let absent = absent(&self.rule, &self.missing);
        found.iter().any(|found| matches!(found, Ok(_) | Err(Error::Removed(_))))
            || (self.checked.is_provisional
                && slips::check(source, &self.rule, &absent).await.is_err())
    }

    pub(crate) fn index(&self) -> Index {
        Index::new(self.rule.clone(), &self.scopes)
    }

    /// The query for one of the rule's kinds in `namespace`, or if that is empty anywhere.
    pub(crate) fn query(&self, side: Side, namespace: &str) -> Query {
        let target = &self.rule.target;
        let keeper = if let Side::Linked(at) = side { self.rule.linked().nth(at) } else { None };
        match keeper {
            Some(keeper) => {
                Query { whole: keeper.is_read_whole(), ..Query::new(keeper.kind(), namespace) }
            }
            None => Query {
                labels: (!target.selector.is_empty()).then(|| target.selector.to_string()),
                fields: target.field_selector.clone(),
                whole: self.rule.reads_whole_targets(),
                ..Query::new(&target.subject.kind, namespace)
            },
        }
    }

    /// The queries that cover all of one kind that matters to the rule.
    pub(crate) fn queries(&self, side: Side) -> Vec<Query> {
        let namespaces = match side {
            Side::Target => self.rule.target_namespaces(self.scopes.target),
            Side::Linked(at) if !self.is_listed(at) => Some(Vec::new()),
            Side::Linked(at) => self.rule.linked().nth(at).and_then(|keeper| {
                let scope = self.scopes.linked.get(at).copied().unwrap_or(Scope::Cluster);
                self.rule.keeper_namespaces(keeper, scope, self.scopes.target)
            }),
        };
        let namespaces = namespaces.unwrap_or_else(|| vec![String::new()]);
        namespaces.iter().map(|namespace| self.query(side, namespace)).collect()
    }

    /// The cheapest queries that cover `namespaces`, of which an empty one is all.
    pub(crate) fn queries_within(&self, side: Side, namespaces: &BTreeSet<&str>) -> Vec<Query> {
        let mut queries = self.queries(side);
        if namespaces.contains("") {
            return queries;
        }
        if namespaces.len() <= FEW_NAMESPACES {
            return namespaces.iter().map(|namespace| self.query(side, namespace)).collect();
        }
        queries.retain(|query| {
            query.namespace.as_deref().is_none_or(|namespace| namespaces.contains(namespace))
        });
        queries
    }

    /// Every query that fills the rule's index: the targets first, so that keepers are the fresher.
    pub(crate) fn feeds(&self) -> impl Iterator<Item = (Side, Query)> {
        let sides = [Side::Target].into_iter().chain((0..self.missing.len()).map(Side::Linked));
        sides.flat_map(|side| self.queries(side).into_iter().map(move |query| (side, query)))
    }
}

fn absent<'a>(rule: &'a CheckedRule, missing: &[Option<Error>]) -> Vec<&'a Kind> {
    let absent =
        rule.linked().zip(missing).filter(|(_, why)| matches!(why, Some(Error::Absent(_))));
    absent.map(|(keeper, _)| keeper.kind()).collect()
}
