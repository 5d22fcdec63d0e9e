use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use triline_core::no3::PartialCount;

use crate::parts;
use crate::report::Status;
use crate::settings::Settings;

/// Add up the parts that `count --shard` wrote
#[derive(Args)]
#[command(after_help = "Example:\n  triline no3 merge part-*.json")]
pub struct Merge {
    /// Every part, once
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Merge {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        parts::merge::<PartialCount>(settings, &self.files).map(|_| Status::Yes)
    }
}
