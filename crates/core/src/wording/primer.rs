//! The rules in a player's words, and a first puzzle that teaches them.

use super::{ExplanationStep, Worded, Wording};
use crate::Pos;
use crate::puzzle::Colour::{Blue, White};
use crate::puzzle::{Colour, Grid, Puzzle, Rule};

/// One move of the first puzzle: its cell and colour, the two cells that decide it, and what is said.
type Move = ((usize, usize), Colour, [(usize, usize); 2], &'static str);

const CLUES: &str = "B--W WW-B B-BW WBW-";
const MOVES: [Move; 3] = [
    (
        (2, 1),
        White,
        [(2, 0), (2, 2)],
        "Three alike may never stand together. Blue would make three here, so tap the framed cell to make it white.",
    ),
    ((1, 2), Blue, [(1, 0), (1, 1)], "These two are white, so the next must be blue. Tap it twice."),
    (
        (3, 3),
        Blue,
        [(3, 0), (3, 2)],
        "Every row and column is half white and half blue. This row has its two white cells, so finish it.",
    ),
];

impl Puzzle {
    /// A tiny puzzle for someone who has never played.
    pub fn primer() -> Self {
        Self::new(CLUES.parse().expect("the primer is a grid"))
    }
}

impl Worded for Rule {
    fn word(&self, wording: Wording<'_>) -> String {
        let [whites, blues] = Colour::BOTH.map(|colour| wording.symbols.noun(colour, 2));
        match self {
            Self::NoThree => "No three alike stand together in a row or a column.".into(),
            Self::Balance => format!("Each row and column has as many {whites} as {blues}."),
            Self::OddLines => "In a line of odd length, one kind has one cell more than the other.".into(),
            Self::Signs => "Cells joined by = are alike, and cells joined by × differ.".into(),
            Self::UniqueLines => "No two rows are the same, and no two columns.".into(),
        }
    }
}

impl ExplanationStep {
    /// What to tell a newcomer who has brought [`Puzzle::primer`] to this position.
    pub fn of_primer(position: &Grid) -> Self {
        let place = |(row, col): (usize, usize)| Pos::new(row, col);
        match MOVES.iter().find(|&&(at, colour, ..)| position.get(place(at)) != Some(colour)) {
            Some(&(at, _, look, text)) => {
                Self { framed: vec![place(at)], ..Self::new(text.into(), look.map(place).into()) }
            }
            None => {
                let text = "Those are all the rules, and they hold down the columns too. The last two cells are yours.";
                Self { framed: vec![Pos::new(0, 1), Pos::new(0, 2)], ..Self::new(text.into(), Vec::new()) }
            }
        }
    }
}
