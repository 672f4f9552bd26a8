//! One list for each kind and namespace, streamed into every rule that needs it.

use std::collections::{BTreeMap, BTreeSet};

use futures::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use sexton_core::{
    judge::{Question, Search, Side, Verdict},
    object::{Key, Kind, Object},
};

use super::{RuleScan, Scanner, metadata::Metadata};
use crate::{
    binding::{CpuBudget, SlowLane, complete},
    cost::is_billed,
    source::{Error, Query},
};

/// Each holds a page in memory.
const LISTS_AT_ONCE: usize = 8;

struct List {
    query: Query,
    /// The position of each rule, and what the kind is to it.
    readers: Vec<(usize, Side)>,
}

/// What one rule does with the objects of a list.
enum Use {
    /// It takes in those that this query selects, or with `None` all.
    Targets(Option<Query>),
    /// It remembers each, so that they can be named.
    Linked(usize),
    /// It remembers only what they keep.
    Keepers(usize),
}

/// A search for keepers of any kind, and the kinds that other lists have shown it already.
struct SharedSearch {
    search: Search,
    shown: BTreeSet<Kind>,
}

pub(super) async fn fill<'a>(
    scanner: &Scanner<'_>,
    looks: impl Iterator<Item = &'a mut RuleScan>,
    only: Option<&Key>,
) {
    let looks: Vec<&mut RuleScan> = looks.collect();
    // A search must know its targets first. It then rides on the lists that are made anyway.
    let goes_first =
        |look: &RuleScan, side| side == Side::Target && questions(look, Ride::Yes).next().is_some();
    let first = shared(&looks, only, goes_first);
    let mut waiting = shared(&looks, only, |look, side| !goes_first(look, side));
    let looks = Mutex::new(looks);
    let run = async |lists: Vec<List>, search| {
        let lists = stream::iter(lists);
        lists
            .for_each_concurrent(LISTS_AT_ONCE, |list| list.run(scanner, &looks, search, only))
            .await;
    };
    run(first, None).await;
    let search = Mutex::new(SharedSearch::new(&looks.lock(), Ride::Yes, scanner));
    while !waiting.is_empty() {
        run(next_wave(&mut waiting), Some(&search)).await;
    }

    let search = std::mem::replace(&mut *search.lock(), SharedSearch::new(&[], Ride::No, scanner));
    let mut looks = std::mem::take(&mut *looks.lock());
    search.finish(&mut looks, Ride::Yes, scanner).await;
    SharedSearch::new(&looks, Ride::No, scanner).finish(&mut looks, Ride::No, scanner).await;
}

/// A search for objects that the targets name reads only a few kinds, and has no need to ride.
#[derive(Clone, Copy, PartialEq)]
enum Ride {
    Yes,
    No,
}

/// The positions of the keepers that are searched for in this way.
fn questions(look: &RuleScan, ride: Ride) -> impl Iterator<Item = usize> + use<> {
    let rule = &look.binding.rule;
    let rides =
        |at: &usize| rule.keepers.get(*at).is_some_and(|it| it.is_by_name() == (ride == Ride::No));
    rule.searches().filter(rides).collect::<Vec<_>>().into_iter()
}

impl SharedSearch {
    fn new(looks: &[&mut RuleScan], ride: Ride, scanner: &Scanner<'_>) -> Self {
        let all = looks.iter().flat_map(|look| {
            questions(look, ride).map(|position| Question {
                rule: look.binding.rule.clone(),
                position,
                target_scope: look.binding.scopes.target,
                targets: look.index.awaiting_search(scanner.now),
            })
        });
        Self { search: Search::new(all.collect()), shown: BTreeSet::new() }
    }

    /// Reads the kinds that are left, unless other keepers have settled every target by now.
    async fn finish(self, looks: &mut [&mut RuleScan], ride: Ride, scanner: &Scanner<'_>) {
        let awaits = |look: &RuleScan| {
            questions(look, ride).next().is_some()
                && !look.index.awaiting_search(scanner.now).is_empty()
        };
        let awaiting: Vec<bool> = looks.iter().map(|look| awaits(look)).collect();
        if !awaiting.contains(&true) {
            return;
        }
        let budget = CpuBudget::new(SlowLane::default());
        let answers = complete(scanner.source, self.search, &self.shown, &budget, scanner.progress);
        let mut answers = answers.await.into_iter();
        for (look, awaits) in looks.iter_mut().zip(awaiting) {
            for (position, answer) in questions(look, ride).zip(&mut answers).filter(|_| awaits) {
                let trouble = answer.trouble.as_deref().map(|it| Error::Unavailable(it.into()));
                look.failed_lists.extend(trouble.map(|error| (Side::Linked(position), error)));
                look.index.judge.set_answer(position, answer);
            }
        }
    }
}

fn shared(
    looks: &[&mut RuleScan],
    only: Option<&Key>,
    wanted: impl Fn(&RuleScan, Side) -> bool,
) -> Vec<List> {
    let mut lists = BTreeMap::new();
    for (at, look) in looks.iter().enumerate() {
        let binding = &look.binding;
        for (side, mut query) in binding.feeds().filter(|(side, _)| wanted(look, *side)) {
            let stands_alone = side == Side::Target && binding.rule.newest.is_none();
            if let Some(key) = only.filter(|_| stands_alone) {
                narrow(&mut query, key.name());
            }
            // A cloud's account may be large, and is better asked twice than for everything.
            let own = query.labels.clone().filter(|_| query.kind.is_cloud());
            let list = lists
                .entry((query.kind.clone(), query.namespace.clone(), query.fields.clone().or(own)))
                .or_insert_with(|| List { query: query.clone(), readers: Vec::new() });
            list.query.labels.take_if(|labels| Some(&*labels) != query.labels.as_ref());
            list.query.whole |= query.whole || (side == Side::Target && is_billed(&query.kind));
            list.readers.push((at, side));
        }
    }
    // Only the server can apply most field selectors, and it reads the whole kind again for that.
    let plain =
        lists.iter().filter(|(_, it)| it.query.fields.is_some() && it.query.has_plain_fields());
    for key in Vec::from_iter(plain.map(|(key, _)| key.clone())) {
        let all = (key.0.clone(), key.1.clone(), None);
        if lists.get(&all).is_some_and(|all| all.query.whole && all.query.labels.is_none()) {
            let readers = lists.remove(&key).into_iter().flat_map(|list| list.readers);
            lists.entry(all).and_modify(|all| all.readers.extend(readers));
        }
    }
    lists.into_values().collect()
}

/// It only saves work, so a name that would need escaping is left alone.
fn narrow(query: &mut Query, name: &str) {
    if !query.kind.is_cloud() && !name.contains([',', '=', '\\']) {
        let others = query.fields.iter().map(|fields| format!("{fields},")).collect::<String>();
        query.fields = Some(format!("{others}metadata.name={name}"));
    }
}

/// Targets are listed before their keepers, or a pair that is made in between would be half seen.
fn next_wave(waiting: &mut Vec<List>) -> Vec<List> {
    let unlisted = waiting.iter().flat_map(|list| &list.readers);
    let unlisted: Vec<_> = unlisted.filter(|(_, side)| *side == Side::Target).copied().collect();
    let is_ready = |list: &mut List| {
        let mut targets = list.readers.iter().map(|(at, _)| (*at, Side::Target));
        targets.all(|target| list.readers.contains(&target) || !unlisted.contains(&target))
    };
    let wave: Vec<List> = waiting.extract_if(.., is_ready).collect();
    // Kinds that keep each other have no right order.
    if wave.is_empty() { std::mem::take(waiting) } else { wave }
}

impl List {
    async fn run(
        mut self,
        scanner: &Scanner<'_>,
        looks: &Mutex<Vec<&mut RuleScan>>,
        search: Option<&Mutex<SharedSearch>>,
        only: Option<&Key>,
    ) {
        let Query { kind, namespace, labels, fields, whole } = &mut self.query;
        let is_complete =
            !kind.is_cloud() && [namespace, labels, fields].iter().all(|it| it.is_none());
        let needs =
            search.filter(|_| is_complete).and_then(|it| Some((it, it.lock().search.needs(kind)?)));
        *whole |= needs.is_some_and(|(_, whole)| whole);
        let search = needs.map(|(search, _)| search);

        let namespace = self.query.namespace.as_deref();
        let tell = |change: &dyn Fn(&mut RuleScan, Side)| {
            let mut looks = looks.lock();
            self.readers.iter().for_each(|(at, side)| change(looks[*at], *side));
        };
        tell(&|look, side| look.index.listing(side, namespace));
        let uses = self.readers.iter().filter_map(|&(at, side)| {
            Some((at, Use::of(looks.lock()[at], side, &self.query, only)?))
        });
        let uses: Vec<_> = uses.collect();
        let listed = scanner.source.list(&self.query).try_for_each(|object| {
            scanner.count_one();
            let mut looks = looks.lock();
            uses.iter().for_each(|(at, it)| it.put(scanner, looks[*at], &object));
            search.iter().for_each(|search| search.lock().search.show(&self.query.kind, &object));
            std::future::ready(Ok(()))
        });
        let listed = listed.await;
        tell(&|look, side| look.lists_to_come -= usize::from(side == Side::Target));
        match listed {
            Ok(()) => {
                tell(&|look, side| look.index.live(side, namespace));
                search
                    .iter()
                    .for_each(|search| _ = search.lock().shown.insert(self.query.kind.clone()));
            }
            Err(error) => tell(&|look, side| {
                look.index.broken(side, namespace, error.to_string().into());
                look.failed_lists.push((side, error.clone()));
            }),
        }
    }
}

impl Use {
    /// `None` if nothing in the list could matter. It is made anyway, and the rule is blind if it fails.
    fn of(look: &RuleScan, side: Side, list: &Query, only: Option<&Key>) -> Option<Self> {
        let RuleScan { binding, index, lists_to_come, .. } = look;
        match side {
            Side::Target => {
                let own = Some(binding.query(side, ""));
                Some(Self::Targets(own.filter(|own| own.fields.is_some() && list.fields.is_none())))
            }
            Side::Linked(at) if only.is_some() || at >= binding.rule.keepers.len() => {
                Some(Self::Linked(at))
            }
            Side::Linked(at) => {
                (*lists_to_come > 0 || index.depends_on_keepers()).then_some(Self::Keepers(at))
            }
        }
    }

    fn put(&self, scanner: &Scanner<'_>, look: &mut RuleScan, object: &Object) {
        match self {
            Self::Targets(Some(own)) if !own.selects(object) => {}
            Self::Targets(_) => put_target(scanner, look, object),
            Self::Linked(at) => look.index.put(Side::Linked(*at), object),
            Self::Keepers(at) => look.index.add_keeper(*at, object),
        }
    }
}

fn put_target(scanner: &Scanner<'_>, look: &mut RuleScan, object: &Object) {
    look.index.put(Side::Target, object);
    // What is kept now stays kept whatever else is listed, and its age is never shown.
    let key = object.key();
    if let Some(facts) = look.index.facts(&key)
        && !matches!(look.index.verdict(&key, facts, scanner.now), Verdict::Keep(_))
    {
        look.created.extend(object.created().map(|created| (key.clone(), created)));
        look.metadata.insert(key, Metadata::of(look.binding.rule.kind(), object));
    }
}
