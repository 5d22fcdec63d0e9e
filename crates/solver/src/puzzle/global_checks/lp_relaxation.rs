//! The weights for a proof in `excess.rs`, from asking whether the rules could be kept if a cell might be any fraction of
//! blue: the linear relaxation.
//!
//! The fractions slide downhill until no sum is out of its bounds, by projected gradient descent with momentum (FISTA).
//! Where that cannot succeed, how far each sum stays out is its weight.

use std::ops::Range;

use super::excess::{Proof, Rule};
use super::lines::Lines;
use crate::bits::Bits;
use crate::puzzle::ties::Groups;

/// The solver gives up after this many steps, or once it has read the most terms allowed.
const MAX_STEPS: usize = 400;
const MAX_WORK: usize = 4_000_000;
/// Listing the sums costs as much as this many steps.
const STEPS_TO_LIST: usize = 8;
/// Below this weight a sum is as good as kept.
const TOLERANCE: f32 = 1e-3;
/// The heaviest weight of a proof.
const HEAVIEST: f32 = (1 << 20) as f32;
/// A cell is in three threes for each whole line, so a line counts as much as those.
const LINE_STRENGTH: f32 = 3.0;

/// What is left of a rule for the open groups.
struct Sum {
    rule: Rule,
    terms: Range<usize>,
    bounds: [f32; 2],
    /// Its weight for each cell that it is out. A long sum moves fast, and so must push gently.
    stiffness: f32,
    /// Above 0 where it is too large, and below where it is too small.
    weight: f32,
}

/// How blue the leader of an open group is.
struct Fraction {
    value: f32,
    /// Where its momentum carries it.
    ahead: f32,
    /// What it adds to the weighed total.
    slope: f32,
    /// How hard all its sums could push it. A step that is divided by this never overshoots.
    inertia: f32,
}

pub(super) struct LpRelaxation {
    sums: Vec<Sum>,
    /// A fraction's index, and its factor.
    terms: Vec<(u32, f32)>,
    lp_relaxation: Vec<Fraction>,
    /// By leader: its variable's index, and its value after the last check, from which the next goes on.
    indices: Vec<Option<u32>>,
    starts: Vec<f32>,
    /// The terms that have been read.
    pub work: u64,
}

impl LpRelaxation {
    pub fn new(cells: usize) -> Self {
        let (indices, starts) = (vec![None; cells], vec![0.5; cells]);
        Self { sums: Vec::new(), terms: Vec::new(), lp_relaxation: Vec::new(), indices, starts, work: 0 }
    }

    /// Looks for a proof that the relaxation is infeasible. Each group must be all filled or all empty.
    pub fn find_proof<W: Bits>(&mut self, lines: Lines<'_, W>, groups: &Groups) -> Option<Proof> {
        self.sums.clear();
        self.terms.clear();
        self.lp_relaxation.clear();
        self.indices.fill(None);
        Rule::all(lines).for_each(|rule| self.add_sum(rule, lines, groups));
        self.work += (STEPS_TO_LIST * self.terms.len()) as u64;
        let proof = self.descend(lines, groups);
        for (start, index) in self.starts.iter_mut().zip(&self.indices) {
            *start = index.map_or(*start, |index| self.lp_relaxation[index as usize].value);
        }
        proof
    }

    /// Adds nothing if the rule holds however the cells are filled.
    fn add_sum<W: Bits>(&mut self, rule: Rule, lines: Lines<'_, W>, groups: &Groups) {
        let (first, mut known) = (self.terms.len(), 0.0);
        for at in rule.cells() {
            if let Some(is_blue) = lines.is_blue(at) {
                known += f32::from(is_blue);
                continue;
            }
            // A cell that differs from its leader is 1 less the leader's fraction.
            let (leader, differs) = groups.leader_of(at.index(lines.columns.len()));
            known += f32::from(differs);
            let (index, factor) = (self.index_of(leader), if differs { -1.0 } else { 1.0 });
            match self.terms[first..].iter_mut().find(|term| term.0 == index) {
                Some(term) => term.1 += factor,
                None => self.terms.push((index, factor)),
            }
        }
        let (terms, bounds) = (&self.terms[first..], rule.bounds.map(|bound| bound as f32 - known));
        let least: f32 = terms.iter().map(|term| term.1.min(0.0)).sum();
        let most: f32 = terms.iter().map(|term| term.1.max(0.0)).sum();
        if bounds[0] <= least && most <= bounds[1] {
            return self.terms.truncate(first);
        }
        let strength = if rule.cells().len() > 3 { LINE_STRENGTH } else { 1.0 };
        terms.iter().for_each(|&(index, factor)| self.lp_relaxation[index as usize].inertia += strength * factor.abs());
        let stiffness = strength / (most - least).max(1.0);
        self.sums.push(Sum { rule, terms: first..self.terms.len(), bounds, stiffness, weight: 0.0 });
    }

    fn index_of(&mut self, leader: usize) -> u32 {
        *self.indices[leader].get_or_insert_with(|| {
            let value = self.starts[leader];
            self.lp_relaxation.push(Fraction { value, ahead: value, slope: 0.0, inertia: 0.0 });
            self.lp_relaxation.len() as u32 - 1
        })
    }

    fn descend<W: Bits>(&mut self, lines: Lines<'_, W>, groups: &Groups) -> Option<Proof> {
        let mut steps_down = 0.0;
        for _ in 0..MAX_STEPS.min(MAX_WORK / self.terms.len().max(1)) {
            self.work += self.terms.len() as u64;
            let (heaviest, most_total) = self.weigh();
            if heaviest < TOLERANCE {
                break;
            }
            let least_total: f32 = self.lp_relaxation.iter().map(|fraction| fraction.slope.min(0.0)).sum();
            if least_total > most_total {
                let weighed = self.sums.iter().map(|sum| (&sum.rule, (sum.weight / heaviest * HEAVIEST) as i64));
                if let Some(proof) = Proof::of(weighed.filter(|&(_, weight)| weight != 0), lines, groups) {
                    return Some(proof);
                }
            }
            // Momentum grows while the way leads down.
            steps_down = if self.slide(steps_down / (steps_down + 3.0)) { steps_down + 1.0 } else { 0.0 };
        }
        None
    }

    /// Sets the weights and slopes. Returns the heaviest weight, and the most that the rules allow the weighed total.
    fn weigh(&mut self) -> (f32, f32) {
        self.lp_relaxation.iter_mut().for_each(|fraction| fraction.slope = 0.0);
        let (mut heaviest, mut most_total) = (0.0_f32, 0.0);
        for sum in &mut self.sums {
            let terms = &self.terms[sum.terms.clone()];
            let value: f32 =
                terms.iter().map(|&(index, factor)| factor * self.lp_relaxation[index as usize].ahead).sum();
            let nearest = value.max(sum.bounds[0]).min(sum.bounds[1]);
            sum.weight = (value - nearest) * sum.stiffness;
            if sum.weight != 0.0 {
                terms
                    .iter()
                    .for_each(|&(index, factor)| self.lp_relaxation[index as usize].slope += factor * sum.weight);
                heaviest = heaviest.max(sum.weight.abs());
                most_total += sum.weight * nearest;
            }
        }
        (heaviest, most_total)
    }

    /// One step of gradient descent. Returns `false` if momentum has carried the variables uphill.
    fn slide(&mut self, momentum: f32) -> bool {
        let mut rise = 0.0;
        for fraction in &mut self.lp_relaxation {
            let value = (fraction.ahead - fraction.slope / fraction.inertia.max(1.0)).clamp(0.0, 1.0);
            rise += fraction.slope * (value - fraction.value);
            fraction.ahead = value + momentum * (value - fraction.value);
            fraction.value = value;
        }
        rise <= 0.0
    }
}
