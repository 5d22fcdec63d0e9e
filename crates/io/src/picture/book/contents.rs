//! What a book holds.

use triline_core::puzzle::{Deduction, Grid, Puzzle, Symbols};

use crate::picture::Paper;
use crate::picture::trim::Trim;

/// What a book holds, and how it looks. Start from [`Book::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The title.
    pub title: String,
    /// A line under it, or nothing.
    pub subtitle: String,
    /// The author or publisher, or nothing.
    pub author: String,
    /// The size of its pages.
    pub trim: Trim,
    /// What stands for the two colours. [`Symbols::Colours`] gives open and filled rings.
    pub symbols: Symbols,
    /// Whether text and cells are larger.
    pub large_print: bool,
    /// A TrueType or OpenType font for its text. The built-in one has Latin, Greek, Cyrillic and a few more scripts.
    pub font: Option<Vec<u8>>,
    /// An easy puzzle, and every step of its solution, for the page of rules.
    pub example: Option<(Puzzle, Vec<Deduction>)>,
    /// The puzzles, which are numbered through the whole book.
    pub sections: Vec<Section>,
    /// A booklet has no pages before its puzzles, and is not bound.
    pub(super) is_booklet: bool,
}

/// Puzzles that start on a new page, under a heading.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section {
    /// The heading.
    pub title: String,
    /// Each with its solution.
    pub puzzles: Vec<(Puzzle, Grid)>,
    /// The puzzles to a page, or as many as leave room to write.
    pub per_page: Option<usize>,
}

impl Section {
    /// With as many puzzles to a page as leave room to write.
    pub fn new(title: &str, puzzles: Vec<(Puzzle, Grid)>) -> Self {
        Self { title: title.into(), puzzles, per_page: None }
    }
}

impl Book {
    /// A book of 6 × 9 inches, with rings and no puzzles.
    pub fn new(title: &str) -> Self {
        Self {
            title: title.into(),
            subtitle: String::new(),
            author: String::new(),
            trim: Paper::Trade.into(),
            symbols: Symbols::Colours,
            large_print: false,
            font: None,
            example: None,
            sections: Vec::new(),
            is_booklet: false,
        }
    }

    /// The case of one section, with the title and the rules at the head of its first page.
    pub fn booklet(title: &str, puzzles: Vec<(Puzzle, Grid)>, paper: Paper) -> Self {
        Self { trim: paper.into(), sections: vec![Section::new("", puzzles)], is_booklet: true, ..Self::new(title) }
    }

    pub(super) fn puzzles(&self) -> impl Iterator<Item = &(Puzzle, Grid)> {
        self.sections.iter().flat_map(|section| &section.puzzles)
    }
}
