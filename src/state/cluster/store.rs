//! A [`Store`] in ConfigMaps, or in a Lease.

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use futures::{StreamExt, future::ready, stream::BoxStream};
use http::StatusCode;
use serde_json::{Value, json};

use super::Home;
use crate::{
    rule::Kind,
    source::{Change, Query, Source, cluster::Resource},
    state::{
        Error, Store, Stored,
        codec::{gunzip, gzip},
    },
};

const PLAIN: &str = "state.json";
const PACKED: &str = "state.json.gz";
/// Up to this size, state stays readable with kubectl.
const LARGEST_PLAIN: usize = 32 << 10;

pub struct ClusterStore {
    home: Home,
    resource: Resource,
}

impl ClusterStore {
    pub fn config_maps(home: Home) -> Self {
        Self { home, resource: Resource::well_known("", "ConfigMap", "configmaps") }
    }

    /// Its blobs are the JSON of a Lease's spec.
    pub fn leases(home: Home) -> Self {
        // A Retry-After that the journal is given must not cost the leader its term.
        let home = Home { cluster: home.cluster.unthrottled(), ..home };
        Self { home, resource: Resource::well_known("coordination.k8s.io", "Lease", "leases") }
    }

    fn holds_leases(&self) -> bool {
        self.resource.kind == "Lease"
    }

    fn unpack(&self, object: &Value) -> Vec<u8> {
        if self.holds_leases() {
            return object["spec"].to_string().into();
        }
        match object["binaryData"][PACKED].as_str() {
            // What does not unpack is passed on as it is, and found to be damaged.
            Some(text) => BASE64_STANDARD
                .decode(text)
                .ok()
                .and_then(|packed| gunzip(&packed))
                .unwrap_or_else(|| text.into()),
            None => object["data"][PLAIN].as_str().unwrap_or_default().into(),
        }
    }

    fn pack(&self, bytes: &[u8], object: &mut Value) {
        match bytes.len() {
            _ if self.holds_leases() => {
                object["spec"] = serde_json::from_slice(bytes).unwrap_or_default()
            }
            0 => {}
            1..=LARGEST_PLAIN => object["data"] = json!({PLAIN: String::from_utf8_lossy(bytes)}),
            _ => {
                let packed = gzip(bytes, flate2::Compression::default());
                object["binaryData"] = json!({PACKED: BASE64_STANDARD.encode(packed)});
            }
        }
    }
}

fn version(object: &Value) -> String {
    object["metadata"]["resourceVersion"].as_str().unwrap_or_default().to_owned()
}

#[async_trait]
impl Store for ClusterStore {
    async fn read(&self, name: &str) -> Result<Option<Stored>, Error> {
        let object = self.home.get(&self.resource, name).await?;
        Ok(object.map(|object| Stored { bytes: self.unpack(&object), version: version(&object) }))
    }

    async fn write(
        &self,
        name: &str,
        bytes: &[u8],
        over: Option<&str>,
    ) -> Result<Option<String>, Error> {
        let (home, full_name) = (&self.home, self.home.name(name));
        let mut object = home.object(&self.resource, name);
        self.pack(bytes, &mut object);
        let call = match over {
            None => self.resource.create(&home.namespace, &object),
            Some(version) => {
                object["metadata"]["resourceVersion"] = version.into();
                self.resource.update(&home.namespace, &full_name, &object)?
            }
        };
        let reply = home.api().fetch(&call.whole(false)).await?;
        if reply.status == StatusCode::CONFLICT || reply.proves_absence_of(&full_name) {
            return Ok(None);
        }
        Ok(Some(version(&reply.success()?.json()?)))
    }

    async fn remove(&self, name: &str) -> Result<(), Error> {
        self.home.delete(&self.resource, name).await
    }

    fn changes(&self) -> BoxStream<'static, Option<String>> {
        let kind = Kind::new(&self.resource.group, &self.resource.kind);
        let query = Query {
            labels: Some(self.home.selector()),
            whole: false,
            ..Query::new(&kind, &self.home.namespace)
        };
        let prefix = self.home.name("");
        let hint = move |change| {
            ready(match change {
                Change::Put(object) | Change::Gone(object) => {
                    object.name().strip_prefix(&prefix).map(|name| Some(name.to_owned()))
                }
                Change::Live => Some(None),
                Change::Listing | Change::Broken(_) => None,
            })
        };
        self.home.cluster.observe(&query).filter_map(hint).boxed()
    }
}
