//! Moving pictures: a search, a race of searches, a game or a walkthrough.

use std::collections::BTreeSet;
use std::io::Write;

use triline_core::Pos;
use triline_core::no3::{Board, Square};
use triline_core::puzzle::{Colour, Deduction, Grid, Puzzle};
use triline_core::trace::{Action, Frame, Stats, Step, Trace};

use super::Kind;
use super::panel::{CELL, Look, Origin, Panel, draw_cross};
use super::scene::{PAPER, Paint, Rgb, Scene, Shape};
use crate::WriteError;
use crate::no3::square_name;

pub(super) const AMBER: Rgb = [245, 166, 10];
pub(super) const GREEN: Rgb = [18, 170, 96];
pub(super) const RED: Rgb = [236, 48, 48];
pub(super) const PURPLE: Rgb = [140, 60, 200];

/// The most frames times cells in one lane.
const MOST_CELLS: usize = 4_000_000;

/// A titled animation of one or more lanes, which run side by side, step for step.
#[derive(Clone, Debug)]
pub struct Film {
    pub(super) title: String,
    pub(super) panel: Panel,
    pub(super) lanes: Vec<Lane>,
    /// Whether it shows a search, which has counters and a depth.
    pub(super) is_search: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Lane {
    pub name: String,
    pub shots: Vec<Shot>,
}

#[derive(Clone, Debug)]
pub(super) struct Shot {
    pub step: u64,
    pub looks: Vec<Look>,
    /// Cells to point at, and how.
    pub marks: Vec<(Pos, Action)>,
    pub caption: String,
    pub depth: usize,
    pub stats: Stats,
}

impl Film {
    /// The frames to record a [`Trace`] with: `wanted`, or fewer where a grid of so many cells would take too much.
    pub fn frames_within(wanted: usize, cells: usize) -> usize {
        wanted.min(MOST_CELLS / cells.max(1)).max(2)
    }

    /// Named searches of one puzzle.
    pub fn puzzle_search(title: &str, puzzle: &Puzzle, searches: &[(String, Trace<Colour>)]) -> Self {
        let caption = |frame: &Frame<Colour>| {
            describe(frame, puzzle.clues().width(), |at| at.to_string(), |colour| colour.to_string())
        };
        let lanes =
            searches.iter().map(|(name, trace)| Lane::new(name, trace, Look::Empty, Look::Cell, caption)).collect();
        Self { title: title.into(), panel: Panel::of_puzzle(puzzle), lanes, is_search: true }
    }

    /// Named searches from one board.
    pub fn board_search(title: &str, start: &Board, searches: &[(String, Trace<Square>)]) -> Self {
        let value = |square: Square| if square == Square::Piece { "a piece" } else { "blocked" }.to_owned();
        let caption = |frame: &Frame<Square>| match frame.action {
            Action::Conflict if frame.cells.is_empty() => "Conflict: too few open squares are left.".into(),
            Action::Conflict => "Conflict: the marked squares cannot take their two pieces.".into(),
            _ => describe(frame, start.size(), |at| square_name(at, start.size()), value),
        };
        let lanes =
            searches.iter().map(|(name, trace)| Lane::new(name, trace, Look::Open, Look::of_square, caption)).collect();
        Self { title: title.into(), panel: Panel::of_board(start), lanes, is_search: true }
    }

    /// A game, replayed move by move in at most `frames` frames.
    pub fn game(title: &str, game: &Board, frames: usize) -> Self {
        let (size, moves) = (game.size(), game.pieces().len());
        let stride = (moves + 1).div_ceil(Self::frames_within(frames, size * size) - 1);
        let mut board = Board::new(size, game.lines()).expect("the size is that of a board");
        let mut shots = Vec::new();
        for (step, at) in [None].into_iter().chain(game.pieces().iter().copied().map(Some)).enumerate() {
            at.into_iter().for_each(|at| board.place(at).expect("the moves are those of a board"));
            if step % stride == 0 || step == moves {
                let ending = if board.is_finished() { " The board is finished." } else { "" };
                let caption = at.map_or("The empty board.".into(), |at| {
                    format!("Piece {step}: {}.{ending}", square_name(at, size))
                });
                let looks = board.squares().iter().map(|&square| Look::of_square(square, Origin::Solved)).collect();
                let marks = at.map(|at| (at, Action::Forced)).into_iter().collect();
                shots.push(Shot { step: step as u64, looks, marks, caption, depth: 0, stats: Stats::default() });
            }
        }
        Self {
            title: title.into(),
            panel: Panel::of_board(game),
            lanes: vec![Lane { name: String::new(), shots }],
            is_search: false,
        }
    }

    /// Steps of reasoning from `position`, each with the cells that it rests on, and then `ending`.
    pub fn walkthrough(title: &str, puzzle: &Puzzle, position: &Grid, steps: &[Deduction], ending: &str) -> Self {
        let clues = puzzle.clues();
        let mut trace = Trace::new(
            clues.width(),
            clues.cells().iter().copied(),
            Self::frames_within(usize::MAX, clues.cells().len()),
        );
        for step in steps {
            trace.record(Step::new(Action::Forced, &step.cells, Some(step.colour), 0, Stats::default()));
        }
        trace.record(Step::new(Action::Ended, &[], None, 0, Stats::default()));
        let step_of = |number: u64| steps.get((number as usize).checked_sub(1)?);
        let caption = |frame: &Frame<Colour>| match step_of(frame.number) {
            Some(step) => format!("{step} ({}, {})", step.technique(), step.technique().level()),
            None => if frame.number == 0 { "The start." } else { ending }.into(),
        };
        let mut lane = Lane::new("", &trace, Look::Empty, Look::Cell, caption);
        for shot in &mut lane.shots {
            shot.marks
                .extend(step_of(shot.step).into_iter().flat_map(|step| &step.evidence).map(|&at| (at, Action::Guess)));
            for (at, colour) in position.filled().filter(|&(at, _)| clues[at].is_none()) {
                shot.looks[at.index(clues.width())] = Look::Cell(colour, Origin::Solved);
            }
        }
        Self { title: title.into(), panel: Panel::of_puzzle(puzzle), lanes: vec![lane], is_search: false }
    }

    /// Writes a page with controls, or a GIF.
    pub fn write(&self, out: &mut dyn Write, kind: Kind) -> Result<(), WriteError> {
        match kind {
            #[cfg(feature = "html")]
            Kind::Html => super::html::write_player(out, self),
            #[cfg(feature = "gif")]
            Kind::Gif => super::gif::write(out, super::reel::scenes(self)),
            Kind::Svg | Kind::Png | Kind::Pdf => {
                Err(WriteError::CannotHold(format!("a .{kind} file cannot move; use .html or .gif")))
            }
            #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
            _ => Err(super::not_built(kind)),
        }
    }

    /// For each frame of the film, the shot that each lane shows. There are no more than the longest lane has shots.
    pub(super) fn timeline(&self) -> Vec<Vec<usize>> {
        let steps: BTreeSet<u64> = self.lanes.iter().flat_map(|lane| &lane.shots).map(|shot| shot.step).collect();
        let (most, last) =
            (self.lanes.iter().map(|lane| lane.shots.len()).max().unwrap_or(1), steps.len().saturating_sub(1));
        let steps: Vec<u64> = steps.into_iter().collect();
        let shown = |step: u64| {
            self.lanes.iter().map(|lane| lane.shots.partition_point(|shot| shot.step <= step) - 1).collect()
        };
        (0..most.min(steps.len())).map(|frame| shown(steps[frame * last / (most - 1).max(1)])).collect()
    }

    /// Says so if steps were left out.
    pub(super) fn note(&self) -> String {
        let steps = self.lanes.iter().filter_map(|lane| lane.shots.last()).map(|shot| shot.step).max().unwrap_or(0);
        let frames = self.timeline().len();
        if steps >= frames as u64 { format!("Thinned: {frames} frames of {steps} steps.") } else { String::new() }
    }

    /// What the marks mean.
    pub(super) fn legend(&self) -> &'static [(Action, &'static str)] {
        if self.is_search {
            &[
                (Action::Guess, "guess"),
                (Action::Forced, "forced"),
                (Action::Conflict, "conflict"),
                (Action::Undo, "undo"),
            ]
        } else if self.panel.is_board {
            &[(Action::Forced, "new piece")]
        } else {
            &[(Action::Forced, "decided"), (Action::Guess, "the reason")]
        }
    }
}

impl Lane {
    fn new<V: Copy>(
        name: &str,
        trace: &Trace<V>,
        empty: Look,
        filled: fn(V, Origin) -> Look,
        caption: impl Fn(&Frame<V>) -> String,
    ) -> Self {
        let origin = |action: Action| match action {
            Action::Start => Origin::Given,
            Action::Guess => Origin::Guessed,
            _ => Origin::Solved,
        };
        let shot = |frame: &Frame<V>| Shot {
            step: frame.number,
            looks: frame
                .position
                .iter()
                .map(|cell| cell.map_or(empty, |(value, action)| filled(value, origin(action))))
                .collect(),
            marks: frame
                .cells
                .iter()
                .filter(|_| frame.action != Action::Solved)
                .map(|&at| (at, frame.action))
                .collect(),
            caption: caption(frame),
            depth: frame.depth,
            stats: frame.stats,
        };
        Self { name: name.into(), shots: trace.frames().map(shot).collect() }
    }
}

fn describe<V: Copy>(
    frame: &Frame<V>,
    width: usize,
    name: impl Fn(Pos) -> String,
    value: impl Fn(V) -> String,
) -> String {
    let cells = match frame.cells[..] {
        [] => return plain_words(frame.action).into(),
        [_, _, _, _, ..] => format!("{} cells", frame.cells.len()),
        _ => frame.cells.iter().map(|&at| name(at)).collect::<Vec<_>>().join(", "),
    };
    let value = frame.position[frame.cells[0].index(width)].map(|(held, _)| value(held)).unwrap_or_default();
    match frame.action {
        Action::Guess => format!("Guess: {cells} is {value}."),
        Action::Forced => format!("Forced: {cells} must be {value}."),
        Action::Conflict => format!("Conflict: {cells} cannot all stand."),
        Action::Undo => format!("Undo: {cells} taken back."),
        action => plain_words(action).into(),
    }
}

fn plain_words(action: Action) -> &'static str {
    match action {
        Action::Start => "The start.",
        Action::Solved => "Solved.",
        Action::Conflict => "Conflict: a line cannot be balanced.",
        Action::Forced => "Nothing more is forced.",
        _ => "The search has ended.",
    }
}

/// Each action has a shape as well as a colour: a ring, a frame, a cross, a stroke.
pub(super) fn draw_mark(scene: &mut Scene, action: Action, [x, y]: [f32; 2]) {
    let middle = [x + CELL / 2.0, y + CELL / 2.0];
    match action {
        Action::Guess => scene.add(Shape::Circle([middle[0], middle[1], 0.4 * CELL], Paint::Stroke(AMBER, 4.0))),
        Action::Forced => scene.add(Shape::Rect([x + 3.0, y + 3.0, CELL - 6.0, CELL - 6.0], Paint::Stroke(GREEN, 4.5))),
        Action::Conflict => {
            draw_cross(scene, middle, 0.31 * CELL, PAPER, 7.5);
            draw_cross(scene, middle, 0.29 * CELL, RED, 4.5);
        }
        _ => scene.add(Shape::Line([x + 7.0, y + CELL - 7.0, x + CELL - 7.0, y + 7.0], PURPLE, 4.5)),
    }
}
