//! What each pair of orbits blocks. The fast search reads this at random, so the smaller it is, the faster.

use super::lanes::{LANES, Plane, Unit};
use super::layout::Layout;
use super::model::Model;
use super::table::Table;
use crate::Stopped;
use crate::control::Budget;

/// An entry is `P` planes, each cut down to the lanes that can be in use.
pub(super) struct Pairs<const P: usize, const FOLDED: bool> {
    bytes: Table<u8, 1>,
    orbits: usize,
}

impl<const P: usize, const FOLDED: bool> Pairs<P, FOLDED> {
    const PLANE_BYTES: usize = if FOLDED { 8 * P } else { LANES };
    const ENTRY_BYTES: usize = P * Self::PLANE_BYTES;

    /// Where a pair's entry starts. A small table has each pair both ways round, which is quicker to find.
    #[inline(always)]
    fn start(orbits: usize, one: usize, other: usize) -> usize {
        let (low, high) = (one.min(other), one.max(other));
        let index = if P <= 2 && !FOLDED { one * orbits + other } else { high * (high + 1) / 2 + low };
        index * Self::ENTRY_BYTES
    }

    /// The size of the table, with room to read its last plane whole.
    pub fn bytes(orbits: usize) -> usize {
        Self::start(orbits, orbits, 0) + LANES
    }

    pub fn new<const N: usize>(model: &Model<N>, layout: &Layout, budget: &Budget) -> Result<Self, Stopped> {
        let orbits = model.orbits.len();
        let mut table = Table::new(Self::bytes(orbits));
        let bytes = table.entries_mut().as_flattened_mut();
        for one in 0..orbits {
            budget.check()?;
            for (other, blocked) in model.blocks(one)[..=one].iter().enumerate() {
                let planes: [Plane; P] = layout.set_of(blocked.iter());
                for start in [Self::start(orbits, one, other), Self::start(orbits, other, one)] {
                    for (part, plane) in bytes[start..].chunks_mut(Self::PLANE_BYTES).zip(&planes) {
                        part.copy_from_slice(&plane.0[..Self::PLANE_BYTES]);
                    }
                }
            }
        }
        Ok(Self { bytes: table, orbits })
    }

    /// `set`, and what `orbit` blocks with each of `others`. Lanes that are not in use get whatever follows in the table.
    #[inline(always)]
    pub fn add_blocks(&self, unit: impl Unit, mut set: [Plane; P], orbit: usize, others: &[u16]) -> [Plane; P] {
        let bytes = self.bytes.entries().as_flattened();
        for &other in others {
            let start = Self::start(self.orbits, orbit, other.into());
            let entry = &bytes[start..start + Self::ENTRY_BYTES - Self::PLANE_BYTES + LANES];
            for plane in 0..P {
                let lanes = entry[plane * Self::PLANE_BYTES..].first_chunk().expect("the last plane is whole");
                set[plane] = unit.or(set[plane], Plane(*lanes));
            }
        }
        set
    }
}
