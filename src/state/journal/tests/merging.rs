use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;

const SWEEP: Duration = Duration::from_secs(10);
const OVERHEAD: usize = 1024;

/// Counts requests, and charges for a batch as Secrets do.
#[derive(Default)]
struct Storage {
    batches: Arc<MemoryStorage>,
    requests: AtomicUsize,
    /// The first request to fail, and with it all later ones.
    crash_at: Option<usize>,
    removes_hang: bool,
}

impl Storage {
    fn request(&self) -> Result<(), Error> {
        let number = self.requests.fetch_add(1, Relaxed);
        if self.crash_at.is_some_and(|at| number >= at) {
            Err(Error::File("crashed".into()))
        } else {
            Ok(())
        }
    }
}

#[async_trait]
impl JournalStorage for Storage {
    async fn list(&self, rule: Option<&str>) -> Result<Vec<Batch>, Error> {
        self.request()?;
        self.batches.list(rule).await
    }

    async fn put(&self, id: &BatchId, bytes: &[u8]) -> Result<(), Error> {
        self.request()?;
        self.batches.put(id, bytes).await
    }

    async fn get(&self, id: &BatchId) -> Result<Option<Vec<u8>>, Error> {
        self.request()?;
        self.batches.get(id).await
    }

    async fn remove(&self, batch: &Batch) -> Result<(), Error> {
        self.request()?;
        if self.removes_hang {
            std::future::pending::<()>().await;
        }
        self.batches.remove(batch).await
    }

    fn overhead(&self, _: usize) -> usize {
        OVERHEAD
    }
}

async fn open(storage: &Arc<Storage>, budget: usize) -> RuleJournal {
    let journal = Journal { storage: storage.clone(), retention: HOUR * 24 * 7, budget };
    let mut journal = RuleJournal::new(journal, "rule");
    let _ = journal.refresh().await;
    journal
}

/// The same object each time, so that only the time tells its copies apart.
fn single(time: Duration) -> BatchBuilder {
    let mut builder = BatchBuilder::default();
    builder.add(&Entry { time: at(time), ..entry("a") });
    builder
}

async fn delete(journal: &mut RuleJournal, time: Duration) -> Result<(), Error> {
    journal.store(at(time), &single(time)).await
}

fn sweeps(numbers: impl IntoIterator<Item = u32>) -> Vec<Timestamp> {
    numbers.into_iter().map(|number| at(SWEEP * number)).collect()
}

async fn read(storage: &Storage, batches: Vec<Batch>, since: Timestamp) -> Vec<Timestamp> {
    let mut reader = Reader::new(storage.batches.clone(), batches, since).await;
    let mut times = Vec::new();
    while let Some(entry) = reader.next().await {
        times.extend(entry.map(|entry| entry.time));
    }
    times
}

async fn all(storage: &Storage) -> Vec<Timestamp> {
    read(storage, storage.batches.list(None).await.unwrap(), Timestamp::MIN).await
}

#[tokio::test]
async fn single_deletes_leave_few_batches_at_few_requests_each() {
    // For a week, the deletes are further apart. Each hour still ends as one batch.
    for (apart, deletes, most) in [(SWEEP, 120, 17), (SWEEP, 800, 19), (HOUR / 6, 6 * 168, 175)] {
        let storage = Arc::default();
        let mut journal = open(&storage, 32 << 20).await;
        let times: Vec<_> = (0..deletes).map(|number| apart * number).collect();
        for time in &times {
            delete(&mut journal, *time).await.unwrap();
            assert!(journal.batches().len() <= most);
        }
        assert!(storage.requests.load(Relaxed) < 4 * times.len());
        assert_eq!(journal.batches(), storage.list(None).await.unwrap());
        assert_eq!(all(&storage).await, Vec::from_iter(times.into_iter().map(at)));
        for batch in journal.batches() {
            let entries = journal.read(batch).await.unwrap();
            assert!(entries.iter().all(|entry| batch.id.may_hold(entry.time)));
        }
    }
}

#[tokio::test]
async fn a_crash_at_any_request_loses_no_entry_and_shows_none_twice() {
    for crash_at in 0.. {
        let storage = Arc::new(Storage { crash_at: Some(crash_at), ..Storage::default() });
        let mut journal = open(&storage, 1 << 20).await;
        let mut stored = 0;
        while stored < 34 && delete(&mut journal, SWEEP * stored).await.is_ok() {
            stored += 1;
        }
        assert_eq!(all(&storage).await, sweeps(0..stored), "{crash_at}");

        let storage = Arc::new(Storage { batches: storage.batches.clone(), ..Storage::default() });
        let mut successor = open(&storage, 1 << 20).await;
        for time in sweeps(0..stored) {
            assert_eq!(successor.entries_at(time).await.unwrap().len(), 1, "{crash_at}");
        }
        successor.withdraw(&[(at(SWEEP), ["a".into()].into())].into()).await.unwrap();
        delete(&mut successor, SWEEP * 360).await.unwrap();
        let expected = sweeps((0..stored).filter(|number| *number != 1).chain([360]));
        assert_eq!(all(&storage).await, expected, "{crash_at}");
        assert!(successor.batches().len() <= 2);
        if stored == 34 {
            break;
        }
    }
}

#[tokio::test]
async fn merged_entries_are_found_withdrawn_and_purged_by_their_own_time() {
    let storage = Arc::default();
    let mut journal = open(&storage, 1 << 20).await;
    let mut listed_early = Vec::new();
    for number in 0..20 {
        delete(&mut journal, SWEEP * number).await.unwrap();
        if number == 9 {
            listed_early = journal.batches().to_vec();
        }
    }
    assert_eq!(read(&storage, listed_early, Timestamp::MIN).await, sweeps(0..10));
    assert_eq!(read(&storage, journal.batches().to_vec(), at(SWEEP * 7)).await, sweeps(7..20));

    let before = storage.requests.load(Relaxed);
    assert!(journal.entries_at(at(SWEEP * 3)).await.unwrap()[0].time == at(SWEEP * 3));
    assert_eq!(storage.requests.load(Relaxed), before + 1);

    // The merged batch is named for this one.
    journal.withdraw(&[(at(SWEEP * 15), ["a".into()].into())].into()).await.unwrap();
    for purge in Purge::plan(&*storage, journal.batches().to_vec(), at(SWEEP * 4)).await.unwrap() {
        assert_eq!([purge.first, purge.last], *sweeps([0, 4]));
        purge.carry_out(&*storage).await.unwrap();
    }
    assert_eq!(all(&storage).await, sweeps((5..15).chain(16..20)));
    assert_eq!(journal.entries_at(at(SWEEP * 5)).await.unwrap().len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_merge_that_hangs_or_meets_damage_stops_no_delete() {
    for removes_hang in [true, false] {
        let storage = Arc::new(Storage { removes_hang, ..Storage::default() });
        let damaged = id("rule", SWEEP / 2);
        storage.put(&damaged, b"damaged").await.unwrap();
        let mut journal = open(&storage, 1 << 20).await;
        let start = tokio::time::Instant::now();
        for number in 0..40 {
            delete(&mut journal, SWEEP * number).await.unwrap();
        }
        assert!(start.elapsed() < Duration::from_secs(4));
        assert_eq!(all(&storage).await, sweeps(0..40));
        assert!(storage.get(&damaged).await.unwrap().is_some());
        assert!(removes_hang || journal.batches().len() <= 18);
    }
}

#[tokio::test]
async fn the_budget_counts_overhead_but_evicts_nothing_that_merging_makes_room_for() {
    let mut journal = open(&Arc::default(), 3 * OVERHEAD).await;
    for (hour, outcome) in [(0, Ok(())), (1, Ok(())), (2, Err(Error::JournalFull))] {
        assert_eq!(delete(&mut journal, HOUR * hour).await, outcome);
    }

    let storage = Arc::<Storage>::default();
    for time in (0..200).map(|number| SWEEP * number) {
        storage.put(&id("rule", time), &single(time).encode()).await.unwrap();
    }
    let mut journal = open(&storage, 100 * OVERHEAD).await;
    for number in 10_000..10_010 {
        delete(&mut journal, SWEEP * number).await.unwrap();
    }
    assert_eq!(all(&storage).await, sweeps((0..200).chain(10_000..10_010)));
    assert!(journal.size() < 100 * OVERHEAD);
}
