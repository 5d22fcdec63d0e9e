//! One strand of a film. A shot holds only what changed since the last, so a film grows with its steps.

use triline_core::Pos;
use triline_core::trace::{Action, Frame, Stats, Trace, Why};

use super::look::{Look, Mark, Origin};
use super::plate::Plate;
use super::tree::Tree;

#[derive(Clone, Debug)]
pub(super) struct Shot {
    /// The number of the step, which runs ahead of the shot's own where steps were left out.
    pub step: u64,
    pub action: Action,
    pub changes: Vec<(Pos, Look)>,
    pub marks: Vec<(Pos, Mark)>,
    pub stroke: Option<[Pos; 2]>,
    pub caption: String,
    pub depth: usize,
    pub stats: Stats,
}

impl Shot {
    pub fn new(step: usize, changes: Vec<(Pos, Look)>, marks: Vec<(Pos, Mark)>, caption: String) -> Self {
        let stats = Stats::default();
        Self { step: step as u64, action: Action::Forced, changes, marks, stroke: None, caption, depth: 0, stats }
    }

    /// Brings the plate of the shot before up to this one.
    pub fn apply(&self, plate: &mut Plate) {
        plate.change(&self.changes);
        plate.marks.clone_from(&self.marks);
        plate.stroke = self.stroke;
    }
}

#[derive(Clone, Debug)]
pub(super) struct Lane {
    pub name: String,
    /// A sentence on how it searches.
    pub introduction: String,
    pub ground: Look,
    /// There is at least one, and the last one's caption is the outcome.
    pub shots: Vec<Shot>,
    /// Only a search has one.
    pub tree: Option<Tree>,
}

impl Lane {
    pub fn new(ground: Look, shots: Vec<Shot>) -> Self {
        Self { name: String::new(), introduction: String::new(), ground, shots, tree: None }
    }

    pub fn of_search<V: Copy>(
        name: &str,
        trace: &Trace<V>,
        width: usize,
        ground: Look,
        filled: fn(V, Origin) -> Look,
        caption: impl Fn(&Frame<V>, usize) -> String,
    ) -> Self {
        let look = |cell: Option<(V, Action)>| match cell {
            None => ground,
            Some((value, Action::Start)) => filled(value, Origin::Given),
            Some((value, Action::Guess)) => filled(value, Origin::Guessed),
            Some((value, _)) => filled(value, Origin::Solved),
        };
        let mut shown = vec![ground; trace.latest().position.len()];
        let mut shots = Vec::new();
        // Laying out the result is no step of the search.
        let is_last = |frame: &Frame<V>| frame.number == trace.latest().number;
        for frame in trace.frames().filter(|&frame| frame.why != Some(Why::LayingOut) || is_last(frame)) {
            let mut changes = Vec::new();
            for (index, (shown, &cell)) in shown.iter_mut().zip(&frame.position).enumerate() {
                if std::mem::replace(shown, look(cell)) != *shown {
                    changes.push((Pos::from_index(index, width), *shown));
                }
            }
            let shot = Shot::new(0, changes, marks(frame), caption(frame, width));
            let step = frame.number - u64::from(is_last(frame) && ground == Look::Open && frame.number > 1);
            shots.push(Shot { step, action: frame.action, depth: frame.depth, stats: frame.stats, ..shot });
        }
        let tree = Some(Tree::grow(shots.iter().map(|shot| (shot.action, shot.depth))));
        Self { name: name.into(), tree, ..Self::new(ground, shots) }
    }

    pub fn last(&self) -> &Shot {
        &self.shots[self.shots.len() - 1]
    }

    pub fn last_plate(&self) -> Plate {
        let mut plate = Plate::blank(self.ground);
        self.shots.iter().for_each(|shot| shot.apply(&mut plate));
        plate
    }

    pub fn is_thinned(&self) -> bool {
        self.last().step >= self.shots.len() as u64
    }
}

fn marks<V>(frame: &Frame<V>) -> Vec<(Pos, Mark)> {
    let mark = match frame.action {
        Action::Guess => Mark::Guess,
        Action::Forced => Mark::Forced,
        Action::Conflict => Mark::Conflict,
        Action::Undo => Mark::Undo,
        _ => return Vec::new(),
    };
    let evidence = frame.evidence.iter().map(|&at| (at, Mark::Evidence));
    evidence.chain(frame.cells.iter().map(|&at| (at, mark))).collect()
}
