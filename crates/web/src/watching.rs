//! The worker that runs long work has a global `watch`, which hears of progress and may say stop.

use triline_solver::{Control, Options, Progress};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `best` has the row and the column of each piece of the best board so far.
    fn watch(nodes: f64, best: &[usize]) -> bool;
}

pub fn options() -> Options {
    let mut options = Options::default();
    options.control = Control::default().with_watcher(|progress: Progress<'_>| {
        watch(progress.nodes as f64, &Vec::from_iter(progress.best.iter().flat_map(|at| [at.row, at.col])))
    });
    options
}
