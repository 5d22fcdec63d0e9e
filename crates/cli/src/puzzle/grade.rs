use anyhow::Result;
use clap::Args;
use serde_json::json;
use triline_core::puzzle::{Level, Verdict};
use triline_io::puzzle::walkthrough_json;
use triline_jobs::puzzle::{Report, grade, score};
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::batch::Job;
use super::explaining::{Explaining, ReportRequest};
use super::reply::{Reply, advice_with_flag};
use super::source::{Input, Item};
use super::target::OutputFlags;
use crate::report::Status;
use crate::settings::Settings;

/// Print `easy`, `medium`, `hard` or `expert`, a line for each puzzle
///
/// The level is that of the hardest technique needed. Easy: pairs, gaps, signs and full counts. Medium: placing a
/// line's last cell of a colour. Hard: comparing a line's completions, with each other or with finished lines. Expert:
/// trying a colour and following it to a contradiction. A puzzle without exactly one solution gets `none` or `multiple`.
///
/// With --json it also gives a `score`, from 1000 to 4999, which orders the puzzles within a level too.
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle grade puzzles.txt
  triline puzzle grade puzzle.txt --explain
  triline puzzle grade puzzle.txt -o map.png")]
pub struct Grade {
    #[command(flatten)]
    input: Input,
    /// Add the techniques that it needs, how often, and its hardest steps
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    pub output_flags: OutputFlags,
    /// Whether to compute the score, which takes longer and which only JSON shows.
    #[arg(skip)]
    is_scored: bool,
}

impl Grade {
    pub fn run(mut self, settings: &Settings) -> Result<Status> {
        self.is_scored = settings.json;
        ReportRequest { input: &self.input, output_flags: &self.output_flags, is_explained: self.explain }
            .run(settings, &self)
    }
}

impl Job for Grade {
    type Answer = Report;

    fn solve(&self, solver: &mut Solver, Item { puzzle, .. }: &Item<'_>) -> Result<Report, Stopped> {
        let report = if self.is_scored { score(solver, puzzle) } else { grade(solver, puzzle) };
        Ok(report?.advised(solver, puzzle))
    }

    fn print(&self, settings: &Settings, item: &Item<'_>, report: Report, reply: &mut Reply) -> Result<()> {
        if report.level.is_none() {
            let why = if report.verdict == Verdict::None { "no solution" } else { "several solutions" };
            let advice = report.advice.map_or("`check --explain` says more.".into(), advice_with_flag);
            reply.note(item, format_args!("it has {why}, so it has no level. {advice}"));
            reply.raise(Status::No);
        }
        let fields = || {
            let mut fields = report
                .walkthrough
                .as_ref()
                .map_or(json!({}), |steps| walkthrough_json(steps, &item.puzzle, item.symbols));
            let mut all = json!({ "status": report.verdict.name(), "level": report.level.map(Level::name), "score": report.score });
            all.as_object_mut().zip(fields.as_object_mut()).into_iter().for_each(|(all, more)| all.append(more));
            all
        };
        reply.result(settings, item, report.word(), fields, report.failure.as_ref());
        Ok(())
    }
}

impl Explaining for Grade {
    fn explain(&self, solver: &mut Solver, item: &Item<'_>, tell: &mut dyn FnMut(&str)) -> Result<Report, Stopped> {
        let report = self.solve(solver, item)?;
        tell(report.word());
        Ok(report.walked_through(solver, &item.puzzle))
    }
}
