#![doc = include_str!("../README.md")]

mod case;
mod games;
mod judge;
#[cfg(target_os = "linux")]
mod orphans;
mod process;
mod puzzles;
mod reports;
mod result;
#[cfg_attr(not(unix), path = "system_other.rs")]
mod system;
mod transcript;

pub use case::Case;
pub use games::{game_cases, games_in};
pub use judge::Judge;
pub use puzzles::puzzle_cases;
pub use reports::{Report, write_gradebook};
pub use result::{Grading, Status};
