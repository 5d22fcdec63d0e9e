use triline_core::Pos;

use super::traits::{ALWAYS_OPEN, Heuristic, Position};

/// The first open cell in reading order, and the first value.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadingOrder;

impl<V: Copy> Heuristic<V> for ReadingOrder {
    fn choose(&mut self, position: &dyn Position<V>) -> (Pos, V) {
        (position.next_open(Pos::default()).expect(ALWAYS_OPEN), position.values()[0])
    }
}
