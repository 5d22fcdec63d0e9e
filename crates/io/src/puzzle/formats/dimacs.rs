//! The puzzle as CNF. Variable `row · width + col + 1` is true for blue.

use std::io::{self, Write};

use triline_core::Pos;
use triline_core::puzzle::{Colour, Line, Puzzle, Relation};

use crate::cnf::{self, Encoder};

pub(crate) fn write(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let (width, height) = (puzzle.clues().width(), puzzle.clues().height());
    let comment = format!("3-In-A-Row, {height} rows of {width}; variable row * {width} + column + 1 is true for blue");
    cnf::write(out, &comment, width * height, |encoder| encode(encoder, puzzle))
}

fn encode(encoder: &mut Encoder<'_>, puzzle: &Puzzle) -> io::Result<()> {
    let grid = puzzle.clues();
    let variable = |at: Pos| at.index(grid.width()) as i64 + 1;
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
        encoder.count(cells, cells.len() / 2..=cells.len().div_ceil(2))?;
        let is_rival = |(other, _): &&(Line, _)| {
            puzzle.unique_lines() && std::mem::discriminant(other) == std::mem::discriminant(line)
        };
        for (_, other) in lines[..index].iter().filter(is_rival) {
            differ(encoder, cells, other)?;
        }
    }
    Ok(())
}

fn differ(encoder: &mut Encoder<'_>, one: &[i64], other: &[i64]) -> io::Result<()> {
    let flags: Vec<i64> = one.iter().map(|_| encoder.fresh()).collect();
    for ((&flag, &a), &b) in flags.iter().zip(one).zip(other) {
        encoder.clauses(&[&[-flag, a, b], &[-flag, -a, -b], &[flag, -a, b], &[flag, a, -b]])?;
    }
    encoder.clause(&flags)
}
