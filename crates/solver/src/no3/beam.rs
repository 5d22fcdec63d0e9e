//! Finding one full board by beam search.
//!
//! Nearly all of a depth-first search is spent under positions that have few squares left and no real hope. A beam
//! keeps, at each number of pieces, only the positions with the most ways left to fill their rows and columns.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::model::{Model, Node};
use super::set::Set;
use crate::Stopped;
use crate::bits::Bits;
use crate::control::Budget;
use crate::rng::Rng;

/// The most memory for one beam.
const MOST_BYTES: usize = 96 << 20;
/// Scores are logarithms in fixed point, so that every platform ranks alike.
const UNIT: f64 = 256.0;
/// The weights of [`Beam::new`]. Half or twice these values do about as well.
const CROWDING_PAY: f64 = 25.0;
const BLOCKING_COST: f64 = 9.0;
/// A group with at most this many choices is filled out of its turn.
const URGENT: usize = 3;

pub(super) struct Pass<const N: usize> {
    /// A full board, or else the furthest position reached.
    pub furthest: Node<N>,
    /// Whether nothing was dropped, so that there is no full board unless this is one.
    pub is_exhaustive: bool,
    pub nodes: u64,
    pub dead_ends: u64,
}

#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    node: Node<N>,
    score: i32,
    /// The part of the score that comes from where the pieces stand.
    standing: i32,
    group: u8,
}

pub(super) struct Beam<'a, const N: usize> {
    model: &'a Model<N>,
    /// By a group's room and its open orbits: the ways to fill it.
    ways: [[i32; 128]; 4],
    /// For each orbit, what is added to the score of a position that holds it.
    merits: Vec<i32>,
    /// The groups from the most crowded, if they are to be filled in that order.
    order: Vec<usize>,
}

impl<'a, const N: usize> Beam<'a, N> {
    /// The middle rows and columns are crowded by lines, and a beam that is left to itself puts them off until they
    /// cannot be filled. So either it fills them first, or it is paid for doing so; which works depends on whether
    /// rows and columns are separate groups. Within its groups, an orbit that blocks less is the better one.
    pub fn new(model: &'a Model<N>) -> Self {
        let ways = std::array::from_fn(|room| {
            std::array::from_fn(|open| {
                let ways = if room == 2 { open * open.saturating_sub(1) / 2 } else { open };
                (UNIT * (ways as f64).max(0.5).ln()).round() as i32
            })
        });
        let reach = |orbit: usize| model.blocks(orbit).iter().map(Set::len).sum::<usize>() as f64;
        let reaches: Vec<f64> = (0..model.orbits.len()).map(reach).collect();
        let mean = reaches.iter().sum::<f64>() / reaches.len() as f64;
        let excess = |orbit: usize| reaches[orbit] / mean - 1.0;
        let crowding: Vec<f64> = model
            .groups
            .iter()
            .map(|group| group.members.iter().map(excess).sum::<f64>() / group.members.len() as f64)
            .collect();
        let is_ordered = model.groups.iter().any(|group| group.lines.contains(&0));
        let merit = |orbit: usize| {
            let of_groups: f64 =
                model.feeds[orbit].iter().flat_map(|groups| groups.ones()).map(|group| crowding[group]).sum();
            let pay = if is_ordered { 0.0 } else { CROWDING_PAY * of_groups };
            (UNIT * (pay - BLOCKING_COST * (excess(orbit) - of_groups))).round() as i32
        };
        let mut order: Vec<usize> = (0..crowding.len()).filter(|_| is_ordered).collect();
        order.sort_by(|&a, &b| crowding[b].total_cmp(&crowding[a]));
        Self { model, ways, merits: (0..reaches.len()).map(merit).collect(), order }
    }

    /// Pass `number` of a series. Later passes are wider, and each leans at random towards other squares.
    pub fn pass(&self, seed: u64, number: u64, budget: &Budget, unwanted: &AtomicBool) -> Result<Pass<N>, Stopped> {
        let most = MOST_BYTES / (3 * size_of::<Entry<N>>());
        let width = (0..number.min(200)).fold(32, |width, _| most.min(width + width / 4));
        let mut rng = Rng::stream(seed, number);
        // Passes of one width would keep meeting the same positions, so the widest lean further.
        let lean = UNIT as usize * if width == most { 1 + rng.below(8) } else { 1 };
        let leanings: Vec<i32> = self.merits.iter().map(|merit| merit + rng.below(lean) as i32).collect();
        sweep(self, width, &leanings, &mut || {
            if unwanted.load(Relaxed) { Err(Stopped::Interrupted) } else { budget.spend(1024) }
        })
    }

    #[inline(always)]
    fn next_group(&self, Entry { node, group, .. }: &Entry<N>) -> usize {
        let tightest = usize::from(*group);
        let is_urgent = (node.open & self.model.groups[tightest].members).len() < node.room(tightest) + URGENT;
        self.order
            .iter()
            .copied()
            .find(|&group| is_urgent || node.hungry.has(group))
            .filter(|_| !is_urgent)
            .unwrap_or(tightest)
    }

    #[inline(always)]
    fn judge(&self, node: Node<N>, standing: i32) -> Option<Entry<N>> {
        let mut score = standing;
        let group = self.model.tightest(&node, |room, open| score += self.ways[room % 4][open % 128])?;
        Some(Entry { node, score, standing, group: group as u8 })
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn sweep<const N: usize>(
    beam: &Beam<'_, N>,
    width: usize,
    leanings: &[i32],
    tick: &mut dyn FnMut() -> Result<(), Stopped>,
) -> Result<Pass<N>, Stopped> {
    let mut pass = Pass { furthest: beam.model.root, is_exhaustive: true, nodes: 0, dead_ends: 0 };
    let mut layer: Vec<Entry<N>> = beam.judge(beam.model.root, 0).into_iter().collect();
    let (mut next, mut scores) = (Vec::new(), Vec::new());
    while let Some(first) = layer.first() {
        pass.furthest = first.node;
        let mut bar = i32::MIN;
        for (index, entry) in layer.iter().enumerate() {
            if entry.node.hungry == 0 {
                return Ok(Pass { furthest: entry.node, ..pass });
            }
            if index % 1024 == 0 {
                tick()?;
            }
            beam.model.branch(
                &entry.node,
                beam.next_group(entry),
                #[inline(always)]
                |orbit, child| {
                    pass.nodes += 1;
                    match beam.judge(child, entry.standing + leanings[orbit]) {
                        Some(child) if child.score > bar => next.push(child),
                        Some(_) => {}
                        None => pass.dead_ends += 1,
                    }
                },
            );
            if next.len() >= 2 * width || (index + 1 == layer.len() && next.len() > width) {
                bar = keep_best(&mut next, width, &mut scores);
                pass.is_exhaustive = false;
            }
        }
        std::mem::swap(&mut layer, &mut next);
        next.clear();
    }
    Ok(pass)
}

/// Keeps the best `width` in their order, whatever the library's selection does with ties. Returns the lowest score.
fn keep_best<const N: usize>(entries: &mut Vec<Entry<N>>, width: usize, scores: &mut Vec<i32>) -> i32 {
    scores.clear();
    scores.extend(entries.iter().map(|entry| entry.score));
    let bar = *scores.select_nth_unstable(entries.len() - width).1;
    let mut ties = width - scores.iter().filter(|&&score| score > bar).count();
    let mut kept = 0;
    for index in 0..entries.len() {
        let entry = entries[index];
        let is_tie = entry.score == bar && ties > 0;
        entries[kept] = entry;
        ties -= usize::from(is_tie);
        kept += usize::from(entry.score > bar || is_tie);
    }
    entries.truncate(kept);
    bar
}
