//! All the words that people read about puzzles and boards. The solver only returns data, and this module words it.
//!
//! Each value that can be put into words has the one method [`Worded::in_words`]. Its `Display` gives the same text for
//! the default [`Wording`].
//!
//! ```
//! use triline_core::puzzle::{Puzzle, Symbols};
//! use triline_core::wording::{Worded, Wording};
//!
//! let puzzle = Puzzle::new("BBB- ---- ---- ----".parse()?);
//! let broken = &puzzle.violations(puzzle.clues())[0];
//! assert_eq!(broken.in_words(Symbols::Suns), "r1c1, r1c2 and r1c3 are three moons in a row");
//! assert_eq!(broken.in_words(Wording::for_player(Symbols::Suns)), "three moons stand together");
//! # Ok::<(), triline_core::Error>(())
//! ```

mod comparison;
mod context;
mod counts;
mod explanation;
mod grammar;
mod no3;
mod nouns;
mod primer;
mod puzzle;
mod setting;
mod strategies;
mod techniques;

pub use comparison::{duration, grouped};
pub use context::{Worded, Wording};
pub use explanation::ExplanationStep;
use grammar::listed;
pub use grammar::{counted, sentence};
pub use strategies::{introduce_no3_strategy, introduce_puzzle_strategy, settings_unused_in_no3, still_searching};

/// Implements `Display` for each type by [`Worded`].
macro_rules! display_in_words {
    ($($type:ty),+) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.word(Wording::default()))
            }
        }
    )+};
}
use display_in_words;
