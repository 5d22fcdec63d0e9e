//! What a search did, step by step: made by `triline-solver` and drawn by `triline-io`.
//!
//! `V` is what a cell takes: a [`Colour`](crate::puzzle::Colour) or a [`Square`](crate::no3::Square).

use crate::puzzle::{Line, Sign};
use crate::{Pos, named_enum};

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Choices tried, first tries and second tries alike.
    pub nodes: u64,
    /// Dead ends met.
    pub conflicts: u64,
}

impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.conflicts += other.conflicts;
    }
}

/// The work done since an earlier reading.
impl std::ops::Sub for Stats {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self { nodes: self.nodes - earlier.nodes, conflicts: self.conflicts - earlier.conflicts }
    }
}

named_enum! {
    /// What happened in one step.
    pub enum Action {
        /// Nothing has been tried yet.
        Start = "start",
        /// A cell took a value on trial.
        Guess = "guess",
        /// The rules left cells one value.
        Forced = "forced",
        /// The cells cannot all keep their values.
        Conflict = "conflict",
        /// The cells were emptied again.
        Undo = "undo",
        /// The position is a solution.
        Solved = "solved",
        /// The search ended elsewhere than at a solution.
        Ended = "ended",
    }
}

/// Why a step was taken. A forced cell's reason is the rule that its other value would break, and a conflict's is the
/// rule that is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Why {
    /// Three adjacent cells may not have one colour.
    Three,
    /// The line has room for no more of a colour.
    FullCount(Line),
    /// The line needs the rest of its share of a colour elsewhere, to keep three of the other apart.
    ShareNeeded(Line),
    /// The sign between two cells.
    Sign(Sign),
    /// The two cells of this `=` sign are a pair, so those at its ends differ from them.
    EqualPair(Sign),
    /// Two lines may not be equal.
    Twins(Line, Line),
    /// There are more lines than different ways to fill one.
    TooFewLines,
    /// An earlier conflict showed that these values cannot all stand.
    Learned,
    /// The cell's other value has been searched.
    SecondTry,
    /// A square in line with two pieces takes no third.
    InLine,
    /// The rows and columns have room for only `most` pieces, and the search wants `wanted`.
    Bound {
        /// The most pieces that the board could end with.
        most: usize,
        /// The fewest that are of interest.
        wanted: usize,
    },
    /// The search starts afresh, and keeps what it has learned.
    Restart,
    /// The search is over, and this step lays out a part of its result.
    LayingOut,
    /// The search is over, and this is how.
    Ending(Ending),
    /// The steps end here, and the result comes from a faster method that has none to show.
    HandOver,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It has seen every solution, and there are so many.
    Exhausted(u64),
    /// No board is better.
    Proven,
    /// No board with the symmetry is better.
    BestOfSymmetry,
    /// The timeout passed.
    OutOfTime,
    /// It was told to stop.
    Interrupted,
}

/// One step of a search, as an observer sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a, V> {
    /// What happened.
    pub action: Action,
    /// The cells that it happened to.
    pub cells: &'a [Pos],
    /// The value that they took, in a guess or a forced step.
    pub value: Option<V>,
    /// The number of guesses that stand.
    pub depth: usize,
    /// The work done so far.
    pub stats: Stats,
    /// Why it happened, unless it was a free choice or follows from the last step.
    pub why: Option<Why>,
    /// The other cells that the reason rests on.
    pub evidence: &'a [Pos],
}

impl<'a, V> Step<'a, V> {
    /// A step from its parts.
    pub fn new(action: Action, cells: &'a [Pos], value: Option<V>, depth: usize, stats: Stats) -> Self {
        Self { action, cells, value, depth, stats, why: None, evidence: &[] }
    }

    /// The same step with its reason.
    #[must_use]
    pub fn because(self, why: Why, evidence: &'a [Pos]) -> Self {
        Self { why: Some(why), evidence, ..self }
    }
}

/// The position after one step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame<V> {
    /// The step's number; the start is 0.
    pub number: u64,
    /// What happened.
    pub action: Action,
    /// The cells that it happened to.
    pub cells: Vec<Pos>,
    /// Every cell in reading order: its value and the action that gave it, which is [`Action::Start`] for a clue.
    pub position: Vec<Option<(V, Action)>>,
    /// The number of guesses that stand.
    pub depth: usize,
    /// The work done so far.
    pub stats: Stats,
    /// Why it happened; see [`Step::why`].
    pub why: Option<Why>,
    /// The other cells that the reason rests on.
    pub evidence: Vec<Pos>,
}

/// A recording of a search in bounded memory. When it is full it drops every second frame, and from then on keeps
/// steps half as often. The first and the last step are always kept.
#[derive(Clone, Debug)]
pub struct Trace<V> {
    width: usize,
    kept: Vec<Frame<V>>,
    latest: Frame<V>,
    stride: u64,
    most_frames: usize,
}

impl<V: Copy> Trace<V> {
    /// Starts from `cells`, in reading order, and will keep at most `most_frames` frames (two at the least).
    pub fn new(width: usize, cells: impl IntoIterator<Item = Option<V>>, most_frames: usize) -> Self {
        let position = cells.into_iter().map(|cell| Some((cell?, Action::Start))).collect();
        let latest = Frame {
            number: 0,
            action: Action::Start,
            cells: Vec::new(),
            position,
            depth: 0,
            stats: Stats::default(),
            why: None,
            evidence: Vec::new(),
        };
        Self { width, kept: Vec::new(), latest, stride: 1, most_frames: most_frames.max(2) }
    }

    /// Adds a step.
    pub fn record(&mut self, step: Step<'_, V>) {
        if self.latest.number.is_multiple_of(self.stride) {
            self.kept.push(self.latest.clone());
            if self.kept.len() == self.most_frames {
                self.stride *= 2;
                self.kept.retain(|frame| frame.number.is_multiple_of(self.stride));
            }
        }
        let latest = &mut self.latest;
        if step.value.is_some() || step.action == Action::Undo {
            for at in step.cells.iter().filter(|at| at.col < self.width) {
                if let Some(cell) = latest.position.get_mut(at.index(self.width)) {
                    *cell = step.value.map(|value| (value, step.action));
                }
            }
        }
        step.cells.clone_into(&mut latest.cells);
        step.evidence.clone_into(&mut latest.evidence);
        latest.number += 1;
        latest.action = step.action;
        latest.why = step.why;
        latest.depth = step.depth;
        latest.stats = step.stats;
    }

    /// The frames kept, in order.
    pub fn frames(&self) -> impl Iterator<Item = &Frame<V>> {
        self.kept.iter().chain([&self.latest])
    }

    /// The position after the last step.
    pub fn latest(&self) -> &Frame<V> {
        &self.latest
    }
}
