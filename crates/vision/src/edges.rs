//! The places where a sign may be: the middle of each line between two cells, compared with the same line further along.

use triline_core::Pos;

use crate::lattice::Lattice;
use crate::raster::{Raster, Sampling};
use crate::tone::{mean, median, quantile};

/// The distance between two samples, in cells.
pub(crate) const STEP: f32 = 0.02;
/// How far the largest sign reaches from the middle of its line, in cells.
pub(crate) const MAX_SIGN_RADIUS: f32 = 0.32;
/// The samples across a line in which any sign has ink.
const ACROSS: usize = 8;
/// The samples along a line. The first and last `FLANK` lie beyond any sign, and show the bare line.
pub(crate) const ALONG: usize = 34;
const FLANK: usize = 3;
/// How far along the line the smallest sign has ink, in samples.
const CORE: usize = 4;

/// Brightness round the middle of a line, turned so that the line runs down it: rows of `across` samples.
pub(crate) struct Strip {
    pub across: usize,
    pub greys: Vec<f32>,
    /// For each sample across, the darker and the lighter of the two flanks.
    pub flanks: Vec<[f32; 2]>,
    /// For each sample across, how much the two flanks differ.
    differences: Vec<f32>,
    /// How much the line differs from the cells beside it, on the fainter flank and on the bolder.
    pub contrasts: [f32; 2],
}

impl Strip {
    pub fn new(raster: &Raster<'_>, centre: [f32; 2], axis: usize, cell_side: f32, across: usize) -> Self {
        let counts = if axis == 0 { [across, ALONG] } else { [ALONG, across] };
        let mut greys = raster.greys(Sampling { centre, step: [STEP * cell_side; 2], counts });
        if axis == 1 {
            greys = (0..greys.len()).map(|sample| greys[sample % across * ALONG + sample / across]).collect();
        }
        let section = |first: usize| {
            Vec::from_iter((0..across).map(|col| mean((first..first + FLANK).map(|row| greys[row * across + col]))))
        };
        let mut sections = [section(0), section(ALONG - FLANK)];
        let differences = Vec::from_iter(sections[0].iter().zip(&sections[1]).map(|(one, other)| (one - other).abs()));
        let range =
            |section: &Vec<f32>| quantile(section.iter().copied(), 1.0) - quantile(section.iter().copied(), 0.0);
        let [one, other] = sections.each_ref().map(range);
        let contrasts = [one.min(other), one.max(other)];
        // The pointer on one flank would hide a sign as dark as itself, so then only the plainer flank counts.
        if mean(differences.iter().copied()) > 30.0 {
            let level = median(greys.iter().copied());
            let [one, other] = sections.each_ref().map(|section| mean(section.iter().map(|grey| (grey - level).abs())));
            let plainer = usize::from(other < one);
            sections[1 - plainer] = sections[plainer].clone();
        }
        let flanks =
            sections[0].iter().zip(&sections[1]).map(|(&one, &other)| [one.min(other), one.max(other)]).collect();
        Self { across, greys, flanks, differences, contrasts }
    }

    /// How much darker (below 0) or lighter a sample is than the bare line on both sides.
    #[inline]
    pub fn ink(&self, row: usize, col: usize) -> f32 {
        let (grey, [darker, lighter]) = (self.greys[row * self.across + col], self.flanks[col]);
        grey - grey.max(darker).min(lighter)
    }
}

/// How far a sample's index is from the middle of `count` samples.
#[inline]
pub(crate) fn from_middle(index: usize, count: usize) -> f32 {
    index as f32 + 0.5 - count as f32 / 2.0
}

/// The side that two cells share.
pub(crate) struct Edge {
    pub cells: [Pos; 2],
    /// The axis that its line cuts.
    pub axis: usize,
    pub centre: [f32; 2],
    pub strip: Strip,
}

/// Every side that two cells of a grid share.
pub(crate) struct Edges {
    pub all: Vec<Edge>,
    /// A difference from the bare line under this is noise. Small signs are blurred, and so fainter.
    pub min_ink: f32,
    /// For each sample across, how much the two flanks of a line may differ. Wallpaper between tiles raises it.
    tolerances: [f32; ACROSS],
    /// The samples in half a pixel, and at least one.
    wander: usize,
}

impl Edges {
    pub fn new(raster: &Raster<'_>, lattice: &Lattice) -> Self {
        let edge = |at: Pos, axis: usize| {
            let next = Pos::new(at.row + axis, at.col + 1 - axis);
            let centre = lattice.point(at, if axis == 0 { [0.5, 0.0] } else { [0.0, 0.5] });
            let strip = || Strip::new(raster, centre, axis, lattice.side(), ACROSS);
            (next.col < lattice.cells[0] && next.row < lattice.cells[1]).then(|| Edge {
                cells: [at, next],
                axis,
                centre,
                strip: strip(),
            })
        };
        let all = Vec::from_iter(lattice.positions().flat_map(|at| [edge(at, 0), edge(at, 1)]).flatten());
        // Most edges have no sign, so they show the noise.
        let unevenness = |edge: &Edge| (0..ACROSS).map(|col| edge.strip.ink(ALONG / 2, col).abs()).fold(0.0, f32::max);
        let noise = quantile(all.iter().map(unevenness), 0.55);
        let min_ink = (0.7 * lattice.side()).min(16.0 + 6.0 * noise).clamp(14.0, 28.0);
        let tolerance = |col: usize| {
            let differences = all.iter().map(|edge| edge.strip.differences[col]);
            min_ink + 1.5 * quantile(differences, 0.92)
        };
        Self {
            tolerances: std::array::from_fn(tolerance),
            all,
            min_ink,
            wander: (0.5 / (STEP * lattice.side())).ceil() as usize,
        }
    }

    /// The greatest ink in the middle of an edge, as a multiple of the least that counts: of `min_ink`, and of what the
    /// flanks vary by. `radii` are those of the two cells' symbols, whose own ink is passed over.
    pub fn inkiness(&self, edge: &Edge, radii: [f32; 2]) -> [f32; 2] {
        let mut most = [0.0_f32; 2];
        for col in 0..ACROSS {
            // A line that has been resampled may wander by a part of a pixel, and vary in sharpness.
            let near = &edge.strip.flanks[col.saturating_sub(self.wander)..ACROSS.min(col + self.wander + 1)];
            let [darkest, lightest] =
                near.iter().fold([f32::MAX, 0.0], |[least, most], it| [least.min(it[0]), most.max(it[1])]);
            let is_free = |&row: &usize| !is_in_symbol(from_middle(row, ALONG), from_middle(col, ACROSS), radii);
            for row in (ALONG / 2 - CORE..ALONG / 2 + CORE).filter(is_free) {
                let grey = edge.strip.greys[row * ACROSS + col];
                let ink = (darkest - grey).max(grey - lightest) - 0.25 * (lightest - darkest);
                most = [most[0].max(ink / self.min_ink), most[1].max(ink / self.tolerances[col])];
            }
        }
        most
    }

    /// Whether most lines lie elsewhere on one flank than on the other. Signs could not be told from them.
    pub fn are_slanted(&self) -> bool {
        let difference = median(self.all.iter().map(|edge| quantile(edge.strip.differences.iter().copied(), 1.0)));
        difference > self.min_ink.max(0.5 * median(self.all.iter().map(|edge| edge.strip.contrasts[1])))
    }

    /// For each cell, the midpoints of its sides that have ink, in cells from its middle.
    pub fn inked_sides(&self, lattice: &Lattice) -> Vec<Vec<[f32; 2]>> {
        let mut sides = vec![Vec::new(); lattice.cells[0] * lattice.cells[1]];
        for edge in self.all.iter().filter(|edge| self.inkiness(edge, [0.0; 2])[1] > 1.0) {
            for (at, offset) in edge.cells.iter().zip([0.5, -0.5]) {
                sides[at.index(lattice.cells[0])].push(if edge.axis == 0 { [offset, 0.0] } else { [0.0, offset] });
            }
        }
        sides
    }

    /// How far the picture's signs reach from the middle of a line, with their badges, in cells. Without any it is 0.
    pub fn sign_radius(&self) -> f32 {
        let reach = |edge: &Edge| {
            let has_ink =
                |&row: &usize| (2..ACROSS - 2).any(|col| edge.strip.ink(row, col).abs() > self.tolerances[col]);
            let rows = || (0..ALONG).filter(has_ink);
            let (first, last) = (rows().next()?, rows().next_back()?);
            (first < ALONG / 2 && last >= ALONG / 2).then(|| STEP * (last + 1 - first) as f32 / 2.0)
        };
        let reaches = Vec::from_iter(self.all.iter().filter_map(reach));
        if reaches.is_empty() { 0.0 } else { (median(reaches) + 0.06).clamp(0.21, MAX_SIGN_RADIUS) }
    }
}

/// Whether a point, in samples from the middle of an edge, is within the radius of the symbol on its side.
#[inline]
pub(crate) fn is_in_symbol(along: f32, across: f32, radii: [f32; 2]) -> bool {
    (STEP * along).powi(2) + (0.5 - STEP * across.abs()).powi(2) < radii[usize::from(across > 0.0)].powi(2)
}
