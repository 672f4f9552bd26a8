//! The reflectors against a source whose watches and lists are fed by hand.

use async_trait::async_trait;
use futures::{
    StreamExt,
    channel::mpsc::{UnboundedSender, unbounded},
    stream::BoxStream,
};
use serde_json::json;
use sexton_core::{
    object::Scope,
    rule::{CheckedRule, Overrides, Rule},
};

use super::*;
use crate::{
    binding::SlowLane,
    source::{Change, Delete, Deletion, Error, Permit, Query, ServerClock, Source},
};

/// `None` in a watch makes it panic.
#[derive(Default)]
struct Script {
    watches: Mutex<Vec<UnboundedSender<Option<Change>>>>,
    lists: Mutex<Vec<UnboundedSender<Result<Object, Error>>>>,
}

#[async_trait]
impl Source for Script {
    async fn discover(&self, _: &Kind) -> Result<Scope, Error> {
        Ok(Scope::Namespaced)
    }

    fn list(&self, _: &Query) -> BoxStream<'static, Result<Object, Error>> {
        let (items, list) = unbounded();
        self.lists.lock().push(items);
        list.boxed()
    }

    async fn read(&self, _: &Query, _: &str) -> Result<Option<Object>, Error> {
        unreachable!("a cache reads no single object")
    }

    fn observe(&self, _: &Query) -> BoxStream<'static, Change> {
        let (changes, watch) = unbounded();
        self.watches.lock().push(changes);
        watch.map(|change: Option<Change>| change.expect("a scripted crash")).boxed()
    }

    async fn delete(&self, _: &Delete<'_>, _: Permit<'_>) -> Result<Deletion, Error> {
        unreachable!("a cache deletes nothing")
    }
}

struct Bench {
    script: Arc<Script>,
    reflectors: Reflectors,
}

/// The clock is paused, so it moves only when every task waits.
async fn quiesce() {
    tokio::time::sleep(Duration::from_secs(1)).await;
}

fn object(name: &str) -> Object {
    let created = Timestamp::UNIX_EPOCH;
    Object(
        json!({"metadata": {"namespace": "a", "name": name, "uid": name, "creationTimestamp": created}}),
    )
}

/// The object `a`, with this in its metadata.
fn a_with(metadata: serde_json::Value) -> Object {
    let mut changed = object("a");
    for (field, value) in metadata.as_object().unwrap() {
        changed.0["metadata"][field] = value.clone();
    }
    changed
}

fn put(name: &str) -> Change {
    Change::Put(object(name))
}

/// The names of its targets, or `None` while it is blind.
fn seen(cache: &Cache) -> Option<Vec<String>> {
    let survey = cache.survey(Now { wall: Timestamp::MAX, elapsed: Duration::ZERO });
    cache.is_in_sync().then(|| survey.due.iter().map(|due| due.id.key.name().to_owned()).collect())
}

fn names<const N: usize>(names: [&str; N]) -> Option<Vec<String>> {
    Some(names.map(str::to_owned).into())
}

impl Bench {
    fn new() -> Self {
        let script = Arc::new(Script::default());
        Self { reflectors: Reflectors::new(script.clone(), Arc::default()), script }
    }

    /// The cache of a rule to which every ConfigMap for which `when` holds is an orphan.
    async fn cache(&self, when: &str) -> Cache {
        let target = json!({"kind": "ConfigMap", "when": when, "confirm": "false"});
        let spec = json!({"grace": "0s", "target": target, "age": {"min": "1s"}});
        let rule = Rule::new("rule", serde_json::from_value(spec).unwrap());
        let rule = Arc::new(CheckedRule::check(&rule, &Overrides::default()).unwrap());
        let binding = Binding::new(&*self.script, &rule).await.unwrap();
        let budget = Arc::new(CpuBudget::new(SlowLane::default()));
        let cache =
            Cache::new(&self.reflectors, &binding, &budget, Arc::new(ServerClock::default()));
        quiesce().await;
        cache
    }

    async fn watch(&self, changes: impl IntoIterator<Item = Change>) {
        let watch = self.script.watches.lock().last().unwrap().clone();
        changes.into_iter().for_each(|change| watch.unbounded_send(Some(change)).unwrap());
        quiesce().await;
    }

    /// Answers the latest list, and ends it.
    async fn list(&self, items: impl IntoIterator<Item = Result<Object, Error>>) {
        let list = self.script.lists.lock().pop().unwrap();
        items.into_iter().for_each(|item| list.unbounded_send(item).unwrap());
        drop(list);
        quiesce().await;
    }
}

const NAMED: &str = "has(object.metadata.name)";

#[tokio::test(start_paused = true)]
async fn a_new_list_removes_what_it_does_not_show_and_brings_back_what_was_forgotten() {
    let bench = Bench::new();
    let cache = bench.cache(NAMED).await;
    bench.watch([Change::Listing, put("a"), put("b"), put("c"), Change::Live]).await;
    cache.forget(&object("a").identity());
    assert_eq!(seen(&cache), names(["b", "c"]));

    bench.watch([Change::Listing, put("a"), put("b")]).await;
    assert_eq!(seen(&cache), None);
    bench.watch([Change::Live]).await;
    assert_eq!(seen(&cache), names(["a", "b"]));
    assert_eq!(cache.judge().evidence.size(Side::Target), 2);
}

#[tokio::test(start_paused = true)]
async fn a_rule_that_comes_late_catches_up_while_the_watch_goes_on_for_the_others() {
    let bench = Bench::new();
    let first = bench.cache(NAMED).await;
    bench.watch([Change::Listing, put("a"), put("b"), Change::Live]).await;
    let late = bench.cache(NAMED).await;
    bench.list([Ok(object("a")), Err(Error::Unavailable("a page failed".into()))]).await;
    assert_eq!((seen(&first), seen(&late)), (names(["a", "b"]), None));

    bench.watch([Change::Gone(object("b")), put("c")]).await;
    bench.list([Ok(object("a")), Ok(object("b"))]).await;
    assert_eq!((seen(&first), seen(&late)), (names(["a", "c"]), names(["a", "c"])));
    assert_eq!(bench.script.watches.lock().len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_rule_that_needs_whole_objects_widens_the_watch_and_blinds_nobody() {
    let bench = Bench::new();
    let first = bench.cache(NAMED).await;
    bench.watch([Change::Listing, put("a"), put("b"), Change::Live]).await;
    let late = bench.cache("!has(object.data)").await;
    bench.watch([Change::Listing, put("a")]).await;
    assert_eq!((seen(&first), seen(&late)), (names(["a", "b"]), None));
    bench.watch([Change::Live]).await;
    assert_eq!((seen(&first), seen(&late)), (names(["a"]), names(["a"])));
}

#[tokio::test(start_paused = true)]
async fn a_watch_that_crashes_blinds_its_rules_and_their_next_cache_gets_a_new_one() {
    let bench = Bench::new();
    let cache = bench.cache(NAMED).await;
    bench.watch([Change::Listing, put("a"), Change::Live]).await;
    bench.script.watches.lock()[0].unbounded_send(None).unwrap();
    cache.spent().await;
    assert_eq!(seen(&cache), None);

    let next = bench.cache(NAMED).await;
    bench.watch([Change::Listing, put("b"), Change::Live]).await;
    assert_eq!(seen(&next), names(["b"]));
}

#[tokio::test(start_paused = true)]
async fn a_deleted_target_is_forgotten_unless_the_watch_knows_better() {
    for (cached, is_forgotten) in [
        (json!({}), true),
        (json!({"uid": "new"}), false),
        (json!({"deletionTimestamp": Timestamp::UNIX_EPOCH}), false),
    ] {
        let bench = Bench::new();
        let cache = bench.cache(NAMED).await;
        bench.watch([Change::Listing, Change::Put(a_with(cached)), Change::Live]).await;
        cache.forget(&object("a").identity());
        assert_eq!(cache.judge().evidence.size(Side::Target) == 0, is_forgotten);
    }
}

#[tokio::test(start_paused = true)]
async fn a_refusal_by_confirm_is_remembered_for_one_version_of_one_object() {
    let bench = Bench::new();
    let cache = bench.cache(NAMED).await;
    let version = |version, uid| a_with(json!({"resourceVersion": version, "uid": uid}));
    let refuse = |object: &Object| {
        let confirmed = Facts::confirmed(cache.judge().evidence.rule(), object).unwrap();
        cache.remember(object, confirmed);
    };
    bench.watch([Change::Listing, Change::Put(version("1", "u")), Change::Live]).await;
    refuse(&version("2", "u"));
    assert_eq!(seen(&cache), names(["a"]));

    for (next, due) in [
        (version("2", "u"), names([])),
        (version("2", "v"), names([])),
        (version("", "v"), names(["a"])),
    ] {
        bench.watch([Change::Put(next.clone())]).await;
        assert_eq!(seen(&cache), names(["a"]));
        refuse(&next);
        bench.watch([Change::Put(next)]).await;
        assert_eq!(seen(&cache), due);
    }
}

#[tokio::test(start_paused = true)]
async fn the_evidence_and_the_store_agree_whenever_another_task_can_look() {
    let bench = Bench::new();
    let cache = bench.cache(NAMED).await;
    let puts = |count| (0..count).map(|n| put(&format!("o{n}")));
    let list = |count| [Change::Listing].into_iter().chain(puts(count)).chain([Change::Live]);
    let mut sizes = Vec::new();
    let look = async {
        loop {
            cache.next_change().await;
            let stored = projections(&cache.stored(Side::Target)).count();
            assert_eq!(cache.judge().evidence.size(Side::Target), stored);
            sizes.push(stored);
        }
    };
    tokio::select! {
        () = bench.watch(list(5000).chain(list(0))) => {}
        () = look => {}
    }
    assert!(sizes.windows(2).any(|it| it[0] < it[1]), "no look while it filled: {sizes:?}");
    assert!(sizes.windows(2).any(|it| it[0] > it[1]), "no look while it emptied: {sizes:?}");
}
