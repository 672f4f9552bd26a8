//! What every HTTP client of Sexton's has in common.

use std::net::IpAddr;

pub(super) const USER_AGENT: &str = concat!("sexton/", env!("CARGO_PKG_VERSION"));

pub(super) fn client_builder() -> reqwest::ClientBuilder {
    // An error only says that it is installed already.
    #[allow(deprecated, reason = "ring is the provider that kube links")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().retry(reqwest::retry::never())
}

pub(super) fn is_loopback(host: Option<&str>) -> bool {
    let host = host.unwrap_or_default();
    host == "localhost"
        || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// The first of these environment variables that is set and not empty.
pub(super) fn variable(names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
}
