//! The pages that have no puzzles to solve: the title, the copyright, the contents, and the opening of a section.

use super::contents::{Book, Section};
use super::flow::Flow;
use super::page::Page;
use super::rules_page::MIN_CELL;
use crate::look::{CELL, Style};
use crate::panel::Panel;
use crate::scene::{FAINT, LEADING, Paint, Scene, Shape};
use crate::snapshot::Snapshot;

pub(super) fn title_page<'a>(book: &Book, blank: &Page<'a>, size: f32) -> Page<'a> {
    let attempt = |scale: f32| {
        let mut page = blank.clone();
        page.top = 0.16 * page.body.height;
        page.in_bold(|page| page.centred(28.0 * scale, &book.title));
        page.centred((1.3 * size * scale).max(7.0), &book.subtitle);
        if let Some((puzzle, _)) = book.example.as_ref() {
            let grid = Panel::of_puzzle(puzzle, Style::print(book.symbols))
                .draw(&Snapshot::of_grid(puzzle, puzzle.clues()), CELL);
            let zoom = (0.5 * page.body.width * scale / grid.width).max(MIN_CELL / CELL);
            page.body.place(&grid, [(page.body.width - zoom * grid.width) / 2.0, page.top + 24.0], zoom);
            page.top += 56.0 + zoom * grid.height;
        }
        page.centred((1.3 * size * scale).max(7.0), &book.author);
        page
    };
    [1.0, 0.7, 0.5].into_iter().map(attempt).find(|page| page.room_left() >= 0.0).unwrap_or_else(|| attempt(0.3))
}

/// The back of the title page. Its text stands at the foot, unless it needs more pages.
pub(super) fn copyright_pages<'a>(book: &Book, blank: &Page<'a>, size: f32) -> Vec<Page<'a>> {
    let Some(copyright) = &book.copyright else { return vec![blank.clone()] };
    let rights = if copyright.text.is_empty() { "All rights reserved." } else { &copyright.text };
    let notice = format!("Copyright © {} {}", copyright.year, copyright.holder);
    let isbn = if copyright.isbn.is_empty() { String::new() } else { format!("ISBN {}", copyright.isbn) };
    let mut flow = Flow::new(blank);
    flow.add(|page| page.in_bold(|page| page.paragraph(size, &book.title)));
    [&notice, rights, &copyright.edition, &isbn].iter().for_each(|text| flow.prose(size, text));
    let mut pages = flow.finish();
    if let [page] = &mut pages[..] {
        let text: Scene = std::mem::replace(&mut page.body, blank.body.clone());
        page.body.place(&text, [0.0, page.room_left().max(0.0)], 1.0);
    }
    pages
}

/// `parts` are the titles, each with the pages that it takes. One that takes none is left out.
pub(super) fn contents<'a>(blank: &Page<'a>, size: f32, parts: &[(String, usize)], first_page: usize) -> Vec<Page<'a>> {
    let (mut flow, room, mut number) = (Flow::new(blank), blank.body.width - 4.0 * size, first_page);
    flow.page.heading(1.6 * size, "Contents");
    for (title, pages) in parts.iter().filter(|(_, pages)| *pages > 0) {
        flow.add(|page| {
            page.top = page.column([0.0, page.top], room, size, false, title);
            let last_top = page.top - LEADING * size;
            let right = page.body.width - page.width_of(&number.to_string(), size);
            page.put([right, last_top], size, &number.to_string());
            let left = page.wrap(title, size, room).last().map_or(0.0, |line| page.width_of(line, size));
            for dot in (left / 5.0) as usize + 2..(right / 5.0) as usize - 1 {
                page.body.add(Shape::Circle([5.0 * dot as f32, last_top + size, 0.5], Paint::Fill(FAINT)));
            }
        });
        flow.page.top += 0.75 * size;
        number += pages;
    }
    flow.finish()
}

/// A section's title, the `numbers` of its puzzles, and its text.
pub(super) fn opening<'a>(section: &Section, numbers: &str, blank: &Page<'a>, size: f32) -> Vec<Page<'a>> {
    let mut flow = Flow::new(blank);
    flow.page.top = 0.2 * blank.body.height;
    flow.page.heading(if section.title.chars().count() > 40 { 1.3 * size } else { 2.0 * size }, &section.title);
    flow.prose(0.85 * size, &numbers.replacen('p', "P", 1));
    flow.page.top += size;
    flow.prose(size, &section.text);
    flow.finish()
}
