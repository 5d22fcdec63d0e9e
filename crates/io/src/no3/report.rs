//! Results as JSON.

use serde_json::{Value, json};
use triline_core::Pos;
use triline_core::no3::{Board, Judgement};

fn points(squares: &[Pos]) -> Vec<[usize; 2]> {
    squares.iter().map(|at| [at.col, at.row]).collect()
}

/// `board` as JSON, with the given `status`, such as `proven`. Points are `[x, y]`.
pub fn board_json(board: &Board, status: &str) -> Value {
    json!({
        "status": status,
        "size": board.size(),
        "lines": board.lines().name(),
        "pieces": board.pieces().len(),
        "points": points(board.pieces()),
    })
}

/// As [`board_json`], with every piece, legal or not, the squares of any fault, and the symmetry class.
pub fn judgement_json(judgement: &Judgement) -> Value {
    let mut object = board_json(judgement.board(), judgement.status());
    object["pieces"] = judgement.pieces().len().into();
    object["points"] = json!(points(judgement.pieces()));
    object["fault"] = json!(judgement.fault().map(|fault| points(fault.squares())));
    object["class"] = judgement.class().name().into();
    object
}
