use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use jiff::Timestamp;
use sexton_core::object::Uid;

use super::*;

fn store() -> Arc<dyn Store> {
    Arc::new(MemoryStore::default())
}

fn orders(serial: u64) -> Orders {
    Orders { serial, ..Orders::default() }
}

fn at(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

fn signature() -> Signature {
    Signature { by: "admin".into(), at: at(0) }
}

fn held(rule_version: &str, uids: &[&str]) -> Held {
    Held {
        rule_version: rule_version.into(),
        reason: String::new(),
        as_of: at(10),
        objects: uids.iter().map(|uid| Uid::from(*uid).fingerprint()).collect(),
        shown: Vec::new(),
    }
}

#[tokio::test]
async fn of_two_writers_the_second_must_read_first() {
    let store = store();
    let mut one = Orders::document(&store);
    let mut other = Orders::document(&store);
    assert_eq!(one.try_save(&orders(1)).await, Ok(true));
    assert_eq!(other.try_save(&orders(2)).await, Ok(false));
    assert_eq!(other.load().await, Ok(Loaded::Intact(orders(1))));
    assert_eq!(other.try_save(&orders(2)).await, Ok(true));
    assert_eq!(one.try_save(&orders(3)).await, Ok(false));
}

#[tokio::test]
async fn what_is_stored_already_is_not_written_again() {
    let store = store();
    let mut document = Orders::document(&store);
    for _ in 0..2 {
        document.save(&orders(1)).await.unwrap();
        assert_eq!(store.read("orders").await.unwrap().unwrap().version, "1");
    }
}

#[tokio::test]
async fn damage_is_written_over_but_a_newer_format_never() {
    let store = store();
    let mut document = Orders::document(&store);
    store.write("orders", br#"{"format":1,"serial":"#, None).await.unwrap();
    assert_eq!(document.load().await, Ok(Loaded::Damaged));
    document.save(&orders(1)).await.unwrap();

    let newer = br#"{"format":2}"#;
    store.write("orders", newer, Some("2")).await.unwrap().unwrap();
    assert!(matches!(document.save(&orders(2)).await, Err(Error::Newer(_))));
    document.save_or_remove(None).await.unwrap();
    assert_eq!(store.read("orders").await.unwrap().unwrap().bytes, newer);
}

/// Does what it is asked, and while `is_mute` says that it failed.
#[derive(Default)]
struct LosesReplies {
    store: MemoryStore,
    is_mute: AtomicBool,
}

impl LosesReplies {
    fn reply<T>(&self, outcome: Result<T, Error>) -> Result<T, Error> {
        if self.is_mute.load(Ordering::Relaxed) {
            Err(Error::File("no reply".into()))
        } else {
            outcome
        }
    }
}

#[async_trait]
impl Store for LosesReplies {
    async fn read(&self, name: &str) -> Result<Option<Stored>, Error> {
        self.reply(self.store.read(name).await)
    }

    async fn write(
        &self,
        name: &str,
        bytes: &[u8],
        over: Option<&str>,
    ) -> Result<Option<String>, Error> {
        self.reply(self.store.write(name, bytes, over).await)
    }

    async fn remove(&self, name: &str) -> Result<(), Error> {
        self.reply(self.store.remove(name).await)
    }

    fn changes(&self) -> BoxStream<'static, Option<String>> {
        self.store.changes()
    }
}

#[tokio::test]
async fn a_save_that_succeeds_is_what_is_stored_whatever_failed_before() {
    let values = [None, Some(orders(1)), Some(orders(2))];
    let pairs = values.iter().flat_map(|first| values.iter().map(move |second| (first, second)));
    for ((first, lost), last) in pairs.flat_map(|pair| values.iter().map(move |last| (pair, last)))
    {
        let flaky = Arc::new(LosesReplies::default());
        let store: Arc<dyn Store> = flaky.clone();
        let mut document = Orders::document(&store);
        for (value, is_mute) in [(first, false), (lost, true), (last, false)] {
            flaky.is_mute.store(is_mute, Ordering::Relaxed);
            assert!(document.save_or_remove(value.as_ref()).await.is_ok() || is_mute);
        }
        let stored = Orders::document(&store).load().await.unwrap().intact();
        assert_eq!(stored, *last, "after {first:?} and {lost:?}");
    }
}

#[test]
fn damaged_orders_pause_every_rule_and_missing_ones_those_that_were_paused() {
    let pauses = Pauses { all: None, rules: [("a".to_owned(), signature())].into() };
    let status = Status { acknowledged: 7, pauses, ..Status::default() };
    for were_damaged in [false, true] {
        let Orders { serial, pauses, .. } = Orders::recovered(Some(&status), were_damaged);
        assert_eq!((serial, &pauses.rules), (7, &status.pauses.rules));
        assert_eq!(pauses.all.is_some(), were_damaged);
        assert_eq!(Orders::recovered(None, were_damaged).pauses.all.is_some(), were_damaged);
    }
}

#[test]
fn a_digest_names_one_set_under_one_version_of_the_rule() {
    let digest = held("1", &["a", "b"]).digest();
    assert_eq!(held("1", &["b", "a"]).digest(), digest);
    for other in [held("2", &["a", "b"]), held("1", &["a"]), held("1", &["a", "c"])] {
        assert_ne!(other.digest(), digest);
    }
}

#[test]
fn an_approval_covers_neither_another_object_nor_a_later_mark() {
    let approval = held("1", &["a"]).approve(signature());
    let covers = |uid, marked| approval.covers(Uid::from(uid).fingerprint(), at(marked));
    assert_eq!([covers("a", 10), covers("a", 11), covers("b", 10)], [true, false, false]);
}

#[test]
fn an_approval_is_dropped_only_once_the_leader_has_seen_it_through() {
    let names = ["done", "removed", "starting", "under-way", "unseen"];
    let approvals = names.map(|rule| (rule.to_owned(), held("1", &["a"]).approve(signature())));
    let mut orders = Orders { approvals: approvals.into(), ..orders(2) };
    let report = |rule: &str, state, approved| {
        (rule.to_owned(), RuleReport { state, approved, ..RuleReport::default() })
    };
    let mut status = Status {
        acknowledged: 1,
        rules: [
            report("done", State::Active, 0),
            report("under-way", State::Active, 1),
            report("unseen", State::Brake, 0),
        ]
        .into(),
        starting: ["starting".to_owned()].into(),
        ..Status::default()
    };
    orders.drop_spent_approvals(&status);
    assert_eq!(Vec::from_iter(orders.approvals.keys()), names);
    status.acknowledged = 2;
    orders.drop_spent_approvals(&status);
    assert_eq!(Vec::from_iter(orders.approvals.keys()), names[2..]);
}
