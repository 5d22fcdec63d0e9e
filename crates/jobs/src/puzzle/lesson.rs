//! A plain example of a technique.

use std::ops::ControlFlow;

use triline_core::puzzle::{Deduction, Hint, Lesson, Level, Puzzle, Technique};
use triline_solver::puzzle::{GenerateError, Generator, Recipe, lesson_of};
use triline_solver::{Options, Stopped};

/// The number of puzzles that are looked through for the plainest step.
const CANDIDATES: usize = 12;
const EXAMPLE_SIDE: usize = 6;

/// The plainest step of `technique` in some small puzzles that need it. The puzzles depend on the seed of `options`.
///
/// # Errors
///
/// If the work is stopped.
pub fn lesson(technique: Technique, options: &Options) -> Result<Lesson, GenerateError> {
    let (mut generator, mut puzzles, mut lessons) = (Generator::new(options.clone()), Vec::new(), Vec::new());
    generator.for_each(&Recipe::to_practise(technique), |generated| {
        puzzles.push(generated.puzzle);
        if puzzles.len() < CANDIDATES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    for puzzle in puzzles {
        let mut position = puzzle.clues().clone();
        for step in steps(&generator, &puzzle)? {
            if step.technique() == technique {
                lessons.push(lesson_of(&puzzle, &position, &step));
            }
            step.cells.iter().for_each(|&at| position[at] = Some(step.colour));
        }
    }
    Ok(lessons.into_iter().min_by_key(clutter).expect("a puzzle that needs a technique has a step of it"))
}

/// A small easy puzzle with a solution that `generator` has not used, and its steps, or `None` if it has used them all.
///
/// # Errors
///
/// If the work is stopped.
pub fn worked_example(generator: &mut Generator) -> Result<Option<(Puzzle, Vec<Deduction>)>, Stopped> {
    let mut recipe = Recipe::new(EXAMPLE_SIDE, EXAMPLE_SIDE, Level::Easy);
    recipe.distinct = true;
    match generator.one(&recipe) {
        Ok(generated) => steps(generator, &generated.puzzle).map(|steps| Some((generated.puzzle, steps))),
        Err(GenerateError::Stopped(stopped)) => Err(stopped),
        Err(_) => Ok(None),
    }
}

fn steps(generator: &Generator, puzzle: &Puzzle) -> Result<Vec<Deduction>, Stopped> {
    let mut steps = Vec::new();
    generator.solver().for_each_hint(puzzle, puzzle.clues(), |hint| {
        if let Hint::Step(step) = hint {
            steps.push(step);
        }
        ControlFlow::Continue(())
    })?;
    Ok(steps)
}

/// What a reader has to take in. A list of ways needs two, to show that they agree.
fn clutter(Lesson { step, trials, .. }: &Lesson) -> (usize, usize, usize) {
    let pencilled = trials.iter().map(|trial| trial.cells.len()).sum();
    (trials.len().abs_diff(2), pencilled, step.cells.len())
}
