//! Carries requests to the fake, over plain HTTP or TLS.

use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::task::{AbortHandle, JoinSet};
use tokio_rustls::TlsAcceptor;

use super::Answer;
use super::server::Server;
use crate::{block_on, runtime};

pub struct Listener {
    url: String,
    task: AbortHandle,
}

impl Listener {
    /// The key of `certificate` lies beside it.
    pub fn start(server: Arc<Mutex<Server>>, certificate: Option<&Path>) -> Self {
        let tls = certificate.map(acceptor);
        let socket = block_on(TcpListener::bind("127.0.0.1:0")).expect("a loopback port");
        let scheme = if tls.is_some() { "https" } else { "http" };
        let url = format!("{scheme}://{}", socket.local_addr().expect("a bound address"));
        let task = runtime().spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((stream, _)) = socket.accept().await {
                let (server, tls) = (server.clone(), tls.clone());
                connections.spawn(async move {
                    let Some(tls) = tls else { return converse(stream, &server).await };
                    if let Ok(stream) = tls.accept(stream).await {
                        converse(stream, &server).await;
                    }
                });
            }
        });
        Self { url, task: task.abort_handle() }
    }

    pub fn url(&self) -> &str {
        &self.url
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.task.abort();
    }
}

fn acceptor(certificate: &Path) -> TlsAcceptor {
    let chain = CertificateDer::pem_file_iter(certificate).expect("a certificate").flatten();
    let key = PrivateKeyDer::from_pem_file(certificate.with_extension("key")).expect("a key");
    #[allow(deprecated, reason = "ring is the provider that the product links")]
    let config =
        ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .and_then(|it| it.with_no_client_auth().with_single_cert(chain.collect(), key));
    Arc::new(config.expect("the key fits the certificate")).into()
}

async fn converse(stream: impl AsyncRead + AsyncWrite + Unpin, server: &Mutex<Server>) {
    let service = service_fn(|request: http::Request<Incoming>| async {
        let (head, body) = request.into_parts();
        let body = body.collect().await.map(|body| body.to_bytes()).unwrap_or_default();
        let Answer { status, headers, body } =
            server.lock().answer(&head, &String::from_utf8_lossy(&body));
        let body = if body.is_null() { Bytes::new() } else { body.to_string().into() };
        let response = http::Response::builder().status(status);
        let response =
            headers.into_iter().fold(response, |it, (name, value)| it.header(name, value));
        response.header("content-type", "application/json").body(Full::new(body))
    });
    http1::Builder::new().serve_connection(TokioIo::new(stream), service).await.ok();
}
