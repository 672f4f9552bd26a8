//! The search for keepers that may be of any kind.
//!
//! Every object of the cluster passes through it, so it remembers none of them. It is told the
//! targets first, and notes for each the first object that keeps it. One pass answers the
//! [`Question`]s of any number of rules.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use serde_json::{Value, json};

use super::{
    Facts,
    facts::holds,
    mentions::{Names, names_namespace},
    projection::Keeps,
};
use crate::{
    object::{Key, Kind, Object, SNAPSHOT_OF, STAND_IN, Scope},
    rule::{CheckedRule, Join, Keeper},
};

/// Sexton's own records name the objects that they are about.
const STATE_LABEL: &str = "sexton.dev/state";
/// Its schema is prose that mentions everything, so only its metadata is searched.
const DEFINITION: &str = "CustomResourceDefinition";

/// Which of these targets have a keeper by the entry of `keptBy` at `position`?
pub struct Question {
    pub rule: Arc<CheckedRule>,
    pub position: usize,
    pub target_scope: Scope,
    pub targets: Vec<(Key, Facts)>,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// By the key of the target.
    pub keepers: BTreeMap<Key, Found>,
    /// The targets that name an object which could not be looked for, and why.
    pub unknown: BTreeMap<Key, Arc<str>>,
    /// Why finding no keeper proves nothing, if that is so.
    pub trouble: Option<Arc<str>>,
    /// The kinds that were left out for lack of permission, as `optional` allows.
    pub skipped: usize,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub kind: Kind,
    pub key: Key,
    /// Where it mentions the target.
    pub field: Option<String>,
}

pub struct Search {
    inquiries: Vec<Inquiry>,
    /// The targets that a mention keeps, by the positions of question and target.
    names: Names<(usize, usize)>,
}

struct Inquiry {
    question: Question,
    answer: Answer,
    /// For links by key: the positions of the targets, by the name that they look for.
    by_name: HashMap<Box<str>, Vec<usize>>,
    /// The kinds that the targets name, or `None` if an object of any kind could keep one.
    kinds: Option<BTreeSet<Kind>>,
}

impl Question {
    /// One for each keeper of `rule` that is searched for. Without any, `targets` is not called.
    pub fn all(
        rule: &Arc<CheckedRule>,
        target_scope: Scope,
        targets: impl Fn() -> Vec<(Key, Facts)>,
    ) -> Vec<Self> {
        let ask =
            |position| Self { rule: rule.clone(), position, target_scope, targets: targets() };
        rule.searches().map(ask).collect()
    }

    fn keeper(&self) -> Option<&Keeper> {
        self.rule.keepers.get(self.position)
    }
}

impl Search {
    pub fn new(questions: Vec<Question>) -> Self {
        let mut search = Self { inquiries: Vec::new(), names: Names::new() };
        for question in questions {
            let mut answer = Answer::default();
            let mut by_name = HashMap::<_, Vec<_>>::new();
            let join = question.keeper().map(|keeper| &keeper.join);
            let position = question.position;
            let mut kinds = matches!(join, Some(Join::Named(_))).then(BTreeSet::new);
            for (at, (key, facts)) in question.targets.iter().enumerate() {
                let name = facts.link(key, position).name();
                match join {
                    Some(Join::Mentions)
                        if search.names.add(name, (search.inquiries.len(), at)) => {}
                    Some(Join::Mentions) => {
                        answer
                            .unknown
                            .insert(key.clone(), "its name has no word to search for".into());
                    }
                    Some(Join::Named(_)) => {
                        for (kind, key) in facts.objects(position) {
                            by_name.entry(key.name().into()).or_default().push(at);
                            match kinds.as_mut().zip(kind.as_ref()) {
                                Some((kinds, kind)) => _ = kinds.insert(kind.clone()),
                                None => kinds = None,
                            }
                        }
                    }
                    _ => by_name.entry(name.into()).or_default().push(at),
                }
            }
            search.inquiries.push(Inquiry { question, answer, by_name, kinds });
        }
        search
    }

    /// Whether objects of `kind` must be read whole, or with `None` not at all.
    pub fn needs(&self, kind: &Kind) -> Option<bool> {
        let shows_metadata = kind.is_core("Secret") || kind.name() == DEFINITION;
        let keepers = self.inquiries.iter().filter(|it| it.concerns(kind));
        let keepers = keepers.filter_map(|it| it.question.keeper());
        keepers.map(|keeper| keeper.is_read_whole() && !shows_metadata).max()
    }

    /// Whether it has anything to find out.
    pub fn is_needed(&self) -> bool {
        self.inquiries.iter().any(|it| !it.question.targets.is_empty())
    }

    /// The namespaces that the rules are limited to. They may be permitted to list only there.
    pub fn own_namespaces(&self) -> BTreeSet<String> {
        let limits =
            self.inquiries.iter().filter_map(|it| it.question.rule.target.namespaces.listed());
        limits.flatten().collect()
    }

    pub fn show(&mut self, kind: &Kind, object: &Object) {
        if object.label(STATE_LABEL).is_some() {
            return;
        }
        let Self { inquiries, names } = self;
        inquiries.iter_mut().for_each(|inquiry| inquiry.show(kind, object));

        let seen = match kind.name() {
            DEFINITION => Cow::Owned(json!({"metadata": object.0["metadata"]})),
            _ => object.visible(kind),
        };
        let mut namespaces = HashMap::new();
        names.find_in(&seen, |&(question, target), mention| {
            let Inquiry { question, answer, .. } = &mut inquiries[question];
            let (key, _) = &question.targets[target];
            let theirs = object.namespace();
            let ours = key.namespace();
            let mut is_in_reach = || {
                if let Some(given) = mention.namespace.filter(|_| !ours.is_empty()) {
                    return given == ours;
                }
                theirs.is_empty()
                    || ours.is_empty()
                    || theirs == ours
                    || mention.is_qualified_by(ours)
                    || *namespaces
                        .entry(ours.to_owned())
                        .or_insert_with(|| names_namespace(&seen, ours))
            };
            // A `when` that fails lets the mention count.
            let is_keeper = |keeper: &Keeper| holds(&keeper.when, &seen).unwrap_or(true);
            if !answer.keepers.contains_key(key)
                && !is_or_depends_on(kind, object, &question.rule, &question.targets[target])
                && is_in_reach()
                && question.keeper().is_some_and(is_keeper)
            {
                let field = Some(mention.field.to_string());
                answer
                    .keepers
                    .insert(key.clone(), Found { kind: kind.clone(), key: object.key(), field });
            }
        });
    }

    /// The objects of `kind` could not be read, or only in part.
    pub fn fail(&mut self, kind: &Kind, reason: &str, is_forbidden: bool) {
        for inquiry in self.inquiries.iter_mut().filter(|it| it.concerns(kind)) {
            inquiry.doubt_those_that_name(|named| named == kind, |_| reason.to_owned());
            if inquiry.kinds.is_some() {
                continue;
            }
            if is_forbidden && inquiry.is_optional() {
                inquiry.answer.skipped += 1;
            } else {
                inquiry.answer.doubt(format!("the search of all kinds is incomplete: {reason}"));
            }
        }
    }

    /// Tells it which kinds there are, and why there may be more, if there may.
    pub fn set_served(&mut self, served: &BTreeSet<&Kind>, failure: Option<&str>) {
        for inquiry in self.inquiries.iter_mut().filter(|it| !it.question.targets.is_empty()) {
            if failure.is_some() || !inquiry.is_optional() {
                let why = |kind: &Kind| {
                    failure.map_or_else(|| format!("{kind} is not served"), str::to_owned)
                };
                inquiry.doubt_those_that_name(|kind| !served.contains(kind), why);
            }
            if let Some(failure) = failure.filter(|_| inquiry.kinds.is_none()) {
                inquiry.answer.doubt(format!("the search of all kinds is incomplete: {failure}"));
            }
        }
    }

    /// In the order of the questions.
    pub fn finish(self) -> Vec<Answer> {
        self.inquiries.into_iter().map(|inquiry| inquiry.answer).collect()
    }
}

impl Answer {
    pub fn failed(reason: String) -> Self {
        Self { trouble: Some(reason.into()), ..Self::default() }
    }

    /// What the evidence is told about each target, under the target's own key.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (&Key, Keeps)> {
        let unknown = self.unknown.iter().filter(|(key, _)| !self.keepers.contains_key(*key));
        let unknown = unknown.map(|(key, reason)| (key, Keeps::Unknown(reason.clone())));
        self.keepers.keys().map(|key| (key, Keeps::ItsDependents)).chain(unknown)
    }

    /// Of several reasons the same one stands, whichever came first, so that it is logged once.
    fn doubt(&mut self, reason: String) {
        self.trouble = self.trouble.take().into_iter().chain([reason.into()]).min();
    }
}

impl Inquiry {
    fn concerns(&self, kind: &Kind) -> bool {
        !self.question.targets.is_empty()
            && !kind.is_event()
            && self.kinds.as_ref().is_none_or(|kinds| kinds.contains(kind))
    }

    fn is_optional(&self) -> bool {
        self.question.keeper().is_some_and(|keeper| keeper.optional)
    }

    fn doubt_those_that_name(
        &mut self,
        is_it: impl Fn(&Kind) -> bool,
        why: impl Fn(&Kind) -> String,
    ) {
        for (key, facts) in &self.question.targets {
            let mut kinds = facts.objects(self.question.position).iter().flat_map(|(kind, _)| kind);
            if let Some(kind) = kinds.find(|kind| is_it(kind)) {
                self.answer.unknown.insert(key.clone(), why(kind).into());
            }
        }
    }

    /// For all links but mentions.
    fn show(&mut self, kind: &Kind, object: &Object) {
        let Question { rule, position, target_scope, targets } = &self.question;
        let Some(keeper) = self.question.keeper().filter(|_| self.concerns(kind)) else { return };
        if let Join::Mentions = &keeper.join {
            if object.0.get(STAND_IN).is_some() {
                let kind = kind.name();
                let key = object.key();
                self.answer.doubt(format!("{kind} {key} is nested too deeply to be searched"));
            }
            return;
        }
        let own = object.key();
        let keeps = match Keeps::of(keeper, kind, *target_scope, object) {
            None => return,
            Some(Keeps::Unknown(reason)) => return self.answer.doubt(reason.to_string()),
            Some(keeps) => keeps,
        };
        let candidates: Vec<usize> = match keeps.keys(&own) {
            [] => (0..targets.len()).collect(),
            keys => keys
                .iter()
                .filter_map(|key| self.by_name.get(key.name()))
                .flatten()
                .copied()
                .collect(),
        };
        for (key, facts) in candidates.into_iter().map(|at| &targets[at]) {
            let is_itself = *kind == rule.target.subject.kind && own == *key;
            let is_named = |(named, key): &(Option<Kind>, Key)| {
                named.as_ref().is_none_or(|named| named == kind)
                    && key.spellings().contains(&own.as_str())
            };
            let answers = match &keeper.join {
                Join::Named(_) => facts.objects(*position).iter().any(is_named),
                _ => keeps.answers(&own, key, facts.wanted(*position)),
            };
            if answers && !is_itself {
                let found = || Found { kind: kind.clone(), key: own.clone(), field: None };
                self.answer.keepers.entry(key.clone()).or_insert_with(found);
            }
        }
    }
}

/// What a target owns goes with it, and its snapshot was made so that it can go. Neither is a
/// reason to keep it.
fn is_or_depends_on(
    kind: &Kind,
    object: &Object,
    rule: &CheckedRule,
    (key, facts): &(Key, Facts),
) -> bool {
    let target = rule.kind();
    let mut owners = object.0["metadata"]["ownerReferences"].as_array().into_iter().flatten();
    // A saved manifest may have no uid.
    let is_target = |owner: &Value| {
        owner["kind"] == target.name()
            && owner["name"] == key.name()
            && (key.namespace().is_empty() || key.namespace() == object.namespace())
            && (*facts.uid() == "".into()
                || owner["uid"].as_str().is_some_and(|uid| *facts.uid() == uid.into()))
    };
    let is_its_snapshot = object.label(SNAPSHOT_OF).is_some_and(|uid| *facts.uid() == uid.into());
    (kind == target && object.key() == *key) || is_its_snapshot || owners.any(is_target)
}
