//! Which filled cells are givens, and which the player's moves.
//!
//! Four cues are tried in turn: a shaded cell, a dot, the ink, and any other mark. If none parts the cells, they are all
//! givens, and one that still differs from the others of its colour is in doubt.

use triline_core::puzzle::{Colour, Symbols};

use crate::cells::{Cell, Cells};
use crate::contrast::SampleMap;
use crate::leftovers::Fit;
use crate::patch::{Patch, Patches, SAMPLES, radius};
use crate::tone::{Tone, brightness, chroma, distance, mean, median, median_tone, plus, quantile, strength};

/// The least difference between a shaded cell and a plain one, and between a dot and its symbol.
const MIN_SHADE: f32 = 5.0;
const MIN_DOT: f32 = 12.0;
/// The distances from the middle of a cell that lie outside a dot and inside its symbol.
const AROUND_DOT: std::ops::Range<f32> = 0.13..0.19;
/// Two discs whose colours differ by more than this are not of one kind.
const MAX_DISC_DIFFERENCE: f32 = 80.0;
/// Local contrast under this is noise.
const NOISE: f32 = 6.0;
/// The least local contrast, summed over a cell, that is a mark.
const MIN_MARK: f32 = 120.0;

/// Marks the moves. It says whether givens have a look of their own.
pub(crate) fn tell(cells: &mut Cells, patches: &Patches, columns: usize) -> bool {
    if !cells.are_tiles && cells.symbols == Symbols::Colours {
        doubt_odd_discs(cells, &patches.all);
    }
    if !cells.are_tiles && by_shade(cells, &patches.all, columns) {
        return true;
    }
    let filled = FilledCells::new(cells, patches);
    let is_told = filled.by_dot(cells) || !cells.are_tiles && filled.by_ink(cells) || filled.by_mark(cells);
    if !is_told && cells.symbols == Symbols::Colours {
        filled.doubt_uneven_middles(cells);
    }
    is_told
}

/// A disc in a colour that no other of its kind has may be a round button that floats over the grid.
fn doubt_odd_discs(cells: &mut Cells, patches: &[Patch]) {
    let inside = |patch: &Patch| {
        let samples = (0..SAMPLES).filter(|&sample| AROUND_DOT.contains(&radius(sample)));
        plus(patch.ground, median_tone(samples.map(|sample| patch.marks[sample])))
    };
    for own in Colour::BOTH.map(|colour| cells.of(Some(colour))).iter().filter(|own| own.len() > 3) {
        let colours = Vec::from_iter(own.iter().map(|&cell| inside(&patches[cell])));
        for (&cell, &colour) in own.iter().zip(&colours) {
            let mut alike = colours.iter().filter(|&&other| distance(colour, other) < MAX_DISC_DIFFERENCE);
            if cells.all[cell].radius > 0.27 && alike.nth(1).is_none() {
                cells.all[cell].fit = Fit::Doubtful;
            }
        }
    }
}

/// Records a cue whose `value` should be near 0 for a move, and near `given` for a given.
fn decide(cell: &mut Cell, value: f32, given: f32) {
    cell.is_move = value <= 0.5 * given;
    if (0.38 * given..0.6 * given).contains(&value) {
        cell.fit = Fit::Doubtful;
    }
}

/// Givens are shaded, if any filled cells are.
fn by_shade(cells: &mut Cells, patches: &[Patch], columns: usize) -> bool {
    let empty = cells.of(None);
    let grounds = |parity: Option<usize>| {
        let is_wanted =
            move |cell: &&usize| parity.is_none_or(|parity| (*cell / columns + *cell % columns) % 2 == parity);
        empty.iter().filter(is_wanted).map(|&cell| patches[cell].ground)
    };
    let plain = if empty.len() >= 8 && [0, 1].iter().all(|&parity| grounds(Some(parity)).count() >= 3) {
        // The two differ on a chequered board.
        [0, 1].map(|parity| median_tone(grounds(Some(parity))))
    } else if empty.len() < 3 {
        // In a grid that is nearly full, the plain cells are the lightest if the symbols are dark, and otherwise the darkest.
        let ink: f32 = patches.iter().flat_map(|patch| &patch.marks).map(|&mark| brightness(mark)).sum();
        let extremity = |patch: &Patch| -ink.signum() * brightness(patch.ground);
        let least = quantile(patches.iter().map(extremity), 0.85);
        [median_tone(patches.iter().filter(|patch| extremity(patch) >= least).map(|patch| patch.ground)); 2]
    } else {
        [median_tone(grounds(None)); 2]
    };
    let shade_of = |cell: usize| distance(patches[cell].ground, plain[(cell / columns + cell % columns) % 2]);
    // Beside a large symbol the ground is hard to see, and compression moves it a little.
    let least = |cell: usize| if cells.all[cell].radius > 0.38 { 4.0 * MIN_SHADE } else { MIN_SHADE };
    let is_shaded = |&cell: &usize| cells.all[cell].colour.is_some() && shade_of(cell) >= least(cell);
    let shaded = Vec::from_iter((0..patches.len()).filter(is_shaded));
    let shade = quantile(shaded.iter().map(|&cell| shade_of(cell)), 0.6);
    if shaded.is_empty() {
        return false;
    }
    let given = median_tone(shaded.iter().map(|&cell| patches[cell].ground));
    // The highlight of a selected cell, or of its row and column, is on one filled cell or on empty ones too.
    let is_like_given = |&&cell: &&usize| distance(patches[cell].ground, given) < 0.3 * shade;
    let is_alone = shaded.len() == 1 && patches.len() - empty.len() > 4;
    if shade > 4.0 * MIN_SHADE && (is_alone || 2 * empty.iter().filter(is_like_given).count() >= shaded.len().max(6)) {
        return false;
    }
    for (index, cell) in cells.all.iter_mut().enumerate() {
        if cell.colour.is_some() {
            decide(cell, shade_of(index), shade);
            // A highlight hides the shade, and so may a banner.
            let hue = chroma(crate::tone::minus(patches[index].ground, given));
            let has_other_hue = !cell.is_move && hue > 3.0 * MIN_SHADE.max(0.1 * shade) && cell.radius < 0.38;
            if has_other_hue || shade_of(index) > 2.0 * shade || patches[index].is_split && cell.radius < 0.35 {
                cell.fit = Fit::Doubtful;
            }
        } else if distance(patches[index].ground, given) < 0.3 * shade {
            cell.lower_fit(Fit::Blemished);
        }
    }
    true
}

/// The filled cells of a grid, with what is needed to compare them.
struct FilledCells<'a> {
    patches: &'a [Patch],
    /// The cells of each colour.
    cells: [Vec<usize>; 2],
    /// For each cell, its local contrast; and, if it has ink that no other filled cell has, the samples which that covers.
    contrasts: Vec<SampleMap>,
    hidden: Vec<Option<SampleMap>>,
}

impl<'a> FilledCells<'a> {
    fn new(cells: &mut Cells, patches: &'a Patches) -> Self {
        let is_left_out = SampleMap(patches.is_masked.map(f32::from)).dilated();
        // In a dimmed picture, marks are fainter by as much as its brightest colour is.
        let brightest = patches.all.iter().map(|patch| strength(patch.fill).max(patch.boldest())).fold(0.0, f32::max);
        let gain = (200.0 / brightest).clamp(1.0, 3.0);
        let contrast = |(cell, patch): (&Cell, &Patch)| {
            cell.colour.map_or(SampleMap::ZERO, |_| SampleMap::contrast(patch, gain, &is_left_out))
        };
        let contrasts = Vec::from_iter(cells.all.iter().zip(&patches.all).map(contrast));
        let repeated = SampleMap::repeated(&contrasts).dilated().dilated();
        // A dot in the middle is no foreign ink, even if only one cell has it.
        let repeated =
            SampleMap(std::array::from_fn(|sample| if radius(sample) < 0.14 { 255.0 } else { repeated.0[sample] }));
        let own = Colour::BOTH.map(|colour| cells.of(Some(colour)));
        let mut hidden = vec![None; contrasts.len()];
        for &cell in own.iter().filter(|cells| cells.len() > 1).flatten() {
            let foreign = contrasts[cell].beyond(&repeated, 5.0 * NOISE);
            if foreign.sum() > MIN_MARK || cells.all[cell].fit != Fit::Exact {
                // Of a pointer, only some parts may stand out, so the place of all that is unusual counts as hidden.
                let others = own.iter().find(|cells| cells.contains(&cell)).into_iter().flatten();
                let usual = SampleMap::repeated(others.map(|&other| &contrasts[other])).dilated();
                let unusual = contrasts[cell].combined(&usual, |own, usual| (own - 1.1 * usual - 4.0 * NOISE).max(0.0));
                hidden[cell] = Some(unusual.bounding_box());
                cells.all[cell].lower_fit(Fit::Blemished);
            }
        }
        Self { patches: &patches.all, cells: own, contrasts, hidden }
    }

    /// The cells of a colour of which nothing is hidden.
    fn whole(&self, colour: usize) -> impl Iterator<Item = usize> + Clone {
        self.cells[colour].iter().copied().filter(|&cell| self.hidden[cell].is_none())
    }

    /// How much lighter the very middle of a cell is than the part round that.
    fn dot_depth(&self, cell: usize) -> f32 {
        mean(self.patches[cell].greys_within(0.0..0.05)) - median(self.patches[cell].greys_within(AROUND_DOT))
    }

    /// Discs or rings that differ in their middles may have dots, which noise has made unreadable.
    fn doubt_uneven_middles(&self, cells: &mut Cells) {
        for colour in [0, 1] {
            let usual = median(self.whole(colour).map(|cell| self.dot_depth(cell)));
            for cell in self.whole(colour).filter(|&cell| (self.dot_depth(cell) - usual).abs() > 2.0 * MIN_DOT) {
                if cells.all[cell].radius > 0.27 {
                    cells.all[cell].fit = Fit::Doubtful;
                }
            }
        }
    }

    /// Givens have a dot, if the middle of any disc, ring or tile differs from the even colour round it.
    fn by_dot(&self, cells: &mut Cells) -> bool {
        let around = |cell: usize| self.patches[cell].greys_within(AROUND_DOT);
        let unevenness = |cell: usize| quantile(around(cell), 0.95) - quantile(around(cell), 0.05);
        let depth = |cell: usize| self.dot_depth(cell);
        let evennesses = [0, 1].map(|colour| median(self.whole(colour).take(9).map(unevenness)));
        let dots = [0, 1].map(|colour| {
            let depths = Vec::from_iter(self.whole(colour).map(depth));
            let deepest = depths.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
            let dot = median(depths.into_iter().filter(|depth| depth / deepest > 0.4));
            (dot.abs() >= MIN_DOT && evennesses[colour] < 0.7 * dot.abs()).then_some(dot)
        });
        let inside = |colour: usize| {
            median(self.whole(colour).take(9).map(|cell| brightness(self.patches[cell].ground) + median(around(cell))))
        };
        let [white, blue] = match dots {
            [Some(white), Some(blue)] => [white, blue],
            [None, None] => return false,
            [Some(dot), None] | [None, Some(dot)] => {
                let undotted = usize::from(dots[0].is_some());
                if evennesses[undotted] >= MIN_DOT {
                    return false;
                }
                // The faint dot on a white symbol is lost if the picture is brightened.
                for &cell in self.cells[undotted].iter().filter(|_| inside(undotted) > 250.0) {
                    cells.all[cell].fit = Fit::Doubtful;
                }
                [0, 1].map(|colour| if colour == undotted { -dot } else { dot })
            }
        };
        for (own, dot) in self.cells.iter().zip([white, blue]) {
            for &cell in own {
                decide(&mut cells.all[cell], depth(cell) / dot, 0.8);
                let hides_dot =
                    |hidden: &SampleMap| (0..SAMPLES).any(|sample| hidden.0[sample] > 0.0 && radius(sample) < 0.08);
                if self.hidden[cell].as_ref().is_some_and(hides_dot) || depth(cell) / dot > 2.5 {
                    cells.all[cell].fit = Fit::Doubtful;
                }
            }
        }
        true
    }

    /// The local contrast of each whole cell of a colour, beyond what they all have. The least comes first.
    fn markings(&self, colour: usize) -> Vec<(usize, f32)> {
        let common = SampleMap::common(self.whole(colour).map(|cell| &self.contrasts[cell])).dilated().dilated();
        let mut markings =
            Vec::from_iter(self.whole(colour).map(|cell| (cell, self.contrasts[cell].beyond(&common, NOISE).sum())));
        markings.sort_by(|a, b| a.1.total_cmp(&b.1));
        markings
    }

    /// Where the marked cells of a colour have contrast that the plain ones lack, if they fall into two clear sets.
    fn mark(&self, colour: usize) -> Option<SampleMap> {
        let markings = self.markings(colour);
        let spread = |set: &[(usize, f32)]| {
            let usual = set[set.len() / 2].1.sqrt();
            set.iter().map(|(_, marking)| (marking.sqrt() - usual).abs()).sum::<f32>()
        };
        let splits = (1..markings.len()).map(|at| markings.split_at(at));
        let (_, plain, marked) = splits
            .map(|(plain, marked)| (spread(plain) + spread(marked), plain, marked))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let [plain, marked] = [plain, marked].map(|set| set[set.len() / 2]);
        let mark = self.contrasts[marked.0].beyond(&self.contrasts[plain.0].dilated(), NOISE);
        (marked.1 > 3.0 * plain.1 + MIN_MARK && mark.sum() > MIN_MARK).then_some(mark)
    }

    /// How much of `mark` a cell has, from 0 to 1, unless most of its place is hidden.
    fn share_of(&self, mark: &SampleMap, cell: usize) -> Option<f32> {
        let hidden = self.hidden[cell].as_ref().unwrap_or(&SampleMap::ZERO);
        let visible = mark.combined(hidden, |mark, hidden| mark * (1.0 - hidden));
        let found = self.contrasts[cell].dilated().combined(&visible, |own, mark| (own - NOISE).clamp(0.0, mark));
        (visible.sum() > 0.3 * mark.sum()).then(|| found.sum() / visible.sum())
    }

    /// Givens have a lock, a frame or the like, if some cells of a colour have a mark that others lack.
    fn by_mark(&self, cells: &mut Cells) -> bool {
        let marks = [0, 1].map(|colour| self.mark(colour));
        let is_parted =
            if cells.are_tiles { marks.iter().any(Option::is_some) } else { marks.iter().all(Option::is_some) };
        if !is_parted && !cells.are_tiles {
            self.doubt_lone_marks(cells, &marks);
            return false;
        }
        for colour in [0, 1] {
            let common =
                SampleMap::common(self.whole(colour).map(|cell| &self.contrasts[cell])).beyond(&SampleMap::ZERO, NOISE);
            // Cells of a colour that are all alike are all givens, unless they lack the other colour's mark. Even then,
            // what they have in common tells a move under the pointer.
            let mark = match (&marks[colour], &marks[1 - colour]) {
                (Some(mark), _) => mark,
                (None, Some(other)) if common.sum() < MIN_MARK => other,
                _ if common.sum() >= MIN_MARK => &common,
                _ => continue,
            };
            for &cell in &self.cells[colour] {
                match self.share_of(mark, cell) {
                    Some(share) => decide(&mut cells.all[cell], share, 1.0),
                    None => cells.all[cell].fit = Fit::Doubtful,
                }
            }
        }
        cells.all.iter().any(|cell| cell.is_move)
    }

    /// A bold mark on some symbols of just one colour may be the givens', or the moves'.
    fn doubt_lone_marks(&self, cells: &mut Cells, marks: &[Option<SampleMap>; 2]) {
        for (colour, mark) in marks.iter().enumerate() {
            let Some(mark) = mark.as_ref().filter(|mark| mark.sum() > 4.0 * MIN_MARK) else { continue };
            for cell in self.whole(colour).filter(|&cell| self.share_of(mark, cell).is_some_and(|share| share < 0.3)) {
                cells.all[cell].fit = Fit::Doubtful;
            }
        }
    }

    /// Where a symbol comes in several inks, the givens have the boldest that has no hue.
    fn by_ink(&self, cells: &mut Cells) -> bool {
        let mass = |cell: usize, hidden: &SampleMap| {
            let visible = self.patches[cell].marks.iter().zip(hidden.0).filter(|(_, hidden)| *hidden == 0.0);
            visible.map(|(&mark, _)| mark).fold([0.0; 3], plus)
        };
        let plainness = |mass: Tone| strength(mass) - chroma(mass);
        let hue = |cell: usize| chroma(mass(cell, &SampleMap::ZERO)) / strength(mass(cell, &SampleMap::ZERO)).max(1.0);
        for colour in [0, 1] {
            let mut ranked =
                Vec::from_iter(self.whole(colour).map(|cell| (cell, plainness(mass(cell, &SampleMap::ZERO)))));
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            let Some(&(boldest, most)) = ranked.first() else { continue };
            let range = 0.25 * strength(mass(boldest, &SampleMap::ZERO));
            let given = ranked[ranked.partition_point(|&(_, plainness)| plainness >= most - range) / 2].0;
            for &cell in &self.cells[colour] {
                let hidden = self.hidden[cell].as_ref().unwrap_or(&SampleMap::ZERO);
                let (own, usual) = (mass(cell, hidden), mass(given, hidden));
                let loss = (plainness(usual) - plainness(own)) / strength(usual).max(1.0);
                decide(&mut cells.all[cell], 0.44 - loss, 0.44);
                let has_other_hue =
                    !cells.all[cell].is_move && chroma(crate::tone::minus(own, usual)) > 0.3 * strength(usual);
                if has_other_hue || strength(usual) < 0.4 * strength(mass(given, &SampleMap::ZERO)) {
                    cells.all[cell].fit = Fit::Doubtful;
                }
            }
        }
        // One fainter symbol alone may be blurred, or partly under the pointer.
        if let [only] = (0..cells.all.len()).filter(|&cell| cells.all[cell].is_move).collect::<Vec<_>>()[..] {
            cells.all[only].lower_fit(if hue(only) < 0.2 { Fit::Doubtful } else { Fit::Exact });
        }
        // Where one symbol's moves have a hue and its givens none, the other symbol may be all moves.
        for colour in [0, 1] {
            let hues = |is_move: bool| {
                median(self.whole(1 - colour).filter(|&cell| cells.all[cell].is_move == is_move).map(hue))
            };
            let [of_moves, of_givens] = [true, false].map(hues);
            if of_moves > of_givens + 0.3 && self.whole(colour).all(|cell| (hue(cell) - of_moves).abs() < 0.15) {
                self.cells[colour].iter().for_each(|&cell| cells.all[cell].is_move = true);
            }
        }
        cells.all.iter().any(|cell| cell.is_move)
    }
}
