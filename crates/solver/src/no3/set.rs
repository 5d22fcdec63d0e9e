//! A set of small numbers in a fixed number of words, so that its loops unroll.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Set<const N: usize>(pub [u64; N]);

// SAFETY: a set is nothing but its words.
#[allow(unsafe_code)]
unsafe impl<const N: usize> bytemuck::TransparentWrapper<[u64; N]> for Set<N> {}

/// The most members that any set is made for.
pub(super) const MAX_MEMBERS: usize = 2048;

/// The words of a set for `members` that go into the fingerprint of a checkpoint. It is part of that format, and so
/// does not follow the sizes of [`with_words`]. It is never more than those.
pub(super) fn stored_words(members: usize) -> usize {
    [2, 4, 8, 12, 16].into_iter().find(|words| members <= 64 * words).unwrap_or(MAX_MEMBERS / 64)
}

/// Evaluates `$body` with `$words` as enough words for `$members`, which is at most [`MAX_MEMBERS`].
macro_rules! with_words {
    ($members:expr, $words:ident => $body:expr) => {
        match $members {
            ..=256 => {
                const $words: usize = 4;
                $body
            }
            257..=512 => {
                const $words: usize = 8;
                $body
            }
            513..=1024 => {
                const $words: usize = 16;
                $body
            }
            _ => {
                const $words: usize = 32;
                $body
            }
        }
    };
}
pub(super) use with_words;

impl<const N: usize> Set<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        // Here and below, the remainder by `N` only spares a bounds check.
        debug_assert!(member < 64 * N);
        self.0[member / 64 % N] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        debug_assert!(member < 64 * N);
        self.0[member / 64 % N] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        debug_assert!(member < 64 * N);
        self.0[member / 64 % N] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The members, from the least.
    #[inline(always)]
    pub fn iter(self) -> Members<N> {
        let words = self.0.iter().enumerate().fold(0, |words, (index, &word)| words | u32::from(word != 0) << index);
        Members { set: self, words }
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = combine(*word, other);
        }
        self
    }
}

pub(super) struct Members<const N: usize> {
    set: Set<N>,
    /// The words that are not empty. With this, moving on to the next word takes no branch.
    words: u32,
}

impl<const N: usize> Iterator for Members<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.words == 0 {
            return None;
        }
        let index = self.words.trailing_zeros() as usize % N;
        let word = self.set.0[index];
        self.set.0[index] = word & word.wrapping_sub(1);
        self.words ^= u32::from(self.set.0[index] == 0) << index;
        Some(index * 64 + word.trailing_zeros() as usize)
    }
}

impl<const N: usize> FromIterator<usize> for Set<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<const N: usize> BitAnd for Set<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Set<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> BitOrAssign for Set<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Sub for Set<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
