//! Hints as a teacher at the board would give them: a sentence at a time, pointing at cells instead of naming them.

use super::{Worded, Wording};
use crate::Pos;
use crate::puzzle::{Colour, Deduction, Grid, Hint, Lesson, Line, Puzzle, Reason, Relation, Symbols, Trial, Violation};

/// A sentence or two, and what the board shows meanwhile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExplanationStep {
    /// The sentence. It calls the cells of `framed` framed, those of `broken` striped, and those of `look` "these" or
    /// "this row".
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

impl ExplanationStep {
    pub(super) fn new(text: String, look: Vec<Pos>) -> Self {
        Self { text, look, ..Self::default() }
    }
}

impl ExplanationStep {
    /// Shows the cells that a player has to clear before the grid can be finished.
    pub fn of_wrong_cells(cells: Vec<Pos>) -> Self {
        let text = match cells.len() {
            1 => "Just one cell is wrong: the one that is striped now.".into(),
            count => format!("In all, {count} cells are wrong: those that are striped now."),
        };
        Self { broken: cells, ..Self::new(text, Vec::new()) }
    }
}

impl Hint {
    /// The row or column that holds most of the cells which this hint is about.
    fn line_to_look_at(&self, position: &Grid) -> Option<Line> {
        let mut cells = self.cells(position);
        let first = *cells.first()?;
        if let Self::Step(step) = self {
            cells.extend(&step.evidence);
        }
        let count = |is_in: &dyn Fn(&Pos) -> bool| cells.iter().filter(|at| is_in(at)).count();
        let is_down = count(&|at| at.col == first.col) > count(&|at| at.row == first.row);
        Some(if is_down { Line::Column(first.col) } else { Line::Row(first.row) })
    }

    /// The hint as one or more steps of an explanation. Of several, the first only says where to look. `position` has
    /// the clues filled in.
    pub fn explanation(&self, puzzle: &Puzzle, position: &Grid, symbols: Symbols) -> Vec<ExplanationStep> {
        self.explanation_with(&|step| Lesson::new(puzzle.clone(), position.clone(), step.clone()), position, symbols)
    }

    /// [`Hint::explanation`], in which `lesson_of` lays out a step. The solver's has tries for every kind of step.
    pub fn explanation_with(
        &self,
        lesson_of: &dyn Fn(&Deduction) -> Lesson,
        position: &Grid,
        symbols: Symbols,
    ) -> Vec<ExplanationStep> {
        let pointer = self.line_to_look_at(position).map(|line| {
            let found = if matches!(self, Self::Step(_)) { "a move" } else { "a mistake" };
            ExplanationStep::new(format!("There is {found} in this {}.", line.noun()), position.along(line).collect())
        });
        let text = match self {
            Self::Step(step) => return pointer.into_iter().chain(lesson_of(step).explanation(symbols)).collect(),
            Self::Broken(violation) => format!("Here {}.", violation.in_words(Wording::for_player(symbols))),
            Self::Mistake(cells) if cells.len() == 1 => {
                "The striped cell is wrong. It breaks no rule yet, but the grid cannot be finished with it.".into()
            }
            Self::Mistake(_) => "No solution has the striped cells as you have them.".into(),
            Self::NoSolution => "This puzzle has no solution.".into(),
            Self::Ambiguous => "No cell is forced, for there are several solutions from here. Take your pick.".into(),
            Self::Solved | Self::OtherShape => self.to_string(),
        };
        pointer
            .into_iter()
            .chain([ExplanationStep { text, broken: self.cells(position), ..ExplanationStep::default() }])
            .collect()
    }
}

impl Lesson {
    /// The reasoning of the lesson, step by step. The last step has the answer.
    pub fn explanation(&self, symbols: Symbols) -> Vec<ExplanationStep> {
        let step = &self.step;
        let is_refutation = self.trials.first().is_some_and(|trial| trial.supposed > 0);
        let mut explanation = match &step.reason {
            _ if is_refutation => self.refutation(symbols),
            &Reason::LastCell(line) => self.last_cell(line, symbols),
            &(Reason::Completions(line) | Reason::Duplicate(line, _)) => self.ways(line),
            Reason::WhatIf(steps, violation) => self.what_if(steps, violation, symbols),
            _ => Vec::new(),
        };
        let text = match step.reason {
            _ if step.cells.len() > 1 && (is_refutation || matches!(step.reason, Reason::LastCell(_))) => {
                format!(
                    "The same goes for each of the framed cells. So they are {}.",
                    symbols.predicate(step.colour, 2)
                )
            }
            _ if self.trials.len() > 1 && is_refutation => format!("Every try fails. So {}.", outcome(step, symbols)),
            _ if is_refutation => format!("So {}.", outcome(step, symbols)),
            Reason::LastCell(_) | Reason::WhatIf(..) => format!("So {}.", outcome(step, symbols)),
            _ => format!("{} So {}.", ground(step, symbols), outcome(step, symbols)),
        };
        let look = self.grounds_of(step);
        explanation.push(ExplanationStep {
            framed: step.cells.clone(),
            answer: Some(step.colour),
            ..ExplanationStep::new(text, look)
        });
        explanation
    }

    fn grounds_of(&self, step: &Deduction) -> Vec<Pos> {
        match step.reason {
            Reason::WhatIf(..) | Reason::Search => Vec::new(),
            _ => step.line().map_or_else(|| step.evidence.clone(), |line| self.position.along(line).collect()),
        }
    }

    fn show(&self, trial: &Trial, text: String) -> ExplanationStep {
        let broken = trial.violation.iter().flat_map(|violation| violation.cells(&trial.laid_on(&self.position)));
        ExplanationStep {
            broken: broken.collect(),
            pencilled: trial.cells.clone(),
            ..ExplanationStep::new(text, self.grounds_of(&self.step))
        }
    }

    fn last_cell(&self, line: Line, symbols: Symbols) -> Vec<ExplanationStep> {
        let Deduction { cells, colour, .. } = &self.step;
        let room = format!("This {} has room for just one more {}.", line.noun(), symbols.noun(colour.other(), 1));
        let try_out = |trial: &Trial| {
            let fault = trial.violation.as_ref().map(|violation| violation.in_words(Wording::for_player(symbols)));
            let text = format!(
                "Suppose that it goes in the framed cell. Then the rest are {}, and {}.",
                symbols.predicate(*colour, 2),
                fault.as_deref().unwrap_or("that breaks a rule")
            );
            ExplanationStep { framed: vec![cells[0]], ..self.show(trial, text) }
        };
        std::iter::once(ExplanationStep::new(room, self.grounds_of(&self.step)))
            .chain(self.trials.iter().map(try_out))
            .collect()
    }

    fn ways(&self, line: Line) -> Vec<ExplanationStep> {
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
        (1..).zip(&self.trials).map(way).collect()
    }

    /// Each try in two steps: what it supposes, and what comes of that.
    fn refutation(&self, symbols: Symbols) -> Vec<ExplanationStep> {
        let (first, count) = (self.trials[0].cells[0], self.trials.len());
        let suppose = |text: String, cells: &[(Pos, Colour)], framed: &[(Pos, Colour)]| ExplanationStep {
            framed: framed.iter().map(|&(at, _)| at).collect(),
            pencilled: cells.to_vec(),
            ..ExplanationStep::new(text, self.grounds_of(&self.step))
        };
        let opening = format!("Suppose that the framed cell is {}.", symbols.predicate(first.1, 1));
        let cases = if count > 1 { format!(" That leaves {count} cases to try.") } else { String::new() };
        let mut explanation = vec![suppose(opening + &cases, &[first], &[first])];
        for (number, trial) in (1..).zip(&self.trials) {
            let supposed = &trial.cells[..trial.supposed];
            if let [_, more @ ..] = supposed
                && count > 1
            {
                let what = match more {
                    [(_, colour)] => format!("this framed cell is {}", symbols.predicate(*colour, 1)),
                    _ => "these framed cells are as they are pencilled".into(),
                };
                explanation.push(suppose(
                    format!("Try {number} of {count}: suppose also that {what}."),
                    supposed,
                    more,
                ));
            }
            let fault = trial
                .violation
                .iter()
                .map(|violation| violation.in_words(Wording::for_player(symbols)))
                .collect::<String>();
            let text = if trial.cells.len() > trial.supposed {
                format!("The simpler techniques then force the other pencilled cells, and {fault}.")
            } else {
                format!("Then {fault}.")
            };
            explanation.push(ExplanationStep {
                framed: supposed.iter().map(|&(at, _)| at).collect(),
                ..self.show(trial, text)
            });
        }
        explanation
    }

    fn what_if(&self, steps: &[Deduction], violation: &Violation, symbols: Symbols) -> Vec<ExplanationStep> {
        let (at, supposed) = (self.step.cells[0], self.step.colour.other());
        let mut pencilled = vec![(at, supposed)];
        let text = format!(
            "No move is plain to see, so try one. Suppose that the framed cell is {}.",
            symbols.predicate(supposed, 1)
        );
        let mut explanation = vec![ExplanationStep {
            text,
            framed: vec![at],
            pencilled: pencilled.clone(),
            ..ExplanationStep::default()
        }];
        for step in steps {
            pencilled.extend(step.cells.iter().map(|&at| (at, step.colour)));
            let then = ExplanationStep::new(
                format!("{} Then {}.", ground(step, symbols), outcome(step, symbols)),
                self.grounds_of(step),
            );
            explanation.push(ExplanationStep { framed: step.cells.clone(), pencilled: pencilled.clone(), ..then });
        }
        let text = format!("But now {}. What we supposed was wrong.", violation.in_words(Wording::for_player(symbols)));
        explanation.extend(self.trials.first().map(|trial| self.show(trial, text)));
        explanation
    }
}

/// The evidence for `step`, as a sentence.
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

/// What `step` decides, as a clause.
fn outcome(step: &Deduction, symbols: Symbols) -> String {
    let subject = if step.cells.len() == 1 { "cell is" } else { "cells are" };
    format!("the framed {subject} {}", symbols.predicate(step.colour, step.cells.len()))
}
