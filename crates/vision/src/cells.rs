//! What the cells of a grid were taken for.

use triline_core::puzzle::{Colour, Symbols};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub colour: Option<Colour>,
    /// Whether it looks like a player's move, and not a given.
    pub is_move: bool,
    pub is_doubtful: bool,
}

pub(crate) struct Cells {
    /// In reading order.
    pub all: Vec<Cell>,
    pub symbols: Symbols,
    /// What was taken for white, and for blue.
    pub looks: [&'static str; 2],
}

impl Cells {
    pub fn doubts(&self) -> usize {
        self.all.iter().filter(|cell| cell.is_doubtful).count()
    }
}

/// Puts each item with the first group whose first item it is like. The largest groups come first.
pub(crate) fn groups(
    items: impl IntoIterator<Item = usize>,
    is_like: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<usize>> {
    let mut groups = Vec::<Vec<usize>>::new();
    for item in items {
        match groups.iter_mut().find(|group| is_like(group[0], item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

/// Reads a value that should be near 0 for no, or near `yes`: the answer, and whether it is too close to call.
pub(crate) fn decide(value: f32, yes: f32) -> (bool, bool) {
    (value > 0.5 * yes, (0.38 * yes..0.6 * yes).contains(&value))
}
