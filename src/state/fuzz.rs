//! No stored bytes make Sexton panic, and no damage to a batch passes for other entries.
//!
//! The cases are few and always the same. For more, and for others:
//! `PROPTEST_CASES=20000 PROPTEST_RNG_SEED=2 cargo test --lib state::fuzz`.

use std::sync::Arc;

use futures::FutureExt;
use jiff::Timestamp;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    codec::gzip,
    journal::{BatchId, decode},
    *,
};

const BATCH: &str = r#"{"format":1}
{"time":"2026-01-01T00:00:00Z","rule":"a","reason":"b","approvedBy":"c","kind":{"cluster":{"group":"","kind":"Secret"}},"object":{"metadata":{"name":"d","uid":"e","annotations":{}},"status":{"phase":"Failed"}}}
{"time":"2026-01-01T00:00:00Z","rule":"a","reason":"b","kind":{"cloud":"AzureVM"},"dataOmitted":true,"object":{"metadata":{"name":"f"}}}
"#;

/// Has the fields of every kind of document at once.
const DOCUMENT: &str = r#"{"format":1,"ruleVersion":"1","marks":{"2026-01-01T00:00:00Z":"AAAAAAAAAAA="},
"deletes":{},"lookingSince":null,"reason":"a","asOf":"2026-01-01T00:00:00Z","objects":"AQEBAQEBAQE=",
"nodes":[{"node":{"key":"/a","uid":"b"},"machine":{"key":"c/d","uid":"e"},"noted":"2026-01-01T00:00:00Z"}],
"shown":[],"serial":1,"pauses":{"all":{"by":"a","at":"2026-01-01T00:00:00Z"},"rules":{}},"approvals":{},
"leader":"a","acknowledged":1,"journal":"cluster","rules":{}}"#;

fn config() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// Where to cut, how many bytes, and what to put there.
type Edit = (Index, usize, Vec<u8>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let words = "\n \" \\ { } [ ] : , / = é null 0 -1 9 1e999 99999999999999999999 -009999 \\ud800";
    let word = select(Vec::from_iter(words.split(' ').map(Vec::from)));
    vec((any::<Index>(), 0..4_usize, prop_oneof![word, vec(any::<u8>(), 0..3)]), 1..3)
}

fn edited(mut bytes: Vec<u8>, edits: Vec<Edit>) -> Vec<u8> {
    for (at, length, replacement) in edits {
        let start = at.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + length), replacement);
    }
    bytes
}

fn packed(text: &[u8]) -> Vec<u8> {
    gzip(text, flate2::Compression::fast())
}

fn id() -> BatchId {
    BatchId { time: Timestamp::UNIX_EPOCH, rule: "a".into(), edition: 0 }
}

/// Whether `bytes` load. What does must also survive being saved and loaded again.
fn loads<T>(bytes: &[u8], open: fn(&Arc<dyn Store>) -> Document<T>) -> bool
where
    T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let round_trip = async {
        let store: Arc<dyn Store> = Arc::new(MemoryStore::default());
        let mut document = open(&store);
        store.write(document.name(), bytes, None).await.unwrap();
        let Ok(Loaded::Intact(value)) = document.load().await else { return false };
        document.save(&value).await.unwrap();
        assert_eq!(document.load().await, Ok(Loaded::Intact(value)));
        true
    };
    round_trip.now_or_never().unwrap()
}

fn load_as_each_kind(bytes: &[u8]) -> [bool; 5] {
    [
        loads(bytes, |store| Marks::document(store, "a")),
        loads(bytes, |store| Ledger::document(store, "a")),
        loads(bytes, |store| Held::document(store, "a")),
        loads(bytes, Orders::document),
        loads(bytes, Status::document),
    ]
}

#[test]
fn the_samples_are_intact_before_they_are_edited() {
    assert_eq!(load_as_each_kind(DOCUMENT.as_bytes()), [true; 5]);
    assert_eq!(decode(&id(), &packed(BATCH.as_bytes())).unwrap().len(), 2);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_edited_document_is_refused_or_can_be_stored_again(edits in edits()) {
        load_as_each_kind(&edited(DOCUMENT.into(), edits));
    }

    #[test]
    fn a_damaged_batch_is_refused_or_reads_as_it_did(edits in edits()) {
        let intact = packed(BATCH.as_bytes());
        if let Ok(entries) = decode(&id(), &edited(intact.clone(), edits)) {
            prop_assert!(entries == decode(&id(), &intact).unwrap());
        }
    }

    #[test]
    fn an_edited_entry_is_refused_or_can_be_shown(edits in edits()) {
        for entry in decode(&id(), &packed(&edited(BATCH.into(), edits))).unwrap_or_default() {
            let _ = (entry.obstacle(), entry.object.identity());
            prop_assert_eq!(entry.visible()["metadata"]["name"].clone(), entry.object.name());
        }
    }

    #[test]
    fn a_name_is_no_batch_or_is_spelled_as_one(edits in edits()) {
        let name = edited("a.b.1767225600000.000000ab".into(), edits);
        let name = String::from_utf8_lossy(&name);
        prop_assert!(name.parse::<BatchId>().ok().is_none_or(|id| id.to_string() == name));
    }
}
