//! The request signatures and error codes of AWS's query APIs.

use std::{
    error::Error as StdError,
    sync::Arc,
    time::{Duration, SystemTime},
};

use async_trait::async_trait;
use aws_credential_types::{
    Credentials,
    provider::{ProvideCredentials, SharedCredentialsProvider, error::CredentialsError},
};
use aws_sigv4::{
    http_request::{SignableBody, SignableRequest, SigningSettings, sign},
    sign::v4::SigningParams,
};
use http::{HeaderValue, StatusCode};
use reqwest::Request;
use serde::Deserialize;

use super::xml;
use crate::source::{
    Error,
    cloud::{Call, Complaint, Expiring, Fault, Protocol},
};

/// Requests to one service.
#[derive(Clone)]
pub(super) struct Signed {
    pub service: &'static str,
    pub region: String,
    pub chain: SharedCredentialsProvider,
    /// Whether one endpoint is set for all of AWS, and so for STS.
    pub has_shared_endpoint: bool,
    pub credentials: Arc<Expiring<Credentials>>,
}

impl Signed {
    async fn ask_chain(&self) -> Result<(Credentials, Duration), String> {
        let provided = self.chain.provide_credentials().await;
        let credentials = provided.map_err(|error| explain(&error, self.has_shared_endpoint))?;
        let left =
            |expiry: SystemTime| expiry.duration_since(SystemTime::now()).unwrap_or_default();
        let left = credentials.expiry().map_or(Duration::MAX, left);
        Ok((credentials, left))
    }

    fn sign(
        &self,
        request: &mut Request,
        credentials: Credentials,
        now: SystemTime,
    ) -> Result<(), Box<dyn StdError>> {
        let identity = credentials.into();
        let parameters = SigningParams::builder()
            .identity(&identity)
            .region(&self.region)
            .name(self.service)
            .time(now)
            .settings(SigningSettings::default())
            .build()?;
        let headers = request.headers().iter();
        let body = request.body().and_then(reqwest::Body::as_bytes).unwrap_or_default();
        let signable = SignableRequest::new(
            request.method().as_str(),
            request.url().as_str(),
            headers.filter_map(|(name, value)| Some((name.as_str(), value.to_str().ok()?))),
            SignableBody::Bytes(body),
        )?;
        let (instructions, _) = sign(signable, &parameters.into())?.into_parts();
        let (headers, _) = instructions.into_parts();
        for header in headers {
            let mut value = HeaderValue::try_from(header.value())?;
            value.set_sensitive(header.sensitive());
            request.headers_mut().insert(header.name(), value);
        }
        Ok(())
    }
}

fn explain(error: &CredentialsError, has_shared_endpoint: bool) -> String {
    if let CredentialsError::CredentialsNotLoaded(_) = error {
        return "no credentials found; give the Pod an IAM role, or set AWS_PROFILE".into();
    }
    let error: &dyn StdError = error;
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let cause = causes.last().unwrap_or(error);
    if has_shared_endpoint {
        return format!(
            "{cause}; AWS_ENDPOINT_URL moves sign-in too, AWS_ENDPOINT_URL_EC2 only EC2"
        );
    }
    cause.to_string()
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Response {
    errors: Errors,
}

/// EC2 puts this inside its response. For the other services it is the response.
#[derive(Deserialize)]
struct Errors {
    #[serde(rename = "Error")]
    all: Vec<AwsError>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
struct AwsError {
    code: String,
    message: String,
}

#[async_trait]
impl Protocol for Signed {
    const NAME: &str = "AWS";
    const LABEL: &str = "aws";

    async fn authorize(&self, request: &mut Request) -> Result<(), Error> {
        let credentials = self.credentials.get(Self::NAME, self.ask_chain()).await?;
        self.sign(request, credentials, SystemTime::now())
            .map_err(|error| Error::Refused(format!("cannot sign a request to AWS: {error}")))
    }

    async fn forget_credentials(&self) {
        self.credentials.forget().await;
    }

    fn complaint(call: &Call, status: StatusCode, body: &[u8]) -> Complaint {
        let errors = xml::parse::<Response>(body).map(|it| it.errors).or_else(|| xml::parse(body));
        let first = errors.and_then(|errors| errors.all.into_iter().next());
        let AwsError { code, message } = first.unwrap_or_default();
        let (cause, message) = match code.as_str() {
            // It comes as a 503, but unlike others of those it had no effect.
            "RequestLimitExceeded" | "Throttling" | "DependencyThrottle" => {
                (Fault::Throttling, "AWS is throttling requests".into())
            }
            "AuthFailure" | "InvalidClientTokenId" | "SignatureDoesNotMatch" => (
                Fault::Credentials,
                "AWS does not accept the credentials; check them and --aws-region".into(),
            ),
            "RequestExpired" | "ExpiredToken" => (
                Fault::Credentials,
                "the credentials have expired, or this machine's clock is wrong".into(),
            ),
            "UnauthorizedOperation" | "AccessDenied" => {
                (Fault::Request, format!("no permission; allow {}", call.permission))
            }
            _ => (status.into(), message),
        };
        Complaint { code, message, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_code_says_more_than_the_status() {
        let call = Call {
            verb: "delete",
            what: String::new(),
            permission: "ec2:TerminateInstances".into(),
            method: http::Method::POST,
            url: "https://ec2.example".parse().unwrap(),
            body: None,
        };
        for (status, code, cause, phrase) in [
            (503, "RequestLimitExceeded", Fault::Throttling, "throttling"),
            (503, "Unavailable", Fault::Server, "its own words"),
            (400, "RequestExpired", Fault::Credentials, "clock"),
            (403, "UnauthorizedOperation", Fault::Request, "allow ec2:TerminateInstances"),
        ] {
            let error =
                format!("<Error><Code>{code}</Code><Message>its own words</Message></Error>");
            let body =
                format!("<Response><Errors>{error}</Errors><RequestID>1</RequestID></Response>");
            let complaint = Signed::complaint(&call, status.try_into().unwrap(), body.as_bytes());
            assert_eq!(complaint.cause, cause, "{code}");
            assert!(complaint.message.contains(phrase), "{}", complaint.message);
        }
    }
}
