//! One line of text as a row of marks, however they are separated.

use triline_core::puzzle::MAX_SIDE;

use super::marks::{BLANK, is_mark};
use super::{Marks, csv};
use crate::lines::{Line, is_separator, split_digits};

/// No row is longer than this, whatever is between its marks, so the rest of a longer line need not be looked at.
const MOST_BYTES: usize = 32 * MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Packed,
    Spaced,
    Framed,
    Sheet,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: Line,
    /// Each character, and its offset in the line.
    pub marks: Vec<(char, usize)>,
    pub style: Style,
}

impl Row {
    pub fn new(line: &Line) -> Self {
        let kept =
            (0..=MOST_BYTES.min(line.text.len())).rev().find(|&end| line.text.is_char_boundary(end)).unwrap_or(0);
        let line = Line { number: line.number, text: line.text[..kept].to_owned() };
        let content = line.content();
        let characters = |text: &str, start: usize| -> Vec<(char, usize)> {
            // Word processors turn three dots into one character.
            let expand = |(offset, mark): (usize, char)| {
                std::iter::repeat_n(
                    (if mark == '…' { '.' } else { mark }, start + offset),
                    if mark == '…' { 3 } else { 1 },
                )
            };
            text.char_indices().flat_map(expand).collect()
        };
        let is_one_text = |fields: &Vec<(usize, String)>| {
            let mut filled = fields.iter().filter(|(_, field)| !field.is_empty());
            filled.next().is_some_and(|(_, field)| field.chars().count() > 1) && filled.next().is_none()
        };
        let (marks, style) =
            if let Some(inside) = content.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
                let start = content.find('|').unwrap_or(0) + 1;
                if inside.contains('|') {
                    let cell = |cell: &str| cell.trim().chars().next().filter(|_| cell.trim().chars().count() == 1);
                    let starts = [0].into_iter().chain(inside.match_indices('|').map(|(offset, _)| offset + 1));
                    let cells = inside
                        .split('|')
                        .map(|text| cell(text).unwrap_or(if text.trim().is_empty() { BLANK } else { '|' }));
                    (cells.zip(starts.map(|offset| start + offset)).collect(), Style::Framed)
                } else {
                    (characters(inside, start), Style::Framed)
                }
            } else if let Some(fields) = csv::fields(content).filter(|fields| !is_one_text(fields)) {
                let cells = |(start, field): &(usize, String)| {
                    if field.is_empty() { vec![(BLANK, *start)] } else { characters(field, *start) }
                };
                (fields.iter().flat_map(cells).collect(), Style::Sheet)
            } else {
                let mut marks = characters(content, 0);
                marks.retain(|&(mark, _)| !is_separator(mark) && mark != '|');
                (marks, if content.trim().contains(' ') { Style::Spaced } else { Style::Packed })
            };
        Self { line, marks, style }
    }

    /// Whether it has no mark at all. In a sheet or a frame that may still be a row of empty cells.
    pub fn is_blank(&self) -> bool {
        self.marks.iter().all(|&(mark, _)| mark == BLANK)
    }

    /// Whether it is meant as a row, perhaps with a slip in it, and not as a title.
    pub fn looks_like_cells(&self, marks: Option<Marks>) -> bool {
        let is_known = |mark: char| marks.map_or(is_mark(mark), |marks| marks.read(mark).is_some());
        let (written, strangers) =
            self.marks.iter().filter(|&&(mark, _)| mark != BLANK).fold((0, 0), |(written, strangers), &(mark, _)| {
                (written + 1, strangers + usize::from(!is_known(mark)))
            });
        self.marks.len() > 1 && (3 * strangers <= written || (strangers == 1 && written < self.marks.len()))
    }

    /// The one or two numbers that it consists of, as in a size line: `6`, `6 8`, `6x6` or `6,8,,`.
    pub fn numbers(&self) -> Option<Vec<&str>> {
        let content = self.line.content().trim().trim_start_matches('"');
        let (first, rest) = split_digits(content);
        let rest = rest.trim_matches(is_separator);
        let (second, rest) = split_digits(rest.trim_start_matches(['x', 'X', '×', ' ']));
        let numbers: Vec<&str> = [first, second].into_iter().filter(|number| !number.is_empty()).collect();
        (!first.is_empty() && rest.is_empty()).then_some(numbers)
    }

    /// Whether it is a size line, where rows of digits are `width` cells long.
    pub fn is_size(&self, width: Option<usize>) -> bool {
        let Some(numbers) = self.numbers() else { return false };
        let could_be_cells = numbers.iter().all(|number| number.bytes().all(|digit| digit <= b'2'));
        let is_too_long = numbers[0].len() > 12 || (numbers[0].len() > 1 && numbers[0].starts_with('0'));
        !could_be_cells || (width != Some(self.marks.len()) && !is_too_long)
    }
}
