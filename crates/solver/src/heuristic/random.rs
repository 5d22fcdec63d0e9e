use triline_core::Pos;

use super::traits::{ALWAYS_OPEN, Heuristic, Position};
use triline_core::Rng;

/// The first open cell from a random place on, and a random value.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// A heuristic whose choices depend only on `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }
}

impl<V: Copy> Heuristic<V> for Random {
    fn choose(&mut self, position: &dyn Position<V>) -> (Pos, V) {
        let from = Pos::new(self.0.below(position.height()), self.0.below(position.width()));
        let at = position.next_open(from).or_else(|| position.next_open(Pos::default())).expect(ALWAYS_OPEN);
        (at, position.values()[self.0.below(2)])
    }
}
