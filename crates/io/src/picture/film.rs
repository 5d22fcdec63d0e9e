//! Moving pictures: a search, a race of searches, a game or a walkthrough.

use std::ops::Range;

use triline_core::Pos;
use triline_core::no3::{Board, Judgement, Square, square_name};
use triline_core::puzzle::{Colour, Deduction, Grid, Hint, Puzzle, Symbols};
use triline_core::trace::{Action, Trace};

use super::caption;
use super::figure::{Figure, verdict};
use super::lane::{Lane, Shot};
use super::legend::Legend;
use super::look::{Look, Mark, Origin, Style};
use super::panel::Panel;
use super::plate::Plate;
use super::scene::Scene;
use super::tree::Tree;

/// The most frames times cells in one recording.
const MOST_CELLS: usize = 4_000_000;

/// A titled animation of one or more lanes, which run side by side, a shot each to a frame.
#[derive(Clone, Debug)]
pub struct Film {
    pub(super) title: String,
    pub(super) panel: Panel,
    pub(super) lanes: Vec<Lane>,
    /// What a search is after.
    goal: &'static str,
}

impl Film {
    /// The frames to record a [`Trace`] with: `wanted`, or fewer where a grid of so many cells would take too much.
    pub fn frames_within(wanted: usize, cells: usize) -> usize {
        wanted.min(MOST_CELLS / cells.max(1)).max(2)
    }

    /// Named searches of one puzzle.
    pub fn puzzle_search(title: &str, puzzle: &Puzzle, searches: &[(String, Trace<Colour>)]) -> Self {
        Self::puzzle_search_in(title, puzzle, searches, Symbols::Colours)
    }

    /// [`Film::puzzle_search`], drawn and told in these symbols.
    pub fn puzzle_search_in(
        title: &str,
        puzzle: &Puzzle,
        searches: &[(String, Trace<Colour>)],
        symbols: Symbols,
    ) -> Self {
        let panel = Panel::of_puzzle(puzzle, Style { symbols, is_print: false });
        let lane = |(name, trace): &(String, Trace<Colour>)| {
            let is_listing = trace.latest().solutions > u64::from(trace.latest().action == Action::Solved);
            let caption = |frame: &_| caption::of_puzzle_step(frame, panel.columns, symbols, is_listing);
            Lane::of_search(name, trace, &panel, Look::Cell, caption)
        };
        let lanes = searches.iter().map(lane).collect();
        Self::new(title, panel, lanes, "")
    }

    /// Named searches from one board.
    pub fn board_search(title: &str, start: &Board, searches: &[(String, Trace<Square>)]) -> Self {
        let (panel, caption) = (Panel::of_board(start), |frame: &_| caption::of_board_step(frame, start.size()));
        let lanes = searches.iter().map(|(name, trace)| Lane::of_search(name, trace, &panel, Look::of_square, caption));
        let lanes = lanes.collect();
        Self::new(title, panel, lanes, "The goal is the most pieces. ")
    }

    /// A game, replayed move by move in at most `frames` frames.
    pub fn game(title: &str, game: &Board, frames: usize) -> Self {
        Self::judged(title, &game.clone().into(), frames)
    }

    /// [`Film::game`] for pieces that may be illegal. It ends on their verdict.
    pub fn judged(title: &str, judgement: &Judgement, frames: usize) -> Self {
        let (game, panel) = (judgement.board(), Panel::of_board(judgement.board()));
        let moves = game.pieces();
        // The first frame is the empty board, and the last the verdict.
        let stride = moves.len().div_ceil(frames.saturating_sub(2).max(1)).max(1);
        let mut board = (!panel.is_sketch()).then(|| Board::new(game.size(), game.lines()).ok()).flatten();
        let mut plate = Plate::blank(Look::Open);
        let mut shots = vec![Shot::new(0, Vec::new(), Vec::new(), "The empty board.".into())];
        let mut step = 0;
        for stretch in moves.chunks(stride).take(frames.saturating_sub(2)) {
            let changes = match &mut board {
                Some(board) => {
                    stretch.iter().for_each(|&at| board.place(at).expect("the moves are those of a board"));
                    plate.changes_to(&Plate::of_board(board))
                }
                None => stretch.iter().map(|&at| (at, Look::Piece(Origin::Solved))).collect(),
            };
            plate.change(&changes);
            step += stretch.len();
            shots.push(move_shot(game, step - stretch.len()..step, changes));
        }
        let end = Plate::of_judgement(judgement);
        let last = Shot::new(moves.len() + 1, plate.changes_to(&end), end.marks, verdict(judgement));
        shots.push(Shot { stroke: end.stroke, ..last });
        Self::new(title, panel, vec![Lane::new(Look::Open, shots)], "")
    }

    /// Steps of reasoning from `position`, each with the cells that it rests on, and then `ending`.
    pub fn walkthrough(title: &str, puzzle: &Puzzle, position: &Grid, steps: &[Deduction], ending: &str) -> Self {
        let hints: Vec<Hint> = steps.iter().cloned().map(Hint::Step).chain([Hint::Solved]).collect();
        Self::hints(title, puzzle, position, &hints, Symbols::Colours).with_outcomes([ending])
    }

    /// Hints for `position`, in these symbols. Every step is kept. Where the first hint is no step, such as a mistake,
    /// the film opens on it.
    pub fn hints(title: &str, puzzle: &Puzzle, position: &Grid, hints: &[Hint], symbols: Symbols) -> Self {
        let mut opening: Vec<(Pos, Look)> = Plate::of_grid(puzzle, position).cells.into_iter().collect();
        let mut shots = Vec::new();
        if matches!(hints.first(), None | Some(Hint::Step(_))) {
            shots.push(Shot::new(0, std::mem::take(&mut opening), Vec::new(), "The start.".into()));
        }
        for hint in hints {
            let mut shot =
                Shot::new(shots.len(), std::mem::take(&mut opening), Vec::new(), hint.in_words_for(puzzle, symbols));
            if let Hint::Step(step) = hint {
                shot.caption += &format!(" ({}, {})", step.technique(), step.technique().level());
                shot.changes.extend(step.cells.iter().map(|&at| (at, Look::Cell(step.colour, Origin::Solved))));
                shot.marks.extend(step.evidence.iter().map(|&at| (at, Mark::Evidence)));
                shot.marks.extend(step.cells.iter().map(|&at| (at, Mark::Forced)));
            } else {
                shot.marks.extend(hint.cells(&puzzle.laid_over(position)).into_iter().map(|at| (at, Mark::Mistake)));
            }
            shots.push(shot);
        }
        let panel = Panel::of_puzzle(puzzle, Style { symbols, is_print: false });
        Self::new(title, panel, vec![Lane::new(Look::Empty, shots)], "")
    }

    /// Gives each lane a sentence that says how it searches.
    #[must_use]
    pub fn with_introductions(mut self, sentences: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.lanes.iter_mut().zip(sentences).for_each(|(lane, sentence)| lane.introduction = sentence.into());
        self
    }

    /// Replaces the words with which each lane ends.
    #[must_use]
    pub fn with_outcomes(mut self, outcomes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let last_shots = self.lanes.iter_mut().filter_map(|lane| lane.shots.last_mut());
        last_shots.zip(outcomes).for_each(|(shot, outcome)| shot.caption = outcome.into());
        self
    }

    /// Ends every lane on these words, with these cells marked as wrong.
    #[must_use]
    pub fn with_fault(mut self, outcome: &str, cells: &[Pos]) -> Self {
        let marks = cells.iter().filter(|&&at| self.panel.contains(at)).map(|&at| (at, Mark::Mistake));
        for shot in self.lanes.iter_mut().filter_map(|lane| lane.shots.last_mut()) {
            shot.caption = outcome.into();
            shot.marks.extend(marks.clone());
        }
        self
    }

    /// The first lane as still pictures: one for each shot that marks something, and the last.
    pub fn stills(&self) -> impl Iterator<Item = Figure> {
        self.lanes.iter().take(1).flat_map(move |lane| {
            let mut plate = Plate::blank(lane.ground);
            lane.shots.iter().filter_map(move |shot| {
                shot.apply(&mut plate);
                let is_wanted = !shot.marks.is_empty() || shot.step == lane.last().step;
                is_wanted.then(|| Figure::new(&self.title, &shot.caption, self.panel.clone(), plate.clone()))
            })
        })
    }

    /// Cells that are off the panel are dropped here, so that nothing later has to think of them.
    fn new(title: &str, panel: Panel, mut lanes: Vec<Lane>, goal: &'static str) -> Self {
        for shot in lanes.iter_mut().flat_map(|lane| &mut lane.shots) {
            shot.changes.retain(|&(at, _)| panel.contains(at));
            shot.marks.retain(|&(at, _)| panel.contains(at));
        }
        Self { title: title.into(), panel, lanes, goal }
    }

    /// A lane that has ended stays at its last shot.
    pub(super) fn frames(&self) -> usize {
        self.lanes.iter().map(|lane| lane.shots.len()).max().unwrap_or(1)
    }

    pub(super) fn is_search(&self) -> bool {
        self.lanes.iter().any(|lane| lane.tree.is_some())
    }

    /// How it ends, with each lane's name if they end differently.
    pub(super) fn outcome(&self) -> String {
        let endings: Vec<&str> = self.lanes.iter().map(|lane| lane.last().caption.as_str()).collect();
        if endings.windows(2).all(|pair| pair[0] == pair[1]) {
            return endings.first().copied().unwrap_or_default().into();
        }
        let named = self.lanes.iter().map(|lane| format!("{}: {}", lane.name, lane.last().caption));
        named.collect::<Vec<_>>().join(" ")
    }

    /// The goal and the rules.
    pub(super) fn rule(&self) -> String {
        format!("{}{}", self.goal, self.panel.rule())
    }

    /// A sentence for each lane that has steps left out.
    pub(super) fn thinning(&self) -> String {
        let sentence = |lane: &Lane| {
            let name = if self.lanes.len() > 1 { format!(" ({})", lane.name) } else { String::new() };
            format!("Thinned{name}: {} frames of {} steps.", lane.shots.len(), lane.last().step)
        };
        self.lanes.iter().filter(|lane| lane.is_thinned()).map(sentence).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn legend(&self) -> Legend {
        let mut legend = Legend::default();
        for lane in &self.lanes {
            let mut plate = Plate::blank(lane.ground);
            lane.shots[0].apply(&mut plate);
            legend.add(&self.panel, &plate);
            legend.add(&self.panel, &lane.last_plate());
            legend.looks.extend(lane.shots.iter().flat_map(|shot| &shot.changes).map(|&(_, look)| look));
            legend.marks.extend(lane.shots.iter().flat_map(|shot| &shot.marks).map(|&(_, mark)| mark));
        }
        legend
    }

    pub(super) fn legend_entries(&self) -> Vec<(Scene, String)> {
        let mut entries = self.legend().entries(&self.panel);
        let trees = || self.lanes.iter().flat_map(|lane| &lane.tree);
        entries.extend(trees().take(1).flat_map(|_| Tree::legend(trees().any(|tree| !tree.wedges.is_empty()))));
        entries
    }
}

/// The shot of some moves of a game. One alone names and marks the pieces with which it blocks squares.
fn move_shot(game: &Board, moves: Range<usize>, changes: Vec<(Pos, Look)>) -> Shot {
    let (earlier, placed) = (&game.pieces()[..moves.start], &game.pieces()[moves.clone()]);
    let name = |places: &[Pos], noun: &str| caption::listed(places, noun, |at| square_name(at, game.size()));
    let mut marks: Vec<(Pos, Mark)> = placed.iter().map(|&at| (at, Mark::Placed)).collect();
    let blocked: Vec<Pos> = changes.iter().filter(|(_, look)| *look == Look::Blocked).map(|&(at, _)| at).collect();
    let caption = match *placed {
        [new] if blocked.is_empty() => format!("Piece {}: {}.", moves.end, name(&[new], "")),
        [new] => {
            let blocks =
                |partner: &Pos| game.lines().through(*partner, new, game.size()).any(|at| blocked.contains(&at));
            let partners: Vec<Pos> = earlier.iter().copied().filter(blocks).collect();
            marks.extend(partners.iter().map(|&at| (at, Mark::Evidence)));
            let (partners, blocked) = (name(&partners, "piece"), name(&blocked, "square"));
            format!("Piece {}: {}. In line with {partners}, it blocks {blocked}.", moves.end, name(&[new], ""))
        }
        _ => format!(
            "Pieces {} to {}, which end with {}.",
            moves.start + 1,
            moves.end,
            name(&placed[placed.len() - 1..], "")
        ),
    };
    Shot::new(moves.end, changes, marks, caption)
}
