//! Notices when the server's resourceVersion goes backwards, as it does when etcd is restored.
//!
//! Kinds are counted apart, since they may be stored apart. A version that is no number is ignored.

use std::collections::HashMap;

use parking_lot::Mutex;
use sexton_core::object::Kind;
use tokio::sync::watch;

/// Changes each time that a kind's version goes backwards.
pub(super) type Rewinds = watch::Receiver<()>;

#[derive(Default)]
pub(super) struct Versions(Mutex<HashMap<Kind, KindVersion>>);

#[derive(Default)]
struct KindVersion {
    highest: u64,
    rewinds: watch::Sender<()>,
}

impl Versions {
    pub(super) fn rewinds(&self, kind: &Kind) -> Rewinds {
        self.with(kind, |seen| seen.rewinds.subscribe())
    }

    pub(super) fn highest(&self, kind: &Kind) -> u64 {
        self.with(kind, |seen| seen.highest)
    }

    /// The server has reached this version.
    pub(super) fn note(&self, kind: &Kind, version: &str) {
        self.note_list(kind, version, 0);
    }

    /// A consistent list has this version, and `before` was the highest when it was asked for.
    pub(super) fn note_list(&self, kind: &Kind, version: &str, before: u64) {
        let Ok(version) = version.parse() else { return };
        self.with(kind, |seen| {
            if version < before {
                seen.highest = version;
                seen.rewinds.send_replace(());
            }
            seen.highest = seen.highest.max(version);
        });
    }

    fn with<T>(&self, kind: &Kind, action: impl FnOnce(&mut KindVersion) -> T) -> T {
        action(self.0.lock().entry(kind.clone()).or_default())
    }
}
