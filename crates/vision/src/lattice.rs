//! Where a grid is in a picture, and whether a line is drawn between two of its cells.

use triline_core::Pos;

use crate::lines::MIN_STEP;
use crate::raster::Raster;

/// The cells on the shorter side of the smallest grid that is looked for.
pub(crate) const MIN_SIDE: usize = 4;
/// Where along a cell's side a line is looked for, in cells: not at the corners, nor where a sign may be.
/// Each probe is the mean of two places.
const PROBES: [[f32; 2]; 4] = [[0.14, 0.18], [0.28, 0.32], [0.68, 0.72], [0.82, 0.86]];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// The top left corner, and a cell's width and height, in pixels.
    pub origin: [f32; 2],
    pub pitch: [f32; 2],
    /// Columns and rows.
    pub cells: [usize; 2],
    /// Half the width of a line, or of the gap between two tiles, in pixels. It is 0 until it has been measured.
    pub half_gap: f32,
    /// Whether it was found as all the cells that a frame has room for, so that it needs no border of its own.
    pub fills_frame: bool,
}

impl Lattice {
    /// The point that is `right` and `down` cells from the middle of the cell `at`.
    pub fn point(&self, at: Pos, [right, down]: [f32; 2]) -> [f32; 2] {
        [self.line(0, at.col as f32 + 0.5 + right), self.line(1, at.row as f32 + 0.5 + down)]
    }

    /// The place of a line that cuts `axis`, in pixels. Line 0 is the left or top border.
    pub fn line(&self, axis: usize, number: f32) -> f32 {
        self.origin[axis] + number * self.pitch[axis]
    }

    /// The shorter side of a cell.
    pub fn side(&self) -> f32 {
        self.pitch[0].min(self.pitch[1])
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let [columns, rows] = self.cells;
        (0..columns * rows).map(move |index| Pos::from_index(index, columns))
    }

    /// Left, top, width and height.
    pub fn frame(&self) -> [f32; 4] {
        let [width, height] = [0, 1].map(|axis| self.cells[axis] as f32 * self.pitch[axis]);
        [self.origin[0], self.origin[1], width, height]
    }

    /// For each pixel within `reach` cells of a line, beside one cell: which of the probes see a step in brightness
    /// there, all in one direction.
    fn probe(
        &self,
        raster: &Raster<'_>,
        axis: usize,
        line: f32,
        cell: usize,
        reach: f32,
    ) -> impl Iterator<Item = (usize, [bool; 4])> {
        let (place, reach) = (self.line(axis, line), (reach * self.pitch[axis]).max(self.half_gap + 1.5));
        let probes = PROBES.map(|probe| probe.map(|share| self.line(1 - axis, cell as f32 + share) as usize));
        (((place - reach) as usize).max(1)..=(place + reach) as usize).map(move |across| {
            let step =
                |[one, other]: [usize; 2]| raster.step_at(axis, across, one) + raster.step_at(axis, across, other);
            let ends = [step(probes[0]), step(probes[3])];
            let strongest = if ends[0].abs() > ends[1].abs() { ends[0] } else { ends[1] };
            // Most pixels have no step, which the outer probes show.
            let steps = if strongest.abs() < 2 * MIN_STEP {
                [0; 4]
            } else {
                [ends[0], step(probes[1]), step(probes[2]), ends[1]]
            };
            (across, steps.map(|step| strongest.signum() * step >= 2 * MIN_STEP))
        })
    }

    /// For each pixel within `reach` cells of a line, beside one cell: whether it has a straight edge. The curve of a
    /// symbol is none. One probe may miss it, as at a tile's round corner.
    pub fn straight_edges(
        &self,
        raster: &Raster<'_>,
        axis: usize,
        line: f32,
        cell: usize,
        reach: f32,
    ) -> impl Iterator<Item = (usize, bool)> {
        self.probe(raster, axis, line, cell, reach).map(|(across, seen)| (across, is_straight(seen)))
    }

    /// Whether a line is drawn within `reach` cells of its place, beside one cell. Large discs may hide its middle.
    pub fn has_line_within(&self, raster: &Raster<'_>, axis: usize, line: usize, cell: usize, reach: f32) -> bool {
        self.probe(raster, axis, line as f32, cell, reach).any(|(_, seen)| is_straight(seen) || seen[0] && seen[3])
    }

    pub fn has_line(&self, raster: &Raster<'_>, axis: usize, line: usize, cell: usize) -> bool {
        self.has_line_within(raster, axis, line, cell, 0.07)
    }
}

fn is_straight(probes: [bool; 4]) -> bool {
    probes.iter().filter(|&&sees_step| sees_step).count() >= 3
}
