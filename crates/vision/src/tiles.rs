//! Cells that are filled with a colour, as in Unruly and 0h h1.

use triline_core::puzzle::{Colour, Symbols};

use crate::cells::{Cell, Cells, groups};
use crate::leftovers::Fit;
use crate::patch::{MIN_INK, Patch, Patches};
use crate::tone::{MIN_CHROMA, Tone, brightness, chroma, distance, is_whiter, median_tone, names, strength};

/// Two grounds that are nearer than this are one colour, perhaps shaded or lit up.
pub(crate) const MIN_APART: f32 = 38.0;
/// Two tiles that are nearer than this are one shade of it.
const MAX_SHADE: f32 = 14.0;

/// Unless the cells all have one colour.
pub(crate) fn read(Patches { all: patches, .. }: &Patches) -> Option<Cells> {
    // A frame on the givens may cover a tile's corners, and a large mark most of the rest. The measure that finds fewer
    // colours has seen past it.
    let measures: [fn(&Patch) -> Tone; 2] = [|patch| patch.fill, |patch| patch.ground];
    let grouped = measures.map(|fill| {
        (fill, groups(0..patches.len(), |a, b| distance(fill(&patches[a]), fill(&patches[b])) < MIN_APART))
    });
    let (fill, mut by_fill) =
        grouped.into_iter().filter(|(_, groups)| groups.len() > 1).min_by_key(|(_, groups)| groups.len())?;
    by_fill.truncate(3);
    let mut tones =
        Vec::from_iter(by_fill.iter().map(|group| median_tone(group.iter().map(|&cell| fill(&patches[cell])))));
    let empty = match tones.len() {
        3 => Some(tones.remove(emptiest(&tones))),
        // A full grid has as many of one as of the other, but for wrong moves.
        2 if 2 * by_fill[1].len() > by_fill[0].len() => None,
        _ => return None,
    };
    if !is_whiter(tones[0], tones[1]) {
        tones.swap(0, 1);
    }
    let kinds = [(empty, None), (Some(tones[0]), Some(Colour::White)), (Some(tones[1]), Some(Colour::Blue))];
    let cell = |patch: &Patch| {
        let mut nearest =
            Vec::from_iter(kinds.iter().filter_map(|&(tone, colour)| Some((distance(tone?, fill(patch)), colour))));
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        let fit = if 3.0 * nearest[0].0 > nearest[1].0 || patch.is_mixed { Fit::Doubtful } else { Fit::Exact };
        Cell { colour: nearest[0].1, fit, ..Cell::default() }
    };
    let (all, looks) = (patches.iter().map(cell).collect(), names([tones[0], tones[1]]));
    let mut cells = Cells { all, symbols: Symbols::Colours, looks, are_tiles: true };
    Colour::BOTH.into_iter().for_each(|colour| doubt_other_shades(&mut cells, patches, colour));
    // A mark that all empty tiles have is their look. One that only some have is not explained.
    let empty = cells.of(None);
    let marked = Vec::from_iter(empty.iter().filter(|&&cell| patches[cell].boldest() > 1.5 * MIN_INK));
    if marked.len() < empty.len() {
        marked.into_iter().for_each(|&cell| cells.all[cell].lower_fit(Fit::Blemished));
    }
    Some(cells)
}

/// A plain tile in another shade than the others of its colour may be a given among moves, a move among givens, or empty.
fn doubt_other_shades(cells: &mut Cells, patches: &[Patch], colour: Colour) {
    let mut plain = cells.of(Some(colour));
    plain.retain(|&cell| patches[cell].boldest() < MAX_SHADE);
    let usual = median_tone(plain.iter().map(|&cell| patches[cell].fill));
    for cell in plain.into_iter().filter(|&cell| distance(patches[cell].fill, usual) > MAX_SHADE) {
        cells.all[cell].fit = Fit::Doubtful;
    }
}

/// Of three colours, the one for an empty cell: the grey between black and white, the only grey, or the darker of two.
fn emptiest(tones: &[Tone]) -> usize {
    // Dimming a picture takes as much from each colour's chroma.
    let least_chroma = MIN_CHROMA * (tones.iter().copied().map(strength).fold(0.0, f32::max) / 230.0).min(1.0);
    let mut greys = Vec::from_iter((0..3).filter(|&index| chroma(tones[index]) < least_chroma));
    greys.sort_by(|&a, &b| brightness(tones[a]).total_cmp(&brightness(tones[b])));
    let dullest = (0..3).min_by(|&a, &b| chroma(tones[a]).total_cmp(&chroma(tones[b])));
    if greys.len() == 3 { greys[1] } else { greys.first().copied().or(dullest).unwrap_or(0) }
}
