//! Where AWS is, and as whom to call it, by the standard configuration.

use std::sync::Arc;

use aws_config::{BehaviorVersion, Region};
use aws_smithy_http_client::{
    Connector,
    proxy::ProxyConfig,
    tls::{self, rustls_provider::CryptoMode},
};

use super::{client::Client, endpoint, protocol::Signed, types::Service};
use crate::{
    source::{
        cloud::{Api, Expiring},
        net::variable,
    },
    telemetry::Metrics,
};

/// Reads the standard configuration and makes no request.
pub(super) async fn client(region: &str, metrics: &Arc<Metrics>) -> Result<Client, String> {
    let proxy = sign_in_proxy()?;
    let https =
        aws_smithy_http_client::Builder::new().build_with_connector_fn(move |settings, runtime| {
            let mut connector = Connector::builder().proxy_config(proxy.clone());
            connector.set_connector_settings(settings.cloned());
            connector.set_sleep_impl(runtime.and_then(|runtime| runtime.sleep_impl()));
            connector.tls_provider(tls::Provider::Rustls(CryptoMode::Ring)).build()
        });
    let config = aws_config::defaults(BehaviorVersion::latest())
        .region(Region::new(region.to_owned()))
        .http_client(https)
        .load()
        .await;
    let fips = config.use_fips() == Some(true);
    let dual_stack = config.use_dual_stack() == Some(true);
    let signed = Signed {
        service: Service::Ec2.name(),
        region: region.to_owned(),
        chain: config.credentials_provider().ok_or("AWS has no credential chain")?,
        has_shared_endpoint: config.endpoint_url().is_some(),
        credentials: Arc::new(Expiring::new()),
    };
    let api = |service: Service, variables: &[&str]| {
        let service = service.name();
        let endpoint = variable(variables)
            .or_else(|| config.endpoint_url().map(str::to_owned))
            .unwrap_or_else(|| endpoint::regional(service, region, fips, dual_stack))
            .parse()
            .map_err(|problem| {
                format!("{} or AWS_ENDPOINT_URL is not usable: {problem}", variables.join(", "))
            })?;
        Api::new(Signed { service, ..signed.clone() }, endpoint, metrics.clone())
    };
    let balancing =
        ["AWS_ENDPOINT_URL_ELASTIC_LOAD_BALANCING_V2", "AWS_ENDPOINT_URL_ELASTIC_LOAD_BALANCING"];
    Ok(Client {
        ec2: api(Service::Ec2, &["AWS_ENDPOINT_URL_EC2"])?,
        balancing: api(Service::Balancing, &balancing)?,
    })
}

/// For https only. What sign-in asks over plain http is on the node, where no proxy can reach it.
fn sign_in_proxy() -> Result<ProxyConfig, &'static str> {
    let Some(url) = variable(&["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"]) else {
        return Ok(ProxyConfig::disabled());
    };
    let url = if url.contains("://") { url } else { format!("http://{url}") };
    let proxy = ProxyConfig::https(url)
        .map_err(|_| "AWS needs an http or https proxy; check HTTPS_PROXY and ALL_PROXY")?;
    Ok(proxy.no_proxy(variable(&["NO_PROXY", "no_proxy"]).unwrap_or_default()))
}
