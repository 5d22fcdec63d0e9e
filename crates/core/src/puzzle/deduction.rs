//! Steps of reasoning, as a person would take them.

use std::fmt;

use super::{Colour, Line, Sign, Symbols, Violation, Worded};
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

    /// What a player would call it.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Pair => "Two together",
            Self::Gap => "The cell between",
            Self::Sign => "Follow the sign",
            Self::FullCount => "Half and half",
            Self::LastCell => "The last one",
            Self::Completions => "Try every way",
            Self::Duplicate => "No line twice",
            Self::WhatIf => "What if?",
            Self::Search => "Trial and error",
        }
    }

    /// How to look for it, in words that suit any symbols.
    pub const fn advice(self) -> &'static str {
        match self {
            Self::Pair => "Where two alike stand together, the cells at both ends take the other kind.",
            Self::Gap => "Where two alike have one cell between them, it takes the other kind.",
            Self::Sign => "Cells joined by = are alike, and cells joined by × differ. One of them decides the other.",
            Self::FullCount => "Once a row or column has its half of one kind, the rest of it takes the other.",
            Self::LastCell => {
                "Find a row or column that needs just one more of a kind. Wherever that goes, all the rest take the other kind, and they must not make three together."
            }
            Self::Completions => {
                "Find a row or column that can be finished in only a few ways. A cell that is the same in all of them is settled."
            }
            Self::Duplicate => {
                "Compare a nearly full row with the finished rows, or a column with the columns. A way to finish it that copies one of them is ruled out."
            }
            Self::WhatIf => {
                "Pencil one kind into a cell, and follow the easier steps. If they break a rule, the cell takes the other kind."
            }
            Self::Search => {
                "Where even a what-if shows nothing, go on guessing inside it until every way has broken a rule."
            }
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

    fn conclusion(&self, symbols: Symbols) -> String {
        let verb = if self.cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", listed(&self.cells), symbols.predicate(self.colour, self.cells.len()))
    }
}

impl Worded for Deduction {
    fn in_words(&self, symbols: Symbols) -> String {
        let other = self.colour.other();
        let them = if self.cells.len() == 1 { "it" } else { "them" };
        let result = symbols.predicate(self.colour, self.cells.len());
        let argument = match &self.reason {
            Reason::Pair([a, b]) => {
                format!("{a} and {b} are both {}, and a third would make three in a row", symbols.predicate(other, 2))
            }
            Reason::Gap([a, b]) => {
                format!("it lies between {a} and {b}, which are both {}", symbols.predicate(other, 2))
            }
            Reason::Sign(sign) => format!("the sign {sign} says so"),
            Reason::FullCount(line) => format!("{line} already has all its {}", symbols.noun(other, 2)),
            Reason::LastCell(line) => format!(
                "{line} has room for one more {}, which is needed elsewhere to keep three {} apart",
                symbols.noun(other, 1),
                symbols.noun(self.colour, 3)
            ),
            Reason::Completions(line) => format!("every way to complete {line} makes {them} {result}"),
            Reason::Duplicate(line, twins) => {
                format!("every way to complete {line} without copying {} makes {them} {result}", listed(twins))
            }
            Reason::WhatIf(steps, violation) => {
                let then = |step: &Self| format!("then {} ({}), ", step.conclusion(symbols), step.technique());
                let chain: String = steps.iter().map(then).collect();
                format!("if it were {}, {chain}and so {}", symbols.predicate(other, 1), violation.in_words(symbols))
            }
            Reason::Search => format!(
                "a search finds no solution in which it is {}; no short argument shows it",
                symbols.predicate(other, 1)
            ),
        };
        format!("{}: {argument}.", self.conclusion(symbols))
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Symbols::Colours))
    }
}

pub(super) fn listed(items: &[impl fmt::Display]) -> String {
    let names: Vec<String> = items.iter().map(ToString::to_string).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
