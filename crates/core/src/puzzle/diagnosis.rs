//! Why a puzzle has the verdict that it has, and what its setter can do about it.

use super::grid::{Colour, Grid, Line};
use super::setting::{Additions, Backbone, Repairs};
use super::shortage::Shortage;
use super::sign::Sign;
use super::verdict::Verdict;
use crate::Pos;

/// A verdict with its reasons. It displays as a few lines of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// There is no solution.
    #[non_exhaustive]
    None {
        /// The changes that would give it one.
        repairs: Repairs,
        /// Clues that have no solution together, though they do without any one of them. It is empty if the rules and
        /// signs alone have none, or if the work was stopped.
        clash: Vec<Pos>,
        /// The signs that the clash needs, with none to spare.
        signs: Vec<Sign>,
        /// The rows and columns that disagree on a total, if any do.
        shortage: Option<Shortage>,
        /// Whether the clash may hold clues that it does not need, because finding a minimal one was too hard.
        may_have_spare: bool,
        /// Without a shortage: another argument that needs no search, if there is one.
        argument: Option<Argument>,
        /// See [`Diagnosis::is_partial`].
        is_partial: bool,
    },
    /// There is one solution.
    #[non_exhaustive]
    Unique {
        /// The clues of which any one can be dropped.
        redundant: Vec<Pos>,
        /// See [`Diagnosis::is_partial`].
        is_partial: bool,
    },
    /// There are several solutions.
    #[non_exhaustive]
    Multiple {
        /// Two of them.
        solutions: [Grid; 2],
        /// A few more clues that leave only the first.
        additions: Vec<(Pos, Colour)>,
        /// The cells that are still open, and the rest.
        backbone: Backbone,
        /// The best single clues and signs to add.
        singles: Additions,
        /// See [`Diagnosis::is_partial`].
        is_partial: bool,
    },
}

/// Why a puzzle has no solution, once the cells that single lines force are filled. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument {
    /// The signs of this line leave no way to balance it.
    Unfillable(Line),
    /// The signs settle whether these rows and columns, counted from 0, have an odd or an even number of one colour in
    /// all, and balance needs the other.
    Parity {
        /// The rows.
        rows: Vec<usize>,
        /// The columns.
        columns: Vec<usize>,
    },
    /// The linear relaxation, in which a cell may be partly white and partly blue, has no solution either.
    Relaxation,
}

impl Diagnosis {
    /// [`Diagnosis::None`], with no repairs or argument yet.
    pub fn of_clash(clash: Vec<Pos>, signs: Vec<Sign>, shortage: Option<Shortage>, may_have_spare: bool) -> Self {
        Self::None {
            repairs: Repairs::default(),
            clash,
            signs,
            shortage,
            may_have_spare,
            argument: None,
            is_partial: false,
        }
    }

    /// The diagnosis of a puzzle with one solution, which would stay unique without any one of the `redundant` clues.
    pub fn unique(redundant: Vec<Pos>) -> Self {
        Self::Unique { redundant, is_partial: false }
    }

    /// The diagnosis of a puzzle with several solutions: two of them, and the `additions` that leave only the first.
    pub fn multiple(
        solutions: [Grid; 2],
        additions: Vec<(Pos, Colour)>,
        backbone: Backbone,
        singles: Additions,
    ) -> Self {
        Self::Multiple { solutions, additions, backbone, singles, is_partial: false }
    }

    /// This diagnosis, marked as partial if `is_stopped`.
    #[must_use]
    pub fn partial_if(mut self, is_stopped: bool) -> Self {
        let (Self::None { is_partial, .. } | Self::Unique { is_partial, .. } | Self::Multiple { is_partial, .. }) =
            &mut self;
        *is_partial |= is_stopped;
        self
    }

    /// Whether the work was stopped after the verdict was known. All that it says is true, but some lists are cut short.
    pub fn is_partial(&self) -> bool {
        let (Self::None { is_partial, .. } | Self::Unique { is_partial, .. } | Self::Multiple { is_partial, .. }) =
            self;
        *is_partial
    }

    /// The verdict that this diagnosis explains.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::None { .. } => Verdict::None,
            Self::Unique { .. } => Verdict::Unique,
            Self::Multiple { .. } => Verdict::Multiple,
        }
    }

    /// The cells in which the two solutions of [`Diagnosis::Multiple`] differ. Any other diagnosis has none.
    pub fn differences(&self) -> Vec<Pos> {
        let Self::Multiple { solutions: [first, second], .. } = self else { return Vec::new() };
        first.positions().filter(|&at| first.get(at) != second.get(at)).collect()
    }

    /// The cells to point at, in reading order: those of the clues and signs that clash, or the undetermined
    /// ones.
    pub fn cells(&self) -> Vec<Pos> {
        let (clash, signs) = match self {
            Self::None { clash, signs, .. } => (clash, signs),
            Self::Unique { .. } => return Vec::new(),
            Self::Multiple { backbone, .. } => return backbone.undetermined.clone(),
        };
        let cells = clash.iter().copied().chain(signs.iter().flat_map(Sign::cells));
        Vec::from_iter(std::collections::BTreeSet::from_iter(cells))
    }
}

/// The advice that a puzzle's verdict depends on the rule of unique lines, which some sources have and some do not. It
/// displays as a sentence with no full stop, to which a front end can add its own way to change the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleAdvice {
    /// The setting of the rule that the advice is about, which is the opposite of the puzzle's own.
    pub unique_lines: bool,
    /// The verdict under it.
    pub verdict: Verdict,
}

impl RuleAdvice {
    /// Under this setting of the rule, the puzzle would have this verdict.
    pub fn new(unique_lines: bool, verdict: Verdict) -> Self {
        Self { unique_lines, verdict }
    }
}
