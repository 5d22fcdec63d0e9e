//! Symmetries, restarts and heuristics of one's own, against brute force by core's rules.

mod common;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use common::{RandomPuzzles, options};
use triline_core::Pos;
use triline_core::no3::{Board, Lines, Square};
use triline_core::trace::{Step, Why};
use triline_solver::heuristic::{Heuristic, Position};
use triline_solver::no3::{Goal, Solver, Standing, Task};
use triline_solver::{Strategy, Symmetry};

fn orbit(symmetry: Symmetry, at: Pos, size: usize) -> BTreeSet<Pos> {
    let flip = |index: usize| size - 1 - index;
    let turned = Pos::new(flip(at.row), flip(at.col));
    match symmetry {
        Symmetry::HalfTurn => [at, turned].into(),
        Symmetry::QuarterTurn => [at, turned, Pos::new(at.col, flip(at.row)), Pos::new(flip(at.col), at.row)].into(),
        Symmetry::Diagonal => [at, Pos::new(at.col, at.row)].into(),
        Symmetry::Mirror => [at, Pos::new(at.row, flip(at.col))].into(),
        _ => [at].into(),
    }
}

/// Visits every legal board with the symmetry that extends this one.
fn each_board(board: &Board, symmetry: Symmetry, after: Option<Pos>, visit: &mut impl FnMut(&Board)) {
    visit(board);
    for at in board.open_squares().filter(|&at| Some(at) > after) {
        let (images, mut next) = (orbit(symmetry, at, board.size()), board.clone());
        if images.first() == Some(&at) && images.iter().all(|&image| next.place(image).is_ok()) {
            each_board(&next, symmetry, Some(at), visit);
        }
    }
}

fn most(start: &Board, symmetry: Symmetry) -> usize {
    let mut most = 0;
    each_board(start, symmetry, None, &mut |board| most = most.max(board.pieces().len()));
    most
}

#[test]
fn the_best_of_a_symmetry_is_what_brute_force_finds() {
    let mut short = 0;
    for (size, &lines) in (2..=6).flat_map(|size| Lines::ALL.iter().map(move |lines| (size, lines))) {
        for &symmetry in
            Symmetry::ALL[1..].iter().filter(|&&symmetry| symmetry != Symmetry::QuarterTurn || size % 2 == 0)
        {
            let mut task = Task::new(Board::new(size, lines).unwrap());
            task.symmetry = Some(symmetry);
            let expected = most(&task.start, symmetry);
            for &strategy in Strategy::ALL {
                let best = Solver::new(options(strategy, 1)).solve(&task).unwrap();
                let pieces: BTreeSet<Pos> = best.board.pieces().iter().copied().collect();
                let symmetric = pieces.iter().filter(|&&at| orbit(symmetry, at, size).is_subset(&pieces)).count();
                assert_eq!(symmetric, expected, "{size} {lines} {symmetry} {strategy}");
                assert_eq!(best.standing == Standing::BestOfSymmetry, pieces.len() < 2 * size);
            }
            short += usize::from(expected < 2 * size);

            let mut fewest = None;
            each_board(&task.start, symmetry, None, &mut |board| {
                let pieces = board.pieces().len();
                fewest = if board.is_finished() { Some(pieces.min(fewest.unwrap_or(pieces))) } else { fewest };
            });
            task.goal = Goal::Fewest;
            let found = Solver::default().solve(&task).unwrap().board.pieces().len();
            assert!(fewest.is_none_or(|fewest| fewest == found), "{size} {lines} {symmetry}: {fewest:?} {found}");
        }
    }
    assert!(short >= 4);
}

#[test]
fn a_proof_that_outlasts_a_restart_is_still_right() {
    let mut task = Task::new(Board::new(7, Lines::Any).unwrap());
    task.symmetry = Some(Symmetry::Mirror);
    let mut restarts = 0;
    let mut watch = |step: Step<'_, Square>| {
        restarts += usize::from(step.why == Some(Why::Restart));
        ControlFlow::Continue(())
    };
    let mut random = RandomPuzzles::new(5);
    let mut tasks = vec![task];
    while tasks.len() < 6 {
        let mut start = Board::new(8, Lines::Any).unwrap();
        while start.pieces().len() < 5 {
            let _ = start.place(Pos::new(random.below(8), random.below(8)));
        }
        tasks.push(Task::new(start));
    }
    for task in &tasks {
        let best = Solver::new(options(Strategy::Random, 1)).observe(task, &mut watch).unwrap();
        let (symmetry, pieces) = (task.symmetry.unwrap_or_default(), best.board.pieces());
        let size = task.start.size();
        let symmetric = pieces.iter().filter(|&&at| orbit(symmetry, at, size).iter().all(|at| pieces.contains(at)));
        assert_eq!(symmetric.count(), most(&task.start, symmetry));
    }
    assert!(restarts > 0);
}

/// Takes the square that blocks the most, which is poor advice.
#[derive(Clone)]
struct Greedy;

impl Heuristic<Square> for Greedy {
    fn choose(&mut self, position: &dyn Position<Square>) -> (Pos, Square) {
        (position.open_cells().max_by_key(|&at| position.would_block(at, Square::Piece)).unwrap(), Square::Piece)
    }

    fn rank(&mut self, position: &dyn Position<Square>, at: Pos, value: Square) -> i32 {
        position.would_block(at, value) as i32
    }
}

#[test]
fn a_heuristic_of_ones_own_changes_no_result() {
    let mut random = RandomPuzzles::new(6);
    for round in 0..40 {
        let mut start = Board::new(3 + round % 4, Lines::ALL[random.below(2)]).unwrap();
        while start.open_squares().count() > 18 {
            let open: Vec<Pos> = start.open_squares().collect();
            start.place(open[random.below(open.len())]).unwrap();
        }
        for mut solver in [Solver::default().with_heuristic(Greedy), Solver::default().with_ranking(Greedy)] {
            let best = solver.solve(&Task::new(start.clone())).unwrap();
            assert_eq!((best.board.pieces().len(), best.standing), (most(&start, Symmetry::None), Standing::Proven));
        }
    }
}
