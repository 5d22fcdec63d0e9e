//! Tango as it is published: a few givens and a few signs, both in one symmetric pattern, and no sign beside a given.

use std::ops::RangeInclusive;

use triline_core::Pos;
use triline_core::puzzle::{Grid, Sign};

use super::attempt::true_sign;
use crate::Symmetry;
use crate::rng::Rng;

/// How many givens and signs a tidy puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tidy {
    /// The fewest givens, and the most.
    pub givens: (usize, usize),
    /// The fewest signs, and the most.
    pub signs: (usize, usize),
}

impl Tidy {
    /// Ranges round the published 8 givens and 7 signs at 6 × 6, in proportion for other sizes.
    pub fn for_size(width: usize, height: usize) -> Self {
        let scaled = |at_six: usize| at_six.saturating_mul(width).saturating_mul(height).div_ceil(36);
        Self { givens: (scaled(4), scaled(12)), signs: (scaled(4), scaled(10)) }
    }

    /// The style that a user wants, if any. To give a range for either count is to ask for it too.
    pub fn wanted(
        width: usize,
        height: usize,
        is_asked: bool,
        givens: Option<(usize, usize)>,
        signs: Option<(usize, usize)>,
    ) -> Option<Self> {
        let usual = Self::for_size(width, height);
        let tidy = Self { givens: givens.unwrap_or(usual.givens), signs: signs.unwrap_or(usual.signs) };
        (is_asked || givens.or(signs).is_some()).then_some(tidy)
    }

    pub(super) fn ranges(self) -> [RangeInclusive<usize>; 2] {
        [self.givens, self.signs].map(|(fewest, most)| fewest..=most)
    }
}

/// The givens of one attempt, and the signs that it may choose from.
pub(super) struct Layout {
    pub clues: Grid,
    /// In orbits, shuffled.
    pub signs: Vec<Vec<Sign>>,
    /// How many signs to make up to, if fewer would do.
    pub wanted_signs: usize,
}

/// With no symmetry named, it takes any that fits.
pub(super) fn lay_out(tidy: Tidy, named: Symmetry, solution: &Grid, rng: &mut Rng) -> Layout {
    let (width, height) = (solution.width(), solution.height());
    let fitting: Vec<Symmetry> =
        Symmetry::ALL[1..].iter().copied().filter(|symmetry| width == height || !symmetry.needs_square()).collect();
    let symmetry = if named == Symmetry::None { fitting[rng.below(fitting.len())] } else { named };
    let mut pick = |(fewest, most): (usize, usize)| fewest + rng.below(most.saturating_sub(fewest).saturating_add(1));
    let (wanted_givens, wanted_signs) = (pick(tidy.givens), pick(tidy.signs));

    let mut places: Vec<Pos> = solution.positions().collect();
    rng.shuffle(&mut places);
    let mut clues = solution.clone();
    places.iter().for_each(|&at| clues[at] = None);
    let mut givens = 0;
    for &at in &places {
        let orbit = symmetry.orbit(at, width, height);
        if clues[at].is_none() && givens + orbit.len() <= wanted_givens {
            givens += orbit.len();
            orbit.into_iter().for_each(|at| clues[at] = solution[at]);
        }
    }

    let sign = |pair: [Pos; 2]| true_sign(solution, pair);
    let pairs = places.iter().flat_map(|&at| [[at, Pos::new(at.row, at.col + 1)], [at, Pos::new(at.row + 1, at.col)]]);
    let free = pairs.filter(|pair| pair.iter().all(|&at| solution.contains(at) && clues[at].is_none()));
    let orbit_led_by = |pair: [Pos; 2]| {
        let images = std::iter::successors(Some(pair), |pair| Some(pair.map(|at| symmetry.image(at, width, height))));
        let mut orbit: Vec<Sign> = images.take(4).map(sign).collect();
        orbit.sort_unstable();
        orbit.dedup();
        (orbit[0] == sign(pair)).then_some(orbit)
    };
    let mut signs: Vec<Vec<Sign>> = free.filter_map(orbit_led_by).collect();
    rng.shuffle(&mut signs);
    Layout { clues, signs, wanted_signs }
}
