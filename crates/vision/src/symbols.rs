//! Cells that hold a symbol. They are sorted by their likeness to each other, so a new theme needs no code.

use triline_core::puzzle::Colour;

use crate::cells::{Cell, Cells, groups};
use crate::glyph::Glyph;
use crate::leftovers::Fit;
use crate::naming::{Specimen, name};
use crate::patch::{Patches, SAMPLES};
use crate::tiles::MIN_APART;
use crate::tone::{distance, median_tone, strength};
use crate::vote::elect;

/// Two glyphs have one shape from this likeness, and one colour within this distance.
pub(crate) const SAME_SHAPE: f32 = 0.86;
const SAME_TONE: f32 = 70.0;
/// A symbol with less than this share of a patch is a few strokes.
const THIN: f32 = 0.1;
/// The commonest variants that are looked at for a second symbol, and that a cell of no kind is compared with.
const MAX_DRAWINGS: usize = 8;

/// Cells whose glyphs have one shape and one colour.
struct Variant<'a> {
    /// The most typical of them, and its glyph.
    medoid: usize,
    glyph: &'a Glyph,
    cells: Vec<usize>,
}

/// The variants, with the commonest first.
fn variants(glyphs: &[Option<Glyph>]) -> Vec<Variant<'_>> {
    let glyph = |cell: usize| glyphs[cell].as_ref().expect("only cells with a glyph are grouped");
    let is_like = |a: usize, b: usize| glyph(a).has_ink_of(glyph(b)) && glyph(a).likeness(glyph(b)) >= SAME_SHAPE;
    let variant = |cells: Vec<usize>| {
        let some = || cells.iter().copied().take(12);
        let agreement = |one: usize| (one, some().map(|other| glyph(one).likeness(glyph(other))).sum::<f32>());
        let medoid = some().map(agreement).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(cells[0], |best| best.0);
        Variant { medoid, glyph: glyph(medoid), cells }
    };
    let with_glyph = (0..glyphs.len()).filter(|&cell| glyphs[cell].is_some());
    let mut variants = Vec::from_iter(groups(with_glyph, is_like).into_iter().map(variant));
    variants.sort_by(|a, b| b.cells.len().cmp(&a.cells.len()).then(b.glyph.size.total_cmp(&a.glyph.size)));
    variants
}

/// The variants that stand for the kinds of cell. A new puzzle may have givens of just one kind.
struct Kinds<'a> {
    first: &'a Variant<'a>,
    second: Option<&'a Variant<'a>>,
    /// What an empty cell has, if anything: a dot, a dash or a grey disc.
    placeholder: Option<&'a Variant<'a>>,
}

impl<'a> Kinds<'a> {
    /// The commonest variant, and the commonest of another shape or else of another colour.
    fn among(variants: impl Iterator<Item = &'a Variant<'a>>) -> Option<Self> {
        let mut variants = variants.peekable();
        // One that stands alone may be the pointer, unless it is central, and a ring or nearly as large as a symbol.
        let least = 0.38 * variants.peek()?.glyph.size;
        let mut symbols = variants.filter(|Variant { glyph, cells, .. }| {
            cells.len() > 1
                || glyph.distance_from(None) < 0.12 && (glyph.size > least || glyph.is_hollow() && glyph.is_symmetric())
        });
        let first = symbols.next()?;
        let has_other_shape = |variant: &Variant<'_>| variant.glyph.likeness(first.glyph) < SAME_SHAPE;
        // A lone one may also be the first symbol with the pointer beside it.
        let may_be_first = |Variant { glyph, cells, .. }: &Variant<'_>| {
            cells.len() == 1 && glyph.size > first.glyph.size && !glyph.is_symmetric()
        };
        let others = Vec::from_iter(symbols.filter(|variant| {
            distance(variant.glyph.tone, first.glyph.tone) >= SAME_TONE
                || has_other_shape(variant) && !may_be_first(variant)
        }));
        let is_lone = |variant: &Variant<'_>| {
            variant.cells.len() == 1
                && others.iter().filter(|other| other.glyph.likeness(variant.glyph) >= SAME_SHAPE).count() == 1
        };
        let second = others
            .iter()
            .take(MAX_DRAWINGS)
            .copied()
            .min_by_key(|variant| (is_lone(variant), !has_other_shape(variant)));
        Some(Self { first, second, placeholder: None })
    }

    /// If hardly a cell is blank, and the faintest common variant is a third kind, that is the placeholder.
    fn new(variants: &'a [Variant<'a>], cells: usize) -> Option<Self> {
        let is_blank_rare = 10 * variants.iter().map(|variant| variant.cells.len()).sum::<usize>() >= 9 * cells;
        let common = variants.iter().filter(|variant| is_blank_rare && 12 * variant.cells.len() >= cells);
        let faintest = common.min_by(|a, b| strength(a.glyph.mass).total_cmp(&strength(b.glyph.mass)));
        let with_placeholder = faintest.and_then(|placeholder| {
            let kinds =
                Self::among(variants.iter().filter(|other| !is_same_kind(other.glyph, placeholder.glyph, false)))?;
            // It is a disc like the symbols, or else much smaller than they are.
            let (second, size) = (kinds.second?, placeholder.glyph.size);
            let is_third = second.cells.len() > 1
                && kinds.nearest(placeholder.glyph).is_none()
                && (size > 0.3 || size < 0.45 * kinds.first.glyph.size.min(second.glyph.size));
            is_third.then_some(Self { placeholder: Some(placeholder), ..kinds })
        });
        with_placeholder.or_else(|| Self::among(variants.iter()))
    }

    /// The variant for the kind that a glyph is of, if it is of any.
    fn nearest(&self, glyph: &Glyph) -> Option<&'a Variant<'a>> {
        let is_by_shape = self.second.is_none_or(|second| second.glyph.likeness(self.first.glyph) < SAME_SHAPE);
        let placeholder = self.placeholder.filter(|kind| is_same_kind(glyph, kind.glyph, false));
        let symbols = [Some(self.first), self.second].into_iter().flatten();
        let fitting = symbols.filter(|kind| is_same_kind(glyph, kind.glyph, is_by_shape));
        placeholder.or(fitting.max_by(|a, b| glyph.likeness(a.glyph).total_cmp(&glyph.likeness(b.glyph))))
    }
}

fn is_same_kind(one: &Glyph, other: &Glyph, is_by_shape: bool) -> bool {
    let has_tone = distance(one.tone, other.tone) < SAME_TONE && strength(one.mass) < 2.0 * strength(other.mass);
    // A patch holds only some arcs of a large ring, and they vary with its place.
    let least = if other.radius > 0.36 { 0.75 } else { SAME_SHAPE };
    (0.45..2.2).contains(&(one.size / other.size)) && one.likeness(other) >= least && (is_by_shape || has_tone)
}

/// Unless there is no symbol.
pub(crate) fn read(Patches { all: patches, aspect, .. }: &Patches) -> Option<Cells> {
    let glyphs = Vec::from_iter(patches.iter().map(Glyph::of));
    let variants = variants(&glyphs);
    let kinds = Kinds::new(&variants, patches.len())?;
    let [first, second] = [Some(kinds.first), kinds.second]
        .map(|kind| kind.map(|kind| Specimen::new(&patches[kind.medoid], kind.glyph, *aspect)));
    let naming = name(&first?, second.as_ref());
    let cell_like = |kind: &Variant<'_>| {
        let colour = if kind.medoid == kinds.first.medoid { naming.first } else { naming.first.other() };
        let is_placeholder = kinds.placeholder.is_some_and(|placeholder| placeholder.medoid == kind.medoid);
        Cell { colour: (!is_placeholder).then_some(colour), radius: kind.glyph.radius, ..Cell::default() }
    };

    let mut all = vec![Cell::default(); patches.len()];
    let (mut drawings, mut strays) = (Vec::new(), Vec::new());
    for variant in &variants {
        // The pointer may be like a thin symbol, but seldom where one is drawn. It may also make a moon as round as a
        // sun, but not as yellow.
        let is_in_place = |kind: &&Variant<'_>| {
            let tone_gap = |kind: &Variant<'_>| distance(variant.glyph.tone, kind.glyph.tone);
            let has_other_tone = [Some(kinds.first), kinds.second].into_iter().flatten().any(|other| {
                distance(other.glyph.tone, kind.glyph.tone) > 2.0 * SAME_TONE
                    && tone_gap(kind) > SAME_TONE.max(tone_gap(other))
            });
            let is_close = if kind.glyph.size > 1.5 * THIN && !kind.glyph.is_hollow() {
                !has_other_tone
            } else {
                variant.glyph.likeness(kind.glyph) > 0.9
            };
            variant.cells.len() > 1 || is_close && variant.glyph.distance_from(Some(kind.glyph)) < 0.08
        };
        match kinds.nearest(variant.glyph).filter(is_in_place).map(cell_like) {
            Some(cell) => {
                variant.cells.iter().for_each(|&index| all[index] = cell);
                drawings.push((cell.colour, patches[variant.medoid].marks.clone()));
            }
            None => strays.extend(variant.cells.iter().map(|&index| (index, variant.glyph))),
        }
    }
    drawings.truncate(MAX_DRAWINGS);
    if kinds.placeholder.is_none() {
        drawings.push((None, vec![[0.0; 3]; SAMPLES]));
    }
    let smallest = kinds.second.map_or(1.0, |second| second.glyph.size).min(kinds.first.glyph.size);
    for (index, glyph) in strays {
        let (colour, is_close) = elect(&patches[index].marks, &drawings);
        // As much ink as a symbol has, in the middle of the cell, may be a symbol of a third kind.
        let may_be_symbol = colour.is_none() && glyph.size > 0.9 * smallest && glyph.distance_from(None) < 0.12;
        // The pointer alone can cover the place of a thin symbol with ink.
        let may_be_pointer = colour.is_some() && smallest < THIN;
        let like = all.iter().find(|cell| cell.colour == colour && cell.fit == Fit::Exact).copied().unwrap_or_default();
        all[index] = Cell {
            colour,
            fit: if is_close || may_be_symbol || may_be_pointer { Fit::Doubtful } else { Fit::Blemished },
            ..like
        };
    }

    // An empty cell of quite another colour may be lit up, or covered, or a tile.
    let is_empty = |cell: &Cell| cell.colour.is_none();
    let plain = median_tone(all.iter().zip(patches).filter(|(cell, _)| is_empty(cell)).map(|(_, patch)| patch.ground));
    let filled =
        Vec::from_iter(all.iter().zip(patches).filter(|(cell, _)| !is_empty(cell)).map(|(_, patch)| patch.ground));
    for (cell, patch) in all.iter_mut().zip(patches) {
        if is_empty(cell) && distance(patch.ground, plain) >= MIN_APART {
            let may_be_tile = filled.iter().any(|&ground| distance(ground, patch.ground) < MIN_APART);
            cell.lower_fit(if may_be_tile { Fit::Doubtful } else { Fit::Blemished });
        }
    }
    let looks = if naming.first == Colour::White { naming.words } else { [naming.words[1], naming.words[0]] };
    Some(Cells { all, symbols: naming.symbols, looks, are_tiles: false })
}
