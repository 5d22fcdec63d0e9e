//! A book of puzzles, to print and solve in pencil.

mod contents;
mod layout;
mod page;
mod rules_page;

use std::io::Write;

pub use contents::{Book, Section};
use triline_core::puzzle::{Grid, Puzzle};

use super::typeface::Typefaces;
use super::{Paper, pdf};
use crate::WriteError;

/// Print on demand binds no more pages than the last of these, and wants this many points of gutter up to each.
const GUTTERS: [(usize, f32); 5] = [(150, 27.0), (300, 36.0), (500, 45.0), (700, 54.0), (828, 63.0)];

impl Book {
    /// Writes a PDF that print-on-demand services accept: in greys, with its fonts embedded and a gutter to suit its
    /// thickness. The same book gives the same bytes.
    pub fn write(&self, out: &mut dyn Write) -> Result<(), WriteError> {
        let refuse = |cause: String| Err(WriteError::CannotHold(cause));
        let faces = Typefaces::new(self.font.as_deref())?;
        let texts = [&self.title, &self.subtitle, &self.author]
            .into_iter()
            .chain(self.sections.iter().map(|section| &section.title));
        if let Some(lacking) =
            texts.flat_map(|text| text.chars()).find(|&character| !self.is_booklet && !faces.has(character))
        {
            return refuse(format!("no font at hand has the character `{lacking}`; name one that does"));
        }
        let mut pages = 0;
        for (most_pages, gutter) in GUTTERS {
            let layout = layout::Layout::new(self, &faces, gutter)?;
            pages = layout.page_count();
            if pages <= most_pages || self.is_booklet {
                return pdf::write(out, layout.pages(), &faces, Some(&self.title));
            }
        }
        refuse(format!("this book has {pages} pages, and at most {} can be bound", GUTTERS[GUTTERS.len() - 1].0))
    }
}

/// Writes a PDF of numbered puzzles, several to a page under the rules, and then their solutions.
pub fn write_booklet(
    out: &mut dyn Write,
    title: &str,
    puzzles: &[(Puzzle, Grid)],
    paper: Paper,
) -> Result<(), WriteError> {
    Book::booklet(title, puzzles.to_vec(), paper).write(out)
}
