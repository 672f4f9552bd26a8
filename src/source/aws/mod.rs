//! The EC2 instances of one region, through EC2's query API.

mod instance;
mod protocol;

use std::{env, sync::Arc};

use async_trait::async_trait;
use aws_config::{BehaviorVersion, Region};
use aws_smithy_http_client::tls::{self, rustls_provider::CryptoMode};
use http::Method;

use self::{instance::Described, protocol::Ec2};
use super::{
    Deletion, Error, Permit, Source,
    cloud::{self, Api, Call, Page, Provider, Reply},
};
use crate::{
    judge::{Identity, Object},
    rule::{CloudKind, Kind},
    telemetry::Metrics,
};

pub const KINDS: &[CloudKind] = &[CloudKind::AwsInstance];

const API_VERSION: &str = "2016-11-15";
const NOT_FOUND: &str = "InvalidInstanceID.NotFound";

/// Reads the standard configuration and makes no request.
pub async fn connect(region: &str, metrics: Arc<Metrics>) -> Result<Arc<dyn Source>, String> {
    let https = aws_smithy_http_client::Builder::new()
        .tls_provider(tls::Provider::Rustls(CryptoMode::Ring))
        .build_https();
    let config = aws_config::defaults(BehaviorVersion::latest())
        .region(Region::new(region.to_owned()))
        .http_client(https)
        .load()
        .await;
    let endpoint = env::var("AWS_ENDPOINT_URL_EC2")
        .ok()
        .or_else(|| config.endpoint_url().map(str::to_owned))
        .unwrap_or_else(|| regional_endpoint(region))
        .parse()
        .map_err(|problem| format!("AWS_ENDPOINT_URL is not usable: {problem}"))?;
    let credentials = config.credentials_provider().ok_or("AWS has no credential chain")?;
    let api = Api::new(Ec2::new(region, credentials), endpoint, metrics)?;
    Ok(cloud::source(Aws(Arc::new(api))))
}

fn regional_endpoint(region: &str) -> String {
    let domain = match region.split('-').next() {
        Some("cn") => "amazonaws.com.cn",
        Some("eusc") => "amazonaws.eu",
        _ => "amazonaws.com",
    };
    format!("https://ec2.{region}.{domain}")
}

#[derive(Clone)]
struct Aws(Arc<Api<Ec2>>);

impl Aws {
    fn call(&self, verb: &'static str, what: String, parameters: &[(&str, &str)]) -> Call {
        let action = if verb == "delete" { "TerminateInstances" } else { "DescribeInstances" };
        let form = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("Action", action), ("Version", API_VERSION)])
            .extend_pairs(parameters)
            .finish();
        Call {
            verb,
            what,
            permission: format!("ec2:{action}"),
            method: Method::POST,
            url: self.0.endpoint().url().clone(),
            form: Some(form),
        }
    }

    fn call_on(&self, verb: &'static str, kind: &Kind, id: &str) -> Call {
        self.call(verb, format!("{kind} {id}"), &[("InstanceId.1", id)])
    }
}

#[async_trait]
impl Provider for Aws {
    async fn page(&self, kind: &Kind, cursor: Option<&str>) -> Result<Page, Error> {
        let mut parameters = vec![("MaxResults", "500")];
        parameters.extend(cursor.map(|token| ("NextToken", token)));
        described(self.0.read(&self.call("list", format!("{kind}s"), &parameters)).await?)
    }

    async fn get(&self, kind: &Kind, name: &str) -> Result<Option<Object>, Error> {
        let reply = self.0.read(&self.call_on("get", kind, name)).await?;
        if reply.has_code(NOT_FOUND) {
            return Ok(None);
        }
        Ok(described(reply)?.objects.into_iter().find(|instance| instance.name() == name))
    }

    async fn delete(
        &self,
        kind: &Kind,
        id: &Identity,
        permit: Permit<'_>,
    ) -> Result<Deletion, Error> {
        let call = self.call_on("delete", kind, id.key.name());
        let Some(reply) = self.0.write(&call, permit).await? else {
            return Ok(Deletion::Withheld);
        };
        if reply.has_code(NOT_FOUND) {
            return Ok(Deletion::AlreadyGone);
        }
        reply.success()?;
        let (aws, kind, id) = (self.clone(), kind.clone(), id.clone());
        Ok(cloud::started(async move { aws.until_gone(&kind, &id).await }))
    }
}

fn described(reply: Reply) -> Result<Page, Error> {
    let reply = reply.success()?;
    let described = quick_xml::de::from_reader::<_, Described>(&*reply.body);
    described.map(Page::from).map_err(|_| reply.garbled())
}
