//! Answers that are costly to get, and that many rules want at about the same time.

use std::{collections::HashMap, hash::Hash, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{sync::OnceCell, time::sleep};

/// Long enough for thousands of rules to start. After it, the answer takes no memory.
const LIFE: Duration = Duration::from_secs(60);

pub(super) struct Remembered<K, V>(Mutex<HashMap<K, Arc<OnceCell<V>>>>);

impl<K, V> Default for Remembered<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash + Send + 'static, V: Clone + Send + Sync + 'static> Remembered<K, V> {
    /// `ask` is dropped unpolled if the answer is known, or another caller is getting it.
    pub(super) async fn get(self: &Arc<Self>, key: K, ask: impl Future<Output = V>) -> V {
        let cell = self.0.lock().entry(key.clone()).or_default().clone();
        let ask = async {
            let answer = ask.await;
            let this = self.clone();
            tokio::spawn(async move {
                sleep(LIFE).await;
                this.0.lock().remove(&key);
            });
            answer
        };
        cell.get_or_init(|| ask).await.clone()
    }
}
