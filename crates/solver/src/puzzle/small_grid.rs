//! Grids up to 16 × 16, with all their lines propagated at once: each colour is one AVX2 register, a line to a lane.
//!
//! The rules are those of [`super::line`]. It learns nothing, so it gives up after some guesses and leaves the puzzle to
//! the next stage of `plan.rs`.
//! It reports only what any complete search would, so a processor without AVX2 gives the same answers.

use triline_core::puzzle::{Colour, Grid, Puzzle, Relation, Verdict};
use triline_core::trace::Stats;

use crate::simd::{LANES, Lanes};

/// About what the engine needs to load a puzzle and learn its way through it.
const MOST_NODES: u64 = 200;

/// The verdict, unless the grid is too large or too hard, or the processor too old.
#[allow(unsafe_code)]
pub(crate) fn check(puzzle: &Puzzle, stats: &mut Stats) -> Option<Verdict> {
    // SAFETY: `applies` has found AVX2.
    applies(puzzle).then(|| unsafe { search(puzzle, stats) })?
}

/// The solution, if propagation alone fills the grid.
#[allow(unsafe_code)]
pub(crate) fn solve_without_guessing(puzzle: &Puzzle) -> Option<Grid> {
    // SAFETY: `applies` has found AVX2.
    applies(puzzle).then(|| unsafe { fill(puzzle) })?
}

fn applies(puzzle: &Puzzle) -> bool {
    puzzle.clues().width().max(puzzle.clues().height()) <= LANES && is_x86_feature_detected!("avx2")
}

#[target_feature(enable = "avx2")]
fn fill(puzzle: &Puzzle) -> Option<Grid> {
    let (rules, clues) = Rules::load(puzzle);
    let board = rules.propagate(clues).filter(|&board| !rules.open(board, 0).any())?;
    let (width, height) = (puzzle.clues().width(), puzzle.clues().height());
    // Whole lanes are written, each over the unused end of the last.
    let mut cells = vec![None; width * height + LANES];
    for (row, blue) in board[1].unpack()[..height].iter().enumerate() {
        for (col, cell) in cells[row * width..][..LANES].iter_mut().enumerate() {
            *cell = Some(if blue & 1 << col == 0 { Colour::White } else { Colour::Blue });
        }
    }
    cells.truncate(width * height);
    Grid::from_cells(width, height, cells).ok()
}

#[target_feature(enable = "avx2")]
fn search(puzzle: &Puzzle, stats: &mut Stats) -> Option<Verdict> {
    let (rules, clues) = Rules::load(puzzle);
    let mut waiting = Vec::new();
    let mut next = Some(clues);
    let mut solutions = 0;
    let most_nodes = stats.nodes + MOST_NODES;
    while let Some(board) = next.take().filter(|_| solutions < 2) {
        match rules.propagate(board).map(|board| (board, rules.choose(board))) {
            None => stats.conflicts += 1,
            Some((_, None)) => solutions += 1,
            Some(([white, blue], Some(cell))) => waiting.extend([[white, blue | cell], [white | cell, blue]]),
        }
        next = waiting.pop();
        stats.nodes += u64::from(next.is_some());
        if stats.nodes > most_nodes {
            return None;
        }
    }
    Some(Verdict::from_count(solutions))
}

/// White cells, then blue; a lane is a row unless said otherwise.
type Board = [Lanes; 2];

/// What holds along the rows, or along the columns.
#[derive(Clone, Copy)]
struct Direction {
    lines: usize,
    cells: Lanes,
    share: Lanes,
    /// The first cell of each pair that a sign joins.
    same: Lanes,
    different: Lanes,
}

struct Rules {
    directions: [Direction; 2],
    has_signs: bool,
    unique_lines: bool,
}

impl Rules {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(puzzle: &Puzzle) -> (Self, Board) {
        let clues = puzzle.clues();
        let (width, height) = (clues.width(), clues.height());
        let mut signs = [[[0; LANES]; 2]; 2];
        for sign in puzzle.signs() {
            let at = sign.cells()[0];
            let (direction, line, offset) = if sign.is_across() { (0, at.row, at.col) } else { (1, at.col, at.row) };
            signs[direction][usize::from(sign.relation() == Relation::Different)][line] |= 1 << offset;
        }
        let direction = |length: usize, lines: usize, [same, different]: [[u16; LANES]; 2]| {
            let cells =
                Lanes::pack(std::array::from_fn(|line| if line < lines { u16::MAX >> (LANES - length) } else { 0 }));
            let same = Lanes::pack(same);
            // An equal pair differs from the cells at its ends.
            let different = Lanes::pack(different) | ((same.up::<1>() | same.down::<1>()) & cells.down::<1>());
            Direction { lines, cells, share: Lanes::splat(length.div_ceil(2) as u16), same, different }
        };
        let directions = [direction(width, height, signs[0]), direction(height, width, signs[1])];

        // Whole lanes are read, so that this vectorises; what they take from the next row is masked off.
        let mut padded = [None; LANES * LANES + LANES];
        padded[..width * height].copy_from_slice(clues.cells());
        let mut board = [[0; LANES]; 2];
        for row in 0..height {
            let cells = &padded[row * width..][..LANES];
            for (lanes, colour) in board.iter_mut().zip(Colour::BOTH) {
                lanes[row] = (0..LANES).fold(0, |mask, col| mask | u16::from(cells[col] == Some(colour)) << col);
            }
        }
        let rules = Self { directions, has_signs: !puzzle.signs().is_empty(), unique_lines: puzzle.unique_lines() };
        (rules, [Lanes::pack(board[0]) & directions[0].cells, Lanes::pack(board[1]) & directions[0].cells])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn open(&self, board: Board, direction: usize) -> Lanes {
        self.directions[direction].cells.without(board[0] | board[1])
    }

    /// Everything forced, or `None` if a rule is broken.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn propagate(&self, mut board: Board) -> Option<Board> {
        // In turn along rows and along columns, until neither adds a cell.
        let mut direction = 0;
        let mut quiet_directions = 0;
        let turned = loop {
            let along = &self.directions[direction];
            let settled = self.settle(board, along)?;
            let forbidden = forbidden_by_count(settled, along)?;
            let next = [settled[0] | forbidden[1], settled[1] | forbidden[0]];
            // Settling goes on until it is done, so only the counts can leave more to do in this direction.
            quiet_directions = match (differ(board, next), differ(settled, next)) {
                (false, _) => quiet_directions + 1,
                (true, has_counted) => u32::from(!has_counted),
            };
            board = [next[0].transposed(), next[1].transposed()];
            if quiet_directions == 2 {
                break next;
            }
            direction ^= 1;
        };
        let (rows, columns) = if direction == 0 { (turned, board) } else { (board, turned) };
        (!self.unique_lines || !(self.has_twins(rows, 0) || self.has_twins(columns, 1))).then_some(rows)
    }

    /// All that the rule of three and the signs force in one direction.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn settle(&self, [mut white, mut blue]: Board, along: &Direction) -> Option<Board> {
        loop {
            let (mut more_white, mut more_blue) = (blue.would_make_three(), white.would_make_three());
            if self.has_signs {
                more_white = more_white | white.across(along.same) | blue.across(along.different);
                more_blue = more_blue | blue.across(along.same) | white.across(along.different);
            }
            let (more_white, more_blue) =
                ((more_white & along.cells).without(white), (more_blue & along.cells).without(blue));
            (white, blue) = (white | more_white, blue | more_blue);
            if !(more_white | more_blue).any() {
                break;
            }
        }
        (!(white & blue).any()).then_some([white, blue])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn has_twins(&self, board: Board, direction: usize) -> bool {
        let full = self.open(board, direction).equals(Lanes::splat(0));
        let lines = (board[1] & full).unpack();
        // A full line has a blue cell, and matches itself.
        lines[..self.directions[direction].lines].iter().fold(false, |found, &line| {
            let matches = board[1].equals(Lanes::splat(line)) & full;
            found | ((line != 0) & (matches.lanes_set() > 1))
        })
    }

    /// An open cell of the line with the fewest.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn choose(&self, board: Board) -> Option<Lanes> {
        let rows = self.open(board, 0);
        let tightest = |open: Lanes| {
            // Full lines wrap round to the largest key.
            let keys =
                open.counts().unpack().into_iter().zip(0..).map(|(count, line)| count.wrapping_sub(1) << 4 | line);
            let key = keys.fold(u16::MAX, u16::min);
            let (mut cell, line) = ([0; LANES], usize::from(key) % LANES);
            cell[line] = open.unpack()[line] & open.unpack()[line].wrapping_neg();
            (key, Lanes::pack(cell))
        };
        rows.any().then(|| {
            let (in_row, in_column) = (tightest(rows), tightest(rows.transposed()));
            if in_row.0 <= in_column.0 { in_row.1 } else { in_column.1.transposed() }
        })
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn differ(one: Board, other: Board) -> bool {
    ((one[0] ^ other[0]) | (one[1] ^ other[1])).any()
}

/// [`super::line::forbidden_by_count`] in every lane. Both colours share one loop, whose end is hard to predict.
#[inline]
#[target_feature(enable = "avx2")]
fn forbidden_by_count(board: Board, along: &Direction) -> Option<Board> {
    let lacking = |colour: usize| along.cells.without(board[colour]);
    let needy = |colour: usize| lacking(colour) & lacking(colour).down::<1>() & lacking(colour).down::<2>();
    let served = |picks: Lanes| picks | picks.down::<1>() | picks.down::<2>();
    let [mut forward, mut backward] = [[needy(0), needy(1)]; 2];
    let [mut latest, mut earliest] = [[Lanes::splat(0); 2]; 2];
    while (forward[0] | backward[0] | forward[1] | backward[1]).any() {
        for colour in 0..2 {
            let other = board[1 - colour];
            let ends = forward[colour].without(forward[colour].up::<1>()).up::<2>();
            let starts = backward[colour].without(backward[colour].down::<1>());
            let late = ends.without(other) | (ends & other).down::<1>();
            let early = starts.without(other) | (starts & other).up::<1>();
            forward[colour] = forward[colour].without(served(late));
            backward[colour] = backward[colour].without(served(early));
            latest[colour] = latest[colour] | late;
            earliest[colour] = earliest[colour] | early;
        }
    }
    let forbidden = |colour: usize| {
        let least = (board[colour] | latest[colour]).counts();
        let useful = latest[colour].up::<1>().minus(earliest[colour]);
        (!least.exceeds(along.share)).then_some(lacking(colour).without(useful) & least.equals(along.share))
    };
    Some([forbidden(0)?, forbidden(1)?])
}

impl Lanes {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn would_make_three(self) -> Self {
        let pairs = self & self.down::<1>();
        pairs.down::<1>() | pairs.up::<2>() | (self.up::<1>() & self.down::<1>())
    }

    /// The cells that `signs` join to these.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn across(self, signs: Self) -> Self {
        (self & signs).up::<1>() | (self.down::<1>() & signs)
    }
}
