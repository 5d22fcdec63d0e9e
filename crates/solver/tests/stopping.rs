//! Every long call asks its watcher, and returns once that says stop. None of this needs a clock.

mod common;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use common::empty;
use triline_core::no3::{Board, CountJob, Lines};
use triline_core::puzzle::Level;
use triline_solver::puzzle::{self, GenerateError, Recipe};
use triline_solver::{Control, Options, Progress, Stopped, Strategy, no3};

const STOP: Stopped = Stopped::Interrupted;

/// Says stop from its `patience`-th question on.
fn impatient(patience: usize) -> Options {
    let asked = AtomicUsize::new(0);
    let mut options = Options::default();
    options.control = Control::default().with_watcher(move |_: Progress<'_>| asked.fetch_add(1, Relaxed) >= patience);
    options
}

#[test]
fn every_puzzle_call_stops() {
    let solver = || puzzle::Solver::new(impatient(3));
    let blank = empty(40, 40);
    assert_eq!(solver().for_each(&blank, |_| ControlFlow::Continue(())), Err(STOP));
    assert_eq!(solver().count(&empty(12, 12), 1 << 30), Err(STOP.into()));
    assert_eq!(solver().hint(&blank, blank.clues()), Err(STOP));
    assert_eq!(puzzle::Solver::new(impatient(0)).diagnose(&empty(200, 200)), Err(STOP));
    assert!(solver().walkthrough(&blank).is_partial);
    let mut naive = impatient(3);
    naive.strategy = Strategy::Naive;
    assert_eq!(puzzle::Solver::new(naive).check(&blank), Err(STOP));
    let made = puzzle::generate(&Recipe::new(40, 40, Level::Expert), &impatient(3), |_| ControlFlow::Continue(()));
    assert_eq!(made, Err(GenerateError::Stopped(STOP)));
}

#[test]
fn every_board_search_stops_and_keeps_its_best() {
    for (size, goal) in [(31, no3::Goal::Most), (300, no3::Goal::Most), (30, no3::Goal::Fewest)] {
        let mut task = no3::Task::new(Board::new(size, Lines::Any).unwrap());
        task.goal = goal;
        let best = no3::Solver::new(impatient(20)).solve(&task).unwrap();
        assert_eq!(best.standing, no3::Standing::Stopped(STOP));
        assert!(best.board.pieces().len() > 10);
    }
    let job = CountJob::new(20, Lines::Any, false);
    let counted = no3::Counter::new(impatient(3)).count(job, None, |_| ControlFlow::Continue(()));
    assert_eq!(counted, Err(no3::CountError::Stopped(STOP)));
}

#[test]
fn a_watcher_sees_the_best_board_so_far() {
    let seen = Arc::new(AtomicUsize::new(0));
    let shared = Arc::clone(&seen);
    let mut options = Options::default();
    options.control = Control::default().with_watcher(move |progress: Progress<'_>| {
        assert_eq!(Lines::Any.three_in_line(progress.best), None);
        shared.store(progress.best.len(), Relaxed);
        progress.best.len() >= 50 && progress.nodes > 0
    });
    let best = no3::Solver::new(options).solve(&no3::Task::new(Board::new(41, Lines::Any).unwrap())).unwrap();
    assert!((50..=best.board.pieces().len()).contains(&seen.load(Relaxed)));
}
