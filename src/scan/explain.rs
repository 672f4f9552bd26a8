//! The verdicts on one object, with their evidence.

use std::sync::Arc;

use serde::Serialize;
use sexton_core::{
    judge::{Facts, Found, Kept, Side, Verdict, names},
    object::{Key, Object},
    rule::{CheckedRule, Keeper, Mode},
    text::Period,
};

use super::{RuleScan, Scanner};
use crate::source::Query;

#[derive(Serialize)]
pub(crate) struct Explanation {
    pub name: String,
    pub mode: Mode,
    pub grace: Period,
    /// `keep`, `orphan` or `unknown`; `review` for an advisory rule's orphan; `ignored` if it is
    /// not one of the rule's targets; `idle`.
    pub verdict: &'static str,
    pub reason: String,
    pub keepers: Vec<Search>,
}

/// One kind of keeper: where it was looked for, and what came of that.
#[derive(Serialize)]
pub(crate) struct Search {
    pub kind: String,
    /// Empty for the whole cluster.
    pub namespace: String,
    /// The name that the target gives. Without one, keepers that refer to it were looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub named: Option<String>,
    /// Whether an object of the kind keeps only if its `when` holds.
    pub conditional: bool,
    pub installed: bool,
    pub found: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Scanner<'_> {
    /// What each of `rules`, which are about its kind, makes of `object`. Metadata is enough.
    pub(crate) async fn explain(
        &self,
        rules: &[Arc<CheckedRule>],
        object: &Object,
    ) -> Vec<Explanation> {
        let key = object.key();
        let part = |rule: &Arc<CheckedRule>| {
            let other = rule.of_no_cluster().filter(|part| why_ignored(part, object).is_none());
            other.map_or_else(|| rule.clone(), Arc::new)
        };
        let rules = &Vec::from_iter(rules.iter().map(part));
        let concerned = rules.iter().filter(|rule| why_ignored(rule, object).is_none());
        let concerned: Vec<_> = concerned.cloned().collect();
        let mut looks = self.look(&concerned, Some(&key)).await.into_iter();
        let mut explanations = Vec::new();
        for rule in rules {
            let bare = |verdict, reason| Explanation::new(rule, verdict, reason);
            explanations.extend(match why_ignored(rule, object) {
                Some(reason) => Some(bare("ignored", reason)),
                None => match looks.next() {
                    Some(Ok(mut look)) => {
                        self.look_closer(&mut look, Some(&key)).await;
                        Some(self.conclude(&look, object).await)
                    }
                    Some(Err(error)) if error.is_not_served() => {
                        Some(bare("idle", error.to_string()))
                    }
                    Some(Err(error)) => Some(bare("unknown", error.to_string())),
                    None => None,
                },
            });
        }
        explanations
    }

    async fn conclude(&self, look: &RuleScan, object: &Object) -> Explanation {
        let key = &object.key();
        let RuleScan { binding, index, .. } = look;
        let rule = &binding.rule;
        let Some(facts) = index.facts(key) else {
            let (verdict, reason) = match (look.failure(Side::Target), &rule.target.field_selector)
            {
                (Some(error), _) => ("unknown", error),
                (None, Some(fields)) => ("ignored", format!("its fields do not match {fields}")),
                (None, None) => ("unknown", "it changed or went while it was looked at".into()),
            };
            return Explanation::new(rule, verdict, reason);
        };
        let (verdict, reason) = match look.settle(key, index.verdict(key, facts, self.now)) {
            Verdict::Orphan => {
                let verdict = if look.shown_as.is_advisory { "review" } else { "orphan" };
                (verdict, look.why_orphan(key, facts, self.now))
            }
            Verdict::Keep(Kept::ByWhen) => match self.false_clause(rule, object).await {
                Some(clause) => ("keep", format!("it does not meet `{clause}`")),
                None => ("keep", index.why_kept(Kept::ByWhen)),
            },
            Verdict::Unknown(doubt) => ("unknown", doubt.reason().to_string()),
            Verdict::Keep(kept) => match facts.candidate_from().filter(|_| kept == Kept::Young) {
                Some(time) => ("keep", format!("{} before {time:.0}", index.why_kept(kept))),
                None => ("keep", index.why_kept(kept)),
            },
        };
        // Of a target that is spared in itself, the names of its keepers may mean nothing.
        let keepers = rule.keepers.iter().enumerate().filter(|_| !facts.is_spared());
        let keepers = keepers.map(|(at, keeper)| look.search(at, keeper, key, facts)).collect();
        Explanation { keepers, ..Explanation::new(rule, verdict, reason) }
    }

    /// The clause of `target.when` that keeps the object.
    async fn false_clause(&self, rule: &CheckedRule, object: &Object) -> Option<String> {
        let (when, kind) = (rule.target.when.as_ref()?, rule.kind());
        if !when.reads_beyond_metadata() {
            return when.false_clause(&object.visible(kind));
        }
        let query = Query::new(kind, object.namespace());
        let whole = self.source.read(&query, object.name()).await.ok()??;
        when.false_clause(&whole.visible(kind))
    }
}

impl Explanation {
    fn new(rule: &CheckedRule, verdict: &'static str, reason: String) -> Self {
        let (name, grace) = (rule.name.to_string(), Period(rule.grace));
        Self { name, mode: rule.mode, grace, verdict, reason, keepers: Vec::new() }
    }
}

impl RuleScan {
    fn search(&self, at: usize, keeper: &Keeper, key: &Key, facts: &Facts) -> Search {
        let found = self.index.linked_to(at, key, facts).map(Key::to_string);
        let mut found: Vec<String> = found.collect();
        found.sort();
        if let Some(Found { kind, key, field }) =
            self.index.judge.answer(at).and_then(|it| it.keepers.get(key))
        {
            let field = field.iter().map(|field| format!(", at {field}"));
            found.push(format!("{kind} {key}{}", field.collect::<String>()));
        }
        Search {
            kind: keeper.kind().to_string(),
            namespace: self.index.reach(at, key, facts).to_owned(),
            named: keeper.is_by_name().then(|| {
                Vec::from_iter(names(keeper, at, key, facts).into_iter().map(|it| it.1))
                    .join(" or ")
            }),
            conditional: keeper.when.is_some(),
            installed: !self.binding.is_excused(at),
            found,
            error: self.index.doubt_about(at, key, facts).map(|doubt| doubt.reason().to_string()),
        }
    }

    fn failure(&self, side: Side) -> Option<String> {
        self.failed_lists.iter().find(|failed| failed.0 == side).map(|(_, error)| error.to_string())
    }
}

fn why_ignored(rule: &CheckedRule, object: &Object) -> Option<String> {
    let target = &rule.target;
    let is_namespace = target.subject.kind.is_core("Namespace");
    let home = if is_namespace { object.name() } else { object.namespace() };
    if !target.namespaces.allow(home) {
        return Some("it is outside the namespaces that the rule is limited to".into());
    }
    // Without the cluster's name the rule is idle, which is the better thing to say.
    let is_selected =
        target.selector.lacks_cluster_name() || target.selector.matches(|key| object.label(key));
    (!is_selected).then(|| format!("its labels do not match {}", target.selector))
}
