use std::str::FromStr;

use crate::Paper;

pub(crate) const POINTS_PER_INCH: f32 = 72.0;
const POINTS_PER_MILLIMETRE: f32 = POINTS_PER_INCH / 25.4;
/// In inches. A smaller page has no room for the rules.
const SIDES: std::ops::RangeInclusive<f32> = 4.0..=18.0;

/// The size of a book's pages. It parses from `6x9in`, `148x210mm`, or the name of a [`Paper`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trim {
    /// In points.
    pub(crate) width: f32,
    pub(crate) height: f32,
}

impl From<Paper> for Trim {
    fn from(paper: Paper) -> Self {
        let (width, height) = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::A5 => (419.53, 595.28),
            Paper::Letter => (612.0, 792.0),
            Paper::Trade => (432.0, 648.0),
        };
        Self { width, height }
    }
}

/// A text that is no trim size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a size such as 6x9in, 148x210mm, a4, a5 or letter, with sides of 4 to 18 inches")]
#[non_exhaustive]
pub struct BadTrim;

impl FromStr for Trim {
    type Err = BadTrim;

    fn from_str(text: &str) -> Result<Self, BadTrim> {
        let text = text.to_lowercase().replace(' ', "");
        let measured = || {
            let (sides, unit) = [("in", POINTS_PER_INCH), ("mm", POINTS_PER_MILLIMETRE)]
                .into_iter()
                .find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))?;
            let side = |side: &str| {
                Some(side.parse::<f32>().ok()? * unit).filter(|side| SIDES.contains(&(side / POINTS_PER_INCH)))
            };
            let (width, height) = sides.split_once(['x', '×'])?;
            Some(Self { width: side(width)?, height: side(height)? })
        };
        text.parse::<Paper>().ok().map(Self::from).or_else(measured).ok_or(BadTrim)
    }
}
