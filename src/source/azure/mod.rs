//! The machines, disks and addresses of one resource group, through Azure Resource Manager's REST
//! API.

mod disk;
mod identity;
mod operation;
mod protocol;
mod resource;
mod types;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use http::{Method, StatusCode};
pub(crate) use identity::Auth;
use reqwest::Url;
use serde_json::json;
use sexton_core::object::{Kind, Object, Selector};
use tokio::time::timeout;

use self::{
    identity::SignIn,
    operation::Operation,
    protocol::Arm,
    resource::{ArmPage, ArmResource},
    types::AzureType,
};
use super::{
    Creation, Deletion, Error, Permit, Source,
    cloud::{self, Api, Call, Endpoint, Page, Payload, Provider, Reply, tags::Tags},
};
use crate::telemetry::Metrics;

pub(crate) const PUBLIC_ENDPOINT: &str = "https://management.azure.com";

const TIME_TO_CREATE: Duration = Duration::from_secs(10 * 60);

pub(crate) struct AzureSettings {
    pub endpoint: Endpoint,
    pub subscription: String,
    pub resource_group: String,
    pub auth: Auth,
}

/// Makes no request.
pub(crate) fn connect(
    settings: AzureSettings,
    metrics: Arc<Metrics>,
) -> Result<Arc<dyn Source>, String> {
    let AzureSettings { endpoint, subscription, resource_group, auth } = settings;
    let arm = Arm::new(SignIn::new(auth, &endpoint, &subscription)?);
    let api = Arc::new(Api::new(arm, endpoint, metrics)?);
    Ok(cloud::source(Azure { api, subscription, resource_group }))
}

#[derive(Clone)]
struct Azure {
    api: Arc<Api<Arm>>,
    subscription: String,
    resource_group: String,
}

impl Azure {
    fn url(&self, of: &AzureType, name: Option<&str>) -> Url {
        let group = ["subscriptions", &self.subscription, "resourceGroups", &self.resource_group];
        let mut url = self.api.endpoint().url().clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.clear().extend(group).extend(["providers", of.provider, of.plural]).extend(name);
        }
        url.query_pairs_mut().append_pair("api-version", of.api_version);
        url
    }

    fn call_on(&self, method: Method, of: &AzureType, name: &str) -> Result<Call, Error> {
        // These would name the collection, or something above it.
        if matches!(name, "" | "." | "..")
            || name.contains(['/', '\\'])
            || name.contains(char::is_control)
        {
            return Err(Error::Refused(format!("{name:?} is not the name of an {}", of.of.name())));
        }
        let (verb, right) = match method {
            Method::DELETE => ("delete", "delete"),
            Method::PUT => ("create", "write"),
            Method::PATCH => ("update", "write"),
            _ => ("get", "read"),
        };
        Ok(Call {
            verb,
            what: format!("{} {name}", of.of.name()),
            permission: of.permission(right),
            method,
            url: self.url(of, Some(name)),
            body: None,
        })
    }

    async fn resource(&self, of: &AzureType, name: &str) -> Result<Option<ArmResource>, Error> {
        let reply = self.api.read(&self.call_on(Method::GET, of, name)?).await?;
        if proves_absence(&reply) { Ok(None) } else { reply.success()?.json().map(Some) }
    }
}

#[async_trait]
impl Provider for Azure {
    /// A list of one type takes no filter. Only the resource group narrows it.
    async fn page(&self, kind: &Kind, _: &Selector, cursor: Option<&str>) -> Result<Page, Error> {
        let of = &AzureType::of(kind)?;
        let what = format!("the {kind}s of resource group {}", self.resource_group);
        let endpoint = self.api.endpoint();
        let url = match cursor {
            None => self.url(of, None),
            Some(link) => endpoint.own_link(link).ok_or_else(|| {
                Error::Unavailable(format!(
                    "cannot list {what}: the next page is not at {endpoint}, and the token goes nowhere else"
                ))
            })?,
        };
        let permission = of.permission("read");
        let call = Call { verb: "list", what, permission, method: Method::GET, url, body: None };
        let page: ArmPage = self.api.read(&call).await?.success()?.json()?;
        let objects = page.value.into_iter().map(|resource| of.present(resource)).collect();
        Ok(Page { objects, next: page.next_link })
    }

    async fn get(&self, kind: &Kind, name: &str) -> Result<Option<Object>, Error> {
        let of = &AzureType::of(kind)?;
        Ok(self.resource(of, name).await?.map(|resource| of.present(resource)))
    }

    async fn delete(
        &self,
        kind: &Kind,
        live: &Object,
        permit: Permit<'_>,
    ) -> Result<Deletion, Error> {
        let call = self.call_on(Method::DELETE, &AzureType::of(kind)?, live.name())?;
        let Some(reply) = self.api.write(&call, permit).await? else {
            return Ok(Deletion::Withheld);
        };
        if reply.status == StatusCode::NO_CONTENT || proves_absence(&reply) {
            return Ok(Deletion::AlreadyGone);
        }
        let reply = reply.success()?;
        let operation = Operation::begun_by(&call, &reply, self.api.endpoint());
        if operation.is_none() && reply.status == StatusCode::OK {
            return Ok(Deletion::Done);
        }
        let azure = self.clone();
        let kind = kind.clone();
        let id = live.identity();
        Ok(cloud::started(async move {
            if let Some(operation) = operation
                && let Some(outcome) = operation.follow(&azure.api).await
            {
                return outcome;
            }
            azure.until_gone(&kind, &id).await
        }))
    }

    async fn create(&self, kind: &Kind, object: &Object, dry_run: bool) -> Result<Creation, Error> {
        // Azure has no way to ask whether it would work.
        if dry_run {
            return Ok(Creation::Created);
        }
        let of = &AzureType::of(kind)?;
        let Some(body) = of.create else {
            return Err(Error::Refused(format!("a deleted {kind} cannot be restored")));
        };
        // A PUT would change whatever has the name.
        if self.resource(of, object.name()).await?.is_some() {
            return Ok(Creation::Exists);
        }
        let body = Some(Payload::Json(body(object)));
        let call = Call { body, ..self.call_on(Method::PUT, of, object.name())? };
        let operation =
            Operation::begun_by(&call, &self.api.add(&call).await?, self.api.endpoint());
        // A snapshot shows its own progress, and may take hours.
        if let Some(operation) = operation.filter(|_| !of.of.is_snapshot()) {
            let slow = |_| Error::Unavailable(format!("Azure is still making {}", call.what));
            let outcome = timeout(TIME_TO_CREATE, operation.follow(&self.api)).await;
            outcome.map_err(slow)?.transpose()?;
        }
        Ok(Creation::Created)
    }

    async fn tag(&self, kind: &Kind, name: &str, tags: Tags) -> Result<(), Error> {
        let of = &AzureType::of(kind)?;
        let gone = || Error::Refused(format!("{kind} {name} is gone"));
        // A PATCH replaces all tags.
        let old = json!(self.resource(of, name).await?.ok_or_else(gone)?.tags);
        let tags = disk::with_labels(&old, &json!({"metadata": {"labels": tags}}));
        let body = Some(Payload::Json(json!({"tags": tags})));
        self.api.add(&Call { body, ..self.call_on(Method::PATCH, of, name)? }).await.map(drop)
    }
}

/// A wrong subscription or resource group is a 404 too, and so is whatever a gateway makes up.
fn proves_absence(reply: &Reply) -> bool {
    reply.status == StatusCode::NOT_FOUND
        && (reply.has_code("ResourceNotFound") || reply.has_code("NotFound"))
}
