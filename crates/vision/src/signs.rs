//! The `=` and `×` between cells.
//!
//! The signs that are plain to see are found by their strokes. They show how this picture draws a sign, and all other
//! ink on an edge is then compared with that.

use triline_core::Pos;
use triline_core::puzzle::Relation;

use crate::cells::Cells;
use crate::edges::{Edge, Edges, STEP};
use crate::lattice::Lattice;
use crate::leftovers::Fit;
use crate::raster::Raster;
use crate::tone::median;
use crate::window::{Match, SIDE, Template, Window, offset};

/// The correlation with a template that leaves no doubt, and that which is enough for a sign like the others.
const PLAIN: f32 = 0.8;
const PLAIN_IF_USUAL: f32 = 0.66;
/// How many times more variance the other relation must leave unexplained.
const MIN_LEAD: f32 = 1.45;
const MIN_SYMMETRY: f32 = 0.7;

/// An edge with ink on it.
pub(crate) struct SeenSign {
    pub cells: [Pos; 2],
    pub relation: Option<Relation>,
    pub fit: Fit,
}

struct Candidate<'a> {
    edge: &'a Edge,
    radii: [f32; 2],
    /// Whether its ink is more than the bare lines vary by.
    stands_out: bool,
    /// How far its middle is from that of the edge, in samples.
    shift: [f32; 2],
    /// The better of the two relations, and by how much.
    best: Match<'a>,
    lead: f32,
    /// Whether it has no other ink close by, and there is room for a sign between the two cells' symbols.
    is_alone: bool,
    /// Its boldest ink.
    peak: f32,
}

impl<'a> Candidate<'a> {
    fn new(
        edge: &'a Edge,
        radii: [f32; 2],
        stands_out: bool,
        window: &Window,
        shift: [f32; 2],
        templates: &'a [Template],
    ) -> Self {
        let [same, different] = window.matches(templates);
        let [best, other] =
            if same.correlation > different.correlation { [same, different] } else { [different, same] };
        let lead = (1.0 - other.correlation.powi(2)) / (1.0 - best.correlation.powi(2)).max(0.01);
        let lead = if best.template.is_resolved { lead } else { 1.0 };
        let is_alone = window.symmetry(best.template.reach + 2.5) >= MIN_SYMMETRY && radii[0] + radii[1] < 0.9;
        Self {
            edge,
            radii,
            stands_out,
            shift,
            best,
            lead,
            is_alone,
            peak: window.ink().iter().fold(0.0, |peak, ink| ink.abs().max(peak)),
        }
    }

    /// Whether it is surely a sign, whatever else the picture has.
    fn is_plain(&self) -> bool {
        self.stands_out && self.is_alone && self.lead >= MIN_LEAD && self.best.correlation >= PLAIN
    }

    fn better(self, other: Self) -> Self {
        if other.best.correlation > self.best.correlation { other } else { self }
    }
}

pub(crate) fn read(raster: &Raster<'_>, lattice: &Lattice, edges: &Edges, cells: &Cells) -> Vec<SeenSign> {
    let side = lattice.side();
    let radius = |at: Pos| match cells.all[at.index(lattice.cells[0])].radius {
        0.0 => 0.0,
        radius => radius + 0.02 + 1.5 / side,
    };
    let inked = edges.all.iter().map(|edge| (edge, edge.cells.map(radius))).filter_map(|(edge, radii)| {
        let [over_noise, over_flanks] = edges.inkiness(edge, radii);
        (over_noise > 1.0).then_some((edge, radii, over_flanks > 1.0))
    });
    let inked = Vec::from_iter(inked);
    if inked.is_empty() {
        return Vec::new();
    }
    let templates = Template::all(1.0 / (STEP * side));
    let candidates = Vec::from_iter(inked.into_iter().map(|(edge, radii, stands_out)| {
        let window = |shift: [f32; 2]| Window::new(raster, edge, side, radii, shift);
        let candidate =
            |window: &Window, shift: [f32; 2]| Candidate::new(edge, radii, stands_out, window, shift, &templates);
        let unshifted = window([0.0; 2]);
        let shift = unshifted.centre_of_ink();
        let centred = candidate(&window(shift), shift);
        // A badge on a tile as light as itself, or a pointer, moves the middle of the ink away from the sign.
        let mut best = if centred.is_plain() { centred } else { centred.better(candidate(&unshifted, [0.0; 2])) };
        // Thin strokes match only when they are well aligned, so a near match is improved by hill climbing.
        for step in [1.0, 0.5, 0.25] {
            if !best.is_plain() && best.best.correlation >= 0.6 {
                let nearby = [[step, 0.0], [-step, 0.0], [0.0, step], [0.0, -step]]
                    .map(|[x, y]| [best.shift[0] + x, best.shift[1] + y]);
                best = nearby.into_iter().map(|shift| candidate(&window(shift), shift)).fold(best, Candidate::better);
            }
        }
        best
    }));
    let style = SignStyle::of(&candidates);
    let mut relations = Vec::from_iter(
        candidates
            .iter()
            .map(|it| (it.stands_out && it.is_alone && style.resembles(it, 1.6)).then_some(it.best.template.relation)),
    );
    let unmasked = |candidate: &Candidate<'_>| Window::new(raster, candidate.edge, side, [0.0; 2], style.shift);
    read_other_glyph(&candidates, &mut relations, unmasked, edges.min_ink);
    let has_blemished_cell =
        |edge: &Edge| edge.cells.iter().any(|at| cells.all[at.index(lattice.cells[0])].fit != Fit::Exact);
    let is_lone = |candidate: &Candidate<'_>, relation: Option<Relation>| {
        style.plain.len() == 1
            || !candidate.is_plain() && relations.iter().filter(|&&other| other == relation).count() == 1
    };
    let sign = |(candidate, relation): (&Candidate<'_>, Option<Relation>)| {
        let (relation, fit) = match relation {
            // The pointer's outline may have the strokes of a sign, and there is no other to compare this one with.
            Some(_) if is_lone(candidate, relation) && has_blemished_cell(candidate.edge) => (relation, Fit::Doubtful),
            Some(_) => (relation, Fit::Exact),
            None if !(candidate.stands_out || candidate.is_alone && style.resembles(candidate, 1.6)) => {
                (None, Fit::Exact)
            }
            // This may be a sign, though it is too faint, too blurred or too unlike the others to be read.
            None if candidate.is_alone && candidate.best.correlation >= 0.72 => (None, Fit::Doubtful),
            None => {
                let window = Window::new(raster, candidate.edge, side, candidate.radii, style.shift);
                style.read_obscured(candidate, &window, &templates, edges.min_ink)
            }
        };
        SeenSign { cells: candidate.edge.cells, relation, fit }
    };
    candidates.iter().zip(relations.iter().copied()).map(sign).collect()
}

/// Some apps have a glyph of their own for `×`, such as a bolt. In a picture with no `×`, the badges that have no `=`
/// are taken for it, if they are alike. Like a sign, and unlike a pointer, the glyph must look the same upside down.
fn read_other_glyph(
    candidates: &[Candidate<'_>],
    relations: &mut [Option<Relation>],
    window_of: impl Fn(&Candidate<'_>) -> Window,
    min_ink: f32,
) {
    if relations.contains(&Some(Relation::Different)) {
        return;
    }
    let unread = (0..candidates.len()).filter(|&index| candidates[index].stands_out && relations[index].is_none());
    let windows = unread.map(|index| (index, window_of(&candidates[index])));
    let badges = Vec::from_iter(windows.filter(|(_, window)| window.backing().abs() > 2.0 * min_ink));
    let is_other_glyph = |(index, window): &&(usize, Window)| {
        candidates[*index].best.correlation < PLAIN_IF_USUAL
            && window.symmetry(4.0) < 0.8
            && window.likeness(window, true) > PLAIN_IF_USUAL
    };
    let Some((_, model)) = badges.iter().find(is_other_glyph) else { return };
    for (index, window) in &badges {
        if model.likeness(window, false) > PLAIN_IF_USUAL {
            relations[*index] = Some(Relation::Different);
        }
    }
}

/// How a picture draws its signs.
struct SignStyle<'a> {
    /// The plain signs.
    plain: Vec<&'a Candidate<'a>>,
    /// Their medians. Without plain signs, each is 0.
    shift: [f32; 2],
    contrast: f32,
    reach: f32,
}

impl<'a> SignStyle<'a> {
    fn of(candidates: &'a [Candidate<'a>]) -> Self {
        let plain = Vec::from_iter(candidates.iter().filter(|it| it.is_plain()));
        Self {
            shift: [0, 1].map(|axis| median(plain.iter().map(|it| it.shift[axis]))),
            contrast: median(plain.iter().map(|it| it.best.contrast)),
            reach: median(plain.iter().map(|it| it.best.template.reach)),
            plain,
        }
    }

    /// Whether a candidate matches a sign, and is within a `factor` of the plain ones in size. Ink varies more.
    fn resembles(&self, Candidate { best, lead, .. }: &Candidate<'_>, factor: f32) -> bool {
        let own = self.plain.iter().map(|it| it.best.template).filter(|it| it.relation == best.template.relation);
        let reach = Some(median(own.map(|template| template.reach))).filter(|&reach| reach > 0.0).unwrap_or(self.reach);
        let is_within = |ratio: f32, factor: f32| (1.0 / factor..factor).contains(&ratio);
        // An arrow or a bolt may have two upright strokes.
        let is_turned_as_usual =
            !best.is_upright || best.correlation >= PLAIN || self.plain.iter().any(|it| it.best.is_upright);
        best.correlation >= PLAIN_IF_USUAL
            && is_turned_as_usual
            && *lead >= MIN_LEAD
            && is_within(best.contrast / self.contrast, factor * factor)
            && is_within(best.template.reach / reach, factor)
    }

    /// A typical sign of a relation on a line that cuts `axis`: from the picture, or else of the other relation's size.
    fn typical(&self, relation: Relation, axis: usize, templates: &'a [Template]) -> Vec<(&'a Template, bool)> {
        let mut own = Vec::from_iter(self.plain.iter().filter(|it| it.best.template.relation == relation));
        own.sort_by(|a, b| a.best.template.reach.total_cmp(&b.best.template.reach));
        let reach = if self.plain.is_empty() { 4.3 } else { self.reach };
        let mut of_reach = templates.iter().filter(|template| template.relation == relation && template.reach == reach);
        let template = own.get(own.len() / 2).map(|it| it.best.template).or(of_reach.next_back());
        let turns = match own.iter().find(|it| it.edge.axis == axis) {
            Some(on_axis) => vec![on_axis.best.is_upright],
            None if axis == 1 && relation == Relation::Same => vec![false, true],
            None => vec![false],
        };
        turns.into_iter().filter_map(|is_upright| Some((template?, is_upright))).collect()
    }

    /// Reads a window with ink that is no sign, which is most often the pointer. The part that this ink leaves free
    /// must rule out both signs, or show one and rule out the other.
    fn read_obscured(
        &self,
        candidate: &Candidate<'_>,
        window: &Window,
        templates: &'a [Template],
        min_ink: f32,
    ) -> (Option<Relation>, Fit) {
        let signs =
            [Relation::Same, Relation::Different].map(|relation| self.typical(relation, window.axis, templates));
        let ink = window.ink();
        let share = |sample: usize| if self.plain.is_empty() { f32::MAX } else { ink[sample] / self.contrast };
        let is_foreign = Vec::from_iter((0..SIDE * SIDE).map(|sample| {
            let is_near_sign = signs.iter().flatten().any(|(sign, turn)| sign.distance(offset(sample), *turn) < 1.5);
            let is_bold = ink[sample].abs() > (1.5 * min_ink).max(0.5 * self.contrast.abs());
            is_bold && !(is_near_sign && (0.0..1.15).contains(&share(sample)))
        }));
        let is_hidden = hull(&is_foreign);
        // The shares of a sign's strokes that are seen to be there, and seen not to be.
        let evidence = |&(sign, is_upright): &(&Template, bool)| {
            let strokes =
                Vec::from_iter((0..SIDE * SIDE).filter(|&sample| sign.distance(offset(sample), is_upright) < 0.3));
            let boldest = |sample: usize| neighbours(sample).map(|near| ink[near].abs()).fold(0.0, f32::max);
            let is_inked = |sample: usize| boldest(sample) > min_ink.max(0.3 * self.contrast.abs());
            let visible = strokes.iter().filter(|&&sample| !is_hidden[sample]);
            [true, false].map(|wanted| {
                visible.clone().filter(|&&sample| is_inked(sample) == wanted).count() as f32 / strokes.len() as f32
            })
        };
        let [same, different] = signs
            .each_ref()
            .map(|turns| turns.iter().map(evidence).min_by(|a, b| a[1].total_cmp(&b[1])).unwrap_or([0.0; 2]));
        let best = candidate.best.template.relation;
        let is_shown = |[present, absent]: [f32; 2]| present >= 0.4 && absent < 0.05;
        match [same, different].map(|[_, absent]| absent >= 0.12) {
            // Ink that is no bolder than a sign's may be one that is out of place.
            [true, true] if candidate.peak > 1.1 * median(self.plain.iter().map(|it| it.peak)) => {
                (None, Fit::Blemished)
            }
            [false, true] if is_shown(same) => (Some(Relation::Same), Fit::Blemished),
            [true, false] if is_shown(different) => (Some(Relation::Different), Fit::Blemished),
            [false, false] if self.resembles(candidate, 1.25) && is_shown([same, different][best as usize]) => {
                (Some(best), Fit::Blemished)
            }
            _ => (None, Fit::Doubtful),
        }
    }
}

/// The sample and those that share a side with it.
fn neighbours(sample: usize) -> impl Iterator<Item = usize> {
    let [col, row] = [sample % SIDE, sample / SIDE];
    let beside = [(col > 0, sample.wrapping_sub(1)), (col + 1 < SIDE, sample + 1)];
    let over = [(row > 0, sample.wrapping_sub(SIDE)), (row + 1 < SIDE, sample + SIDE)];
    beside.into_iter().chain(over).filter_map(|(is_inside, near)| is_inside.then_some(near)).chain([sample])
}

/// The samples that are set, next to one, or between two in a row or a column. A pointer hides all within its outline.
fn hull(is_set: &[bool]) -> Vec<bool> {
    let mut filled = is_set.to_vec();
    for (line, [step, line_step]) in (0..SIDE).flat_map(|line| [(line, [1, SIDE]), (line, [SIDE, 1])]) {
        let set = || (0..SIDE).filter(|index| is_set[line * line_step + index * step]);
        if let (Some(first), Some(last)) = (set().next(), set().next_back()) {
            (first..=last).for_each(|index| filled[line * line_step + index * step] = true);
        }
    }
    (0..SIDE * SIDE).map(|sample| neighbours(sample).any(|near| filled[near])).collect()
}
