//! What a reading does not explain. This check knows no style, and everything that it finds is a doubt.
//!
//! The one exception is the pointer. If all the unexplained ink is in one small place, and the cells and signs there
//! could still be read, that is no doubt.

use std::fmt;

use triline_core::Pos;
use triline_core::puzzle::Colour;

use crate::borders::{self, Border};
use crate::cells::Cells;
use crate::edges::{Edge, Edges};
use crate::lattice::Lattice;
use crate::lines::MIN_STEP;
use crate::patch::Patches;
use crate::raster::Raster;
use crate::signs::SeenSign;
use crate::tone::{brightness, median, median_tone};

/// In cells with fewer pixels on a side, a sign would be lost.
pub(crate) const MIN_PIXELS_FOR_SIGNS: f32 = 16.0;
/// The largest pointer, in pixels.
const POINTER: f32 = 40.0;
/// Givens are shaded more faintly than lines are drawn. Where the lines are fainter than this, the shade may be gone.
const MIN_LINE_CONTRAST: f32 = 10.0;

/// How well a cell or an edge is explained. The worse fit is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It is like the others of its kind.
    #[default]
    Exact,
    /// It has other ink too, but could be read.
    Blemished,
    /// It may be other than it was read.
    Doubtful,
}

/// Something about a whole picture for which its reading cannot be trusted. It displays as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The grid goes on, or has no visible end, at this side: `top`, `bottom`, `left` or `right`.
    CutOff(&'static str),
    /// The cells are too small for signs to be seen.
    TooSmall,
    /// The picture is so bright or so dark that a shade on the givens would not show.
    Clipped,
    /// The lines bend or converge.
    Distorted,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutOff(side) => {
                write!(f, "the grid has no clear end at the {side}, so a part may be cut off or covered")
            }
            Self::TooSmall => {
                write!(f, "the cells have under {MIN_PIXELS_FOR_SIGNS} pixels, so signs could not be seen")
            }
            Self::Clipped => {
                f.write_str("the picture is too bright or too dark to tell givens, moves and empty cells apart")
            }
            Self::Distorted => {
                f.write_str("the grid's lines bend or converge, as in a photograph; take a screenshot or a scan")
            }
        }
    }
}

/// A reading, with all that it was made from.
pub(crate) struct Evidence<'a> {
    pub raster: &'a Raster<'a>,
    pub lattice: &'a Lattice,
    pub patches: &'a Patches,
    pub edges: &'a Edges,
    pub cells: &'a Cells,
    pub signs: &'a [SeenSign],
    /// Whether givens have a look of their own.
    pub marks_givens: bool,
    /// The sides at which a row or column of labels was left out.
    pub labelled: &'a [Border],
}

/// The cells and signs that a reading leaves in doubt, and any fault of the whole picture.
pub(crate) struct Leftovers {
    pub cells: Vec<Pos>,
    pub signs: Vec<[Pos; 2]>,
    pub flaw: Option<Flaw>,
}

impl Evidence<'_> {
    pub fn leftovers(&self) -> Leftovers {
        let cells = self.lattice.positions().zip(&self.cells.all).map(|(at, cell)| ([at; 2], cell.fit));
        let signs = self.signs.iter().map(|sign| (sign.cells, sign.fit));
        let covered = self.missing_lines().into_iter().map(|cells| (cells, Fit::Doubtful));
        let mut misfits = Vec::from_iter(cells.chain(signs).chain(covered).filter(|&(_, fit)| fit != Fit::Exact));
        if self.is_one_place(misfits.iter().map(|&(cells, _)| cells)) {
            misfits.retain(|&(_, fit)| fit == Fit::Doubtful);
        }
        let (cells, mut signs): (Vec<_>, Vec<_>) = misfits.iter().map(|misfit| misfit.0).partition(|[a, b]| a == b);
        signs.sort_by_key(|cells| cells.map(|at| (at.row, at.col)));
        signs.dedup();
        Leftovers { cells: cells.iter().map(|[at, _]| *at).collect(), signs, flaw: self.flaw() }
    }

    /// Whether one pointer could touch all of some cells and edges. A cell is given twice, and an edge by its two cells.
    fn is_one_place(&self, places: impl Iterator<Item = [Pos; 2]> + Clone) -> bool {
        [0, 1].into_iter().all(|axis| {
            let middles = places.clone().map(|cells| cells.map(|at| [at.col, at.row][axis]).iter().sum::<usize>());
            let half_cells = middles.clone().max().unwrap_or(0) - middles.min().unwrap_or(0);
            half_cells as f32 / 2.0 <= (0.5 + POINTER / self.lattice.pitch[axis]).max(1.0)
        })
    }

    /// The edges whose line is gone or broken off, so that something covers them.
    ///
    /// Scaling may drop a whole line, and two filled cells may hide the line between them, so these do not count.
    fn missing_lines(&self) -> Vec<[Pos; 2]> {
        let line_of = |edge: &Edge| (edge.axis, [edge.cells[1].col, edge.cells[1].row][edge.axis]);
        let is_filled = |at: &Pos| self.cells.all[at.index(self.lattice.cells[0])].colour.is_some();
        let is_thin = self.lattice.half_gap < 0.05 * self.lattice.side();
        let is_faint = |edge: &&Edge| {
            let ((axis, line), cell) = (line_of(edge), [edge.cells[1].row, edge.cells[1].col][edge.axis]);
            let [fainter, bolder] = edge.strip.contrasts;
            let is_broken = is_thin && fainter < 2.0;
            is_broken && bolder > MIN_LINE_CONTRAST
                || (is_broken || bolder < MIN_STEP as f32) && !self.lattice.has_line(self.raster, axis, line, cell)
        };
        let faint = Vec::from_iter(self.edges.all.iter().filter(is_faint));
        let is_dropped = |edge: &Edge| {
            edge.strip.contrasts[1] < MIN_STEP as f32
                && 4 * faint.iter().filter(|other| line_of(other) == line_of(edge)).count()
                    >= 3 * self.lattice.cells[1 - edge.axis]
        };
        let missing = faint
            .iter()
            .filter(|edge| !self.lattice.fills_frame && !edge.cells.iter().all(is_filled) && !is_dropped(edge));
        missing.map(|edge| edge.cells).collect()
    }

    fn flaw(&self) -> Option<Flaw> {
        let Self { raster, lattice, .. } = *self;
        let has_known_end =
            |border: &Border| lattice.fills_frame || self.labelled.iter().any(|other| other.name() == border.name());
        let open = Border::ALL.into_iter().find(|border| !has_known_end(border) && !border.is_end(raster, lattice));
        if !lattice.fills_frame && borders::is_distorted(raster, lattice) || self.edges.are_slanted() {
            Some(Flaw::Distorted)
        } else if let Some(border) = open {
            Some(Flaw::CutOff(border.name()))
        } else if lattice.side() < MIN_PIXELS_FOR_SIGNS {
            Some(Flaw::TooSmall)
        } else {
            self.is_clipped().then_some(Flaw::Clipped)
        }
    }

    /// Whether the picture is so bright or so dark that givens, or empty cells, may have lost their own look.
    fn is_clipped(&self) -> bool {
        let fill_of = |colour: Option<Colour>| {
            median_tone(self.cells.of(colour).into_iter().map(|cell| self.patches.all[cell].fill))
        };
        let [whites, blues] = Colour::BOTH.map(|colour| self.cells.of(Some(colour)).len());
        if self.cells.are_tiles && whites + blues == self.cells.all.len() && whites > blues + 4 {
            // Empty tiles may have turned white.
            brightness(fill_of(Some(Colour::White))) > 252.0
        } else if self.marks_givens {
            false
        } else if self.cells.are_tiles {
            Colour::BOTH.into_iter().all(|colour| median(fill_of(Some(colour))) > 252.0)
        } else {
            let ground = median(self.patches.all.iter().map(|patch| brightness(patch.ground)));
            let lines = median(self.edges.all.iter().map(|edge| edge.strip.contrasts[1]));
            !(3.0..252.0).contains(&ground) && lines < MIN_LINE_CONTRAST
        }
    }
}
