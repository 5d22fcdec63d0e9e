//! A [`Model`] without its const parameter, so that the code that only builds tables from it is compiled once.

use super::model::Model;
use crate::bits::Bits;

pub(super) struct ModelView<'a> {
    pub orbits: usize,
    pub groups: Vec<GroupView>,
    /// The words of each set in `blocks`.
    words: usize,
    /// For each pair of orbits, the set of those that it blocks.
    blocks: &'a [u64],
}

pub(super) struct GroupView {
    /// The orbits that put a piece in the group, and those that put two.
    pub members: Vec<usize>,
    pub doubles: Vec<usize>,
    /// The pieces that the group still needs at the start.
    pub room: usize,
    /// The number of lines between the group and the middle of the board.
    pub remoteness: usize,
    /// [`Model::urgency`] with no spare orbit, and with one.
    pub urgency: [usize; 2],
}

impl<'a> ModelView<'a> {
    pub fn of<const N: usize>(model: &'a Model<N>) -> Self {
        let view = |index: usize| GroupView {
            members: members_of(&model.groups[index].members.0).collect(),
            doubles: members_of(&model.groups[index].doubles.0).collect(),
            room: model.root.room(index),
            remoteness: model.groups[index].remoteness,
            urgency: [model.urgency(index, 0), model.urgency(index, 1)],
        };
        let groups = (0..model.groups.len()).map(view).collect();
        Self { orbits: model.orbits.len(), groups, words: N, blocks: model.blocks_as_words() }
    }

    /// The orbits that `one` and `other` block together.
    pub fn blocked_by(&self, one: usize, other: usize) -> impl Iterator<Item = usize> {
        members_of(&self.blocks[(one * self.orbits + other) * self.words..][..self.words])
    }

    /// How many orbits `orbit` blocks, summed over all that it can be paired with.
    pub fn blocking(&self, orbit: usize) -> usize {
        let row = self.orbits * self.words;
        self.blocks[orbit * row..][..row].iter().map(|word| word.count()).sum()
    }
}

fn members_of(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, word)| word.ones().map(move |bit| 64 * index + bit))
}
