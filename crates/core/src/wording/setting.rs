//! The words of a setter's report. A line that is indented is a row of a grid.

use std::fmt;

use super::puzzle::ranges;
use super::{Worded, Wording, counted, display_in_words};
use crate::Pos;
use crate::puzzle::{
    Addition, Additions, Argument, Backbone, Colour, Constraint, Diagnosis, Grid, Level, Repairs, Symbols, Verdict,
    Walkthrough,
};

/// The most additions that one line names. JSON has them all.
const MAX_NAMED: usize = 12;
const PARTIAL: &str = "The work was stopped early, so this report is partial.";

display_in_words!(Argument, Constraint, Walkthrough);

impl Worded for Constraint {
    fn word(&self, Wording { symbols, .. }: Wording<'_>) -> String {
        match self {
            Self::Clue(at, colour) => format!("{at} {}", symbols.word(*colour)),
            Self::Sign(sign) => sign.to_string(),
        }
    }
}

fn names(constraints: impl IntoIterator<Item = Constraint>, symbols: Symbols) -> String {
    Vec::from_iter(constraints.into_iter().map(|constraint| constraint.in_words(symbols))).join(", ")
}

/// The rows of a grid, with `?` in the `marked` cells.
fn rows(grid: &Grid, marked: &[Pos], symbols: Symbols) -> Vec<String> {
    let mut marks = Vec::from_iter(grid.cells().iter().map(|cell| cell.map_or('-', |colour| symbols.mark(colour))));
    marked.iter().for_each(|at| marks[at.index(grid.width())] = '?');
    marks.chunks(grid.width()).map(|row| format!("  {}", String::from_iter(row))).collect()
}

impl Worded for Argument {
    fn word(&self, Wording { symbols, .. }: Wording<'_>) -> String {
        let reason = match self {
            Self::Unfillable(line) => format!("the signs of {line} leave no way to balance it"),
            Self::Parity { rows, columns } => {
                let named = |noun: &str, lines: &[usize]| match lines.len() {
                    0 => None,
                    count => Some(format!("{noun}{} {}", if count == 1 { "" } else { "s" }, ranges(lines))),
                };
                let lines = Vec::from_iter([named("row", rows), named("column", columns)].into_iter().flatten());
                format!(
                    "however the signs are kept, the counts of {} in {} add up to an odd number where balance needs an even \
                     one, or the reverse",
                    symbols.noun(Colour::Blue, 2),
                    lines.join(" and ")
                )
            }
            Self::Relaxation => {
                "even if a cell could be partly one colour and partly the other, no filling would balance \
                                 every line and keep the other rules: the linear relaxation has no solution"
                    .into()
            }
        };
        format!("Fill the cells that single lines force. Then {reason}.")
    }
}

impl Repairs {
    fn lines(&self, symbols: Symbols) -> Vec<String> {
        let leaving = |(verdict, outcome): (Verdict, &str)| {
            let own = Vec::from_iter(self.singles.iter().filter(|it| it.verdict == verdict).map(|it| it.constraint));
            match own[..] {
                [] => None,
                [only] => Some(format!("Change or drop {}, and it has {outcome}.", only.in_words(symbols))),
                _ => Some(format!("Change or drop any one of these, and it has {outcome}: {}.", names(own, symbols))),
            }
        };
        let outcomes = [(Verdict::Unique, "one solution"), (Verdict::Multiple, "several solutions")];
        let mut lines = Vec::from_iter(outcomes.into_iter().filter_map(leaving));
        if !self.together.is_empty() {
            let (count, all) = (self.together.len(), names(self.together.iter().copied(), symbols));
            let fewer = if self.is_partial { "fewer may do" } else { "no fewer will do" };
            lines.push(format!("No single change is enough. Change or drop these {count} together; {fewer}: {all}."));
        }
        lines
    }
}

impl Backbone {
    fn heading(&self) -> String {
        let count = counted(self.undetermined.len(), "cell");
        if self.is_partial() {
            format!("At least {count} are undetermined (?). The empty ones have not been looked into.")
        } else {
            format!("{count} are undetermined (?). The rest are the same in every solution.")
        }
    }
}

impl Additions {
    /// The single additions and, unless one of those is enough, the clues that are enough `together`.
    fn lines(&self, together: &[(Pos, Colour)], symbols: Symbols) -> Vec<String> {
        let mut lines = self.lines_of_singles(symbols);
        if self.best.iter().all(|addition| addition.level.is_none()) && !together.is_empty() {
            let clues = together.iter().map(|&(at, colour)| Constraint::Clue(at, colour));
            lines.push(format!("These clues together make it unique: {}.", names(clues, symbols)));
        }
        lines
    }

    fn lines_of_singles(&self, symbols: Symbols) -> Vec<String> {
        let Some(first) = self.best.first() else { return Vec::new() };
        if first.level.is_none() {
            let settling = |it: &Addition| format!("{} ({})", it.constraint.in_words(symbols), it.settles);
            let opening =
                if self.is_partial { "Of those tried" } else { "No single clue or sign makes it unique. Of them all" };
            let all = Vec::from_iter(self.best.iter().map(settling)).join(", ");
            return vec![format!("{opening}, these settle the most cells: {all}.")];
        }
        let kinds = [false, true].into_iter().flat_map(|is_sign| Level::ALL.iter().map(move |&level| (is_sign, level)));
        let line = |(is_sign, level): (bool, Level)| {
            let is_own =
                |it: &&Addition| it.level == Some(level) && matches!(it.constraint, Constraint::Sign(_)) == is_sign;
            let own = Vec::from_iter(self.best.iter().filter(is_own).map(|it| it.constraint));
            let more =
                own.len().checked_sub(MAX_NAMED + 1).map_or(String::new(), |more| format!(", and {} more", more + 1));
            let (noun, some) =
                (if is_sign { "sign" } else { "clue" }, names(own.iter().copied().take(MAX_NAMED), symbols));
            let which = if own.len() == 1 { format!("This {noun}") } else { format!("Any one of these {noun}s") };
            (!own.is_empty()).then(|| format!("{which} makes it unique and {level}: {some}{more}."))
        };
        kinds.filter_map(line).collect()
    }
}

impl Diagnosis {
    /// The verdict and what to do about it, for a reader who sees the cells marked on a grid.
    pub fn summary(&self, symbols: Symbols) -> String {
        let mut lines = match self {
            Self::None { repairs, .. } => [vec!["It has no solution.".into()], repairs.lines(symbols)].concat(),
            Self::Unique { .. } => vec!["It has one solution.".into()],
            Self::Multiple { additions, backbone, singles, .. } => {
                [vec!["It has several solutions.".into(), backbone.heading()], singles.lines(additions, symbols)]
                    .concat()
            }
        };
        lines.extend(self.is_partial().then(|| PARTIAL.into()));
        lines.join(" ")
    }
}

impl Worded for Diagnosis {
    /// The reasons, a line each. Given the puzzle, it names each clue's colour as well as its place.
    fn word(&self, Wording { symbols, puzzle, .. }: Wording<'_>) -> String {
        let given = |cells: &[Pos]| {
            let mut cells = cells.to_vec();
            cells.sort_unstable();
            let name = |at: Pos| match puzzle.and_then(|puzzle| puzzle.clues().get(at)) {
                Some(colour) => Constraint::Clue(at, colour).in_words(symbols),
                None => at.to_string(),
            };
            Vec::from_iter(cells.into_iter().map(name))
        };
        let filled =
            |cells: &[(Pos, _)]| names(cells.iter().map(|&(at, colour)| Constraint::Clue(at, colour)), symbols);
        let mut lines = Vec::new();
        match self {
            Self::None { repairs, clash, signs, shortage, may_have_spare, argument, is_partial } => {
                lines = repairs.lines(symbols);
                lines.extend(shortage.iter().map(|shortage| shortage.in_words(symbols)));
                if let Some(shortage) = shortage.as_ref().filter(|shortage| !shortage.forced.is_empty()) {
                    lines.push(format!("Forced, in this order: {}.", filled(&shortage.forced)));
                }
                lines.extend(argument.iter().map(|argument| argument.in_words(symbols)));
                let all = [given(clash), signs.iter().map(ToString::to_string).collect()].concat().join(", ");
                let fewer = if *may_have_spare { ", and perhaps fewer of them," } else { "" };
                let clashing = |what: &str| format!("These {what}{fewer} cannot all hold: {all}.");
                match (clash.is_empty(), signs.is_empty()) {
                    (true, true) if *is_partial => {}
                    (true, true) => lines.push("No grid of this shape keeps the rules, whatever its clues.".into()),
                    (false, true) => lines.push(clashing("clues")),
                    (true, false) => lines.push(clashing("signs")),
                    (false, false) => lines.push(clashing("clues and signs")),
                }
            }
            Self::Unique { is_partial: true, .. } => {}
            Self::Unique { redundant, .. } if redundant.is_empty() => lines.push("Every clue is needed.".into()),
            Self::Unique { redundant, .. } => {
                lines.push(format!("Any one of these clues can be dropped: {}.", given(redundant).join(", ")));
            }
            Self::Multiple { additions, backbone, singles, .. } => {
                let grid = rows(&backbone.settled, &backbone.undetermined, symbols);
                lines = [vec![backbone.heading()], grid, singles.lines(additions, symbols)].concat();
            }
        }
        lines.extend(self.is_partial().then(|| PARTIAL.into()));
        lines.join("\n")
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.verdict())?;
        self.in_words(Symbols::Colours).lines().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl Walkthrough {
    /// A sentence on how many steps it has of each technique.
    pub fn summary(&self) -> String {
        let uses = Vec::from_iter(self.techniques().iter().map(|(technique, steps)| format!("{steps} {technique}")));
        let steps = counted(self.steps.len(), "step");
        match (uses.is_empty(), self.is_partial) {
            (true, _) => format!("It has {steps}."),
            (_, true) => format!("The first {steps}: {}.", uses.join(", ")),
            (_, false) => format!("It takes {steps}: {}.", uses.join(", ")),
        }
    }

    /// The step with this index: its number, its technique and its reason.
    pub fn step_in_words(&self, index: usize, symbols: Symbols) -> String {
        let step = &self.steps[index];
        format!("Step {} ({}): {}", index + 1, step.technique(), step.in_words(symbols))
    }
}

impl Worded for Walkthrough {
    /// The techniques, and then each of the hardest steps with the grid before it.
    fn word(&self, Wording { symbols, .. }: Wording<'_>) -> String {
        let mut lines = vec![self.summary()];
        for index in self.hardest() {
            lines.push(self.step_in_words(index, symbols));
            lines.extend(rows(&self.position_before(index), &self.steps[index].cells, symbols));
        }
        lines.extend(self.is_partial.then(|| PARTIAL.into()));
        lines.join("\n")
    }
}
