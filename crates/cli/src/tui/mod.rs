//! The two full-screen games. They share a cursor, undo, saving and a scrolling grid; [`Game`] is what differs.

mod app;
mod no3;
mod puzzle;
mod screen;
#[cfg(test)]
mod tests;

use std::io::{IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, KeyCode};
use ratatui::crossterm::{cursor, execute};
use ratatui::text::Span;
use triline_core::Pos;
use triline_io::ReadError;
use triline_solver::Options;

use self::app::App;
use crate::input::{self, Stream};
use crate::report::Status;
use crate::settings::Settings;

/// How long a hint may take, unless `--timeout` says otherwise.
const HINT_TIME: Duration = Duration::from_secs(3);

#[derive(Args)]
pub struct Saving {
    /// Save the full-screen game here, with the key `s` and on leaving
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and save it there again
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
}

impl Saving {
    pub fn is_asked(&self) -> bool {
        self.path().is_some()
    }

    pub fn load<G>(&self, settings: &Settings, read: impl FnOnce(Stream) -> Result<G, ReadError>) -> Result<Option<G>> {
        self.resume.as_deref().map(|path| input::read(path, settings.control(), read)).transpose()
    }

    fn path(&self) -> Option<&Path> {
        self.save.as_deref().or(self.resume.as_deref())
    }
}

/// What to show of a game. Cells are three characters wide.
pub struct View {
    pub title: String,
    pub column_names: Vec<String>,
    pub row_names: Vec<String>,
    /// In reading order.
    pub cells: Vec<Span<'static>>,
    /// The first cell of each sign, whether it runs across, and its symbol.
    pub signs: Vec<(Pos, bool, char)>,
    /// What is counted, and its count in each row and in each column.
    pub counts: Vec<(char, [Vec<usize>; 2])>,
    pub status: String,
}

pub trait Game: Clone + PartialEq {
    /// The keys that [`Game::act`] takes, for the help line.
    const KEYS: &'static str;

    /// The number of rows and of columns.
    fn shape(&self) -> Pos;

    /// `pointed` are the cells of the last hint.
    fn view(&self, pointed: &[Pos]) -> View;

    /// A key, with the cursor at `at`. A left click is Enter, and a right click `p`. An error says why not.
    fn act(&mut self, key: KeyCode, at: Pos) -> Result<(), String>;

    /// Advice, and the cells that it is about.
    fn hint(&self, options: &Options) -> (String, Vec<Pos>);

    fn is_over(&self) -> bool;

    fn save(&self, out: &mut dyn Write) -> std::io::Result<()>;
}

pub fn check_terminal() -> Result<()> {
    ensure!(stdout().is_terminal(), "the full-screen game needs a terminal on standard output");
    Ok(())
}

/// Puts the terminal back when it is dropped, however that comes about.
struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        // The terminal may be gone, and then there is nothing to put back.
        let _ = execute!(stdout(), DisableMouseCapture, cursor::Show);
        let _ = ratatui::try_restore();
    }
}

/// Plays until the player leaves, and returns the game as it then stands.
pub fn play<G: Game>(settings: &Settings, game: G, saving: &Saving) -> Result<(G, Status)> {
    let mut options = settings.options()?;
    options.timeout = options.timeout.or(Some(HINT_TIME));
    let mut app = App::new(game, options, saving.path().map(Path::to_owned));
    let played = (|| -> Result<()> {
        let _restorer = Restorer;
        // This also installs a panic hook that leaves the full screen before the message is printed.
        let mut terminal = ratatui::try_init()?;
        execute!(stdout(), EnableMouseCapture)?;
        while app.exit.is_none() && !settings.control().is_interrupted() {
            terminal.draw(|frame| app.draw(frame))?;
            let mut has_changed = false;
            while !has_changed && !settings.control().is_interrupted() {
                has_changed = event::poll(Duration::from_millis(100))? && app.handle(&event::read()?);
            }
        }
        Ok(())
    })();
    if let Some(path) = app.save_on_leaving()? {
        settings.progress.note(&format!("Saved. Go on with --resume {}", path.display()));
    }
    played.map(|()| (app.game, app.exit.unwrap_or(Status::Interrupted)))
}
