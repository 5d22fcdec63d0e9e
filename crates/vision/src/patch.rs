//! The inside of one cell, at a fixed resolution: its ground, and what is drawn on that.

use triline_core::Pos;

use crate::lattice::Lattice;
use crate::raster::{Raster, Tone, median_tone, minus, strength};

/// The samples on a side, and the share of the cell that they span.
pub(crate) const SIDE: usize = 16;
const SPAN: f32 = 0.76;
/// A difference from the ground under this is noise.
pub(crate) const MIN_INK: f32 = 40.0;

pub(crate) struct Patch {
    pub ground: Tone,
    /// Each sample less the ground, in reading order. Where a sign may reach in, it is nothing.
    pub marks: Vec<Tone>,
}

/// Where a sample is, in cells from the middle.
pub(crate) fn offset(sample: usize) -> [f32; 2] {
    [sample % SIDE, sample / SIDE].map(|index| SPAN * ((index as f32 + 0.5) / SIDE as f32 - 0.5))
}

impl Patch {
    pub fn new(raster: &Raster<'_>, lattice: &Lattice, at: Pos) -> Self {
        let side = lattice.side() * SPAN / SIDE as f32;
        let tones = Vec::from_iter((0..SIDE * SIDE).map(|sample| raster.tone(lattice.point(at, offset(sample)), side)));
        let is_corner = |&sample: &usize| offset(sample).iter().all(|offset| offset.abs() > 0.23);
        let ground = median_tone((0..tones.len()).filter(is_corner).map(|sample| tones[sample]));
        let mark = |(sample, tone): (usize, Tone)| {
            let [x, y] = offset(sample).map(f32::abs);
            let is_near_a_sign = (0.5 - x.max(y)).hypot(x.min(y)) < 0.23;
            if is_near_a_sign { [0.0; 3] } else { minus(tone, ground) }
        };
        Self { ground, marks: tones.into_iter().enumerate().map(mark).collect() }
    }

    /// The difference from the ground of its boldest marks.
    pub fn boldest(&self) -> f32 {
        self.marks.iter().fold(0.0, |most, &mark| strength(mark).max(most))
    }
}
