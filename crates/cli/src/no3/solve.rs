use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use triline_core::no3::Square;
use triline_core::trace::Trace;
use triline_io::no3::{MAX_LETTERED_SIZE, board_text, square_name};
use triline_io::picture::{Figure, Film};
use triline_solver::Symmetry;
use triline_solver::no3::{Best, Goal, Solver, Standing, Task};

use super::boards;
use crate::args::names;
use crate::input;
use crate::picture::{self, Animation, Destination};
use crate::report::Status;
use crate::settings::Settings;

/// Find a best finished board, and say whether it is proven best
///
/// It searches until it has a proof. On a timeout or Ctrl-C it prints the best board so far.
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline no3 solve --size 30 --lines any
  triline no3 solve --size 9 --goal fewest -o board.png
  triline no3 solve --size 6 --moves | triline no3 play --size 6 --echo")]
pub struct Solve {
    /// Whether best is the most pieces or the fewest
    #[arg(long, value_parser = names!(Goal), ignore_case = true, default_value = "most")]
    goal: Goal,
    /// The symmetry to keep to [default: whatever finds a board soonest]
    #[arg(long, value_parser = names!(Symmetry), ignore_case = true)]
    symmetry: Option<Symmetry>,
    /// Finish this game: moves, points or a board
    #[arg(long, value_name = "MOVES_FILE")]
    from: Option<PathBuf>,
    /// Print the pieces as moves that `play` accepts, a line each (sizes to 26)
    #[arg(long, conflicts_with = "points")]
    moves: bool,
    /// Print the pieces as `x y`, a line each, from 0
    #[arg(long)]
    points: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    animation: Animation,
}

impl Solve {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let (task, to) = (self.task(settings)?, &self.destination);
        let (kind, title) = (to.kind(), boards::title(to, &task.start));
        ensure!(
            kind.is_none() || !(self.moves || self.points || settings.json),
            "a picture cannot be combined with --moves, --points or --json"
        );
        let (frames, out, shown) =
            (self.animation.frames(kind, task.start.squares().len())?, to.open(settings)?, settings.progress.show(""));
        if let (Some(frames), Some(kind)) = (frames, kind) {
            let (film, status) = race(settings, &task, &title, frames)?;
            return picture::show(out, &film, kind).map(|()| status);
        }
        let options = settings.options()?;
        let mut solver = Solver::new(options.clone());
        let best = tracing::info_span!("solve", size = task.start.size()).in_scope(|| solver.solve(&task))?;
        drop(shown);
        match kind {
            Some(kind) => {
                let caption = format!(
                    "{} pieces, {}",
                    best.board.pieces().len(),
                    if best.standing == Standing::Proven { "proven best" } else { "the best found" }
                );
                to.draw(out, &[Figure::board(&title, &best.board, &caption)], kind)?;
            }
            None => out.whole(|out| Ok(out.write_all(self.text(settings, &best).as_bytes())?))?,
        }
        let status = conclude(settings, &best);
        settings.show_stats(options.strategy, solver.stats());
        Ok(status)
    }

    fn task(&self, settings: &Settings) -> Result<Task> {
        let mut task = Task::new(match &self.from {
            None => settings.empty_board()?,
            Some(path) => match boards::read(settings, path)? {
                (board, None) => board,
                (_, Some(fault)) => bail!("{}:{}: {}", input::name(path), fault.line, fault.message),
            },
        });
        (task.goal, task.symmetry) = (self.goal, self.symmetry);
        ensure!(
            !self.moves || task.start.size() <= MAX_LETTERED_SIZE,
            "--moves needs a size of at most {MAX_LETTERED_SIZE}; use --points"
        );
        Ok(task)
    }

    fn text(&self, settings: &Settings, Best { board, standing, .. }: &Best) -> String {
        let pieces = board.pieces().iter();
        if settings.json {
            let status = match standing {
                Standing::Proven => "proven",
                Standing::BestOfSymmetry => "best-of-symmetry",
                _ => "best-found",
            };
            format!("{}\n", boards::as_json(board, status))
        } else if self.moves {
            pieces.map(|&at| square_name(at, board.size()) + "\n").collect()
        } else if self.points {
            pieces.map(|at| format!("{} {}\n", at.col, at.row)).collect()
        } else {
            format!(
                "{}Num of pieces: {}\n",
                board_text(board, settings.layout(self.destination.output.is_none())),
                pieces.len()
            )
        }
    }
}

fn race(settings: &Settings, task: &Task, title: &str, frames: usize) -> Result<(Film, Status)> {
    picture::check_race(settings)?;
    let (mut searches, mut status) = (Vec::new(), Status::Yes);
    for &strategy in &settings.strategies {
        let given = task.start.squares().iter().map(|&square| Some(square).filter(|&square| square != Square::Open));
        let (mut solver, mut trace) =
            (Solver::new(settings.options_for(strategy)), Trace::new(task.start.size(), given, frames));
        let best = tracing::info_span!("solve", %strategy).in_scope(|| solver.observe(task, &mut trace))?;
        status = status.max(conclude(settings, &best));
        settings.show_stats(strategy, solver.stats());
        let name = if let Standing::Stopped(stopped) = best.standing {
            format!("{strategy} ({stopped})")
        } else {
            strategy.to_string()
        };
        searches.push((name, trace));
    }
    Ok((Film::board_search(title, &task.start, &searches), status))
}

fn conclude(settings: &Settings, best: &Best) -> Status {
    let pieces = best.board.pieces().len();
    let (note, status) = match best.standing {
        Standing::Proven => (format!("{pieces} is proven best."), Status::Yes),
        Standing::Stopped(stopped) => {
            (format!("{pieces} is only the best found, not proven best: {stopped}."), stopped.into())
        }
        _ => {
            let note = "is only the best found, not proven best: no board with this symmetry does better, but one without it may.";
            (format!("{pieces} {note} Any piece outside the symmetry was added to finish the board."), Status::Yes)
        }
    };
    settings.progress.note(&note);
    status
}
