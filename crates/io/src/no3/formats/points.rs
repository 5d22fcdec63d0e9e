//! A point on each line, counted from 0: `x y`, or in a sheet `x,y` under that header. An empty board is `N=size`.

use triline_core::Pos;

use crate::ReadError;
use crate::no3::pieces::Pieces;
use crate::text::strict::StrictLines;

/// Parses a text that is exactly one board in this format.
///
/// ```
/// let pieces = triline_io::no3::formats::points::parse("5 4\n")?;
/// assert_eq!(pieces.positions().len(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse(text: &str) -> Result<Pieces, ReadError> {
    StrictLines::parse(text, |lines| read_list(lines, "a point, such as `5 4`", |text| point(text, ' ')))
}

/// Parses a text that is exactly one board in the format `csv`.
///
/// ```
/// let pieces = triline_io::no3::formats::points::parse_csv("x,y\n5,4\n")?;
/// assert_eq!(pieces.positions().len(), 1);
/// # Ok::<(), triline_io::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first character that departs from the format.
pub fn parse_csv(text: &str) -> Result<Pieces, ReadError> {
    StrictLines::parse(text, |lines| {
        if !lines.peek().starts_with("N=") {
            lines.expect_exactly("x,y")?;
        }
        read_list(lines, "a point, such as `5,4`", |text| point(text, ','))
    })
}

fn point(text: &str, gap: char) -> Option<Pos> {
    let (x, y) = text.split_once(gap)?;
    Some(Pos::new(y.parse().ok()?, x.parse().ok()?))
}

/// Reads the remaining lines, each of which is to be `what`, with `square`.
pub(super) fn read_list(
    lines: &mut StrictLines<'_>,
    what: &str,
    square: fn(&str) -> Option<Pos>,
) -> Result<Pieces, ReadError> {
    let mut pieces = Pieces::starting_at(1);
    if let Some(size) = lines.peek().strip_prefix("N=").and_then(|size| size.parse().ok()) {
        pieces.size = lines.next().map(|_| size);
    }
    for line in lines {
        pieces.add(square(&line.text).ok_or_else(|| line.whole_error(format!("expected {what}")))?, line.number)?;
    }
    Ok(pieces)
}
