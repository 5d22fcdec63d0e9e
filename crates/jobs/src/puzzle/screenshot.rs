//! A puzzle from a picture. The reading must explain the whole picture; that it has one solution is a second check.

use std::fmt;
use std::io::Read;

use triline_core::puzzle::{Grid, Puzzle, Symbols, Verdict};
use triline_core::wording::{Worded, Wording, counted};
use triline_io::ReadError;
use triline_io::puzzle::{Format, write_puzzle};
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;
use triline_vision::{Bitmap, Flaw, Sighting};

/// The places in doubt that are named.
const MAX_NAMED: usize = 8;

/// What a picture shows, and whether that can be trusted. It displays as a line that says what was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Screenshot {
    /// Its puzzle has unique lines if it has one solution only with that rule.
    pub sighting: Sighting,
    /// Why a person should check it, if one should.
    pub doubt: Option<Doubt>,
}

/// Why a reading cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// Something is wrong with the picture as a whole.
    Flaw(Flaw),
    /// A cell or a sign is in doubt.
    Unexplained,
    /// A side is odd, and that is not allowed.
    OddSide,
    /// Givens and moves look alike, and together they break a rule. A hint can say so, but the puzzle is not known.
    BrokenRule,
    /// It has this verdict.
    NotUnique(Verdict),
}

impl Screenshot {
    /// No cell is ever changed to make a solution. `odd` allows odd sides. A solver that is stopped gives an I/O error
    /// that holds the [`Stopped`].
    pub fn read(source: impl Read, odd: bool, solver: &mut Solver) -> Result<Self, ReadError> {
        let mut sighting = Sighting::of(&Bitmap::read(source)?)?;
        let clues = sighting.puzzle.clues();
        let doubt = if let Some(flaw) = sighting.flaw {
            Some(Doubt::Flaw(flaw))
        } else if !sighting.is_sure() {
            Some(Doubt::Unexplained)
        } else if !odd && Grid::check_even_sides(clues.width(), clues.height()).is_err() {
            Some(Doubt::OddSide)
        } else if !sighting.marks_givens && !sighting.puzzle.violations(clues).is_empty() {
            Some(Doubt::BrokenRule)
        } else {
            let verdict = solver
                .with_auto_strategy(|solver| settle_rule(&mut sighting, solver))
                .map_err(std::io::Error::other)?;
            (verdict != Verdict::Unique).then_some(Doubt::NotUnique(verdict))
        };
        Ok(Self { sighting, doubt })
    }

    /// The doubt, as a clause.
    pub fn cause(&self) -> Option<String> {
        let Sighting { doubtful_cells, doubtful_signs, puzzle, marks_givens, symbols, .. } = &self.sighting;
        Some(match self.doubt? {
            Doubt::Flaw(flaw) => flaw.to_string(),
            Doubt::Unexplained => {
                let signs = doubtful_signs.iter().map(|[a, b]| format!("the sign between {a} and {b}"));
                let mut places = Vec::from_iter(doubtful_cells.iter().map(ToString::to_string).chain(signs));
                if places.len() > MAX_NAMED {
                    let more = places.split_off(MAX_NAMED).len();
                    places.push(format!("and {more} more"));
                }
                format!("the picture leaves doubt about {}", places.join(", "))
            }
            Doubt::OddSide => "the grid in the picture has an odd side, so a line may be cut off or misread".into(),
            Doubt::BrokenRule => {
                let broken = puzzle.violations(puzzle.clues()).first()?.in_words(Wording::about(puzzle, *symbols));
                format!("givens and moves look alike in the picture, and they break a rule: {broken}")
            }
            Doubt::NotUnique(Verdict::None) if !marks_givens => {
                "the filled cells have no solution, so a move is wrong or a cell is misread; givens and moves look alike \
                 in the picture, so it cannot be said which"
                    .into()
            }
            Doubt::NotUnique(Verdict::None) => {
                "the puzzle as it was read has no solution, so a cell or a sign may be misread".into()
            }
            Doubt::NotUnique(_) => {
                "the puzzle as it was read has several solutions, so a given or a sign may be hidden, missed or cut off"
                    .into()
            }
        })
    }

    /// Itself, or an error with the cause and the reading as text to correct.
    pub fn trusted(self) -> Result<Self, ReadError> {
        let Some(cause) = self.cause() else { return Ok(self) };
        let text = |puzzle: &Puzzle| {
            let mut text = Vec::new();
            write_puzzle(&mut text, puzzle, Format::Tango)
                .map_or(String::new(), |()| String::from_utf8_lossy(&text).into())
        };
        let Sighting { puzzle, position, looks: [white, blue], .. } = &self.sighting;
        let mut message = format!(
            "{cause}. Correct this reading, with {white} as W and {blue} as B, and give it as text:\n{}",
            text(puzzle)
        );
        if position != puzzle.clues() {
            message += &format!("With the moves, as a position to go on from:\n{position}");
        }
        Err(ReadError::Content(message.trim_end().into()))
    }
}

/// The verdict. Binairo and 0h h1 have unique lines and do not show it. Tango has not, so a lost sign is not excused.
fn settle_rule(Sighting { puzzle, symbols, .. }: &mut Sighting, solver: &mut Solver) -> Result<Verdict, Stopped> {
    let verdict = solver.check(puzzle)?;
    let stricter = puzzle.clone().with_unique_lines(true);
    let is_tango = *symbols == Symbols::Suns || !puzzle.signs().is_empty();
    if verdict == Verdict::Multiple && !is_tango && solver.check(&stricter)? == Verdict::Unique {
        *puzzle = stricter;
        return Ok(Verdict::Unique);
    }
    Ok(verdict)
}

impl fmt::Display for Screenshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sighting { puzzle, position, looks: [white, blue], .. } = &self.sighting;
        let givens = puzzle.clues().filled().count();
        write!(f, "read a picture of {} × {} with {}", position.width(), position.height(), counted(givens, "given"))?;
        let (signs, moves) = (puzzle.signs().len(), position.filled().count() - givens);
        write!(f, ", {} and {}", counted(signs, "sign"), counted(moves, "move"))?;
        if *blue == "blue" && *white != "white" {
            write!(f, ", taking {white} for white (W)")?;
        } else if *blue != "blue" && *white == "white" {
            write!(f, ", taking {blue} for blue (B)")?;
        } else if *blue != "blue" {
            write!(f, ", taking {white} for white (W) and {blue} for blue (B)")?;
        }
        if puzzle.unique_lines() {
            write!(f, "; it has one solution only with unique lines, so it gets that rule")
        } else {
            Ok(())
        }
    }
}
