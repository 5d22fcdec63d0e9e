//! What is drawn in a cell, as a shape and a colour.

use std::f32::consts::{PI, TAU};

use crate::patch::{MIN_INK, Patch, SAMPLES, SIDE, STEP, offset, radius};
use crate::tone::{Tone, distance, median, plus, strength, warmth};

pub(crate) struct Glyph {
    /// How much of each sample is ink, from 0 to 1.
    ink: Vec<f32>,
    /// The same, blurred, moved to the middle and scaled to a length of 1.
    shape: Vec<f32>,
    /// The colour of the ink.
    pub tone: Tone,
    /// The sum of its differences from the ground, which neither blur nor compression changes.
    pub mass: Tone,
    /// The share of the samples that are ink.
    pub size: f32,
    /// Its centroid, in cells from the middle.
    centre: [f32; 2],
    /// How far it reaches from the middle on the diagonals, in cells. No sign lies there to be taken for a part of it.
    pub radius: f32,
}

impl Glyph {
    /// Unless the cell has no more than a speck.
    pub fn of(patch: &Patch) -> Option<Self> {
        patch.marks.iter().find(|&&mark| strength(mark) >= MIN_INK)?;
        let boldest = Some(patch.boldest()).filter(|&boldest| boldest >= MIN_INK)?;
        let ink =
            Vec::from_iter(patch.marks.iter().map(|&mark| (2.0 * strength(mark) / boldest - 0.4).clamp(0.0, 1.0)));
        // Compression smears the colour of a thin stroke over the cell, but keeps its sum.
        let mass = patch.marks.iter().copied().fold([0.0; 3], plus);
        let bold = median(patch.marks.iter().zip(&ink).filter(|(_, ink)| **ink > 0.9).map(|(&mark, _)| strength(mark)));
        let tone = plus(patch.ground, mass.map(|channel| channel * bold / strength(mass).max(1.0)));
        let (size, centre) = (ink.iter().sum::<f32>() / SAMPLES as f32, centroid(&ink));
        let radius = radius_of(&ink);
        // The centroid of a symbol that the patch cuts off says little.
        let shift = if radius > 0.36 { [0.0; 2] } else { centre };
        (size > 0.015).then(|| Self { shape: blurred(&ink, shift), ink, tone, mass, size, radius, centre })
    }

    /// How far its centroid is from that of another glyph, or else from the middle of the cell, in cells.
    pub fn distance_from(&self, other: Option<&Self>) -> f32 {
        let [x, y] = other.map_or([0.0; 2], |other| other.centre);
        (self.centre[0] - x).hypot(self.centre[1] - y)
    }

    /// The cosine similarity of two shapes: 1 for the same, and 0 for two that do not overlap.
    pub fn likeness(&self, other: &Self) -> f32 {
        dot(&self.shape, &other.shape)
    }

    /// For two of one shape: whether they have the same colour, and strokes as bold.
    pub fn has_ink_of(&self, other: &Self) -> bool {
        distance(self.mass, other.mass) < 0.2 * strength(self.mass).max(strength(other.mass))
    }

    /// Whether its ink encloses some ground, as in `0` and `O`. Of a large ring, a patch has only the diagonal arcs.
    pub fn is_hollow(&self) -> bool {
        let is_ink = |[x, y]: [i32; 2]| self.ink[y as usize * SIDE + x as usize] > 0.3;
        let is_enclosed = |&sample: &usize| {
            let [x, y] = [sample % SIDE, sample / SIDE].map(|index| index as i32);
            let meets_ink = |[right, down]: [i32; 2]| {
                let ray = (1..).map(|steps| [x + steps * right, y + steps * down]);
                ray.take_while(|at| at.iter().all(|index| (0..SIDE as i32).contains(index))).any(is_ink)
            };
            let rays = [[[1, 0], [-1, 0], [0, 1], [0, -1]], [[1, 1], [-1, 1], [1, -1], [-1, -1]]];
            !is_ink([x, y]) && rays.into_iter().any(|rays| rays.into_iter().all(meets_ink))
        };
        (0..SAMPLES).filter(is_enclosed).nth(2).is_some()
    }

    /// Its width over its height in a square cell, by the spread of its ink.
    pub fn breadth(&self) -> f32 {
        let spread = |axis: usize| {
            self.shape.iter().enumerate().map(|(sample, ink)| ink * offset(sample)[axis].powi(2)).sum::<f32>()
        };
        (spread(0) / spread(1)).sqrt()
    }

    /// Whether it looks the same upside down.
    pub fn is_symmetric(&self) -> bool {
        self.shape.iter().zip(self.shape.iter().rev()).map(|(a, b)| a * b).sum::<f32>() >= 0.93
    }

    /// Whether it is a disc with a bite out of it, facing any way.
    pub fn is_crescent(&self) -> bool {
        // Signs may hide a moon's tips. One of a moon's usual colour needs less proof.
        let least = if warmth(self.tone) < -40.0 { 0.9 } else { 0.935 };
        // The bite's distance from the middle and its radius, and the area that is left, where the disc's are 1.
        const CRESCENTS: [[f32; 3]; 2] = [[0.6, 0.8, 0.55], [0.5, 0.85, 0.42]];
        let length = |x: f32, y: f32| (x * x + y * y).sqrt();
        let likeness = |[distance, radius, area]: [f32; 3], eighth: u8| {
            let outer = (self.size * SAMPLES as f32 / (area * PI)).sqrt() * STEP;
            let (down, right) = (f32::from(eighth) * TAU / 8.0).sin_cos();
            let depth = |[x, y]: [f32; 2]| {
                let from_bite = length(x - distance * outer * right, y - distance * outer * down);
                (outer - length(x, y)).min(from_bite - radius * outer)
            };
            let ink = Vec::from_iter((0..SAMPLES).map(|sample| (0.5 + depth(offset(sample)) / STEP).clamp(0.0, 1.0)));
            dot(&self.shape, &blurred(&ink, centroid(&ink)))
        };
        !self.is_symmetric()
            && CRESCENTS.into_iter().any(|crescent| (0..8).any(|eighth| likeness(crescent, eighth) > least))
    }

    /// Whether it is an `X`: ink in the middle and on the diagonals, and little on the axes.
    pub fn is_cross(&self) -> bool {
        let reach = self.radius.min(0.24);
        let ink_where = |is_wanted: fn(f32) -> bool| {
            let is_in = |&sample: &usize| {
                let [x, y] = offset(sample).map(f32::abs);
                (0.55 * reach..0.9 * reach).contains(&radius(sample)) && is_wanted(x.min(y) / x.max(y))
            };
            crate::tone::mean((0..SAMPLES).filter(is_in).map(|sample| self.shape[sample]))
        };
        !self.is_hollow() && ink_where(|slope| slope > 0.6) > 1.6 * ink_where(|slope| slope < 0.3)
    }
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    // Summing in eight lanes lets the compiler use vector instructions.
    let mut sums = [0.0_f32; 8];
    for (a, b) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum()
}

/// See [`Glyph::radius`].
fn radius_of(ink: &[f32]) -> f32 {
    let mut reaches = [0.0_f32; 4];
    for sample in (0..SAMPLES).filter(|&sample| ink[sample] > 0.5) {
        let [x, y] = offset(sample);
        let reach = &mut reaches[usize::from(x > 0.0) + 2 * usize::from(y > 0.0)];
        *reach = reach.max(if (0.5..2.0).contains(&(x / y).abs()) { radius(sample) } else { 0.0 });
    }
    median(reaches)
}

fn centroid(ink: &[f32]) -> [f32; 2] {
    let total: f32 = ink.iter().sum();
    [0, 1].map(|axis| ink.iter().enumerate().map(|(sample, ink)| ink * offset(sample)[axis]).sum::<f32>() / total)
}

/// Moves the point `[right, down]` to the middle, and spreads each sample over its neighbours, so that a line which is half a
/// sample off still overlaps itself. The result has a length of 1.
fn blurred(ink: &[f32], [right, down]: [f32; 2]) -> Vec<f32> {
    const REACH: f32 = 1.5;
    // One pass filters down the columns, and transposes for the next.
    let pass = |ink: &[f32], shift: f32| {
        let mut filtered = vec![0.0_f32; SAMPLES];
        for row in 0..SIDE {
            let (place, mut sums) = (row as f32 + shift, [0.0_f32; SIDE]);
            for source in (place - REACH + 1.0).max(0.0) as usize..((place + REACH + 1.0) as usize).min(SIDE) {
                let weight = (REACH - (source as f32 - place).abs()).max(0.0);
                sums.iter_mut().zip(&ink[source * SIDE..]).for_each(|(sum, ink)| *sum += weight * ink);
            }
            (0..SIDE).for_each(|col| filtered[col * SIDE + row] = sums[col]);
        }
        filtered
    };
    let shape = pass(&pass(ink, down / STEP), right / STEP);
    let length = dot(&shape, &shape).sqrt();
    shape.into_iter().map(|ink| ink / length).collect()
}
