//! The words for what the solver finds in a puzzle, and for what is wrong with an answer.

use std::fmt;

use super::{Worded, Wording, display_in_words, listed};
use crate::Pos;
use crate::puzzle::{Deduction, Flaw, Hint, Reason, Relation, RuleAdvice, Shortage, Symbols, Verdict, Violation};

display_in_words!(Deduction, Flaw, Hint, Shortage, Violation);

impl Worded for Violation {
    fn word(&self, Wording { symbols, is_for_player, .. }: Wording<'_>) -> String {
        if is_for_player {
            return self.without_coordinates(symbols);
        }
        match *self {
            Self::Three([a, b, c], colour) => {
                format!("{a}, {b} and {c} are three {} in a row", symbols.noun(colour, 3))
            }
            Self::TooMany(line, colour) => format!("{line} has too many {}", symbols.noun(colour, 2)),
            Self::Duplicate(one, other) => format!("{one} and {other} are equal"),
            Self::Sign(sign) => format!("the sign {sign} is broken"),
        }
    }
}

impl Violation {
    /// This violation as a clause with no coordinates, for a player who sees its cells marked.
    fn without_coordinates(&self, symbols: Symbols) -> String {
        match *self {
            Self::Three(_, colour) => format!("three {} stand together", symbols.noun(colour, 3)),
            Self::TooMany(line, colour) => format!("a {} has too many {}", line.noun(), symbols.noun(colour, 2)),
            Self::Duplicate(line, _) => format!("two {}s are the same", line.noun()),
            Self::Sign(sign) if sign.relation() == Relation::Same => "two cells joined by = differ".into(),
            Self::Sign(_) => "two cells joined by × are alike".into(),
        }
    }
}

impl Worded for Deduction {
    fn word(&self, Wording { symbols, .. }: Wording<'_>) -> String {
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

impl Deduction {
    fn conclusion(&self, symbols: Symbols) -> String {
        let verb = if self.cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", listed(&self.cells), symbols.predicate(self.colour, self.cells.len()))
    }
}

impl Worded for Hint {
    fn word(&self, Wording { symbols, puzzle, .. }: Wording<'_>) -> String {
        match self {
            Self::Step(deduction) => deduction.in_words(symbols),
            Self::Broken(violation) => format!("Mistake: {}.", violation.in_words(symbols)),
            Self::Mistake(cells)
                if puzzle.is_some_and(|puzzle| cells.iter().all(|&at| puzzle.clues().get(at).is_some())) =>
            {
                match cells[..] {
                    [at] => format!("Mistake: {at} is a given, and has been changed."),
                    _ => format!("Mistake: {} are givens, and have been changed.", listed(cells)),
                }
            }
            Self::Mistake(cells) => {
                let names: Vec<String> = cells.iter().map(Pos::to_string).collect();
                format!("Mistake: no solution has your {}.", names.join(", "))
            }
            Self::Solved => "Solved.".into(),
            Self::NoSolution => "No solution.".into(),
            Self::Ambiguous => "No cell is forced: there are several solutions from here.".into(),
            Self::OtherShape => "Mistake: the position has another shape than the puzzle.".into(),
        }
    }
}

impl Worded for Flaw {
    fn word(&self, Wording { symbols, .. }: Wording<'_>) -> String {
        match self {
            Self::Missing => "there is no answer".into(),
            Self::Unreadable(cause) => format!("the answer cannot be read: {cause}"),
            Self::Shape([rows, columns], [true_rows, true_columns]) => {
                format!("its shape is {rows} rows of {columns}, and the puzzle has {true_rows} rows of {true_columns}")
            }
            Self::ChangedGiven(at, colour) => {
                format!("{at} is given as {}, and has been changed", symbols.predicate(*colour, 1))
            }
            Self::Empty(at) => format!("{at} is empty"),
            Self::Broken(violation) => violation.in_words(symbols),
            Self::HasSolution => "it says that there is no solution, and there is one".into(),
            Self::Inexact(cause) => format!("it is not in the exact format: {cause}"),
        }
    }
}

impl Worded for Shortage {
    fn word(&self, Wording { symbols, .. }: Wording<'_>) -> String {
        let opening = match self.forced.len() {
            0 => "Rows".into(),
            1 => "Fill the cell that a single line forces. Then rows".into(),
            cells => format!("Fill the {cells} cells that single lines force. Then rows"),
        };
        let all = symbols.predicate(self.colour, self.elsewhere);
        let besides = match self.elsewhere {
            0 => String::new(),
            1 => format!(", even if their one empty cell elsewhere is {all}"),
            cells => format!(", even if their {cells} empty cells elsewhere are {all}"),
        };
        let (rows, columns, cells) = (ranges(&self.rows), ranges(&self.columns), symbols.noun(self.colour, self.need));
        format!(
            "{opening} {rows} need {} more {cells} in columns {columns}{besides}, and those columns have room for {}.",
            self.need, self.room
        )
    }
}

/// `lines` as ranges counted from 1, such as `1–6, 9`.
pub(super) fn ranges(lines: &[usize]) -> String {
    let name = |run: &[usize]| match run {
        [first, .., last] => format!("{}–{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    lines.chunk_by(|line, next| line + 1 == *next).map(name).collect::<Vec<_>>().join(", ")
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
