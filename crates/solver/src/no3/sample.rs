//! A random sample of a count's search tree, from which its cost can be estimated.
//!
//! Knuth's estimator follows one random path down the tree, and multiplies the numbers of children on the way to
//! estimate the width of each level. Here a population of paths goes down together and is resampled at each level, which
//! has the same mean and far less variance (Rubinstein's stochastic enumeration). The sample is the population of the
//! first level whose subtrees are small enough to search in full.

use std::cmp::Reverse;

use super::model::{Model, Node};
use super::subtrees::Subtree;
use crate::Stopped;
use crate::control::Budget;
use triline_core::Rng;

/// The paths that go down together.
const POPULATION: usize = 2048;
/// The most positions in a sampled subtree, on average. It then takes a few milliseconds to search.
const MAX_SUBTREE_SIZE: f64 = 8000.0;

/// How far [`Counter::sample`](super::Counter::sample) has come. The count takes about `subtrees / searched` times as
/// long as the searching has so far.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TreeSample {
    /// The tasks of the count, or of its shard.
    pub tasks: u64,
    /// How many levels below the tasks the sampled subtrees start. At 0 they are the tasks themselves.
    pub depth: usize,
    /// The estimated number of subtrees at that depth.
    pub subtrees: f64,
    /// The sampled subtrees that have been searched.
    pub searched: u64,
}

/// One level of the tree: a uniform sample of its positions in random order, and their estimated number.
pub(super) struct Level<const N: usize> {
    pub sample: Vec<Subtree<N>>,
    pub width: f64,
}

/// The depth and the sample of the first level whose subtrees are small. `tasks` are in random order.
pub(super) fn first_small_level<const N: usize>(
    models: &[Model<N>],
    tasks: Vec<Subtree<N>>,
    budget: &Budget,
) -> Result<(usize, Level<N>), Stopped> {
    let blocking = Vec::from_iter(
        models.iter().map(|model| Vec::from_iter((0..model.orbits.len()).map(|orbit| model.blocking(orbit)))),
    );
    let (mut levels, mut rng) = (vec![Level { width: tasks.len() as f64, sample: tasks }], Rng::new(0));
    while let Some(level) = levels.last().filter(|level| !level.sample.is_empty()) {
        let parents = &level.sample[..level.sample.len().min(POPULATION)];
        let mut children = Vec::new();
        for parent in parents {
            budget.check()?;
            let nodes = live_children(&models[parent.model], &blocking[parent.model], parent.node);
            children.extend(nodes.map(|node| Subtree { node, ..*parent }));
        }
        let width = level.width * children.len() as f64 / parents.len() as f64;
        rng.shuffle(&mut children);
        children.truncate(POPULATION);
        children.shrink_to_fit();
        levels.push(Level { sample: children, width });
    }
    let size_from = |depth: usize| levels[depth..].iter().map(|level| level.width).sum::<f64>();
    let depth =
        (0..levels.len()).find(|&depth| size_from(depth) <= MAX_SUBTREE_SIZE * levels[depth].width).unwrap_or(0);
    Ok((depth, levels.swap_remove(depth)))
}

/// The children that are no dead end at once. As in the fast search, the orbit with the most `blocking` goes first, for
/// the order changes the size of the tree.
fn live_children<const N: usize>(
    model: &Model<N>,
    blocking: &[usize],
    mut node: Node<N>,
) -> impl Iterator<Item = Node<N>> {
    let group = model.most_urgent(&node, |_, _| {}).filter(|_| node.unfilled != 0);
    let mut choices = Vec::from_iter(
        group.into_iter().flat_map(|group| Vec::from_iter((node.open & model.groups[group].members).iter())),
    );
    choices.sort_by_cached_key(|&orbit| Reverse(blocking[orbit]));
    let place = move |orbit: usize| {
        let child = model.place(&node, orbit);
        node.open.remove(orbit);
        child
    };
    choices.into_iter().map(place).filter(|child| model.most_urgent(child, |_, _| {}).is_some())
}
