//! Checks tasks of the solver's count by a method that shares nothing with it.
//!
//! A task is the empty grid with its two middle rows filled. Once the two middle columns are filled too, four quarters are
//! left, each small enough to list by brute force. They meet only in their counts of blue cells: side by side in the
//! rows, and one above the other in the columns.
//!
//! `cargo run --release --example count_by_quarters 14 5` checks five tasks of the 14 × 14, in about 20 s each.

use rustc_hash::FxHashMap;
use triline_core::Pos;
use triline_core::Rng;
use triline_core::puzzle::{Colour, Grid, Puzzle};
use triline_solver::puzzle::Solver;

/// A count of blue cells for each of some lines, as the digits of a hexadecimal number.
type Counts = u64;

fn has_three(blue: u32, length: usize) -> bool {
    [blue, !blue & ((1 << length) - 1)].iter().any(|cells| cells & cells >> 1 & cells >> 2 != 0)
}

/// A count of 1 for each bit.
fn as_counts(blue: u32) -> Counts {
    (0..16).map(|place| Counts::from(blue >> place & 1) << (4 * place)).sum()
}

/// The rows on one side of the two middle ones.
struct Half {
    /// Its height, which is also the side of a quarter.
    depth: usize,
    /// For each column, the ways to fill its part of the half. Bit 0 is next to the middle.
    columns: Vec<Vec<u32>>,
}

impl Half {
    fn new(side: usize, near_row: u32, far_row: u32) -> Self {
        let depth = side / 2 - 1;
        let fillings = |col: usize| {
            let middle = far_row >> col & 1 | (near_row >> col & 1) << 1;
            (0..1 << depth).filter(|cells| !has_three(cells << 2 | middle, depth + 2)).collect()
        };
        Self { depth, columns: (0..side).map(fillings).collect() }
    }

    /// Fills `cols` in turn, after the two columns `before`, and visits the counts of the rows and of the columns.
    fn fill(&self, cols: &[usize], before: [u32; 2], counts: [Counts; 2], visit: &mut impl FnMut([Counts; 2])) {
        let Some((&col, rest)) = cols.split_first() else { return visit(counts) };
        for &cells in &self.columns[col] {
            if (before[0] ^ before[1] | before[1] ^ cells) == (1 << self.depth) - 1 {
                let more = [as_counts(cells), Counts::from(cells.count_ones()) << (4 * col)];
                self.fill(rest, [before[1], cells], [counts[0] + more[0], counts[1] + more[1]], visit);
            }
        }
    }

    /// By the counts of a quarter's rows: each way that its columns can count, and how often.
    fn quarter(&self, cols: &[usize], before: [u32; 2]) -> FxHashMap<Counts, Vec<(Counts, u64)>> {
        let mut ways = FxHashMap::<[Counts; 2], u64>::default();
        self.fill(cols, before, [0, 0], &mut |counts| *ways.entry(counts).or_default() += 1);
        let mut by_rows = FxHashMap::<_, Vec<_>>::default();
        ways.into_iter().for_each(|([rows, columns], ways)| by_rows.entry(rows).or_default().push((columns, ways)));
        by_rows
    }

    /// The ways to fill it with balanced rows, by the counts of the columns.
    fn ways(&self) -> FxHashMap<Counts, u64> {
        let (side, depth) = (self.columns.len(), self.depth);
        let (left_cols, right_cols) = (Vec::from_iter((0..depth).rev()), Vec::from_iter(depth + 2..side));
        let shares = as_counts((1 << depth) - 1) * (side / 2) as Counts;
        let mut ways = FxHashMap::default();
        for &one in &self.columns[depth] {
            for &other in &self.columns[depth + 1] {
                let (left, right) = (self.quarter(&left_cols, [other, one]), self.quarter(&right_cols, [one, other]));
                let middle = Counts::from(one.count_ones() + 16 * other.count_ones()) << (4 * depth);
                for (rows, lefts) in &left {
                    let wanted = shares.wrapping_sub(rows + as_counts(one) + as_counts(other));
                    for (right_columns, right_ways) in right.get(&wanted).into_iter().flatten() {
                        for (left_columns, left_ways) in lefts {
                            *ways.entry(left_columns + middle + right_columns).or_default() += left_ways * right_ways;
                        }
                    }
                }
            }
        }
        ways
    }
}

fn count(side: usize, upper: u32, lower: u32) -> u128 {
    let (above, below) = (Half::new(side, upper, lower).ways(), Half::new(side, lower, upper).ways());
    let wanted = as_counts((1 << side) - 1) * (side / 2) as Counts - as_counts(upper) - as_counts(lower);
    let matching = |columns: Counts| below.get(&wanted.wrapping_sub(columns)).copied().unwrap_or(0);
    above.into_iter().map(|(columns, ways)| u128::from(ways) * u128::from(matching(columns))).sum()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let number = |place: usize, default: usize| std::env::args().nth(place).map_or(Ok(default), |word| word.parse());
    let (side, tasks) = (number(1, 10)?, number(2, 5)?);
    if ![8, 10, 12, 14].contains(&side) {
        return Err("the side must be 8, 10, 12 or 14".into());
    }
    let valid = (0..1_u32 << side).filter(|&row| row.count_ones() as usize == side / 2 && !has_three(row, side));
    let (valid, mut rng) = (Vec::from_iter(valid), Rng::new(0));
    for _ in 0..tasks {
        let [upper, lower] = [(); 2].map(|()| valid[rng.below(valid.len())]);
        let mut clues = Grid::empty(side, side)?;
        for (row, blue) in [(side / 2 - 1, upper), (side / 2, lower)] {
            (0..side).for_each(|col| clues[Pos::new(row, col)] = Some(Colour::BOTH[blue as usize >> col & 1]));
        }
        let by_quarters = count(side, upper, lower).to_string();
        println!("{upper:0side$b} {lower:0side$b} {by_quarters}");
        assert_eq!(Solver::default().count(&Puzzle::new(clues), 4 << 30)?.to_string(), by_quarters);
    }
    Ok(())
}
