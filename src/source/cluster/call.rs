//! A request to the API server that has not been sent.

use bytes::Bytes;
use http::{Method, Request, header};
use kube::client::Body;

use crate::source::Error;

/// [`super::Resource`] makes them.
pub(crate) struct Call {
    pub(super) verb: &'static str,
    /// What RBAC calls it, such as `jobs.batch in namespace a`.
    pub(super) what: String,
    pub(super) path: String,
    pub(super) parameters: Vec<(&'static str, String)>,
    pub(super) body: Bytes,
    pub(super) whole: bool,
    pub(super) is_about_secrets: bool,
    /// In bytes. A larger reply is dropped, and reads as 413.
    pub(super) largest_reply: usize,
}

impl Call {
    /// A read of a discovery document.
    pub(crate) fn discovery(path: String) -> Self {
        Self::new("discover", path.clone(), path)
    }

    pub(super) fn new(verb: &'static str, what: String, path: String) -> Self {
        Self {
            verb,
            what,
            path,
            parameters: Vec::new(),
            body: Bytes::new(),
            whole: true,
            is_about_secrets: false,
            largest_reply: usize::MAX,
        }
    }

    /// Adds a query parameter, if there is a value.
    pub(crate) fn with(mut self, name: &'static str, value: Option<impl ToString>) -> Self {
        self.parameters.extend(value.map(|value| (name, value.to_string())));
        self
    }

    /// If false, asks for metadata only.
    pub(crate) fn whole(self, whole: bool) -> Self {
        Self { whole, ..self }
    }

    pub(crate) fn dry_run(self, dry_run: bool) -> Self {
        self.with("dryRun", dry_run.then_some("All"))
    }

    pub(crate) fn subresource(self, name: &str) -> Self {
        Self {
            path: format!("{}/{name}", self.path),
            what: format!("the {name} of {}", self.what),
            ..self
        }
    }

    /// For messages, such as `list jobs.batch`.
    pub(super) fn attempt(&self) -> String {
        format!("{} {}", self.verb, self.what)
    }

    /// The server throttles these for as long as its cache of the one kind is not ready, which
    /// must not hold up the rules of other kinds.
    pub(super) fn is_for_a_whole_kind(&self) -> bool {
        matches!(self.verb, "list" | "watch")
    }

    pub(super) fn request(&self) -> Result<Request<Body>, Error> {
        let (method, content_type) = match self.verb {
            "create" => (Method::POST, "application/json"),
            "update" => (Method::PUT, "application/json"),
            "patch" => (Method::PATCH, "application/merge-patch+json"),
            "delete" => (Method::DELETE, "application/json"),
            _ => (Method::GET, "application/json"),
        };
        let accept = match (self.whole, self.verb) {
            (true, _) => "application/json",
            (false, "list") => {
                "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"
            }
            (false, _) => {
                "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json"
            }
        };
        let mut uri = self.path.clone();
        if !self.parameters.is_empty() {
            uri.push('?');
            let query_starts = uri.len();
            form_urlencoded::Serializer::for_suffix(&mut uri, query_starts)
                .extend_pairs(&self.parameters);
        }
        Request::builder()
            .method(method)
            .uri(uri)
            .header(header::ACCEPT, accept)
            .header(header::CONTENT_TYPE, content_type)
            .body(self.body.clone().into())
            .map_err(|error| Error::Refused(format!("cannot {}: {error}", self.attempt())))
    }
}
