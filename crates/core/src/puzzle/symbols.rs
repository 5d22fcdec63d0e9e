//! What a player calls the two colours.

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
}
