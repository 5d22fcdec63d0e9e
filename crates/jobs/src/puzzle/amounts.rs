//! Sizes and ranges as people type them, in a flag or in a book's file.

use std::str::FromStr;

/// A side, or a width and a height such as `10x14`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |text: &str| {
            text.trim().parse().ok().filter(|&side| side > 0).ok_or("expected a size from 1, such as 12 or 10x14")
        };
        Ok(Self { width: side(width)?, height: side(height)? })
    }
}

/// A number, or a range such as `6-10`.
#[derive(Clone, Copy)]
pub struct Count {
    fewest: usize,
    most: usize,
}

impl Count {
    /// The lowest and the highest number in the range.
    pub fn ends(self) -> (usize, usize) {
        (self.fewest, self.most)
    }
}

impl FromStr for Count {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (fewest, most) = text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
        let numbers = fewest.trim().parse().ok().zip(most.trim().parse().ok()).filter(|(fewest, most)| fewest <= most);
        numbers
            .map(|(fewest, most)| Self { fewest, most })
            .ok_or("expected a number or a rising range, such as 8 or 6-10")
    }
}
