//! A [`Store`] in ConfigMaps, or in a Lease.

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use futures::{StreamExt, future::ready, stream::BoxStream};
use http::StatusCode;
use serde_json::{Value, json};
use sexton_core::object::Kind;

use super::StateLocation;
use crate::{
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
    location: StateLocation,
    resource: Resource,
}

impl ClusterStore {
    pub fn config_maps(location: StateLocation) -> Self {
        Self { location, resource: Resource::well_known("", "ConfigMap", "configmaps") }
    }

    /// Its blobs are the JSON of a Lease's spec.
    pub fn leases(location: StateLocation) -> Self {
        // A Retry-After that the journal is given must not cost the leader its term.
        let location = StateLocation { cluster: location.cluster.unthrottled(), ..location };
        Self { location, resource: Resource::well_known("coordination.k8s.io", "Lease", "leases") }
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
        let object = self.location.get(&self.resource, name).await?;
        Ok(object.map(|object| Stored { bytes: self.unpack(&object), version: version(&object) }))
    }

    async fn write(
        &self,
        name: &str,
        bytes: &[u8],
        over: Option<&str>,
    ) -> Result<Option<String>, Error> {
        let location = &self.location;
        let full_name = self.location.name(name);
        let mut object = location.object(&self.resource, name);
        self.pack(bytes, &mut object);
        let call = match over {
            None => self.resource.create(&location.namespace, &object),
            Some(version) => {
                object["metadata"]["resourceVersion"] = version.into();
                self.resource.update(&location.namespace, &full_name, &object)?
            }
        };
        let reply = location.api().fetch(&call.whole(false)).await?;
        if reply.status == StatusCode::CONFLICT || reply.proves_absence_of(&full_name) {
            return Ok(None);
        }
        Ok(Some(version(&reply.success()?.json()?)))
    }

    async fn remove(&self, name: &str) -> Result<(), Error> {
        self.location.delete(&self.resource, name).await
    }

    fn changes(&self) -> BoxStream<'static, Option<String>> {
        let kind = Kind::new(&self.resource.group, &self.resource.kind);
        let query = Query {
            labels: Some(self.location.selector()),
            whole: false,
            ..Query::new(&kind, &self.location.namespace)
        };
        let prefix = self.location.name("");
        let hint = move |change| {
            ready(match change {
                Change::Put(object) | Change::Gone(object) => {
                    object.name().strip_prefix(&prefix).map(|name| Some(name.to_owned()))
                }
                Change::Live => Some(None),
                Change::Listing | Change::Broken(_) => None,
            })
        };
        self.location.cluster.observe(&query).filter_map(hint).boxed()
    }
}
