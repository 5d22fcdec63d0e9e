//! What each strategy does, for a student who watches its animation.

use crate::Strategy;

/// A name and a sentence that tell a student how a strategy searches.
pub fn introduce_puzzle_strategy(strategy: Strategy) -> (&'static str, &'static str) {
    match strategy {
        Strategy::Naive => (
            "Plain backtracking",
            "Guesses the next empty cell. When a rule breaks, it undoes its last guess and tries the other choice.",
        ),
        Strategy::Auto => {
            ("Inferring first", "Fills in every cell that the rules force, and guesses only when none is left.")
        }
        Strategy::Activity => (
            "Inferring, guessing near conflicts",
            "Fills in what the rules force, and guesses where conflicts have lately been.",
        ),
        Strategy::MostConstrained => (
            "Inferring, guessing in tight lines",
            "Fills in what the rules force, and guesses in the line with the fewest empty cells.",
        ),
        Strategy::Random => {
            ("Inferring, guessing at random", "Fills in what the rules force, and guesses any cell and colour.")
        }
    }
}

/// A name and a sentence that tell a student how a strategy steers branch and bound.
pub fn introduce_no3_strategy(strategy: Strategy) -> (&'static str, &'static str) {
    match strategy {
        Strategy::Naive => (
            "In reading order",
            "Puts a piece on the next open square. At a dead end it leaves that square empty instead.",
        ),
        Strategy::Auto => {
            ("Hardest line first", "Puts a piece in the row or column with few open squares and many dead ends.")
        }
        Strategy::Activity => (
            "Hardest line first, with restarts",
            "Puts a piece in the line with many dead ends, and now and then starts again.",
        ),
        Strategy::MostConstrained => {
            ("Tightest line first", "Puts a piece in the row or column with the fewest open squares.")
        }
        Strategy::Random => {
            ("At random", "Tries any open square, with a piece or without, and now and then starts again.")
        }
    }
}

/// What stands in place of the outcome of a search that was left after `steps` steps.
pub fn still_searching(steps: u64) -> String {
    format!("Still searching after {steps} steps.")
}
