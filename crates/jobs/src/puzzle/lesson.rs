//! A plain example of a technique.

use triline_core::puzzle::{Hint, Lesson, Technique};
use triline_solver::puzzle::Solver;
use triline_solver::{Options, Strategy};

use super::generate::{Press, PressError};
use super::order::Order;

/// The puzzles that are looked through for the plainest step.
const CANDIDATES: u64 = 12;

/// The plainest step of a technique in some small puzzles that need it. Those depend on the seed.
pub fn lesson(technique: Technique, options: &Options) -> Result<Lesson, PressError> {
    let order = Order { count: Some(CANDIDATES), ..Order::to_practise(technique) };
    let (mut solver, mut lessons) = (Solver::new(crate::with_strategy(options, Strategy::Auto)), Vec::new());
    Press::new(options.clone()).make(&order, |made| {
        let mut position = made.puzzle.clues().clone();
        for hint in solver.walkthrough(&made.puzzle, made.puzzle.clues())? {
            let Hint::Step(step) = hint else { break };
            if step.technique() == technique {
                lessons.push(Lesson::new(made.puzzle.clone(), position.clone(), step.clone()));
            }
            step.cells.iter().for_each(|&at| position[at] = Some(step.colour));
        }
        Ok::<_, PressError>(())
    })?;
    Ok(lessons.into_iter().min_by_key(clutter).expect("a puzzle that needs a technique has a step of it"))
}

/// What a reader has to take in. A list of ways needs two, to show that they agree.
fn clutter(Lesson { step, trials, .. }: &Lesson) -> (usize, usize, usize) {
    let pencilled = trials.iter().map(|trial| trial.cells.len()).sum();
    (trials.len().abs_diff(2), pencilled, step.cells.len())
}
