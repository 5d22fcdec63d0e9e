//! Numbered lines of bounded length, with look-ahead.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{ReadError, SyntaxError};

/// The longest line, and the largest JSON object. The largest puzzle with every sign takes under 3 MiB.
pub const MAX_LINE_BYTES: usize = 4 << 20;
/// The most lines in a row that a reader passes over, so that endless junk is refused.
pub(crate) const MAX_SKIPPED_LINES: usize = 10_000;

pub(crate) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// UTF-8 from `source`, which may start with a byte-order mark and so be UTF-16.
pub fn decode(source: impl Read) -> impl Read {
    decoded(source)
}

pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    /// The text before any comment. The fence round text that was copied from Markdown has none.
    pub fn content(&self) -> &str {
        let end = if self.text.starts_with("```") { Some(0) } else { self.text.find('#') };
        &self.text[..end.unwrap_or(self.text.len())]
    }

    /// An error at this byte of the text.
    pub fn error(&self, offset: usize, message: impl Into<String>) -> ReadError {
        let column = self.text.char_indices().take_while(|&(index, _)| index < offset).count() + 1;
        SyntaxError { line: self.number, column, text: self.text.clone(), message: message.into() }.into()
    }

    /// An error at the start of `part`, which is a slice of the text.
    pub fn error_at(&self, part: &str, message: impl Into<String>) -> ReadError {
        self.error(part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()), message)
    }

    pub fn whole_error(&self, message: impl Into<String>) -> ReadError {
        self.error_at(self.text.trim_start(), message)
    }
}

pub(crate) struct Lines<R> {
    source: BufReader<R>,
    ahead: VecDeque<Line>,
    /// The lines taken from the source.
    count: usize,
    /// Whether the last line ended with a carriage return, so that a line feed belongs to it.
    after_return: bool,
    is_at_end: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let source = BufReader::with_capacity(1 << 16, source);
        Self { source, ahead: VecDeque::new(), count: 0, after_return: false, is_at_end: false }
    }

    pub fn next(&mut self) -> Result<Option<Line>, ReadError> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    pub fn peek(&mut self, index: usize) -> Result<Option<&Line>, ReadError> {
        while self.ahead.len() <= index && !self.is_at_end {
            self.read_line()?;
            if self.ahead.len() % 8 == 7
                && self.ahead.iter().map(|line| line.text.len()).sum::<usize>() > 2 * MAX_LINE_BYTES
            {
                return Err(self.ahead[0].whole_error("the lines from here on are far too long to be rows of a puzzle"));
            }
        }
        Ok(self.ahead.get(index))
    }

    /// Drops lines that have been peeked at.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// Whether more than white space can be read without waiting for the source.
    pub fn has_buffered(&self) -> bool {
        !self.source.buffer().trim_ascii_start().is_empty()
            || self.ahead.iter().any(|line| !line.text.trim().is_empty())
    }

    /// Lets `parse` take whole lines straight from the buffer. It returns a value, and the bytes and lines used. The
    /// result has the number of the last line before them.
    #[inline]
    pub fn take_raw<T>(&mut self, parse: impl FnOnce(&[u8]) -> Option<(T, usize, usize)>) -> Option<(T, usize)> {
        while self.ahead.front().is_some_and(|line| line.text.is_empty()) {
            self.ahead.pop_front();
        }
        if !self.ahead.is_empty() || self.after_return {
            return None;
        }
        let (value, bytes, lines) = parse(self.source.buffer())?;
        self.source.consume(bytes);
        self.count += lines;
        Some((value, self.count - lines))
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let mut bytes = Vec::new();
        let mut is_complete = false;
        while !is_complete && !self.is_at_end && bytes.len() <= MAX_LINE_BYTES {
            let buffer = self.source.fill_buf()?;
            self.is_at_end = buffer.is_empty();
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer.first() == Some(&b'\n'));
            let end =
                buffer[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r')).map(|length| start + length);
            bytes.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            (is_complete, self.after_return) = (end.is_some(), end.is_some_and(|end| buffer[end] == b'\r'));
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
        }
        if is_complete || !bytes.is_empty() {
            self.count += 1;
            let is_too_long = bytes.len() > MAX_LINE_BYTES;
            let line = Line {
                number: self.count,
                text: String::from_utf8_lossy(if is_too_long { &bytes[..80] } else { &bytes }).into_owned(),
            };
            if is_too_long {
                return Err(
                    line.error(0, format!("this line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20))
                );
            }
            self.ahead.push_back(line);
        }
        Ok(())
    }
}

/// Splits off the leading digits.
pub(crate) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// White space, and what a spreadsheet puts between and around fields.
pub(crate) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}
