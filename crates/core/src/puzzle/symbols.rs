//! What a player calls the two colours.

use std::fmt;

use super::Colour;
use crate::named_enum;

named_enum! {
    /// The marks and words that stand for white and blue.
    #[derive(Default)]
    pub enum Symbols {
        /// `W` and `B`: white and blue.
        #[default]
        Colours = "colours",
        /// `S` and `M`: sun and moon, as in Tango.
        Suns = "suns",
        /// `0` and `1`, as in Binairo.
        Digits = "digits",
        /// `O` and `X`, as in Binoxxo.
        Crosses = "crosses",
    }
}

impl Symbols {
    /// The character for a cell of this colour.
    pub const fn mark(self, colour: Colour) -> char {
        let marks = match self {
            Self::Colours => ['W', 'B'],
            Self::Suns => ['S', 'M'],
            Self::Digits => ['0', '1'],
            Self::Crosses => ['O', 'X'],
        };
        marks[colour as usize]
    }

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

    /// What so many cells are: `white`, but `a sun` or `suns`.
    pub fn predicate(self, colour: Colour, cells: usize) -> String {
        match (self, cells) {
            (Self::Suns, 1) => format!("a {}", self.word(colour)),
            (Self::Suns, _) => format!("{}s", self.word(colour)),
            _ => self.word(colour).into(),
        }
    }

    /// So many of a colour, after a number or "all its": `white cells`, but `suns` or `0s`.
    pub fn noun(self, colour: Colour, cells: usize) -> String {
        let cell = if self == Self::Colours { " cell" } else { "" };
        format!("{}{cell}{}", self.word(colour), if cells == 1 { "" } else { "s" })
    }
}

/// Something that is said in a sentence which names colours. Its `Display` uses white and blue.
pub trait Worded: fmt::Display {
    /// The sentence, in the player's own words.
    fn in_words(&self, symbols: Symbols) -> String;
}
