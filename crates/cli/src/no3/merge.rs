use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use triline_core::no3::Tally;
use triline_io::no3::read_tally;

use super::count::{describe, print_total};
use crate::input;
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
        let read = |path: &Path| input::read(path, settings.control(), read_tally);
        let tallies: Vec<Tally> = self.files.iter().map(|path| read(path)).collect::<Result<_>>()?;
        let (first, first_name) = (tallies[0], self.files[0].display());
        let (mut parts, mut weight) = (BTreeMap::new(), 0_u128);
        for (name, tally) in self.files.iter().map(|path| path.display()).zip(&tallies) {
            let job = tally.job;
            ensure!(
                job.shard(first.job.part, job.parts) == Some(first.job),
                "{name} ({}) and {first_name} ({}) are parts of different counts",
                describe(job),
                describe(first.job)
            );
            ensure!(
                tally.plan == first.plan,
                "{name} and {first_name} were cut into tasks differently, by different releases"
            );
            ensure!(
                tally.is_complete(),
                "{name} is unfinished, with {} of {} tasks done; go on with `no3 count {} -o {name}`",
                tally.done,
                tally.tasks,
                describe(job)
            );
            if let Some(earlier) = parts.insert(job.part, name.to_string()) {
                bail!("part {}/{} is repeated: it is in {earlier} and in {name}", job.part, job.parts);
            }
            weight = weight.checked_add(tally.weight).with_context(|| format!("{name} holds an impossible count"))?;
        }
        let absent = first.job.parts as usize - parts.len();
        let missing = (1..=first.job.parts).filter(|part| !parts.contains_key(part)).take(20);
        let missing: Vec<String> = missing.map(|part| format!("{part}/{}", first.job.parts)).collect();
        ensure!(
            absent == 0,
            "missing parts: {}{}",
            missing.join(", "),
            if absent > missing.len() { ", and more" } else { "" }
        );
        print_total(settings, first.job, weight)?;
        Ok(Status::Yes)
    }
}
