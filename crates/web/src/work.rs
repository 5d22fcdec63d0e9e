//! What a player needs that may take long.

use serde_json::json;
use triline_core::puzzle::Hint;
use triline_io::puzzle::id_of;
use triline_jobs::puzzle::{Daily, Made, Order, Press, PressError, tips};
use triline_solver::puzzle::Solver;
use wasm_bindgen::prelude::*;

use crate::convert::{beat, game_of, to_js};
use crate::watching::options;

fn made_to_js(made: Result<Made, PressError>) -> Result<JsValue, JsError> {
    match made {
        Ok(made) => Ok(to_js(&json!({ "id": id_of(&made.puzzle), "level": made.level.name() }))),
        Err(PressError::Short(shortfalls)) => Err(JsError::new(&shortfalls[0].in_plain_words())),
        Err(error) => Err(error.into()),
    }
}

fn make(order: &Order, seed: &str) -> Result<JsValue, JsError> {
    let mut options = options();
    options.seed = seed.trim().parse().map_err(|_| JsError::new("a seed is a whole number from 0"))?;
    made_to_js(Press::new(options).make_one(order))
}

/// The puzzle that the command line makes from the same seed.
#[wasm_bindgen(unchecked_return_type = "Made")]
pub fn generate(
    width: usize,
    height: usize,
    #[wasm_bindgen(unchecked_param_type = "Level")] level: &str,
    unique_lines: bool,
    #[wasm_bindgen(unchecked_param_type = "Signs")] signs: &str,
    seed: &str,
) -> Result<JsValue, JsError> {
    let mut order = Order::new(width, height, level.parse()?);
    order.odd = true;
    order.unique_lines = unique_lines;
    order.signs = signs != "none";
    order.tidy = signs == "tidy";
    make(&order, seed)
}

/// A puzzle that needs a technique.
#[wasm_bindgen(unchecked_return_type = "Made")]
pub fn practise(technique: &str, seed: &str) -> Result<JsValue, JsError> {
    make(&Order::to_practise(technique.parse()?), seed)
}

/// The puzzle of a date, given as in 20270131.
#[wasm_bindgen(unchecked_return_type = "Made")]
pub fn daily(#[wasm_bindgen(unchecked_param_type = "Daily")] kind: &str, date: u32) -> Result<JsValue, JsError> {
    made_to_js(kind.parse::<Daily>()?.make(date, options()))
}

/// The next step of a saved game, or its mistake.
#[wasm_bindgen(unchecked_return_type = "Hint")]
pub fn hint(saved: &str, #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str) -> Result<JsValue, JsError> {
    let game = game_of(saved)?;
    let tip = tips(&mut Solver::new(options()), game.puzzle(), game.position(), 1)?.remove(0);
    let beats = tip.beats(game.puzzle(), game.position(), symbols.parse()?);
    Ok(to_js(&json!({
        "beats": Vec::from_iter(beats.iter().map(|one| beat(one, game.position().width()))),
        "topic": if let Hint::Step(step) = &tip.hint { step.technique().name() } else { tip.hint.status() },
    })))
}
