//! The inside of one cell, at a fixed resolution: its ground, and what is drawn on that.

use triline_core::Pos;

use crate::edges::{Edges, MAX_SIGN_RADIUS};
use crate::lattice::Lattice;
use crate::raster::{Raster, Sampling};
use crate::tone::{Tone, brightness, distance, median_tone, minus, plus, strength};

/// The samples on a side, and the share of the cell that they span.
pub(crate) const SIDE: usize = 16;
pub(crate) const SAMPLES: usize = SIDE * SIDE;
const CORNERS: [usize; 4] = [0, SIDE - 1, SAMPLES - SIDE, SAMPLES - 1];
const SPAN: f32 = 0.76;
/// The distance between two samples, in cells.
pub(crate) const STEP: f32 = SPAN / SIDE as f32;
/// A difference from the ground under this is noise.
pub(crate) const MIN_INK: f32 = 30.0;

pub(crate) struct Patch {
    /// The colour in the very corners, which even the largest disc leaves free.
    pub ground: Tone,
    /// The commonest colour of the outer part. On a tile it is the tile's own, whatever its corners and its frame.
    pub fill: Tone,
    /// Whether much of the outer part is quite another colour than the fill.
    pub is_mixed: bool,
    /// Whether no three corners have the ground's colour, as where a banner covers a half.
    pub is_split: bool,
    /// Each sample less the ground, in reading order. Where a sign may reach in, it is nothing.
    pub marks: Vec<Tone>,
}

/// Where a sample is, in cells from the middle.
#[inline]
pub(crate) fn offset(sample: usize) -> [f32; 2] {
    [sample % SIDE, sample / SIDE].map(|index| STEP * (index as f32 + 0.5 - (SIDE / 2) as f32))
}

/// How far a sample is from the middle, in cells.
#[inline]
pub(crate) fn radius(sample: usize) -> f32 {
    let [x, y] = offset(sample);
    (x * x + y * y).sqrt()
}

/// The patches of a grid, in reading order.
pub(crate) struct Patches {
    pub all: Vec<Patch>,
    /// For each sample, whether a sign may reach it.
    pub is_masked: [bool; SAMPLES],
    /// A cell's width over its height.
    pub aspect: f32,
}

impl Patches {
    pub fn new(raster: &Raster<'_>, lattice: &Lattice, edges: &Edges) -> Self {
        let (sign_radius, inked_sides) = (edges.sign_radius(), edges.inked_sides(lattice));
        let is_masked: [bool; SAMPLES] = std::array::from_fn(|sample| {
            let [x, y] = offset(sample).map(f32::abs);
            (0.5 - x.max(y)).hypot(x.min(y)) < sign_radius
        });
        let is_outer = |&sample: &usize| offset(sample).iter().all(|offset| offset.abs() > 0.23);
        let outer = Vec::from_iter((0..SAMPLES).filter(is_outer));
        let patch = |at: Pos| {
            // Between wide gaps a tile is smaller than its cell.
            let step = lattice.pitch.map(|pitch| STEP * pitch.min(1.14 * (pitch - 2.0 * lattice.half_gap)));
            let mut tones = raster.tones(Sampling { centre: lattice.point(at, [0.0; 2]), step, counts: [SIDE; 2] });
            let fill = median_tone(outer.iter().map(|&sample| tones[sample]));
            let is_mixed =
                5 * outer.iter().filter(|&&sample| distance(tones[sample], fill) > 90.0).count() >= 2 * outer.len();
            let ground = ground_of(&tones, &outer);
            let is_split = CORNERS.iter().filter(|&&corner| distance(tones[corner], ground) > 10.0).count() >= 2;
            for (tone, is_masked) in tones.iter_mut().zip(is_masked) {
                *tone = if is_masked { [0.0; 3] } else { minus(*tone, ground) };
            }
            // A large sign may reach further. Ink that is all beside inked edges is for their reader to explain.
            let is_sign = |sample: usize| {
                let [x, y] = offset(sample);
                let is_near = |side: &[f32; 2]| (x - side[0]).powi(2) + (y - side[1]).powi(2) < MAX_SIGN_RADIUS.powi(2);
                inked_sides[at.index(lattice.cells[0])].iter().any(is_near)
            };
            if (0..SAMPLES).all(|sample| strength(tones[sample]) < MIN_INK || is_sign(sample)) {
                tones.iter_mut().filter(|tone| strength(**tone) >= MIN_INK).for_each(|tone| *tone = [0.0; 3]);
            }
            Patch { ground, fill, is_mixed, is_split, marks: tones }
        };
        Self { all: lattice.positions().map(patch).collect(), is_masked, aspect: lattice.pitch[0] / lattice.pitch[1] }
    }
}

/// The mean of the outer samples that are like the most typical corner.
fn ground_of(tones: &[Tone], outer: &[usize]) -> Tone {
    const ALIKE: f32 = 7.0;
    let corners = CORNERS.map(|sample| tones[sample]);
    let spreads = corners.map(|one| (one, corners.iter().map(|&other| distance(one, other)).sum::<f32>()));
    let (typical, _) = spreads.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    let alike = outer.iter().map(|&sample| tones[sample]).filter(|&tone| distance(tone, typical) < ALIKE);
    let (sum, count) = alike.fold(([0.0; 3], 0.0), |(sum, count), tone| (plus(sum, tone), count + 1.0));
    sum.map(|channel| channel / count)
}

impl Patch {
    /// The difference from the ground that a few samples reach. One sample alone may be noise.
    pub fn boldest(&self) -> f32 {
        let mut strengths: [f32; SAMPLES] = std::array::from_fn(|sample| strength(self.marks[sample]));
        *strengths.select_nth_unstable_by(SAMPLES - 4, f32::total_cmp).1
    }

    /// The brightness, less the ground's, of the samples whose distance from the middle is in `radii`.
    pub fn greys_within(&self, radii: std::ops::Range<f32>) -> impl Iterator<Item = f32> + Clone {
        let within = (0..SAMPLES).filter(move |&sample| radii.contains(&radius(sample)));
        within.map(|sample| brightness(self.marks[sample]))
    }
}
