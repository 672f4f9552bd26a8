//! The `oidc` auth provider: refreshes an ID token, and saves the result in the kubeconfig.
//!
//! An issuer may accept a refresh token only once. Whoever spends it must save the next one, or
//! kubectl is logged out. So none is spent unless the file can be written.

use std::{
    collections::HashMap,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use http::header::CONTENT_TYPE;
use jiff::Timestamp;
use reqwest::{Certificate, Client, RequestBuilder};
use serde_json::Value;
use sexton_core::text::Verbatim;
use tokio::time::{Instant, sleep};
use tower::BoxError;

use super::{
    kubeconfig::{documents, text_of},
    user::{data_or_file, is_far_off},
};
use crate::source::{Error, net};

const TIMEOUT: Duration = Duration::from_secs(10);
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
const LOCK_POLL: Duration = Duration::from_millis(50);
const ID_TOKEN: &str = "id-token";
const REFRESH_TOKEN: &str = "refresh-token";

pub(super) struct Login {
    file: PathBuf,
    user: String,
    /// As they were at the start. kubectl may have replaced the tokens since.
    settings: HashMap<String, String>,
}

impl Login {
    pub(super) fn new(file: PathBuf, user: String, settings: HashMap<String, String>) -> Self {
        Self { file, user, settings }
    }

    pub(super) async fn id_token(&self) -> Result<String, BoxError> {
        let is_good = |token: &String| expiry(token).is_some_and(is_far_off);
        let first = self.settings.get(ID_TOKEN).cloned().filter(is_good);
        if let Some(token) = first.or_else(|| self.saved(ID_TOKEN).filter(is_good)) {
            return Ok(token);
        }
        let file = &self.file;
        let unwritable = |error| {
            format!(
                "the OIDC token has expired, and a new one could not be saved in {file:?}: {error}"
            )
        };
        let _turn = take_turn(file).await.map_err(unwritable)?;
        if let Some(token) = self.saved(ID_TOKEN).filter(is_good) {
            return Ok(token);
        }
        // Only tried: if it were held while the issuer answers, an interrupt would leave it behind.
        drop(KubectlLock::take(file).await.map_err(unwritable)?);

        let spent = self.saved(REFRESH_TOKEN);
        let spent =
            spent.ok_or("the OIDC token has expired and has no refresh-token; log in again")?;
        let issued = self.refresh(&spent).await?;
        let token = |key| issued[key].as_str().filter(|token| !token.is_empty());
        let tokens = [(ID_TOKEN, token("id_token")), (REFRESH_TOKEN, token("refresh_token"))];
        // From here on, not to write is worse than to write without the lock.
        let _lock = KubectlLock::take(file).await;
        self.save(&tokens)
            .map_err(|error| format!("cannot save the OIDC token in {file:?}: {error}"))?;
        Ok(token("id_token").ok_or("the OIDC issuer sent no id_token; log in again")?.into())
    }

    async fn refresh(&self, refresh_token: &str) -> Result<Value, BoxError> {
        let setting = |key| self.settings.get(key).ok_or(format!("the OIDC provider has no {key}"));
        let issuer = setting("idp-issuer-url")?;
        let id = setting("client-id")?;
        let secret = self.settings.get("client-secret");
        let client = self.client(issuer)?;
        let discovery =
            format!("{}/.well-known/openid-configuration", issuer.trim_end_matches('/'));
        let discovered = ask(issuer, client.get(discovery)).await??;
        let endpoint = discovered["token_endpoint"].as_str();
        let endpoint = endpoint.ok_or(format!("the OIDC issuer {issuer} has no token_endpoint"))?;

        let post = |more: &[(&str, &String)]| {
            let form = form_urlencoded::Serializer::new(String::new())
                .extend_pairs([("grant_type", "refresh_token"), ("refresh_token", refresh_token)])
                .extend_pairs(more)
                .finish();
            client
                .post(endpoint)
                .header(CONTENT_TYPE, "application/x-www-form-urlencoded")
                .body(form)
        };
        // Some issuers want the client in a header, and some in the form.
        let escaped =
            |text: &String| String::from_iter(form_urlencoded::byte_serialize(text.as_bytes()));
        let in_header = post(&[]).basic_auth(escaped(id), secret.map(escaped));
        if let Ok(issued) = ask(issuer, in_header).await? {
            return Ok(issued);
        }
        let mut in_form = vec![("client_id", id)];
        in_form.extend(secret.map(|secret| ("client_secret", secret)));
        Ok(ask(issuer, post(&in_form)).await?.map_err(|refusal| refusal + "; log in again")?)
    }

    fn client(&self, issuer: &str) -> Result<Client, BoxError> {
        let mut client = net::client_builder().timeout(TIMEOUT);
        let authority = data_or_file(
            self.settings.get("idp-certificate-authority-data"),
            self.settings.get("idp-certificate-authority"),
        )?;
        if let Some(pem) = authority {
            client = client.tls_certs_only(Certificate::from_pem_bundle(&pem)?);
        }
        if issuer.parse().is_ok_and(|url: http::Uri| net::is_loopback(url.host())) {
            client = client.no_proxy();
        }
        Ok(client.build()?)
    }

    fn saved(&self, key: &str) -> Option<String> {
        let mut documents = documents(&text_of(&self.file).ok()?).ok()?;
        let token = self.settings_in(&mut documents)?.get(key)?.as_str()?;
        (!token.is_empty()).then(|| token.into())
    }

    fn settings_in<'a>(
        &self,
        documents: &'a mut [Value],
    ) -> Option<&'a mut serde_json::Map<String, Value>> {
        let users = documents.iter_mut().filter_map(|it| it.get_mut("users")?.as_array_mut());
        let user = users.flatten().find(|user| user["name"] == self.user.as_str())?;
        user.pointer_mut("/user/auth-provider/config")?.as_object_mut()
    }

    fn save(&self, tokens: &[(&str, Option<&str>)]) -> Result<(), BoxError> {
        let mut text = text_of(&self.file)?;
        let mut wanted = documents(&text)?;
        let settings = self.settings_in(&mut wanted).ok_or("its user is gone")?;
        for (key, new) in tokens.iter().filter_map(|&(key, new)| Some((key, new?))) {
            if let Some(Value::String(old)) = settings.insert(key.into(), new.into())
                && !old.is_empty()
            {
                text = text.replace(&old, new);
            }
        }
        // Replacing the text keeps comments and layout, but cannot add a token that was not there.
        if documents(&text).as_ref() != Ok(&wanted) {
            let written: Result<Vec<_>, _> = wanted.iter().map(serde_saphyr::to_string).collect();
            text = written?.join("---\n");
        }
        // In place, so that its owner, permissions and links stay.
        let mut file = File::options().write(true).open(&self.file)?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)?;
        Ok(file.sync_all()?)
    }
}

pub(super) fn expiry(token: &str) -> Option<Timestamp> {
    let claims = token.split('.').nth(1)?.trim_end_matches('=');
    let claims = Verbatim::parse(&BASE64_URL_SAFE_NO_PAD.decode(claims).ok()?)?;
    Timestamp::from_second(claims["exp"].as_f64()? as i64).ok()
}

/// The outer error is that of no answer, and the inner one the issuer's refusal.
async fn ask(issuer: &str, request: RequestBuilder) -> Result<Result<Value, String>, String> {
    let issuer = format!("the OIDC issuer {issuer}");
    let no_answer = |error: reqwest::Error| Error::unreachable(&issuer, &error).to_string();
    let response = request.send().await.map_err(no_answer)?;
    let status = response.status();
    let body = Verbatim::parse(&response.bytes().await.map_err(no_answer)?);
    let body = body.unwrap_or_default();
    if status.is_success() {
        return Ok(Ok(body));
    }
    let code = body["error"].as_str().map(|code| format!(" ({code:.100})"));
    Ok(Err(format!("{issuer} answers {status}{}", code.unwrap_or_default())))
}

/// Keeps two Sextons from spending one token, and proves that the file can be written.
async fn take_turn(file: &Path) -> io::Result<File> {
    let file = File::options().write(true).open(file)?;
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        sleep(LOCK_POLL).await;
    }
    Ok(file)
}

/// The file `<kubeconfig>.lock`, which kubectl makes while it writes.
struct KubectlLock(PathBuf);

impl KubectlLock {
    async fn take(file: &Path) -> io::Result<Self> {
        let path = file.with_added_extension("lock");
        let began = Instant::now();
        loop {
            match File::create_new(&path) {
                Ok(_) => return Ok(Self(path)),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                Err(_) if began.elapsed() < LOCK_TIMEOUT => sleep(LOCK_POLL).await,
                Err(_) => {
                    let advice = format!("{path:?} locks it; remove that if no kubectl is running");
                    return Err(io::Error::other(advice));
                }
            }
        }
    }
}

impl Drop for KubectlLock {
    fn drop(&mut self) {
        // The next writer reports a lock that stays.
        let _ = fs::remove_file(&self.0);
    }
}
