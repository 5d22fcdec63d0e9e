//! The lines of a text, for the strict parsers, which pass over nothing.

use super::lines::Line;
use crate::ReadError;

/// A cursor over lines that end in LF or CRLF.
#[derive(Clone)]
pub(crate) struct StrictLines<'a> {
    lines: std::str::Lines<'a>,
    taken: usize,
}

impl<'a> StrictLines<'a> {
    /// Reads all of `text` with `read`, and fails if that leaves a line.
    pub fn parse<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T, ReadError>) -> Result<T, ReadError> {
        let mut lines = Self { lines: text.lines(), taken: 0 };
        let value = read(&mut lines)?;
        lines.next().map_or(Ok(value), |line| Err(line.whole_error("expected the text to end here")))
    }

    /// The next line, without taking it.
    pub fn peek(&self) -> &'a str {
        self.lines.clone().next().unwrap_or_default()
    }

    /// Takes the next line, which is to hold `what`.
    pub fn expect(&mut self, what: &str) -> Result<Line, ReadError> {
        self.next().ok_or_else(|| ReadError::Content(format!("expected {what} after line {}", self.taken)))
    }

    /// Takes the next line, which must be `text`.
    pub fn expect_exactly(&mut self, text: &str) -> Result<(), ReadError> {
        let line = self.expect(&format!("`{text}`"))?;
        if line.text == text { Ok(()) } else { Err(line.whole_error(format!("expected `{text}`"))) }
    }
}

impl Iterator for StrictLines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let text = self.lines.next()?.into();
        self.taken += 1;
        Some(Line { number: self.taken, text, was_quoted: false })
    }
}
