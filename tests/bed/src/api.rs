//! The test's own way to the API server: objects of any kind as JSON, past the proxy.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::plane::TEST_USER;
use crate::runtime::loopback_client;
use crate::{block_on, eventually, wait_until};

/// An HTTP reply.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The status code.
    pub status: u16,
    /// The body.
    pub text: String,
}

impl Reply {
    pub(crate) async fn to(request: reqwest::RequestBuilder) -> reqwest::Result<Self> {
        let response = request.timeout(Duration::from_secs(90)).send().await?;
        Ok(Self { status: response.status().as_u16(), text: response.text().await? })
    }

    /// Whether the status is 2xx.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// The body as JSON; null if it is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_default()
    }
}

/// An object as the server returned it. Index it as JSON: `job["spec"]["suspend"]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    json: Value,
    resource: Resource,
}

impl Object {
    /// `metadata.name`.
    pub fn name(&self) -> &str {
        text(&self["metadata"]["name"])
    }

    /// `metadata.namespace`; empty if it is cluster-scoped.
    pub fn namespace(&self) -> &str {
        text(&self["metadata"]["namespace"])
    }

    /// `metadata.uid`.
    pub fn uid(&self) -> &str {
        text(&self["metadata"]["uid"])
    }

    /// `kind`.
    pub fn kind(&self) -> &str {
        text(&self["kind"])
    }

    /// Its path on the API server.
    pub fn path(&self) -> String {
        format!("{}/{}", self.resource.path(self.namespace()), self.name())
    }

    /// Whether it had a deletion timestamp when it was read.
    pub fn is_terminating(&self) -> bool {
        !self["metadata"]["deletionTimestamp"].is_null()
    }

    pub(crate) fn plural(&self) -> &str {
        &self.resource.plural
    }
}

impl Deref for Object {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.json
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.kind(), self.name())
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// What discovery says about a kind.
#[derive(Clone, Debug, PartialEq)]
struct Resource {
    prefix: String,
    plural: String,
    namespaced: bool,
    has_status: bool,
}

impl Resource {
    fn path(&self, namespace: &str) -> String {
        let Self { prefix, plural, .. } = self;
        if self.namespaced && !namespace.is_empty() {
            format!("{prefix}/namespaces/{namespace}/{plural}")
        } else {
            format!("{prefix}/{plural}")
        }
    }

    fn object(&self, json: Value) -> Object {
        let resource = self.clone();
        Object { json, resource }
    }
}

/// An administrator's client. Cheap to clone; a [`Cluster`](crate::Cluster) dereferences to one.
#[derive(Clone)]
pub struct Api {
    url: String,
    namespace: String,
    client: reqwest::Client,
    resources: Arc<Mutex<HashMap<String, Resource>>>,
}

impl Api {
    pub(crate) fn new(port: u16, namespace: &str) -> Self {
        Self {
            url: format!("https://127.0.0.1:{port}"),
            namespace: namespace.to_owned(),
            client: loopback_client(),
            resources: Arc::default(),
        }
    }

    /// The API server's own address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The test's namespace, where objects go unless they name another.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// Creates an object, with its `status` if it has one.
    #[track_caller]
    pub fn create(&self, manifest: Value) -> Object {
        let (resource, collection) = self.place_of(&manifest);
        let created = resource.object(self.expect("POST", &collection, Some(&manifest)));
        self.write_status(created, &manifest)
    }

    /// Creates many objects, several at once, and returns them in order.
    pub fn create_all(&self, manifests: impl IntoIterator<Item = Value>) -> Vec<Object> {
        let manifests: Vec<_> = manifests.into_iter().collect();
        let create = |share: &[Value]| -> Vec<_> {
            share.iter().map(|it| self.create(it.clone())).collect()
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = manifests
                .chunks(manifests.len().div_ceil(8).max(1))
                .map(|share| scope.spawn(move || create(share)))
                .collect();
            let created = workers.into_iter().map(|worker| worker.join());
            created.flat_map(|it| it.expect("all are made")).collect()
        })
    }

    /// Creates or updates an object by server-side apply, which refuses unknown fields.
    #[track_caller]
    pub fn apply(&self, manifest: &Value) -> Object {
        let (resource, collection) = self.place_of(manifest);
        let name = text(&manifest["metadata"]["name"]);
        let path = format!("{collection}/{name}?fieldManager=test&force=true");
        resource.object(self.expect("APPLY", &path, Some(manifest)))
    }

    /// Applies every document of a YAML stream, in order.
    #[track_caller]
    pub fn apply_yaml(&self, yaml: &str) -> Vec<Object> {
        let manifests = crate::objects::from_yaml(yaml);
        manifests.iter().map(|it| self.apply(it)).collect()
    }

    /// Applies a JSON merge patch, to `status` too.
    #[track_caller]
    pub fn patch(&self, object: &Object, patch: Value) -> Object {
        let patched = self.expect("PATCH", &object.path(), Some(&patch));
        self.write_status(object.resource.object(patched), &patch)
    }

    /// Deletes an object at once, leaving its dependents to the garbage collector.
    #[track_caller]
    pub fn delete(&self, object: &Object) {
        let options = json!({"propagationPolicy": "Background", "gracePeriodSeconds": 0});
        self.expect("DELETE", &object.path(), Some(&options));
    }

    /// What now goes by this object's name, whatever its uid.
    #[track_caller]
    pub fn get(&self, object: &Object) -> Option<Object> {
        self.read(&object.resource, &object.path())
    }

    /// Reads an object by name. `namespace` is ignored for a cluster-scoped kind.
    #[track_caller]
    pub fn find(
        &self,
        api_version: &str,
        kind: &str,
        namespace: &str,
        name: &str,
    ) -> Option<Object> {
        let resource = self.resource(api_version, kind);
        self.read(&resource, &format!("{}/{name}", resource.path(namespace)))
    }

    /// The objects of a kind in `namespace`, or in all namespaces if that is empty.
    #[track_caller]
    pub fn list(&self, api_version: &str, kind: &str, namespace: &str) -> Vec<Object> {
        let resource = self.resource(api_version, kind);
        let list = self.expect("GET", &resource.path(namespace), None);
        let items = list["items"].as_array().into_iter().flatten().cloned();
        let typed = |mut item: Value| {
            item["apiVersion"] = api_version.into();
            item["kind"] = kind.into();
            resource.object(item)
        };
        items.map(typed).collect()
    }

    /// Whether this very object (by uid) is there and is not terminating.
    #[track_caller]
    pub fn is_alive(&self, object: &Object) -> bool {
        self.get(object).is_some_and(|now| now.uid() == object.uid() && !now.is_terminating())
    }

    /// Asserts that each of these is there and is not terminating.
    #[track_caller]
    pub fn assert_alive<'a>(&self, objects: impl IntoIterator<Item = &'a Object>) {
        for object in objects {
            assert!(self.is_alive(object), "{object} was deleted");
        }
    }

    /// Waits until this very object (by uid) no longer exists.
    #[track_caller]
    pub fn wait_gone(&self, object: &Object) {
        wait_until(&format!("{object} is gone"), || {
            self.get(object).is_none_or(|now| now.uid() != object.uid())
        });
    }

    /// Waits until this object is gone or terminating, as a Foreground delete leaves it when no
    /// controller manager runs.
    #[track_caller]
    pub fn wait_deleted(&self, object: &Object) {
        wait_until(&format!("{object} is deleted"), || !self.is_alive(object));
    }

    /// Sends any request. `PATCH` is a merge patch, and `APPLY` a server-side apply.
    #[track_caller]
    pub fn request(&self, method: &str, path: &str, body: Option<&Value>) -> Reply {
        // A server that has just started, or just learnt of a kind, asks for patience.
        eventually(&format!("the server answers {method} {path}"), || {
            self.try_request(method, path, body).filter(|reply| reply.status != 429)
        })
    }

    /// Like [`Api::request`], but tries once; `None` when the server does not answer.
    pub fn try_request(&self, method: &str, path: &str, body: Option<&Value>) -> Option<Reply> {
        let (method, content_type) = match method {
            "APPLY" => ("PATCH", "application/apply-patch+yaml"),
            "PATCH" => ("PATCH", "application/merge-patch+json"),
            other => (other, "application/json"),
        };
        let method = method.parse().expect("an HTTP method");
        let request = (self.client.request(method, format!("{}{path}", self.url)))
            .bearer_auth(TEST_USER)
            .header("content-type", content_type)
            .body(body.map(Value::to_string).unwrap_or_default());
        block_on(Reply::to(request)).ok()
    }

    #[track_caller]
    pub(crate) fn expect(&self, method: &str, path: &str, body: Option<&Value>) -> Value {
        let reply = self.request(method, path, body);
        assert!(reply.is_success(), "{method} {path}: {reply:?}");
        reply.json()
    }

    #[track_caller]
    fn read(&self, resource: &Resource, path: &str) -> Option<Object> {
        let reply = self.request("GET", path, None);
        if reply.status == 404 {
            return None;
        }
        assert!(reply.is_success(), "GET {path}: {reply:?}");
        Some(resource.object(reply.json()))
    }

    #[track_caller]
    fn write_status(&self, object: Object, source: &Value) -> Object {
        if !object.resource.has_status || source["status"].is_null() {
            return object;
        }
        let path = format!("{}/status", object.path());
        let patch = json!({"status": source["status"]});
        (object.resource).object(self.expect("PATCH", &path, Some(&patch)))
    }

    #[track_caller]
    fn place_of(&self, manifest: &Value) -> (Resource, String) {
        let resource = self.resource(text(&manifest["apiVersion"]), text(&manifest["kind"]));
        let namespace = manifest["metadata"]["namespace"].as_str();
        let collection = resource.path(namespace.unwrap_or(&self.namespace));
        (resource, collection)
    }

    #[track_caller]
    fn resource(&self, api_version: &str, kind: &str) -> Resource {
        let key = format!("{kind} of {api_version}");
        if let Some(known) = self.resources.lock().get(&key) {
            return known.clone();
        }
        let found = eventually(&format!("{key} is served"), || self.discover(api_version, kind));
        self.resources.lock().insert(key, found.clone());
        found
    }

    pub(crate) fn forget_discovery(&self) {
        self.resources.lock().clear();
    }

    pub(crate) fn serves(&self, api_version: &str, kind: &str) -> bool {
        self.discover(api_version, kind).is_some()
    }

    fn discover(&self, api_version: &str, kind: &str) -> Option<Resource> {
        let root = if api_version == "v1" { "api" } else { "apis" };
        let prefix = format!("/{root}/{api_version}");
        let discovery = self.request("GET", &prefix, None).json();
        let resources = discovery["resources"].as_array()?;
        let is_main = |it: &&Value| it["kind"] == kind && !text(&it["name"]).contains('/');
        let main = resources.iter().find(is_main)?;
        let plural = text(&main["name"]).to_owned();
        let status = format!("{plural}/status");
        Some(Resource {
            prefix,
            plural,
            namespaced: main["namespaced"] == true,
            has_status: resources.iter().any(|it| it["name"] == status),
        })
    }
}
