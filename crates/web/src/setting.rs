//! A setter's report, for the editor.

use serde_json::{Value, json};
use triline_core::puzzle::{Constraint, Diagnosis, Level, Relation, Symbols, Verdict};
use triline_core::wording::Worded;
use triline_io::puzzle::formats::id;
use triline_solver::puzzle::Solver;
use wasm_bindgen::prelude::*;

use crate::convert::{indices, to_js};
use crate::watching::options;

/// A clue or a sign in the form that `put` takes, with its name.
fn placed(constraint: Constraint, width: usize, symbols: Symbols) -> Value {
    let value = match constraint {
        Constraint::Clue(_, colour) => colour as usize,
        Constraint::Sign(sign) => usize::from(sign.relation() == Relation::Different),
    };
    json!({ "place": indices(constraint.cells(), width), "value": value, "name": constraint.in_words(symbols) })
}

/// The repairs and the clash, or the open cells and the additions.
#[wasm_bindgen(unchecked_return_type = "Diagnosis")]
pub fn explain(id: &str, #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str) -> Result<JsValue, JsError> {
    let (puzzle, symbols) = (id::parse(id)?, symbols.parse()?);
    let (diagnosis, width) = (Solver::new(options()).diagnose(&puzzle)?, puzzle.clues().width());
    let change = |all: &[Constraint], is_unique: bool, level: Option<Level>, settles: Option<usize>| {
        let puts = Vec::from_iter(all.iter().map(|&constraint| placed(constraint, width, symbols)));
        json!({ "puts": puts, "isUnique": is_unique, "level": level.map(Level::name), "settles": settles })
    };
    let (mut changes, mut reasons) = (Vec::new(), Vec::new());
    match &diagnosis {
        Diagnosis::None { repairs, shortage, argument, .. } => {
            changes.extend(
                repairs
                    .singles
                    .iter()
                    .map(|it| change(&[it.constraint.opposite()], it.verdict == Verdict::Unique, None, None)),
            );
            let together = Vec::from_iter(repairs.together.iter().map(|constraint| constraint.opposite()));
            changes.extend((!together.is_empty()).then(|| change(&together, false, None, None)));
            reasons.extend(
                shortage.iter().map(|it| it.in_words(symbols)).chain(argument.iter().map(|it| it.in_words(symbols))),
            );
        }
        Diagnosis::Multiple { singles, .. } => {
            changes.extend(
                singles.best.iter().map(|it| change(&[it.constraint], it.level.is_some(), it.level, Some(it.settles))),
            );
        }
        Diagnosis::Unique { .. } => {}
    }
    let settled =
        if let Diagnosis::Multiple { backbone, .. } = &diagnosis { &backbone.settled } else { puzzle.clues() };
    Ok(to_js(&json!({
        "cells": indices(diagnosis.cells(), width),
        "settled": settled.row_strings().concat(),
        "changes": changes,
        "reason": reasons.join(" "),
        "isPartial": diagnosis.is_partial(),
    })))
}

/// The step and the level at which each cell is filled, and the hardest steps.
#[wasm_bindgen(unchecked_return_type = "Walkthrough")]
pub fn walkthrough(
    id: &str,
    #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str,
) -> Result<JsValue, JsError> {
    let (puzzle, symbols) = (id::parse(id)?, symbols.parse()?);
    let walkthrough = Solver::new(options()).walkthrough(&puzzle);
    let step = |index: usize| {
        let technique = walkthrough.steps[index].technique();
        json!({ "number": index + 1, "technique": technique.name(), "level": technique.level().name() })
    };
    Ok(to_js(&json!({
        "summary": walkthrough.summary(),
        "steps": Vec::from_iter(walkthrough.step_of_each_cell().into_iter().map(|index| index.map(step))),
        "hardest": Vec::from_iter(walkthrough.hardest().into_iter().map(|index| walkthrough.step_in_words(index, symbols))),
    })))
}
