use std::sync::{LazyLock, PoisonError, RwLock};

use anyhow::Result;
use clap::Args;
use indicatif::HumanBytes;
use triline_solver::Stopped;
use triline_solver::puzzle::{BigUint, CountError, Solver};

use super::batch::{self, Job};
use super::reply::Reply;
use super::source::{Input, Item};
use crate::output::Output;
use crate::report::Status;
use crate::settings::Settings;

/// Print the exact number of solutions, a line for each puzzle
#[derive(Args)]
#[command(after_help = "Example:\n  triline puzzle count puzzles.txt --memory 2G")]
pub struct Count {
    #[command(flatten)]
    input: Input,
}

impl Count {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let memory = settings.memory.unwrap_or_else(|| *MACHINE_MEMORY / 2);
        let job = Counting { memory, workers: settings.options()?.threads as u64, whole_budget: RwLock::new(()) };
        batch::run(settings, self.input.source(settings), Output::open(None, &settings.progress)?, &job)
    }
}

/// What this process may use: a container's limit, where there is one.
static MACHINE_MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
});

struct Counting {
    memory: u64,
    workers: u64,
    /// Workers share the budget. One that needs more than its share waits until it can have it all.
    whole_budget: RwLock<()>,
}

impl Job for Counting {
    type Answer = Result<BigUint, CountError>;

    fn solve(&self, solver: &mut Solver, item: &Item<'_>) -> Result<Self::Answer, Stopped> {
        // The first puzzle is often the only one, and should not have to fail with a share first.
        let share = (item.number > 1 && self.workers > 1).then(|| {
            let _shared = self.whole_budget.read().unwrap_or_else(PoisonError::into_inner);
            solver.count(&item.puzzle, self.memory / self.workers)
        });
        let count = share.filter(|count| *count != Err(CountError::PastBudget)).unwrap_or_else(|| {
            let _alone = self.whole_budget.write().unwrap_or_else(PoisonError::into_inner);
            solver.count(&item.puzzle, self.memory)
        });
        if let Err(CountError::Stopped(stopped)) = count { Err(stopped) } else { Ok(count) }
    }

    fn print(&self, settings: &Settings, item: &Item<'_>, answer: Self::Answer, reply: &mut Reply) -> Result<()> {
        match answer {
            Ok(count) => {
                reply.word(settings, item, "count", &count.to_string());
                if count == BigUint::ZERO {
                    reply.raise(Status::No);
                    reply.note_broken_clues(item);
                }
            }
            Err(error) => {
                reply.unknown(settings, item);
                let advice = if error == CountError::PastBudget {
                    format!(" of {}; raise it with --memory", HumanBytes(self.memory))
                } else {
                    String::new()
                };
                reply.note(item, format_args!("{error}{advice}"));
            }
        }
        Ok(())
    }
}
