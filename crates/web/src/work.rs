//! What a player needs that may take long. The worker that runs it has a global `watch`, which hears of progress and may
//! say stop.

use serde_json::json;
use triline_core::puzzle::Hint;
use triline_io::puzzle::id_of;
use triline_jobs::puzzle::{Order, Press, tips};
use triline_solver::puzzle::Solver;
use triline_solver::{Control, Options, Progress};
use wasm_bindgen::prelude::*;

use crate::convert::{game_of, indices, remark, to_js};

#[wasm_bindgen]
extern "C" {
    fn watch(nodes: f64, best_pieces: usize) -> bool;
}

pub fn options() -> Options {
    let mut options = Options::default();
    options.control =
        Control::default().with_watcher(|progress: Progress<'_>| watch(progress.nodes as f64, progress.best.len()));
    options
}

/// The ID of the puzzle that the command line makes from the same seed.
#[wasm_bindgen]
pub fn generate(
    width: usize,
    height: usize,
    #[wasm_bindgen(unchecked_param_type = "Level")] level: &str,
    unique_lines: bool,
    #[wasm_bindgen(unchecked_param_type = "Signs")] signs: &str,
    seed: &str,
) -> Result<String, JsError> {
    let mut order = Order::new(width, height, level.parse()?);
    order.odd = true;
    order.unique_lines = unique_lines;
    order.signs = signs != "none";
    order.tidy = signs == "tidy";
    let mut options = options();
    options.seed = seed.trim().parse().map_err(|_| JsError::new("a seed is a whole number from 0"))?;
    Ok(id_of(&Press::new(options).make_one(&order)?.puzzle))
}

/// The next step of a saved game, or its mistake.
#[wasm_bindgen(unchecked_return_type = "Hint")]
pub fn hint(saved: &str, #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str) -> Result<JsValue, JsError> {
    let game = game_of(saved)?;
    let (position, width) = (game.position(), game.position().width());
    let tip = tips(&mut Solver::new(options()), game.puzzle(), position, 1)?.remove(0);
    let hint = &tip.hint;
    Ok(to_js(&json!({
        "pointer": hint.pointer(position).map(|(text, line)| remark(&text, position.along(line), width)),
        "move": remark(&tip.in_words(game.puzzle(), symbols.parse()?), tip.cells.iter().copied(), width),
        "evidence": indices(if let Hint::Step(step) = hint { step.evidence.clone() } else { Vec::new() }, width),
        "isMistake": hint.status() == "mistake" || tip.failure.is_some(),
    })))
}
