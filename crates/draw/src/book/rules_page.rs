//! A book's rules, and its worked example.

use triline_core::puzzle::{Colour, Deduction, Grid, Puzzle, Reason, Relation, Symbols};

use super::contents::Book;
use super::flow::Flow;
use super::page::Page;
use crate::look::{CELL, Mark, Style};
use crate::panel::Panel;
use crate::scene::Scene;
use crate::snapshot::Snapshot;

/// The steps of the example that are shown.
const STEPS: usize = 3;
/// The largest cell of an example, in units of the text's size.
pub(super) const MAX_CELL: f32 = 1.9;
/// In points: the least cell whose digit is still 7 points high.
pub(super) const MIN_CELL: f32 = 10.5;

/// `a ring` and `rings`, and so on.
pub(super) fn names(style: Style, colour: Colour) -> [String; 2] {
    let word = style.word(colour);
    let article = if word.starts_with(['O', 'X']) { "an" } else { "a" };
    [format!("{article} {word}"), format!("{word}s")]
}

/// The rules that the book's puzzles have, a sentence or two each.
pub(super) fn rules(book: &Book) -> Vec<String> {
    let [[white, whites], [blue, blues]] = Colour::BOTH.map(|colour| names(Style::print(book.symbols), colour));
    let some = |has: fn(&Puzzle) -> bool| book.puzzles().any(|(puzzle, _)| has(puzzle));
    let all_unique = !some(|puzzle| !puzzle.unique_lines());
    let verb = if matches!(book.symbols, Symbols::Digits | Symbols::Crosses) { "Write" } else { "Draw" };
    let rules = [
        (
            true,
            format!(
                "{verb} {white} or {blue} in every empty cell. No three alike may stand together in a row or a column."
            ),
        ),
        (true, format!("Each row and each column has as many {whites} as {blues}.")),
        (
            some(|puzzle| (puzzle.clues().width() | puzzle.clues().height()) % 2 == 1),
            "Where its length is odd, it has one more of either kind.".into(),
        ),
        (all_unique, "No two rows are the same, and no two columns.".into()),
        (
            !all_unique && some(Puzzle::unique_lines),
            "Where a puzzle says “unique lines”, no two rows are the same, and no two columns.".into(),
        ),
        (some(|puzzle| !puzzle.signs().is_empty()), "Cells joined by = are alike; cells joined by × differ.".into()),
    ];
    rules.into_iter().filter_map(|(applies, rule)| applies.then_some(rule)).collect()
}

/// An easy step in words, which point to the frames in its picture.
fn sentence(step: &Deduction, style: Style) -> Option<String> {
    let ([one, many], [_, others]) = (names(style, step.colour), names(style, step.colour.other()));
    match &step.reason {
        Reason::Pair(_) => Some(format!("Two {others} stand together. A third may not, so {one} goes beside them.")),
        Reason::Gap(_) => Some(format!("Two {others} have one cell between them. It must take {one}.")),
        Reason::FullCount(line) => {
            Some(format!("In {line} half of the cells are {others} already, so the rest are {many}."))
        }
        Reason::Sign(sign) if sign.relation() == Relation::Same => {
            Some(format!("Cells joined by = are alike, so this one takes {one}."))
        }
        Reason::Sign(_) => Some(format!("Cells joined by × differ, so this one takes {one}.")),
        _ => None,
    }
}

/// The first step of each kind on the grid as it then stands, and at last the solution.
fn frames(puzzle: &Puzzle, steps: &[Deduction], style: Style) -> Vec<(Snapshot, String)> {
    let mut position: Grid = puzzle.clues().clone();
    let (mut frames, mut shown) = (Vec::new(), Vec::new());
    for step in steps {
        step.cells.iter().filter(|&&at| puzzle.clues().contains(at)).for_each(|&at| position[at] = Some(step.colour));
        if let Some(sentence) =
            sentence(step, style).filter(|_| shown.len() < STEPS && !shown.contains(&step.technique()))
        {
            shown.push(step.technique());
            let marks = step.cells.iter().map(|&at| (at, Mark::Forced)).collect();
            let later = if shown.len() == 1 { "" } else { "Later. " };
            frames.push((
                Snapshot { marks, ..Snapshot::of_grid(puzzle, &position) },
                format!("{}. {later}{sentence}", shown.len()),
            ));
        }
    }
    frames.push((
        Snapshot::of_grid(puzzle, &position),
        format!("{}. Steps like these fill the whole grid.", shown.len() + 1),
    ));
    frames
}

/// The page of rules, and more where the text or the example needs them.
pub(super) fn pages<'a>(book: &Book, blank: &Page<'a>, size: f32) -> Vec<Page<'a>> {
    let mut flow = Flow::new(blank);
    flow.page.heading(1.6 * size, "How to play");
    let closing = "The shaded cells are given. Each puzzle has one solution, which is at the back.".to_owned();
    rules(book).iter().chain([&closing]).for_each(|rule| flow.add(|page| page.paragraph(size, rule)));
    if let Some((puzzle, steps)) = &book.example {
        let style = Style::print(book.symbols);
        let panel = Panel::of_puzzle(puzzle, style);
        let cell = (0.7 * flow.frame_width(2) / panel.side() as f32).clamp(MIN_CELL, MAX_CELL * size);
        let drawn =
            |(snapshot, caption): (Snapshot, String)| (panel.draw(&snapshot, CELL).scaled(cell / CELL), caption);
        let frames: Vec<(Scene, String)> = frames(puzzle, steps, style).into_iter().map(drawn).collect();
        flow.frames(0.85 * size, 2, &frames, |page| {
            page.top += 0.4 * size;
            page.in_bold(|page| page.paragraph(size, "An example, with each new cell framed"));
        });
    }
    flow.finish()
}
