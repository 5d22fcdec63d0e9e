use std::io::{IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use triline_core::no3::MAX_LETTERED_SIZE;
use triline_core::no3::{Board, Game, Judgement};
use triline_io::ReadError;
use triline_io::no3::{board_json, read_game};

use super::boards::PendingPicture;
use crate::output::{Output, print_line};
use crate::picture::{AnimationFlags, Destination};
use crate::report::{self, Status};
use crate::settings::Settings;
use crate::tui::Saving;
use crate::{input, tui};

/// Play the placement game, with moves such as `F 4` from standard input
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline no3 play --size 6
  triline no3 play --echo --layout spaced < moves.txt
  triline no3 play --tui --lines any")]
pub struct Play {
    /// Repeat each move after its prompt, as a terminal would show it
    #[arg(long, conflicts_with = "tui")]
    echo: bool,
    /// Play full screen, with keys and mouse
    #[arg(long)]
    tui: bool,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    animation: AnimationFlags,
}

impl Play {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        ensure!(self.tui || !self.saving.is_asked(), "--save and --resume need --tui");
        let saved = self.saving.load(settings, read_game)?;
        let size = saved.as_ref().map_or_else(|| settings.board_size(), |board| Ok(board.size()))?;
        ensure!(
            size <= MAX_LETTERED_SIZE,
            "the game is played at sizes 1 to {MAX_LETTERED_SIZE}, as columns are letters; {size} is too large"
        );
        let mut board = saved.map_or_else(|| settings.empty_board(), Ok)?;
        let mut pending_picture = PendingPicture::prepare(settings, &self.destination, &self.animation)?;
        let status = if self.tui {
            tui::check_terminal()?;
            let (game, status) = tui::play(settings, Game::new(board), &self.saving)?;
            board = game.board().clone();
            Ok(status)
        } else {
            self.converse(settings, &mut board).map(|()| Status::Yes)
        };
        pending_picture
            .as_mut()
            .map(|pending_picture| pending_picture.add(Judgement::from(board.clone()).into()))
            .transpose()?;
        pending_picture.map(|pending_picture| pending_picture.draw(settings)).transpose()?;
        if settings.json {
            print_line(settings, board_json(&board, if board.is_finished() { "finished" } else { "unfinished" }))?;
        }
        status
    }

    fn converse(&self, settings: &Settings, board: &mut Board) -> Result<()> {
        let _span = tracing::info_span!("play", size = board.size()).entered();
        let stdin = input::open(Path::new(crate::files::STDIN), settings)?;
        // Looking for a byte-order mark would hold back a short first line, and a keyboard sends none.
        let moves: Box<dyn Read> =
            if std::io::stdin().is_terminal() { stdin } else { Box::new(triline_io::decode(stdin)) };
        let mut out: Box<dyn Write> =
            if settings.json { Box::new(std::io::sink()) } else { Box::new(Output::open(None, settings)?) };
        triline_io::no3::play(board, moves, &mut out, settings.layout(true), self.echo).map_err(|error| match error {
            ReadError::Io(error) => error.into(),
            error => report::in_file("<stdin>", error),
        })
    }
}
