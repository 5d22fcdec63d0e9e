//! Why a puzzle has the verdict that it has, and what its setter can do about it.

use std::fmt;

use super::grid::{Colour, Grid};
use super::shortage::Shortage;
use super::sign::Sign;
use super::symbols::{Symbols, Worded};
use super::verdict::Verdict;
use crate::Pos;

/// A verdict with its reasons. It displays as a few lines of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// There is no solution.
    #[non_exhaustive]
    None {
        /// Clues that have no solution together, though they do without any one of them. It is empty if the rules and
        /// signs alone have none.
        clash: Vec<Pos>,
        /// The signs that the clash needs, with none to spare.
        signs: Vec<Sign>,
        /// If the rows and columns disagree on a total.
        shortage: Option<Shortage>,
        /// Whether the clash has only been cut down to what shows its fault with no guess, since more was too hard.
        may_have_spare: bool,
    },
    /// There is one solution.
    #[non_exhaustive]
    Unique {
        /// The clues of which any one can be dropped.
        redundant: Vec<Pos>,
    },
    /// There are several solutions.
    #[non_exhaustive]
    Multiple {
        /// Two of them.
        solutions: [Grid; 2],
        /// A few more clues that leave only the first.
        additions: Vec<(Pos, Colour)>,
    },
}

impl Diagnosis {
    /// [`Diagnosis::None`]
    pub fn none(clash: Vec<Pos>) -> Self {
        Self::of_clash(clash, Vec::new(), None, false)
    }

    /// [`Diagnosis::None`], with all that is known of it.
    pub fn of_clash(clash: Vec<Pos>, signs: Vec<Sign>, shortage: Option<Shortage>, may_have_spare: bool) -> Self {
        Self::None { clash, signs, shortage, may_have_spare }
    }

    /// [`Diagnosis::Unique`]
    pub fn unique(redundant: Vec<Pos>) -> Self {
        Self::Unique { redundant }
    }

    /// [`Diagnosis::Multiple`]
    pub fn multiple(solutions: [Grid; 2], additions: Vec<(Pos, Colour)>) -> Self {
        Self::Multiple { solutions, additions }
    }

    /// The verdict alone.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::None { .. } => Verdict::None,
            Self::Unique { .. } => Verdict::Unique,
            Self::Multiple { .. } => Verdict::Multiple,
        }
    }

    /// The cells where its two solutions differ, if it has two.
    pub fn differences(&self) -> Vec<Pos> {
        let Self::Multiple { solutions: [first, second], .. } = self else { return Vec::new() };
        first.positions().filter(|&at| first.get(at) != second.get(at)).collect()
    }

    /// The cells to point at, in reading order: those of the clues and signs that clash, or those in which two solutions
    /// differ.
    pub fn cells(&self) -> Vec<Pos> {
        let Self::None { clash, signs, .. } = self else { return self.differences() };
        let cells = clash.iter().copied().chain(signs.iter().flat_map(Sign::cells));
        Vec::from_iter(std::collections::BTreeSet::from_iter(cells))
    }

    /// The reasons, a line each. Given the puzzle's `clues`, it names each clue's colour as well as its place.
    pub fn lines(&self, clues: Option<&Grid>, symbols: Symbols) -> Vec<String> {
        let name = |at: Pos, colour: Option<Colour>| match colour {
            Some(colour) => format!("{at} {}", symbols.word(colour)),
            None => at.to_string(),
        };
        let given = |cells: &[Pos]| {
            let mut cells = cells.to_vec();
            cells.sort_unstable();
            cells.into_iter().map(|at| name(at, clues.and_then(|clues| clues.get(at)))).collect::<Vec<_>>().join(", ")
        };
        let filled = |cells: &[(Pos, Colour)]| {
            cells.iter().map(|&(at, colour)| name(at, Some(colour))).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::None { clash, signs, shortage, may_have_spare } => {
                let named_signs = signs.iter().map(Sign::to_string).collect::<Vec<_>>().join(", ");
                let (what, names) = match (clash.is_empty(), signs.is_empty()) {
                    (true, true) => return vec!["The rules and signs have no solution, even with no clue.".into()],
                    (false, true) => ("clues", given(clash)),
                    (true, false) => ("signs", named_signs),
                    (false, false) => ("clues and signs", format!("{}; {named_signs}", given(clash))),
                };
                let least = if *may_have_spare { "" } else { ", and none of them can be dropped" };
                let mut lines = Vec::from_iter(shortage.iter().map(|shortage| shortage.in_words(symbols)));
                if let Some(shortage) = shortage.as_ref().filter(|shortage| !shortage.forced.is_empty()) {
                    lines.push(format!("Forced, in this order: {}.", filled(&shortage.forced)));
                }
                lines.push(format!("These {what} clash{least}: {names}."));
                lines
            }
            Self::Unique { redundant } if redundant.is_empty() => vec!["Every clue is needed.".into()],
            Self::Unique { redundant } => vec![format!("Any one of these clues can be dropped: {}.", given(redundant))],
            Self::Multiple { solutions: [first, second], additions } => {
                let marks = |row: &[Option<Colour>]| -> String {
                    row.iter().map(|cell| cell.map_or('-', |colour| symbols.mark(colour))).collect()
                };
                let mut lines = vec!["Two of its solutions, and where they differ:".to_owned()];
                for (one, other) in first.rows().zip(second.rows()) {
                    let stars: String = one.iter().zip(other).map(|(a, b)| if a == b { '.' } else { '*' }).collect();
                    lines.push(format!("  {}  {}  {stars}", marks(one), marks(other)));
                }
                lines.push(format!("These clues would leave only the first: {}.", filled(additions)));
                lines
            }
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.verdict())?;
        self.lines(None, Symbols::Colours).iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

/// That a puzzle's verdict turns on the rule of unique lines, which some sources have and some do not. It displays as a
/// sentence with no full stop, to which a front end can add its own way to change the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleAdvice {
    /// The other setting of the rule.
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

impl fmt::Display for RuleAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::None => "has no solution",
            Verdict::Unique => "is unique",
            Verdict::Multiple => "has several solutions",
        };
        write!(f, "It {verdict} if lines {}", if self.unique_lines { "must differ" } else { "may repeat" })
    }
}
