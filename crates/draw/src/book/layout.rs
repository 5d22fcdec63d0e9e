//! Where everything in a book goes. Pages are counted first, and drawn one at a time.

use triline_core::puzzle::Grid;

use super::contents::{Book, Section};
use super::flow::Flow;
use super::page::Page;
use super::rules_page::{self, MIN_CELL};
use super::{front, lessons};
use crate::DrawError;
use crate::look::Style;
use crate::panel::Panel;
use crate::scene::{LEADING, Scene};
use crate::snapshot::Snapshot;
use crate::typeface::Typefaces;

const INTRODUCTION: &str = "Introduction";
const CLOSING: &str = "Afterword";

/// Sizes in points.
#[derive(Clone, Copy)]
struct Sizes {
    text: f32,
    /// A cell to write in, and one to read.
    puzzle_cell: f32,
    solution_cell: f32,
}

const USUAL: Sizes = Sizes { text: 10.0, puzzle_cell: 21.0, solution_cell: 11.0 };
const LARGE: Sizes = Sizes { text: 16.0, puzzle_cell: 32.0, solution_cell: 17.0 };
/// Left to itself, a page holds at most this many puzzles, and solutions.
const MAX_PUZZLES: usize = 6;
const MAX_SOLUTIONS: usize = 24;
/// Between two grids.
const GAP: f32 = 14.0;

/// Pages of grids under one heading.
struct Run<'a> {
    /// The pages of the section's text.
    opening: Vec<Page<'a>>,
    /// The first page and the others, with what stands at their heads.
    heads: [Page<'a>; 2],
    section: &'a Section,
    first_number: usize,
    shows_solutions: bool,
    across: usize,
    down: usize,
    cell: f32,
    label_size: f32,
}

pub(super) struct PageLayout<'a> {
    book: &'a Book,
    blank: Page<'a>,
    /// The pages before the puzzles, each with whether it shows its number.
    front: Vec<(Page<'a>, bool)>,
    runs: Vec<Run<'a>>,
    /// The pages after the solutions.
    back: Vec<Page<'a>>,
}

impl<'a> PageLayout<'a> {
    pub fn new(book: &'a Book, faces: &'a Typefaces<'a>, gutter: f32) -> Result<Self, DrawError> {
        let blank = Page::new(book.trim, gutter, faces);
        let sizes = if book.large_print { LARGE } else { USUAL };
        let mut layout = Self { book, blank, front: Vec::new(), runs: Vec::new(), back: Vec::new() };
        for shows_solutions in [false, true] {
            let mut first_number = 1;
            for index in 0..book.sections.len() {
                layout.runs.push(layout.run(index, first_number, shows_solutions, sizes)?);
                first_number += book.sections[index].puzzles.len();
            }
        }
        if !book.is_booklet {
            layout.lay_out_front(sizes.text);
        }
        Ok(layout)
    }

    fn run(
        &self,
        index: usize,
        first_number: usize,
        shows_solutions: bool,
        sizes: Sizes,
    ) -> Result<Run<'a>, DrawError> {
        let (book, section) = (self.book, &self.book.sections[index]);
        let mut head = self.blank.clone();
        let title = match (shows_solutions, book.is_booklet) {
            (false, true) => book.title.clone(),
            (false, false) => section.title.clone(),
            (true, true) => "Solutions".into(),
            (true, false) => format!("Solutions: {}", section.title),
        };
        head.heading(1.3 * sizes.text, &title);
        let mut first_head = head.clone();
        if book.is_booklet && !shows_solutions {
            rules_page::rules(book).iter().for_each(|rule| first_head.paragraph(0.9 * sizes.text, rule));
        }

        let longest = |side: fn(&Grid) -> usize| {
            section.puzzles.iter().map(|(puzzle, _)| side(puzzle.clues())).max().unwrap_or(1) as f32
        };
        let label_size = if shows_solutions { 0.85 * sizes.text } else { 1.05 * sizes.text };
        let cell_for = |across: usize, down: usize| {
            let width = (head.body.width + GAP) / across as f32 - GAP - 2.0;
            let height = first_head.room_left() / down as f32 - GAP / 2.0 - LEADING * label_size - 4.0;
            (width / longest(Grid::width)).min(height / longest(Grid::height))
        };
        // Of the ways to set this many on a page, the one with the largest cells.
        let best_for = |count: usize| {
            let ways =
                (1..=count).filter(|across| count.is_multiple_of(*across)).map(|across| (across, count / across));
            ways.map(|(across, down)| (cell_for(across, down), across, down))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or((0.0, 1, 1))
        };
        let (wanted, most) =
            if shows_solutions { (sizes.solution_cell, MAX_SOLUTIONS) } else { (sizes.puzzle_cell, MAX_PUZZLES) };
        let count = section.per_page.filter(|_| !shows_solutions).map(|count| count.clamp(1, 1000));
        let count = count.or((1..=most).rev().find(|&count| best_for(count).0 >= wanted)).unwrap_or(1);
        let (cell, across, down) = best_for(count);
        if cell < MIN_CELL && !book.is_booklet {
            return Err(DrawError::CannotHold(format!(
                "the cells of the section `{}` would be too small to print, with {count} to a page; take a larger trim size, or fewer to a page",
                section.title
            )));
        }
        let cell = cell.clamp(0.1, 1.7 * wanted);
        let has_opening = !shows_solutions && !section.text.trim().is_empty();
        let opening =
            has_opening.then(|| front::opening(section, &numbers(first_number, section), &self.blank, sizes.text));
        Ok(Run {
            opening: opening.unwrap_or_default(),
            heads: [first_head, head],
            section,
            first_number,
            shows_solutions,
            across,
            down,
            cell,
            label_size,
        })
    }

    /// The title page and its back, the contents, and the chapters before the puzzles.
    fn lay_out_front(&mut self, size: f32) {
        let (book, blank) = (self.book, &self.blank);
        let chapters = [
            (INTRODUCTION, Flow::chapter(blank, size, INTRODUCTION, &book.introduction)),
            ("How to play", rules_page::pages(book, blank, size)),
            (lessons::TITLE, lessons::pages(book, blank, size)),
        ];
        self.back = Flow::chapter(blank, size, CLOSING, &book.closing);

        let (puzzles, solutions) = self.runs.split_at(book.sections.len());
        let mut parts = Vec::from_iter(chapters.iter().map(|(title, pages)| (title.to_string(), pages.len())));
        for (section, run) in book.sections.iter().zip(puzzles) {
            parts.push((format!("{} ({})", section.title, numbers(run.first_number, section)), run.page_count()));
        }
        parts.push(("Solutions".into(), solutions.iter().map(Run::page_count).sum()));
        parts.push((CLOSING.into(), self.back.len()));

        let title_leaf =
            [front::title_page(book, blank, size)].into_iter().chain(front::copyright_pages(book, blank, 0.85 * size));
        self.front = title_leaf.map(|page| (page, false)).collect();
        // The contents take as many pages whatever the numbers in them.
        let first_page = self.front.len() + front::contents(blank, size, &parts, 0).len() + 1;
        let contents = front::contents(blank, size, &parts, first_page);
        let pages = contents.into_iter().chain(chapters.into_iter().flat_map(|(_, pages)| pages));
        self.front.extend(pages.map(|page| (page, true)));
    }

    /// A bound book has an even number.
    pub fn page_count(&self) -> usize {
        let pages = self.front.len() + self.runs.iter().map(Run::page_count).sum::<usize>() + self.back.len();
        if self.book.is_booklet { pages.max(1) } else { pages.next_multiple_of(2) }
    }

    pub fn pages(&self) -> impl Iterator<Item = Scene> {
        let style = Style::print(self.book.symbols);
        let names_rule = self.book.puzzles().any(|(puzzle, _)| !puzzle.unique_lines());
        let grids = self.runs.iter().flat_map(move |run| {
            run.opening
                .iter()
                .cloned()
                .chain((0..run.grid_pages()).map(move |index| run.page(index, style, names_rule)))
        });
        let numbered = grids.chain(self.back.iter().cloned()).map(|page| (page, true));
        let pages = self.front.iter().cloned().chain(numbered).chain(std::iter::repeat((self.blank.clone(), false)));
        pages
            .zip(1..=self.page_count())
            .map(|((page, has_folio), number)| page.sheet(self.book.trim, number, has_folio))
    }
}

/// `puzzles 1 to 24`.
fn numbers(first: usize, section: &Section) -> String {
    let last = first + section.puzzles.len().saturating_sub(1);
    if first == last { format!("puzzle {first}") } else { format!("puzzles {first} to {last}") }
}

impl<'a> Run<'a> {
    fn page_count(&self) -> usize {
        self.opening.len() + self.grid_pages()
    }

    fn grid_pages(&self) -> usize {
        self.section.puzzles.len().div_ceil(self.across * self.down)
    }

    /// Where only some puzzles have unique lines, those say so: it `names_rule`.
    fn page(&self, index: usize, style: Style, names_rule: bool) -> Page<'a> {
        let mut page = self.heads[usize::from(index > 0)].clone();
        let per_page = self.across * self.down;
        let slot = [(page.body.width + GAP) / self.across as f32, page.room_left() / self.down as f32];
        let label_height = LEADING * self.label_size + 2.0;
        for (place, (puzzle, solution)) in self.section.puzzles.iter().skip(index * per_page).take(per_page).enumerate()
        {
            let mut panel = Panel::of_puzzle(puzzle, style);
            if self.shows_solutions {
                // They would be too small to read.
                panel.signs.clear();
            }
            let grid = panel.draw(
                &Snapshot::of_grid(puzzle, if self.shows_solutions { solution } else { puzzle.clues() }),
                self.cell,
            );
            let left = (place % self.across) as f32 * slot[0] + (slot[0] - GAP - grid.width) / 2.0;
            let top = page.top + (place / self.across) as f32 * slot[1] + (slot[1] - label_height - grid.height) / 3.0;
            let entry = index * per_page + place;
            let level = self.section.levels.get(entry).map(|level| level.name());
            let rule = (names_rule && puzzle.unique_lines()).then_some("unique lines");
            let notes = [level, rule].map(|note| note.filter(|_| !self.shows_solutions));
            self.label(&mut page, [left, top], [grid.width, slot[0] - GAP], self.first_number + entry, notes);
            page.body.place(&grid, [left, top + label_height], 1.0);
        }
        page
    }

    /// The number over a grid's left corner, and notes over its right. It may be wider than the grid. If it would be
    /// wider than the slot, the level is left out.
    fn label(
        &self,
        page: &mut Page<'a>,
        [left, top]: [f32; 2],
        [grid, slot]: [f32; 2],
        number: usize,
        [level, rule]: [Option<&str>; 2],
    ) {
        let (number, size) = (format!("No. {number}"), (0.75 * self.label_size).max(7.0));
        let width_with = |note: &str| page.width_of(&number, self.label_size) + 5.0 + page.width_of(note, size);
        let both = Vec::from_iter(level.into_iter().chain(rule)).join(", ");
        let note = if width_with(&both) <= slot { both } else { rule.unwrap_or_default().into() };
        let width = if note.is_empty() { grid } else { width_with(&note).max(grid) };
        let left = left - (width.min(slot) - grid).max(0.0) / 2.0;
        page.put([left, top], self.label_size, &number);
        if !note.is_empty() {
            page.put([left + width - page.width_of(&note, size), top + self.label_size - size], size, &note);
        }
    }
}
