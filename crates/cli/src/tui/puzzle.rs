//! The puzzle, full screen. Shape tells cells apart as well as colour: `[B]` is given, ` B ` is the player's, ` b?` is
//! a pencil mark, `!` marks a broken rule, and `( )` a hint.

use std::io::Write;

use ratatui::crossterm::event::KeyCode;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;
use triline_core::Pos;
use triline_core::puzzle::{self, Colour, Line, Symbols};
use triline_core::wording::Worded;
use triline_core::wording::Wording;
use triline_io::puzzle::SavedGame;
use triline_jobs::puzzle::HintDetails;
use triline_solver::Options;
use triline_solver::puzzle::Solver;

use super::game::{Game, View};

const LETTERS: [char; 2] = ['W', 'B'];

impl Game for puzzle::Game {
    const KEYS: &'static str =
        "space or click cycles · w white · b blue · x clear · p or right click pencil · m marks on or off";

    fn shape(&self) -> Pos {
        Pos::new(self.position().height(), self.position().width())
    }

    fn view(&self, pointed: &[Pos], marks_mistakes: bool) -> View {
        let grid = self.position();
        // A full grid that does not win says why, even with the marks off.
        let shows_mistakes = marks_mistakes || grid.is_full();
        let violations = if shows_mistakes { self.violations() } else { Vec::new() };
        let wrong = if shows_mistakes { self.broken_cells() } else { Default::default() };
        let counts = Colour::BOTH.map(|colour| {
            let count = |line: Line| self.count(line, colour);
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
            self.puzzle().title().unwrap_or("3-In-A-Row").chars().filter(|character| !character.is_control()).collect();
        let numbers = |count: usize| (1..=count).map(|number| number.to_string()).collect();
        View {
            title: title + if self.puzzle().unique_lines() { ", with unique lines" } else { "" },
            column_names: numbers(grid.width()),
            row_names: numbers(grid.height()),
            cells: grid.positions().map(|at| cell(self, at, wrong.contains(&at), pointed.contains(&at))).collect(),
            signs: self
                .puzzle()
                .signs()
                .iter()
                .map(|sign| (sign.cells()[0], sign.is_across(), sign.relation().symbol()))
                .collect(),
            counts: counts.into(),
            status,
        }
    }

    fn act(&mut self, key: KeyCode, at: Pos) -> Result<(), String> {
        let played = match key {
            KeyCode::Char(' ') | KeyCode::Enter => self.cycle(at),
            KeyCode::Char('w' | '0') => self.set(at, Some(Colour::White)),
            KeyCode::Char('b' | '1') => self.set(at, Some(Colour::Blue)),
            KeyCode::Char('x' | '-') | KeyCode::Backspace | KeyCode::Delete => self.set(at, None),
            KeyCode::Char('p') => self.cycle_pencil(at),
            _ => Ok(()),
        };
        played.map_err(|error| format!("{error}."))
    }

    fn undo(&mut self) -> Option<Pos> {
        self.undo()
    }

    fn redo(&mut self) -> Option<Pos> {
        self.redo()
    }

    fn hint(&self, options: &Options) -> (String, Vec<Pos>) {
        match Solver::new(options.clone()).hint(self.puzzle(), self.position()) {
            Ok(hint) => {
                let details = HintDetails::of(hint, self.puzzle(), self.position());
                (details.in_words(Wording::about(self.puzzle(), Symbols::Colours)), details.cells)
            }
            Err(stopped) => (format!("No hint: {stopped}."), Vec::new()),
        }
    }

    fn is_over(&self) -> bool {
        self.is_won()
    }

    fn save(&self, out: &mut dyn Write) -> std::io::Result<()> {
        SavedGame::from(self).write(out)
    }
}

fn cell(game: &puzzle::Game, at: Pos, is_wrong: bool, is_pointed: bool) -> Span<'static> {
    let is_given = game.puzzle().clues()[at].is_some();
    let (mark, style) = match (game.position()[at], game.pencil()[at]) {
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
