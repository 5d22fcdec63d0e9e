//! What `check` and `grade` share. With `--explain` or a picture they take one puzzle at a time, so that each verdict is
//! printed before its explanation is begun.

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use triline_core::wording::{Worded, Wording};
use triline_draw::Figure;
use triline_io::puzzle::Format;
use triline_jobs::puzzle::Report;
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::batch::{self, Job};
use super::reply::{Reply, advice_with_flag};
use super::source::{Input, Item};
use super::target::{OutputFlags, Target};
use crate::output::Output;
use crate::report::Status;
use crate::settings::{Settings, stats_json};
use crate::sink::{Contents, OutputSink};

/// A job whose answer is one word, which can be explained.
pub trait Explaining: Job<Answer = Report> {
    /// The report with its explanation. `tell` gets the word as soon as it is known.
    fn explain(&self, solver: &mut Solver, item: &Item<'_>, tell: &mut dyn FnMut(&str)) -> Result<Report, Stopped>;
}

/// The flags of `check` or `grade` that say what to read, and in what form to report on it.
pub struct ReportRequest<'a> {
    pub input: &'a Input,
    pub output_flags: &'a OutputFlags,
    /// Whether the text has the explanation. A picture always has it.
    pub is_explained: bool,
}

impl ReportRequest<'_> {
    pub fn run(&self, settings: &Settings, job: &impl Explaining) -> Result<Status> {
        let mut has_timed_out = false;
        let status = self.write(settings, job, &mut has_timed_out);
        // The status is that of the verdicts, but a report that is cut short must not replace a file.
        if has_timed_out {
            settings.files.settle(false, |note| settings.progress.note(note))?;
        }
        status
    }

    fn write(&self, settings: &Settings, job: &impl Explaining, has_timed_out: &mut bool) -> Result<Status> {
        let to = &self.output_flags.destination;
        match self.output_flags.target(settings)? {
            Some(Target::Picture(kind)) => OutputSink::fill(settings, to, Some(kind), Contents::Findings, |sink| {
                let mut draw = |figure: Figure| sink.put(|_, _| Ok(()), || figure);
                // The text goes to standard output, unless the picture does.
                if to.output.as_ref().is_some_and(|path| path.as_os_str() != "-") {
                    Output::open(None, settings)?
                        .keep(|out| self.in_turn(settings, job, out, has_timed_out, Some(&mut draw)))
                } else {
                    self.in_turn(settings, job, &mut std::io::sink(), has_timed_out, Some(&mut draw))
                }
            }),
            Some(Target::Text(format)) if format != Format::Json || !settings.json => {
                bail!("a report is text, JSON (--json) or a picture")
            }
            _ => {
                ensure!(!to.is_numbered(), "a report as text goes to one file, so its name cannot have {{n}} in it");
                if self.is_explained {
                    to.open(settings)?.keep(|out| self.in_turn(settings, job, out, has_timed_out, None))
                } else {
                    batch::run(settings, self.input.source(settings)?, to.open(settings)?, job)
                }
            }
        }
    }

    fn in_turn(
        &self,
        settings: &Settings,
        job: &impl Explaining,
        out: &mut dyn Write,
        has_timed_out: &mut bool,
        mut draw: Option<&mut dyn FnMut(Figure) -> Result<()>>,
    ) -> Result<Status> {
        let (options, mut source) = (settings.options()?, self.input.source(settings)?);
        let (mut solver, mut reply, _shown) = (Solver::new(options.clone()), Reply::default(), source.show_progress());
        let ended = source.try_for_each(|item| {
            let (item, before, started, mut told) = (item?, solver.stats(), Instant::now(), Ok(0));
            let mut tell = |word: &str| {
                if !settings.json {
                    told = writeln!(out, "{word}").and_then(|()| out.flush()).map(|()| word.len() + 1);
                }
            };
            let report = solver.as_one_job(|solver| job.explain(solver, &item, &mut tell));
            reply.stats = settings.wants_stats.then(|| stats_json(solver.stats() - before, started.elapsed()));
            match report {
                Err(Stopped::Interrupted) => return Ok(()),
                Err(Stopped::Timeout) => reply.unknown(settings, &item),
                Ok(report) => {
                    *has_timed_out |=
                        report.is_partial() && options.timeout.is_some_and(|most| started.elapsed() >= most);
                    let title = self.output_flags.destination.title_or(item.title());
                    draw.iter_mut().try_for_each(|draw| draw(report.figure(&title, &item.puzzle, item.symbols)))?;
                    let explanation =
                        if self.is_explained && !settings.json { explanation(&report, &item) } else { Vec::new() };
                    job.print(settings, &item, report, &mut reply)?;
                    explanation.iter().for_each(|line| reply.line(format_args!("  {line}")));
                }
            }
            reply.text.drain(..told?);
            settings.progress.reach(item.number);
            Ok(reply.send(settings, out)?)
        });
        settings.show_stats(options.strategy, solver.stats());
        reply.status.unless(ended)
    }
}

fn explanation(report: &Report, item: &Item<'_>) -> Vec<String> {
    let wording = Wording::about(&item.puzzle, item.symbols);
    let text = match (&report.diagnosis, &report.walkthrough) {
        (Some(diagnosis), _) => diagnosis.in_words(wording),
        (_, Some(walkthrough)) => walkthrough.in_words(wording),
        _ => return Vec::new(),
    };
    text.lines().map(String::from).chain(report.advice.map(advice_with_flag)).collect()
}
