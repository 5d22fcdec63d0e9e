//! A board as bit masks.
//!
//! The unit of choice is an orbit: a square with its images under the symmetry. What any two orbits block is worked
//! out once, so placing one is a row of table look-ups. Rows and columns that the symmetry makes alike are one group.

use triline_core::Pos;
use triline_core::no3::{Board, Square};

use super::set::{MOST_MEMBERS, Set};
use crate::Symmetry;
use crate::bits::Bits;

pub(super) const NO_ORBIT: u16 = u16::MAX;

/// The squares that go with `at`, or none if it is left out.
///
/// On an odd board a quarter turn leaves no room for 2n pieces, so one diagonal is left out and the other only takes
/// a half turn. The record boards are of this kind.
pub(super) fn orbit(symmetry: Symmetry, at: Pos, size: usize) -> Vec<Pos> {
    let is_near = symmetry == Symmetry::QuarterTurn && size % 2 == 1 && size > 1;
    if is_near && at.row + at.col == size - 1 {
        Vec::new()
    } else if is_near && at.row == at.col {
        Symmetry::HalfTurn.orbit(at, size, size)
    } else {
        symmetry.orbit(at, size, size)
    }
}

/// The orbits of the open squares, unless they are too many for a model.
pub(super) fn open_orbits(start: &Board, orbit: impl Fn(Pos) -> Vec<Pos>) -> Option<Vec<Vec<Pos>>> {
    let is_open = |orbit: &Vec<Pos>| orbit.iter().all(|&at| start.square(at) == Some(Square::Open));
    let orbits = start.open_squares().filter_map(|at| Some(orbit(at)).filter(|orbit| orbit.first() == Some(&at)));
    Some(orbits.filter(is_open).take(MOST_MEMBERS + 1).collect::<Vec<_>>())
        .filter(|orbits| orbits.len() <= MOST_MEMBERS)
}

#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub open: Set<N>,
    pub placed: Set<N>,
    /// The groups that have room for a piece, and those that have room for two.
    pub hungry: u64,
    pub empty: u64,
}

pub(super) struct Group<const N: usize> {
    /// The orbits that put a piece in it, and those that put two.
    pub members: Set<N>,
    pub doubles: Set<N>,
    /// The number of rows, and of columns, that it stands for.
    pub lines: [usize; 2],
}

pub(super) struct Model<const N: usize> {
    pub orbits: Vec<Vec<Pos>>,
    pub groups: Vec<Group<N>>,
    pub root: Node<N>,
    /// Whether every row and column with room has an open square.
    pub can_fill: bool,
    /// For each orbit, the groups that it puts a piece in, and two.
    pub feeds: Vec<[u64; 2]>,
    /// By square; a square in no orbit has [`NO_ORBIT`].
    pub orbit_at: Vec<u16>,
    /// What each pair of orbits blocks. An orbit paired with itself gives what it blocks alone.
    blocks: Vec<Set<N>>,
}

impl<const N: usize> Model<N> {
    /// `None` if there are more than 64 groups.
    pub fn new(start: &Board, orbits: Vec<Vec<Pos>>) -> Option<Self> {
        let root = Node { open: (0..orbits.len()).collect(), placed: Set::EMPTY, hungry: 0, empty: 0 };
        let feeds = vec![[0; 2]; orbits.len()];
        let mut orbit_at = vec![NO_ORBIT; start.size() * start.size()];
        for (index, orbit) in orbits.iter().enumerate() {
            orbit.iter().for_each(|at| orbit_at[at.index(start.size())] = index as u16);
        }
        let mut model = Self { orbits, groups: Vec::new(), root, can_fill: true, feeds, orbit_at, blocks: Vec::new() };
        model.find_groups(start)?;
        model.find_blocks(start);
        Some(model)
    }

    fn find_groups(&mut self, start: &Board) -> Option<()> {
        for (direction, line) in (0..2).flat_map(|direction| (0..start.size()).map(move |line| (direction, line))) {
            let held = |squares: &[Pos]| squares.iter().filter(|at| [at.row, at.col][direction] == line).count();
            let with =
                |least: usize| (0..self.orbits.len()).filter(|&orbit| held(&self.orbits[orbit]) >= least).collect();
            let (members, doubles, room): (Set<N>, Set<N>, _) = (with(1), with(2), 2 - held(start.pieces()));
            if room == 0 || members.is_empty() {
                self.can_fill &= room == 0;
                continue;
            }
            let is_alike = |&index: &usize| {
                (self.groups[index].members, self.groups[index].doubles, self.root.room(index))
                    == (members, doubles, room)
            };
            let index = (0..self.groups.len()).find(is_alike).unwrap_or(self.groups.len());
            if index == self.groups.len() {
                let bit = 1_u64.checked_shl(index as u32)?;
                self.groups.push(Group { members, doubles, lines: [0; 2] });
                self.root.hungry |= bit;
                self.root.empty |= if room == 2 { bit } else { 0 };
                members.iter().for_each(|orbit| self.feeds[orbit][0] |= bit);
                doubles.iter().for_each(|orbit| self.feeds[orbit][1] |= bit);
            }
            self.groups[index].lines[direction] += 1;
        }
        Some(())
    }

    fn find_blocks(&mut self, start: &Board) {
        let (size, count) = (start.size(), self.orbits.len());
        let orbit_at = &self.orbit_at;
        let thirds = |firsts: &[Pos], seconds: &[Pos]| {
            let mut found = Set::<N>::EMPTY;
            for (&a, &b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
                let others = start.lines().through(a, b, size).filter(|&at| at != a && at != b);
                others
                    .map(|at| orbit_at[at.index(size)])
                    .filter(|&orbit| orbit != NO_ORBIT)
                    .for_each(|orbit| found.insert(orbit.into()));
            }
            found
        };
        self.blocks = vec![Set::EMPTY; count * count];
        for (a, orbit) in self.orbits.iter().enumerate() {
            let alone = thirds(orbit, orbit) | thirds(orbit, start.pieces());
            if alone.contains(a) {
                self.root.open.remove(a);
            }
            for b in alone.iter().chain([a]) {
                self.blocks[a * count + a].insert(b);
                self.blocks[b * count + b].insert(a);
            }
            for (b, earlier) in self.orbits[..a].iter().enumerate() {
                // Between orbits of one size, the lines from one square are the images of those from the rest.
                let is_regular = size % 2 == 0 && orbit.len() == earlier.len() && orbit.len() == 4;
                let blocked = thirds(if is_regular { &orbit[..1] } else { orbit }, earlier);
                (self.blocks[a * count + b], self.blocks[b * count + a]) = (blocked, blocked);
            }
        }
    }

    /// What `orbit` blocks together with each orbit.
    #[inline(always)]
    pub fn blocks(&self, orbit: usize) -> &[Set<N>] {
        &self.blocks[orbit * self.orbits.len()..][..self.orbits.len()]
    }

    #[inline(always)]
    pub fn place(&self, node: &Node<N>, orbit: usize) -> Node<N> {
        self.place_among(node, orbit, node.placed.iter())
    }

    #[inline(always)]
    fn place_among(&self, node: &Node<N>, orbit: usize, placed: impl Iterator<Item = usize>) -> Node<N> {
        let (blocks, [once, twice]) = (self.blocks(orbit), self.feeds[orbit]);
        let mut blocked = blocks[orbit];
        for other in placed {
            blocked |= blocks[other];
        }
        let hungry = node.hungry & !(twice | once & !node.empty);
        let mut child = Node { open: node.open - blocked, placed: node.placed, hungry, empty: node.empty & !once };
        child.placed.insert(orbit);
        child
    }

    /// The hungry group with the least choice, or `None` if one cannot be filled. `each` hears every group's room and
    /// open orbits.
    #[inline(always)]
    pub fn tightest(&self, node: &Node<N>, mut each: impl FnMut(usize, usize)) -> Option<usize> {
        let mut least = usize::MAX;
        for index in node.hungry.ones() {
            let group = &self.groups[index];
            let (room, open) = (node.room(index), (node.open & group.members).len());
            if open < room && (node.open & group.doubles).is_empty() {
                return None;
            }
            each(room, open);
            least = least.min((open + 1 - room) << 7 | (2 - room) << 6 | index);
        }
        Some(least % 64)
    }

    /// The ways to put the first new orbit in `group`. Every full board under `node` is under exactly one of them.
    #[inline(always)]
    pub fn branch(&self, node: &Node<N>, group: usize, mut visit: impl FnMut(usize, Node<N>)) {
        let (mut placed, mut count) = ([0_u16; 128], 0);
        for orbit in node.placed.iter() {
            placed[count % 128] = orbit as u16;
            count += 1;
        }
        let (mut rest, choices) = (*node, node.open & self.groups[group].members);
        // The last of them would have no partner.
        let skipped = usize::from(node.room(group) == 2 && (choices & self.groups[group].doubles).is_empty());
        for orbit in choices.iter().take(choices.len() - skipped) {
            visit(orbit, self.place_among(&rest, orbit, placed[..count].iter().map(|&other| other.into())));
            rest.open.remove(orbit);
        }
    }

    pub fn squares(&self, orbits: Set<N>) -> impl Iterator<Item = Pos> {
        orbits.iter().flat_map(|orbit| self.orbits[orbit].iter().copied())
    }
}

impl<const N: usize> Node<N> {
    #[inline(always)]
    pub fn room(&self, group: usize) -> usize {
        ((self.hungry >> group & 1) + (self.empty >> group & 1)) as usize
    }
}
