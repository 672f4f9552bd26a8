//! Builds kube's client on a [`Pool`]: the proxy, TLS and credentials that the kubeconfig names.
//!
//! It has no layer that retries, which would send a DELETE again long after its proof.

use std::{sync::Arc, time::Duration};

use base64::{Engine, prelude::BASE64_STANDARD};
use http::{HeaderValue, Request, StatusCode, Uri, header::AUTHORIZATION};
use hyper::rt::{Read, Write};
use hyper_rustls::{FixedServerNameResolver, HttpsConnectorBuilder};
use hyper_util::client::legacy::connect::{
    Connection, HttpConnector,
    proxy::{SocksV5, Tunnel},
};
use kube::{
    Client, Config,
    client::{Body, ConfigExt},
    config::AuthInfo,
};
use percent_encoding::percent_decode_str;
use rustls::client::Resumption;
use tokio::time::timeout;
use tower::{BoxError, Service, ServiceBuilder, ServiceExt};

use super::{credentials::Credentials, pool::Pool};

/// For TCP, the proxy and TLS together.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) fn client(config: &Config, user: Arc<Credentials>) -> Result<Client, BoxError> {
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_nodelay(true);
    // This is shared out among a name's addresses, so that a dead one does not use it all.
    tcp.set_connect_timeout(Some(CONNECT_TIMEOUT));
    let Some(proxy) = &config.proxy_url else { return client_over(tcp, config, user) };
    match proxy.scheme_str().unwrap_or_default() {
        "http" => client_over(tunnel(proxy, tcp)?, config, user),
        "https" => {
            let tls = anonymous(config).rustls_https_connector_with_connector(tcp)?;
            client_over(tunnel(proxy, tls)?, config, user)
        }
        "socks5" | "socks5h" => {
            let mut socks = SocksV5::new(proxy.clone(), tcp);
            if let Some((user, password)) = credentials(proxy) {
                socks = socks.with_auth(user, password);
            }
            client_over(socks, config, user)
        }
        other => Err(format!("its proxy's scheme is {other:?}, not http, https or socks5").into()),
    }
}

fn tunnel<C>(proxy: &Uri, connector: C) -> Result<Tunnel<C>, BoxError> {
    let tunnel = Tunnel::new(proxy.clone(), connector);
    let Some((user, password)) = credentials(proxy) else { return Ok(tunnel) };
    let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")));
    Ok(tunnel.with_auth(HeaderValue::try_from(basic)?))
}

fn credentials(proxy: &Uri) -> Option<(String, String)> {
    let (both, _host) = proxy.authority()?.as_str().rsplit_once('@')?;
    let (user, password) = both.split_once(':').unwrap_or((both, ""));
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    Some((decode(user), decode(password)))
}

/// Keeps kube from loading the credentials itself.
fn anonymous(config: &Config) -> Config {
    let mut config = config.clone();
    config.auth_info = AuthInfo::default();
    config
}

fn client_over<C>(connector: C, config: &Config, user: Arc<Credentials>) -> Result<Client, BoxError>
where
    C: Service<Uri> + Clone + Send + Sync + 'static,
    C::Response: Connection + Read + Write + Send + Unpin + 'static,
    C::Future: Send + 'static,
    C::Error: Into<BoxError>,
{
    let mut tls = anonymous(config).rustls_client_config()?;
    tls.client_auth_cert_resolver = user.certificate();
    // A resumed session would go on under the certificate that began it.
    tls.resumption = Resumption::disabled();
    let mut tls = HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http();
    if let Some(name) = config.tls_server_name.clone() {
        tls = tls.with_server_name_resolver(FixedServerNameResolver::new(name.try_into()?));
    }
    let connector = tls.enable_all_versions().wrap_connector(connector);
    let too_slow = |_| Err(format!("no connection in {CONNECT_TIMEOUT:?}").into());
    let pool = Pool::new(connector.map_future(move |connecting| {
        Box::pin(async move { timeout(CONNECT_TIMEOUT, connecting).await.unwrap_or_else(too_slow) })
    }));
    let send = move |mut request: Request<Body>| {
        let pool = pool.clone();
        let user = user.clone();
        async move {
            let authorization = user.authorization().await?;
            request.headers_mut().extend(authorization.map(|value| (AUTHORIZATION, value)));
            if user.certificate().take_change() {
                pool.retire_connections();
            }
            let response = pool.send(request).await?;
            if response.status() == StatusCode::UNAUTHORIZED {
                user.expire();
            }
            Ok::<_, BoxError>(response)
        }
    };
    // kube still knows the `gcp` provider, which kubectl has dropped.
    let provider = config.auth_info.auth_provider.as_ref().filter(|it| it.name != "oidc");
    let service = ServiceBuilder::new()
        .layer(config.base_uri_layer())
        .option_layer(provider.map(|_| config.auth_layer()).transpose()?.flatten())
        .layer(config.extra_headers_layer()?)
        .service_fn(send);
    Ok(Client::new(service, &config.default_namespace))
}
