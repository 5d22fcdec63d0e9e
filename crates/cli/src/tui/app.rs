//! Keys and clicks, turned into changes of a game.

use std::path::PathBuf;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use triline_core::Pos;
use triline_solver::Options;

use super::Game;
use super::screen::Screen;
use crate::output::Output;
use crate::progress::Progress;
use crate::report::Status;

pub struct App<G> {
    pub game: G,
    undone: Vec<G>,
    history: Vec<G>,
    /// The game as it was last saved, or as it began.
    saved: G,
    path: Option<PathBuf>,
    options: Options,
    screen: Screen,
    message: String,
    pointed: Vec<Pos>,
    is_asked_to_confirm: bool,
    pub exit: Option<Status>,
}

impl<G: Game> App<G> {
    pub fn new(game: G, options: Options, path: Option<PathBuf>) -> Self {
        Self {
            saved: game.clone(),
            game,
            undone: Vec::new(),
            history: Vec::new(),
            path,
            options,
            screen: Screen::default(),
            message: String::new(),
            pointed: Vec::new(),
            is_asked_to_confirm: false,
            exit: None,
        }
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        let keys = format!("arrows move · {} · h hint · u undo · r redo · s save · q quit", G::KEYS);
        self.screen.draw(frame, &self.game.view(&self.pointed), &self.message, &keys);
    }

    /// True if the screen needs drawing again.
    pub fn handle(&mut self, event: &Event) -> bool {
        match *event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return false,
            Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => match key.code {
                KeyCode::Char('c') => self.exit = Some(Status::Interrupted),
                KeyCode::Char('z') => self.press(KeyCode::Char('u')),
                KeyCode::Char('y') => self.press(KeyCode::Char('r')),
                _ => return false,
            },
            Event::Key(key) => self.press(key.code),
            Event::Mouse(mouse) => match (mouse.kind, self.screen.cell_at(mouse.column, mouse.row)) {
                (MouseEventKind::Down(button), Some(at)) => {
                    self.screen.cursor = at;
                    self.press(if button == MouseButton::Left { KeyCode::Enter } else { KeyCode::Char('p') });
                }
                (MouseEventKind::ScrollUp, _) => self.press(KeyCode::Up),
                (MouseEventKind::ScrollDown, _) => self.press(KeyCode::Down),
                _ => return false,
            },
            _ => {}
        }
        true
    }

    fn press(&mut self, key: KeyCode) {
        let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        let may_leave =
            std::mem::take(&mut self.is_asked_to_confirm) || self.path.is_some() || !self.has_unsaved_work();
        let (shape, cursor) = (self.game.shape(), &mut self.screen.cursor);
        match key {
            KeyCode::Up => cursor.row = cursor.row.saturating_sub(1),
            KeyCode::Down => cursor.row = (cursor.row + 1).min(shape.row - 1),
            KeyCode::Left => cursor.col = cursor.col.saturating_sub(1),
            KeyCode::Right => cursor.col = (cursor.col + 1).min(shape.col - 1),
            KeyCode::Home => cursor.col = 0,
            KeyCode::End => cursor.col = shape.col - 1,
            KeyCode::PageUp => cursor.row = 0,
            KeyCode::PageDown => cursor.row = shape.row - 1,
            KeyCode::Char('q') | KeyCode::Esc if may_leave => self.exit = Some(Status::Yes),
            KeyCode::Char('q') | KeyCode::Esc => {
                (self.message, self.is_asked_to_confirm) =
                    ("The game is not saved: s saves it, and q again leaves it.".into(), true);
            }
            KeyCode::Char('s') => {
                self.message = self
                    .save()
                    .map_or_else(|error| format!("{error:#}"), |path| format!("Saved to {}.", path.display()))
            }
            KeyCode::Char('h' | '?') => {
                (self.message, self.pointed) = self.game.hint(&self.options);
                *cursor = self.pointed.first().copied().unwrap_or(*cursor);
            }
            KeyCode::Char(letter @ ('u' | 'r')) => {
                let (from, to) = if letter == 'u' {
                    (&mut self.history, &mut self.undone)
                } else {
                    (&mut self.undone, &mut self.history)
                };
                self.message = if from.is_empty() { "There is nothing to go back to." } else { "" }.into();
                to.extend(from.pop().map(|game| std::mem::replace(&mut self.game, game)));
                self.pointed.clear();
            }
            _ => {
                let before = self.game.clone();
                self.message = self.game.act(key, *cursor).err().unwrap_or_default();
                self.pointed.clear();
                if self.game != before {
                    self.history.push(before);
                    self.undone.clear();
                }
            }
        }
    }

    fn has_unsaved_work(&self) -> bool {
        self.game != self.saved && !self.game.is_over()
    }

    /// With no file named, it takes a name that no other saved game has.
    fn save(&mut self) -> Result<PathBuf> {
        let unused =
            || (1..).map(|number| PathBuf::from(format!("triline-game-{number}.json"))).find(|path| !path.exists());
        let path = self.path.clone().or_else(unused).unwrap_or_default();
        Output::open(Some(&path), &Progress::new(self.options.control.clone()))?
            .whole(|out| Ok(self.game.save(out)?))?;
        (self.saved, self.path) = (self.game.clone(), Some(path.clone()));
        Ok(path)
    }

    /// Saves if a file was named, or if work would be lost that the player did not choose to leave.
    pub fn save_on_leaving(&mut self) -> Result<Option<PathBuf>> {
        let is_wanted = self.path.is_some() || (self.has_unsaved_work() && self.exit != Some(Status::Yes));
        is_wanted.then(|| self.save()).transpose()
    }
}
