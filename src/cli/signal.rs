//! How a command that deletes is asked to stop.

use tokio_util::sync::CancellationToken;

use crate::render::failure::Failure;

/// Cancelled by SIGTERM or Ctrl-C.
pub(super) fn stop_signal() -> Result<CancellationToken, Failure> {
    let stop = CancellationToken::new();
    let failed = |error| Failure::Failed(format!("cannot handle signals: {error}"));
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        [
            signal(SignalKind::terminate()).map_err(failed)?,
            signal(SignalKind::interrupt()).map_err(failed)?,
        ]
    };
    #[cfg(windows)]
    let signals = [tokio::signal::windows::ctrl_c().map_err(failed)?];
    for mut signal in signals {
        let stop = stop.clone();
        tokio::spawn(async move {
            signal.recv().await;
            tracing::info!(action = "stopping", "no new delete is begun");
            stop.cancel();
        });
    }
    Ok(stop)
}
