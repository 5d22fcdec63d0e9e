//! No-three-in-line, full screen, with the marks of the printed game.

use std::io::Write;

use ratatui::crossterm::event::KeyCode;
use ratatui::style::Stylize;
use triline_core::Pos;
use triline_core::no3::{self, Square};
use triline_core::wording::{Worded, Wording};
use triline_io::no3::write_game;
use triline_solver::Options;
use triline_solver::no3::{Solver, Task};

use super::game::{Game, View};

impl Game for no3::Game {
    const KEYS: &'static str = "space or click puts a piece";

    fn shape(&self) -> Pos {
        Pos::new(self.board().size(), self.board().size())
    }

    fn view(&self, pointed: &[Pos], _marks_mistakes: bool) -> View {
        let (size, pieces) = (self.board().size(), self.board().pieces());
        let cell = |(index, square): (usize, &Square)| match square {
            Square::Piece => " @ ".white().on_blue().bold(),
            Square::Blocked => " = ".dim(),
            Square::Open if pointed.contains(&Pos::from_index(index, size)) => "(.)".bold(),
            Square::Open => " . ".into(),
        };
        let counts = |line_of: fn(&Pos) -> usize| {
            (0..size).map(|line| pieces.iter().filter(|at| line_of(at) == line).count()).collect()
        };
        View {
            title: format!("No three in line, {size} × {size}; lines: {}", self.board().lines()),
            column_names: ('A'..='Z').take(size).map(String::from).collect(),
            row_names: (0..size).map(|row| row.to_string()).collect(),
            cells: self.board().squares().iter().enumerate().map(cell).collect(),
            signs: Vec::new(),
            counts: vec![('@', [counts(|at| at.row), counts(|at| at.col)])],
            status: format!(
                "{}Num of pieces: {}",
                if self.board().is_finished() { "The board is finished. " } else { "" },
                pieces.len()
            ),
        }
    }

    fn act(&mut self, key: KeyCode, at: Pos) -> Result<(), String> {
        if !matches!(key, KeyCode::Char(' ') | KeyCode::Enter) {
            return Ok(());
        }
        self.place(at).map_err(|fault| {
            format!("No piece can go there: {}.", fault.in_words(Wording::on_board(self.board().size())))
        })
    }

    fn undo(&mut self) -> Option<Pos> {
        self.undo()
    }

    fn redo(&mut self) -> Option<Pos> {
        self.redo()
    }

    fn hint(&self, options: &Options) -> (String, Vec<Pos>) {
        let task = Task::new(self.board().clone());
        let best = Solver::new(options.clone()).solve(&task).expect("a task with no symmetry always starts");
        (best.next_move().to_string(), Vec::from_iter(best.next_move().square))
    }

    fn is_over(&self) -> bool {
        self.board().is_finished()
    }

    fn save(&self, out: &mut dyn Write) -> std::io::Result<()> {
        write_game(out, self.board())
    }
}
