use crate::puzzle::format::Format;
use crate::puzzle::marks::Marks;

/// What a [`Reader`](super::Reader) is told about its input. Start from [`ReadOptions::default`] and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, where it cannot be told from the text. Titles and comments are still tolerated; the strict parsers
    /// are in [`formats`](crate::puzzle::formats).
    pub format: Option<Format>,
    /// The marks, where they are unusual or ambiguous.
    pub marks: Option<Marks>,
    /// Whether a side may be odd. Otherwise that is taken for a missing row or column.
    pub odd: bool,
    /// Whether to take the solution where a text has one beside its puzzle, as for an answer.
    pub(super) wants_solution: bool,
}

impl ReadOptions {
    /// The marks that were named, or that the named format has.
    pub(super) fn known_marks(&self) -> Option<Marks> {
        self.marks.or_else(|| match self.format? {
            Format::Assignment => Some(Marks::LETTERS),
            Format::Takuzu => Some(Marks::DIGITS),
            Format::Binoxxo => Some(Marks::CROSSES),
            Format::Puzzlekit | Format::Janko => Some(Marks::ONE_AND_TWO),
            _ => None,
        })
    }
}
