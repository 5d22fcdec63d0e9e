//! The square round the middle of a line, and how well it matches a drawn `=` or `×`.

use triline_core::puzzle::Relation;

use crate::edges::{ALONG, Edge, STEP, Strip, from_middle, is_in_symbol};
use crate::raster::Raster;
use crate::tone::mean;

/// The samples on a side of a window, and of one quadrant.
pub(crate) const SIDE: usize = 24;
const HALF: usize = SIDE / 2;
/// Half the widths of the signs that are tried, in samples.
const REACHES: [f32; 8] = [2.5, 3.0, 3.6, 4.3, 5.1, 6.1, 7.2, 8.5];

/// In samples from the middle.
#[inline]
pub(crate) fn offset(sample: usize) -> [f32; 2] {
    [sample % SIDE, sample / SIDE].map(|index| from_middle(index, SIDE))
}

pub(crate) struct Window {
    /// Brightness, in reading order. The two cells' symbols are painted over with `bare`.
    pub seen: Vec<f32>,
    /// What would be there with no sign, to judge by the same line further along.
    pub bare: Vec<f32>,
    /// The axis that the line cuts.
    pub axis: usize,
}

impl Window {
    /// The window `shift` samples from the middle of an edge. `radii` are those of the two cells' symbols.
    pub fn new(raster: &Raster<'_>, edge: &Edge, cell_side: f32, radii: [f32; 2], shift: [f32; 2]) -> Self {
        let centre = [0, 1].map(|axis| edge.centre[axis] + shift[axis] * STEP * cell_side);
        let (strip, axis) = (Strip::new(raster, centre, edge.axis, cell_side, SIDE), edge.axis);
        let sample = |sample: usize| {
            let (index, at) = ([sample % SIDE, sample / SIDE], offset(sample));
            let (row, col) = (index[1 - axis] + (ALONG - SIDE) / 2, index[axis]);
            let seen = strip.greys[row * SIDE + col];
            let bare = seen - strip.ink(row, col);
            (
                if is_in_symbol(at[1 - axis] + shift[1 - axis], at[axis] + shift[axis], radii) { bare } else { seen },
                bare,
            )
        };
        let (seen, bare) = (0..SIDE * SIDE).map(sample).unzip();
        Self { seen, bare, axis }
    }

    pub fn ink(&self) -> Vec<f32> {
        self.seen.iter().zip(&self.bare).map(|(seen, bare)| seen - bare).collect()
    }

    /// How far the middle of its bold ink is from its own, to the right and down, in samples. Text is seldom centred
    /// exactly.
    pub fn centre_of_ink(&self) -> [f32; 2] {
        const MAX_SHIFT: f32 = 4.0;
        let ink = self.ink();
        [[1, SIDE], [SIDE, 1]].map(|[step, other_step]| {
            let boldest =
                |index: usize| (0..SIDE).map(|line| ink[line * other_step + index * step].abs()).fold(0.0, f32::max);
            let profile: [f32; SIDE] = std::array::from_fn(boldest);
            let half = profile.into_iter().fold(0.0, f32::max) / 2.0;
            // The distance from one end at which the profile first reaches half its height, between two samples.
            let rise = |at: &dyn Fn(usize) -> f32| match (0..SIDE).find(|&index| at(index) >= half) {
                None | Some(0) => 0.0,
                Some(index) => index as f32 - (at(index) - half) / (at(index) - at(index - 1)),
            };
            ((rise(&|index| profile[index]) - rise(&|index| profile[SIDE - 1 - index])) / 2.0)
                .clamp(-MAX_SHIFT, MAX_SHIFT)
        })
    }

    /// The best match for each relation. An `=` between two rows may stand upright.
    pub fn matches<'a>(&self, templates: &'a [Template]) -> [Match<'a>; 2] {
        // A sign on a badge shows best as it is seen, and one that is drawn over the line, as its difference from that.
        let folded = [Quadrant::of(&self.seen), Quadrant::of(&self.ink())];
        [Relation::Same, Relation::Different].map(|relation| {
            let may_stand = relation == Relation::Same && self.axis == 1;
            let own = templates.iter().filter(|template| template.relation == relation);
            let all = own.flat_map(|template| {
                // The two sides of any small upright stroke would match an upright `=` of its size.
                let turns = if may_stand && template.reach > 4.0 { &[false, true][..] } else { &[false] };
                folded.iter().flat_map(move |quadrant| turns.iter().map(move |&turn| template.compare(quadrant, turn)))
            });
            all.max_by(|a, b| a.correlation.total_cmp(&b.correlation)).expect("there are templates")
        })
    }

    /// The share of its variance within `radius` of the middle that is symmetric about both axes.
    pub fn symmetry(&self, radius: f32) -> f32 {
        let share = |Quadrant(folded): Quadrant| {
            let is_near = |&sample: &usize| ((sample % HALF).pow(2) + (sample / HALF).pow(2)) as f32 <= radius * radius;
            let near = || (0..HALF * HALF).filter(is_near).map(|sample| folded[sample]);
            let level = 4.0 * mean(near().map(|[sum, _]| sum / 4.0)).powi(2);
            mean(near().map(|[sum, _]| sum * sum / 4.0 - level))
                / mean(near().map(|[_, squares]| squares - level)).max(1.0)
        };
        share(Quadrant::of(&self.seen)).max(share(Quadrant::of(&self.ink())))
    }

    /// The correlation of its middle with that of `other`, turned by half a turn if `is_turned`, at the best of some shifts.
    pub fn likeness(&self, other: &Self, is_turned: bool) -> f32 {
        let core = Vec::from_iter((0..SIDE * SIDE).filter(|&sample| offset(sample).iter().all(|at| at.abs() < 5.0)));
        let centred = |grey: &dyn Fn(usize) -> f32| {
            let level = mean(core.iter().map(|&sample| grey(sample)));
            Vec::from_iter(core.iter().map(|&sample| grey(sample) - level))
        };
        let dot = |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
        let own = centred(&|sample| self.seen[sample]);
        let correlation = |shift: usize| {
            let turned = |sample: usize| if is_turned { SIDE * SIDE - 1 - sample } else { sample };
            let other = centred(&|sample| other.seen[turned(sample + shift % 5 + shift / 5 * SIDE - 2 - 2 * SIDE)]);
            dot(&own, &other) / (dot(&own, &own) * dot(&other, &other)).sqrt().max(1.0)
        };
        (0..25).map(correlation).fold(0.0, f32::max)
    }

    /// The median ink on the line just beyond a small glyph. It is large on a badge.
    pub fn backing(&self) -> f32 {
        let is_beyond = |&sample: &usize| {
            let at = offset(sample).map(f32::abs);
            at[self.axis] < 4.0 && (5.0..7.0).contains(&at[1 - self.axis])
        };
        crate::tone::median((0..SIDE * SIDE).filter(is_beyond).map(|sample| self.seen[sample] - self.bare[sample]))
    }
}

/// A window folded along both axes: for each sample of one quadrant, the sum of its four mirror images, and of their
/// squares. The templates are symmetric, so this is all that a correlation needs.
struct Quadrant([[f32; 2]; HALF * HALF]);

impl Quadrant {
    fn of(values: &[f32]) -> Self {
        Self(std::array::from_fn(|sample| {
            let [cols, rows] = [sample % HALF, sample / HALF].map(|index| [HALF + index, HALF - 1 - index]);
            let four = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, col)| values[rows[row] * SIDE + cols[col]]);
            [four.iter().sum(), four.iter().map(|value| value * value).sum()]
        }))
    }
}

/// One quadrant of a sign as it might be drawn.
pub(crate) struct Template {
    pub relation: Relation,
    /// In samples: half its width, half the distance between the strokes of an `=`, and half a stroke's width.
    pub reach: f32,
    gap: f32,
    stroke: f32,
    /// Its ink at the column and row of each sample near it, less the mean, at a length of 1.
    ink: Vec<([u8; 2], f32)>,
    /// Whether the picture has the pixels to show its strokes apart. If not, it is a smudge that either sign may make.
    pub is_resolved: bool,
    /// The length that `ink` had.
    length: f32,
}

/// How well a template fits a window.
#[derive(Clone, Copy)]
pub(crate) struct Match<'a> {
    pub template: &'a Template,
    pub is_upright: bool,
    /// From 0 to 1.
    pub correlation: f32,
    /// How much lighter than their backing the strokes are. It is below 0 for dark ink.
    pub contrast: f32,
}

impl Template {
    /// Of each size, with thin strokes and bold ones. `pixel` is the width of a pixel in samples, and blurs them.
    pub fn all(pixel: f32) -> Vec<Self> {
        let ways = [(Relation::Same, 0.33), (Relation::Same, 0.48), (Relation::Different, 0.0)];
        let blur = pixel.max(1.0);
        let of_reach = |reach: f32| {
            ways.map(|(relation, gap)| {
                [0.1, 0.22].map(|stroke| Self::new(relation, [reach, gap * reach, stroke * reach], blur))
            })
        };
        REACHES.into_iter().flat_map(of_reach).flatten().collect()
    }

    fn new(relation: Relation, [reach, gap, stroke]: [f32; 3], blur: f32) -> Self {
        let is_resolved = if relation == Relation::Same { gap >= 0.7 * blur } else { reach >= 1.5 * blur };
        let mut template = Self { is_resolved, relation, reach, gap, stroke, ink: Vec::new(), length: 0.0 };
        let near = (1.25 * reach + 0.6).min(HALF as f32);
        // The strokes of an `=` must be seen to end, or the two sides of a line would match them.
        let wide = if relation == Relation::Same { near.max(reach + 2.8).min(HALF as f32) } else { near };
        for [col, row] in (0..near.ceil() as u8).flat_map(|row| (0..wide.ceil() as u8).map(move |col| [col, row])) {
            let [x, y] = [col, row].map(|index| f32::from(index) + 0.5);
            if (x / wide).powi(2) + (y / near).powi(2) <= 1.0 {
                template
                    .ink
                    .push(([col, row], (0.5 - template.distance([x, y], false) / (1.4 * blur)).clamp(0.0, 1.0)));
            }
        }
        let level = mean(template.ink.iter().map(|pair| pair.1));
        template.length = template.ink.iter().map(|pair| (pair.1 - level).powi(2)).sum::<f32>().sqrt();
        template.ink.iter_mut().for_each(|pair| pair.1 = (pair.1 - level) / template.length);
        template
    }

    /// How far a point is outside its strokes, in samples. It is below 0 inside one.
    pub fn distance(&self, [x, y]: [f32; 2], is_upright: bool) -> f32 {
        let (x, y) = if is_upright { (y.abs(), x.abs()) } else { (x.abs(), y.abs()) };
        let (beside, past_end) = match self.relation {
            Relation::Same => ((y - self.gap).abs(), x - self.reach),
            Relation::Different => ((x - y).abs() / 2_f32.sqrt(), (x + y) / 2_f32.sqrt() - 1.25 * self.reach),
        };
        (beside - self.stroke).max(past_end)
    }

    fn compare(&self, Quadrant(folded): &Quadrant, is_upright: bool) -> Match<'_> {
        let (mut product, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for &(at, ink) in &self.ink {
            let [col, row] = if is_upright { [at[1], at[0]] } else { at }.map(usize::from);
            let [own_sum, own_squares] = folded[row * HALF + col];
            (product, sum, squares) = (product + ink * own_sum, sum + own_sum, squares + own_squares);
        }
        let deviation = (squares - sum * sum / (4 * self.ink.len()) as f32).max(1.0).sqrt();
        let correlation = product.abs() / (2.0 * deviation);
        Match { template: self, is_upright, correlation, contrast: product / (4.0 * self.length) }
    }
}
