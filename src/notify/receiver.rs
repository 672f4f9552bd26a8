//! One URL that digests are posted to.
//!
//! The URL is a secret. It has no way out of this file: no error holds a part of it, or a word of
//! a reply, which might repeat it.

use std::time::Duration;

use http::header::CONTENT_TYPE;
use reqwest::{Client, Url};

use crate::source::{
    Error,
    cloud::{client, is_loopback, retry_after},
};

const TIMEOUT: Duration = Duration::from_secs(15);
/// Teams' connectors answer 200 with these words when they have dropped the message.
const TEAMS_FAILURES: [&str; 2] = ["endpoint returned HTTP error", "message delivery failed"];

pub(crate) struct Receiver {
    url: Url,
    client: Client,
}

impl Receiver {
    pub(crate) fn new(url: &str) -> Result<Self, String> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or("write a URL that begins with https:// or http://")?;
        Ok(Self { client: client(!is_loopback(&url))?, url })
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.url == other.url
    }

    pub(super) async fn post(&self, body: String) -> Result<(), Error> {
        let request = self.client.post(self.url.clone()).timeout(TIMEOUT);
        let mut reply = request
            .header(CONTENT_TYPE, "application/json; charset=UTF-8")
            .body(body)
            .send()
            .await
            .map_err(silence)?;
        let status = reply.status();
        let wait = retry_after(reply.headers());
        let reason = format!("it answers {status}");
        match (status.as_u16(), wait) {
            (200..300, _) => {}
            (300..400, _) => {
                return Err(Error::Refused(format!("{reason}, and no redirect is followed")));
            }
            (429 | 500.., Some(retry_after)) => {
                return Err(Error::Throttled { reason, retry_after });
            }
            (408 | 429 | 500.., _) => return Err(Error::Unavailable(reason)),
            _ => return Err(Error::Refused(reason)),
        }
        // Only the start is read, since a reply may have no end.
        let start = reply.chunk().await.ok().flatten().unwrap_or_default();
        match TEAMS_FAILURES.iter().any(|words| String::from_utf8_lossy(&start).contains(words)) {
            true => Err(Error::Unavailable("Teams has not taken the message".into())),
            false => Ok(()),
        }
    }
}

fn silence(error: reqwest::Error) -> Error {
    Error::Unavailable(match (error.is_timeout(), error.is_connect()) {
        (true, _) => "it does not answer in time".into(),
        (_, true) => "no connection can be made; check its address and certificate".into(),
        _ => "the connection has broken".into(),
    })
}
