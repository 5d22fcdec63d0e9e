//! A puzzle in play: cells, pencil marks, undo and redo. It knows nothing of keys or screens.

use std::collections::BTreeSet;

use super::grid::{Colour, Grid, Line, next_in_cycle};
use super::problem::Puzzle;
use super::rules::Violation;
use crate::{Error, Pos};

/// What a player has put in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    at: Pos,
    colour: Option<Colour>,
    pencil: Option<Colour>,
}

/// A puzzle, and how far a player has come with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    position: Grid,
    pencil: Grid,
    /// For each move, the entry that it replaced; and below, for each undo, the entry that it removed.
    history: Vec<Entry>,
    undone: Vec<Entry>,
}

impl Game {
    /// A game that has not begun.
    pub fn new(puzzle: Puzzle) -> Self {
        let position = puzzle.clues().clone();
        let mut pencil = position.clone();
        position.positions().for_each(|at| pencil[at] = None);
        Self { puzzle, position, pencil, history: Vec::new(), undone: Vec::new() }
    }

    /// A game in which the cells that `position` adds to the clues have been played.
    pub fn at(puzzle: Puzzle, position: &Grid) -> Self {
        Self { position: puzzle.laid_over(position), ..Self::new(puzzle) }
    }

    /// A game that goes on from a position, which must have the puzzle's shape and keep its clues.
    pub fn resume(puzzle: Puzzle, position: Grid, pencil: Grid) -> Result<Self, Error> {
        if !position.has_shape_of(puzzle.clues()) || !pencil.has_shape_of(&position) {
            return Err(Error::OtherShape);
        }
        if let Some((at, _)) = puzzle.clues().filled().find(|&(at, colour)| position[at] != Some(colour)) {
            return Err(Error::Given(at));
        }
        Ok(Self { position, pencil, ..Self::new(puzzle) })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The clues and the player's cells.
    pub fn position(&self) -> &Grid {
        &self.position
    }

    /// The player's pencil marks, which stand in empty cells and count for nothing.
    pub fn pencil(&self) -> &Grid {
        &self.pencil
    }

    /// Colours or empties a cell, and rubs out its pencil mark.
    ///
    /// # Errors
    ///
    /// If `at` is outside the grid, or is a clue.
    pub fn set(&mut self, at: Pos, colour: Option<Colour>) -> Result<(), Error> {
        self.play(Entry { at, colour, pencil: None })
    }

    /// Takes a cell from empty to white, to blue, and to empty again.
    ///
    /// # Errors
    ///
    /// If `at` is outside the grid, or is a clue.
    pub fn cycle(&mut self, at: Pos) -> Result<(), Error> {
        self.set(at, next_in_cycle(self.position.get(at)))
    }

    /// Takes an empty cell's pencil mark round the same cycle. A filled cell stays as it is.
    ///
    /// # Errors
    ///
    /// If `at` is outside the grid, or is a clue.
    pub fn cycle_pencil(&mut self, at: Pos) -> Result<(), Error> {
        let colour = self.position.get(at);
        self.play(Entry { at, colour, pencil: next_in_cycle(self.pencil.get(at)).filter(|_| colour.is_none()) })
    }

    /// Takes back the last move, and returns its cell.
    pub fn undo(&mut self) -> Option<Pos> {
        let entry = self.history.pop()?;
        let replaced = self.swap(entry);
        self.undone.push(replaced);
        Some(entry.at)
    }

    /// Makes the last move that was taken back again, and returns its cell.
    pub fn redo(&mut self) -> Option<Pos> {
        let entry = self.undone.pop()?;
        let replaced = self.swap(entry);
        self.history.push(replaced);
        Some(entry.at)
    }

    /// The rules that the position breaks.
    pub fn violations(&self) -> Vec<Violation> {
        self.puzzle.violations(&self.position)
    }

    /// The cells that take part in a broken rule.
    pub fn broken_cells(&self) -> BTreeSet<Pos> {
        self.violations().iter().flat_map(|violation| violation.cells(&self.position)).collect()
    }

    /// The number of cells of this colour in a line.
    pub fn count(&self, line: Line, colour: Colour) -> usize {
        self.position.along(line).filter(|&at| self.position.get(at) == Some(colour)).count()
    }

    /// Whether the grid is full and keeps the rules. Any such grid wins.
    pub fn is_won(&self) -> bool {
        self.puzzle.is_solved_by(&self.position)
    }

    fn check_is_free(&self, at: Pos) -> Result<(), Error> {
        if !self.position.contains(at) {
            return Err(Error::Outside(at));
        }
        if self.puzzle.clues()[at].is_some() { Err(Error::Given(at)) } else { Ok(()) }
    }

    fn play(&mut self, entry: Entry) -> Result<(), Error> {
        self.check_is_free(entry.at)?;
        let replaced = self.swap(entry);
        if replaced != entry {
            self.history.push(replaced);
            self.undone.clear();
        }
        Ok(())
    }

    /// Puts an entry in its cell, and returns the one that was there.
    fn swap(&mut self, Entry { at, colour, pencil }: Entry) -> Entry {
        let colour = std::mem::replace(&mut self.position[at], colour);
        Entry { at, colour, pencil: std::mem::replace(&mut self.pencil[at], pencil) }
    }
}
