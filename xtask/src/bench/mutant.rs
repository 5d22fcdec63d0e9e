//! A puzzle that is changed at random, in the ways that have made solvers stumble.

use std::collections::BTreeMap;
use std::fmt;

use triline_core::Pos;
use triline_core::Rng;
use triline_core::puzzle::{Colour, Grid, Line, Puzzle, Relation, Sign};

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
    pub fn child(&self, rng: &mut Rng) -> Self {
        loop {
            let mut child = self.clone();
            child.change(rng);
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

    fn change(&mut self, rng: &mut Rng) {
        let (at, share) = (self.any_cell(rng), 1 + rng.remainder(4));
        match rng.remainder(if self.takes_signs { 12 } else { 8 }) {
            0 => self.region(rng).into_iter().for_each(|at| self.clues[at] = None),
            1 => {
                self.region(rng).into_iter().filter(|_| rng.remainder(share) == 0).for_each(|at| self.clues[at] = None)
            }
            2 => self
                .region(rng)
                .into_iter()
                .filter(|_| rng.remainder(share) == 0)
                .for_each(|at| self.clues[at] = self.solution[at]),
            3 => self.clues[at] = self.solution[at],
            4 => (0..4 * share)
                .map(|_| self.any_cell(rng))
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|at| self.clues[at] = None),
            5 | 6 => self.clues[at] = self.clues[at].or(self.solution[at]).map(Colour::other),
            7 => self.copy_line(rng),
            8 => self.turn_sign(rng),
            9 => self.signs.retain(|_, _| rng.remainder(8 * share) != 0),
            _ => self.chain_signs(rng),
        }
    }

    fn any_cell(&self, rng: &mut Rng) -> Pos {
        Pos::new(rng.remainder(self.clues.height()), rng.remainder(self.clues.width()))
    }

    /// A rectangle, or every other block of a chequerboard.
    fn region(&self, rng: &mut Rng) -> Vec<Pos> {
        let (corner, side, is_chequered) = (self.any_cell(rng), 2 + rng.remainder(10), (rng.remainder(3) == 0));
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
    fn copy_line(&mut self, rng: &mut Rng) {
        let (one, other) = (self.any_cell(rng), self.any_cell(rng));
        let lines = if rng.remainder(2) == 0 {
            [one.row, other.row].map(Line::Row)
        } else {
            [one.col, other.col].map(Line::Column)
        };
        for (from, to) in self.clues.along(lines[0]).zip(self.clues.along(lines[1])) {
            self.clues[to] = self.clues[from].filter(|_| rng.remainder(12) != 0);
        }
    }

    /// Puts true signs in place of the clues of a line or a region: in chains, or in pairs of cells.
    fn chain_signs(&mut self, rng: &mut Rng) {
        let (at, is_across, stride) = (self.any_cell(rng), (rng.remainder(2) == 0), 1 + rng.remainder(3));
        let line = if is_across { Line::Row(at.row) } else { Line::Column(at.col) };
        let cells = if rng.remainder(2) == 0 { self.clues.along(line).collect() } else { self.region(rng) };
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

    fn turn_sign(&mut self, rng: &mut Rng) {
        let chosen = rng.remainder(self.signs.len().max(1));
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
