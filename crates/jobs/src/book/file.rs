//! What a book's file says.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use triline_core::named_enum;
use triline_core::puzzle::{Level, Technique};
use triline_draw::{Stock, Trim};
use triline_io::{SyntaxError, read_settings};
use triline_solver::Symmetry;

use super::error::{BookError, read_file};
use super::values::{Isbn, Parsed, PrintedSymbols, Rgb};
use crate::puzzle::{Count, Size};

/// The longest title, in characters.
const MAX_TITLE: usize = 200;
/// More than the thickest book has room for.
pub const MAX_PUZZLES: u64 = 10_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct BookFile {
    version: Option<u64>,
    pub title: String,
    #[serde(default)]
    pub subtitle: String,
    #[serde(default)]
    pub author: String,
    pub seed: Option<u64>,
    pub trim: Option<Parsed<Trim>>,
    pub per_page: Option<usize>,
    #[serde(default)]
    pub large_print: bool,
    pub symbols: Option<Parsed<PrintedSymbols>>,
    pub font: Option<PathBuf>,
    pub paper: Option<Parsed<Stock>>,
    pub order: Option<Parsed<Sequence>>,
    /// Books, and files of puzzles.
    #[serde(default)]
    pub exclude: Vec<PathBuf>,
    #[serde(default)]
    pub introduction: String,
    #[serde(default)]
    pub closing: String,
    pub copyright: Option<CopyrightFile>,
    #[serde(default)]
    pub cover: CoverFile,
    #[serde(alias = "sections")]
    pub section: Vec<SectionFile>,
}

named_enum! {
    /// The order of the puzzles in a section.
    pub enum Sequence {
        /// As they are made or read.
        Made = "made",
        /// By rising score.
        Score = "score",
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CopyrightFile {
    /// Or else the author.
    pub holder: Option<String>,
    pub year: Option<Parsed<String>>,
    pub isbn: Option<Parsed<Isbn>>,
    #[serde(default)]
    pub edition: String,
    #[serde(default)]
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoverFile {
    #[serde(default)]
    pub text: String,
    #[serde(alias = "color")]
    pub colour: Option<Parsed<Rgb>>,
    pub picture: Option<PathBuf>,
    #[serde(default)]
    pub wrap: bool,
    #[serde(default)]
    pub lettering: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SectionFile {
    pub title: Option<String>,
    #[serde(default)]
    pub text: String,
    pub order: Option<Parsed<Sequence>>,
    pub per_page: Option<usize>,
    #[serde(default)]
    pub files: Vec<PathBuf>,
    pub size: Option<Parsed<Size>>,
    pub level: Option<Parsed<Level>>,
    pub count: Option<u64>,
    pub unique_lines: Option<bool>,
    #[serde(default)]
    pub odd: bool,
    /// Tidy, unless `tidy` is false or there is a mask.
    #[serde(default)]
    pub signs: bool,
    pub tidy: Option<bool>,
    pub givens: Option<Parsed<Count>>,
    pub sign_count: Option<Parsed<Count>>,
    pub symmetry: Option<Parsed<Symmetry>>,
    pub mask: Option<PathBuf>,
    pub needs: Option<Parsed<Technique>>,
    pub score: Option<Parsed<Count>>,
}

impl BookFile {
    pub fn read(path: &Path) -> Result<Self, BookError> {
        let book: Self = read_file(path, |file| {
            let text = read_settings(file)?;
            let located = |error: toml::de::Error| {
                SyntaxError::at(&text, error.span().map_or(0, |span| span.start), error.message().into()).into()
            };
            toml::from_str(&text).map_err(located)
        })?;
        book.fault().map_or(Ok(book), |fault| Err(BookError::Invalid(format!("{}: {fault}", path.display()))))
    }

    fn fault(&self) -> Option<String> {
        let sections = self.section.iter().flat_map(|section| &section.title);
        let mut titles = [&self.title, &self.subtitle, &self.author].into_iter().chain(sections);
        if self.version.is_some_and(|version| version != 1) {
            Some("this release reads version 1 of a book".into())
        } else if self.section.is_empty() {
            Some("a book needs a [[section]]".into())
        } else if titles.any(|title| title.chars().count() > MAX_TITLE) {
            Some(format!("a title has at most {MAX_TITLE} characters"))
        } else if self.wanted() > MAX_PUZZLES {
            Some(format!("a book holds at most {MAX_PUZZLES} puzzles"))
        } else if self.section.iter().any(|section| section.per_page.or(self.per_page) == Some(0)) {
            Some("`per-page` counts from 1".into())
        } else if self.copyright.as_ref().is_some_and(|copyright| copyright.holder.is_none() && self.author.is_empty())
        {
            Some("[copyright] needs a `holder`, since the book has no `author`".into())
        } else {
            let number = self.section.iter().position(|section| !section.has_one_source())? + 1;
            Some(format!("section {number} needs either `files`, or a `size` or a `mask` and a `count` from 1"))
        }
    }

    /// The new puzzles in it.
    pub fn wanted(&self) -> u64 {
        self.section.iter().fold(0, |sum, section| sum.saturating_add(section.count.unwrap_or(0)))
    }
}

impl SectionFile {
    fn has_one_source(&self) -> bool {
        let has_size = self.size.is_some() || self.mask.is_some();
        if self.files.is_empty() {
            return has_size && self.count.is_some_and(|count| count > 0);
        }
        let has_grade = self.level.is_some() || self.needs.is_some() || self.score.is_some();
        !(has_size || has_grade || self.count.is_some() || self.signs || self.tidy.is_some())
    }
}
