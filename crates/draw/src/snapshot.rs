//! What a grid or board holds at one moment. Only the cells that differ from the ground are kept, so a large board
//! takes room for its pieces and not for its squares.

use std::collections::BTreeMap;

use triline_core::Pos;
use triline_core::no3::{Board, Fault, Judgement, Square};
use triline_core::puzzle::{Grid, Puzzle};

use crate::look::{Look, Mark, Origin};

/// On a larger board the squares are too small to tell apart, and only the pieces are drawn.
pub(crate) const MAX_DETAILED: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub ground: Look,
    pub cells: BTreeMap<Pos, Look>,
    pub marks: Vec<(Pos, Mark)>,
    /// Marks on the edge between two neighbours.
    pub edge_marks: Vec<([Pos; 2], Mark)>,
    /// Numbers that are written over cells.
    pub numbers: BTreeMap<Pos, usize>,
    /// The ends of a line through three pieces.
    pub stroke: Option<[Pos; 2]>,
}

impl Snapshot {
    pub fn blank(ground: Look) -> Self {
        Self {
            ground,
            cells: BTreeMap::new(),
            marks: Vec::new(),
            edge_marks: Vec::new(),
            numbers: BTreeMap::new(),
            stroke: None,
        }
    }

    /// The clues, and what `grid` adds to them or changes.
    pub fn of_grid(puzzle: &Puzzle, grid: &Grid) -> Self {
        let look = |at: Pos| match (puzzle.clues()[at], grid.get(at)) {
            (Some(given), Some(colour)) if colour != given => Some(Look::Cell(colour, Origin::Changed)),
            (Some(given), _) => Some(Look::Cell(given, Origin::Given)),
            (None, colour) => Some(Look::Cell(colour?, Origin::Solved)),
        };
        let cells = puzzle.clues().positions().filter_map(|at| Some((at, look(at)?))).collect();
        Self { cells, ..Self::blank(Look::Empty) }
    }

    pub fn of_board(board: &Board) -> Self {
        let mut snapshot = Self::of_pieces(board.pieces(), board.size());
        if board.size() <= MAX_DETAILED {
            let blocked = board.squares().iter().enumerate().filter(|(_, square)| **square == Square::Blocked);
            snapshot.cells.extend(blocked.map(|(index, _)| (Pos::from_index(index, board.size()), Look::Blocked)));
        }
        snapshot
    }

    /// Every piece. "Blocked" means nothing once a rule is broken, so an illegal board shows its fault instead.
    pub fn of_judgement(judgement: &Judgement) -> Self {
        let Some(fault) = judgement.fault() else { return Self::of_board(judgement.board()) };
        let size = judgement.board().size();
        let mut snapshot = Self::of_pieces(judgement.pieces(), size);
        match fault {
            Fault::InLine(mut three) => {
                three.sort_unstable();
                snapshot.stroke = Some([three[0], three[2]]);
                snapshot.marks = three.map(|at| (at, Mark::Mistake)).into();
            }
            Fault::Taken(at) => snapshot.marks.push((at, Mark::Mistake)),
            _ => {}
        }
        snapshot
    }

    fn of_pieces(pieces: &[Pos], size: usize) -> Self {
        let on_board = pieces.iter().filter(|at| at.row < size && at.col < size);
        Self { cells: on_board.map(|&at| (at, Look::Piece(Origin::Solved))).collect(), ..Self::blank(Look::Open) }
    }

    pub fn look(&self, at: Pos) -> Look {
        self.cells.get(&at).copied().unwrap_or(self.ground)
    }

    /// The cells in which `next` differs.
    pub fn changes_to(&self, next: &Self) -> Vec<(Pos, Look)> {
        let emptied = self.cells.keys().filter(|at| !next.cells.contains_key(at)).map(|&at| (at, next.ground));
        let filled = next.cells.iter().map(|(&at, &look)| (at, look)).filter(|&(at, look)| self.look(at) != look);
        emptied.chain(filled).collect()
    }

    pub fn change(&mut self, changes: &[(Pos, Look)]) {
        for &(at, look) in changes {
            if look == self.ground {
                self.cells.remove(&at);
            } else {
                self.cells.insert(at, look);
            }
        }
    }
}
