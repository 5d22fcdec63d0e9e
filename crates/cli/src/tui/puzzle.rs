//! The puzzle, full screen. Shape tells cells apart as well as colour: `[B]` is given, ` B ` is the player's, ` b?` is
//! a pencil mark, `!` marks a broken rule, and `( )` a hint.

use std::collections::HashSet;
use std::io::Write;

use ratatui::crossterm::event::KeyCode;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;
use triline_core::Pos;
use triline_core::puzzle::{Colour, Line};
use triline_io::puzzle::SavedGame;
use triline_solver::Options;
use triline_solver::puzzle::{Hint, Solver};

use super::{Game, View};

const LETTERS: [char; 2] = ['W', 'B'];

impl Game for SavedGame {
    const KEYS: &'static str = "space or click cycles · w white · b blue · x clear · p or right click pencil";

    fn shape(&self) -> Pos {
        Pos::new(self.position.height(), self.position.width())
    }

    fn view(&self, pointed: &[Pos]) -> View {
        let (grid, violations) = (&self.position, self.puzzle.violations(&self.position));
        let wrong: HashSet<Pos> = violations.iter().flat_map(|violation| violation.cells(grid)).collect();
        let counts = Colour::BOTH.map(|colour| {
            let count = |line: Line| grid.along(line).filter(|&at| grid[at] == Some(colour)).count();
            (
                LETTERS[colour as usize],
                [
                    (0..grid.height()).map(Line::Row).map(count).collect(),
                    (0..grid.width()).map(Line::Column).map(count).collect(),
                ],
            )
        });
        let status = match violations.first() {
            Some(violation) => format!("Broken: {violation}."),
            None if grid.is_full() => "Solved!".into(),
            None => format!("{} cells to go.", grid.cells().iter().filter(|cell| cell.is_none()).count()),
        };
        let title: String =
            self.puzzle.title().unwrap_or("3-In-A-Row").chars().filter(|character| !character.is_control()).collect();
        let numbers = |count: usize| (1..=count).map(|number| number.to_string()).collect();
        View {
            title: title + if self.puzzle.unique_lines() { ", with unique lines" } else { "" },
            column_names: numbers(grid.width()),
            row_names: numbers(grid.height()),
            cells: grid.positions().map(|at| cell(self, at, wrong.contains(&at), pointed.contains(&at))).collect(),
            signs: self
                .puzzle
                .signs()
                .iter()
                .map(|sign| (sign.cells()[0], sign.is_across(), sign.relation().symbol()))
                .collect(),
            counts: counts.into(),
            status,
        }
    }

    fn act(&mut self, key: KeyCode, at: Pos) -> Result<(), String> {
        let next = |cell: Option<Colour>| {
            cell.map_or(Some(Colour::White), |colour| (colour == Colour::White).then_some(Colour::Blue))
        };
        let (cell, pencil) = match key {
            KeyCode::Char(' ') | KeyCode::Enter => (next(self.position[at]), None),
            KeyCode::Char('w' | '0') => (Some(Colour::White), None),
            KeyCode::Char('b' | '1') => (Some(Colour::Blue), None),
            KeyCode::Char('x' | '-') | KeyCode::Backspace | KeyCode::Delete => (None, None),
            KeyCode::Char('p') => (None, next(self.pencil[at])),
            _ => return Ok(()),
        };
        if self.puzzle.clues()[at].is_some() {
            return Err(format!("{at} is given, and cannot be changed."));
        }
        (self.position[at], self.pencil[at]) = (cell, pencil);
        Ok(())
    }

    fn hint(&self, options: &Options) -> (String, Vec<Pos>) {
        match Solver::new(options.clone()).hint(&self.puzzle, &self.position) {
            Err(stopped) => (format!("No hint: {stopped}."), Vec::new()),
            Ok(hint) => {
                let cells = match &hint {
                    Hint::Step(step) => step.cells.clone(),
                    Hint::Mistake(cells) => cells.clone(),
                    Hint::Broken(violation) => violation.cells(&self.position),
                    _ => Vec::new(),
                };
                (hint.to_string(), cells)
            }
        }
    }

    fn is_over(&self) -> bool {
        self.puzzle.is_solved_by(&self.position)
    }

    fn save(&self, out: &mut dyn Write) -> std::io::Result<()> {
        self.write(out)
    }
}

fn cell(game: &SavedGame, at: Pos, is_wrong: bool, is_pointed: bool) -> Span<'static> {
    let is_given = game.puzzle.clues()[at].is_some();
    let (mark, style) = match (game.position[at], game.pencil[at]) {
        (Some(Colour::White), _) => ('W', Style::new().fg(Color::Black).bg(Color::White)),
        (Some(Colour::Blue), _) => ('B', Style::new().fg(Color::White).bg(Color::Blue)),
        (None, Some(colour)) => (LETTERS[colour as usize].to_ascii_lowercase(), Style::new().italic()),
        (None, None) => ('·', Style::new()),
    };
    let (left, right) = match (is_given, is_wrong, is_pointed) {
        (true, true, _) => ('[', '!'),
        (true, false, _) => ('[', ']'),
        (false, true, _) => ('!', '!'),
        (false, false, true) => ('(', ')'),
        _ => (' ', if mark.is_lowercase() { '?' } else { ' ' }),
    };
    let span = Span::styled(format!("{left}{mark}{right}"), if is_given { style.bold() } else { style });
    if is_wrong { span.light_red() } else { span }
}
