//! One input for a program, and how its output is judged.

use triline_core::no3::Board;
use triline_core::puzzle::{Answer, Flaw, Grid, Puzzle};
use triline_draw::Figure;
use triline_io::ReadError;
use triline_io::no3::Layout;
use triline_io::puzzle::{Format, ReadOptions, read_answer, write_puzzle};
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use crate::result::{Fault, Grading};
use crate::transcript::{Transcript, quoted};

/// What a program gets on standard input, and what it should print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// A few words with hyphens, which can name a file.
    pub name: String,
    /// The program's standard input.
    pub input: Vec<u8>,
    /// A right output. A puzzle may have others.
    pub expected: String,
    subject: Subject,
}

#[derive(Clone, Debug)]
enum Subject {
    Puzzle(Puzzle, Option<Grid>),
    Game(Transcript),
}

impl Case {
    /// The puzzle in the assignment's format, with any signs after it. Nothing in that says that lines are unique.
    pub fn of_puzzle(name: &str, puzzle: Puzzle, solver: &mut Solver) -> Result<Self, Stopped> {
        let (solution, mut input) = (solver.with_auto_strategy(|solver| solver.solve(&puzzle))?, Vec::new());
        write_puzzle(&mut input, &puzzle.clone().with_unique_lines(false), Format::Tango)
            .expect("the format holds signs");
        let expected = solution.as_ref().map_or("No solution.\n".into(), Grid::to_string);
        Ok(Self { name: name.into(), input, expected, subject: Subject::Puzzle(puzzle, solution) })
    }

    /// A game from the `empty` board. It fails if the moves end before the game does.
    pub fn of_game(name: &str, empty: &Board, layout: Layout, input: Vec<u8>) -> Result<Self, ReadError> {
        let transcript = Transcript::of(empty, layout, &input)?;
        Ok(Self { name: name.into(), input, expected: transcript.text(), subject: Subject::Game(transcript) })
    }

    pub(crate) fn has_no_solution(&self) -> bool {
        matches!(self.subject, Subject::Puzzle(_, None))
    }

    /// The bytes that a program may print: far more than any right answer has.
    pub(crate) fn most_output(&self) -> u64 {
        (1 << 20) + 8 * self.expected.len() as u64
    }

    /// Where a game that did not end well had already gone wrong.
    pub(crate) fn fault_so_far(&self, output: &[u8]) -> Option<Fault> {
        let Subject::Game(transcript) = &self.subject else { return None };
        let differs = self.expected.bytes().zip(output).any(|(wanted, &found)| wanted != found);
        differs.then(|| transcript.first_difference(&String::from_utf8_lossy(output)))
    }

    pub(crate) fn fault_in(&self, output: &[u8], is_strict: bool) -> Option<Fault> {
        match &self.subject {
            _ if output == self.expected.as_bytes() => None,
            Subject::Game(transcript) => Some(transcript.first_difference(&String::from_utf8_lossy(output))),
            Subject::Puzzle(puzzle, solution) => {
                let answer = read_answer(output, ReadOptions::default());
                let flaw = match answer.answer {
                    Answer::NoSolution => solution.as_ref().map(|_| Flaw::HasSolution),
                    _ => {
                        Solver::default().mark(puzzle, &answer.answer).expect("only a claim of no solution is searched")
                    }
                };
                let flaw = flaw.or_else(|| answer.inexactness().filter(|_| is_strict))?;
                if matches!(answer.answer, Answer::Unreadable(_))
                    && let Some(reason) = stray_line(&String::from_utf8_lossy(output))
                {
                    return Some(Fault { reason, spot: (0, None) });
                }
                let is_in_vain = solution.is_none() && matches!(answer.answer, Answer::Grid(_));
                let truth = if is_in_vain { "; this puzzle has no solution" } else { "" };
                Some(Fault { reason: format!("{flaw}{truth}"), spot: (0, None) })
            }
        }
    }

    /// The case, and what a program made of it.
    pub(crate) fn figure(&self, title: &str, outcome: &str, grading: &Grading) -> Figure {
        match &self.subject {
            Subject::Game(transcript) => {
                let (pieces, square) = grading.spot;
                Figure::board(title, &transcript.board_after(pieces), "").with_fault(outcome, square.as_slice())
            }
            Subject::Puzzle(puzzle, _) => match read_answer(grading.output.as_bytes(), ReadOptions::default()).answer {
                Answer::Grid(grid) if grid.has_shape_of(puzzle.clues()) => {
                    let cells = match puzzle.flaw_in(&grid) {
                        Some(Flaw::Broken(violation)) => violation.cells(&grid),
                        Some(Flaw::ChangedGiven(at, _) | Flaw::Empty(at)) => vec![at],
                        _ => Vec::new(),
                    };
                    Figure::position(title, puzzle, &grid).with_fault(outcome, &cells)
                }
                _ => Figure::puzzle(title, puzzle).with_fault(outcome, &[]),
            },
        }
    }
}

/// A reader's advice is for files. A program's output is most often spoilt by a prompt, or by a line of its own.
fn stray_line(output: &str) -> Option<String> {
    let is_answer = |line: &str| line == "No solution." || line.chars().all(|mark| "WB- ".contains(mark));
    let (number, line) = (1..).zip(output.lines()).find(|(_, line)| !is_answer(line))?;
    Some(format!(
        "it should print only the rows or `No solution.`, with no prompt, and line {number} is {}",
        quoted(line)
    ))
}
