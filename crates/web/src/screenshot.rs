//! A puzzle from a picture.

use serde_json::json;
use triline_core::puzzle::Game;
use triline_jobs::puzzle::Screenshot;
use triline_solver::puzzle::Solver;
use wasm_bindgen::prelude::*;

use crate::convert::{indices, saved_of, to_js};
use crate::watching::options;

/// What a PNG, JPEG or WebP shows, and what of that is in doubt.
#[wasm_bindgen(js_name = readPicture, unchecked_return_type = "Sighting")]
pub fn read_picture(bytes: &[u8], allows_odd_sides: bool) -> Result<JsValue, JsError> {
    let screenshot = Screenshot::read(bytes, allows_odd_sides, &mut Solver::new(options()))?;
    let sighting = &screenshot.sighting;
    let places = sighting.doubtful_cells.iter().map(|&at| [at; 2]).chain(sighting.doubtful_signs.iter().copied());
    Ok(to_js(&json!({
        "saved": saved_of(&Game::at(sighting.puzzle.clone(), &sighting.position))?,
        "symbols": sighting.symbols.name(),
        "note": screenshot.to_string(),
        "objection": screenshot.cause(),
        "doubtfulPlaces": Vec::from_iter(places.map(|place| indices(place, sighting.position.width()))),
        "frame": sighting.frame,
    })))
}
