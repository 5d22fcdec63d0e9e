//! What a book holds.

use triline_core::puzzle::{Deduction, Grid, Lesson, Level, Puzzle, Symbols};

use super::printer::Stock;
use crate::Paper;
use crate::trim::Trim;

/// What a book holds, and how it looks. Start from [`Book::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The title. A line feed in it breaks the line.
    pub title: String,
    /// A line under it, or nothing.
    pub subtitle: String,
    /// The author or publisher, or nothing.
    pub author: String,
    /// The size of its pages.
    pub trim: Trim,
    /// What stands for the two colours. [`Symbols::Colours`] gives rings and black discs.
    pub symbols: Symbols,
    /// Whether text and cells are larger.
    pub large_print: bool,
    /// A TrueType or OpenType font for its text. The built-in one has Latin, Greek, Cyrillic and a few more scripts.
    pub font: Option<Vec<u8>>,
    /// An easy puzzle, and every step of its solution, for the page of rules.
    pub example: Option<(Puzzle, Vec<Deduction>)>,
    /// The harder techniques that its puzzles need, each shown on a grid after the rules.
    pub lessons: Vec<Lesson>,
    /// The puzzles, which are numbered through the whole book.
    pub sections: Vec<Section>,
    /// The back of the title page, which is otherwise blank.
    pub copyright: Option<Copyright>,
    /// A text before the rules, or nothing. In every text, an empty line or a `- ` starts a paragraph.
    pub introduction: String,
    /// A text after the solutions, or nothing.
    pub closing: String,
    /// The paper, which decides how thick the book is and may be.
    pub stock: Stock,
    /// What [`Book::write_cover`] draws.
    pub cover: Cover,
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
    /// A text for a page before the puzzles, or nothing.
    pub text: String,
    /// The level to show beside each puzzle, or none.
    pub levels: Vec<Level>,
}

/// What a copyright page says. Start from the default and set fields; an empty one is left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Copyright {
    /// Who holds it.
    pub holder: String,
    /// Since when, as in `2026` or `2024–2026`.
    pub year: String,
    /// As it is to be printed.
    pub isbn: String,
    /// Such as `First edition`.
    pub edition: String,
    /// What stands in place of "All rights reserved."
    pub text: String,
}

/// The outside of a book. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cover {
    /// The text on the back, in place of a few words on the rules.
    pub text: String,
    /// Red, green and blue, in place of dark blue.
    pub colour: Option<[u8; 3]>,
    /// It takes the place of the front.
    pub picture: Option<CoverPicture>,
    /// Whether the picture takes the place of the spine and the back too.
    pub wraps: bool,
    /// Whether the title and the author are set over the picture.
    pub has_lettering: bool,
}

impl Section {
    /// With as many puzzles to a page as leave room to write.
    pub fn new(title: &str, puzzles: Vec<(Puzzle, Grid)>) -> Self {
        Self { title: title.into(), puzzles, per_page: None, text: String::new(), levels: Vec::new() }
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
            lessons: Vec::new(),
            sections: Vec::new(),
            copyright: None,
            introduction: String::new(),
            closing: String::new(),
            stock: Stock::White,
            cover: Cover::default(),
            is_booklet: false,
        }
    }

    /// The case of one section, with the title and the rules at the head of its first page.
    pub fn booklet(title: &str, puzzles: Vec<(Puzzle, Grid)>, paper: Paper) -> Self {
        Self { trim: paper.into(), sections: vec![Section::new("", puzzles)], is_booklet: true, ..Self::new(title) }
    }

    /// All that the user wrote.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let copyright = self.copyright.iter().flat_map(|of| [&of.holder, &of.year, &of.isbn, &of.edition, &of.text]);
        let sections = self.sections.iter().flat_map(|section| [&section.title, &section.text]);
        let own = [&self.title, &self.subtitle, &self.author, &self.introduction, &self.closing, &self.cover.text];
        own.into_iter().chain(copyright).chain(sections)
    }

    pub(super) fn puzzles(&self) -> impl Iterator<Item = &(Puzzle, Grid)> {
        self.sections.iter().flat_map(|section| &section.puzzles)
    }
}

/// The pixels of a picture for a [`Cover`].
#[derive(Clone, PartialEq, Eq)]
pub struct CoverPicture {
    /// The pixels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Whether a pixel is four bytes of ink: cyan, magenta, yellow and black. Otherwise it is three bytes of sRGB.
    pub is_cmyk: bool,
    /// All `width × height` pixels, in reading order.
    pub pixels: Vec<u8>,
}

impl std::fmt::Debug for CoverPicture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "CoverPicture({} × {})", self.width, self.height)
    }
}
