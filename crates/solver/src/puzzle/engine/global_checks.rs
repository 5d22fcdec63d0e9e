//! The engine's calls to the global checks of `puzzle/global_checks/`.

use triline_core::Pos;
use triline_core::puzzle::{Argument, Colour, Shortage};
use triline_core::trace::Why;

use super::literal::Literal;
use super::state::{Engine, Reason};
use crate::bits::Bits;
use crate::puzzle::global_checks::{Lines, plainest_shortage};

impl<W: Bits> Engine<W> {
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

    /// For an engine that has just been loaded: what the global checks other than the flow find with no decision.
    pub fn argument_at_start(&mut self) -> Option<Argument> {
        self.propagate().ok()?;
        self.global_checks.force_lp_check();
        self.check_globally().err()?;
        let [rows, columns] = self.global_checks.odd_lines.map(|lines| lines.ones().collect());
        match self.global_checks.why.as_ref()? {
            &Why::Unfillable(line) => Some(Argument::Unfillable(line)),
            Why::OddTotal => Some(Argument::Parity { rows, columns }),
            Why::Excess => Some(Argument::Relaxation),
            _ => None,
        }
    }

    /// For an engine that has just been loaded: whether it meets a conflict with no decision.
    pub fn fails_at_start(&mut self, forces_lp_check: bool) -> bool {
        if forces_lp_check {
            self.global_checks.force_lp_check();
        }
        self.propagate().and_then(|()| self.check_globally()).is_err()
    }

    #[inline(always)]
    pub(super) fn check_globally_if_due(&mut self) -> Result<(), Reason> {
        if self.global_checks.is_due(self.stats.conflicts) { self.check_globally() } else { Ok(()) }
    }

    #[inline(never)]
    fn check_globally(&mut self) -> Result<(), Reason> {
        let (rows, columns) = self.lines.split_at(self.height);
        let levels = |at: Pos| self.assignments[at.row << self.shift | at.col].level as usize;
        let has_fault = self.global_checks.finds_fault(Lines { rows, columns }, &levels, self.stats.conflicts);
        if has_fault { Err(Reason::GlobalChecks) } else { Ok(()) }
    }
}
