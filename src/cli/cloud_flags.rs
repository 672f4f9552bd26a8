//! The flags that say which clouds to look at, and as whom.

use std::sync::Arc;

use clap::{
    Arg, ValueEnum,
    builder::{BoolishValueParser, NonEmptyStringValueParser},
};
use sexton_core::object::{Cloud, kubectl::quoted};

use crate::{
    render::failure::Failure,
    source::{Router, aws, azure, cloud::Endpoint, cluster::Cluster},
    telemetry::Metrics,
};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Clouds")]
pub(super) struct CloudFlags {
    /// This cluster's name, exactly as the cloud's tags spell it. No other cluster's resources are touched
    #[arg(long, env = "SEXTON_CLUSTER_NAME", value_name = "NAME")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub cluster_name: Option<String>,

    /// The Azure subscription that holds the nodes
    #[arg(long, env = "SEXTON_AZURE_SUBSCRIPTION_ID", value_name = "ID")]
    #[arg(value_parser = subscription, requires_all = ["azure_resource_group", "cluster_name"])]
    azure_subscription_id: Option<String>,

    /// The resource group that holds the nodes; on AKS, the one named MC_*
    #[arg(long, env = "SEXTON_AZURE_RESOURCE_GROUP", value_name = "GROUP")]
    #[arg(value_parser = resource_group, requires_all = ["azure_subscription_id", "cluster_name"])]
    azure_resource_group: Option<String>,

    /// Azure Resource Manager's address, for sovereign clouds
    #[arg(long, env = "SEXTON_AZURE_ENDPOINT", value_name = "URL")]
    #[arg(default_value = azure::PUBLIC_ENDPOINT, requires = "azure_subscription_id")]
    azure_endpoint: Endpoint,

    /// How to sign in to Azure
    #[arg(long, env = "SEXTON_AZURE_AUTH", value_name = "HOW")]
    #[arg(value_enum, default_value_t, requires = "azure_subscription_id")]
    azure_auth: azure::Auth,

    /// The AWS region that holds the nodes. Credentials come from the standard chain
    #[arg(long, env = "SEXTON_AWS_REGION", value_name = "REGION")]
    #[arg(value_parser = region, requires = "cluster_name")]
    aws_region: Option<String>,

    /// Delete an unclaimed machine even while its Node is Ready and runs Pods
    #[arg(long, env = "SEXTON_DELETE_BUSY_NODES", value_parser = BoolishValueParser::new())]
    pub delete_busy_nodes: bool,
}

impl CloudFlags {
    /// Adds each cloud that is configured. It makes no request.
    pub(super) async fn connect(
        &self,
        router: &mut Router,
        metrics: &Arc<Metrics>,
    ) -> Result<(), String> {
        if let (Some(subscription), Some(group)) =
            (&self.azure_subscription_id, &self.azure_resource_group)
        {
            let settings = azure::AzureSettings {
                endpoint: self.azure_endpoint.clone(),
                subscription: subscription.clone(),
                resource_group: group.clone(),
                auth: self.azure_auth,
            };
            router.add(Cloud::Azure, &azure::connect(settings, metrics.clone())?);
        }
        if let Some(region) = &self.aws_region {
            router.add(Cloud::Aws, &aws::connect(region, metrics.clone()).await?);
        }
        Ok(())
    }

    /// The cluster, and each cloud that is configured.
    pub(super) async fn beside(&self, cluster: &Cluster) -> Result<Router, Failure> {
        let mut router = Router::new(Arc::new(cluster.clone()));
        self.connect(&mut router, &Arc::default()).await.map_err(Failure::Usage)?;
        Ok(router)
    }

    /// The flags with which another command reaches the same clouds, each after a space.
    pub(super) fn words(&self) -> String {
        let endpoint = Some(self.azure_endpoint.to_string());
        let auth = Some(self.azure_auth).filter(|auth| *auth != azure::Auth::default());
        let flags = [
            ("cluster-name", self.cluster_name.clone()),
            ("aws-region", self.aws_region.clone()),
            ("azure-subscription-id", self.azure_subscription_id.clone()),
            ("azure-resource-group", self.azure_resource_group.clone()),
            ("azure-endpoint", endpoint.filter(|it| it != azure::PUBLIC_ENDPOINT)),
            ("azure-auth", auth.and_then(|it| Some(it.to_possible_value()?.get_name().into()))),
        ];
        let word =
            |(flag, value): (_, Option<String>)| Some(format!(" --{flag} {}", quoted(&value?)));
        flags.into_iter().filter_map(word).collect()
    }
}

/// For a command that deletes no machine.
pub(super) fn hide_busy_nodes(flag: Arg) -> Arg {
    if flag.get_long() == Some("delete-busy-nodes") { flag.hide(true) } else { flag }
}

fn subscription(text: &str) -> Result<String, &'static str> {
    word(text, |c| c.is_ascii_alphanumeric() || c == '-')
        .ok_or("give the subscription's ID, which `az account show --query id` prints")
}

fn resource_group(text: &str) -> Result<String, &'static str> {
    word(text, |c| c.is_alphanumeric() || "-_.()".contains(c))
        .filter(|name| !name.ends_with('.'))
        .ok_or("give the name of the resource group, not its ID")
}

fn region(text: &str) -> Result<String, &'static str> {
    word(text, |c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
        .ok_or("give the code of a region, such as eu-west-1")
}

fn word(text: &str, is_allowed: fn(char) -> bool) -> Option<String> {
    (!text.is_empty() && text.chars().all(is_allowed)).then(|| text.to_owned())
}
