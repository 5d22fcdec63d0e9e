//! Cells that hold a symbol. They are sorted by their likeness to each other, so a new theme needs no code.

use triline_core::puzzle::{Colour, Symbols};

use crate::cells::{Cell, Cells, decide, groups};
use crate::glyph::Glyph;
use crate::patch::{Patch, SIDE};
use crate::raster::{Tone, brightness, chroma, colour_name, distance, median, median_tone, strength, warmth};
use crate::vote::elect;

/// Two glyphs have one shape from this likeness, and one colour within this distance.
const SAME_SHAPE: f32 = 0.86;
const SAME_TONE: f32 = 70.0;
/// The least difference between a shaded cell and a plain one.
const MIN_SHADE: f32 = 7.0;

/// Cells whose glyphs have one shape and one colour.
struct Variant<'a> {
    glyph: &'a Glyph,
    cells: Vec<usize>,
}

/// Unless there is no symbol.
pub(crate) fn read(patches: &[Patch]) -> Option<Cells> {
    let glyphs = Vec::from_iter(patches.iter().map(Glyph::of));
    let glyph = |cell: usize| glyphs[cell].as_ref().expect("only cells with a glyph are grouped");
    let is_like = |a: usize, b: usize| glyph(a).likeness(glyph(b)) >= SAME_SHAPE && glyph(a).has_ink_of(glyph(b));
    let variant = |cells: Vec<usize>| {
        let agreement =
            |&one: &usize| cells.iter().take(12).map(|&other| glyph(one).likeness(glyph(other))).sum::<f32>();
        let typical =
            cells.iter().copied().take(12).max_by(|a, b| agreement(a).total_cmp(&agreement(b))).unwrap_or(cells[0]);
        Variant { glyph: glyph(typical), cells }
    };
    let mut variants = Vec::from_iter(
        groups((0..patches.len()).filter(|&cell| glyphs[cell].is_some()), is_like).into_iter().map(variant),
    );
    variants.sort_by(|a, b| b.cells.len().cmp(&a.cells.len()).then(b.glyph.size.total_cmp(&a.glyph.size)));
    let founders = founders(&variants)?;
    let is_by_shape = !matches!(founders, [Some(white), Some(blue)] if white.likeness(blue) >= SAME_SHAPE);
    let largest = founders.iter().flatten().fold(0.0, |largest, founder| founder.size.max(largest));
    let kind_of = |variant: &Variant<'_>| {
        let fits = |founder: &Glyph| {
            let is_sized = (0.5..2.0).contains(&(variant.glyph.size / founder.size));
            is_sized
                && variant.glyph.likeness(founder) >= SAME_SHAPE
                && (is_by_shape || distance(variant.glyph.tone, founder.tone) < SAME_TONE)
        };
        let fitting = Colour::BOTH
            .into_iter()
            .zip(founders)
            .filter_map(|(colour, founder)| Some((colour, founder.filter(|founder| fits(founder))?)));
        fitting
            .max_by(|a, b| variant.glyph.likeness(a.1).total_cmp(&variant.glyph.likeness(b.1)))
            .map(|(colour, _)| colour)
    };

    let mut all = vec![Cell::default(); patches.len()];
    let mut drawings = vec![(None, vec![[0.0; 3]; SIDE * SIDE])];
    let (known, strays): (Vec<_>, Vec<_>) = variants.iter().partition(|variant| kind_of(variant).is_some());
    for variant in &known {
        variant.cells.iter().for_each(|&cell| all[cell].colour = kind_of(variant));
        let usual = |sample: usize| median_tone(variant.cells.iter().take(5).map(|&cell| patches[cell].marks[sample]));
        drawings.push((kind_of(variant), (0..SIDE * SIDE).map(usual).collect()));
    }
    // A pointer can spoil the cells round one corner. More strays are something that is not understood.
    let strays =
        Vec::from_iter(strays.iter().flat_map(|variant| variant.cells.iter().map(|&cell| (cell, variant.glyph))));
    for &(cell, stray) in &strays {
        let (colour, is_close) = elect(&Vec::from_iter(patches[cell].marks.iter().copied().map(Some)), &drawings);
        let is_unexplained = colour.is_none() && stray.size > 0.6 * largest;
        all[cell] = Cell { colour, is_move: false, is_doubtful: is_close || is_unexplained || strays.len() > 4 };
    }

    if !tell_by_shade(&mut all, patches) && is_by_shape && tell_by_ink(&mut all, &glyphs) {
        // The pointer's ink hides whether a cell has a move.
        strays.iter().for_each(|&(cell, _)| all[cell].is_doubtful |= all[cell].colour.is_some() && !all[cell].is_move);
    }
    let symbols = symbols_of(founders);
    let look = |colour: Colour| match founders[colour as usize] {
        Some(glyph) if symbols == Symbols::Colours && chroma(glyph.tone) < 50.0 && glyph.hole() >= 3 => "hollow",
        Some(glyph) if symbols == Symbols::Colours => colour_name(glyph.tone),
        _ => symbols.word(colour),
    };
    Some(Cells { all, symbols, looks: Colour::BOTH.map(look) })
}

/// A glyph for white and one for blue: the commonest, and the commonest of another shape or else of another colour. A
/// new puzzle may have givens of just one kind.
fn founders<'a>(variants: &[Variant<'a>]) -> Option<[Option<&'a Glyph>; 2]> {
    // One that stands alone may be the pointer, unless it is as central and nearly as large as a symbol.
    let least = 0.38 * variants.first()?.glyph.size;
    let is_symbol =
        |Variant { glyph, cells }: &&Variant<'_>| cells.len() > 1 || glyph.off_centre < 0.12 && glyph.size > least;
    let mut symbols = variants.iter().filter(is_symbol);
    let first = symbols.next()?.glyph;
    let has_other_shape = |variant: &Variant<'_>| variant.glyph.likeness(first) < SAME_SHAPE;
    let others =
        symbols.filter(|variant| has_other_shape(variant) || distance(variant.glyph.tone, first.tone) >= SAME_TONE);
    let second =
        others.min_by_key(|variant| (variant.cells.len() == 1, !has_other_shape(variant))).map(|variant| variant.glyph);
    let is_white = second.map_or(warmth(first.tone) > 40.0 || first.hole() >= 3, |second| is_whiter(first, second));
    Some(if is_white { [Some(first), second] } else { [second, Some(first)] })
}

/// White is the sun and not the moon; `0` and `O` and not `1` and `X`; and otherwise the warmer or the lighter.
fn is_whiter(one: &Glyph, other: &Glyph) -> bool {
    let hue_gap = warmth(one.tone) - warmth(other.tone);
    if warmth(one.tone) * warmth(other.tone) < -40.0 * 40.0 {
        hue_gap > 0.0
    } else if one.hole().abs_diff(other.hole()) >= 3 {
        one.hole() > other.hole()
    } else if hue_gap.abs() > 40.0 {
        hue_gap > 0.0
    } else {
        brightness(one.tone) > brightness(other.tone)
    }
}

/// The words for hints.
fn symbols_of(founders: [Option<&Glyph>; 2]) -> Symbols {
    let [Some(white), Some(blue)] = founders else {
        let has_hue = founders.iter().flatten().any(|only| warmth(only.tone).abs() > 40.0);
        return if has_hue { Symbols::Suns } else { Symbols::Colours };
    };
    if warmth(white.tone) > 40.0 && warmth(blue.tone) < -40.0 && white.likeness(blue) < SAME_SHAPE {
        Symbols::Suns
    } else if white.hole() < 3 || blue.size > 0.3 {
        Symbols::Colours
    } else if blue.breadth() < 0.72 {
        Symbols::Digits
    } else if blue.middle() > 0.8 {
        Symbols::Crosses
    } else {
        Symbols::Colours
    }
}

/// Givens are shaded, if any filled cells are.
fn tell_by_shade(cells: &mut [Cell], patches: &[Patch]) -> bool {
    let grounds = |is_filled: bool| {
        Vec::from_iter(
            (0..cells.len()).filter(|&cell| cells[cell].colour.is_some() == is_filled).map(|cell| patches[cell].ground),
        )
    };
    let (empty, filled) = (grounds(false), grounds(true));
    // In a full grid, the plain cells are those nearest to white or to black.
    let extremity = |tone: &&Tone| (brightness(**tone) - 128.0).abs() as u32;
    let plain = if empty.is_empty() {
        *filled.iter().max_by_key(extremity).expect("there are cells")
    } else {
        median_tone(empty.iter().copied())
    };
    let shade = median(filled.iter().map(|&ground| distance(ground, plain)).filter(|&shade| shade >= MIN_SHADE));
    for (cell, patch) in cells.iter_mut().zip(patches).filter(|_| shade > 0.0) {
        let (is_shaded, is_close) = decide(distance(patch.ground, plain), shade);
        if cell.colour.is_some() {
            let is_lit_up = distance(patch.ground, plain) > 2.0 * shade;
            (cell.is_move, cell.is_doubtful) = (!is_shaded, cell.is_doubtful || is_close || is_lit_up);
        }
    }
    shade > 0.0
}

/// Where a symbol comes in several inks, the givens have the boldest that has no hue. It says whether there are moves.
fn tell_by_ink(cells: &mut [Cell], glyphs: &[Option<Glyph>]) -> bool {
    let plainness = |glyph: &Glyph| strength(glyph.mass) - chroma(glyph.mass);
    for colour in Colour::BOTH {
        let own = cells.iter_mut().zip(glyphs).filter(|(cell, _)| cell.colour == Some(colour));
        let mut own = Vec::from_iter(own.filter_map(|(cell, glyph)| Some((cell, glyph.as_ref()?))));
        own.sort_by(|a, b| plainness(b.1).total_cmp(&plainness(a.1)));
        // The boldest may owe its ink to the pointer.
        let Some(&(_, given)) = own.get(usize::from(own.len() > 2)) else { continue };
        for (cell, glyph) in own {
            let (is_move, is_close) = decide((plainness(given) - plainness(glyph)) / strength(given.mass), 0.44);
            (cell.is_move, cell.is_doubtful) = (is_move, cell.is_doubtful || is_close);
        }
    }
    cells.iter().any(|cell| cell.is_move)
}
