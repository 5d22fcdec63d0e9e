//! Which of a picture's two symbols is white, and what a player would call them. Shape decides before colour does.

use triline_core::puzzle::{Colour, Symbols};

use crate::glyph::Glyph;
use crate::patch::Patch;
use crate::symbols::SAME_SHAPE;
use crate::tone::{self, MIN_CHROMA, Tone, brightness, chroma, is_whiter, median, names, strength};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Crescent,
    /// `0`, `O` or a large ring.
    Hollow,
    /// `1`.
    Narrow,
    Cross,
    Other,
}

/// A typical cell of one kind.
pub(crate) struct Specimen<'a> {
    glyph: &'a Glyph,
    shape: Shape,
    /// The colour round its middle, which is the ground's if it is a ring.
    inside: Tone,
    /// Whether it is large and round, as a stone of Go is.
    is_stone: bool,
}

impl<'a> Specimen<'a> {
    /// `aspect` is a cell's width over its height.
    pub fn new(patch: &Patch, glyph: &'a Glyph, aspect: f32) -> Self {
        let breadth = glyph.breadth() * aspect;
        let shape = match () {
            () if glyph.is_crescent() => Shape::Crescent,
            () if glyph.is_hollow() => Shape::Hollow,
            () if glyph.is_cross() && breadth > 0.65 => Shape::Cross,
            () if breadth < 0.75 && glyph.size < 0.3 => Shape::Narrow,
            () => Shape::Other,
        };
        let grey = brightness(patch.ground) + median(patch.greys_within(0.1..0.18));
        let inside = if shape == Shape::Hollow && chroma(glyph.mass) < 0.35 * strength(glyph.mass) {
            [grey; 3]
        } else {
            glyph.tone
        };
        Self { glyph, shape, inside, is_stone: glyph.radius > 0.23 && breadth > 0.9 }
    }
}

pub(crate) struct Naming {
    /// The colour that the first symbol stands for.
    pub first: Colour,
    pub symbols: Symbols,
    /// For the first symbol, and the second.
    pub words: [&'static str; 2],
}

/// The set that a symbol belongs to, and its colour there, if its shape and its partner's are those of a known set.
fn by_shape(one: &Specimen<'_>, other: &Specimen<'_>) -> Option<(Symbols, Colour)> {
    let white_of = |white: &Specimen<'_>, blue: &Specimen<'_>| match (white.shape, blue.shape) {
        (Shape::Other | Shape::Hollow | Shape::Cross, Shape::Crescent) => Some(Symbols::Suns),
        (Shape::Hollow, Shape::Narrow) => Some(Symbols::Digits),
        (Shape::Hollow, Shape::Cross) => Some(Symbols::Crosses),
        _ => None,
    };
    let white = white_of(one, other).map(|symbols| (symbols, Colour::White));
    white.or_else(|| Some((white_of(other, one)?, Colour::Blue)))
}

/// The same for a picture with only one kind of symbol.
fn alone(only: &Specimen<'_>) -> Option<(Symbols, Colour)> {
    let has_hue = chroma(only.inside) >= MIN_CHROMA;
    match only.shape {
        Shape::Crescent => Some((Symbols::Suns, Colour::Blue)),
        Shape::Narrow => Some((Symbols::Digits, Colour::Blue)),
        Shape::Cross if !has_hue => Some((Symbols::Crosses, Colour::Blue)),
        Shape::Hollow if !only.is_stone => Some((Symbols::Digits, Colour::White)),
        // A small disc with a hue is Tango's sun, also where the colours are inverted.
        Shape::Other if has_hue && only.glyph.is_symmetric() && only.glyph.radius < 0.3 => {
            Some((Symbols::Suns, Colour::White))
        }
        _ => None,
    }
}

pub(crate) fn name(first: &Specimen<'_>, second: Option<&Specimen<'_>>) -> Naming {
    let in_set = |(symbols, first): (Symbols, Colour)| Naming {
        first,
        symbols,
        words: [symbols.word(first), symbols.word(first.other())],
    };
    let Some(second) = second else {
        let colour = if is_whiter(first.inside, [128.0; 3]) { Colour::White } else { Colour::Blue };
        let by_colour =
            Naming { first: colour, symbols: Symbols::Colours, words: [tone::name(first.inside), "the other"] };
        return alone(first).map_or(by_colour, in_set);
    };
    if let Some(known) = by_shape(first, second).filter(|_| first.glyph.likeness(second.glyph) < SAME_SHAPE) {
        return in_set(known);
    }
    let are_stones = first.is_stone && second.is_stone;
    let tones = [first, second].map(|kind| if are_stones { kind.inside } else { kind.glyph.tone });
    let hollows = [first, second].map(|kind| kind.shape == Shape::Hollow);
    let (is_first_white, words) = match names(tones) {
        ["the lighter" | "the darker", _] if hollows[0] != hollows[1] => {
            (hollows[0], hollows.map(|is_hollow| if is_hollow { "the hollow symbol" } else { "the other" }))
        }
        ["the lighter" | "the darker", _] if (brightness(tones[0]) - brightness(tones[1])).abs() < 40.0 => {
            let is_larger = first.glyph.size > second.glyph.size;
            (is_larger, [is_larger, !is_larger].map(|it_is| if it_is { "the larger symbol" } else { "the smaller" }))
        }
        words => (is_whiter(tones[0], tones[1]), words),
    };
    Naming { first: if is_first_white { Colour::White } else { Colour::Blue }, symbols: Symbols::Colours, words }
}
