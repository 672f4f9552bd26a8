//! Azure Resource Manager's bearer tokens and error codes.

use async_trait::async_trait;
use http::{HeaderValue, StatusCode, header};
use reqwest::Request;
use serde_json::Value;

use super::identity::SignIn;
use crate::source::{
    Error,
    cloud::{Call, Complaint, Expiring, Fault, Protocol},
};

pub(super) struct Arm {
    sign_in: SignIn,
    bearer: Expiring<HeaderValue>,
}

impl Arm {
    pub(super) fn new(sign_in: SignIn) -> Self {
        Self { sign_in, bearer: Expiring::new() }
    }
}

#[async_trait]
impl Protocol for Arm {
    const NAME: &str = "Azure";
    const LABEL: &str = "azure";

    async fn authorize(&self, request: &mut Request) -> Result<(), Error> {
        let bearer = self.bearer.get(Self::NAME, self.sign_in.bearer()).await?;
        request.headers_mut().insert(header::AUTHORIZATION, bearer);
        Ok(())
    }

    async fn forget_credentials(&self) {
        self.bearer.forget().await;
    }

    fn complaint(call: &Call, status: StatusCode, body: &[u8]) -> Complaint {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let text = |field| body["error"][field].as_str().unwrap_or_default();
        let code = text("code");
        let cause = Fault::from(status);
        let message = match (code, cause) {
            ("SubscriptionNotFound" | "InvalidSubscriptionId", _) => {
                "there is no such subscription; check --azure-subscription-id"
            }
            ("ResourceGroupNotFound", _) => {
                "there is no such resource group; check --azure-resource-group"
            }
            // Azure says this of a resource group that does not exist, too.
            ("AuthorizationFailed", _) => &format!(
                "no permission; check --azure-resource-group, and grant {} on it",
                call.permission
            ),
            ("ScopeLocked", _) => "a management lock protects it; it stays until that is removed",
            ("NicReservedForAnotherVm", _) => {
                "Azure reserves it for 180 seconds after a failed VM create"
            }
            ("InvalidAuthenticationTokenTenant", _) => {
                "the subscription is in another tenant; check AZURE_TENANT_ID and --azure-subscription-id"
            }
            ("ExpiredAuthenticationToken", _) => "the token has expired",
            (_, Fault::Credentials) => "Azure does not accept the token; check --azure-endpoint",
            (_, Fault::Throttling) => "Azure is throttling requests",
            _ => text("message"),
        };
        Complaint { code: code.to_owned(), message: message.to_owned(), cause }
    }
}
