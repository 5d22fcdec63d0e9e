//! The engine's calls on the wider look of `puzzle/survey/`.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Shortage};

use super::literal::Literal;
use super::state::{Cause, Engine};
use crate::bits::Bits;
use crate::puzzle::survey::{Lines, plainest_shortage};

impl<W: Bits> Engine<W> {
    /// A seed's puzzle depends on every step of the search that plants its solution, so that search goes without.
    pub fn forgo_survey(&mut self) {
        self.survey.put_off(u64::MAX);
    }

    /// For an engine that has just been loaded: the plainest shortage, unless single lines show a fault by themselves.
    pub fn shortage_at_start(&mut self) -> Option<Shortage> {
        let (clues, as_given) = (self.trail.len(), self.lines.clone());
        self.propagate().ok()?;
        let filled = |literal: &Literal| (self.pos(literal.cell()), Colour::BOTH[literal.colour()]);
        [(&as_given, &[][..]), (&self.lines, &self.trail[clues..])].into_iter().find_map(|(lines, forced)| {
            let (rows, columns) = lines.split_at(self.height);
            let mut shortage = plainest_shortage(Lines { rows, columns })?;
            shortage.forced = forced.iter().map(filled).collect();
            Some(shortage)
        })
    }

    /// For an engine that has just been loaded: whether it meets a conflict with no guess.
    pub fn fails_at_start(&mut self, spares_no_cost: bool) -> bool {
        if spares_no_cost {
            self.survey.spare_no_cost();
        }
        self.propagate().and_then(|()| self.take_survey()).is_err()
    }

    #[inline(always)]
    pub(super) fn survey_if_due(&mut self) -> Result<(), Cause> {
        if self.survey.is_due(self.stats.conflicts) { self.take_survey() } else { Ok(()) }
    }

    #[inline(never)]
    fn take_survey(&mut self) -> Result<(), Cause> {
        let (rows, columns) = self.lines.split_at(self.height);
        let levels = |at: Pos| self.assignments[at.row << self.shift | at.col].level as usize;
        let has_fault = self.survey.finds_fault(Lines { rows, columns }, &levels, self.stats.conflicts);
        if has_fault { Err(Cause::Survey) } else { Ok(()) }
    }
}
