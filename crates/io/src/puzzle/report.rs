//! Hints, diagnoses and puzzles with details, as JSON.

use serde_json::{Map, Value, json};
use triline_core::Pos;
use triline_core::puzzle::{Colour, Diagnosis, Grid, Hint, Puzzle, Symbols};
use triline_core::wording::{Worded, Wording};

fn names(cells: &[Pos]) -> Vec<String> {
    cells.iter().map(Pos::to_string).collect()
}

fn filled(cells: &[(Pos, Colour)]) -> Vec<Value> {
    cells.iter().map(|(at, colour)| json!({ "cell": at.to_string(), "colour": colour.to_string() })).collect()
}

/// A hint that was given for `position`, with its text in these symbols. Cells are named as `r1c3`.
pub fn hint_json(hint: &Hint, puzzle: &Puzzle, position: &Grid, symbols: Symbols) -> Value {
    let mut object = json!({ "status": hint.status() });
    if let Hint::Step(step) = hint {
        object["technique"] = step.technique().name().into();
        object["level"] = step.technique().level().name().into();
        object["cells"] = names(&step.cells).into();
        object["colour"] = step.colour.to_string().into();
        object["evidence"] = names(&step.evidence).into();
    } else if hint.status() == "mistake" {
        object["cells"] = names(&hint.cells(&puzzle.laid_over(position))).into();
    }
    object["text"] = hint.in_words(Wording::about(puzzle, symbols)).into();
    object
}

/// A verdict with its reasons.
pub fn diagnosis_json(diagnosis: &Diagnosis) -> Value {
    let status = diagnosis.verdict().name();
    match diagnosis {
        Diagnosis::None { clash, signs, shortage, may_have_spare, .. } => {
            let mut object = json!({ "status": status, "clash": names(clash) });
            if !signs.is_empty() {
                object["signs"] = signs.iter().map(ToString::to_string).collect();
            }
            if let Some(shortage) = shortage {
                let from_one = |lines: &[usize]| Vec::from_iter(lines.iter().map(|line| line + 1));
                object["shortage"] = json!({
                    "rows": from_one(&shortage.rows),
                    "columns": from_one(&shortage.columns),
                    "colour": shortage.colour.to_string(),
                    "forced": filled(&shortage.forced),
                    "need": shortage.need,
                    "elsewhere": shortage.elsewhere,
                    "room": shortage.room,
                });
            }
            if *may_have_spare {
                object["may_have_spare"] = true.into();
            }
            object
        }
        Diagnosis::Unique { redundant, .. } => json!({ "status": status, "redundant": names(redundant) }),
        Diagnosis::Multiple { solutions, additions, .. } => {
            json!({
                "status": status,
                "solutions": solutions.each_ref().map(Grid::row_strings),
                "differ": names(&diagnosis.differences()),
                "add": filled(additions),
            })
        }
    }
}

/// A puzzle in our JSON format, with the keys of `details` after its own. Readers pass over those.
pub fn puzzle_json(puzzle: &Puzzle, details: Value) -> Value {
    let mut text = Vec::new();
    super::formats::json::write(&mut text, puzzle).expect("writing to memory cannot fail");
    let mut object: Map<String, Value> = serde_json::from_slice(&text).expect("it was just written");
    object.extend(details.as_object().cloned().unwrap_or_default());
    object.into()
}
