use triline_core::no3::{Board, Square};
use triline_core::trace::{Action, Stats, Step};
use triline_core::{Pos, named_enum};

use super::model::orbit;
use super::{fewest, most};
use crate::control::Budget;
use crate::heuristic::Heuristic;
use crate::{Observer, Options, Stopped, Strategy, Symmetry};

named_enum! {
    /// What makes a finished board best.
    #[derive(Default)]
    pub enum Goal {
        /// The most pieces: Dudeney's problem. No board holds more than 2n.
        #[default]
        Most = "most",
        /// The fewest pieces: Gardner's problem.
        Fewest = "fewest",
    }
}

/// What to look for. Start from [`Task::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Task {
    /// The board to finish; often an empty one.
    pub start: Board,
    /// What makes a board best.
    pub goal: Goal,
    /// The symmetry to keep to, or `None` for whatever finds a board soonest. On an odd board a quarter turn spares
    /// the main diagonal, which takes a half turn.
    pub symmetry: Option<Symmetry>,
}

impl Task {
    /// The most pieces from `start`, with any symmetry.
    pub fn new(start: Board) -> Self {
        Self { start, goal: Goal::Most, symmetry: None }
    }
}

/// Why a task cannot be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TaskError {
    /// The start's pieces and their images would put three in a line.
    #[error("the pieces already placed cannot be part of a board with {0} symmetry")]
    Asymmetric(Symmetry),
    /// Only the search for the most pieces, on a board with at most 1,024 choices, has steps to show.
    #[error("only the search for the most pieces, on boards up to 32 × 32 (64 with a quarter turn), can be watched")]
    CannotWatch,
}

/// How good a board is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// No board is better.
    Proven,
    /// No board with the symmetry asked for is better. Pieces may have been added outside it, to finish the board.
    BestOfSymmetry,
    /// It is only the best found before the search stopped.
    Stopped(Stopped),
}

/// The best finished board found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best {
    /// The board. The start's pieces come first.
    pub board: Board,
    /// How good it is known to be.
    pub standing: Standing,
}

/// Finds best boards. Without a timeout it goes on until it has a proof, which on a large board may be never.
#[derive(Default)]
pub struct Solver {
    options: Options,
    custom: Option<Box<dyn Heuristic<Square> + Send>>,
    stats: Stats,
}

/// One call's search, as its stages share it.
pub(super) struct Quest<'a> {
    pub options: &'a Options,
    pub budget: Budget,
    /// An empty board has every symmetry, which a search may use.
    pub is_from_empty: bool,
    /// Whether to use branch and bound alone, because it is being steered or watched.
    pub is_guided: bool,
    pub heuristic: &'a mut dyn Heuristic<Square>,
    pub observer: Option<&'a mut dyn Observer<Square>>,
    /// The added pieces of the best position so far.
    pub best: Vec<Pos>,
    pub stats: Stats,
}

impl Solver {
    /// A solver with these settings.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Branches by `heuristic` in the search for the most pieces.
    #[must_use]
    pub fn with_heuristic(self, heuristic: impl Heuristic<Square> + Send + 'static) -> Self {
        Self { custom: Some(Box::new(heuristic)), ..self }
    }

    /// The work done in all calls so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The best finished board, or the best found before the search was stopped.
    pub fn solve(&mut self, task: &Task) -> Result<Best, TaskError> {
        self.run(task, None)
    }

    /// [`Solver::solve`] by branch and bound alone, with every step shown to `observer`.
    pub fn observe(&mut self, task: &Task, observer: &mut dyn Observer<Square>) -> Result<Best, TaskError> {
        self.run(task, Some(observer))
    }

    fn run(&mut self, task: &Task, observer: Option<&mut dyn Observer<Square>>) -> Result<Best, TaskError> {
        let mut board = with_images(&task.start, task.symmetry.unwrap_or_default())?;
        let is_guided = observer.is_some() || self.custom.is_some() || self.options.strategy != Strategy::Auto;
        let mut built_in = self.options.heuristic();
        let mut quest = Quest {
            options: &self.options,
            budget: self.options.budget(),
            is_from_empty: board.pieces().is_empty(),
            is_guided,
            heuristic: match &mut self.custom {
                Some(custom) => custom.as_mut(),
                None => built_in.as_mut(),
            },
            observer: observer.map(|observer| observer as _),
            best: Vec::new(),
            stats: Stats::default(),
        };
        if quest.observer.is_some()
            && !(task.goal == Goal::Most && most::has_model(&board, task.symmetry.unwrap_or_default()))
        {
            return Err(TaskError::CannotWatch);
        }
        let ended = match task.goal {
            Goal::Most => most::search(&mut quest, &board, task.symmetry),
            Goal::Fewest => fewest::search(&mut quest, &board, task.symmetry.unwrap_or_default()),
        };
        quest.best.sort_unstable();
        quest.best.iter().try_for_each(|&at| board.place(at)).expect("the searches keep the rules");
        finish(&mut board);
        let standing = match ended {
            _ if task.goal == Goal::Most && board.pieces().len() == 2 * board.size() => Standing::Proven,
            Ok(()) if task.symmetry.unwrap_or_default() == Symmetry::None => Standing::Proven,
            Ok(()) => Standing::BestOfSymmetry,
            Err(stopped) => Standing::Stopped(stopped),
        };
        if let Some(observer) = quest.observer {
            show_result(observer, &task.start, &board, quest.stats);
        }
        self.stats += quest.stats;
        Ok(Best { board, standing })
    }
}

fn with_images(start: &Board, symmetry: Symmetry) -> Result<Board, TaskError> {
    let mut board = start.clone();
    for &piece in start.pieces() {
        let images = orbit(symmetry, piece, start.size());
        if images.is_empty()
            || !images.into_iter().all(|at| board.square(at) == Some(Square::Piece) || board.place(at).is_ok())
        {
            return Err(TaskError::Asymmetric(symmetry));
        }
    }
    Ok(board)
}

/// Takes every square that is still open when its turn comes.
fn finish(board: &mut Board) {
    for index in 0..board.size() * board.size() {
        if board.squares()[index] == Square::Open {
            board.place(Pos::from_index(index, board.size())).expect("the square is open");
        }
    }
}

/// A search that proves its result ends elsewhere than at it, so the last steps go back there.
fn show_result(observer: &mut dyn Observer<Square>, start: &Board, board: &Board, stats: Stats) {
    let added = &board.pieces()[start.pieces().len()..];
    let blocked: Vec<Pos> = start.open_squares().filter(|&at| board.square(at) == Some(Square::Blocked)).collect();
    // There is nothing left to stop.
    let _ = observer.see(Step::new(Action::Forced, &blocked, Some(Square::Blocked), 0, stats));
    let _ = observer.see(Step::new(Action::Solved, added, Some(Square::Piece), 0, stats));
}
