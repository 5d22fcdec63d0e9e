//! One assignment with its cause, in one word, so that a queue of them is quick to write.
//!
//! ```text
//! bit    31 .. 29   28 ..... 16   12 .. 7   6 .... 1   0
//!        kind       detail        row       column     colour
//! ```

/// A cell is `row * STRIDE + col`.
pub(super) const STRIDE: usize = 64;
pub(super) const CELLS: usize = STRIDE * STRIDE;
/// A cause's detail is below this.
pub(super) const DETAILS: usize = 1 << 13;

/// "This cell has this colour": twice the cell, plus one for blue.
pub(super) type Literal = u16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Three cells of a row; the detail is the first.
    Across,
    /// Three cells of a column; the detail is the first.
    Down,
    /// A line's count; the detail is an index into the snapshots.
    Count,
    /// The same, where the line fails whatever its open cells take. Such a step has no cell.
    Overflow,
    /// The detail is the clause's number.
    Clause,
    /// Signs; the detail is the cell that it is tied to.
    Tie,
    /// The cells that the survey holds, or two equal lines put there. Such a step has no cell.
    Survey,
    /// A guess, or a fact.
    Given,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Step(pub u32);

impl Step {
    #[inline(always)]
    pub const fn new(cell: usize, colour: usize, kind: Kind, detail: usize) -> Self {
        Self((kind as u32) << 29 | (detail as u32) << 16 | (cell as u32) << 1 | colour as u32)
    }

    #[inline(always)]
    pub fn of(literal: Literal, kind: Kind, detail: usize) -> Self {
        Self::new(usize::from(literal >> 1), usize::from(literal & 1), kind, detail)
    }

    #[inline(always)]
    pub fn literal(self) -> Literal {
        self.0 as Literal
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        (self.0 >> 1) as usize % CELLS
    }

    #[inline(always)]
    pub fn colour(self) -> usize {
        (self.0 & 1) as usize
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        match self.0 >> 29 {
            0 => Kind::Across,
            1 => Kind::Down,
            2 => Kind::Count,
            3 => Kind::Overflow,
            4 => Kind::Clause,
            5 => Kind::Tie,
            6 => Kind::Survey,
            _ => Kind::Given,
        }
    }

    #[inline(always)]
    pub fn detail(self) -> usize {
        (self.0 >> 16) as usize % DETAILS
    }
}
