//! A grid of 16 × 16 bits as one vector, with a line in each of its 16-bit lanes.

use std::ops::{BitAnd, BitOr, BitXor};

/// The number of lanes, and of bits in each.
pub(super) const LANES: usize = 16;

/// The vector operations that the small grid needs. Unless it says otherwise, each works on every lane by itself.
pub(super) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    fn pack(lanes: [u16; LANES]) -> Self;
    fn unpack(self) -> [u16; LANES];
    /// Whether any bit of the whole vector is set.
    fn any(self) -> bool;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// All ones in the lanes that are equal, and zero in the others.
    fn equals(self, other: Self) -> Self;
    /// A shift to higher bits.
    fn up<const BY: i32>(self) -> Self;
    /// A shift to lower bits.
    fn down<const BY: i32>(self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// The number of bits that are set.
    fn counts(self) -> Self;
    /// The whole grid, with its rows as columns.
    fn transposed(self) -> Self;

    /// `value` in every lane.
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::pack([value; LANES])
    }

    /// Whether any lane is greater than that of `other`. Both must be below 2¹⁵.
    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        (other.minus(self) & Self::splat(1 << 15)).any()
    }
}
