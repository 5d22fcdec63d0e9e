//! Learning from a conflict: trace it back to the one cell at this level that it all passed through.

use super::{Cause, Engine, Literal, Snapshot, refill};
use crate::bits::Bits;
use crate::puzzle::line::explain_overflow;

/// How far back to look for a reason to drop a literal from a learned clause.
const IMPLICATION_DEPTH: u32 = 10;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mark {
    #[default]
    Unseen,
    /// In the clause, or implied by it.
    Seen,
    NotImplied,
}

#[derive(Default)]
pub(super) struct Scratch {
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// A stack of the cells behind causes.
    pub cells: Vec<u32>,
    pub learned: Vec<Literal>,
}

impl Scratch {
    pub fn reset(&mut self, cells: usize) {
        refill(&mut self.marks, cells, Mark::Unseen);
    }

    #[inline(always)]
    fn mark(&mut self, cell: usize, mark: Mark) {
        self.marks[cell] = mark;
        self.marked.push(cell as u32);
    }
}

impl<W: Bits> Engine<W> {
    /// Pushes the filled cells behind `cause` on the scratch stack. `forced` is the cell that it filled, if any, and
    /// may be among them.
    #[inline(always)]
    pub(super) fn push_cells(&mut self, cause: Cause, forced: Option<usize>) {
        match cause {
            Cause::Guess | Cause::Fact => {}
            Cause::Three { first, step } => {
                self.analysis.cells.extend([0, 1, 2].map(|steps| u32::from(first) + steps * u32::from(step)));
            }
            Cause::Clause(clause) => {
                self.analysis.cells.extend(self.clauses.literals(clause).iter().map(|literal| literal.cell() as u32));
            }
            Cause::Count(snapshot) => {
                let Snapshot { mut own, other, line, .. } = self.snapshots[snapshot as usize];
                let line = usize::from(line);
                let mut free = self.certain[line];
                if let Some(cell) = forced {
                    let at = self.pos(cell);
                    let supposed = W::bit(if line < self.height { at.col } else { at.row });
                    (own, free) = (own | supposed, free | supposed);
                }
                self.push_line(line, explain_overflow(own, other, free, self.span(line)));
            }
            Cause::Twins(one, other) => {
                let span = self.span(one.into());
                // In a line of even length the blue cells decide the rest.
                let cells = if span.length.is_multiple_of(2) { self.lines[usize::from(one)][1] } else { span.cells };
                self.push_line(one.into(), cells);
                self.push_line(other.into(), cells);
            }
        }
    }

    #[inline(always)]
    pub(super) fn push_line(&mut self, line: usize, cells: W) {
        let (origin, step) = self.walk(line);
        for offset in cells.ones() {
            self.analysis.cells.push((origin + offset * step) as u32);
        }
    }

    /// Turns the conflict's cells, which are on the scratch stack and include one of the present level, into a learned
    /// clause. Its first literal is the one that it forces, and its second is of the level to go back to. Returns its
    /// glue.
    #[inline(always)]
    pub(super) fn analyse(&mut self) -> u32 {
        let level = self.levels.len() as u32;
        self.analysis.learned.clear();
        self.analysis.learned.push(Literal::default());
        let (mut index, mut unresolved, mut levels) = (self.trail.len(), 0, 0_u64);
        loop {
            while let Some(cell) = self.analysis.cells.pop() {
                let cell = cell as usize;
                let cell_level = self.assignments[cell].level;
                if self.analysis.marks[cell] == Mark::Unseen && cell_level > 0 {
                    self.analysis.mark(cell, Mark::Seen);
                    self.order.bump(cell);
                    if cell_level == level {
                        unresolved += 1;
                    } else {
                        levels |= 1 << (cell_level % 64);
                        self.analysis.learned.push(Literal::new(cell, usize::from(self.values[cell] ^ 1)));
                    }
                }
            }
            index -= 1;
            while self.analysis.marks[self.trail[index].cell()] == Mark::Unseen {
                index -= 1;
            }
            unresolved -= 1;
            let literal = self.trail[index];
            if unresolved == 0 {
                self.analysis.learned[0] = literal.negated();
                break;
            }
            self.push_cells(self.assignments[literal.cell()].cause, Some(literal.cell()));
        }
        let glue = self.shorten(levels);
        while let Some(cell) = self.analysis.marked.pop() {
            self.analysis.marks[cell as usize] = Mark::Unseen;
        }
        self.order.decay();
        glue
    }

    /// Drops the literals that the others imply, and moves the deepest to second place. `levels` hashes their levels.
    #[inline(always)]
    fn shorten(&mut self, levels: u64) -> u32 {
        let (mut kept, mut deepest, mut kept_levels) = (1, 0, 0_u64);
        for index in 1..self.analysis.learned.len() {
            let literal = self.analysis.learned[index];
            if !is_implied(self, literal.cell(), levels, IMPLICATION_DEPTH) {
                let level = self.assignments[literal.cell()].level;
                kept_levels |= 1 << (level % 64);
                self.analysis.learned[kept] = literal;
                if level > deepest {
                    deepest = level;
                    self.analysis.learned.swap(1, kept);
                }
                kept += 1;
            }
        }
        self.analysis.learned.truncate(kept);
        kept_levels.count_ones() + 1
    }
}

/// Whether the cells seen so far force this one, in at most `depth` steps.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn is_implied<W: Bits>(engine: &mut Engine<W>, cell: usize, levels: u64, depth: u32) -> bool {
    let cause = engine.assignments[cell].cause;
    if cause == Cause::Guess || depth == 0 {
        return false;
    }
    let base = engine.analysis.cells.len();
    engine.push_cells(cause, Some(cell));
    let mut implied = true;
    for index in base..engine.analysis.cells.len() {
        let behind = engine.analysis.cells[index] as usize;
        let (level, mark) = (engine.assignments[behind].level, engine.analysis.marks[behind]);
        if behind == cell || level == 0 || mark == Mark::Seen {
            continue;
        }
        implied =
            mark == Mark::Unseen && levels >> (level % 64) & 1 == 1 && is_implied(engine, behind, levels, depth - 1);
        engine.analysis.mark(behind, if implied { Mark::Seen } else { Mark::NotImplied });
        if !implied {
            break;
        }
    }
    engine.analysis.cells.truncate(base);
    implied
}
