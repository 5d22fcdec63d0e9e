//! Tango as it is published: a few givens and a few signs, both in one symmetric pattern, and no sign beside a given.

use std::ops::RangeInclusive;

use triline_core::Pos;
use triline_core::puzzle::{Grid, Relation, Sign};

use super::recipe::Recipe;
use crate::Symmetry;
use triline_core::Rng;

/// How many givens and signs a tidy puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tidy {
    /// The fewest givens, and the most.
    pub givens: (usize, usize),
    /// The fewest signs, and the most.
    pub signs: (usize, usize),
}

impl Tidy {
    /// The counts that `recipe` asks for, if it is tidy. The defaults lie round the published 8 givens and 7 signs at 6 × 6.
    pub fn of(recipe: &Recipe) -> Option<Self> {
        let scaled = |at_six: usize| (at_six * recipe.width * recipe.height).div_ceil(36);
        recipe.is_tidy().then(|| Self {
            givens: recipe.givens.unwrap_or((scaled(4), scaled(12))),
            signs: recipe.sign_count.unwrap_or((scaled(4), scaled(10))),
        })
    }

    pub(super) fn ranges(self) -> [RangeInclusive<usize>; 2] {
        [self.givens, self.signs].map(|(fewest, most)| fewest..=most)
    }
}

/// The givens of one attempt, and the signs that it may choose from.
pub(super) struct TidyPattern {
    pub clues: Grid,
    /// In orbits, shuffled.
    pub signs: Vec<Vec<Sign>>,
    /// How many signs to make up to, if fewer would do.
    pub wanted_signs: usize,
}

/// Chooses the givens of `solution` in the symmetry `named`. If none is named, it takes any that fits.
pub(super) fn lay_out(tidy: Tidy, named: Symmetry, solution: &Grid, rng: &mut Rng) -> TidyPattern {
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
    TidyPattern { clues, signs, wanted_signs }
}

pub(super) fn true_sign(solution: &Grid, [a, b]: [Pos; 2]) -> Sign {
    let relation = if solution[a] == solution[b] { Relation::Same } else { Relation::Different };
    Sign::new(a, relation, b).expect("the cells are neighbours")
}
