//! Thirty-two bytes, and what `fast_descent.rs` does to all of them at once: in plain loops, and the same in AVX2.

use super::score::log_of_ways;

pub(super) const LANES: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Plane(pub [u8; LANES]);

/// A lane's key is its spare orbits, up to `most`, times its weight, plus its name, plus what its room adds.
pub(super) struct Keys {
    most: u8,
    /// The even lanes, then the odd ones.
    weights: [[u16; LANES / 2]; 2],
    names: [[u16; LANES / 2]; 2],
}

/// What a lane's room adds to the high byte of its key. A full lane comes last, and one that takes two pieces goes a
/// little before one that takes one.
const ROOM_ADDS: [u8; 16] = [u8::MAX, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

impl Keys {
    pub fn new(most: u8) -> Self {
        Self { most, weights: Default::default(), names: Default::default() }
    }

    pub fn set(&mut self, lane: usize, weight: u16, name: u16) {
        self.weights[lane % 2][lane / 2] = weight;
        self.names[lane % 2][lane / 2] = name;
    }
}

/// A way to work on planes.
pub(super) trait Unit: Copy {
    fn or(self, a: Plane, b: Plane) -> Plane;

    fn without(self, a: Plane, b: Plane) -> Plane;

    /// Lane by lane, and never below 0.
    fn minus(self, a: Plane, b: Plane) -> Plane;

    /// `counts`, plus the number of bits in each lane of `bits`.
    fn add_bits(self, counts: Plane, bits: Plane) -> Plane;

    fn is_zero(self, plane: Plane) -> bool;

    /// The least of the lanes' keys.
    fn least_key(self, keys: &Keys, room: Plane, spare: Plane) -> u16;

    /// The sum of [`log_of_ways`].
    fn ways(self, room: Plane, open: Plane) -> i32;
}

#[derive(Clone, Copy)]
pub(super) struct Plain;

#[inline(always)]
fn lanewise(mut a: Plane, b: Plane, operation: impl Fn(u8, u8) -> u8) -> Plane {
    a.0.iter_mut().zip(b.0).for_each(|(a, b)| *a = operation(*a, b));
    a
}

impl Unit for Plain {
    #[inline(always)]
    fn or(self, a: Plane, b: Plane) -> Plane {
        lanewise(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn without(self, a: Plane, b: Plane) -> Plane {
        lanewise(a, b, |a, b| a & !b)
    }

    #[inline(always)]
    fn minus(self, a: Plane, b: Plane) -> Plane {
        lanewise(a, b, u8::saturating_sub)
    }

    #[inline(always)]
    fn add_bits(self, counts: Plane, bits: Plane) -> Plane {
        lanewise(counts, bits, |count, bits| count + bits.count_ones() as u8)
    }

    #[inline(always)]
    fn is_zero(self, plane: Plane) -> bool {
        plane == Plane::default()
    }

    #[inline(always)]
    fn least_key(self, keys: &Keys, room: Plane, spare: Plane) -> u16 {
        let key = |lane: usize| {
            let weighed = u16::from(spare.0[lane].min(keys.most)) * keys.weights[lane % 2][lane / 2];
            let added = u16::from(ROOM_ADDS[usize::from(room.0[lane])]) << 8;
            (weighed + keys.names[lane % 2][lane / 2]).saturating_add(added)
        };
        (0..LANES).map(key).fold(u16::MAX, u16::min)
    }

    #[inline(always)]
    fn ways(self, room: Plane, open: Plane) -> i32 {
        lanewise(room, open, log_of_ways).0.into_iter().map(i32::from).sum()
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Keys, Plane, ROOM_ADDS, Unit};

    /// SAFETY, for all that follows: one is only ever made where AVX2 is present.
    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            let has_scalars = is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            (has_scalars && is_x86_feature_detected!("avx2")).then_some(Self(()))
        }
    }

    impl Unit for Avx2 {
        #[inline(always)]
        fn or(self, a: Plane, b: Plane) -> Plane {
            Plane(cast(unsafe { _mm256_or_si256(cast(a.0), cast(b.0)) }))
        }

        #[inline(always)]
        fn without(self, a: Plane, b: Plane) -> Plane {
            Plane(cast(unsafe { _mm256_andnot_si256(cast(b.0), cast(a.0)) }))
        }

        #[inline(always)]
        fn minus(self, a: Plane, b: Plane) -> Plane {
            Plane(cast(unsafe { _mm256_subs_epu8(cast(a.0), cast(b.0)) }))
        }

        #[inline(always)]
        fn add_bits(self, counts: Plane, bits: Plane) -> Plane {
            const BITS_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
            unsafe {
                let (table, nibble) = (cast([BITS_IN_NIBBLE; 2]), _mm256_set1_epi8(0xF));
                let low = _mm256_shuffle_epi8(table, _mm256_and_si256(cast(bits.0), nibble));
                let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(cast(bits.0)), nibble));
                Plane(cast(_mm256_add_epi8(cast(counts.0), _mm256_add_epi8(low, high))))
            }
        }

        #[inline(always)]
        fn is_zero(self, plane: Plane) -> bool {
            unsafe { _mm256_testz_si256(cast(plane.0), cast(plane.0)) == 1 }
        }

        #[inline(always)]
        fn least_key(self, keys: &Keys, room: Plane, spare: Plane) -> u16 {
            let (weights, names): ([__m256i; 2], [__m256i; 2]) = (cast(keys.weights), cast(keys.names));
            unsafe {
                let spare = _mm256_min_epu8(cast(spare.0), _mm256_set1_epi8(keys.most as i8));
                let added = _mm256_shuffle_epi8(cast([ROOM_ADDS; 2]), cast(room.0));
                let low_bytes = _mm256_set1_epi16(0xFF);
                let spare = [_mm256_and_si256(spare, low_bytes), _mm256_srli_epi16::<8>(spare)];
                let added = [_mm256_slli_epi16::<8>(added), _mm256_andnot_si256(low_bytes, added)];
                let mut least = _mm256_set1_epi8(-1);
                for half in 0..2 {
                    let named = _mm256_add_epi16(_mm256_mullo_epi16(spare[half], weights[half]), names[half]);
                    least = _mm256_min_epu16(least, _mm256_adds_epu16(named, added[half]));
                }
                let [low, high]: [__m128i; 2] = cast(least);
                _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(low, high))) as u16
            }
        }

        #[inline(always)]
        fn ways(self, room: Plane, open: Plane) -> i32 {
            unsafe {
                let mut one = _mm256_setzero_si256();
                for cap in [2, 4, 8, 16] {
                    one = _mm256_add_epi8(
                        _mm256_add_epi8(one, one),
                        _mm256_min_epu8(cast(open.0), _mm256_set1_epi8(cap)),
                    );
                }
                one = _mm256_add_epi8(one, _mm256_min_epu8(cast(open.0), _mm256_set1_epi8(32)));
                let first = _mm256_and_si256(one, _mm256_cmpgt_epi8(cast(room.0), _mm256_set1_epi8(0)));
                let second = _mm256_and_si256(one, _mm256_cmpgt_epi8(cast(room.0), _mm256_set1_epi8(1)));
                let sums: [u64; 4] = cast(_mm256_sad_epu8(_mm256_add_epi8(first, second), _mm256_setzero_si256()));
                (sums[0] + sums[1] + sums[2] + sums[3]) as i32
            }
        }
    }

    #[test]
    fn it_gives_what_the_plain_loops_give() {
        let Some(avx2) = Avx2::detect() else { return };
        let mut rng = crate::rng::Rng::new(1);
        for _ in 0..500 {
            let mut plane = |bound: usize| Plane([0; 32].map(|_| rng.below(bound) as u8));
            let (room, open, bits) = (plane(3), plane(65), plane(256));
            let mut keys = Keys::new(15);
            (0..32).for_each(|lane| keys.set(lane, rng.below(2048) as u16, rng.below(4096) as u16));
            assert!(avx2.add_bits(open, bits) == super::Plain.add_bits(open, bits));
            assert_eq!(avx2.least_key(&keys, room, open), super::Plain.least_key(&keys, room, open));
            assert_eq!(avx2.ways(room, open), super::Plain.ways(room, open));
        }
    }
}
