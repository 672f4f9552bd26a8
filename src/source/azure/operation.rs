//! A delete or a create that Azure has accepted and is still working on.

use std::time::Duration;

use http::{Method, StatusCode};
use serde_json::Value;
use tokio::time::sleep;

use super::protocol::Arm;
use crate::source::{
    Error,
    cloud::{Api, Call, Endpoint, Fault, Reply},
};

const POLL_INTERVAL: Duration = Duration::from_secs(5);
const LONGEST_POLL_INTERVAL: Duration = Duration::from_secs(5 * 60);

pub(super) struct Operation {
    poll: Call,
    style: Style,
    wait: Duration,
}

/// Named after the header that gives the URL to poll.
#[derive(Clone, Copy)]
enum Style {
    /// Answers 200 throughout, also after a failure; the body has the status.
    AsyncOperation,
    /// Answers 202 until it has the delete's own reply.
    Location,
}

enum OperationState {
    Running,
    Ended(Result<(), Error>),
    /// The operation has expired, or may not be read.
    Hidden,
}

impl Operation {
    /// `None` if the reply names no operation that the token may be sent to.
    pub(super) fn begun_by(call: &Call, reply: &Reply, endpoint: &Endpoint) -> Option<Self> {
        let styles =
            [("azure-asyncoperation", Style::AsyncOperation), ("location", Style::Location)];
        let (url, style) = styles
            .into_iter()
            .find_map(|(name, style)| Some((endpoint.own_link(reply.header(name)?)?, style)))?;
        let poll = Call {
            verb: "follow",
            what: format!("the {} of {}", call.verb, call.what),
            permission: call.permission.clone(),
            method: Method::GET,
            url,
            body: None,
        };
        Some(Self { poll, style, wait: reply.retry_after().unwrap_or(POLL_INTERVAL) })
    }

    /// Polls it to its end. `None` if Azure will not say how it went.
    pub(super) async fn follow(mut self, api: &Api<Arm>) -> Option<Result<(), Error>> {
        loop {
            sleep(self.wait.min(LONGEST_POLL_INTERVAL)).await;
            // A poll that fails says nothing about the delete.
            let Ok(reply) = api.read(&self.poll).await else { continue };
            self.wait = reply.retry_after().unwrap_or(self.wait);
            match self.progress(reply) {
                OperationState::Running => {}
                OperationState::Ended(outcome) => return Some(outcome),
                OperationState::Hidden => return None,
            }
        }
    }

    fn progress(&self, reply: Reply) -> OperationState {
        let body: Value = reply.json().unwrap_or_default();
        let failure = |ending: &str| {
            let text = |field| body["error"][field].as_str().unwrap_or("no reason given");
            let what = &self.poll.what;
            let message = text("message");
            let code = text("code");
            let reason = format!("{what} {ending}: {message:.500} ({code:.100})");
            OperationState::Ended(Err(Error::Unavailable(reason)))
        };
        match (self.style, reply.cause()) {
            (Style::AsyncOperation, None) => {
                match body["status"].as_str().map(str::to_ascii_lowercase).as_deref() {
                    Some("succeeded") => OperationState::Ended(Ok(())),
                    Some("failed") => failure("failed"),
                    Some("canceled" | "cancelled") => failure("was cancelled"),
                    // Each resource provider has words of its own for "not yet".
                    Some(_) => OperationState::Running,
                    None => OperationState::Hidden,
                }
            }
            (Style::Location, None) if reply.status == StatusCode::ACCEPTED => {
                OperationState::Running
            }
            (Style::Location, None) => OperationState::Ended(Ok(())),
            (Style::Location, Some(Fault::Request))
                if matches!(reply.status, StatusCode::BAD_REQUEST | StatusCode::CONFLICT) =>
            {
                failure("failed")
            }
            (_, Some(Fault::Request)) => OperationState::Hidden,
            (_, Some(_)) => OperationState::Running,
        }
    }
}
