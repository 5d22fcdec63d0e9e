//! A puzzle that is changed at random, in the ways that have made solvers stumble.

use std::collections::BTreeMap;
use std::fmt;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Line, Puzzle, Relation, Sign};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn one_in(&mut self, bound: usize) -> bool {
        self.below(bound) == 0
    }
}

#[derive(Clone)]
pub struct Mutant {
    /// What its clues and signs are taken from. They need not all agree with it.
    solution: Grid,
    clues: Grid,
    signs: BTreeMap<[Pos; 2], Relation>,
    takes_signs: bool,
    pub unique_lines: bool,
}

impl Mutant {
    pub fn new(solution: Grid, takes_signs: bool, unique_lines: bool) -> Self {
        Self { clues: solution.clone(), solution, signs: BTreeMap::new(), takes_signs, unique_lines }
    }

    /// A changed copy, whose clues break no rule on sight.
    pub fn child(&self, dice: &mut Dice) -> Self {
        loop {
            let mut child = self.clone();
            child.change(dice);
            if child.puzzle().violations(&child.clues).is_empty() {
                return child;
            }
        }
    }

    pub fn describe(&self) -> String {
        let unique = if self.unique_lines { ", unique lines" } else { "" };
        let (rows, columns) = (self.clues.height(), self.clues.width());
        format!("{rows} × {columns}, {} clues, {} signs{unique}", self.clues.filled().count(), self.signs.len())
    }

    fn puzzle(&self) -> Puzzle {
        let signs = self.signs.iter().flat_map(|(&[a, b], &relation)| Sign::new(a, relation, b));
        let puzzle = Puzzle::new(self.clues.clone()).with_unique_lines(self.unique_lines);
        puzzle.with_signs(signs).expect("its signs are on the grid, and each has a place of its own")
    }

    fn change(&mut self, dice: &mut Dice) {
        let (at, share) = (self.any_cell(dice), 1 + dice.below(4));
        match dice.below(if self.takes_signs { 12 } else { 8 }) {
            0 => self.region(dice).into_iter().for_each(|at| self.clues[at] = None),
            1 => self.region(dice).into_iter().filter(|_| dice.one_in(share)).for_each(|at| self.clues[at] = None),
            2 => self
                .region(dice)
                .into_iter()
                .filter(|_| dice.one_in(share))
                .for_each(|at| self.clues[at] = self.solution[at]),
            3 => self.clues[at] = self.solution[at],
            4 => (0..4 * share)
                .map(|_| self.any_cell(dice))
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|at| self.clues[at] = None),
            5 | 6 => self.clues[at] = self.clues[at].or(self.solution[at]).map(Colour::other),
            7 => self.copy_line(dice),
            8 => self.turn_sign(dice),
            9 => self.signs.retain(|_, _| !dice.one_in(8 * share)),
            _ => self.chain_signs(dice),
        }
    }

    fn any_cell(&self, dice: &mut Dice) -> Pos {
        Pos::new(dice.below(self.clues.height()), dice.below(self.clues.width()))
    }

    /// A rectangle, or every other block of a chequerboard.
    fn region(&self, dice: &mut Dice) -> Vec<Pos> {
        let (corner, side, is_chequered) = (self.any_cell(dice), 2 + dice.below(10), dice.one_in(3));
        let is_inside = |at: &Pos| {
            if is_chequered {
                ((at.row + corner.row) / side + (at.col + corner.col) / side).is_multiple_of(2)
            } else {
                at.row.abs_diff(corner.row) <= side && at.col.abs_diff(corner.col) <= side
            }
        };
        self.clues.positions().filter(is_inside).collect()
    }

    /// Makes two lines nearly equal.
    fn copy_line(&mut self, dice: &mut Dice) {
        let (one, other) = (self.any_cell(dice), self.any_cell(dice));
        let lines =
            if dice.one_in(2) { [one.row, other.row].map(Line::Row) } else { [one.col, other.col].map(Line::Column) };
        for (from, to) in self.clues.along(lines[0]).zip(self.clues.along(lines[1])) {
            self.clues[to] = self.clues[from].filter(|_| !dice.one_in(12));
        }
    }

    /// Puts true signs in place of the clues of a line or a region: in chains, or in pairs of cells.
    fn chain_signs(&mut self, dice: &mut Dice) {
        let (at, is_across, stride) = (self.any_cell(dice), dice.one_in(2), 1 + dice.below(3));
        let line = if is_across { Line::Row(at.row) } else { Line::Column(at.col) };
        let cells = if dice.one_in(2) { self.clues.along(line).collect() } else { self.region(dice) };
        for at in cells {
            let (next, along) =
                if is_across { (Pos::new(at.row, at.col + 1), at.col) } else { (Pos::new(at.row + 1, at.col), at.row) };
            if self.clues.contains(next) && along % stride == 0 {
                let is_same = self.solution[at] == self.solution[next];
                self.signs.insert([at, next], if is_same { Relation::Same } else { Relation::Different });
                (self.clues[at], self.clues[next]) = (None, None);
            }
        }
    }

    fn turn_sign(&mut self, dice: &mut Dice) {
        let chosen = dice.below(self.signs.len().max(1));
        if let Some(relation) = self.signs.values_mut().nth(chosen) {
            *relation = if *relation == Relation::Same { Relation::Different } else { Relation::Same };
        }
    }
}

/// As a file: the size, the rows, and a line for each sign.
impl fmt::Display for Mutant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.clues.height(), self.clues.width(), self.clues)?;
        self.puzzle().signs().iter().try_for_each(|sign| writeln!(f, "{sign}"))
    }
}
