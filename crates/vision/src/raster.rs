//! A picture as the reader looks at it: the brightness of each pixel, and any part of it at another resolution.

use crate::Bitmap;
use crate::tone::Tone;

/// A picture that can be sampled. Points are `[x, y]`, and an axis is an index into one.
pub(crate) struct Raster<'a> {
    pub size: [usize; 2],
    /// Brightness, in reading order.
    pub grey: Vec<u8>,
    /// Red, green and blue, in reading order.
    colours: &'a [u8],
}

/// A rectangle of samples: its middle and the distance between two samples, in pixels, and their number on each axis.
#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    pub centre: [f32; 2],
    pub step: [f32; 2],
    pub counts: [usize; 2],
}

/// The pixels of one axis that a sample covers: the first, the last, and their weights and that of each between them.
struct Taps {
    first: usize,
    last: usize,
    weights: [f32; 3],
}

impl Sampling {
    /// A sample is the mean of the pixels under it. One that is under a pixel wide is given that much, which
    /// interpolates linearly.
    fn taps(&self, axis: usize, size: usize) -> Vec<Taps> {
        let width = self.step[axis].max(1.0).min(size as f32);
        let taps = |index: usize| {
            let middle = self.centre[axis] + (index as f32 - (self.counts[axis] - 1) as f32 / 2.0) * self.step[axis];
            let from = (middle - width / 2.0).min(size as f32 - width).max(0.0);
            let (first, last) = (from as usize, ((from + width) as usize).min(size - 1));
            let ends = if first == last { [1.0, 0.0] } else { [first as f32 + 1.0 - from, from + width - last as f32] };
            Taps { first, last, weights: [ends[0], ends[1], 1.0].map(|weight| weight / width) }
        };
        (0..self.counts[axis]).map(taps).collect()
    }

    /// A separable box filter: first down the columns, and then along the rows.
    fn apply<const CHANNELS: usize>(&self, pixels: &[u8], size: [usize; 2]) -> Vec<[f32; CHANNELS]> {
        let [across, down] = [0, 1].map(|axis| self.taps(axis, size[axis]));
        let (left, right) = (across[0].first, across[across.len() - 1].last + 1);
        let row = |y: usize| &pixels[(y * size[0] + left) * CHANNELS..(y * size[0] + right) * CHANNELS];
        let mut sums = vec![0.0_f32; (right - left) * CHANNELS];
        let mut samples = Vec::with_capacity(across.len() * down.len());
        for Taps { first, last, weights } in down {
            for ((sum, &top), &bottom) in sums.iter_mut().zip(row(first)).zip(row(last)) {
                *sum = weights[0] * f32::from(top) + weights[1] * f32::from(bottom);
            }
            for y in first + 1..last {
                sums.iter_mut().zip(row(y)).for_each(|(sum, &pixel)| *sum += weights[2] * f32::from(pixel));
            }
            let sums = sums.as_chunks::<CHANNELS>().0;
            samples.extend(across.iter().map(|&Taps { first, last, weights }| {
                std::array::from_fn(|channel| {
                    let between: f32 = (first + 1..last).map(|x| sums[x - left][channel]).sum();
                    weights[0] * sums[first - left][channel]
                        + weights[1] * sums[last - left][channel]
                        + weights[2] * between
                })
            }));
        }
        samples
    }
}

impl<'a> Raster<'a> {
    pub fn new(Bitmap(picture): &'a Bitmap) -> Self {
        let grey = |&[red, green, blue]: &[u8; 3]| {
            ((77 * u16::from(red) + 151 * u16::from(green) + 28 * u16::from(blue)) >> 8) as u8
        };
        Self {
            size: [picture.width() as usize, picture.height() as usize],
            grey: picture.as_chunks::<3>().0.iter().map(grey).collect(),
            colours: picture,
        }
    }

    /// The brightness of the pixel that is so far `across` lines that cut `axis`, and so far `along` them.
    #[inline]
    pub fn grey_at(&self, axis: usize, across: usize, along: usize) -> i32 {
        let (x, y) = if axis == 0 { (across, along) } else { (along, across) };
        self.grey[y.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)].into()
    }

    /// The step in brightness over a line that cuts `axis`, at one place along it.
    #[inline]
    pub fn step_at(&self, axis: usize, across: usize, along: usize) -> i32 {
        self.grey_at(axis, across + 1, along) - self.grey_at(axis, across.max(1) - 1, along)
    }

    /// The colour of the pixel at a point.
    pub fn tone_at(&self, point: [f32; 2]) -> Tone {
        let [x, y] = [0, 1].map(|axis| (point[axis] as usize).min(self.size[axis] - 1));
        self.colours.as_chunks::<3>().0[y * self.size[0] + x].map(f32::from)
    }

    /// The colours of some samples, in reading order.
    pub fn tones(&self, sampling: Sampling) -> Vec<Tone> {
        sampling.apply(self.colours, self.size)
    }

    /// The brightness of some samples, in reading order.
    pub fn greys(&self, sampling: Sampling) -> Vec<f32> {
        sampling.apply::<1>(&self.grey, self.size).into_flattened()
    }
}
