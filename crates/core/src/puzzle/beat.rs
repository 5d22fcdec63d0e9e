//! Hints as a teacher at the board would give them: a sentence at a time, pointing at cells instead of naming them.

use super::{Colour, Deduction, Grid, Hint, Lesson, Line, Puzzle, Reason, Relation, Symbols, Trial, Violation};
use crate::Pos;

/// More ways to finish a line than this are not shown one by one.
const MOST_WAYS: usize = 6;

/// A sentence or two, and what the board shows meanwhile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Beat {
    /// It calls the cells of `framed` framed, those of `broken` striped, and those of `look` "these" or "this row".
    pub text: String,
    /// The cells to look at.
    pub look: Vec<Pos>,
    /// The cells that it is about.
    pub framed: Vec<Pos>,
    /// The cells that are wrong, or would be.
    pub broken: Vec<Pos>,
    /// Colours that are only supposed.
    pub pencilled: Vec<(Pos, Colour)>,
    /// The colour that the framed cells take, once that has been shown.
    pub answer: Option<Colour>,
}

impl Beat {
    pub(super) fn new(text: String, look: Vec<Pos>) -> Self {
        Self { text, look, ..Self::default() }
    }
}

impl Line {
    /// `row` or `column`.
    pub const fn noun(self) -> &'static str {
        if matches!(self, Self::Row(_)) { "row" } else { "column" }
    }
}

impl Violation {
    /// A clause with no coordinates, for a board that shows its cells.
    pub fn in_plain_words(&self, symbols: Symbols) -> String {
        match *self {
            Self::Three(_, colour) => format!("three {} stand together", symbols.noun(colour, 3)),
            Self::TooMany(line, colour) => format!("a {} has too many {}", line.noun(), symbols.noun(colour, 2)),
            Self::Duplicate(line, _) => format!("two {}s are the same", line.noun()),
            Self::Sign(sign) if sign.relation() == Relation::Same => "two cells joined by = differ".into(),
            Self::Sign(_) => "two cells joined by × are alike".into(),
        }
    }
}

impl Hint {
    /// At least one. Where there are several, the first only says where to look. `position` has the clues filled in.
    pub fn beats(&self, puzzle: &Puzzle, position: &Grid, symbols: Symbols) -> Vec<Beat> {
        let pointer = self.pointer(position).map(|(_, line)| {
            let found = if matches!(self, Self::Step(_)) { "a move" } else { "a mistake" };
            Beat::new(format!("There is {found} in this {}.", line.noun()), position.along(line).collect())
        });
        let text = match self {
            Self::Step(step) => {
                let lesson = Lesson::new(puzzle.clone(), position.clone(), step.clone());
                return pointer.into_iter().chain(lesson.beats(symbols)).collect();
            }
            Self::Broken(violation) => format!("Here {}.", violation.in_plain_words(symbols)),
            Self::Mistake(cells) if cells.len() == 1 => {
                "The striped cell is wrong. It breaks no rule yet, but the grid cannot be finished with it.".into()
            }
            Self::Mistake(_) => "No solution has the striped cells as you have them.".into(),
            Self::NoSolution => "This puzzle has no solution.".into(),
            Self::Ambiguous => "No cell is forced, for there are several solutions from here. Take your pick.".into(),
            Self::Solved | Self::OtherShape => self.to_string(),
        };
        pointer.into_iter().chain([Beat { text, broken: self.cells(position), ..Beat::default() }]).collect()
    }
}

impl Lesson {
    /// The argument. The last has the answer.
    pub fn beats(&self, symbols: Symbols) -> Vec<Beat> {
        let step = &self.step;
        let mut beats = match &step.reason {
            &Reason::LastCell(line) => self.last_cell(line, symbols),
            &(Reason::Completions(line) | Reason::Duplicate(line, _)) => self.ways(line),
            Reason::WhatIf(steps, violation) => self.what_if(steps, violation, symbols),
            _ => Vec::new(),
        };
        let text = match step.reason {
            Reason::LastCell(_) if step.cells.len() > 1 => {
                format!(
                    "The same goes for each of the framed cells. So they are {}.",
                    symbols.predicate(step.colour, 2)
                )
            }
            Reason::LastCell(_) | Reason::WhatIf(..) => format!("So {}.", outcome(step, symbols)),
            _ => format!("{} So {}.", ground(step, symbols), outcome(step, symbols)),
        };
        let look = self.grounds_of(step);
        beats.push(Beat { framed: step.cells.clone(), answer: Some(step.colour), ..Beat::new(text, look) });
        beats
    }

    fn grounds_of(&self, step: &Deduction) -> Vec<Pos> {
        match step.reason {
            Reason::WhatIf(..) | Reason::Search => Vec::new(),
            _ => step.line().map_or_else(|| step.evidence.clone(), |line| self.position.along(line).collect()),
        }
    }

    fn show(&self, trial: &Trial, text: String) -> Beat {
        let broken = trial.violation.iter().flat_map(|violation| violation.cells(&trial.laid_on(&self.position)));
        Beat {
            broken: broken.collect(),
            pencilled: trial.cells.clone(),
            ..Beat::new(text, self.grounds_of(&self.step))
        }
    }

    fn last_cell(&self, line: Line, symbols: Symbols) -> Vec<Beat> {
        let Deduction { cells, colour, .. } = &self.step;
        let room = format!("This {} has room for just one more {}.", line.noun(), symbols.noun(colour.other(), 1));
        let try_out = |trial: &Trial| {
            let fault = trial.violation.as_ref().map(|violation| violation.in_plain_words(symbols));
            let text = format!(
                "Suppose that it goes in the framed cell. Then the rest are {}, and {}.",
                symbols.predicate(*colour, 2),
                fault.as_deref().unwrap_or("that breaks a rule")
            );
            Beat { framed: vec![cells[0]], ..self.show(trial, text) }
        };
        std::iter::once(Beat::new(room, self.grounds_of(&self.step))).chain(self.trials.iter().map(try_out)).collect()
    }

    fn ways(&self, line: Line) -> Vec<Beat> {
        let (noun, count) = (line.noun(), self.trials.len());
        let way = |(number, trial): (usize, &Trial)| {
            let opening = match (number, count) {
                (_, 1) => format!("There is only one way to finish this {noun}"),
                (1, _) => format!("There are just {count} ways to finish this {noun}. Here is one"),
                _ => format!("Here is way {number} of {count}"),
            };
            let ending =
                if trial.violation.is_some() { format!(", but it copies another {noun}") } else { String::new() };
            self.show(trial, format!("{opening}{ending}."))
        };
        (1..).zip(&self.trials).filter(|_| count <= MOST_WAYS).map(way).collect()
    }

    fn what_if(&self, steps: &[Deduction], violation: &Violation, symbols: Symbols) -> Vec<Beat> {
        let (at, supposed) = (self.step.cells[0], self.step.colour.other());
        let mut pencilled = vec![(at, supposed)];
        let text = format!(
            "No move is plain to see, so try one. Suppose that the framed cell is {}.",
            symbols.predicate(supposed, 1)
        );
        let mut beats = vec![Beat { text, framed: vec![at], pencilled: pencilled.clone(), ..Beat::default() }];
        for step in steps {
            pencilled.extend(step.cells.iter().map(|&at| (at, step.colour)));
            let then =
                Beat::new(format!("{} Then {}.", ground(step, symbols), outcome(step, symbols)), self.grounds_of(step));
            beats.push(Beat { framed: step.cells.clone(), pencilled: pencilled.clone(), ..then });
        }
        let text = format!("But now {}. What we supposed was wrong.", violation.in_plain_words(symbols));
        beats.extend(self.trials.first().map(|trial| self.show(trial, text)));
        beats
    }
}

/// What a step rests on, as a sentence.
fn ground(step: &Deduction, symbols: Symbols) -> String {
    let (other, noun) = (step.colour.other(), step.line().map_or("line", Line::noun));
    match step.reason {
        Reason::Pair(_) => format!("These two are {}, and three may not stand together.", symbols.predicate(other, 2)),
        Reason::Gap(_) => format!("Another {} between these two would make three together.", symbols.noun(other, 1)),
        Reason::Sign(sign) if sign.relation() == Relation::Same => "Cells joined by = are alike.".into(),
        Reason::Sign(_) => "Cells joined by × differ.".into(),
        Reason::FullCount(_) => format!("This {noun} has all its {}.", symbols.noun(other, 2)),
        Reason::LastCell(_) => format!(
            "This {noun} has room for one more {}. Here, it would leave three alike together.",
            symbols.noun(other, 1)
        ),
        Reason::Completions(_) => format!("Every way to finish this {noun} agrees here."),
        Reason::Duplicate(..) => format!("Every way to finish this {noun} without copying another agrees here."),
        Reason::WhatIf(..) | Reason::Search => {
            format!("There is no short reason, but if it is {}, every try fails.", symbols.predicate(other, 1))
        }
    }
}

/// What it decides, as a clause.
fn outcome(step: &Deduction, symbols: Symbols) -> String {
    let subject = if step.cells.len() == 1 { "cell is" } else { "cells are" };
    format!("the framed {subject} {}", symbols.predicate(step.colour, step.cells.len()))
}
