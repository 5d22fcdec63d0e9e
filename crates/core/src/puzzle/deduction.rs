//! Steps of reasoning, as a person would take them.

use super::{Colour, Line, Sign, Violation};
use crate::{Pos, named_enum};

named_enum! {
    /// How hard a puzzle is: the level of the hardest [`Technique`] that it needs.
    pub enum Level {
        /// Pairs, gaps, signs and full counts.
        Easy = "easy",
        /// Placing the last cell of a colour in a line.
        Medium = "medium",
        /// Reasoning over a whole line, or comparing two.
        Hard = "hard",
        /// Trying a colour and following it to a contradiction.
        Expert = "expert",
    }
}

named_enum! {
    /// The ladder of techniques, easiest first.
    pub enum Technique {
        /// Beside two cells of one colour stands the other.
        Pair = "pair",
        /// Between two cells of one colour stands the other.
        Gap = "gap",
        /// A sign with one filled cell decides the other.
        Sign = "sign",
        /// A line has its share of one colour, so the rest take the other.
        FullCount = "full-count",
        /// A line has room for one more cell of a colour, and some places will not do.
        LastCell = "last-cell",
        /// Every way to complete a line agrees on a cell.
        Completions = "completions",
        /// Every way to complete a line that copies no finished line agrees on a cell.
        Duplicate = "duplicate",
        /// One colour leads to a broken rule in a few steps.
        WhatIf = "what-if",
        /// One colour leads to no solution, but only a search shows it.
        Search = "search",
    }
}

impl Technique {
    /// The level of a puzzle that needs nothing harder than this.
    pub const fn level(self) -> Level {
        match self {
            Self::Pair | Self::Gap | Self::Sign | Self::FullCount => Level::Easy,
            Self::LastCell => Level::Medium,
            Self::Completions | Self::Duplicate => Level::Hard,
            Self::WhatIf | Self::Search => Level::Expert,
        }
    }
}

/// Why cells are forced. Each variant belongs to the [`Technique`] of its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The two adjacent cells.
    Pair([Pos; 2]),
    /// The cells on either side.
    Gap([Pos; 2]),
    /// The sign.
    Sign(Sign),
    /// The line that has its share of the other colour.
    FullCount(Line),
    /// The line that has room for one more cell of the other colour.
    LastCell(Line),
    /// The line whose completions agree.
    Completions(Line),
    /// The line, and the finished ones that it must not copy.
    Duplicate(Line, Vec<Line>),
    /// What follows from the other colour, and the rule that is then broken.
    WhatIf(Vec<Deduction>, Violation),
    /// No short argument.
    Search,
}

/// Cells that must take one colour, and why. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// The empty cells that are decided.
    pub cells: Vec<Pos>,
    /// The colour that they take.
    pub colour: Colour,
    /// The argument.
    pub reason: Reason,
    /// The filled cells that the argument rests on. With the rules, these alone force the result.
    pub evidence: Vec<Pos>,
}

impl Deduction {
    /// A deduction from its parts.
    pub fn new(cells: Vec<Pos>, colour: Colour, reason: Reason, evidence: Vec<Pos>) -> Self {
        Self { cells, colour, reason, evidence }
    }

    /// The technique used.
    pub fn technique(&self) -> Technique {
        match self.reason {
            Reason::Pair(_) => Technique::Pair,
            Reason::Gap(_) => Technique::Gap,
            Reason::Sign(_) => Technique::Sign,
            Reason::FullCount(_) => Technique::FullCount,
            Reason::LastCell(_) => Technique::LastCell,
            Reason::Completions(_) => Technique::Completions,
            Reason::Duplicate(..) => Technique::Duplicate,
            Reason::WhatIf(..) => Technique::WhatIf,
            Reason::Search => Technique::Search,
        }
    }

    /// The row or column that it is about, if it is about one.
    pub fn line(&self) -> Option<Line> {
        match self.reason {
            Reason::FullCount(line) | Reason::LastCell(line) | Reason::Completions(line) => Some(line),
            Reason::Duplicate(line, _) => Some(line),
            _ => None,
        }
    }
}
