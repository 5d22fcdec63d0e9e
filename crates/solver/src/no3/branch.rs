//! Branch and bound for the most pieces: the search that heuristics steer, observers watch, and proofs rest on.

use triline_core::Pos;
use triline_core::no3::{Board, Square};
use triline_core::trace::{Action, Stats, Step};

use super::model::{Model, NO_ORBIT, Node};
use super::set::Set;
use crate::bits::Bits;
use crate::heuristic::sealed::Sealed;
use crate::heuristic::{Heuristic, Position};
use crate::rng::luby;
use crate::{Observer, Stopped};

/// Conflicts in the shortest run between restarts.
const RESTART_UNIT: u64 = 512;

struct Fork<const N: usize> {
    before: Node<N>,
    orbit: usize,
    takes_piece: bool,
    is_second_try: bool,
}

pub(super) struct Branch<'a, const N: usize> {
    model: &'a Model<N>,
    start: &'a Board,
    node: Node<N>,
    forks: Vec<Fork<N>>,
    /// By group: the conflicts that it caused.
    blame: Vec<u64>,
    /// The number of restarts and the conflicts at the last, if it restarts at all.
    restarts: Option<(u64, u64)>,
    /// Only boards with at least this many new pieces are of interest.
    pub wanted: usize,
    pub stats: Stats,
}

pub(super) enum Outcome {
    /// The new pieces of a board with at least as many as were wanted.
    Found(Vec<Pos>),
    Exhausted,
    Paused,
}

impl<'a, const N: usize> Branch<'a, N> {
    pub fn new(model: &'a Model<N>, start: &'a Board, restarts: bool) -> Self {
        let (blame, restarts) = (vec![0; model.groups.len()], restarts.then_some((0, 0)));
        Self { model, start, node: model.root, forks: Vec::new(), blame, restarts, wanted: 0, stats: Stats::default() }
    }

    /// The most new pieces that the present position could end with, and a group that cannot be filled.
    pub fn bound(&self) -> (usize, Option<usize>) {
        let (mut most, mut starved) = ([self.model.squares(self.node.placed).count(); 2], None);
        for index in self.node.hungry.ones() {
            let (group, room) = (&self.model.groups[index], self.node.room(index));
            let supply = (self.node.open & group.members).len() + (self.node.open & group.doubles).len();
            starved = starved.or((supply < room).then_some(index));
            most = [0, 1].map(|direction| most[direction] + group.lines[direction] * supply.min(room));
        }
        (most[0].min(most[1]), starved)
    }

    /// Goes back to the start.
    pub fn restart(&mut self, observer: &mut Option<&mut dyn Observer<Square>>) -> Result<(), Stopped> {
        self.forks.clear();
        self.undo_to(self.model.root, observer)
    }

    /// Takes up to `steps` steps.
    pub fn run(
        &mut self,
        steps: u64,
        heuristic: &mut dyn Heuristic<Square>,
        observer: &mut Option<&mut dyn Observer<Square>>,
    ) -> Result<Outcome, Stopped> {
        for _ in 0..steps {
            let (bound, starved) = self.bound();
            if bound < self.wanted {
                self.stats.conflicts += 1;
                let cells = starved.map_or(Set::EMPTY, |group| self.model.groups[group].members);
                starved.into_iter().for_each(|group| self.blame[group] += 1);
                self.tell(observer, Action::Conflict, cells, None)?;
                if !self.retreat(observer)? {
                    return Ok(Outcome::Exhausted);
                }
            } else if self.node.open.is_empty() {
                return Ok(Outcome::Found(self.model.squares(self.node.placed).collect()));
            } else {
                let (at, value) = heuristic.choose(self);
                let orbit = self.value(at).is_none().then(|| self.orbit_of(at)).flatten();
                let orbit = orbit.unwrap_or_else(|| panic!("the heuristic chose {at}, which is not open"));
                self.enter(
                    Fork { before: self.node, orbit, takes_piece: value == Square::Piece, is_second_try: false },
                    observer,
                )?;
            }
        }
        Ok(Outcome::Paused)
    }

    fn enter(&mut self, fork: Fork<N>, observer: &mut Option<&mut dyn Observer<Square>>) -> Result<(), Stopped> {
        let (orbit, before, takes_piece) = (fork.orbit, fork.before, fork.takes_piece);
        self.forks.push(fork);
        self.stats.nodes += 1;
        let chosen = Set::from_iter([orbit]);
        self.node =
            if takes_piece { self.model.place(&before, orbit) } else { Node { open: before.open - chosen, ..before } };
        self.tell(observer, Action::Guess, chosen, Some(if takes_piece { Square::Piece } else { Square::Blocked }))?;
        let blocked = before.open - self.node.open - chosen;
        if blocked.is_empty() { Ok(()) } else { self.tell(observer, Action::Forced, blocked, Some(Square::Blocked)) }
    }

    /// Tries the other half of the last fork that has one. False if none has.
    fn retreat(&mut self, observer: &mut Option<&mut dyn Observer<Square>>) -> Result<bool, Stopped> {
        let Some(index) = self.forks.iter().rposition(|fork| !fork.is_second_try) else { return Ok(false) };
        if let Some((count, at)) = self.restarts
            && self.stats.conflicts - at >= RESTART_UNIT * luby(count)
        {
            self.restarts = Some((count + 1, self.stats.conflicts));
            return self.restart(observer).map(|()| true);
        }
        let fork = self.forks.drain(index..).next().expect("the index is of a fork");
        self.undo_to(fork.before, observer)?;
        self.enter(Fork { takes_piece: !fork.takes_piece, is_second_try: true, ..fork }, observer).map(|()| true)
    }

    fn undo_to(&mut self, node: Node<N>, observer: &mut Option<&mut dyn Observer<Square>>) -> Result<(), Stopped> {
        let reopened = node.open - std::mem::replace(&mut self.node, node).open;
        if reopened.is_empty() { Ok(()) } else { self.tell(observer, Action::Undo, reopened, None) }
    }

    fn tell(
        &self,
        observer: &mut Option<&mut dyn Observer<Square>>,
        action: Action,
        orbits: Set<N>,
        value: Option<Square>,
    ) -> Result<(), Stopped> {
        let Some(observer) = observer else { return Ok(()) };
        let cells: Vec<Pos> = self.model.squares(orbits).collect();
        let flow = observer.see(Step::new(action, &cells, value, self.forks.len(), self.stats));
        if flow.is_break() { Err(Stopped::Interrupted) } else { Ok(()) }
    }

    fn orbit_of(&self, at: Pos) -> Option<usize> {
        Some(self.model.orbit_at[at.index(self.start.size())]).filter(|&orbit| orbit != NO_ORBIT).map(usize::from)
    }

    fn open_in(&self, group: usize) -> Set<N> {
        self.node.open & self.model.groups[group].members
    }
}

impl<const N: usize> Sealed for Branch<'_, N> {}

impl<const N: usize> Position<Square> for Branch<'_, N> {
    fn width(&self) -> usize {
        self.start.size()
    }

    fn height(&self) -> usize {
        self.start.size()
    }

    fn value(&self, at: Pos) -> Option<Square> {
        let given = self.start.square(at).expect("the square is on the board");
        match self.orbit_of(at) {
            None if given == Square::Piece => Some(Square::Piece),
            None => Some(Square::Blocked),
            Some(orbit) if self.node.placed.contains(orbit) => Some(Square::Piece),
            Some(orbit) => (!self.node.open.contains(orbit)).then_some(Square::Blocked),
        }
    }

    fn next_open(&self, from: Pos) -> Option<Pos> {
        let size = self.start.size();
        let orbits = &self.model.orbit_at;
        let is_open = |&index: &usize| orbits[index] != NO_ORBIT && self.node.open.contains(orbits[index].into());
        (from.index(size)..size * size).find(is_open).map(|index| Pos::from_index(index, size))
    }

    fn freedom(&self, at: Pos) -> usize {
        let groups = self.orbit_of(at).map_or(0, |orbit| self.model.feeds[orbit][0]);
        groups.ones().map(|group| self.open_in(group).len()).min().unwrap_or(0)
    }

    /// An open square of the group with the most conflicts for the choice that it has left.
    fn most_active(&self) -> Option<Pos> {
        let groups = self.node.hungry.ones().filter(|&group| !self.open_in(group).is_empty());
        let group =
            groups.max_by_key(|&group| ((self.blame[group] + 1) << 16) / (self.open_in(group).len() as u64).pow(3))?;
        self.model.squares(self.open_in(group)).next()
    }

    fn values(&self) -> [Square; 2] {
        [Square::Piece, Square::Blocked]
    }

    fn likely_value(&self, _: Pos) -> Square {
        Square::Piece
    }
}
