//! Hints, diagnoses and puzzles with details, as JSON.

use serde_json::{Map, Value, json};
use triline_core::Pos;
use triline_core::puzzle::{
    Addition, Colour, Constraint, Diagnosis, Grid, Hint, Level, Puzzle, Repair, Symbols, Walkthrough,
};
use triline_core::wording::{Worded, Wording};

fn names(cells: &[Pos]) -> Vec<String> {
    cells.iter().map(Pos::to_string).collect()
}

fn filled(cells: &[(Pos, Colour)]) -> Vec<Value> {
    cells.iter().map(|&(at, colour)| constraint_json(Constraint::Clue(at, colour))).collect()
}

/// A clue's `cell` and `colour`, or a `sign`.
fn constraint_json(constraint: Constraint) -> Value {
    match constraint {
        Constraint::Clue(at, colour) => json!({ "cell": at.to_string(), "colour": colour.to_string() }),
        Constraint::Sign(sign) => json!({ "sign": sign.to_string() }),
    }
}

fn repair_json(repair: &Repair) -> Value {
    let mut object = constraint_json(repair.constraint);
    object["leaves"] = repair.verdict.name().into();
    object
}

fn addition_json(addition: &Addition) -> Value {
    let mut object = constraint_json(addition.constraint);
    object["settles"] = addition.settles.into();
    object["level"] = addition.level.map(Level::name).into();
    object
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
    let mut object = match diagnosis {
        Diagnosis::None { repairs, clash, signs, shortage, may_have_spare, argument, .. } => {
            let singles = Vec::from_iter(repairs.singles.iter().map(repair_json));
            let mut object = json!({ "status": status, "repairs": singles, "clash": names(clash) });
            if !repairs.together.is_empty() {
                object["repairs"] = repairs.together.iter().copied().map(constraint_json).collect();
                object["together"] = true.into();
            }
            if let Some(argument) = argument {
                object["argument"] = argument.to_string().into();
            }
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
        Diagnosis::Multiple { solutions, additions, backbone, singles, .. } => {
            json!({
                "status": status,
                "undetermined": names(&backbone.undetermined),
                "settled": backbone.settled.row_strings(),
                "additions": Vec::from_iter(singles.best.iter().map(addition_json)),
                "solutions": solutions.each_ref().map(Grid::row_strings),
                "differ": names(&diagnosis.differences()),
                "add": filled(additions),
            })
        }
    };
    if diagnosis.is_partial() {
        object["partial"] = true.into();
    }
    object
}

/// The `techniques` with their numbers of steps, the `hardest` steps as hints, and the number of each cell's step by rows.
pub fn walkthrough_json(walkthrough: &Walkthrough, puzzle: &Puzzle, symbols: Symbols) -> Value {
    let techniques = Map::from_iter(
        walkthrough.techniques().into_iter().map(|(technique, steps)| (technique.name().into(), steps.into())),
    );
    let moment = |index: usize| {
        let position = walkthrough.position_before(index);
        let mut object = hint_json(&Hint::Step(walkthrough.steps[index].clone()), puzzle, &position, symbols);
        (object["step"], object["position"]) = ((index + 1).into(), position.row_strings().into());
        object
    };
    let steps = Vec::from_iter(walkthrough.step_of_each_cell().into_iter().map(|index| index.map(|index| index + 1)));
    let mut object = json!({
        "techniques": techniques,
        "hardest": Vec::from_iter(walkthrough.hardest().into_iter().map(moment)),
        "steps": Vec::from_iter(steps.chunks(puzzle.clues().width())),
    });
    if walkthrough.is_partial {
        object["partial"] = true.into();
    }
    object
}

/// A puzzle in our JSON format, with the keys of `details` after its own. Readers pass over those.
pub fn puzzle_json(puzzle: &Puzzle, details: Value) -> Value {
    let mut text = Vec::new();
    super::formats::json::write(&mut text, puzzle).expect("writing to memory cannot fail");
    let mut object: Map<String, Value> = serde_json::from_slice(&text).expect("it was just written");
    object.extend(details.as_object().cloned().unwrap_or_default());
    object.into()
}
