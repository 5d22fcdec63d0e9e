//! The one source of random numbers. It is written out here because stored seeds depend on its every bit.

/// The generator xoshiro256++, seeded by SplitMix64. A seed gives the same numbers on every platform and in every release.
///
/// ```
/// use triline_core::Rng;
///
/// assert_eq!(Rng::new(7).below(100), Rng::new(7).below(100));
/// ```
#[derive(Clone, Debug)]
pub struct Rng([u64; 4]);

impl Rng {
    /// The sequence for `seed`.
    pub fn new(mut seed: u64) -> Self {
        Self([(); 4].map(|()| {
            seed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
            let mixed = (seed ^ seed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            mixed ^ mixed >> 31
        }))
    }

    /// Sequence number `index` of many unrelated ones for `seed`.
    pub fn stream(seed: u64, index: u64) -> Self {
        Self::new(Self::new(seed).bits().wrapping_add(index))
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number below `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number below `bound`, from the low bits where [`Rng::below`] uses the high ones. The judge's seeds depend on it.
    ///
    /// # Panics
    ///
    /// If `bound` is 0.
    pub fn remainder(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    /// A random one of `items`, or `None` if there are none.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items.swap_remove(self.remainder(items.len())))
    }

    /// Puts `items` in random order, by the method of Fisher and Yates.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
