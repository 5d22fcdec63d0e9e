//! Sections in square brackets. The rows follow `[problem]`, as in `puzzlekit`, and `[setup]` may give their size.

use std::io::Read;

use triline_core::puzzle::Grid;

use super::block::Size;
use super::puzzlekit::MARKS;
use crate::ReadError;
use crate::lines::{Line, Lines, MAX_SKIPPED_LINES};

pub(super) fn text(grid: &Grid) -> String {
    let (width, height) = (grid.width(), grid.height());
    let size = if width == height { format!("size = {width}") } else { format!("rows = {height}\ncols = {width}") };
    format!("[setup]\npuzzle = binairo\n{size}\n[problem]\n{}[end]\n", MARKS.rows(grid, " "))
}

pub(super) fn section(line: &Line) -> Option<&str> {
    let name = line.content().trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    name.starts_with(char::is_alphabetic).then_some(name)
}

/// Passes over the body of a section that holds no rows, noting any size that it states.
pub(super) fn skip_section(
    lines: &mut Lines<impl Read>,
    header: &Line,
    size: &mut Option<Size>,
) -> Result<(), ReadError> {
    let (mut rows, mut columns) = (None, None);
    for _ in 0..MAX_SKIPPED_LINES {
        let Some(line) = lines.peek(0)?.filter(|line| section(line).is_none()) else {
            if let (Some(rows), Some(columns)) = (rows, columns) {
                *size = Some(Size { rows, columns, line: header.clone() });
            }
            return Ok(());
        };
        if let Some((key, value)) = line.content().split_once('=') {
            let value = value.trim().parse().ok();
            match key.trim().to_ascii_lowercase().as_str() {
                "size" => (rows, columns) = (value, value),
                "rows" => rows = value,
                "cols" => columns = value,
                _ => {}
            }
        }
        lines.skip(1);
    }
    Err(header.whole_error(format!("this section is longer than the limit of {MAX_SKIPPED_LINES} lines")))
}
