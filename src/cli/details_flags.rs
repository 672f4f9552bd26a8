//! How to tell whose an object is, and what it costs.

use std::path::PathBuf;

use clap::{ValueHint, builder::NonEmptyStringValueParser};

use crate::{
    cost::{Method, Prices},
    render::failure::Failure,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Owners and costs")]
pub(super) struct DetailsFlags {
    /// A label or annotation, of an object or else of its Namespace, that names its owner; repeats
    /// [default: the namespace is the owner]
    #[arg(long, env = "SEXTON_OWNER_FROM", value_delimiter = ',', value_name = "KEY")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    owner_from: Vec<String>,
    /// A table of prices to estimate costs by, in place of the built-in one
    #[arg(long, env = "SEXTON_PRICES", value_name = "FILE", value_hint = ValueHint::FilePath)]
    prices: Option<PathBuf>,
}

impl DetailsFlags {
    pub(super) fn method(&self) -> Result<Method, Failure> {
        let prices =
            self.prices.as_deref().map(Prices::load).transpose().map_err(Failure::Usage)?;
        let owner_keys = self.owner_from.iter().map(|key| key.trim().to_owned()).collect();
        Ok(Method { owner_keys, prices: prices.unwrap_or_default() })
    }
}
