//! The rule of unique lines. On large grids it is seldom broken, so the prover heeds it only once a full grid has done so.

use triline_core::puzzle::Line;

use super::board::Board;
use super::step::{Kind, STRIDE, Step};
use crate::bits::Bits;

impl Board {
    /// Fails at two full lines that are equal.
    #[inline(never)]
    pub fn propagate_unique(&mut self) -> Result<(), Step> {
        for (direction, line) in [Line::Row, Line::Column].into_iter().enumerate() {
            let (span, count) = (self.spans[direction], self.spans[direction ^ 1].length);
            let lines = &self.lines[direction * STRIDE..][..count];
            for (one, &[white, blue]) in
                lines.iter().enumerate().filter(|(_, [white, blue])| white | blue == span.cells)
            {
                let Some(other) = lines[..one].iter().position(|&cells| cells == [white, blue]) else { continue };
                // In a line of even length the blue cells decide the rest.
                let cells = if span.length.is_multiple_of(2) { blue } else { span.cells };
                self.global_checks.blamed =
                    cells.ones().flat_map(|at| [line(one).at(at), line(other).at(at)]).collect();
                return Err(Step::new(0, 0, Kind::GlobalChecks, 0));
            }
        }
        Ok(())
    }
}
