//! CNF for any SAT solver. Variable `row · width + col + 1` is true for blue. Every other variable is a function of
//! those, so the formula has as many models as the puzzle has solutions.

use std::io::{self, BufWriter, Write};

use triline_core::Pos;
use triline_core::puzzle::{Colour, Line, Puzzle, Relation};

/// Literals that are known, and so never written.
const TRUE: i64 = i64::MAX;
const FALSE: i64 = -TRUE;

struct Encoder<'a> {
    variables: i64,
    emit: &'a mut dyn FnMut(&[i64]) -> io::Result<()>,
}

/// The header needs the counts, so the clauses are made twice and never held.
pub(super) fn write(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let (mut out, mut clauses) = (BufWriter::new(out), 0_u64);
    let variables = encode(puzzle, &mut |_| {
        clauses += 1;
        Ok(())
    })?;
    let (width, height) = (puzzle.clues().width(), puzzle.clues().height());
    writeln!(out, "c 3-In-A-Row, {height} rows of {width}; variable row * {width} + column + 1 is true for blue")?;
    writeln!(out, "p cnf {variables} {clauses}")?;
    encode(puzzle, &mut |clause| {
        clause.iter().filter(|&&literal| literal != FALSE).try_for_each(|literal| write!(out, "{literal} "))?;
        writeln!(out, "0")
    })?;
    out.flush()
}

/// Returns the number of variables.
fn encode(puzzle: &Puzzle, emit: &mut dyn FnMut(&[i64]) -> io::Result<()>) -> io::Result<i64> {
    let grid = puzzle.clues();
    let variable = |at: Pos| at.index(grid.width()) as i64 + 1;
    let mut encoder = Encoder { variables: grid.cells().len() as i64, emit };
    for (at, colour) in grid.filled() {
        encoder.clause(&[if colour == Colour::Blue { variable(at) } else { -variable(at) }])?;
    }
    for sign in puzzle.signs() {
        let [a, b] = sign.cells().map(variable);
        let b = if sign.relation() == Relation::Same { b } else { -b };
        encoder.clauses(&[&[-a, b], &[a, -b]])?;
    }
    let lines: Vec<(Line, Vec<i64>)> =
        grid.lines().map(|line| (line, grid.along(line).map(variable).collect())).collect();
    for (index, (line, cells)) in lines.iter().enumerate() {
        for three in cells.windows(3) {
            encoder.clauses(&[three, &[-three[0], -three[1], -three[2]]])?;
        }
        encoder.balance(cells)?;
        let is_rival = |(other, _): &&(Line, _)| {
            puzzle.unique_lines() && std::mem::discriminant(other) == std::mem::discriminant(line)
        };
        for (_, other) in lines[..index].iter().filter(is_rival) {
            encoder.differ(cells, other)?;
        }
    }
    Ok(encoder.variables)
}

impl Encoder<'_> {
    fn fresh(&mut self) -> i64 {
        self.variables += 1;
        self.variables
    }

    fn clause(&mut self, literals: &[i64]) -> io::Result<()> {
        if literals.contains(&TRUE) { Ok(()) } else { (self.emit)(literals) }
    }

    fn clauses(&mut self, clauses: &[&[i64]]) -> io::Result<()> {
        clauses.iter().try_for_each(|clause| self.clause(clause))
    }

    /// A running counter: `at_least[k]` says that k of the cells so far are blue.
    fn balance(&mut self, cells: &[i64]) -> io::Result<()> {
        let too_many = cells.len().div_ceil(2) + 1;
        let mut at_least = vec![FALSE; too_many + 1];
        at_least[0] = TRUE;
        for (seen, &cell) in cells.iter().enumerate() {
            for count in (1..=too_many.min(seen + 1)).rev() {
                let (now, already, nearly) = (self.fresh(), at_least[count], at_least[count - 1]);
                self.clauses(&[&[-already, now], &[-nearly, -cell, now], &[-now, already, cell], &[-now, nearly]])?;
                at_least[count] = now;
            }
        }
        self.clauses(&[&[at_least[cells.len() / 2]], &[-at_least[too_many]]])
    }

    fn differ(&mut self, one: &[i64], other: &[i64]) -> io::Result<()> {
        let flags: Vec<i64> = one.iter().map(|_| self.fresh()).collect();
        for ((&flag, &a), &b) in flags.iter().zip(one).zip(other) {
            self.clauses(&[&[-flag, a, b], &[-flag, -a, -b], &[flag, -a, b], &[flag, a, -b]])?;
        }
        self.clause(&flags)
    }
}
