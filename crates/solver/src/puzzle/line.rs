//! What the two rules force in one line, in a few word operations. `own` holds the cells of one colour and `other`
//! those of the other; pictures show them as `X` and `o`, with bit 0 on the left.
//!
//! The joined rule: any three adjacent cells hold an `X`, or they would be three `o`. So a line needs more `X` than it
//! shows, and when those needed fill its share, every cell that cannot serve a need is `o`. A general solver, which
//! keeps the two rules apart, does not see this.
//!
//! ```text
//! line       X X o . . .     a share of 3, so one more X
//! needy      . . 1 1 . .     the windows of three that start here have no X
//! earliest   . . . 1 . .     one X serves both, if it stands no earlier than this
//! latest     . . . . 1 .     and no later than this
//! forbidden  . . . . . 1     so the last cell is o
//! ```

use triline_core::puzzle::{MAX_SIDE, Puzzle};

use crate::bits::Bits;

/// The length of a line, and what follows from it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span<W> {
    pub length: usize,
    /// The most cells that one colour may take.
    pub share: usize,
    pub cells: W,
}

impl<W: Bits> Span<W> {
    pub fn new(length: usize) -> Self {
        Self { length, share: length.div_ceil(2), cells: W::first(length) }
    }
}

/// The first cell of each three in a row.
#[inline(always)]
pub(crate) fn threes<W: Bits>(own: W) -> W {
    own & own >> 1 & own >> 2
}

/// Cells that may not take this colour, because they would finish three in a row.
///
/// ```text
/// own      . X X . . X . X
/// result   1 . . 1 . . 1 .
/// ```
#[inline(always)]
pub(crate) fn would_make_three<W: Bits>(own: W) -> W {
    let pairs = own & own >> 1;
    pairs >> 1 | pairs << 2 | (own << 1 & own >> 1)
}

/// The first cell of each window of three that still lacks an `X`.
#[inline(always)]
pub(crate) fn needy_windows<W: Bits>(own: W, span: Span<W>) -> W {
    threes(span.cells & !own)
}

/// The fewest new `X` that serve every needy window, found in rounds. Each round serves one window of every run of
/// them, by the cell that serves most of the run. No window may hold two `o` and no `X`.
///
/// ```text
/// line       . . . . . o . . X
/// latest     . . 1 . 1 . . 1 .
/// earliest   1 . . 1 . . 1 . .
/// ```
#[derive(Clone, Copy)]
struct Cover<W> {
    /// The new `X` so far.
    cells: W,
    /// The windows that those do not serve.
    needy: W,
}

impl<W: Bits> Cover<W> {
    #[inline(always)]
    fn new(needy: W) -> Self {
        Self { cells: W::NONE, needy }
    }

    #[inline(always)]
    fn with(self, picks: W) -> Self {
        let served = picks | picks >> 1 | picks >> 2;
        Self { cells: self.cells | picks, needy: self.needy & !served }
    }

    /// Serves the first window of each run by its last cell or, where that is `o`, by its middle one.
    #[inline(always)]
    fn late_round(self, other: W) -> Self {
        let first_of_runs = self.needy & !(self.needy << 1);
        let last_cells = first_of_runs << 2;
        self.with((last_cells & !other) | (last_cells & other) >> 1)
    }

    /// The mirror image of [`Cover::late_round`].
    #[inline(always)]
    fn early_round(self, other: W) -> Self {
        let last_of_runs = self.needy & !(self.needy >> 1);
        self.with((last_of_runs & !other) | (last_of_runs & other) << 1)
    }

    /// Two rounds are nearly always enough, and an idle round costs less than a test that the processor cannot foresee.
    #[inline(always)]
    fn finished(mut self, round: impl Fn(Self) -> Self) -> W {
        loop {
            self = round(round(self));
            if !self.needy.any() {
                return self.cells;
            }
        }
    }
}

#[inline(always)]
pub(super) fn latest_cover<W: Bits>(needy: W, other: W) -> W {
    Cover::new(needy).finished(|cover| cover.late_round(other))
}

#[inline(always)]
fn earliest_cover<W: Bits>(needy: W, other: W) -> W {
    Cover::new(needy).finished(|cover| cover.early_round(other))
}

/// The empty cells that no new `X` can use. The k-th lies between the k-th bits of the two covers.
#[inline(always)]
fn useless<W: Bits>(open: W, earliest: W, latest: W) -> W {
    // Taking a low bit from a high one sets all the bits between them: 10000 - 00010 = 01110.
    let stretches = (latest << 1).minus(earliest);
    open & !stretches
}

/// The joined rule: the empty cells that the count forbids to `X`, or `None` if the line needs more than its share.
#[inline(always)]
pub(crate) fn forbidden_by_count<W: Bits>(own: W, other: W, span: Span<W>) -> Option<W> {
    let needy = needy_windows(own, span);
    let latest = latest_cover(needy, other);
    let shown_and_needed = (own | latest).count();
    if shown_and_needed < span.share {
        // There is an `X` to spare, and it may stand anywhere.
        return Some(W::NONE);
    }
    let open = span.cells & !(own | other);
    (shown_and_needed == span.share).then_some(useless(open, earliest_cover(needy, other), latest))
}

/// False only if [`forbidden_by_count`] finds nothing. It has no branch, so several lines can be asked at once.
#[inline(always)]
pub(crate) fn count_may_force(own: u64, other: u64, span: Span<u64>) -> bool {
    let start = Cover::new(needy_windows(own, span));
    let late = start.late_round(other).late_round(other);
    let early = start.early_round(other).early_round(other);
    // A window that is still needy is counted as one more X, at a cell that has none.
    let most = (own | late.cells | late.needy).count();
    let doubts = late.needy | early.needy | useless(span.cells & !(own | other), early.cells, late.cells);
    most + usize::from(doubts != 0) > span.share
}

/// The number of different valid lines of this length, or `enough` if there are more.
pub(crate) fn valid_lines(length: usize, enough: usize) -> usize {
    // From 16 on there are more than the longest side has lines.
    if length >= 16 { enough } else { all_valid_lines(length).take(enough).count() }
}

/// Whether it has more unique lines than there are ways to fill one, which search is hopeless at showing.
pub(crate) fn has_too_few_lines(puzzle: &Puzzle) -> bool {
    let (width, height) = (puzzle.clues().width(), puzzle.clues().height());
    puzzle.unique_lines() && width != height && valid_lines(width.min(height), MAX_SIDE) < width.max(height)
}

/// The blue cells of every valid line of a short length.
pub(crate) fn all_valid_lines(length: usize) -> impl Iterator<Item = u64> {
    let span = Span::<u64>::new(length);
    let is_valid = move |own: u64| threes(own) == 0 && own.count() <= span.share;
    (0..=span.cells).filter(move |&blue| is_valid(blue) && is_valid(span.cells ^ blue))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::overflow::explain_overflow;

    #[test]
    fn valid_lines_are_those_of_oeis_a177790() {
        let counts: Vec<_> = (1..=8).map(|half| all_valid_lines(2 * half).count()).collect();
        assert_eq!(counts, [2, 6, 14, 34, 84, 208, 518, 1296]);
    }

    #[test]
    fn the_example_at_the_top_holds() {
        let (own, other, span) = (0b000011, 0b000100, Span::<u64>::new(6));
        let needy = needy_windows(own, span);
        assert_eq!([needy, earliest_cover(needy, other), latest_cover(needy, other)], [0b001100, 0b001000, 0b010000]);
        assert_eq!(forbidden_by_count(own, other, span), Some(0b100000));
    }

    #[test]
    fn every_partial_line_is_judged_and_explained_soundly() {
        let mut explained = 0;
        for length in 2..=12 {
            let (span, valid) = (Span::<u64>::new(length), all_valid_lines(length).collect::<Vec<_>>());
            let can_complete = |own: u64, other: u64| valid.iter().any(|line| line & own == own && line & other == 0);
            for (own, other) in (0..=span.cells).flat_map(|own| (0..=span.cells).map(move |other| (own, other))) {
                let settled = |a: u64, b: u64| would_make_three(a) & span.cells & !b == 0;
                if own & other != 0 || !settled(own, other) || !settled(other, own) {
                    continue;
                }
                assert!(count_may_force(own, other, span) || forbidden_by_count(own, other, span) == Some(0));
                let overflows = match forbidden_by_count(own, other, span) {
                    None => vec![own],
                    Some(cells) => cells.ones().map(|cell| own | 1 << cell).collect(),
                };
                for own in overflows {
                    let named = explain_overflow(own, other, 0, span);
                    assert!(!can_complete(own & named, other & named), "{own:b} {other:b} {named:b}");
                    explained += 1;
                }
            }
        }
        assert!(explained > 1000);
    }
}
