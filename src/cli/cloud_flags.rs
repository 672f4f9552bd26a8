//! Which clouds.

use std::sync::Arc;

use crate::{source::Router, telemetry::Metrics};

#[derive(clap::Args)]
#[command(next_help_heading = "Clouds")]
pub struct CloudFlags {
    /// The cluster's name, as its machines are tagged with it
    #[arg(long, env = "SEXTON_CLUSTER_NAME", value_name = "NAME")]
    pub cluster_name: Option<String>,
    /// Delete an unclaimed machine even if its Node is Ready and runs Pods
    #[arg(long, env = "SEXTON_DELETE_BUSY_NODES")]
    pub delete_busy_nodes: bool,
}

impl CloudFlags {
    /// Adds the clouds that are configured. It makes no request.
    pub async fn connect(
        &self,
        _router: &mut Router,
        _metrics: &Arc<Metrics>,
    ) -> Result<(), String> {
        Ok(())
    }
}
