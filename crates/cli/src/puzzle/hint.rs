use std::path::{Path, PathBuf};

use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use clap::Args;
use triline_core::puzzle::{Grid, Hint};
use triline_core::wording::{Worded, Wording};
use triline_draw::Kind;
use triline_io::puzzle::{Format, hint_json, is_id};
use triline_jobs::puzzle::{HintDetails, animate_hints, read_position};
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::batch::{self, Job};
use super::reply::Reply;
use super::source::{Input, Item};
use super::target::{OutputFlags, Target};
use crate::report::{self, Status};
use crate::settings::Settings;
use crate::{input, picture};

/// Print the easiest next step and its reason, or every step
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle hint screenshot.png --symbols input
  triline puzzle hint puzzle.txt --from my-attempt.txt
  triline puzzle hint puzzle.txt --all -o walkthrough.html")]
pub struct Hints {
    #[command(flatten)]
    input: Input,
    /// How far you have come: a grid in any format, a screenshot, or a game saved by `puzzle play`
    #[arg(long, value_name = "POSITION")]
    from: Option<PathBuf>,
    /// Print every step to the end
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    pub output_flags: OutputFlags,
}

impl Hints {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        ensure!(
            !self.output_flags.destination.is_numbered(),
            "hints go to one file, so its name cannot have {{n}} in it"
        );
        let position = self.from.as_deref().map(|path| self.read_position(settings, path)).transpose()?;
        let (job, to) = (Hinting { position, all: self.all }, &self.output_flags.destination);
        match self.output_flags.target(settings)? {
            None | Some(Target::Text(Format::Json))
                if settings.json || self.output_flags.target(settings)?.is_none() =>
            {
                batch::run(settings, self.input.source(settings)?.for_hints(), to.open(settings)?, &job)
            }
            Some(Target::Picture(kind)) => self.draw(settings, &job, kind),
            Some(Target::Text(Format::Json)) => bail!("for hints as JSON, pass --json"),
            _ => bail!("hints are text, JSON (--json) or a picture"),
        }
    }

    /// Draws the hints: as an animation in a page or a GIF, and as a figure for each step in any other picture.
    fn draw(&self, settings: &Settings, job: &Hinting, kind: Kind) -> Result<Status> {
        let to = &self.output_flags.destination;
        let out = to.open(settings)?;
        let item = self.input.source(settings)?.for_hints().only("a picture of hints")?;
        let hints = match job.solve(&mut Solver::new(settings.options()?), &item) {
            Ok(hints) => hints?,
            Err(stopped) => {
                settings.progress.note(&format!("{}: {stopped}", item.place()));
                return Ok(stopped.into());
            }
        };
        let position = job.position_in(&item);
        let animation = animate_hints(&to.title_or(item.title()), &item.puzzle, position, &hints, item.symbols);
        let mut reply = Reply::default();
        hints.iter().flat_map(|details| &details.failure).for_each(|failure| reply.fail(&item, failure));
        reply.send_notes(settings);
        if matches!(kind, Kind::Html | Kind::Gif) {
            return picture::show(settings, out, &animation, kind).map(|shown| shown.max(status(&hints)));
        }
        picture::check_size(hints.len(), position.cells().len())?;
        out.whole(|out| to.draw(out, animation.stills().collect(), kind))?;
        Ok(status(&hints))
    }

    fn read_position(&self, settings: &Settings, path: &Path) -> Result<Grid> {
        let options = self.input.options(settings);
        let solver = settings.shared_options();
        let (position, reading) = match path.to_str().filter(|text| is_id(text) && !path.exists()) {
            Some(id) => {
                read_position(id.as_bytes(), options, solver).map_err(|error| report::in_file("--from", error))?
            }
            None => input::read(path, settings, |stream| read_position(stream, options, solver))?,
        };
        input::ReadingReport::default().tell(&settings.progress, path, reading.as_ref());
        Ok(position)
    }
}

struct Hinting {
    position: Option<Grid>,
    all: bool,
}

impl Hinting {
    fn position_in<'a>(&'a self, item: &'a Item<'_>) -> &'a Grid {
        self.position.as_ref().or(item.position.as_deref()).unwrap_or(item.puzzle.clues())
    }
}

impl Job for Hinting {
    type Answer = Result<Vec<HintDetails>>;

    fn solve(&self, solver: &mut Solver, item: &Item<'_>) -> Result<Self::Answer, Stopped> {
        let (puzzle, position) = (&item.puzzle, self.position_in(item));
        if let Err(error) = check_shape(position, puzzle.clues()) {
            return Ok(Err(error));
        }
        let mut hints = Vec::new();
        solver.for_each_hint(puzzle, position, |hint| {
            hints.push(HintDetails::of(hint, puzzle, position));
            if self.all { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(Ok(hints))
    }

    fn print(&self, settings: &Settings, item: &Item<'_>, hints: Self::Answer, reply: &mut Reply) -> Result<()> {
        let hints = hints?;
        let position = self.position_in(item);
        for (number, HintDetails { hint, failure, .. }) in (1..).zip(&hints) {
            let text = match (hint, hint.in_words(Wording::about(&item.puzzle, item.symbols))) {
                (Hint::Step(step), text) if self.all => format!("{number}. {text} [{}]", step.technique()),
                (Hint::Step(step), text) => format!("{text} [{}]", step.technique()),
                (_, text) => text,
            };
            reply.result(
                settings,
                item,
                &text,
                || hint_json(hint, &item.puzzle, position, item.symbols),
                failure.as_ref(),
            );
        }
        reply.raise(status(&hints));
        Ok(())
    }

    fn separator(&self, number: u64) -> Result<&str> {
        Ok(if self.all && number > 1 { "\n" } else { "" })
    }
}

fn check_shape(position: &Grid, clues: &Grid) -> Result<()> {
    let shape = |grid: &Grid| format!("{} rows and {} columns", grid.height(), grid.width());
    ensure!(position.has_shape_of(clues), "the puzzle has {}, and the position has {}", shape(clues), shape(position));
    Ok(())
}

fn status(hints: &[HintDetails]) -> Status {
    Status::answer(matches!(hints.last().map(|details| &details.hint), Some(Hint::Step(_) | Hint::Solved)))
}
