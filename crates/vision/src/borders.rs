//! Whether a picture shows a whole grid, with straight lines: on each side the grid must be seen to end.

use crate::lattice::Lattice;
use crate::lines::MIN_STEP;
use crate::raster::Raster;
use crate::tone::median;

/// One side of a grid.
#[derive(Clone, Copy)]
pub(crate) struct Border {
    /// The axis that it cuts, and whether it is the right or bottom one.
    pub axis: usize,
    pub is_far: bool,
}

impl Border {
    pub const ALL: [Self; 4] = [
        Self { axis: 1, is_far: false },
        Self { axis: 1, is_far: true },
        Self { axis: 0, is_far: false },
        Self { axis: 0, is_far: true },
    ];

    pub fn name(self) -> &'static str {
        [["left", "right"], ["top", "bottom"]][self.axis][usize::from(self.is_far)]
    }

    /// The number of the line that is `cells` outside it, or inside if that is below 0.
    fn line(self, lattice: &Lattice, cells: f32) -> f32 {
        if self.is_far { lattice.cells[self.axis] as f32 + cells } else { -cells }
    }

    /// How far the picture goes on past it, in cells.
    fn room(self, raster: &Raster<'_>, lattice: &Lattice) -> f32 {
        let place = lattice.line(self.axis, self.line(lattice, 0.0));
        (if self.is_far { raster.size[self.axis] as f32 - place } else { place }) / lattice.pitch[self.axis]
    }

    /// The greatest step in brightness at each of the lines that meet it, `cells` outside it. With a `phase` of a half,
    /// it is the same between those lines.
    fn steps(self, raster: &Raster<'_>, lattice: &Lattice, cells: f32, phase: f32) -> Vec<f32> {
        let (axis, along) = (1 - self.axis, lattice.line(self.axis, self.line(lattice, cells)) as usize);
        let reach = lattice.half_gap + 1.5;
        let greatest = |line: usize| {
            let place = lattice.line(axis, line as f32 - phase);
            let near = (place - reach) as usize..=(place + reach) as usize;
            near.map(|across| raster.step_at(axis, across, along).abs()).max().unwrap_or(0) as f32
        };
        (1..lattice.cells[axis]).map(greatest).collect()
    }

    /// Whether the grid's lines are seen `cells` outside it.
    fn has_lines_at(self, raster: &Raster<'_>, lattice: &Lattice, cells: f32) -> bool {
        let least = (0.3 * median(self.steps(raster, lattice, -0.22, 0.0))).max(MIN_STEP as f32 - 1.0);
        let share = |phase: f32| {
            let steps = self.steps(raster, lattice, cells, phase);
            steps.iter().filter(|&&step| step >= least).count() as f32 / steps.len() as f32
        };
        // Wallpaper and text have steps everywhere, and so have symbols in a row that the picture's edge cuts.
        share(0.0) >= 0.6 && (cells < 0.0 || share(0.0) - share(0.5).min(share(0.27)) >= 0.4)
    }

    /// Whether a line runs along most of it.
    fn is_drawn(self, raster: &Raster<'_>, lattice: &Lattice) -> bool {
        let (line, cells) = (self.line(lattice, 0.0) as usize, lattice.cells[1 - self.axis]);
        2 * (0..cells).filter(|&cell| lattice.has_line(raster, self.axis, line, cell)).count() > cells
    }

    /// The brightness just outside it.
    fn surround(self, raster: &Raster<'_>, lattice: &Lattice) -> f32 {
        let across = lattice.line(self.axis, self.line(lattice, 0.15)) as usize;
        let alongs = (0..lattice.cells[1 - self.axis]).map(|cell| lattice.line(1 - self.axis, cell as f32 + 0.25));
        median(alongs.map(|along| raster.grey_at(self.axis, across, along as usize) as f32))
    }

    /// Whether the grid is seen to end here.
    ///
    /// A square grid needs less proof, since it is hardly ever a part of a larger one. It may end at the picture's edge,
    /// as it does where a player has cropped to the board.
    pub fn is_end(self, raster: &Raster<'_>, lattice: &Lattice) -> bool {
        let pixel = 1.0 / lattice.pitch[self.axis];
        let (room, [own, other]) =
            (self.room(raster, lattice), [self.axis, 1 - self.axis].map(|axis| lattice.cells[axis]));
        let is_likely = own >= other && own.min(other) >= 6;
        let (nearest, furthest) = ((2.5 * pixel).max(0.08), room - pixel);
        if furthest < nearest {
            return is_likely && (own == other || self.is_drawn(raster, lattice));
        }
        let has_lines_at = |cells: f32| self.has_lines_at(raster, lattice, cells.min(furthest));
        if has_lines_at(0.25) && has_lines_at(0.8) || has_lines_at(0.25) && has_lines_at(nearest) && has_lines_at(0.4) {
            return false;
        }
        if is_likely {
            return self.is_drawn(raster, lattice) || has_lines_at(-0.14);
        }
        // A banner may hide some rows. Then the lines end in stubs or come back beyond it, or its colour shows.
        let beyond = (0..other.saturating_sub(own)).map(|cells| cells as f32 + 0.75);
        let beside = [false, true].map(|is_far| Self { axis: 1 - self.axis, is_far }.surround(raster, lattice));
        self.is_drawn(raster, lattice)
            && !beyond.chain([nearest, 0.25]).any(has_lines_at)
            && beside.iter().any(|beside| (beside - self.surround(raster, lattice)).abs() < 6.0)
    }
}

/// Whether the lines bend or converge, as in a photograph: many lie well to one side of where they should.
pub(crate) fn is_distorted(raster: &Raster<'_>, lattice: &Lattice) -> bool {
    let (mut sides, mut astray) = (0, 0);
    for axis in [0, 1] {
        for (line, cell) in
            (1..lattice.cells[axis]).flat_map(|line| (0..lattice.cells[1 - axis]).map(move |cell| (line, cell)))
        {
            let is_within = |reach: f32| lattice.has_line_within(raster, axis, line, cell, reach);
            (sides, astray) = (sides + 1, astray + usize::from(!is_within(0.02) && is_within(0.15)));
        }
    }
    6 * astray > sides
}
