//! The one origin that a cloud's credentials may be sent to.

use std::{fmt, str::FromStr};

use reqwest::Url;

use crate::source::net;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Endpoint(Url);

impl Endpoint {
    pub(in crate::source) fn url(&self) -> &Url {
        &self.0
    }

    pub(super) fn is_loopback(&self) -> bool {
        is_loopback(&self.0)
    }

    /// A link from a reply, unless it leads somewhere else.
    pub(in crate::source) fn own_link(&self, link: &str) -> Option<Url> {
        self.0.join(link).ok().filter(|url| url.origin() == self.0.origin())
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    net::is_loopback(url.host_str())
}

impl FromStr for Endpoint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_origin =
            |url: &Url| url.as_str() == format!("{}/", url.origin().ascii_serialization());
        let url = Url::parse(text).ok().filter(is_origin);
        let endpoint = Self(url.ok_or("write https://HOST or https://HOST:PORT, with no path")?);
        match endpoint.0.scheme() {
            "https" => Ok(endpoint),
            "http" if endpoint.is_loopback() => Ok(endpoint),
            _ => Err("use https; plain http is accepted for loopback only".into()),
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_an_https_origin_or_on_loopback() {
        for (text, is_valid) in [
            ("https://arm.example", true),
            ("https://arm.example:8443/", true),
            ("http://127.0.0.1:8080", true),
            ("http://[::1]:8080", true),
            ("http://localhost", true),
            ("http://arm.example", false),
            ("http://localhost.example", false),
            ("http://127.0.0.1@arm.example", false),
            ("https://user@arm.example", false),
            ("https://arm.example/path", false),
            ("ftp://localhost", false),
            ("arm.example", false),
        ] {
            assert_eq!(text.parse::<Endpoint>().is_ok(), is_valid, "{text}");
        }
    }

    #[test]
    fn owns_only_links_of_its_origin() {
        let endpoint: Endpoint = "https://arm.example".parse().unwrap();
        for (link, is_own) in [
            ("https://ARM.example:443/next?page=2", true),
            ("/next", true),
            ("http://arm.example/next", false),
            ("https://arm.example:444/next", false),
            ("https://arm.example.other.example/next", false),
            ("https://arm.example@other.example/next", false),
            ("//other.example/next", false),
        ] {
            assert_eq!(endpoint.own_link(link).is_some(), is_own, "{link}");
        }
    }
}
