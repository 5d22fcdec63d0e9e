//! Local search on a board of any size. The position is always legal: a new piece evicts others to make room.

use triline_core::Pos;
use triline_core::no3::{Board, Square};

use super::model::orbit;
use crate::Symmetry;
use crate::rng::Rng;

/// How many of the last evicted pieces may not come straight back.
const MEMORY: usize = 4;

pub(super) struct Climber<'a> {
    start: &'a Board,
    symmetry: Symmetry,
    /// The start's pieces, which never move, and then ours.
    pieces: Vec<Pos>,
    /// By square: the lines through it that hold two pieces, and one more if it holds a piece itself.
    crowding: Vec<u16>,
    /// The pieces in each row.
    rows: Vec<u8>,
    evicted: [Option<Pos>; MEMORY],
    pub rng: Rng,
}

impl<'a> Climber<'a> {
    pub fn new(start: &'a Board, symmetry: Symmetry, seed: u64) -> Self {
        let (crowding, rows) = (vec![0; start.size() * start.size()], vec![0; start.size()]);
        let mut climber =
            Self { start, symmetry, pieces: Vec::new(), crowding, rows, evicted: [None; MEMORY], rng: Rng::new(seed) };
        start.pieces().iter().for_each(|&at| climber.add(at));
        climber
    }

    /// The pieces that have been added to the start.
    pub fn added(&self) -> &[Pos] {
        &self.pieces[self.start.pieces().len()..]
    }

    pub fn is_open(&self, at: Pos) -> bool {
        self.crowding[at.index(self.start.size())] == 0
    }

    /// The open squares that a piece here would block.
    pub fn would_block(&self, at: Pos) -> usize {
        let lines = self.pieces.iter().flat_map(|&piece| self.start.lines().through(at, piece, self.start.size()));
        lines.filter(|&other| other != at && self.is_open(other)).count()
    }

    /// `at` must be open.
    pub fn add(&mut self, at: Pos) {
        self.crowd(at, 1);
        self.pieces.push(at);
    }

    /// Adds the whole orbit or, if it does not fit, nothing.
    pub fn add_orbit(&mut self, at: Pos) -> bool {
        let orbit = orbit(self.symmetry, at, self.start.size());
        let fits = orbit.iter().all(|&at| self.is_open(at).then(|| self.add(at)).is_some());
        if !fits {
            self.remove_orbit(at);
        }
        fits && !orbit.is_empty()
    }

    /// Removes our pieces on `at` and its images.
    pub fn remove_orbit(&mut self, at: Pos) {
        for at in orbit(self.symmetry, at, self.start.size()).into_iter().chain([at]) {
            if let Some(index) = self.added().iter().position(|&piece| piece == at) {
                self.pieces.swap_remove(self.start.pieces().len() + index);
                self.crowd(at, -1);
            }
        }
    }

    /// Goes back to these added pieces.
    pub fn restore(&mut self, added: &[Pos]) {
        while self.added().len() > added.iter().zip(self.added()).take_while(|(a, b)| a == b).count() {
            let at = self.pieces.pop().expect("there is an added piece");
            self.crowd(at, -1);
        }
        added[self.added().len()..].iter().for_each(|&at| self.add(at));
    }

    fn crowd(&mut self, at: Pos, change: i16) {
        let size = self.start.size();
        let lines = self.pieces.iter().flat_map(|&piece| self.start.lines().through(at, piece, size));
        lines.chain([at]).for_each(|square| {
            let crowding = &mut self.crowding[square.index(size)];
            *crowding = crowding.wrapping_add_signed(change);
        });
        self.rows[at.row] = self.rows[at.row].wrapping_add_signed(change as i8);
    }

    /// Puts a piece on the least crowded square of a row that has room.
    pub fn climb(&mut self) {
        let size = self.start.size();
        let hungry: Vec<usize> = (0..size).filter(|&row| self.rows[row] < 2).collect();
        let Some(&row) = hungry.get(self.rng.below(hungry.len())) else { return };
        let held = self.pieces.iter().copied().find(|piece| piece.row == row);
        let is_allowed = |at: Pos| {
            self.start.square(at) == Some(Square::Open) && held != Some(at) && !self.evicted.contains(&Some(at))
        };
        let costs = (0..size).map(|col| Pos::new(row, col)).filter(|&at| is_allowed(at));
        let costs = costs.map(|at| (self.crowding[at.index(size)], self.rng.bits(), at));
        let target = costs.min().map(|(_, _, at)| at);
        self.evicted.rotate_left(1);
        self.evicted[0] = target.filter(|&at| !self.force(at)).or(self.evicted[0].filter(|_| target.is_some()));
    }

    /// Adds an orbit, evicting what is in its way. False if only its own pieces or the start's are.
    fn force(&mut self, target: Pos) -> bool {
        let orbit = orbit(self.symmetry, target, self.start.size());
        for &at in &orbit {
            while !self.is_open(at) {
                let mut pair = self.start.lines().pairs_in_line_with(at, &self.pieces).next().unwrap_or([at; 2]);
                self.rng.shuffle(&mut pair);
                let is_movable =
                    |piece: &Pos| self.start.square(*piece) == Some(Square::Open) && !orbit.contains(piece);
                let Some(victim) = pair.into_iter().find(is_movable) else {
                    self.remove_orbit(target);
                    return false;
                };
                self.evicted[0] = Some(victim);
                self.remove_orbit(victim);
            }
            self.add(at);
        }
        !orbit.is_empty()
    }
}
