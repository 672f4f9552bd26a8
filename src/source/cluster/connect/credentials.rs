//! The token and client certificate that requests carry, renewed when they expire or are refused.

use std::{fs, path::PathBuf, sync::Arc, time::Duration};

use base64::{Engine, prelude::BASE64_STANDARD};
use http::HeaderValue;
use jiff::Timestamp;
use kube::{Config, config::ExecConfig};
use rustls::{
    SignatureScheme,
    client::ResolvesClientCert,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::CertifiedKey,
};
use serde::Deserialize;
use tokio::sync::Mutex;
use tower::BoxError;

use super::{exec, oidc};

/// A credential is renewed this long before it expires.
const MARGIN: Duration = Duration::from_secs(10);
const FILES_LAST: Duration = Duration::from_secs(60);

/// What a kubeconfig's user holds itself, and where it is written.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct User {
    token: Option<String>,
    #[serde(rename = "tokenFile")]
    token_file: Option<String>,
    username: Option<String>,
    password: Option<String>,
    client_certificate: Option<String>,
    client_certificate_data: Option<String>,
    client_key: Option<String>,
    client_key_data: Option<String>,
    #[serde(skip)]
    file: PathBuf,
    #[serde(skip)]
    name: String,
}

impl User {
    pub(super) fn with_token_file(token_file: Option<String>) -> Self {
        Self { token_file, ..Self::default() }
    }

    pub(super) fn written_in(self, file: PathBuf, name: &str) -> Self {
        Self { file, name: name.into(), ..self }
    }

    fn authorization(&self) -> Result<Option<String>, BoxError> {
        let token = match (&self.token_file, &self.token) {
            (Some(file), token) => match fs::read_to_string(file) {
                Ok(read) => Some(read),
                Err(error) => Some(token.clone().ok_or(format!("cannot read {file:?}: {error}"))?),
            },
            (None, token) => token.clone(),
        };
        let basic = self.username.as_ref().map(|name| {
            let pair = format!("{name}:{}", self.password.as_deref().unwrap_or_default());
            format!("Basic {}", BASE64_STANDARD.encode(pair))
        });
        Ok(token.as_deref().map(bearer).or(basic.filter(|_| self.password.is_some())))
    }

    fn certificate(&self) -> Result<Option<Arc<CertifiedKey>>, BoxError> {
        let chain =
            data_or_file(self.client_certificate_data.as_ref(), self.client_certificate.as_ref())?;
        let Some(chain) = chain else { return Ok(None) };
        let key = data_or_file(self.client_key_data.as_ref(), self.client_key.as_ref())?;
        certified(&chain, &key.ok_or("the client certificate has no client-key")?).map(Some)
    }

    fn has_files(&self) -> bool {
        self.token_file.is_some() || self.client_certificate.is_some()
    }
}

pub(super) fn data_or_file(
    data: Option<&String>,
    file: Option<&String>,
) -> Result<Option<Vec<u8>>, String> {
    let decode =
        |data| BASE64_STANDARD.decode(data).map_err(|_| "a -data field is not base64".into());
    let read = |file| fs::read(file).map_err(|error| format!("cannot read {file:?}: {error}"));
    data.map(decode).or_else(|| file.map(read)).transpose()
}

fn bearer(token: &str) -> String {
    format!("Bearer {}", token.trim())
}

/// The certificate is left for the server to judge: rustls would refuse one of X.509 version 1.
fn certified(chain: &[u8], key: &[u8]) -> Result<Arc<CertifiedKey>, BoxError> {
    let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(chain).collect();
    let chain = chain.ok().filter(|chain| !chain.is_empty());
    let chain = chain.ok_or("the client certificate is not in PEM")?;
    let key = PrivateKeyDer::from_pem_slice(key).map_err(|_| "the client key is not in PEM")?;
    #[allow(deprecated, reason = "ring is the provider that kube links")]
    let key = rustls::crypto::ring::default_provider().key_provider.load_private_key(key);
    let key = key
        .map_err(|_| "the client key must be RSA of 2048 bits or more, P-256, P-384 or Ed25519")?;
    Ok(Arc::new(CertifiedKey::new(chain, key)))
}

/// Who issues credentials that the kubeconfig does not hold.
enum Issuer {
    Plugin(Box<ExecConfig>),
    Oidc(oidc::Login),
}

struct Held {
    authorization: Option<HeaderValue>,
    expires: Option<Timestamp>,
}

pub(crate) struct Credentials {
    user: User,
    issuer: Option<Issuer>,
    held: Arc<Mutex<Option<Held>>>,
    certificate: Arc<Certificate>,
}

impl Credentials {
    pub(super) async fn new(user: User, config: &Config) -> Result<Arc<Self>, BoxError> {
        let issuer = match (&config.auth_info.auth_provider, &config.auth_info.exec) {
            (Some(provider), _) if provider.name == "oidc" => {
                let (file, name) = (user.file.clone(), user.name.clone());
                Some(Issuer::Oidc(oidc::Login::new(file, name, provider.config.clone())))
            }
            (None, Some(plugin)) => Some(Issuer::Plugin(plugin.clone().into())),
            _ => None,
        };
        let this =
            Arc::new(Self { user, issuer, held: Arc::default(), certificate: Arc::default() });
        // A plugin may wait for a person, for longer than a request would.
        if !matches!(this.issuer, Some(Issuer::Oidc(_))) {
            this.authorization().await?;
        }
        Ok(this)
    }

    pub(in crate::source::cluster) fn certificate(&self) -> Arc<Certificate> {
        self.certificate.clone()
    }

    /// The header for a request. The certificate is renewed along with it.
    pub(in crate::source::cluster) async fn authorization(
        self: &Arc<Self>,
    ) -> Result<Option<HeaderValue>, BoxError> {
        let mut held = self.held.clone().lock_owned().await;
        if let Some(held) = held.as_ref().filter(|held| held.expires.is_none_or(is_far_off)) {
            return Ok(held.authorization.clone());
        }
        // A task of its own, so that a request that is given up loses no token that was issued.
        let this = self.clone();
        let renew = async move {
            match (this.fetch().await, &*held) {
                (Ok(fresh), _) => Ok(held.insert(fresh).authorization.clone()),
                // A file may be missing for a moment while it is replaced.
                (Err(_), Some(old)) if this.issuer.is_none() => Ok(old.authorization.clone()),
                (Err(error), _) => Err(error),
            }
        };
        tokio::spawn(renew).await?
    }

    /// Has the next request fetch them anew, unless that is under way.
    pub(in crate::source::cluster) fn expire(&self) {
        if let Ok(Some(held)) = self.held.try_lock().as_deref_mut() {
            held.expires = Some(Timestamp::UNIX_EPOCH);
        }
    }

    async fn fetch(&self) -> Result<Held, BoxError> {
        let mut authorization = self.user.authorization()?;
        let mut certificate = self.user.certificate()?;
        let mut expires = self.user.has_files().then(|| Timestamp::now() + FILES_LAST);
        match &self.issuer {
            Some(Issuer::Oidc(login)) => {
                let token = login.id_token().await?;
                (authorization, expires) = (Some(bearer(&token)), oidc::expiry(&token));
            }
            Some(Issuer::Plugin(plugin)) if authorization.is_none() => {
                let plugin = plugin.clone();
                let issued = tokio::task::spawn_blocking(move || exec::run(&plugin)).await??;
                if !issued.client_certificate_data.is_empty() {
                    let (chain, key) = (issued.client_certificate_data, issued.client_key_data);
                    certificate = Some(certified(chain.as_bytes(), key.as_bytes())?);
                }
                authorization = (!issued.token.is_empty()).then(|| bearer(&issued.token));
                expires = issued.expiration_timestamp;
            }
            _ => {}
        }
        let authorization = authorization.map(HeaderValue::try_from).transpose();
        let mut authorization = authorization.map_err(|_| "the token has a control character")?;
        authorization.iter_mut().for_each(|header| header.set_sensitive(true));
        self.certificate.replace(certificate);
        Ok(Held { authorization, expires })
    }
}

pub(super) fn is_far_off(expiry: Timestamp) -> bool {
    Timestamp::now() + MARGIN < expiry
}

/// The client certificate that a new connection presents.
#[derive(Debug, Default)]
pub(in crate::source::cluster) struct Certificate(parking_lot::Mutex<Presented>);

#[derive(Debug, Default)]
struct Presented {
    key: Option<Arc<CertifiedKey>>,
    has_changed: bool,
}

impl Certificate {
    fn replace(&self, key: Option<Arc<CertifiedKey>>) {
        let mut old = self.0.lock();
        old.has_changed |= old.key.as_ref().map(|it| &it.cert) != key.as_ref().map(|it| &it.cert);
        old.key = key;
    }

    /// Whether it has changed since this was last asked.
    pub(in crate::source::cluster) fn take_change(&self) -> bool {
        std::mem::take(&mut self.0.lock().has_changed)
    }
}

impl ResolvesClientCert for Certificate {
    fn resolve(&self, _: &[&[u8]], _: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        self.0.lock().key.clone()
    }

    fn has_certs(&self) -> bool {
        self.0.lock().key.is_some()
    }
}
