//! What may be asked of new puzzles beyond a recipe, and whether a puzzle has it.

use triline_core::puzzle::{Level, Mask, Puzzle, Technique};

use crate::Stopped;
use crate::bits::Bits;
use crate::control::Budget;
use crate::puzzle::deduce::{Sheet, Skills};
use crate::puzzle::hint::level;
use crate::puzzle::{Difficulty, Solutions};

/// The `Order` of `triline-jobs` documents them, and refuses those that do not go together.
///
/// Shared by the Triline crates, and not part of the public API.
#[doc(hidden)]
#[derive(Default)]
pub struct Wishes<'a> {
    /// If there are any, each of them will do in place of the recipe's.
    pub levels: &'a [Level],
    pub mask: Option<&'a Mask>,
    pub needs: Option<Technique>,
    pub score: Option<(usize, usize)>,
    pub excluded: Option<&'a Solutions>,
}

impl Wishes<'_> {
    /// The hardest technique for attempt `number` to allow. Thinning ends at the level that it is allowed, so there the
    /// levels take turns.
    pub(super) fn hardest(&self, usual: Level, number: u64) -> Technique {
        let level = match self.levels {
            [] => usual,
            [.., last] if self.mask.is_some() => *last,
            levels => levels[(number % levels.len() as u64) as usize],
        };
        let is_allowed = |technique: &&Technique| technique.level() <= level && **technique != Technique::Search;
        self.needs.or(Technique::ALL.iter().rfind(is_allowed).copied()).expect("every level has a technique")
    }

    /// The level of a puzzle that has one solution, if it is as wished.
    pub(super) fn level_if_met<W: Bits>(
        &self,
        usual: Level,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<Option<Level>, Stopped> {
        let level = level::<W>(puzzle, budget)?;
        let mut is_met = if self.levels.is_empty() { level == usual } else { self.levels.contains(&level) };
        if is_met && let Some(technique) = self.needs {
            is_met = needs::<W>(puzzle, technique, budget)?;
        }
        if is_met && let Some((lowest, highest)) = self.score {
            is_met = (lowest..=highest).contains(&(Difficulty::measure::<W>(puzzle, budget)?.score as usize));
        }
        Ok(is_met.then_some(level))
    }
}

/// Whether it is the hardest technique that the hints use, and the others of its level cannot take its place.
fn needs<W: Bits>(puzzle: &Puzzle, technique: Technique, budget: &Budget) -> Result<bool, Stopped> {
    let mut sheet = Sheet::<W>::new(puzzle, puzzle.clues());
    if sheet.clone().close(Skills::from(technique.level()).without(technique), budget)? {
        return Ok(false);
    }
    match technique {
        Technique::Search => Ok(!Sheet::<W>::is_solved_by_hints(puzzle, budget)?),
        Technique::WhatIf => Sheet::<W>::is_solved_by_hints(puzzle, budget),
        _ => sheet.close(Skills::up_to(technique), budget),
    }
}
