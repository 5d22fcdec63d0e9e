//! What every way to complete one line shares, signs included.
//!
//! An automaton reads the line. Its state is the last cell's colour and whether that ends a pair, and for each state
//! it keeps the set of possible white counts as a bit mask. A cell can take a colour if a run from the start meets one
//! from the end there.

use triline_core::puzzle::Reason;

use super::{Argument, View};
use crate::bits::Bits;

/// By colour, then by whether the cell ends a pair.
type Counts<W> = [[W; 2]; 2];

/// `view` is for white.
#[inline(always)]
pub(super) fn forbidden<W: Bits>(view: View<W>) -> [W; 2] {
    if !view.open().any() {
        return [W::NONE; 2];
    }
    let (length, barred) = (view.span.length, [view.other, view.own]);
    let unless = |is_barred: bool, counts: W| if is_barred { W::NONE } else { counts };
    let mut forward: Vec<Counts<W>> = Vec::with_capacity(length);
    forward.push([0, 1].map(|colour| [unless(barred[colour].has(0), W::bit(colour ^ 1)), W::NONE]));
    for cell in 1..length {
        let before = forward[cell - 1];
        forward.push([0, 1].map(|colour| {
            let switch = unless(view.same.has(cell - 1), before[colour ^ 1][0] | before[colour ^ 1][1]);
            let repeat = unless(view.different.has(cell - 1), before[colour][0]);
            [switch, repeat].map(|counts| unless(barred[colour].has(cell), counts << (colour ^ 1)))
        }));
    }
    let mut wanted: Counts<W> = [[W::bit(length / 2) | W::bit(view.span.share); 2]; 2];
    let mut forbidden = [W::NONE; 2];
    for cell in (0..length).rev() {
        let live = [0, 1].map(|colour| [0, 1].map(|pair| forward[cell][colour][pair] & wanted[colour][pair]));
        forbidden =
            [0, 1].map(|colour| forbidden[colour] | unless((live[colour][0] | live[colour][1]).any(), W::bit(cell)));
        let sign = cell.saturating_sub(1);
        wanted = [0, 1].map(|colour| {
            let switch = unless(view.same.has(sign), live[colour ^ 1][0] >> colour);
            [switch | unless(view.different.has(sign), live[colour][1] >> (colour ^ 1)), switch]
        });
    }
    forbidden
}

pub(super) fn explain<W: Bits>(view: View<W>, cells: W) -> Argument<W> {
    (cells, Reason::Completions(view.line), view.positions(view.own | view.other))
}
