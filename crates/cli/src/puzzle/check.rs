use anyhow::Result;
use clap::Args;
use serde_json::json;
use triline_core::puzzle::Verdict;
use triline_core::wording::{Worded, Wording};
use triline_io::puzzle::diagnosis_json;
use triline_jobs::puzzle::{Report, check, explain};
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::batch::{self, Job};
use super::reply::{Reply, advice_with_flag};
use super::source::{Input, Item};
use crate::output::Output;
use crate::report::Status;
use crate::settings::Settings;

/// Print `unique`, `multiple` or `none`, a line for each puzzle
#[derive(Args)]
#[command(after_help = "Examples:\n  triline puzzle check puzzles.txt\n  triline puzzle check draft.txt --explain")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Add why: the clues that clash, the clues to add, or the clues that are not needed
    #[arg(long)]
    explain: bool,
}

impl Check {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        batch::run(settings, self.input.source(settings)?, Output::open(None, settings)?, &self)
    }
}

impl Job for Check {
    type Answer = Report;

    #[inline(always)]
    fn solve(&self, solver: &mut Solver, item: &Item<'_>) -> Result<Report, Stopped> {
        if self.explain { explain(solver, &item.puzzle) } else { check(solver, &item.puzzle) }
    }

    fn print(&self, settings: &Settings, item: &Item<'_>, report: Report, reply: &mut Reply) -> Result<()> {
        let advice = report.advice.map(advice_with_flag);
        let fields = || {
            let Some(diagnosis) = &report.diagnosis else { return json!({ "status": report.word() }) };
            let mut fields = diagnosis_json(diagnosis);
            fields["advice"] = advice.clone().into();
            fields
        };
        reply.result(settings, item, report.word(), fields, report.failure.as_ref());
        if let Some(diagnosis) = report.diagnosis.filter(|_| !settings.json) {
            for line in diagnosis.in_words(Wording::about(&item.puzzle, item.symbols)).lines().chain(advice.as_deref())
            {
                reply.line(format_args!("  {line}"));
            }
        }
        reply.raise(Status::answer(report.verdict == Verdict::Unique));
        Ok(())
    }
}
