//! Tokens from Microsoft Entra ID, through azure_identity.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use azure_core::{
    cloud::CloudConfiguration,
    credentials::TokenCredential,
    error::{ErrorKind, ResultExt},
    http::{
        AsyncRawResponse, ClientOptions, HttpClient, Request, RetryOptions, Transport,
        headers::Headers,
    },
    time::OffsetDateTime,
};
use azure_identity::{
    AzureCliCredential, AzureCliCredentialOptions, ClientAssertionCredentialOptions,
    ClientSecretCredential, ClientSecretCredentialOptions, ManagedIdentityCredential,
    ManagedIdentityCredentialOptions, UserAssignedId, WorkloadIdentityCredential,
    WorkloadIdentityCredentialOptions,
};
use bytes::Bytes;
use http::HeaderValue;

use crate::source::{
    cloud::{self, Endpoint},
    net::variable,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Auth {
    /// The Pod's workload identity
    #[default]
    Workload,
    /// A service principal: AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET
    Secret,
    /// The machine's managed identity; AZURE_CLIENT_ID picks a user-assigned one
    Managed,
    /// Whoever has run `az login`
    Cli,
}

pub(super) struct SignIn {
    auth: Auth,
    scope: String,
    subscription: String,
    options: ClientOptions,
}

impl SignIn {
    /// Fails if the environment lacks what `auth` needs.
    pub(super) fn new(auth: Auth, endpoint: &Endpoint, subscription: &str) -> Result<Self, String> {
        // A managed identity is served on the machine itself, where no proxy can reach it.
        let client = cloud::client(auth != Auth::Managed)?;
        let options = ClientOptions {
            transport: Some(Transport::new(Arc::new(Reqwest(client)))),
            retry: RetryOptions::none(),
            cloud: sovereign_cloud(endpoint).map(Arc::new),
            ..ClientOptions::default()
        };
        let scope = format!("{endpoint}/.default");
        let sign_in = Self { auth, scope, subscription: subscription.to_owned(), options };
        sign_in.credential().map_err(|why| format!("cannot sign in to Azure: {why}"))?;
        Ok(sign_in)
    }

    /// A new `Authorization` header, and the time that it has left.
    pub(super) async fn bearer(&self) -> Result<(HeaderValue, Duration), String> {
        // A new credential each time: an old one would hand out a refused token from its cache.
        let token = self.credential()?.get_token(&[&self.scope], None).await.map_err(explain)?;
        let mut bearer = HeaderValue::try_from(format!("Bearer {}", token.token.secret()))
            .map_err(|_| "the token is not plain text")?;
        bearer.set_sensitive(true);
        let left = token.expires_on - OffsetDateTime::now_utc();
        Ok((bearer, left.try_into().unwrap_or_default()))
    }

    fn credential(&self) -> Result<Arc<dyn TokenCredential>, String> {
        let client_options = self.options.clone();
        Ok(match self.auth {
            Auth::Workload => {
                let required = |name| {
                    variable(&[name]).ok_or(format!(
                        "{name} is not set; give the Pod a workload identity, or choose another --azure-auth"
                    ))
                };
                WorkloadIdentityCredential::new(Some(WorkloadIdentityCredentialOptions {
                    token_file_path: Some(required("AZURE_FEDERATED_TOKEN_FILE")?.into()),
                    tenant_id: Some(required("AZURE_TENANT_ID")?),
                    client_id: Some(required("AZURE_CLIENT_ID")?),
                    credential_options: ClientAssertionCredentialOptions { client_options },
                }))
                .map_err(explain)?
            }
            Auth::Secret => {
                let required =
                    |name| variable(&[name]).ok_or(format!("--azure-auth secret needs {name}"));
                ClientSecretCredential::new(
                    &required("AZURE_TENANT_ID")?,
                    required("AZURE_CLIENT_ID")?,
                    required("AZURE_CLIENT_SECRET")?.into(),
                    Some(ClientSecretCredentialOptions { client_options }),
                )
                .map_err(explain)?
            }
            Auth::Managed => {
                ManagedIdentityCredential::new(Some(ManagedIdentityCredentialOptions {
                    user_assigned_id: variable(&["AZURE_CLIENT_ID"]).map(UserAssignedId::ClientId),
                    client_options,
                }))
                .map_err(explain)?
            }
            Auth::Cli => AzureCliCredential::new(Some(AzureCliCredentialOptions {
                subscription: Some(self.subscription.clone()),
                ..AzureCliCredentialOptions::default()
            }))
            .map_err(explain)?,
        })
    }
}

/// `None` leaves the authority to `AZURE_AUTHORITY_HOST`, or to the public cloud.
fn sovereign_cloud(endpoint: &Endpoint) -> Option<CloudConfiguration> {
    match endpoint.url().host_str()? {
        _ if variable(&["AZURE_AUTHORITY_HOST"]).is_some() => None,
        "management.usgovcloudapi.net" => Some(CloudConfiguration::AzureGovernment),
        "management.chinacloudapi.cn" => Some(CloudConfiguration::AzureChina),
        _ => None,
    }
}

/// One line, less the IDs that would make each failure read as a new one.
fn explain(error: azure_core::Error) -> String {
    let text = error.to_string();
    let gist = ["Trace ID:", "To troubleshoot"]
        .iter()
        .fold(text.as_str(), |text, tail| text.split(tail).next().unwrap_or(text));
    gist.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// azure_core's own transport would link a second TLS provider.
#[derive(Debug)]
struct Reqwest(reqwest::Client);

#[async_trait]
impl HttpClient for Reqwest {
    async fn execute_request(&self, request: &Request) -> azure_core::Result<AsyncRawResponse> {
        let no_answer = |error: reqwest::Error| {
            let host = request.url().host_str().unwrap_or_default();
            let reason = crate::source::Error::unreachable(host, &error).to_string();
            azure_core::Error::with_message(ErrorKind::Io, reason)
        };
        let method = request.method().to_string().parse().with_kind(ErrorKind::Other)?;
        let mut outgoing = self.0.request(method, request.url().clone());
        for (name, value) in request.headers().iter() {
            outgoing = outgoing.header(name.as_str(), value.as_str());
        }
        let response =
            outgoing.body(Bytes::from(request.body())).send().await.map_err(no_answer)?;
        let status = response.status().as_u16().into();
        let body = response.bytes().await.map_err(no_answer)?;
        Ok(AsyncRawResponse::from_bytes(status, Headers::new(), body))
    }
}
