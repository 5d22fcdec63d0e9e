use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use triline_core::puzzle::{Puzzle, Symbols};
use triline_draw::Kind;
use triline_io::puzzle::{Format, grid_text, push_grid, write_puzzle};
use triline_jobs::puzzle::{Outcome, for_each_outcome, race, solve};
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::batch::{self, Job};
use super::reply::Reply;
use super::source::{Input, Item};
use super::target::{self, OutputFlags, Target};
use crate::picture::{self, AnimationFlags};
use crate::report::Status;
use crate::settings::Settings;
use crate::sink::{Contents, OutputSink};

/// Print a solution, or all of them; draw it, or animate the search
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle solve < puzzle.txt
  triline puzzle solve puzzle.txt --limit 10
  triline puzzle solve puzzle.txt -o solution.png
  triline puzzle solve puzzle.txt --animate -o race.html")]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    /// Print every solution
    #[arg(long)]
    all: bool,
    /// Print the first K solutions
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    pub output_flags: OutputFlags,
    #[command(flatten)]
    animation: AnimationFlags,
}

impl Solve {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let limit = self.limit.unwrap_or(if self.all { u64::MAX } else { 1 });
        let (target, to) = (self.output_flags.target(settings)?, &self.output_flags.destination);
        let (format, kind) = (target.and_then(Target::format), target.and_then(Target::kind));
        let job = Solving { format: format.filter(|_| !settings.json), has_failed: AtomicBool::new(false) };
        let status = match self.animation.frames(kind)?.zip(kind) {
            Some((frames, kind)) => self.animate(settings, limit, frames, kind),
            // With one solution each and plain output, the puzzles can be shared among threads.
            None if limit == 1 && kind.is_none() && !to.is_numbered() => {
                batch::run(settings, self.input.source(settings)?, to.open(settings)?, &job)
            }
            None => {
                let mut reply = Reply::default();
                let list = |sink: &mut OutputSink<'_>| self.list(settings, &job, limit, sink, &mut reply);
                let ended = OutputSink::fill(settings, to, kind, Contents::Findings, list);
                reply.status.unless(ended)
            }
        };
        if job.has_failed.into_inner() && !settings.json {
            settings.progress.note("If a clue was mistyped, `triline puzzle check --explain` says which it may be.");
        }
        status
    }

    /// Lists up to `limit` solutions of each puzzle. The text is formatted even for a picture, because that also
    /// collects the notes.
    fn list(
        &self,
        settings: &Settings,
        job: &Solving,
        limit: u64,
        sink: &mut OutputSink<'_>,
        reply: &mut Reply,
    ) -> Result<()> {
        let (options, mut source) = (settings.options()?, self.input.source(settings)?);
        let (mut solver, _shown) = (Solver::new(options.clone()), source.show_progress());
        let is_drawn = self.output_flags.target(settings)?.and_then(Target::kind).is_some();
        let ended = source.try_for_each(|item| {
            let (item, mut found) = (item?, 0);
            let _span = tracing::info_span!("solve", puzzle = item.number).entered();
            for_each_outcome(&mut solver, &item.puzzle, limit, |outcome| {
                if outcome == Outcome::Unknown(Stopped::Interrupted) {
                    return Ok(());
                }
                found += 1;
                reply.text.clear();
                job.word(settings, &item, &outcome, reply)?;
                if outcome == Outcome::Unknown(Stopped::Timeout) && is_drawn {
                    reply.note(&item, Stopped::Timeout);
                }
                let text = |out: &mut dyn std::io::Write, place: u64| {
                    out.write_all(if settings.json { "" } else { job.separator(place)? }.as_bytes())?;
                    Ok(out.write_all(&reply.text)?)
                };
                sink.put(text, || {
                    let title = self.output_flags.destination.title_or(item.title());
                    let is_one_of_many = limit > 1 && matches!(outcome, Outcome::Solved(_));
                    let title = if is_one_of_many { format!("{title}, solution {found}") } else { title };
                    outcome.figure(&title, &item.puzzle, item.symbols)
                })
            })?;
            sink.flush().map(|()| reply.send_notes(settings))
        });
        settings.show_stats(options.strategy, solver.stats());
        ended
    }

    fn animate(&self, settings: &Settings, limit: u64, frames: usize, kind: Kind) -> Result<Status> {
        picture::check_race(settings)?;
        let (to, source) = (&self.output_flags.destination, self.input.source(settings)?);
        let (out, _shown, item) = (to.open(settings)?, source.show_progress(), source.only("--animate")?);
        let title = to.title_or(item.title());
        let race = tracing::info_span!("solve").in_scope(|| {
            race(&title, &item.puzzle, item.symbols, settings.shared_options(), &settings.strategies(), limit, frames)
        });
        race.stats.iter().for_each(|&(strategy, stats)| settings.show_stats(strategy, stats));
        if race.is_naive_cut_short && settings.wants_stats {
            settings.progress.note("naive was left unfinished; name it with --strategy to see all that it takes");
        }
        let mut reply = Reply::default();
        race.failure.iter().for_each(|failure| reply.fail(&item, failure));
        race.stopped.iter().for_each(|&stopped| reply.raise(stopped.into()));
        if race.stopped == Some(Stopped::Timeout) {
            reply.note(&item, Stopped::Timeout);
        }
        reply.send_notes(settings);
        Ok(reply.status.max(picture::show(settings, out, &race.animation, kind)?))
    }
}

struct Solving {
    format: Option<Format>,
    /// Whether some puzzle had no solution.
    has_failed: AtomicBool,
}

impl Job for Solving {
    type Answer = Outcome;

    #[inline]
    fn solve(&self, solver: &mut Solver, item: &Item<'_>) -> Result<Outcome, Stopped> {
        match solve(solver, &item.puzzle) {
            Outcome::Unknown(stopped) => Err(stopped),
            outcome => Ok(outcome),
        }
    }

    #[inline]
    fn print(&self, settings: &Settings, item: &Item<'_>, outcome: Outcome, reply: &mut Reply) -> Result<()> {
        self.word(settings, item, &outcome, reply)
    }

    fn separator(&self, number: u64) -> Result<&str> {
        target::separator(self.format.unwrap_or(Format::Assignment), number)
    }
}

impl Solving {
    #[inline]
    fn word(&self, settings: &Settings, item: &Item<'_>, outcome: &Outcome, reply: &mut Reply) -> Result<()> {
        match (outcome, self.format) {
            (Outcome::Solved(solution), _) if settings.json => {
                reply.json(item, json!({ "status": "solved", "solution": solution.row_strings() }))
            }
            (Outcome::Solved(solution), None) if item.symbols == Symbols::Colours => {
                push_grid(&mut reply.text, solution)
            }
            (Outcome::Solved(solution), None) => reply.text.extend(grid_text(solution, item.symbols).bytes()),
            (Outcome::Solved(solution), Some(format)) => {
                // A full grid stands without its rules, so a format that cannot hold them loses nothing.
                if write_puzzle(&mut reply.text, &item.puzzle.with_clues(solution.clone()), format).is_err() {
                    write_puzzle(&mut reply.text, &Puzzle::new(solution.clone()), format)?;
                }
            }
            (Outcome::Unsolvable(failure), _) => {
                self.has_failed.store(true, Relaxed);
                reply.result(settings, item, "No solution.", || json!({ "status": "none" }), Some(failure))
            }
            (Outcome::Unknown(_), _) => reply.unknown(settings, item),
        }
        Ok(())
    }
}
