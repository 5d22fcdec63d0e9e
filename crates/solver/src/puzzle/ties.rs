//! What signs say about cells: they tie them into *groups*, in which one cell decides all.

use triline_core::Pos;
use triline_core::puzzle::{Grid, Relation, Sign};

/// Two neighbours that decide each other.
pub(crate) type Tie = (Pos, Relation, Pos);

/// The sign itself, and then what follows from it: an equal pair differs from the cells at its ends.
pub(crate) fn ties_of(sign: Sign, grid: &Grid) -> impl Iterator<Item = Tie> {
    let [a, b] = sign.cells();
    let beyond = |(end, from): (Pos, Pos)| {
        let at = Pos::new((2 * end.row).wrapping_sub(from.row), (2 * end.col).wrapping_sub(from.col));
        (sign.relation() == Relation::Same && grid.contains(at)).then_some((end, Relation::Different, at))
    };
    [Some((a, sign.relation(), b)), beyond((a, b)), beyond((b, a))].into_iter().flatten()
}

/// A union-find forest. Cells are numbered row by row.
pub(crate) struct Groups {
    /// Each cell's parent, and whether it differs from that. A leader is its own parent.
    parents: Vec<(usize, bool)>,
    sizes: Vec<usize>,
    /// Whether some ring of ties makes a cell differ from itself. The last of those ties is then left out.
    pub is_contradictory: bool,
}

impl Groups {
    pub fn new(width: usize, height: usize, ties: &[Tie]) -> Self {
        let parents = Vec::from_iter((0..width * height).map(|cell| (cell, false)));
        let mut groups = Self { sizes: vec![1; parents.len()], parents, is_contradictory: false };
        for &(one, relation, other) in ties {
            groups.join(one.index(width), other.index(width), relation == Relation::Different);
        }
        groups
    }

    /// The leader of a cell's group, and whether the cell differs from it.
    #[inline]
    pub fn leader_of(&self, mut cell: usize) -> (usize, bool) {
        let mut differs = false;
        while self.parents[cell].0 != cell {
            differs ^= self.parents[cell].1;
            cell = self.parents[cell].0;
        }
        (cell, differs)
    }

    /// The smaller group goes under the larger, so that the way to a leader stays short.
    fn join(&mut self, one: usize, other: usize, differ: bool) {
        let [(one, one_differs), (other, other_differs)] = [one, other].map(|cell| self.leader_of(cell));
        let leaders_differ = differ ^ one_differs ^ other_differs;
        let (small, large) = if self.sizes[one] < self.sizes[other] { (one, other) } else { (other, one) };
        if small == large {
            self.is_contradictory |= leaders_differ;
        } else {
            self.parents[small] = (large, leaders_differ);
            self.sizes[large] += self.sizes[small];
        }
    }
}
