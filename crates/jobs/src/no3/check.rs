//! Which board some pieces are for, and whether they are legal, finished and printed rightly.

use std::fmt;
use std::ops::ControlFlow;

use serde_json::{Value, json};
use triline_core::no3::{Board, Judgement, Lines, USUAL_SIZE};
use triline_core::{Error, Pos};
use triline_draw::{Animation, Figure};
use triline_io::no3::{Misprint, Pieces, judgement_json};
use triline_solver::{Options, Stopped};

/// What the user has said of the board. Start from [`Setting::default`] and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Setting {
    /// For pieces that do not say.
    pub size: Option<usize>,
    /// It beats what the pieces say.
    pub lines: Option<Lines>,
    /// For pieces that do not say.
    pub usual_lines: Lines,
    /// Whether the pieces are a game that is to go on, and so keep the usual board though they may fill a smaller one.
    pub is_in_play: bool,
}

impl Setting {
    /// The empty board that the pieces are for.
    pub fn board_for(&self, pieces: &Pieces) -> Result<Board, Error> {
        let fitting = if self.is_in_play { USUAL_SIZE.max(pieces.extent()) } else { pieces.size_or(USUAL_SIZE) };
        Board::new(
            pieces.size.or(self.size).unwrap_or(fitting),
            self.lines.or(pieces.lines).unwrap_or(self.usual_lines),
        )
    }
}

/// Pieces held against the rules, and their printout against the game's. It displays as a verdict with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The pieces alone.
    pub judgement: Judgement,
    /// The first line that the game would not have printed.
    pub misprint: Option<Misprint>,
    /// With a misprint: other lines, under which it would be none.
    pub is_as_printed_under: Option<Lines>,
}

/// Plays the pieces on `empty`, which on a large board takes long.
///
/// # Errors
///
/// [`Stopped`] if the timeout passes or the work is interrupted.
pub fn judge(empty: Board, pieces: &[Pos], options: &Options) -> Result<Judgement, Stopped> {
    let has_stopped = options.start_clock();
    match Judgement::watched(empty, pieces, || has_stopped().map_or(ControlFlow::Continue(()), ControlFlow::Break)) {
        ControlFlow::Continue(judgement) => Ok(judgement),
        ControlFlow::Break(stopped) => Err(stopped),
    }
}

/// [`judge`], and then their printout if they came with one.
///
/// # Errors
///
/// [`Stopped`] if the timeout passes or the work is interrupted.
pub fn check(empty: Board, pieces: &Pieces, options: &Options) -> Result<Report, Stopped> {
    let judgement = judge(empty, &pieces.positions(), options)?;
    let misprint = pieces.misprint(judgement.board().lines());
    let mut is_as_printed_under = None;
    for &lines in Lines::ALL.iter().filter(|&&lines| misprint.is_some() && lines != judgement.board().lines()) {
        // A board that breaks a rule has no misprint either, so it must be legal under those lines as well.
        let other_board = Board::new(judgement.board().size(), lines).expect("the size is that of a board");
        if pieces.misprint(lines).is_none() && judge(other_board, &pieces.positions(), options)?.fault().is_none() {
            is_as_printed_under = Some(lines);
        }
    }
    Ok(Report { judgement, misprint, is_as_printed_under })
}

impl From<Judgement> for Report {
    fn from(judgement: Judgement) -> Self {
        Self { judgement, misprint: None, is_as_printed_under: None }
    }
}

impl Report {
    /// `illegal`, `misprinted`, `unfinished` or `finished`: the first that is true.
    pub fn status(&self) -> &'static str {
        if self.only_misprint().is_some() { "misprinted" } else { self.judgement.status() }
    }

    /// Whether its status is `finished`.
    pub fn is_finished(&self) -> bool {
        self.judgement.is_finished() && self.misprint.is_none()
    }

    /// The squares that break a rule, or else those that are printed wrongly.
    pub fn wrong_squares(&self) -> Vec<Pos> {
        let misprinted = || self.misprint.as_ref().map(|misprint| misprint.squares.clone());
        self.judgement.fault().map(|fault| fault.squares().to_vec()).or_else(misprinted).unwrap_or_default()
    }

    /// As JSON.
    pub fn json(&self) -> Value {
        let mut object = judgement_json(&self.judgement);
        object["status"] = self.status().into();
        if let Some(Misprint { line, found, expected, .. }) = &self.misprint {
            object["misprint"] = json!({ "line": line, "found": found, "expected": expected });
        }
        object
    }

    /// The board as it should be, under its verdict.
    pub fn figure(&self, title: &str) -> Figure {
        let figure = Figure::judged(title, &self.judgement);
        self.misprint_caption().into_iter().fold(figure, |figure, text| figure.with_fault(&text, &self.wrong_squares()))
    }

    /// The game, replayed in at most `frames` frames.
    pub fn animation(&self, title: &str, frames: usize) -> Animation {
        let animation = Animation::judged(title, &self.judgement, frames);
        self.misprint_caption()
            .into_iter()
            .fold(animation, |animation, text| animation.with_fault(&text, &self.wrong_squares()))
    }

    /// A broken rule is the greater fault.
    fn only_misprint(&self) -> Option<&Misprint> {
        self.misprint.as_ref().filter(|_| self.judgement.fault().is_none())
    }

    fn misprint_caption(&self) -> Option<String> {
        let marked =
            if self.only_misprint()?.squares.is_empty() { "" } else { " The marked squares were printed wrongly." };
        Some(triline_core::wording::sentence(&self.to_string()) + marked)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.only_misprint() {
            Some(misprint) => write!(f, "misprinted: {misprint}"),
            None => self.judgement.fmt(f),
        }
    }
}
