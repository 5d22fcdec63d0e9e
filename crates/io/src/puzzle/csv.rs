//! A sheet saved with commas, semicolons or tabs. An empty field is an empty cell, so the sheet's margins look like
//! part of the puzzle, and telling them apart is most of the work.

use triline_core::puzzle::Grid;

use super::assignment;
use super::marks::{BLANK, is_empty_mark};
use super::row::Row;
use crate::ReadError;

/// Empty cells are written as `-`, which leaves no doubt about where the grid ends.
pub(super) fn text(grid: &Grid) -> String {
    let size =
        if grid.width() == grid.height() { String::new() } else { format!("{},{}\n", grid.height(), grid.width()) };
    size + &assignment::MARKS.rows(grid, ",")
}

/// The fields of a line, each with the offset where it starts, if it has a delimiter.
pub(super) fn fields(content: &str) -> Option<Vec<(usize, String)>> {
    let delimiter = [b';', b',', b'\t'].into_iter().find(|delimiter| content.as_bytes().contains(delimiter));
    let delimiter = delimiter.or(content.trim_start().starts_with('"').then_some(b','))?;
    let starts = [0].into_iter().chain(content.match_indices(char::from(delimiter)).map(|(offset, _)| offset + 1));
    let field = |(start, field): (usize, &str)| {
        // A column with gaps is saved as decimals by some programs.
        let digit = field.trim().strip_suffix(".0").filter(|digit| matches!(*digit, "0" | "1" | "2"));
        (start, digit.unwrap_or(field.trim()).to_owned())
    };
    // Setting up a CSV reader costs more than reading a row, and only quotes need one.
    if !content.contains('"') {
        return Some(starts.zip(content.split(char::from(delimiter))).map(field).collect());
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(256)
        .from_reader(content.as_bytes());
    Some(starts.zip(&reader.records().next()?.ok()?).map(field).collect())
}

/// Drops the margins round a sheet that has no size line, or says why they cannot be told from the grid.
pub(super) fn trim_margins(rows: &mut Vec<Row>, allows_odd: bool) -> Result<(), ReadError> {
    let (height, width) = (rows.len(), rows[0].marks.len());
    let blank_rows: Vec<bool> = rows.iter().map(Row::is_blank).collect();
    let blank_columns: Vec<bool> = (0..width).map(|col| rows.iter().all(|row| row.marks[col].0 == BLANK)).collect();
    let margins = |blanks: &[bool]| {
        (blanks.iter().take_while(|&&blank| blank).count(), blanks.iter().rev().take_while(|&&blank| blank).count())
    };
    let mut cuts = [(0, 0); 2];
    let marks_its_empties =
        rows.iter().flat_map(|row| &row.marks).any(|&(mark, _)| mark != BLANK && is_empty_mark(mark));
    if marks_its_empties
        && rows.iter().all(|row| {
            row.is_blank() || row.marks.iter().zip(&blank_columns).all(|(mark, &blank)| blank || mark.0 != BLANK)
        })
    {
        // Every cell has a mark, so whatever is blank is not a cell.
        rows.retain(|row| !row.is_blank());
        cuts[1] = margins(&blank_columns);
    } else if height != width {
        let (direction, blanks) = if height > width { (0, &blank_rows) } else { (1, &blank_columns) };
        let (excess, (before, after)) = (height.abs_diff(width), margins(blanks));
        let must_be_square = !allows_odd && blanks.len() % 2 == 1 && excess % 2 == 1;
        if must_be_square && (before + after == excess || (before.min(after) == 0 && before + after > excess)) {
            cuts[direction] = (before.min(excess), after.min(excess));
        } else if blanks.iter().filter(|&&blank| blank).count() >= excess || blanks[height.min(width)] {
            let (kind, first) = (["rows", "columns"][direction], &rows[0].line);
            return Err(first.whole_error(format!(
                "this sheet has {height} rows and {width} columns, and its empty {kind} may or may not be part of the puzzle; \
                 remove them, or put the size (`N` or `ROWS COLUMNS`) in the row above each puzzle"
            )));
        }
    }
    rows.truncate(rows.len() - cuts[0].1);
    rows.drain(..cuts[0].0);
    for row in rows {
        row.marks.truncate(width - cuts[1].1);
        row.marks.drain(..cuts[1].0);
    }
    Ok(())
}
