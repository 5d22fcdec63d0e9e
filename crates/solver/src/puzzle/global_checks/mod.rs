//! Global checks, for conflicts that propagation would find only by trying every filling. They force nothing, and find only
//! conflicts. The cheap checks come first:
//!
//! | check | finds |
//! |---|---|
//! | `signed_lines.rs` | a line whose signs decide its count |
//! | `flow.rs` | rows and columns that disagree on a total |
//! | `parity.rs` | signs that make a total odd where it must be even |
//! | `excess.rs` | a total that fails only once the rule of three and the signs are counted too |

mod back_off;
mod excess;
mod flow;
mod lines;
mod lp_check;
mod lp_relaxation;
mod parity;
mod signed_lines;

use triline_core::Pos;
use triline_core::puzzle::{Colour, Puzzle};
use triline_core::trace::Why;

use self::back_off::BackOff;
use self::flow::Flow;
pub(crate) use self::flow::plainest_shortage;
use self::lines::Levels;
pub(crate) use self::lines::Lines;
use self::lp_relaxation::LpRelaxation;
use self::parity::Parity;
use self::signed_lines::SignedLines;
use super::ties::{Groups, Tie, ties_of};
use crate::bits::Bits;

/// The conflicts between two parity checks. A parity conflict names many cells, so checking at every decision costs
/// more than its clauses save.
const CONFLICTS_BETWEEN_PARITIES: u64 = 64;
/// The LP check costs as much as hundreds of conflicts, and more on a larger grid. Without signs, few puzzles gain by
/// it, so it waits until most hard ones are done.
const CONFLICTS_BEFORE_EXCESS: u64 = 4000;
const CONFLICTS_BEFORE_EXCESS_WITH_SIGNS: u64 = 400;
const CELLS_PER_CONFLICT_BEFORE_EXCESS: u64 = 4;
/// After an LP check, the next waits one conflict for this much of its work. That keeps them to about a tenth of the
/// time where they find nothing, and to half where they do.
const WORK_PER_CONFLICT_IN_VAIN: u64 = 300;
const WORK_PER_CONFLICT_AFTER_FAULT: u64 = 2500;

#[derive(Default)]
pub(crate) struct GlobalChecks<W> {
    back_off: BackOff,
    /// Whether every position gets the checks that concern signs.
    checks_every_position: bool,
    signed_lines: SignedLines<W>,
    flow: Flow<W>,
    ties: Vec<Tie>,
    /// The groups of tied cells, which are built at the first check that needs them.
    groups: Option<Groups>,
    parity: Option<Parity<W>>,
    lp_relaxation: Option<LpRelaxation>,
    parity_due_at: u64,
    excess_due_at: u64,
    /// The cells that explain the last conflict found, and below, its reason.
    pub blamed: Vec<Pos>,
    pub why: Option<Why>,
    /// The rows and the columns of the last conflict of parity.
    pub odd_lines: [W; 2],
}

impl<W: Bits> GlobalChecks<W> {
    /// Takes a new `puzzle`. The first check comes after `conflicts` conflicts.
    pub fn load(&mut self, puzzle: &Puzzle, conflicts: u64) {
        self.put_off(conflicts);
        self.checks_every_position = false;
        self.signed_lines.load(puzzle);
        self.flow.reset();
        self.ties.clear();
        self.ties.extend(puzzle.signs().iter().flat_map(|&sign| ties_of(sign, puzzle.clues())));
        (self.groups, self.parity, self.lp_relaxation) = (None, None, None);
        self.parity_due_at = 0;
        let cells = puzzle.clues().cells().len() as u64;
        let wait = if self.ties.is_empty() { CONFLICTS_BEFORE_EXCESS } else { CONFLICTS_BEFORE_EXCESS_WITH_SIGNS };
        self.excess_due_at = wait.max(cells / CELLS_PER_CONFLICT_BEFORE_EXCESS);
    }

    /// Delays the first check until after `conflicts` conflicts.
    pub fn put_off(&mut self, conflicts: u64) {
        self.back_off = BackOff::after(conflicts);
    }

    /// Makes the next check include the LP relaxation, which is the costliest part.
    pub fn force_lp_check(&mut self) {
        self.excess_due_at = 0;
    }

    /// Turns on the checks at every position, for probing. One decision often settles a long chain of signs, and with
    /// it a parity.
    pub fn check_every_position(&mut self, is_wanted: bool) {
        self.checks_every_position = is_wanted && !self.ties.is_empty();
    }

    #[inline(always)]
    pub fn is_due(&self, conflicts: u64) -> bool {
        self.back_off.is_due(conflicts) || self.checks_every_position
    }

    /// Runs the checks that are due, and says whether they find a conflict. No rule or sign may force another cell in
    /// the position.
    #[inline(never)]
    pub fn finds_fault(&mut self, lines: Lines<'_, W>, levels: Levels<'_>, conflicts: u64) -> bool {
        let cheap = self.find_broken_line(lines, levels).or_else(|| self.find_shortage(lines));
        if !self.checks_every_position {
            self.back_off.note(conflicts, cheap.is_some());
        }
        let fault = cheap.or_else(|| self.find_odd_total(lines, conflicts));
        let Some((why, blamed)) = fault.or_else(|| self.find_excess(lines, levels, conflicts)) else { return false };
        (self.why, self.blamed) = (Some(why), blamed);
        true
    }

    fn find_broken_line(&mut self, lines: Lines<'_, W>, levels: Levels<'_>) -> Option<(Why, Vec<Pos>)> {
        self.signed_lines.find_fault(lines, levels).map(|(line, blamed)| (Why::Unfillable(line), blamed))
    }

    fn find_shortage(&mut self, lines: Lines<'_, W>) -> Option<(Why, Vec<Pos>)> {
        let cut = self.flow.find_cut(lines)?;
        let in_row = |row: usize| cut.blamed(row, lines.rows[row]).ones().map(move |col| Pos::new(row, col));
        Some((Why::Shortage(Colour::BOTH[cut.colour]), (0..lines.rows.len()).flat_map(in_row).collect()))
    }

    /// The parity check. Without signs, the flow check finds all that it would.
    fn find_odd_total(&mut self, lines: Lines<'_, W>, conflicts: u64) -> Option<(Why, Vec<Pos>)> {
        if self.ties.is_empty() || conflicts < self.parity_due_at && !self.checks_every_position {
            return None;
        }
        self.parity_due_at = conflicts + CONFLICTS_BETWEEN_PARITIES;
        let (width, height) = (lines.columns.len(), lines.rows.len());
        let groups = self.groups.get_or_insert_with(|| Groups::new(width, height, &self.ties));
        let parity = self.parity.get_or_insert_with(|| Parity::new(width, height, groups));
        let (odd_lines, blamed) = parity.find_fault(|at| lines.is_blue(at))?;
        self.odd_lines = odd_lines;
        Some((Why::OddTotal, blamed))
    }

    fn find_excess(&mut self, lines: Lines<'_, W>, levels: Levels<'_>, conflicts: u64) -> Option<(Why, Vec<Pos>)> {
        if conflicts < self.excess_due_at {
            return None;
        }
        let (width, height) = (lines.columns.len(), lines.rows.len());
        let groups = self.groups.get_or_insert_with(|| Groups::new(width, height, &self.ties));
        let lp_relaxation = self.lp_relaxation.get_or_insert_with(|| LpRelaxation::new(width * height));
        let blamed = lp_check::find_earliest(lines, levels, groups, lp_relaxation);
        let rate = if blamed.is_some() { WORK_PER_CONFLICT_AFTER_FAULT } else { WORK_PER_CONFLICT_IN_VAIN };
        self.excess_due_at = conflicts + std::mem::take(&mut lp_relaxation.work) / rate;
        Some((Why::Excess, blamed?))
    }
}
