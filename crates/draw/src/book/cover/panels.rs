//! What the front and the back of a cover show.

use triline_core::puzzle::{Colour, Deduction, Grid, Level, Puzzle};
use triline_core::wording::counted;

use super::{BLEED, MARGIN, Palette};
use crate::DrawError;
use crate::book::contents::Book;
use crate::book::flow::Flow;
use crate::book::page::Page;
use crate::book::rules_page::rules;
use crate::look::{CELL, Style};
use crate::panel::Panel;
use crate::scene::{LEADING, PAPER, Paint, Scene, Shape};
use crate::snapshot::Snapshot;

/// The discs of the pattern, across the front.
const DISCS_ACROSS: usize = 10;
/// With more sections than this, the back does not list them.
const MAX_LISTED: usize = 8;

/// The puzzle to show, and how far it is filled: the book's example, which spoils nothing, or else its first.
fn sample(book: &Book) -> Option<(&Puzzle, Grid)> {
    let Some((puzzle, steps)) = &book.example else {
        return book.puzzles().next().map(|(puzzle, _)| (puzzle, puzzle.clues().clone()));
    };
    Some((puzzle, after(puzzle, &steps[..steps.len() / 2])))
}

fn after(puzzle: &Puzzle, steps: &[Deduction]) -> Grid {
    let mut grid = puzzle.clues().clone();
    for step in steps {
        step.cells.iter().filter(|&&at| puzzle.clues().contains(at)).for_each(|&at| grid[at] = Some(step.colour));
    }
    grid
}

/// Faint rings and discs, laid as in one of the book's solutions.
pub(super) fn pattern(book: &Book, [width, height]: [f32; 2], palette: Palette) -> Scene {
    let (mut scene, cell) = (Scene::new(width, height), width / DISCS_ACROSS as f32);
    let Some((_, solution)) = book.puzzles().last() else { return scene };
    for (row, cells) in
        solution.rows().collect::<Vec<_>>().iter().cycle().take((height / cell) as usize + 1).enumerate()
    {
        for (col, &colour) in cells.iter().cycle().take(DISCS_ACROSS).enumerate() {
            let [x, y] = [col, row].map(|index| (index as f32 + 0.5) * cell);
            scene.add(if colour == Some(Colour::Blue) {
                Shape::Circle([x, y, 0.34 * cell], Paint::Fill(palette.tint))
            } else {
                Shape::Circle([x, y, 0.3 * cell], Paint::Stroke(palette.tint, 0.08 * cell))
            });
        }
    }
    scene
}

/// The largest size, up to `most`, at which no word of a text is broken and it is no taller than `height`.
fn fitting_size(page: &Page<'_>, text: &str, most: f32, height: f32) -> f32 {
    let fits = |&size: &f32| {
        text.split_whitespace().all(|word| page.width_of(word, size) <= page.body.width || word.chars().count() > 20)
            && page.wrap(text, size, page.body.width).len() as f32 * LEADING * size <= height
    };
    std::iter::successors(Some(most), |size| Some(0.95 * size)).take_while(|&size| size > 7.0).find(fits).unwrap_or(7.0)
}

fn set_title(book: &Book, page: &mut Page<'_>, most_height: f32, palette: Palette) {
    let Scene { width, height, .. } = page.body;
    page.top = 0.01 * height;
    page.in_bold(|page| {
        let size = fitting_size(page, &book.title, 0.17 * width, most_height);
        for line in page.wrap(&book.title, size, page.even_room(&book.title, size)) {
            page.column([0.0, page.top], width, size, true, &line);
            page.top += 1.12 * size;
        }
        page.top += 0.3 * size;
    });
    page.ink = palette.accent;
    page.centred(fitting_size(page, &book.subtitle, 0.048 * width, 0.1 * height), &book.subtitle);
}

/// For a picture: the title on a band at the head of the front, and the author on one at its foot.
pub(super) fn lettering(book: &Book, blank: &Page<'_>, [width, height]: [f32; 2], palette: Palette) -> Scene {
    let (mut scene, mut head, mut foot) = (Scene::new(width, height), blank.clone(), blank.clone());
    let inset = BLEED + MARGIN;
    set_title(book, &mut head, 0.16 * blank.body.height, palette);
    scene.add(Shape::Rect([0.0, 0.0, width, inset + head.top + MARGIN / 2.0], Paint::Fill(palette.ground)));
    scene.place(&head.body, [MARGIN, inset], 1.0);
    if !book.author.is_empty() {
        foot.centred(fitting_size(&foot, &book.author, 0.05 * foot.body.width, 0.08 * height), &book.author);
        let top = height - BLEED - MARGIN / 2.0 - foot.top;
        scene.add(Shape::Rect([0.0, top - MARGIN / 2.0, width, height], Paint::Fill(palette.ground)));
        scene.place(&foot.body, [MARGIN, top], 1.0);
    }
    scene
}

/// The title, a puzzle half solved, what the book holds, and the author.
pub(super) fn front(book: &Book, blank: &Page<'_>, palette: Palette) -> Scene {
    let (mut page, Scene { width, height, .. }) = (blank.clone(), blank.body.clone());
    set_title(book, &mut page, 0.29 * height, palette);

    let mut foot = blank.clone();
    let summary = summary(book);
    let size = foot.in_bold(|foot| fitting_size(foot, &summary, 0.042 * width, 0.042 * width * LEADING));
    foot.body.add(Shape::Rect([0.0, 0.0, width, 2.2 * size], Paint::Fill(palette.accent)));
    foot.ink = palette.ground;
    foot.in_bold(|foot| foot.column([0.0, 0.36 * size], width, size, true, &summary));
    (foot.ink, foot.top) = (palette.ink, 2.2 * size);
    if !book.author.is_empty() {
        let size = fitting_size(&foot, &book.author, 0.05 * width, 0.08 * height);
        foot.top = foot.column([0.0, foot.top + 0.8 * size], width, size, true, &book.author);
    }
    page.body.place(&foot.body, [0.0, height - foot.top], 1.0);

    if let Some((puzzle, begun)) = sample(book) {
        let room = page.room_left() - foot.top;
        let card = card(book, puzzle, &begun, [0.8 * width, 0.86 * room]);
        page.body.place(&card, [(width - card.width) / 2.0, page.top + 0.4 * (room - card.height)], 1.0);
    }
    page.body
}

/// A grid on a white card, as large as fits.
fn card(book: &Book, puzzle: &Puzzle, grid: &Grid, [width, height]: [f32; 2]) -> Scene {
    let grid = Panel::of_puzzle(puzzle, Style::print(book.symbols)).draw(&Snapshot::of_grid(puzzle, grid), CELL);
    let border = 0.03 * grid.width;
    let mut card = Scene::new(grid.width + 2.0 * border, grid.height + 2.0 * border);
    card.add(Shape::Rect([0.0, 0.0, card.width, card.height], Paint::Fill(PAPER)));
    card.place(&grid, [border; 2], 1.0);
    card.scaled((width / card.width).min(height / card.height))
}

/// The example beside its solution, if the text has left room for that.
fn with_example(book: &Book, mut page: Page<'_>) -> Scene {
    let (width, room) = (page.body.width, page.room_left());
    if let Some((puzzle, steps)) = book.example.as_ref().filter(|_| room > 0.3 * width) {
        let cards = [0, steps.len()]
            .map(|taken| card(book, puzzle, &after(puzzle, &steps[..taken]), [0.42 * width, 0.8 * room]));
        let (side, top) = (cards[0].width, page.top + (room - cards[0].height) / 2.0);
        page.body.place(&cards[0], [0.44 * width - side, top], 1.0);
        page.body.place(&cards[1], [0.56 * width, top], 1.0);
        page.column([0.44 * width, top + side / 2.0 - 0.06 * width], 0.12 * width, 0.08 * width, true, "→");
    }
    page.body
}

/// `120 PUZZLES · EASY TO EXPERT`.
fn summary(book: &Book) -> String {
    let levels = || book.sections.iter().flat_map(|section| &section.levels);
    let range =
        |(least, most): (&Level, &Level)| if least == most { least.to_string() } else { format!("{least} to {most}") };
    let parts = [
        Some(counted(book.puzzles().count(), "puzzle")),
        levels().min().zip(levels().max()).map(range),
        book.large_print.then(|| "large print".into()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ").to_uppercase()
}

/// The title, the cover's text or the rules, and the sections, as large as they fit.
pub(super) fn back(book: &Book, blank: &Page<'_>, palette: Palette) -> Result<Scene, DrawError> {
    let usual = || format!("{}\n\nEvery puzzle has one solution, and it is at the back.", rules(book)[..2].join(" "));
    let text = if book.cover.text.trim().is_empty() { usual() } else { book.cover.text.clone() };
    let attempt = |size: f32, lists_sections: bool| {
        let mut flow = Flow::new(blank);
        flow.page.top = size;
        flow.add(|page| page.in_bold(|page| page.paragraph(1.7 * size, &book.title)));
        flow.add(|page| {
            page.body.add(Shape::Rect([0.0, page.top, 4.0 * size, 0.3 * size], Paint::Fill(palette.accent)));
            page.top += 1.5 * size;
        });
        flow.prose(size, &text);
        flow.page.top += 0.8 * size;
        for section in book.sections.iter().filter(|_| lists_sections) {
            flow.add(|page| {
                page.ink = palette.accent;
                let count = section.puzzles.len().to_string();
                page.in_bold(|page| page.put([3.0 * size - page.width_of(&count, size), page.top], size, &count));
                page.ink = palette.ink;
                page.top =
                    page.column([4.0 * size, page.top], page.body.width - 4.0 * size, size, false, &section.title);
            });
            flow.page.top += 0.4 * size;
        }
        <[Page<'_>; 1]>::try_from(flow.finish()).ok().map(|[page]| with_example(book, page))
    };
    let largest = (blank.body.width / 27.0) as u8;
    let sizes = |least: u8| (least..=largest.max(least)).rev().map(f32::from);
    let with_sections = sizes(10).filter(|_| (2..=MAX_LISTED).contains(&book.sections.len())).map(|size| (size, true));
    let mut choices = with_sections.chain(sizes(7).map(|size| (size, false)));
    choices
        .find_map(|(size, lists_sections)| attempt(size, lists_sections))
        .ok_or(DrawError::CannotHold("the cover's text is too long for the back, even at 7 points".into()))
}
