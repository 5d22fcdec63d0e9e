//! What is drawn in a cell, as a shape and a colour.

use crate::patch::{MIN_INK, Patch, SIDE, offset};
use crate::raster::{Tone, distance, median, plus, strength};

pub(crate) struct Glyph {
    /// How much of each sample is ink, from 0 to 1.
    ink: Vec<f32>,
    /// The same, softened, moved to the middle and scaled to a length of 1.
    shape: Vec<f32>,
    /// The colour of the ink.
    pub tone: Tone,
    /// The sum of its differences from the ground, which neither blur nor compression changes.
    pub mass: Tone,
    /// The share of the samples that are ink.
    pub size: f32,
    /// How far that is from the middle of the cell, in cells.
    pub off_centre: f32,
}

impl Glyph {
    /// Unless the cell has no more than a speck.
    pub fn of(patch: &Patch) -> Option<Self> {
        let boldest = Some(patch.boldest()).filter(|&boldest| boldest >= MIN_INK)?;
        let ink =
            Vec::from_iter(patch.marks.iter().map(|&mark| (2.0 * strength(mark) / boldest - 0.4).clamp(0.0, 1.0)));
        let total: f32 = ink.iter().sum();
        let centre = [0, 1]
            .map(|axis| ink.iter().enumerate().map(|(sample, ink)| ink * offset(sample)[axis]).sum::<f32>() / total);
        // Compression smears the colour of a thin stroke over the cell, but keeps its sum.
        let sum = patch.marks.iter().copied().fold([0.0; 3], plus);
        let bold = median(patch.marks.iter().zip(&ink).filter(|(_, ink)| **ink > 0.9).map(|(&mark, _)| strength(mark)));
        let tone = plus(patch.ground, sum.map(|channel| channel * bold / strength(sum).max(1.0)));
        let size = total / ink.len() as f32;
        (size > 0.015).then(|| Self {
            shape: softened(&ink, centre),
            ink,
            tone,
            mass: sum,
            size,
            off_centre: centre[0].hypot(centre[1]),
        })
    }

    /// 1 for the same shape, and 0 for two that do not overlap.
    pub fn likeness(&self, other: &Self) -> f32 {
        self.shape.iter().zip(&other.shape).map(|(a, b)| a * b).sum()
    }

    /// For two of one shape: whether they have the same colour, and strokes as bold.
    pub fn has_ink_of(&self, other: &Self) -> bool {
        distance(self.mass, other.mass) < 0.2 * strength(self.mass).max(strength(other.mass))
    }

    /// The samples of ground that ink encloses, as in `0` and `O`.
    pub fn hole(&self) -> usize {
        let is_enclosed = |&sample: &usize| {
            let (row, col) = (sample / SIDE, sample % SIDE);
            let is_ink = |sample: usize| self.ink[sample] > 0.3;
            let ways = [
                (row * SIDE..sample).step_by(1),
                (sample..(row + 1) * SIDE).step_by(1),
                (col..sample).step_by(SIDE),
                (sample..SIDE * SIDE).step_by(SIDE),
            ];
            !is_ink(sample) && ways.into_iter().all(|mut way| way.any(is_ink))
        };
        (0..self.ink.len()).filter(is_enclosed).count()
    }

    /// Its width over its height, by the spread of its ink.
    pub fn breadth(&self) -> f32 {
        let spread = |axis: usize| {
            self.shape.iter().enumerate().map(|(sample, ink)| ink * offset(sample)[axis].powi(2)).sum::<f32>()
        };
        (spread(0) / spread(1)).sqrt()
    }

    /// The share of ink in the very middle.
    pub fn middle(&self) -> f32 {
        [0, 1, SIDE, SIDE + 1].iter().map(|step| self.ink[(SIDE / 2 - 1) * (SIDE + 1) + step]).sum::<f32>() / 4.0
    }
}

/// Spreads each sample over its neighbours, so that a line which is half a sample off still overlaps itself.
fn softened(ink: &[f32], centre: [f32; 2]) -> Vec<f32> {
    const REACH: f32 = 1.5;
    let step = offset(1)[0] - offset(0)[0];
    let mut shape = vec![0.0_f32; ink.len()];
    for (sample, &ink) in ink.iter().enumerate().filter(|(_, ink)| **ink > 0.0) {
        let [cols, rows] = [0, 1].map(|axis| {
            let place = [sample % SIDE, sample / SIDE][axis] as f32 - centre[axis] / step;
            let near = (place - REACH + 1.0).max(0.0) as usize..((place + REACH + 1.0) as usize).min(SIDE);
            near.map(move |index| (index, (REACH - (index as f32 - place).abs()).max(0.0)))
        });
        for (row, down) in rows {
            cols.clone().for_each(|(col, across)| shape[row * SIDE + col] += ink * down * across);
        }
    }
    let length = shape.iter().map(|ink| ink * ink).sum::<f32>().sqrt();
    shape.into_iter().map(|ink| ink / length).collect()
}
