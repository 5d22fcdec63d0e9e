//! A setter's report, as dictionaries for Python.

use pyo3::prelude::*;
use triline_core::puzzle::{Constraint, Diagnosis, Grid, Hint, Level, Puzzle, Symbols, Walkthrough};
use triline_core::wording::{Worded, Wording};
use triline_draw::Figure;
use triline_jobs::puzzle::HintDetails;

use crate::convert::{Pair, cells, svg};
use crate::puzzle::{HintFields, SignFields, hint_fields, sign_fields};

#[derive(IntoPyObject)]
enum ConstraintFields {
    Clue(Pair, String),
    Sign(SignFields),
}

impl From<Constraint> for ConstraintFields {
    fn from(constraint: Constraint) -> Self {
        match constraint {
            Constraint::Clue(at, colour) => Self::Clue((at.row, at.col), colour.to_string()),
            Constraint::Sign(sign) => Self::Sign(sign_fields(&[sign])[0]),
        }
    }
}

#[derive(Default, IntoPyObject)]
pub struct DiagnosisFields {
    status: &'static str,
    text: String,
    svg: String,
    partial: bool,
    repairs: Vec<(ConstraintFields, &'static str)>,
    together: Vec<ConstraintFields>,
    clash: Vec<Pair>,
    signs: Vec<SignFields>,
    redundant: Vec<Pair>,
    solutions: Vec<Vec<String>>,
    additions: Vec<ConstraintFields>,
    undetermined: Vec<Pair>,
    settled: Option<Vec<String>>,
    singles: Vec<(ConstraintFields, usize, Option<&'static str>)>,
}

fn title(puzzle: &Puzzle) -> &str {
    puzzle.title().unwrap_or("3-In-A-Row")
}

impl DiagnosisFields {
    pub fn of(diagnosis: &Diagnosis, puzzle: &Puzzle, symbols: Symbols) -> PyResult<Self> {
        let common = Self {
            status: diagnosis.verdict().name(),
            text: diagnosis.in_words(Wording::about(puzzle, symbols)),
            svg: svg(Figure::diagnosed(title(puzzle), puzzle, diagnosis, symbols))?,
            partial: diagnosis.is_partial(),
            ..Self::default()
        };
        Ok(match diagnosis {
            Diagnosis::None { repairs, clash, signs, .. } => Self {
                repairs: repairs
                    .singles
                    .iter()
                    .map(|repair| (repair.constraint.into(), repair.verdict.name()))
                    .collect(),
                together: repairs.together.iter().map(|&constraint| constraint.into()).collect(),
                clash: cells(clash),
                signs: sign_fields(signs),
                ..common
            },
            Diagnosis::Unique { redundant, .. } => Self { redundant: cells(redundant), ..common },
            Diagnosis::Multiple { solutions, additions, backbone, singles, .. } => Self {
                solutions: solutions.iter().map(Grid::row_strings).collect(),
                additions: additions.iter().map(|&(at, colour)| Constraint::Clue(at, colour).into()).collect(),
                undetermined: cells(&backbone.undetermined),
                settled: Some(backbone.settled.row_strings()),
                singles: singles
                    .best
                    .iter()
                    .map(|it| (it.constraint.into(), it.settles, it.level.map(Level::name)))
                    .collect(),
                ..common
            },
        })
    }
}

#[derive(IntoPyObject)]
pub struct WalkthroughFields {
    text: String,
    svg: String,
    partial: bool,
    steps: Vec<HintFields>,
    techniques: Vec<(&'static str, usize)>,
    hardest: Vec<usize>,
}

impl WalkthroughFields {
    pub fn of(walkthrough: &Walkthrough, puzzle: &Puzzle, symbols: Symbols) -> PyResult<Self> {
        let details =
            walkthrough.steps.iter().map(|step| HintDetails::of(Hint::Step(step.clone()), puzzle, puzzle.clues()));
        Ok(Self {
            text: walkthrough.in_words(symbols),
            svg: svg(Figure::walkthrough(title(puzzle), puzzle, walkthrough, symbols))?,
            partial: walkthrough.is_partial,
            steps: details.map(|details| hint_fields(&details, puzzle, symbols)).collect(),
            techniques: walkthrough
                .techniques()
                .into_iter()
                .map(|(technique, steps)| (technique.name(), steps))
                .collect(),
            hardest: walkthrough.hardest(),
        })
    }
}
