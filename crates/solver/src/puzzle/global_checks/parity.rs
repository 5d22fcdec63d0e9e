//! Reasoning across lines with signs: whether some rows and columns can have the odd or even total that they need.
//!
//! Turning a group of tied cells over changes the count of each line by an odd or an even number:
//!
//! ```text
//! .=. .x. .=.      Whichever way each pair turns, this row has an odd number of X.
//! ```
//!
//! If no open group changes the total of a set of lines by an odd number, the total's parity is settled, and it may be
//! the wrong one. Gaussian elimination finds all such sets.

use triline_core::Pos;

use crate::bits::Bits;
use crate::puzzle::ties::Groups;

/// A set of rows and a set of columns.
type LineSet<W> = [W; 2];

fn toggle<W: Bits>(set: &mut LineSet<W>, other: LineSet<W>) {
    *set = [set[0] ^ other[0], set[1] ^ other[1]];
}

fn share_an_odd_number<W: Bits>(one: LineSet<W>, other: LineSet<W>) -> bool {
    ((one[0] & other[0]) ^ (one[1] & other[1])).count() % 2 == 1
}

pub(super) struct Parity<W> {
    /// A cell of each group, its leader, and the lines in which the group has an odd number of cells.
    groups: Vec<(Pos, LineSet<W>)>,
    /// Each line of even length, as a set of one. The others may have either parity.
    even_lines: Vec<LineSet<W>>,
    /// The lines that have the wrong parity while every leader is white.
    wrong: LineSet<W>,
}

impl<W: Bits> Parity<W> {
    pub fn new(width: usize, height: usize, groups: &Groups) -> Self {
        let has_odd_half = |lines: usize, length: usize| if length / 2 % 2 == 1 { W::first(lines) } else { W::NONE };
        let mut wrong = [has_odd_half(height, width), has_odd_half(width, height)];
        let mut reach = vec![[W::NONE; 2]; width * height];
        for cell in 0..width * height {
            let (leader, differs) = groups.leader_of(cell);
            let lines = [W::bit(cell / width), W::bit(cell % width)];
            toggle(&mut reach[leader], lines);
            if differs {
                toggle(&mut wrong, lines);
            }
        }
        // Taken along diagonals, the first few cells already meet every line, which leaves few sets for the rest to be
        // reduced by.
        let diagonals = (0..width).flat_map(|start| (0..height).map(move |row| Pos::new(row, (start + row) % width)));
        let groups = diagonals.map(|at| (at, reach[at.index(width)])).filter(|(_, lines)| *lines != [W::NONE; 2]);
        let rows = (0..height).filter(|_| width.is_multiple_of(2)).map(|row| [W::bit(row), W::NONE]);
        let columns = (0..width).filter(|_| height.is_multiple_of(2)).map(|col| [W::NONE, W::bit(col)]);
        Self { groups: groups.collect(), even_lines: rows.chain(columns).collect(), wrong }
    }

    /// Some lines that have the wrong parity, if any do, and the filled cells that leave them so.
    pub fn find_fault(&self, is_blue: impl Fn(Pos) -> Option<bool>) -> Option<(LineSet<W>, Vec<Pos>)> {
        // Gaussian elimination: every set of lines whose parity no open group so far changes is a sum of these basis
        // sets.
        let (mut settled, mut wrong) = (self.even_lines.clone(), self.wrong);
        for &(leader, lines) in &self.groups {
            match is_blue(leader) {
                Some(true) => toggle(&mut wrong, lines),
                Some(false) => {}
                None => {
                    let Some(index) = settled.iter().position(|&set| share_an_odd_number(set, lines)) else { continue };
                    // If the group changes the parity of two sets, it does not change that of their sum.
                    let changed = settled.swap_remove(index);
                    let others = settled[index..].iter_mut().filter(|set| share_an_odd_number(**set, lines));
                    others.for_each(|set| toggle(set, changed));
                }
            }
        }
        let blamed = |set: LineSet<W>| {
            let groups = self.groups.iter().filter(|&&(_, lines)| share_an_odd_number(set, lines));
            (set, Vec::from_iter(groups.map(|&(leader, _)| leader)))
        };
        settled
            .into_iter()
            .filter(|&set| share_an_odd_number(set, wrong))
            .map(blamed)
            .min_by_key(|(_, blamed)| blamed.len())
    }
}

#[test]
fn there_is_a_fault_just_when_no_filling_has_every_parity_and_its_cells_alone_show_it() {
    use triline_core::puzzle::Relation;
    let (mut rng, mut faults) = (triline_core::Rng::new(1), 0);
    for _ in 0..400 {
        let (width, height) = (2 + rng.below(3), 2 + rng.below(2));
        let cells = Vec::from_iter((0..width * height).map(|cell| Pos::from_index(cell, width)));
        let is_blue = |filling: usize, at: Pos| filling >> at.index(width) & 1 == 1;
        // Ties that agree with one filling never contradict each other.
        let (planted, open) = (rng.below(1 << cells.len()), rng.below(1 << cells.len()));
        let pairs = (0..rng.below(12)).map(|_| [(); 2].map(|()| cells[rng.below(cells.len())]));
        let ties = Vec::from_iter(pairs.map(|[a, b]| (a, b, is_blue(planted, a) != is_blue(planted, b))));
        let has_parity = |filling: usize, length: usize, is_in_line: &dyn Fn(Pos) -> bool| {
            length % 2 == 1
                || cells.iter().filter(|&&at| is_in_line(at) && is_blue(filling, at)).count() % 2 == length / 2 % 2
        };
        let can_fill = |fixed: &[Pos]| {
            (0..1 << cells.len()).any(|filling| {
                fixed.iter().all(|&at| is_blue(filling, at) == is_blue(planted, at))
                    && ties.iter().all(|&(a, b, differ)| (is_blue(filling, a) != is_blue(filling, b)) == differ)
                    && (0..height).all(|row| has_parity(filling, width, &|at| at.row == row))
                    && (0..width).all(|col| has_parity(filling, height, &|at| at.col == col))
            })
        };
        let relation = |differ: bool| if differ { Relation::Different } else { Relation::Same };
        let related = Vec::from_iter(ties.iter().map(|&(a, b, differ)| (a, relation(differ), b)));
        let groups = Groups::new(width, height, &related);
        let parity = Parity::<u64>::new(width, height, &groups);
        let filled = Vec::from_iter(parity.groups.iter().map(|&(at, _)| at).filter(|&at| !is_blue(open, at)));
        let fault = parity.find_fault(|at| filled.contains(&at).then(|| is_blue(planted, at)));
        assert_eq!(fault.is_none(), can_fill(&filled), "{ties:?} {filled:?}");
        if let Some((_, blamed)) = fault {
            assert!(blamed.iter().all(|at| filled.contains(at)), "{ties:?} {blamed:?}");
            assert!(!can_fill(&blamed), "{ties:?} {blamed:?}");
            faults += 1;
        }
    }
    assert!((100..390).contains(&faults), "{faults}");
}
