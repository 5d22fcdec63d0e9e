//! Between two cells of one colour stands the other: `X . X` becomes `X o X`.

use triline_core::puzzle::Reason;

use super::{Argument, View};
use crate::bits::Bits;

#[inline(always)]
pub(super) fn forbidden<W: Bits>(view: View<W>) -> W {
    view.own << 1 & view.own >> 1
}

pub(super) fn explain<W: Bits>(view: View<W>, cells: W) -> Argument<W> {
    let gap = cells.lowest();
    let sides = [view.line.at(gap - 1), view.line.at(gap + 1)];
    (W::bit(gap), Reason::Gap(sides), sides.to_vec())
}
