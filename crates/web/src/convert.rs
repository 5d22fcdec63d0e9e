//! Values as they cross the binding.

use serde_json::{Value, json};
use triline_core::Pos;
use triline_core::puzzle::{Colour, Game};
use triline_core::wording::ExplanationStep;
use triline_io::puzzle::SavedGame;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;
}

pub fn to_js(value: &Value) -> JsValue {
    parse(&value.to_string())
}

/// What `write` writes.
pub fn written<E: Into<JsError>>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Result<String, JsError> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Into::into)?;
    Ok(String::from_utf8(bytes)?)
}

pub fn game_of(saved: &str) -> Result<Game, JsError> {
    Ok(saved.parse::<SavedGame>()?.try_into()?)
}

pub fn indices(cells: impl IntoIterator<Item = Pos>, width: usize) -> Value {
    cells.into_iter().map(|at| at.index(width)).collect()
}

pub fn remark(text: &str, cells: impl IntoIterator<Item = Pos>, width: usize) -> Value {
    json!({ "text": text, "cells": indices(cells, width) })
}

pub fn saved_of(game: &Game) -> Result<String, JsError> {
    written(|out| SavedGame::from(game).write(out))
}

pub fn explanation_step(explanation_step: &ExplanationStep, width: usize) -> Value {
    let cells = |cells: &[Pos]| indices(cells.iter().copied(), width);
    let number = |colour: Colour| colour as usize;
    json!({
        "text": explanation_step.text,
        "look": cells(&explanation_step.look),
        "framed": cells(&explanation_step.framed),
        "broken": cells(&explanation_step.broken),
        "pencilled": Vec::from_iter(explanation_step.pencilled.iter().map(|&(at, colour)| [at.index(width), number(colour)])),
        "answer": explanation_step.answer.map(number),
    })
}
