//! Cells that are filled with a colour, as in Unruly and 0h h1. A given may have a dot, a lock or a frame.

use triline_core::puzzle::{Colour, Symbols};

use crate::cells::{Cell, Cells, decide, groups};
use crate::patch::{Patch, offset};
use crate::raster::{Tone, brightness, chroma, colour_name, distance, median, median_tone, plus, warmth};

/// Two grounds that are nearer than this are one colour, perhaps shaded or lit up.
const MIN_APART: f32 = 38.0;
/// A colour that is further than this from a grey is a hue.
const MIN_CHROMA: f32 = 50.0;
/// The faintest mark on a given, as the mean difference in brightness from the ground, beyond the noise.
const MIN_MARK: f32 = 0.4;
const NOISE: f32 = 3.0;

/// Unless the grounds are all alike.
pub(crate) fn read(patches: &[Patch]) -> Option<Cells> {
    let mut by_ground = groups(0..patches.len(), |a, b| distance(patches[a].ground, patches[b].ground) < MIN_APART);
    by_ground.truncate(3);
    let mut tones =
        Vec::from_iter(by_ground.iter().map(|group| median_tone(group.iter().map(|&cell| patches[cell].ground))));
    let empty = match tones.len() {
        3 => Some(tones.remove(emptiest(&tones))),
        // A full grid has as many of one as of the other.
        2 if 4 * by_ground[1].len() >= 3 * by_ground[0].len() => None,
        _ => return None,
    };
    let hue_gap = warmth(tones[0]) - warmth(tones[1]);
    if (if hue_gap.abs() > MIN_CHROMA { hue_gap } else { brightness(tones[0]) - brightness(tones[1]) }) < 0.0 {
        tones.swap(0, 1);
    }
    let kinds = [(empty, None), (Some(tones[0]), Some(Colour::White)), (Some(tones[1]), Some(Colour::Blue))];
    let cell = |patch: &Patch| {
        let mut nearest =
            Vec::from_iter(kinds.iter().filter_map(|&(tone, colour)| Some((distance(tone?, patch.ground), colour))));
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        Cell { colour: nearest[0].1, is_move: false, is_doubtful: 3.0 * nearest[0].0 > nearest[1].0 }
    };
    let mut cells = Cells {
        all: patches.iter().map(cell).collect(),
        symbols: Symbols::Colours,
        looks: [tones[0], tones[1]].map(colour_name),
    };
    tell_givens(&mut cells, patches);
    Some(cells)
}

/// Of three colours, the one for an empty cell: the grey between black and white, the only grey, or the darker of two.
fn emptiest(tones: &[Tone]) -> usize {
    let mut greys = Vec::from_iter((0..3).filter(|&index| chroma(tones[index]) < MIN_CHROMA));
    greys.sort_by(|&a, &b| brightness(tones[a]).total_cmp(&brightness(tones[b])));
    let dullest = (0..3).min_by(|&a, &b| chroma(tones[a]).total_cmp(&chroma(tones[b])));
    if greys.len() == 3 { greys[1] } else { greys.first().copied().or(dullest).unwrap_or(0) }
}

/// How much is drawn on a tile. A mark is in all four quarters, and a pointer seldom is. Red is a game's warning.
fn marking(patch: &Patch) -> f32 {
    let redness = |[red, green, blue]: Tone| red - green.max(blue);
    let is_warning = |mark: Tone| redness(plus(patch.ground, mark)) > redness(patch.ground).max(0.0) + 30.0;
    let mut quarters = [0.0_f32; 4];
    for (sample, &mark) in patch.marks.iter().enumerate().filter(|(_, mark)| !is_warning(**mark)) {
        let [x, y] = offset(sample);
        quarters[usize::from(x > 0.0) + 2 * usize::from(y > 0.0)] += (brightness(mark).abs() - NOISE).max(0.0);
    }
    4.0 * quarters.into_iter().fold(f32::MAX, f32::min) / patch.marks.len() as f32
}

/// The usual marking of a move and of a given, if tiles of one colour fall into two clear sets.
fn two_sets(mut markings: Vec<f32>) -> Option<[f32; 2]> {
    markings.sort_by(f32::total_cmp);
    // One tile alone with a mark may have the pointer on it.
    let splits = (1..markings.len().saturating_sub(1)).map(|at| markings.split_at(at));
    let spread = |set: &[f32]| {
        let usual = median(set.iter().copied());
        set.iter().map(|marking| (marking.sqrt() - usual.sqrt()).abs()).sum::<f32>()
    };
    let (plain, marked) = splits.min_by(|a, b| (spread(a.0) + spread(a.1)).total_cmp(&(spread(b.0) + spread(b.1))))?;
    let [plain, marked] = [plain, marked].map(|set| median(set.iter().copied()));
    (marked > 3.0 * plain + MIN_MARK).then_some([plain, marked])
}

fn tell_givens(cells: &mut Cells, patches: &[Patch]) {
    let markings = Vec::from_iter(patches.iter().map(marking));
    let sets = Colour::BOTH.map(|colour| {
        let own = cells.all.iter().zip(&markings).filter(|(cell, _)| cell.colour == Some(colour));
        two_sets(own.map(|(_, &marking)| marking).collect())
    });
    for (cell, &marking) in cells.all.iter_mut().zip(&markings) {
        let Some(colour) = cell.colour else { continue };
        // Where one colour's tiles are all alike, the other's show roughly what a mark is.
        let other = sets[colour.other() as usize].map(|[plain, marked]| [plain, marked.min(3.0 * plain + MIN_MARK)]);
        if let Some([plain, marked]) = sets[colour as usize].or(other) {
            let (is_given, is_close) = decide(marking - plain, marked - plain);
            (cell.is_move, cell.is_doubtful) = (!is_given, cell.is_doubtful || is_close);
        }
    }
}
