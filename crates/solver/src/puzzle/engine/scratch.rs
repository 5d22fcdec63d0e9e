//! The buffers of conflict analysis, which are kept so that a conflict allocates nothing.

use super::literal::{Literal, refill};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mark {
    #[default]
    Unseen,
    /// In the clause, or implied by it.
    Seen,
    NotImplied,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub marks: Vec<Mark>,
    pub marked: Vec<u32>,
    /// A stack of the cells behind causes.
    pub cells: Vec<u32>,
    pub learned: Vec<Literal>,
}

impl Scratch {
    pub fn reset(&mut self, cells: usize) {
        refill(&mut self.marks, cells, Mark::Unseen);
    }

    #[inline(always)]
    pub fn mark(&mut self, cell: usize, mark: Mark) {
        self.marks[cell] = mark;
        self.marked.push(cell as u32);
    }
}
