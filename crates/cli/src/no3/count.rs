use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use triline_core::no3::{CountJob, PartialCount};
use triline_io::ReadError;
use triline_io::no3::{read_partial_count, write_partial_count};
use triline_jobs::Estimate;
use triline_solver::Symmetry;
use triline_solver::no3::{CountError, Counter};

use crate::args::names;
use crate::checkpoint::Checkpoint;
use crate::input::Stream;
use crate::parts::{Sharding, StoredPart, Unfinished, print_estimate};
use crate::report::Status;
use crate::settings::Settings;

/// Count the boards with 2n pieces
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline no3 count --size 10 --lines any --distinct
  triline no3 count --size 28 --lines any --symmetry quarter-turn
  triline no3 count --size 15 --lines any --estimate
  triline no3 count --size 14 --lines any --shard 3/16 -o part-3.json")]
pub struct Count {
    /// Count boards that differ by a rotation or reflection once
    #[arg(long)]
    distinct: bool,
    /// Count only the boards that this preserves
    #[arg(long, value_parser = names!(Symmetry), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
    /// Print the distinct boards in each class of symmetry, a line each
    #[arg(long)]
    by_class: bool,
    #[command(flatten)]
    sharding: Sharding,
}

impl Count {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let (part, parts) = self.sharding.part();
        let mut job = CountJob::new(settings.board_size()?, settings.lines, self.distinct)
            .shard(part, parts)
            .expect("the shard was checked");
        job.within = self.symmetry.class();
        job.by_class = self.by_class;
        if self.symmetry.is_near_on(job.size) {
            settings.progress.note(
                "This counts a true quarter turn, which no full odd board has; `solve --all` lists the near one.",
            );
        }
        let options = settings.options()?;
        let unfinished = |error: CountError| match error {
            CountError::Stopped(stopped) => Unfinished::Stopped(stopped),
            CountError::Mismatch => Unfinished::OtherCheckpoint,
            _ => Unfinished::Refused(anyhow::Error::new(error).context(format!("cannot count at size {}", job.size))),
        };
        if self.sharding.estimate {
            return print_estimate(settings, Estimate::of_boards(job, &options).map_err(unfinished));
        }
        let mut counter = Counter::new(options.clone());
        let ended = self.sharding.run(settings, |checkpoint: Option<&PartialCount>, report| {
            counter.count(job, checkpoint.copied(), report).map_err(unfinished)
        })?;
        settings.show_stats(options.strategy, counter.stats());
        Ok(ended.err().unwrap_or(Status::Yes))
    }
}

impl Checkpoint for PartialCount {
    fn read(source: Stream) -> Result<Self, ReadError> {
        read_partial_count(source)
    }

    fn write(&self, out: &mut dyn Write) -> std::io::Result<()> {
        write_partial_count(out, self)
    }
}

impl StoredPart for PartialCount {
    const COMMAND: &'static str = "no3 count";

    fn arguments(&self) -> String {
        let job = self.job;
        let distinct = if job.distinct { " --distinct" } else { "" };
        let by_class = if job.by_class { " --by-class" } else { "" };
        let symmetry = symmetry_of(job).map_or(String::new(), |symmetry| format!(" --symmetry {symmetry}"));
        format!("--size {} --lines {}{distinct}{symmetry}{by_class}", job.size, job.lines)
    }

    fn total(parts: &[Self]) -> Result<(String, Value)> {
        let whole = Self::sum(parts)?;
        let (job, count) = (whole.job, whole.total().to_string());
        let mut object =
            json!({ "size": job.size, "lines": job.lines.name(), "distinct": job.distinct, "count": count });
        symmetry_of(job).into_iter().for_each(|symmetry| object["symmetry"] = symmetry.name().into());
        if !job.by_class {
            return Ok((count, object));
        }
        object["classes"] = whole.by_class().iter().map(|(class, boards)| (class.name(), boards.to_string())).collect();
        let lines: Vec<String> = whole.by_class().iter().map(|(class, boards)| format!("{class} {boards}")).collect();
        Ok((lines.join("\n"), object))
    }
}

fn symmetry_of(job: CountJob) -> Option<Symmetry> {
    Symmetry::ALL.iter().copied().find(|&symmetry| symmetry != Symmetry::None && symmetry.class() == job.within)
}
