//! Grids with lines between their cells. Each pair of combs proposes one, and it reaches as far as lines part its cells.

use std::ops::{Range, RangeInclusive};

use triline_core::Pos;

use crate::lattice::{Lattice, MIN_SIDE};
use crate::lines::{Comb, fit};
use crate::raster::Raster;
use crate::tone::{distance, median, quantile};

impl Lattice {
    fn overlaps(&self, other: &Self) -> bool {
        let end = |lattice: &Self, axis: usize| lattice.line(axis, lattice.cells[axis] as f32 - 0.5);
        [0, 1].iter().all(|&axis| self.origin[axis] < end(other, axis) && other.origin[axis] < end(self, axis))
    }

    /// The cells between the lines of two combs, and two more on each side where the picture has room.
    fn between(combs: [Comb; 2], half_gap: f32, raster: &Raster<'_>) -> Self {
        let mut lattice =
            Self { origin: [0.0; 2], pitch: combs.map(|comb| comb.pitch), cells: [0; 2], half_gap, fills_frame: false };
        for (axis, Comb { first, pitch, teeth, .. }) in combs.into_iter().enumerate() {
            let has_room = |room: f32| ((room / pitch + 0.15) as usize).min(2);
            let before = has_room(first);
            lattice.origin[axis] = first - before as f32 * pitch;
            lattice.cells[axis] =
                before + teeth - 1 + has_room(raster.size[axis] as f32 - first - (teeth - 1) as f32 * pitch);
        }
        lattice
    }

    /// Between two of Tango's shaded cells the line can hardly be seen, but each has a symbol.
    fn is_parted(&self, raster: &Raster<'_>, axis: usize, line: usize, cell: usize) -> bool {
        let beside = |number: usize| if axis == 0 { Pos::new(cell, number) } else { Pos::new(number, cell) };
        self.has_line(raster, axis, line, cell)
            || self.has_bold_symbol(raster, beside(line)) && self.has_bold_symbol(raster, beside(line - 1))
    }

    /// Whether the outermost row or column, `cell`, is more than text beside the grid: it has a border on `outer`, or
    /// nearly all of its own lines.
    fn is_closed(&self, raster: &Raster<'_>, axis: usize, span: &Range<usize>, cell: usize, outer: usize) -> bool {
        let place = self.line(1 - axis, outer as f32);
        let is_at_edge = place.min(raster.size[1 - axis] as f32 - place) < 0.1 * self.side();
        is_at_edge
            || 2 * span.clone().filter(|&along| self.has_line(raster, 1 - axis, outer, along)).count() > span.len()
            || 5 * span.clone().skip(1).filter(|&line| self.has_line(raster, axis, line, cell)).count()
                >= 4 * (span.len() - 1)
    }

    /// Whether the corners of a cell are alike, and a good part of its middle is quite another colour, but no line through it.
    fn has_bold_symbol(&self, raster: &Raster<'_>, at: Pos) -> bool {
        let tone = |offset: [f32; 2]| raster.tone_at(self.point(at, offset));
        let ground = tone([-0.35, -0.35]);
        let middle = [-0.14, 0.0, 0.14].into_iter().flat_map(|down| [-0.14, 0.0, 0.14].map(|right| [right, down]));
        let corners = [[0.35, -0.35], [-0.35, 0.35], [0.35, 0.35]];
        let is_crossed = |[x, y]: [f32; 2]| [[x, y], [-x, -y]].iter().all(|&end| distance(tone(end), ground) > 40.0);
        // Most cells that are asked about are blank, which two looks show.
        [[0.0, 0.14], [0.14, 0.0]].into_iter().any(|offset| distance(tone(offset), ground) > 100.0)
            && corners.into_iter().all(|corner| distance(tone(corner), ground) < 12.0)
            && middle.filter(|&offset| distance(tone(offset), ground) > 100.0).count() >= 3
            && !is_crossed([0.36, 0.0])
            && !is_crossed([0.0, 0.36])
    }

    /// Keeps the longest run of rows whose cells are mostly parted by lines, and the same of columns, until both settle.
    /// It also gives the sides of cells that have a line, less those that have none.
    fn trimmed(mut self, raster: &Raster<'_>) -> Option<(Self, i32)> {
        // By the axis that the line cuts, the cell beside it, and the line.
        let parted = [0, 1].map(|axis| {
            let row = |cell: usize| {
                Vec::from_iter((0..self.cells[axis]).map(|line| line > 0 && self.is_parted(raster, axis, line, cell)))
            };
            Vec::from_iter((0..self.cells[1 - axis]).map(row))
        });
        let mut spans = self.cells.map(|cells| 0..cells);
        let count = |spans: &[Range<usize>; 2], axis: usize, cell: usize| {
            parted[axis][cell][spans[axis].start + 1..spans[axis].end].iter().filter(|&&has_line| has_line).count()
        };
        for (axis, least_share) in [(0, 0.25), (1, 0.25), (0, 0.5), (1, 0.5), (0, 0.5), (1, 0.5)] {
            let least = least_share * (spans[axis].len() - 1) as f32;
            let is_in = Vec::from_iter((0..self.cells[1 - axis]).map(|cell| count(&spans, axis, cell) as f32 > least));
            spans[1 - axis] = longest_run(&is_in).filter(|run| run.len() >= MIN_SIDE)?;
        }
        for axis in [0, 1] {
            let (along, mut span) = (&spans[axis], spans[1 - axis].clone());
            span.start += usize::from(!self.is_closed(raster, axis, along, span.start, span.start));
            span.end -= usize::from(!self.is_closed(raster, axis, along, span.end - 1, span.end));
            spans[1 - axis] = Some(span).filter(|span| span.len() >= MIN_SIDE)?;
        }
        let found: usize = [0, 1]
            .iter()
            .flat_map(|&axis| spans[1 - axis].clone().map(move |cell| (axis, cell)))
            .map(|(axis, cell)| count(&spans, axis, cell))
            .sum();
        self.origin = [0, 1].map(|axis| self.line(axis, spans[axis].start as f32));
        self.cells = spans.map(|span| span.len());
        let sides = 2 * self.cells[0] * self.cells[1] - self.cells[0] - self.cells[1];
        (4 * found >= 3 * sides).then_some((self, 2 * found as i32 - sides as i32))
    }

    /// Whether lines run through most of its oblong cells, which are then two or three cells each.
    fn is_subdivided(&self, raster: &Raster<'_>) -> bool {
        let axis = usize::from(self.pitch[1] > self.pitch[0]);
        let parts = (self.pitch[axis] / self.side()).round();
        let has_line = |at: &Pos| {
            let [line, cell] = if axis == 0 { [at.col, at.row] } else { [at.row, at.col] };
            self.straight_edges(raster, axis, line as f32 + 1.0 / parts, cell, 0.07).any(|(_, is_edge)| is_edge)
        };
        parts > 1.0 && 4 * self.positions().filter(has_line).count() > 3 * self.cells[0] * self.cells[1]
    }

    /// Puts the lattice in the middle of its inner lines, and measures those. A comb may have followed one side of a gap.
    fn centred(mut self, raster: &Raster<'_>) -> Self {
        let mut widths = Vec::new();
        for axis in [0, 1] {
            // The first and last pixel at which nearly as many cells have a step as at any. Symbols have steps too, but
            // not in every cell.
            let extent = |line: usize, reach: f32| {
                let mut counts =
                    Vec::from_iter(self.straight_edges(raster, axis, line as f32, 0, reach).map(|(at, _)| (at, 0)));
                // On a large grid, a dozen cells are enough.
                for cell in (0..self.cells[1 - axis]).step_by(self.cells[1 - axis].div_ceil(12)) {
                    let edges = self.straight_edges(raster, axis, line as f32, cell, reach);
                    counts.iter_mut().zip(edges).for_each(|((_, count), (_, is_edge))| *count += u32::from(is_edge));
                }
                let most = counts.iter().map(|&(_, count)| count).max().filter(|&most| most > 1)?;
                counts.retain(|&(_, count)| 10 * count >= 6 * most);
                Some([counts.first()?.0 as f32, counts.last()?.0 as f32 + 1.0])
            };
            let lines = 1..self.cells[axis];
            let offsets = |line: usize| Some(extent(line, 0.28)?.map(|at| at - self.line(axis, line as f32)));
            let some = Vec::from_iter(lines.clone().step_by(lines.len().div_ceil(5)).filter_map(offsets));
            // The narrowest lines are those that no symbol has widened.
            let width = quantile(some.iter().map(|[from, to]| to - from), 0.3);
            let narrow = some.iter().filter(|[from, to]| (to - from - width).abs() <= 2.0);
            let shift = median(narrow.map(|[from, to]| (from + to) / 2.0));
            let reach = (shift.abs() + width / 2.0 + 2.0) / self.pitch[axis] + 0.02;
            let middle = |line: usize| {
                let [from, to] = extent(line, reach).filter(|[from, to]| (to - from - width).abs() <= 3.0)?;
                Some((line as f32, (from + to) / 2.0))
            };
            let middles = Vec::from_iter(lines.filter_map(middle));
            if middles.len() >= 3 {
                (self.origin[axis], self.pitch[axis]) = fit(&middles);
            } else {
                self.origin[axis] += shift;
            }
            widths.push(width);
        }
        // A step is seen from one pixel on each side of it.
        self.half_gap = (widths[0].min(widths[1]) / 2.0 - 1.0).clamp(0.0, 0.13 * self.side());
        self
    }

    /// Tries again from what was found, for as long as the grid grows.
    fn settled(mut self, raster: &Raster<'_>) -> Self {
        loop {
            let (before, next) = (self.cells, self.refitted(raster));
            self = next;
            // A refit looks two cells past each side, so a smaller gain has reached the end.
            if (0..2).all(|axis| self.cells[axis] < before[axis] + 2)
                || (0..2).any(|axis| self.cells[axis] < before[axis])
            {
                return self;
            }
        }
    }

    /// The combs may have missed faint lines, or followed the symbols between them.
    fn refitted(self, raster: &Raster<'_>) -> Self {
        let centred = self.centred(raster);
        let moved = |shift: [f32; 2]| {
            let comb = |axis: usize| {
                let (first, pitch, teeth) = (centred.line(axis, shift[axis]), centred.pitch[axis], centred.cells[axis]);
                Comb { first, pitch, teeth: teeth + usize::from(shift[axis] == 0.0), weight: 0.0 }
            };
            Self::between([comb(0), comb(1)], centred.half_gap, raster).trimmed(raster)
        };
        let best = [[0.5, 0.0], [0.0, 0.5], [0.0, 0.0]].into_iter().filter_map(moved).max_by_key(|&(_, lines)| lines);
        best.map_or(centred, |(lattice, _)| lattice.centred(raster))
    }
}

fn longest_run(flags: &[bool]) -> Option<Range<usize>> {
    let starts = (0..flags.len()).filter(|&at| flags[at] && (at == 0 || !flags[at - 1]));
    starts.map(|start| start..start + flags[start..].iter().take_while(|&&flag| flag).count()).max_by_key(Range::len)
}

/// The grids whose cells' longer side is `stretch` times their shorter one, none on top of another.
pub(crate) fn find(
    raster: &Raster<'_>,
    [upright, level]: &[Vec<Comb>; 2],
    stretch: RangeInclusive<f32>,
) -> Vec<Lattice> {
    let pairs = upright.iter().flat_map(|&across| level.iter().map(move |&down| [across, down]));
    let pairs =
        pairs.filter(|[across, down]| stretch.contains(&(across.pitch / down.pitch).max(down.pitch / across.pitch)));
    let mut found = Vec::from_iter(pairs.filter_map(|combs| Lattice::between(combs, 0.0, raster).trimmed(raster)));
    found.retain(|(lattice, _)| !lattice.is_subdivided(raster));
    found.sort_by_key(|&(_, lines)| -lines);
    let mut kept = Vec::<Lattice>::new();
    for (lattice, _) in found {
        if !kept.iter().any(|better| better.overlaps(&lattice)) {
            kept.push(lattice.settled(raster));
        }
    }
    kept
}
