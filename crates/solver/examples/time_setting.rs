//! Times a setter's questions beside the scripts that they replace. `cargo xtask bench` runs it.
//!
//! `time_setting open` and `time_setting repairs` read puzzles from standard input: the rows of one on each line.

use std::hint::black_box;
use std::time::Instant;

use triline_core::puzzle::{Constraint, Puzzle};
use triline_solver::Options;
use triline_solver::puzzle::Solver;

/// The least time of some runs. Slow work is run only once.
fn seconds(mut work: impl FnMut()) -> f64 {
    let (started, mut least) = (Instant::now(), f64::MAX);
    while least == f64::MAX || started.elapsed().as_millis() < 10 {
        let run = Instant::now();
        work();
        least = least.min(run.elapsed().as_secs_f64());
    }
    least
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Some(question) = std::env::args().nth(1) else { return Ok(()) };
    let mut options = Options::default();
    options.threads = 1;
    let mut solver = Solver::new(options);
    for line in std::io::stdin().lines() {
        let puzzle = Puzzle::new(line?.parse()?);
        let (ours, script, plain, found);
        if question == "open" {
            let solution = solver.solve(&puzzle)?.ok_or("a draft must have a solution")?;
            let empty = solution.filled().filter(|&(at, _)| puzzle.clues()[at].is_none());
            let changed =
                Vec::from_iter(empty.map(|(at, colour)| puzzle.with_constraint(Constraint::Clue(at, colour.other()))));
            found = solver.backbone(&puzzle)?.map_or(0, |backbone| backbone.undetermined.len());
            ours = seconds(|| drop(black_box(solver.backbone(&puzzle))));
            script = seconds(|| changed.iter().for_each(|puzzle| drop(black_box(solver.solve(puzzle)))));
            plain = seconds(|| drop(black_box(solver.solve(&puzzle)))) * changed.len() as f64;
        } else {
            let all = puzzle.constraints();
            let without =
                |dropped: &Constraint| puzzle.with_constraints(all.iter().copied().filter(|it| it != dropped));
            let (changed, mut singles) = (Vec::from_iter(all.iter().map(without)), 0);
            ours = seconds(|| singles = solver.repairs(&puzzle).map_or(0, |repairs| repairs.singles.len()));
            script = seconds(|| changed.iter().for_each(|puzzle| _ = black_box(solver.check(puzzle))));
            plain = seconds(|| _ = black_box(solver.check(&puzzle))) * changed.len() as f64;
            found = singles;
        }
        println!("{ours} {script} {plain} {found}");
    }
    Ok(())
}
