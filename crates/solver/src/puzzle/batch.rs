//! One question about many puzzles that are already in memory.

use std::ops::ControlFlow;

use super::solver::Solver;
use crate::{Options, Stopped, parallel};

/// A thread takes its share in this many chunks, since a single hard item can outweigh all the rest.
const CHUNKS_PER_WORKER: usize = 64;

/// The answer of `ask` for each item, in their order. Each thread has a solver of its own, and each item the whole
/// timeout. After an interrupt, the answers found before it are kept.
pub fn ask_each<Item: Sync, T: Send>(
    items: &[Item],
    options: &Options,
    ask: impl Fn(&mut Solver, &Item) -> Result<T, Stopped> + Sync,
) -> Vec<Result<T, Stopped>> {
    let workers = options.workers().min(items.len()).max(1);
    let chunks = items.chunks(items.len().div_ceil(workers * CHUNKS_PER_WORKER).max(1));
    let solver = || Solver::new(Options { threads: options.workers() / workers, ..options.clone() });
    let answer = |solver: &mut Solver, item: &Item| match options.control.is_interrupted() {
        true => Err(Stopped::Interrupted),
        false => solver.as_one_job(|solver| ask(solver, item)),
    };
    let answer_all =
        |solver: &mut Solver, chunk: &[Item], _: &_| Vec::from_iter(chunk.iter().map(|item| answer(solver, item)));
    let mut answers = Vec::with_capacity(items.len());
    let ControlFlow::Continue(()) = parallel::in_order(workers, chunks, solver, answer_all, |chunk| {
        answers.extend(chunk);
        ControlFlow::<std::convert::Infallible>::Continue(())
    });
    answers
}
