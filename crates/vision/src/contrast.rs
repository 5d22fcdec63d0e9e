//! Where in a cell the brightness changes. Cells are compared by this, since it shows a mark on any colour.

use crate::patch::{Patch, SAMPLES, SIDE};
use crate::tone::brightness;

/// A value for each sample of a patch.
#[derive(Clone)]
pub(crate) struct SampleMap(pub [f32; SAMPLES]);

impl SampleMap {
    pub const ZERO: Self = Self([0.0; SAMPLES]);

    /// The local contrast: the range of brightness among each sample's neighbours, times `gain`. It is 0 where `is_left_out` is not.
    pub fn contrast(patch: &Patch, gain: f32, is_left_out: &Self) -> Self {
        let grey = Self(std::array::from_fn(|sample| brightness(patch.marks[sample])));
        let (most, least) = (grey.dilated(), grey.combined(&grey, |grey, _| -grey).dilated());
        most.combined(&least, |most, least| gain * (most + least))
            .combined(is_left_out, |range, left_out| if left_out > 0.0 { 0.0 } else { range })
    }

    pub fn combined(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|sample| combine(self.0[sample], other.0[sample])))
    }

    /// The greatest value in the 3 × 3 samples round each.
    pub fn dilated(&self) -> Self {
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let mut wide = self.0;
        for (wide, row) in wide.as_chunks_mut::<SIDE>().0.iter_mut().zip(self.0.as_chunks::<SIDE>().0) {
            (1..SIDE).for_each(|col| wide[col] = larger(wide[col], row[col - 1]));
            (1..SIDE).for_each(|col| wide[col - 1] = larger(wide[col - 1], row[col]));
        }
        let mut both = wide;
        (SIDE..SAMPLES).for_each(|sample| both[sample] = larger(both[sample], wide[sample - SIDE]));
        (SIDE..SAMPLES).for_each(|sample| both[sample - SIDE] = larger(both[sample - SIDE], wide[sample]));
        Self(both)
    }

    /// What it has beyond `expected` and the noise. A thin stroke's contrast depends on how it falls on the pixels, so
    /// half as much again as expected is still explained.
    pub fn beyond(&self, expected: &Self, noise: f32) -> Self {
        self.combined(expected, |value, expected| (value - 1.5 * expected - noise).max(0.0))
    }

    pub fn sum(&self) -> f32 {
        self.0.iter().sum()
    }

    /// 1 in the bounding box of the samples that are not 0.
    pub fn bounding_box(&self) -> Self {
        let (mut least, mut most) = ([SIDE; 2], [0; 2]);
        for sample in (0..SAMPLES).filter(|&sample| self.0[sample] > 0.0) {
            let at = [sample % SIDE, sample / SIDE];
            (least, most) = ([0, 1].map(|axis| least[axis].min(at[axis])), [0, 1].map(|axis| most[axis].max(at[axis])));
        }
        let is_inside = |at: [usize; 2]| (0..2).all(|axis| (least[axis]..=most[axis]).contains(&at[axis]));
        Self(std::array::from_fn(|sample| f32::from(is_inside([sample % SIDE, sample / SIDE]))))
    }

    /// The least value of some maps at each sample: what they all have.
    pub fn common<'a>(maps: impl IntoIterator<Item = &'a Self>) -> Self {
        maps.into_iter().cloned().reduce(|least, map| least.combined(&map, f32::min)).unwrap_or(Self::ZERO)
    }

    /// The second greatest value of some maps at each sample: what two of them have.
    pub fn repeated<'a>(maps: impl IntoIterator<Item = &'a Self>) -> Self {
        let top_two = |(first, second): (Self, Self), map: &Self| {
            (first.combined(map, f32::max), second.combined(&first.combined(map, f32::min), f32::max))
        };
        maps.into_iter().fold((Self::ZERO, Self::ZERO), top_two).1
    }
}
