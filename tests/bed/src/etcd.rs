//! Just enough of etcd's JSON gateway to undo a test, and `etcdctl` for snapshots.
//!
//! Removing keys below the API server works for every kind, waits for no finalizer and needs no
//! namespace controller. The server learns of it through its own watches.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::runtime::loopback_client;
use crate::{Invocation, Reply, ScratchDir, block_on, tool};

const SNAPSHOT_FILE: &str = "snapshot.db";

/// A backup of etcd, from [`Cluster::snapshot_etcd`](crate::Cluster::snapshot_etcd).
pub struct Snapshot(ScratchDir);

impl Snapshot {
    /// Makes a data directory of it, at a path where nothing is yet.
    pub(crate) fn restore_to(&self, data_dir: &Path) {
        let restore = etcdctl("snapshot restore").arg(self.0.join(SNAPSHOT_FILE));
        restore.arg("--data-dir").arg(data_dir).output().exits(0);
    }
}

fn etcdctl(words: &str) -> Invocation {
    Invocation::new(tool("etcdctl"), words)
}

pub(crate) struct Etcd {
    pub url: String,
    client: reqwest::Client,
}

impl Etcd {
    pub fn at(port: u16) -> Self {
        Self { url: format!("http://127.0.0.1:{port}"), client: loopback_client() }
    }

    fn call(&self, method: &str, body: &Value) -> Option<Value> {
        let request = self.client.post(format!("{}/v3/kv/{method}", self.url));
        let reply = block_on(Reply::to(request.body(body.to_string()))).ok()?;
        reply.is_success().then(|| reply.json())
    }

    /// The keys of all objects, newest first; `None` when etcd does not answer.
    pub fn keys(&self) -> Option<Vec<String>> {
        let range = json!({
            "key": BASE64_STANDARD.encode("/registry/"),
            "range_end": BASE64_STANDARD.encode("/registry0"),
            "keys_only": true,
            "sort_target": "CREATE",
            "sort_order": "DESCEND",
        });
        let decode = |entry: &Value| {
            String::from_utf8(BASE64_STANDARD.decode(entry["key"].as_str()?).ok()?).ok()
        };
        let reply = self.call("range", &range)?;
        let entries = reply["kvs"].as_array().into_iter().flatten();
        entries.map(decode).collect()
    }

    pub fn snapshot(&self) -> Snapshot {
        let dir = ScratchDir::new();
        let save = etcdctl("snapshot save").arg(dir.join(SNAPSHOT_FILE));
        save.arg("--endpoints").arg(&self.url).output().exits(0);
        Snapshot(dir)
    }

    pub fn put(&self, key: &str, value: &str) -> Option<()> {
        let entry =
            json!({"key": BASE64_STANDARD.encode(key), "value": BASE64_STANDARD.encode(value)});
        self.call("put", &entry).map(drop)
    }

    pub fn remove(&self, key: &str) -> Option<()> {
        let range = json!({ "key": BASE64_STANDARD.encode(key) });
        self.call("deleterange", &range).map(drop)
    }
}
