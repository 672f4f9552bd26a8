//! Requests as the API server understands them, and how to pick some.

use std::{collections::BTreeMap, fmt, sync::Arc, time::Instant};

use http::request::Parts;
use serde_json::Value;

use crate::Object;

/// A request that reached the proxy. A text field that does not apply is empty.
#[derive(Clone, Debug)]
pub struct Request {
    /// As RBAC spells it: `get`, `list`, `watch`, `create`, `update`, `patch`, `delete` or
    /// `deletecollection`. A GET of anything but a resource is `discover`.
    pub verb: &'static str,
    /// The path, without the query.
    pub path: String,
    /// The API group.
    pub group: String,
    /// The API version.
    pub version: String,
    /// The plural name of the resource.
    pub resource: String,
    /// The namespace in the path.
    pub namespace: String,
    /// The name in the path, or of the object to create.
    pub name: String,
    /// The query, decoded.
    pub query: BTreeMap<String, String>,
    /// The headers.
    pub headers: http::HeaderMap,
    /// The body; null if it is not JSON.
    pub body: Value,
    /// When it arrived.
    pub at: Instant,
    /// The status of its reply, once it has one.
    pub status: Option<u16>,
}

impl Request {
    pub(super) fn parse(head: &Parts, body: &[u8]) -> Self {
        let path = head.uri.path();
        let segments: Vec<_> = path.split('/').filter(|it| !it.is_empty()).collect();
        let (group, version, rest) = match segments.as_slice() {
            ["api", version, rest @ ..] => ("", *version, rest),
            ["apis", group, version, rest @ ..] => (*group, *version, rest),
            ["apis", group] => (*group, "", &[][..]),
            _ => ("", "", &[][..]),
        };
        let (namespace, rest) = match rest {
            ["namespaces", namespace, rest @ ..] if !rest.is_empty() => (*namespace, rest),
            rest => ("", rest),
        };
        let resource = rest.first().copied().unwrap_or_default();
        let name = rest.get(1).copied();

        let query = head.uri.query().unwrap_or_default().as_bytes();
        let query: BTreeMap<_, _> = form_urlencoded::parse(query).into_owned().collect();
        let watches = matches!(query.get("watch").map(String::as_str), Some("true" | "1"));
        let verb = match (head.method.as_str(), name) {
            ("POST", _) => "create",
            ("PUT", _) => "update",
            ("PATCH", _) => "patch",
            ("DELETE", Some(_)) => "delete",
            ("DELETE", None) => "deletecollection",
            _ if resource.is_empty() => "discover",
            _ if watches => "watch",
            (_, Some(_)) => "get",
            (_, None) => "list",
        };
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let name = name.or(body["metadata"]["name"].as_str());
        Self {
            verb,
            path: path.to_owned(),
            group: group.to_owned(),
            version: version.to_owned(),
            resource: resource.to_owned(),
            namespace: namespace.to_owned(),
            name: name.unwrap_or_default().to_owned(),
            query,
            headers: head.headers.clone(),
            body,
            at: Instant::now(),
            status: None,
        }
    }

    /// A header; empty if it was not sent.
    pub fn header(&self, name: &str) -> &str {
        let value = self.headers.get(name).and_then(|it| it.to_str().ok());
        value.unwrap_or_default()
    }

    /// Whether it asks for metadata only.
    pub fn is_metadata_only(&self) -> bool {
        self.header("accept").contains("as=PartialObjectMetadata")
    }

    /// Whether it would change something.
    pub fn is_write(&self) -> bool {
        // A review is a question, and stores nothing.
        !matches!(self.verb, "get" | "list" | "watch" | "discover")
            && !self.resource.ends_with("reviews")
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {:?} → ", self.verb, self.path, self.query)?;
        match self.status {
            Some(status) => write!(f, "{status}"),
            None => f.write_str("no reply"),
        }
    }
}

/// Picks requests. Resources go by their plural: `Match::list("nodes")`.
#[derive(Clone)]
pub struct Match(Arc<dyn Fn(&Request) -> bool + Send + Sync>);

impl Match {
    /// The requests for which `test` holds.
    pub fn when(test: impl Fn(&Request) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(test))
    }

    /// Every request.
    pub fn any() -> Self {
        Self::when(|_| true)
    }

    /// Every request with this [verb](Request::verb).
    pub fn verb(verb: &'static str) -> Self {
        Self::when(move |request| request.verb == verb)
    }

    /// Every request to an API group, its discovery included.
    pub fn group(group: &str) -> Self {
        let group = group.to_owned();
        Self::when(move |request| request.group == group)
    }

    /// Every request for a resource.
    pub fn resource(resource: &str) -> Self {
        let resource = resource.to_owned();
        Self::when(move |request| request.resource == resource)
    }

    /// GETs of single objects.
    pub fn get(resource: &str) -> Self {
        Self::resource(resource).and(|request| request.verb == "get")
    }

    /// LISTs, each page on its own.
    pub fn list(resource: &str) -> Self {
        Self::resource(resource).and(|request| request.verb == "list")
    }

    /// GETs and LISTs: a live read may be either.
    pub fn read(resource: &str) -> Self {
        Self::resource(resource).and(|request| matches!(request.verb, "get" | "list"))
    }

    /// The opening of watches.
    pub fn watch(resource: &str) -> Self {
        Self::resource(resource).and(|request| request.verb == "watch")
    }

    /// Creates, updates, patches and deletes.
    pub fn write(resource: &str) -> Self {
        Self::resource(resource).and(Request::is_write)
    }

    /// DELETEs of single objects.
    pub fn delete(resource: &str) -> Self {
        Self::resource(resource).and(|request| request.verb == "delete")
    }

    /// DELETEs of whatever has this object's name.
    pub fn delete_of(object: &Object) -> Self {
        Self::delete(object.plural()).in_namespace(object.namespace()).named(object.name())
    }

    /// Only those for this name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        let name = name.to_owned();
        self.and(move |request| request.name == name)
    }

    /// Only those in this namespace.
    #[must_use]
    pub fn in_namespace(self, namespace: &str) -> Self {
        let namespace = namespace.to_owned();
        self.and(move |request| request.namespace == namespace)
    }

    /// Only those for which `test` holds too.
    #[must_use]
    pub fn and(self, test: impl Fn(&Request) -> bool + Send + Sync + 'static) -> Self {
        Self::when(move |request| self.matches(request) && test(request))
    }

    /// Whether it picks `request`.
    pub fn matches(&self, request: &Request) -> bool {
        self.0(request)
    }
}
