//! The fast depth-first search, for models with at most 32 groups.
//!
//! Each group has a byte lane, and its orbits are that lane's bits, through as many planes as it takes. An orbit so
//! stands once in each of its groups, and a few wide operations count every group's open orbits:
//!
//! ```text
//! group        0         1         2        …
//! plane 0   01101000  00000100  11000001        its first eight orbits
//! plane 1   00000010  00010000  00000000        the next eight
//! count        4         2         3
//! ```
//!
//! Most positions have one child or none, and a search that takes them singly waits on each and guesses its branches
//! wrong. So this one takes a batch of positions with the same number of orbits, and makes their children together.

use std::any::Any;
use std::cmp::Reverse;

use triline_core::trace::Stats;

use super::descent::{Descent, Yield};
use super::lanes::{Keys, LANES, Plain, Plane, Unit};
use super::model::Model;
use super::score::WAYS_UNIT;
use super::set::Set;
use super::table::Table;
use crate::Stopped;
use crate::bits::Bits;
use crate::control::{Budget, Meter};

/// No more orbits than this can be placed, since all but one take two of the groups' places.
const MOST_PLACED: usize = LANES;
/// Children that are made in one loop: a word has a bit for each, and no parent has more.
const BATCH: usize = 64;
/// Nodes between two looks at the budget.
const STRETCH: u64 = 1 << 16;

/// A set of orbits.
type Planes<const P: usize> = [Plane; P];

#[inline(always)]
fn unite<const P: usize>(unit: impl Unit, set: &mut Planes<P>, other: &Planes<P>) {
    for plane in 0..P {
        set[plane] = unit.or(set[plane], other[plane]);
    }
}

#[inline(always)]
fn without<const P: usize>(unit: impl Unit, mut set: Planes<P>, other: &Planes<P>) -> Planes<P> {
    for plane in 0..P {
        set[plane] = unit.without(set[plane], other[plane]);
    }
    set
}

/// Where a pair of `count` orbits stands in a table. A small table has each pair both ways round, which is quicker to
/// find. A large one has it once, so that more of it stays in the cache.
#[inline(always)]
fn pair(planes: usize, count: usize, one: usize, other: usize) -> usize {
    let (low, high) = (one.min(other), one.max(other));
    if planes <= 2 { one * count + other } else { high * (high + 1) / 2 + low }
}

/// Room for the positions of a search, which a thread keeps from task to task.
pub(super) type Workspace = Option<Box<dyn Any>>;

/// A search with any number of planes.
pub(super) trait FastSearch: Send + Sync {
    /// Searches under the position with these orbits.
    fn descend(
        &self,
        placed: &[usize],
        open: &[usize],
        descent: &mut Descent<'_, '_>,
        workspace: &mut Workspace,
    ) -> Result<Yield, Stopped>;
}

/// `None` if the model has too many groups, or its tables would pass `memory`.
pub(super) fn fast_search<const N: usize>(
    model: &Model<N>,
    memory: u64,
    budget: &Budget,
) -> Result<Option<Box<dyn FastSearch>>, Stopped> {
    let bits = model.groups.iter().map(|group| group.members.len() + group.doubles.len()).max().unwrap_or(0);
    let planes = bits.div_ceil(8);
    let bytes = pair(planes, model.orbits.len(), model.orbits.len(), 0) * size_of::<Plane>() * planes;
    let is_single = |&orbit: &usize| model.groups_of[orbit].once.count() + model.groups_of[orbit].twice.count() < 2;
    let singles = || (0..model.orbits.len()).filter(is_single);
    let singles_exclude_each_other = singles().all(|one| singles().all(|other| model.blocks(one)[one].contains(other)));
    Ok(Some(match planes {
        _ if model.groups.len() > LANES || !singles_exclude_each_other || bytes as u64 > memory => return Ok(None),
        0..=2 => Box::new(Tables::<2>::new(model, budget)?),
        3..=4 => Box::new(Tables::<4>::new(model, budget)?),
        5 => Box::new(Tables::<5>::new(model, budget)?),
        6 => Box::new(Tables::<6>::new(model, budget)?),
        7 => Box::new(Tables::<7>::new(model, budget)?),
        8 => Box::new(Tables::<8>::new(model, budget)?),
        _ => return Ok(None),
    }))
}

struct Tables<const P: usize> {
    /// By orbit: its bits, as lanes and places in them. An orbit that puts two pieces in a group has two bits there.
    bits: Vec<Vec<(usize, usize)>>,
    /// By orbit: the pieces that it puts in each group.
    takes: Vec<Plane>,
    /// What each pair of orbits blocks.
    blocks: Table<Plane, P>,
    /// By group and bit.
    moves: Box<[[Move<P>; BATCH]; LANES]>,
    /// By group: the second bits of orbits that have two.
    seconds: [u64; LANES],
    room: Plane,
    /// A group's [`Model::urgency`], and in the low bits its lane.
    keys: Keys,
}

#[derive(Clone, Copy)]
struct Move<const P: usize> {
    orbit: u16,
    takes: Plane,
    /// It and the orbits before it in the group, which have had their turn.
    passed: Planes<P>,
}

#[derive(Clone, Copy)]
struct Entry<const P: usize> {
    open: Planes<P>,
    room: Plane,
    placed: [u16; MOST_PLACED],
    merit: i32,
    /// The group to branch on.
    group: u8,
}

struct Run<'a, 'b, 'c, const P: usize> {
    descent: &'a mut Descent<'b, 'c>,
    /// By orbit: what it blocks alone, and with the orbits that all the positions share.
    with_root: &'a [Planes<P>],
    root_depth: usize,
    found: Yield,
    stats: Stats,
    meter: Meter<'b>,
}

impl<const P: usize> Tables<P> {
    fn new<const N: usize>(model: &Model<N>, budget: &Budget) -> Result<Self, Stopped> {
        let count = model.orbits.len();
        let moves = vec![[Move { orbit: 0, takes: Plane::default(), passed: [Plane::default(); P] }; BATCH]; LANES];
        let mut tables = Self {
            bits: vec![Vec::new(); count],
            takes: vec![Plane::default(); count],
            blocks: Table::new(pair(P, count, count, 0)),
            moves: moves.try_into().ok().expect("it has a row for each lane"),
            seconds: [0; LANES],
            room: Plane::default(),
            keys: Keys::new(Model::<N>::PLENTY as u8),
        };
        // An orbit that blocks much goes first: it has the most partners, and shows their dead ends once for all.
        let mut orbits: Vec<usize> = (0..count).collect();
        orbits.sort_by_cached_key(|&orbit| Reverse(model.blocking(orbit)));
        let members_of = |lane: usize| {
            let among = |set: Set<N>| orbits.iter().copied().filter(move |&orbit| set.contains(orbit));
            among(model.groups[lane].members).chain(among(model.groups[lane].doubles))
        };
        for (lane, group) in model.groups.iter().enumerate() {
            for (bit, orbit) in members_of(lane).enumerate() {
                tables.bits[orbit].push((lane, bit));
                tables.takes[orbit].0[lane] += 1;
            }
            tables.seconds[lane] = !u64::first(group.members.len());
            tables.room.0[lane] = model.root.room(lane) as u8;
            let weight = (model.urgency(lane, 1) - model.urgency(lane, 0)) * LANES;
            tables.keys.set(lane, weight as u16, (model.urgency(lane, 0) * LANES + lane) as u16);
        }
        for lane in 0..model.groups.len() {
            for (bit, orbit) in members_of(lane).enumerate() {
                let passed = tables.set_of(members_of(lane).take(bit + 1));
                tables.moves[lane][bit] = Move { orbit: orbit as u16, takes: tables.takes[orbit], passed };
            }
        }
        for orbit in 0..count {
            budget.check()?;
            for (other, blocked) in model.blocks(orbit)[..=orbit].iter().enumerate() {
                let blocked = tables.set_of(blocked.iter());
                let blocks = tables.blocks.entries_mut();
                blocks[pair(P, count, orbit, other)] = blocked;
                blocks[pair(P, count, other, orbit)] = blocked;
            }
        }
        Ok(tables)
    }

    fn set_of(&self, orbits: impl Iterator<Item = usize>) -> Planes<P> {
        let mut set = [Plane::default(); P];
        orbits.flat_map(|orbit| &self.bits[orbit]).for_each(|&(lane, bit)| set[bit / 8].0[lane] |= 1 << (bit % 8));
        set
    }

    /// Picks the group to branch on, and says whether every group can be filled. It also returns their counts.
    #[inline(always)]
    fn assess(&self, unit: impl Unit, entry: &mut Entry<P>) -> (bool, Plane) {
        let Entry { open, room, .. } = *entry;
        let mut counts = Plane::default();
        for plane in open {
            counts = unit.add_bits(counts, plane);
        }
        entry.group = unit.least_key(&self.keys, room, unit.minus(counts, room)) as u8 % LANES as u8;
        (unit.is_zero(unit.minus(room, counts)), counts)
    }

    /// The bits of a position's group that are to be tried. A full board has none.
    #[inline(always)]
    fn choices(&self, entry: &Entry<P>) -> u64 {
        let lane = usize::from(entry.group) % LANES;
        let bits = (0..P).fold(0, |bits, plane| bits | u64::from(entry.open[plane].0[lane]) << (8 * plane));
        // The last would have no partner, unless an orbit can fill the group alone.
        let lacks_partner = (entry.room.0[lane] == 2) & (bits & self.seconds[lane] == 0);
        bits & !self.seconds[lane] & !(u64::from(lacks_partner) << (bits | 1).highest())
    }
}

impl<const P: usize> FastSearch for Tables<P> {
    fn descend(
        &self,
        placed: &[usize],
        open: &[usize],
        descent: &mut Descent<'_, '_>,
        workspace: &mut Workspace,
    ) -> Result<Yield, Stopped> {
        let mut root = Entry {
            open: self.set_of(open.iter().copied()),
            room: self.room,
            placed: [0; MOST_PLACED],
            merit: descent.merit,
            group: 0,
        };
        let count = self.bits.len();
        let space = workspace
            .get_or_insert_with(|| Box::new((vec![root; (MOST_PLACED + 1) * BATCH], Table::<Plane, P>::new(count))));
        let (layers, with_root) =
            space.downcast_mut::<(Vec<Entry<P>>, Table<Plane, P>)>().expect("a workspace serves one search");
        for (slot, &orbit) in root.placed.iter_mut().zip(placed) {
            *slot = orbit as u16;
            root.room.0.iter_mut().zip(self.takes[orbit].0).for_each(|(room, taken)| *room -= taken);
        }
        let blocks = self.blocks.entries();
        let with_root = with_root.entries_mut();
        for &orbit in open {
            with_root[orbit] = blocks[pair(P, count, orbit, orbit)];
            placed.iter().for_each(|other| unite(Plain, &mut with_root[orbit], &blocks[pair(P, count, *other, orbit)]));
        }
        let mut run = Run {
            meter: descent.budget.meter(0),
            descent,
            with_root,
            root_depth: placed.len(),
            found: Yield::default(),
            stats: Stats::default(),
        };
        let ended = if self.assess(Plain, &mut root).0 {
            extend(self, &[root], 1, placed.len(), layers, &mut run)
        } else {
            Ok(())
        };
        run.descent.stats += run.stats;
        ended.and_then(|()| run.meter.read(run.stats.nodes)).map(|()| run.found)
    }
}

/// Searches under the `wanted` parents, a bit each, which hold `depth` orbits each. `layers` is room for those with more.
fn extend<const P: usize>(
    tables: &Tables<P>,
    parents: &[Entry<P>],
    wanted: u64,
    depth: usize,
    layers: &mut [Entry<P>],
    run: &mut Run<'_, '_, '_, P>,
) -> Result<(), Stopped> {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    if let Some(unit) = super::lanes::Avx2::detect() {
        #[target_feature(enable = "avx2,bmi1,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: there is an `Avx2`, so these features are present.
        return unsafe {
            with_avx2(
                #[inline(always)]
                || extend_with(unit, tables, parents, wanted, depth, layers, run),
            )
        };
    }
    extend_with(Plain, tables, parents, wanted, depth, layers, run)
}

#[inline(always)]
fn extend_with<const P: usize>(
    unit: impl Unit,
    tables: &Tables<P>,
    parents: &[Entry<P>],
    mut wanted: u64,
    depth: usize,
    layers: &mut [Entry<P>],
    run: &mut Run<'_, '_, '_, P>,
) -> Result<(), Stopped> {
    let (children, deeper) = layers.split_at_mut(BATCH);
    let floor = run.descent.floor(depth + 1);
    let Run { with_root, root_depth, .. } = *run;
    let blocks = tables.blocks.entries();
    while wanted != 0 {
        // List the moves of as many parents as fit. They are written four at a time, to spare a branch.
        let mut moves = [(0_u8, 0_u8); BATCH + 4];
        let mut count = 0;
        for index in wanted.ones() {
            let mut choices = tables.choices(&parents[index]);
            let end = count + choices.count();
            if end > BATCH {
                break;
            }
            if unit.is_zero(parents[index].room) {
                run.found.boards += 1;
                run.descent.show(parents[index].placed[..depth].iter().map(|&orbit| orbit.into()))?;
            }
            loop {
                for slot in &mut moves[count..count + 4] {
                    *slot = (index as u8, choices.lowest() as u8);
                    choices &= choices.wrapping_sub(1);
                }
                count += 4;
                if count >= end {
                    break;
                }
            }
            count = end;
            wanted &= wanted - 1;
        }

        // Make every child, and then assess every child. No turn of these loops depends on the last, and they are short,
        // so the processor overlaps several.
        for (child, &(parent, bit)) in children.iter_mut().zip(&moves[..count]) {
            let parent = &parents[usize::from(parent)];
            let step = &tables.moves[usize::from(parent.group) % LANES][usize::from(bit) % BATCH];
            child.room = unit.minus(parent.room, step.takes);
            child.open = without(unit, parent.open, &step.passed);
            child.placed = parent.placed;
            child.placed[depth % MOST_PLACED] = step.orbit;
            child.merit = parent.merit;
        }
        for child in &mut children[..count] {
            let orbit = usize::from(child.placed[depth % MOST_PLACED]);
            let mut blocked = with_root[orbit];
            for &other in &child.placed[root_depth..depth] {
                unite(unit, &mut blocked, &blocks[pair(P, with_root.len(), orbit, other.into())]);
            }
            child.open = without(unit, child.open, &blocked);
        }
        let (mut alive, mut kept) = (0_u64, 0_u64);
        for (index, child) in children[..count].iter_mut().enumerate() {
            let (is_alive, counts) = tables.assess(unit, child);
            alive |= u64::from(is_alive) << index;
            kept |= u64::from(match floor {
                None => is_alive,
                Some(floor) => {
                    child.merit += run.descent.merits[usize::from(child.placed[depth % MOST_PLACED])];
                    is_alive & (child.merit + WAYS_UNIT * unit.ways(child.room, counts) >= floor)
                }
            }) << index;
        }
        run.found.has_dropped |= kept != alive;
        run.stats.nodes += count as u64;
        run.stats.conflicts += (count - alive.count()) as u64;
        run.meter.read_every(STRETCH, run.stats.nodes)?;
        if kept != 0 {
            extend(tables, children, kept, depth + 1, deeper, run)?;
        }
    }
    Ok(())
}
