//! The puzzles of the day.

use triline_core::named_enum;
use triline_core::puzzle::Level;
use triline_solver::Options;

use triline_solver::puzzle::{GenerateError, Generated, Generator, Recipe};

/// Tango's level and scores, from Monday. Each pair of days splits a level at about its median on this size.
const WEEK: [(Level, Option<(usize, usize)>); 7] = [
    (Level::Easy, Some((1000, 1729))),
    (Level::Easy, Some((1730, 1999))),
    (Level::Medium, Some((2000, 2314))),
    (Level::Medium, Some((2315, 2999))),
    (Level::Hard, Some((3000, 3139))),
    (Level::Hard, Some((3140, 3999))),
    (Level::Expert, None),
];

named_enum! {
    /// A puzzle that is the same for everyone on one date.
    pub enum Daily {
        /// A medium 8 × 8.
        Classic = "classic",
        /// A tidy 6 × 6 with signs, which grows harder from Monday to Sunday.
        Tango = "tango",
    }
}

impl Daily {
    /// Generates the puzzle of `date`, given as in 20270131, which is also its seed.
    ///
    /// # Errors
    ///
    /// If the work is stopped.
    pub fn generate(self, date: u32, mut options: Options) -> Result<Generated, GenerateError> {
        let mut recipe = Recipe::new(8, 8, Level::Medium);
        if self == Self::Tango {
            let (level, score) = WEEK[weekday(date)];
            recipe = Recipe::new(6, 6, level);
            (recipe.tidy, recipe.score) = (true, score);
        }
        options.seed = date.into();
        Generator::new(options).one(&recipe)
    }
}

/// From 0 for Monday. The year is counted from March, so that a leap day comes last.
fn weekday(date: u32) -> usize {
    let (year, month, day) = (date / 10_000 + 400, date / 100 % 100, date % 100);
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    (days as usize + 1) % 7
}
