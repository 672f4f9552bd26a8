//! The one async runtime behind the bed's blocking interface.

use std::sync::{LazyLock, mpsc};

use tokio::runtime::{Builder, Runtime};

use crate::Reply;

/// The runtime that the proxies run on. Fake servers can be spawned on it too.
pub fn runtime() -> &'static Runtime {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
        Builder::new_multi_thread()
            .worker_threads(2)
            .enable_all()
            .build()
            .expect("a runtime starts")
    });
    &RUNTIME
}

/// Runs `future` on [`runtime`] and waits for it. Unlike tokio's own, it works on any thread.
pub fn block_on<T: Send + 'static>(future: impl Future<Output = T> + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    runtime().spawn(async move { sender.send(future.await).ok() });
    receiver.recv().expect("the future does not panic")
}

/// A client for servers that the bed started on loopback, whose certificates are self-signed.
pub(crate) fn loopback_client() -> reqwest::Client {
    // An error only says that another thread was first.
    #[allow(deprecated, reason = "ring is the provider that the product links")]
    rustls::crypto::ring::default_provider().install_default().ok();
    reqwest::Client::builder()
        .no_proxy()
        .tls_danger_accept_invalid_certs(true)
        .build()
        .expect("an HTTP client can be built")
}

/// GETs a loopback URL, such as Sexton's `/metrics`; `None` when nothing answers.
pub fn http_get(url: &str) -> Option<Reply> {
    static CLIENT: LazyLock<reqwest::Client> = LazyLock::new(loopback_client);
    block_on(Reply::to(CLIENT.get(url))).ok()
}
