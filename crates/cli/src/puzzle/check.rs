use anyhow::Result;
use clap::Args;
use serde_json::json;
use triline_core::puzzle::Verdict;
use triline_io::puzzle::diagnosis_json;
use triline_jobs::puzzle::{Report, check, explain};
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::batch::Job;
use super::explaining::{Explaining, ReportRequest};
use super::reply::{Reply, advice_with_flag};
use super::source::{Input, Item};
use super::target::OutputFlags;
use crate::report::Status;
use crate::settings::Settings;

/// Print `unique`, `multiple` or `none`, a line for each puzzle
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle check puzzles.txt
  triline puzzle check draft.txt --explain
  triline puzzle check draft.txt -o report.png")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Add why: the clues to change, the cells that are still open and the clues to add, or the clues that are not needed
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    pub output_flags: OutputFlags,
}

impl Check {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        ReportRequest { input: &self.input, output_flags: &self.output_flags, is_explained: self.explain }
            .run(settings, &self)
    }
}

impl Job for Check {
    type Answer = Report;

    #[inline(always)]
    fn solve(&self, solver: &mut Solver, item: &Item<'_>) -> Result<Report, Stopped> {
        check(solver, &item.puzzle)
    }

    fn print(&self, settings: &Settings, item: &Item<'_>, report: Report, reply: &mut Reply) -> Result<()> {
        let fields = || {
            let Some(diagnosis) = &report.diagnosis else { return json!({ "status": report.word() }) };
            let mut fields = diagnosis_json(diagnosis);
            fields["advice"] = report.advice.map(advice_with_flag).into();
            fields
        };
        reply.result(settings, item, report.word(), fields, report.failure.as_ref());
        reply.raise(Status::answer(report.verdict == Verdict::Unique));
        Ok(())
    }
}

impl Explaining for Check {
    fn explain(&self, solver: &mut Solver, item: &Item<'_>, tell: &mut dyn FnMut(&str)) -> Result<Report, Stopped> {
        explain(solver, &item.puzzle, &mut |verdict| tell(verdict.name()))
    }
}
