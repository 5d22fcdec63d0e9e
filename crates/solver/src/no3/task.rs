//! What a search for a best board is asked, and what it answers.

use std::borrow::Cow;
use std::fmt;

use triline_core::no3::{Board, Square, square_name};
use triline_core::{Pos, counted, named_enum};

use super::model::orbit;
use crate::{Stopped, Symmetry};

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
    /// Which part of the search for a full board this is, from 1, and of how many. No two parts search the same subtree.
    pub shard: (u32, u32),
    /// The most bytes for tables. With too few, the search is slower, or only local.
    pub memory: u64,
}

impl Task {
    /// The most pieces from `start`, with any symmetry.
    pub fn new(start: Board) -> Self {
        Self { start, goal: Goal::Most, symmetry: None, shard: (1, 1), memory: 2 << 30 }
    }
}

/// Why a task cannot be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TaskError {
    /// The start's pieces and their images would put three in a line.
    #[error("the pieces already placed cannot be part of a board with {0} symmetry{note}", note = on_odd_boards(*.0))]
    Asymmetric(Symmetry),
    /// Only the search for the most pieces, on a board that fits a model, has steps to show.
    #[error(
        "a search can be watched on boards up to 32 × 32, or with a symmetry named to 42 (mirror), 63 (diagonal), 64 (half turn) or 90 (quarter turn), and only that for the most pieces"
    )]
    CannotWatch,
    /// The shard is not one of its parts.
    #[error("a part is numbered from 1 to the number of parts")]
    Part,
    /// Only the fast search for the most pieces has shards and bookmarks.
    #[error("only the search for the most pieces with the strategy auto has shards and checkpoints")]
    CannotSplit,
    /// The bookmark belongs to another task or seed.
    #[error("the checkpoint belongs to another search")]
    Mismatch,
}

fn on_odd_boards(symmetry: Symmetry) -> String {
    if symmetry.is_near_on(3) {
        format!(", which on an odd board means {}", symmetry.describe(3))
    } else {
        String::new()
    }
}

/// How good a board is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// No board is better.
    Proven,
    /// No board with the symmetry asked for is better. Pieces may have been added outside it, to finish the board.
    BestOfSymmetry,
    /// The shard's part of the search holds no full board.
    ShardExhausted,
    /// It is only the best found before the search stopped.
    Stopped(Stopped),
}

impl Standing {
    /// `proven`, `best-of-symmetry` or `best-found`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proven => "proven",
            Self::BestOfSymmetry => "best-of-symmetry",
            Self::Stopped(_) | Self::ShardExhausted => "best-found",
        }
    }
}

/// The best board found. It displays as a sentence or two that say how good it is known to be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best {
    /// The board. The start's pieces come first. It is finished, unless the search was stopped early on a board so large
    /// that finishing it would take long.
    pub board: Board,
    /// How good it is known to be.
    pub standing: Standing,
    /// The symmetry that was asked for.
    pub symmetry: Symmetry,
}

impl Best {
    /// How good it is, for a player: a proof holds only for the pieces that `task` started from.
    pub fn in_words(&self, task: &Task) -> String {
        let pieces = counted(self.board.pieces().len(), "piece");
        match self.standing {
            Standing::Proven if task.start.pieces().is_empty() => self.to_string(),
            Standing::Proven => format!("From your position, {pieces} is the {} there can be.", task.goal),
            _ => format!("From your position, {pieces} is the {} found in the time.", task.goal),
        }
    }

    /// The next move of `task` on the way to this board, in words and as a square.
    pub fn hint(&self, task: &Task) -> (String, Option<Pos>) {
        let Some(&next) = self.board.pieces().get(task.start.pieces().len()) else {
            return ("The board is finished.".into(), None);
        };
        let standing = if self.standing == Standing::Proven { "there can be from here" } else { "found in the time" };
        let (square, pieces) = (square_name(next, self.board.size()), counted(self.board.pieces().len(), "piece"));
        (format!("{square} leads to {pieces}, the {} {standing}.", task.goal), Some(next))
    }
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = self.board.pieces().len();
        match self.standing {
            Standing::Proven => write!(f, "{pieces} is proven best."),
            Standing::Stopped(stopped) if !self.board.is_finished() => {
                write!(f, "The board is not finished: {stopped} after {}.", counted(pieces, "piece"))
            }
            Standing::Stopped(stopped) => write!(f, "{pieces} is only the best found, not proven best: {stopped}."),
            Standing::ShardExhausted => write!(f, "{pieces} is only the best found: this shard holds no full board."),
            Standing::BestOfSymmetry => write!(
                f,
                "{pieces} is only the best found, not proven best: no board with {} does better, but one without it may. \
                 Any piece outside the symmetry was added to finish the board.",
                self.symmetry.describe(self.board.size())
            ),
        }
    }
}

/// The start, with the images of its pieces added.
pub(super) fn with_images(start: &Board, symmetry: Symmetry) -> Result<Cow<'_, Board>, TaskError> {
    let mut board = Cow::Borrowed(start);
    for &piece in start.pieces() {
        let images = orbit(symmetry, piece, start.size());
        let mut fits = |at: Pos| board.square(at) == Some(Square::Piece) || board.to_mut().place(at).is_ok();
        if images.is_empty() || !images.into_iter().all(&mut fits) {
            return Err(TaskError::Asymmetric(symmetry));
        }
    }
    Ok(board)
}
