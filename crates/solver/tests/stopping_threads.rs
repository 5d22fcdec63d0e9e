//! What other threads had found is kept when a search is stopped.

#![cfg(feature = "threads")]

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use triline_core::Pos;
use triline_core::no3::{Board, Lines, Square};
use triline_solver::heuristic::{Heuristic, Position};
use triline_solver::{Options, Stopped, no3};

/// A ranking with no opinion. Each pass of the beam copies it, and so calls this.
struct Idle(Arc<dyn Fn() + Send + Sync>);

impl Clone for Idle {
    fn clone(&self) -> Self {
        (self.0)();
        Self(Arc::clone(&self.0))
    }
}

impl Heuristic<Square> for Idle {
    fn choose(&mut self, position: &dyn Position<Square>) -> (Pos, Square) {
        (position.next_open(Pos::new(0, 0)).unwrap(), Square::Piece)
    }
}

#[test]
fn a_full_board_that_waits_for_an_earlier_pass_outlives_a_stop() {
    // The proof and the narrow beam have the first two copies.
    const FIRST_PASS: usize = 3;
    let search = |seed: u64, threads: usize, stop_after: usize| {
        let mut options = Options::default();
        (options.seed, options.threads) = (seed, threads);
        let (copies, control) = (Arc::new(AtomicUsize::new(0)), options.control.clone());
        let made = Arc::clone(&copies);
        let ranking = Idle(Arc::new(move || {
            if made.fetch_add(1, Relaxed) + 1 == FIRST_PASS && threads > 1 {
                while made.load(Relaxed) <= stop_after {
                    std::thread::yield_now();
                }
                control.interrupt();
            }
        }));
        let task = no3::Task::new(Board::new(28, Lines::Any).unwrap());
        let best = no3::Solver::new(options).with_ranking(ranking).solve(&task).unwrap();
        (best.board.pieces().len(), copies.load(Relaxed))
    };
    let found_soon = |seed: u64| Some((seed, search(seed, 1, 0).1)).filter(|(_, copies)| (5..200).contains(copies));
    let (seed, copies) = (0..20).find_map(found_soon).unwrap();
    assert_eq!(search(seed, 2, copies).0, 56);
}

#[test]
fn a_stopped_listing_keeps_the_boards_that_were_found_out_of_turn() {
    let boards_after_a_stop = |threads: usize| {
        let mut options = Options::default();
        options.threads = threads;
        let (control, mut boards) = (options.control.clone(), 0);
        let listing = no3::Listing::new(Board::new(9, Lines::Queens).unwrap());
        let ended = no3::Counter::new(options).list(&listing, |_| {
            // The other threads work ahead while the first board is being taken.
            while threads > 1 && boards == 0 && control.nodes() < 20_000 {
                std::thread::yield_now();
            }
            control.interrupt();
            boards += 1;
            ControlFlow::Continue(())
        });
        assert_eq!(ended, Err(Stopped::Interrupted.into()));
        boards
    };
    assert!(boards_after_a_stop(2) > boards_after_a_stop(1));
}
