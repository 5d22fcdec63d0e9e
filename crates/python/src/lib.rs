//! `triline._engine`, the binding between the Python package and the libraries. It knows no rule.
//!
//! Plain values cross it: strings, numbers and tuples. `python/triline/_engine.pyi` has their types, and the Python
//! files beside that give them names.

mod book;
mod compare;
mod convert;
mod generate;
mod no3;
mod puzzle;
mod run;
mod search;
mod setting;
mod stream;

#[pyo3::pymodule(name = "_engine", gil_used = true)]
mod engine {
    #[pymodule_export]
    use crate::book::book;
    #[pymodule_export]
    use crate::compare::{Comparison, compare};
    #[pymodule_export]
    use crate::generate::{generate, solution_key};
    #[pymodule_export]
    use crate::no3::{Board, best_board, count_boards, list_boards, read_boards};
    #[pymodule_export]
    use crate::puzzle::{Puzzle, ask_each, mark_of, read_puzzles, read_screenshot};
    #[pymodule_export]
    use crate::search::{Position, Search, strategy_name};
    #[pymodule_export]
    use crate::stream::Stream;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
