//! Where everything in a book goes. Pages are counted first, and drawn one at a time.

use triline_core::puzzle::{Grid, Puzzle};

use super::contents::Book;
use super::page::Page;
use super::rules_page::{self, LEAST_CELL};
use crate::WriteError;
use crate::picture::look::{CELL, Style};
use crate::picture::panel::Panel;
use crate::picture::plate::Plate;
use crate::picture::scene::{FAINT, LEADING, Paint, Scene, Shape};
use crate::picture::typeface::Typefaces;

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
/// Left to itself, a page holds at most so many puzzles, and solutions.
const MOST_PUZZLES: usize = 6;
const MOST_SOLUTIONS: usize = 24;
/// Between two grids.
const GAP: f32 = 14.0;

/// Pages of grids under one heading.
struct Run<'a> {
    /// The first page and the others, with what stands at their heads.
    heads: [Page<'a>; 2],
    entries: &'a [(Puzzle, Grid)],
    first_number: usize,
    shows_solutions: bool,
    across: usize,
    down: usize,
    cell: f32,
    label_size: f32,
}

pub(super) struct Layout<'a> {
    book: &'a Book,
    blank: Page<'a>,
    /// The pages before the puzzles, each with whether it shows its number.
    front: Vec<(Page<'a>, bool)>,
    runs: Vec<Run<'a>>,
}

impl<'a> Layout<'a> {
    pub fn new(book: &'a Book, faces: &'a Typefaces<'a>, gutter: f32) -> Result<Self, WriteError> {
        let blank = Page::new(book.trim, gutter, faces);
        let sizes = if book.large_print { LARGE } else { USUAL };
        let mut layout = Self { book, blank, front: Vec::new(), runs: Vec::new() };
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
    ) -> Result<Run<'a>, WriteError> {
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
        // Of the ways to set so many on a page, the one with the largest cells.
        let best_for = |count: usize| {
            let ways =
                (1..=count).filter(|across| count.is_multiple_of(*across)).map(|across| (across, count / across));
            ways.map(|(across, down)| (cell_for(across, down), across, down))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or((0.0, 1, 1))
        };
        let (wanted, most) =
            if shows_solutions { (sizes.solution_cell, MOST_SOLUTIONS) } else { (sizes.puzzle_cell, MOST_PUZZLES) };
        let count = section.per_page.filter(|_| !shows_solutions).map(|count| count.clamp(1, 1000));
        let count = count.or((1..=most).rev().find(|&count| best_for(count).0 >= wanted)).unwrap_or(1);
        let (cell, across, down) = best_for(count);
        if cell < LEAST_CELL && !book.is_booklet {
            return Err(WriteError::CannotHold(format!(
                "the cells of the section `{}` would be too small to print, with {count} to a page; take a larger trim size, or fewer to a page",
                section.title
            )));
        }
        let cell = cell.clamp(0.1, 1.7 * wanted);
        Ok(Run {
            heads: [first_head, head],
            entries: &section.puzzles,
            first_number,
            shows_solutions,
            across,
            down,
            cell,
            label_size,
        })
    }

    /// A title page with a blank back, the contents, and the rules.
    fn lay_out_front(&mut self, size: f32) {
        let rules = rules_page::pages(self.book, &self.blank, size);
        // The contents take as many pages whatever the numbers in them.
        let contents_pages = self.contents(size, 0, 0).len();
        let rules_page = 3 + contents_pages;
        let contents = self.contents(size, rules_page, rules_page + rules.len());
        self.front = vec![(self.title_page(size), false), (self.blank.clone(), false)];
        self.front.extend(contents.into_iter().chain(rules).map(|page| (page, true)));
    }

    fn title_page(&self, size: f32) -> Page<'a> {
        let book = self.book;
        let attempt = |scale: f32| {
            let mut page = self.blank.clone();
            page.top = 0.16 * page.body.height;
            page.centred(28.0 * scale, &book.title);
            page.centred((1.3 * size * scale).max(7.0), &book.subtitle);
            if let Some((puzzle, _)) = book.example.as_ref() {
                let grid = Panel::of_puzzle(puzzle, Style::print(book.symbols))
                    .draw(&Plate::of_grid(puzzle, puzzle.clues()), CELL);
                let zoom = (0.5 * page.body.width * scale / grid.width).max(LEAST_CELL / CELL);
                page.body.place(&grid, [(page.body.width - zoom * grid.width) / 2.0, page.top + 24.0], zoom);
                page.top += 56.0 + zoom * grid.height;
            }
            page.centred((1.3 * size * scale).max(7.0), &book.author);
            page
        };
        [1.0, 0.7, 0.5].into_iter().map(attempt).find(|page| page.room_left() >= 0.0).unwrap_or_else(|| attempt(0.3))
    }

    fn contents(&self, size: f32, rules_page: usize, mut next_page: usize) -> Vec<Page<'a>> {
        let mut entries = vec![("How to play".to_owned(), rules_page)];
        for (section, run) in self.book.sections.iter().zip(&self.runs) {
            let (first, last) = (run.first_number, run.first_number + run.entries.len().saturating_sub(1));
            let numbers = if first == last { format!("puzzle {first}") } else { format!("puzzles {first} to {last}") };
            entries.push((format!("{} ({numbers})", section.title), next_page));
            next_page += run.page_count();
        }
        entries.push(("Solutions".into(), next_page));

        let mut pages = vec![self.blank.clone()];
        pages[0].heading(1.6 * size, "Contents");
        let room = self.blank.body.width - 4.0 * size;
        for (title, number) in entries {
            let lines = self.blank.wrap(&title, size, room);
            if pages[pages.len() - 1].room_left() < LEADING * size * lines.len() as f32 {
                pages.push(self.blank.clone());
            }
            let page = pages.last_mut().expect("there is a page");
            let last_top = page.column([0.0, page.top], room, size, false, &title) - LEADING * size;
            let right = page.body.width - page.width_of(&number.to_string(), size);
            page.put([right, last_top], size, &number.to_string());
            let left = lines.last().map_or(0.0, |line| page.width_of(line, size));
            for dot in (left / 5.0) as usize + 2..(right / 5.0) as usize - 1 {
                page.body.add(Shape::Circle([5.0 * dot as f32, last_top + size, 0.5], Paint::Fill(FAINT)));
            }
            page.top = last_top + 2.1 * size;
        }
        pages
    }

    /// A bound book has an even number.
    pub fn page_count(&self) -> usize {
        let pages = self.front.len() + self.runs.iter().map(Run::page_count).sum::<usize>();
        if self.book.is_booklet { pages.max(1) } else { pages.next_multiple_of(2) }
    }

    pub fn pages(&self) -> impl Iterator<Item = Scene> {
        let style = Style::print(self.book.symbols);
        let names_rule = self.book.puzzles().any(|(puzzle, _)| !puzzle.unique_lines());
        let grids = self
            .runs
            .iter()
            .flat_map(move |run| (0..run.page_count()).map(move |index| (run.page(index, style, names_rule), true)));
        let pages = self.front.iter().cloned().chain(grids).chain(std::iter::repeat((self.blank.clone(), false)));
        pages
            .zip(1..=self.page_count())
            .map(|((page, has_folio), number)| page.sheet(self.book.trim, number, has_folio))
    }
}

impl<'a> Run<'a> {
    fn page_count(&self) -> usize {
        self.entries.len().div_ceil(self.across * self.down)
    }

    /// Where only some puzzles have unique lines, those say so: it `names_rule`.
    fn page(&self, index: usize, style: Style, names_rule: bool) -> Page<'a> {
        let mut page = self.heads[usize::from(index > 0)].clone();
        let per_page = self.across * self.down;
        let slot = [(page.body.width + GAP) / self.across as f32, page.room_left() / self.down as f32];
        let label_height = LEADING * self.label_size + 2.0;
        for (place, (puzzle, solution)) in self.entries.iter().skip(index * per_page).take(per_page).enumerate() {
            let mut panel = Panel::of_puzzle(puzzle, style);
            if self.shows_solutions {
                // They would be too small to read.
                panel.signs.clear();
            }
            let grid = panel
                .draw(&Plate::of_grid(puzzle, if self.shows_solutions { solution } else { puzzle.clues() }), self.cell);
            let left = (place % self.across) as f32 * slot[0] + (slot[0] - GAP - grid.width) / 2.0;
            let top = page.top + (place / self.across) as f32 * slot[1] + (slot[1] - label_height - grid.height) / 3.0;
            let number = format!("No. {}", self.first_number + index * per_page + place);
            page.put([left, top], self.label_size, &number);
            if names_rule && puzzle.unique_lines() && !self.shows_solutions {
                let (note, size) = ("unique lines", (0.7 * self.label_size).max(7.0));
                let start = (grid.width - page.width_of(note, size)).max(page.width_of(&number, self.label_size) + 4.0);
                page.put([left + start, top + self.label_size - size], size, note);
            }
            page.body.place(&grid, [left, top + label_height], 1.0);
        }
        page
    }
}
