//! [`Lanes`] for any processor: four lanes in each of four 64-bit words, a technique known as SWAR.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{LANES, Lanes};

/// The lowest bit of each lane of a word, and the highest.
const LOW: u64 = 0x0001_0001_0001_0001;
const HIGH: u64 = LOW << 15;

#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 4]);

impl Portable {
    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self(from_fn(|word| change(self.0[word])))
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|word| join(self.0[word], other.0[word])))
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )+};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Lanes for Portable {
    #[inline(always)]
    fn pack(lanes: [u16; LANES]) -> Self {
        Self(from_fn(|word| (0..4).fold(0, |bits, lane| bits | u64::from(lanes[4 * word + lane]) << (16 * lane))))
    }

    #[inline(always)]
    fn unpack(self) -> [u16; LANES] {
        from_fn(|lane| (self.0[lane / 4] >> (16 * (lane % 4))) as u16)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) != 0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |one, other| one & !other)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // The sum carries into a lane's highest bit if any lower bit differs.
        (self ^ other).map(|differing| ((!(((differing & !HIGH) + !HIGH) | differing) & HIGH) >> 15) * 0xFFFF)
    }

    #[inline(always)]
    fn up<const BY: i32>(self) -> Self {
        self.map(|word| word << BY & (LOW * u64::from(u16::MAX << BY)))
    }

    #[inline(always)]
    fn down<const BY: i32>(self) -> Self {
        self.map(|word| word >> BY & (LOW * u64::from(u16::MAX >> BY)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // Each lane borrows from its own highest bit, which is set for that purpose and then corrected.
        self.zip(other, |one, other| ((one | HIGH) - (other & !HIGH)) ^ ((one ^ !other) & HIGH))
    }

    #[inline(always)]
    fn counts(self) -> Self {
        let add_neighbours = |word: u64, width: u32, mask: u64| (word & (LOW * mask)) + (word >> width & (LOW * mask));
        self.map(|word| {
            let in_pairs = add_neighbours(word, 1, 0x5555);
            let in_nibbles = add_neighbours(in_pairs, 2, 0x3333);
            add_neighbours(add_neighbours(in_nibbles, 4, 0x0F0F), 8, 0x00FF)
        })
    }

    /// The transposed grid. It exchanges the two blocks off the diagonal, for blocks of side 8, 4, 2 and 1 (Hacker's
    /// Delight, section 7-3).
    #[inline(always)]
    fn transposed(self) -> Self {
        let mut words = self.0;
        for (upper, lower, side, mask) in [(0, 2, 8, 0x00FF), (1, 3, 8, 0x00FF), (0, 1, 4, 0x0F0F), (2, 3, 4, 0x0F0F)] {
            let differing = (words[upper] >> side ^ words[lower]) & (LOW * mask);
            words[upper] ^= differing << side;
            words[lower] ^= differing;
        }
        let swap_bits = |word: u64, distance: u32, mask: u64| {
            let differing = (word ^ word >> distance) & mask;
            word ^ differing ^ differing << distance
        };
        Self(words).map(|word| swap_bits(swap_bits(word, 30, 0x0000_0000_CCCC_CCCC), 15, 0x0000_AAAA_0000_AAAA))
    }
}
