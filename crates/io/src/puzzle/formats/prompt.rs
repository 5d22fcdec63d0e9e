//! A puzzle as a question in plain words. It has no empty line, so that one can stand between two prompts.

use triline_core::Pos;
use triline_core::puzzle::{Puzzle, Relation, Sign};

pub(crate) fn text(puzzle: &Puzzle) -> String {
    let (width, height) = (puzzle.clues().width(), puzzle.clues().height());
    let balance = |line: &str, length: usize| match (length / 2, length % 2) {
        (half, 0) => format!("Every {line} has exactly {half} W and {half} B."),
        (half, _) => format!("Every {line} has {half} of one letter and {} of the other.", half + 1),
    };
    let place = |at: Pos| format!("row {}, column {}", at.row + 1, at.col + 1);
    let sign = |sign: &Sign| {
        let letters = if sign.relation() == Relation::Same { "the same letter" } else { "different letters" };
        format!("The cells at {} and at {} have {letters}.", place(sign.cells()[0]), place(sign.cells()[1]))
    };
    let mut rules = vec![
        "The letters that are given stay as they are.".into(),
        "No three cells next to each other in a row or a column have the same letter.".into(),
        balance("row", width),
        balance("column", height),
        if puzzle.unique_lines() {
            "No two rows are the same, and no two columns are the same.".into()
        } else {
            "Two rows may be the same, and so may two columns.".into()
        },
    ];
    rules.extend(puzzle.signs().iter().map(sign));
    let rules: String = (1..).zip(rules).map(|(number, rule)| format!("{number}. {rule}\n")).collect();
    let counting =
        if puzzle.signs().is_empty() { "" } else { "Rows count from 1 at the top, and columns from 1 on the left.\n" };
    format!(
        "Solve this logic puzzle. The grid has {height} rows and {width} columns. Each cell is W, B, or - for empty:\n\
         {grid}\
         Fill every empty cell with W or B, so that all of these hold:\n\
         {rules}{counting}\
         End your reply with the whole grid, as {height} lines of {width} letters, between <answer> and </answer>. \
         If the rules cannot be met, put \"No solution.\" there instead.\n",
        grid = puzzle.clues()
    )
}
