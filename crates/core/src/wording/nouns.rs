//! The words for colours and lines, from which sentences are built.

use crate::puzzle::{Colour, Line, Symbols};

impl Symbols {
    /// The word for this colour, as in "three `white` cells".
    pub const fn word(self, colour: Colour) -> &'static str {
        let words = match self {
            Self::Colours => ["white", "blue"],
            Self::Suns => ["sun", "moon"],
            Self::Digits => ["0", "1"],
            Self::Crosses => ["O", "X"],
        };
        words[colour as usize]
    }

    /// The predicate for `cells` cells of `colour`: `white`, but `a sun` or `suns`.
    pub fn predicate(self, colour: Colour, cells: usize) -> String {
        match (self, cells) {
            (Self::Suns, 1) => format!("a {}", self.word(colour)),
            (Self::Suns, _) => format!("{}s", self.word(colour)),
            _ => self.word(colour).into(),
        }
    }

    /// The noun for `cells` cells of `colour`, to follow a number or "all its": `white cells`, but `suns` or `0s`.
    pub fn noun(self, colour: Colour, cells: usize) -> String {
        let cell = if self == Self::Colours { " cell" } else { "" };
        format!("{}{cell}{}", self.word(colour), if cells == 1 { "" } else { "s" })
    }
}

impl Line {
    /// `row` or `column`.
    pub const fn noun(self) -> &'static str {
        if matches!(self, Self::Row(_)) { "row" } else { "column" }
    }
}
