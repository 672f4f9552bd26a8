//! `/healthz`, `/readyz` and `/metrics`.

use std::sync::Arc;

use axum::{Router, routing::get};
use http::{StatusCode, header::CONTENT_TYPE};
use tokio::net::TcpListener;

use super::{Health, Metrics};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(crate) async fn serve(
    listener: TcpListener,
    metrics: Arc<Metrics>,
    health: Arc<Health>,
) -> std::io::Result<()> {
    let liveness = health.clone();
    let routes = Router::new()
        .route("/healthz", get(async move || probe("stuck", &liveness.stuck())))
        .route("/readyz", get(async move || probe("starting", &health.starting())))
        .route("/metrics", get(async move || ([(CONTENT_TYPE, OPEN_METRICS)], metrics.render())));
    axum::serve(listener, routes).await
}

fn probe(problem: &str, loops: &[Arc<str>]) -> (StatusCode, String) {
    match loops {
        [] => (StatusCode::OK, "ok\n".into()),
        _ => (StatusCode::SERVICE_UNAVAILABLE, format!("{problem}: {}\n", loops.join(", "))),
    }
}
