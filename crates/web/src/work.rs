//! What a player needs that may take long.

use serde_json::json;
use triline_core::puzzle::Hint;
use triline_core::wording::ExplanationStep;
use triline_io::puzzle::{id_of, link_of};
use triline_jobs::puzzle::{Daily, HintDetails, no_puzzle_message};
use triline_solver::puzzle::Solver;
use triline_solver::puzzle::{Generated, Generator, Recipe};
use wasm_bindgen::prelude::*;

use crate::convert::{explanation_step, game_of, indices, to_js};
use crate::watching::options;

fn generated_to_js(generated: &Generated) -> JsValue {
    let Generated { puzzle, solution, level, .. } = generated;
    to_js(&json!({ "id": id_of(puzzle), "level": level.name(), "solved": link_of(puzzle, solution.as_ref()) }))
}

fn make(recipe: Recipe, seed: &str) -> Result<JsValue, JsError> {
    let mut options = options();
    options.seed = seed.trim().parse().map_err(|_| JsError::new("a seed is a whole number from 0"))?;
    let generated = Generator::new(options).one(&recipe);
    Ok(generated_to_js(&generated.map_err(|cause| JsError::new(&no_puzzle_message(&recipe, &cause)))?))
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
    let mut recipe = Recipe::new(width, height, level.parse()?);
    recipe.unique_lines = unique_lines;
    recipe.signs = signs != "none";
    recipe.tidy = signs == "tidy";
    make(recipe, seed)
}

/// A puzzle that needs a technique.
#[wasm_bindgen(unchecked_return_type = "Made")]
pub fn practise(technique: &str, seed: &str) -> Result<JsValue, JsError> {
    make(Recipe::to_practise(technique.parse()?), seed)
}

/// The puzzle of a date, given as in 20270131.
#[wasm_bindgen(unchecked_return_type = "Made")]
pub fn daily(#[wasm_bindgen(unchecked_param_type = "Daily")] kind: &str, date: u32) -> Result<JsValue, JsError> {
    Ok(generated_to_js(&kind.parse::<Daily>()?.generate(date, options())?))
}

/// The next step of a saved game, or its mistake.
#[wasm_bindgen(unchecked_return_type = "Hint")]
pub fn hint(saved: &str, #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str) -> Result<JsValue, JsError> {
    let game = game_of(saved)?;
    let (puzzle, position, mut solver) = (game.puzzle(), game.position(), Solver::new(options()));
    let details = HintDetails::of(solver.hint(puzzle, position)?, puzzle, position);
    let mut explanation = details.explanation(puzzle, position, symbols.parse()?);
    let is_mistake = matches!(details.hint, Hint::Broken(_) | Hint::Mistake(_));
    let wrong = if is_mistake { solver.wrong_cells(puzzle, position)? } else { Vec::new() };
    explanation.extend((is_mistake && wrong != details.cells).then(|| ExplanationStep::of_wrong_cells(wrong.clone())));
    Ok(to_js(&json!({
        "beats": Vec::from_iter(explanation.iter().map(|one| explanation_step(one, game.position().width()))),
        "wrong": indices(wrong, position.width()),
        "topic": if let Hint::Step(step) = &details.hint { step.technique().name() } else { details.hint.status() },
    })))
}
