//! The tree of a model's full boards, cut into subtrees that can be searched apart.

use std::collections::VecDeque;

use triline_core::Pos;

use super::model::{Model, Node, images};
use super::set::Set;
use crate::Stopped;
use crate::control::Budget;

#[derive(Clone, Copy)]
pub(super) struct Subtree<const N: usize> {
    /// An index into the models that are searched together.
    pub model: usize,
    pub node: Node<N>,
    /// Each full board under `node` stands for its images under these symmetries, a bit for each of [`images`].
    pub images: u8,
}

impl<const N: usize> Subtree<N> {
    pub fn whole(index: usize, model: &Model<N>) -> Self {
        Self { model: index, node: model.root, images: 1 }
    }
}

/// For each of the square's symmetries that takes orbits to orbits, its number and where it takes each.
fn permutations<const N: usize>(model: &Model<N>) -> Vec<(usize, Vec<usize>)> {
    let permutation = |symmetry: usize| {
        let image_of = |orbit: &Vec<Pos>| {
            let mut targets = orbit.iter().map(|&at| model.orbit_of(images(at, model.size)[symmetry]));
            let first = targets.next()??;
            (targets.all(|target| target == Some(first)) && model.orbits[first].len() == orbit.len()).then_some(first)
        };
        Some((symmetry, model.orbits.iter().map(image_of).collect::<Option<_>>()?))
    };
    (0..8).filter_map(permutation).collect()
}

/// Subtrees that hold one image of nearly every full board, for a model of an empty board. That cuts the work up to
/// eightfold.
///
/// Each orbit of `row` has a class of images. For the first class that holds any piece, one of each set of like patterns
/// is searched.
pub(super) fn openings<const N: usize>(model: &Model<N>, row: usize) -> VecDeque<Subtree<N>> {
    let permutations = permutations(model);
    let mut openings = VecDeque::new();
    let mut rest = model.root;
    let middle = model.size.div_ceil(2);
    for col in (0..middle).rev().chain(middle..model.size) {
        let Some(orbit) = model.orbit_of(Pos::new(row, col)).filter(|&orbit| rest.open.contains(orbit)) else {
            continue;
        };
        let class: Set<N> = permutations.iter().map(|(_, permutation)| permutation[orbit]).collect();
        for subset in 1..1_u64 << class.len() {
            let members = class.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
            let pattern: Vec<usize> = members.map(|(_, orbit)| orbit).collect();
            let turned = |permutation: &[usize]| pattern.iter().map(|&orbit| permutation[orbit]).collect::<Set<N>>().0;
            let mut likes: Vec<_> = permutations.iter().map(|(symmetry, to)| (turned(to), *symmetry)).collect();
            likes.sort_unstable();
            likes.dedup_by_key(|(like, _)| *like);
            let place = |node: Node<N>, &orbit: &usize| node.open.contains(orbit).then(|| model.place(&node, orbit));
            // Symmetry 0 leaves the pattern as it is.
            if let Some(node) = pattern.iter().try_fold(rest, place).filter(|_| likes[0].1 == 0) {
                let images = likes.iter().map(|(_, symmetry)| 1 << symmetry).sum();
                openings.push_back(Subtree { model: 0, node: Node { open: node.open - class, ..node }, images });
            }
        }
        rest.open = rest.open - class;
    }
    openings
}

/// The same full boards, from subtrees that each hold a pair on the main diagonal.
///
/// With a near quarter turn every full board has one such pair. It blocks as much as four pieces do elsewhere, so a beam
/// would fill with the positions that have put it off.
pub(super) fn with_diagonal<const N: usize>(model: &Model<N>, subtrees: VecDeque<Subtree<N>>) -> VecDeque<Subtree<N>> {
    let diagonal: Set<N> = (0..model.size).filter_map(|line| model.orbit_of(Pos::new(line, line))).collect();
    let mut holding = VecDeque::new();
    for subtree in subtrees {
        if (subtree.node.placed & diagonal).is_empty() {
            let place = |orbit: usize| Subtree { node: model.place(&subtree.node, orbit), ..subtree };
            holding.extend((subtree.node.open & diagonal).iter().map(place));
        } else {
            holding.push_back(subtree);
        }
    }
    holding
}

/// Splits subtrees, breadth first, until there are `enough`. `choose` names the group to branch on, unless the position
/// is a dead end.
pub(super) fn split<const N: usize>(
    models: &[Model<N>],
    mut queue: VecDeque<Subtree<N>>,
    enough: usize,
    choose: impl Fn(&Model<N>, &Node<N>) -> Option<usize>,
    budget: &Budget,
) -> Result<Vec<Subtree<N>>, Stopped> {
    let mut subtrees = Vec::new();
    while subtrees.len() + queue.len() < enough
        && let Some(subtree) = queue.pop_front()
    {
        budget.check()?;
        let model = &models[subtree.model];
        if subtree.node.unfilled == 0 {
            subtrees.push(subtree);
        } else if let Some(group) = choose(model, &subtree.node) {
            model.branch(&subtree.node, group, |_, node| queue.push_back(Subtree { node, ..subtree }));
        }
    }
    subtrees.extend(queue);
    Ok(subtrees)
}
