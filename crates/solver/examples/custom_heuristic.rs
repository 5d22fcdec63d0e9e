//! A heuristic from outside the crate, on equal terms with the built-in ones and serving both problems.
//!
//! `cargo run -p triline-solver --example custom_heuristic`

use triline_core::Pos;
use triline_core::no3::{Board, Lines};
use triline_core::puzzle::Puzzle;
use triline_solver::heuristic::{Heuristic, Position};
use triline_solver::{no3, puzzle};

/// Works from the middle outwards.
struct CentreFirst;

impl<V> Heuristic<V> for CentreFirst {
    fn choose(&mut self, position: &dyn Position<V>) -> (Pos, V) {
        let distance = |at: &Pos| at.row.abs_diff(position.height() / 2) + at.col.abs_diff(position.width() / 2);
        let at = position.open_cells().min_by_key(distance).expect("a cell is open");
        (at, position.likely_value(at))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Puzzle::new("--W--- ------ BB---- ------ -----W -B----".parse()?);
    let mut solver = puzzle::Solver::default().with_heuristic(CentreFirst);
    let solution = solver.solve(&puzzle)?.ok_or("no solution")?;
    println!("{solution}found in {} nodes", solver.stats().nodes);

    let mut solver = no3::Solver::default().with_heuristic(CentreFirst);
    let best = solver.solve(&no3::Task::new(Board::new(8, Lines::Any)?))?;
    println!("{} pieces on an 8 × 8 board, in {} nodes", best.board.pieces().len(), solver.stats().nodes);
    Ok(())
}
