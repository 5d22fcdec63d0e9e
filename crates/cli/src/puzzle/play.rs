use std::io::IsTerminal;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use triline_core::puzzle::Game;
use triline_io::puzzle::SavedGame;
use triline_solver::puzzle::Generator;

use super::recipe_flags::{RecipeFlags, seeded};
use super::source::Input;
use crate::report::Status;
use crate::settings::Settings;
use crate::tui::{self, Saving};

/// Play a puzzle in the terminal: the first in the file or, with none, a new one
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle play puzzle.txt --save game.json
  triline puzzle play --resume game.json
  triline puzzle play --size 8 --level hard")]
pub struct Play {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    recipe_flags: RecipeFlags,
    #[command(flatten)]
    saving: Saving,
}

impl Play {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        tui::check_terminal()?;
        anyhow::ensure!(
            self.saving.resume.is_none() || self.input.files.is_empty(),
            "--resume brings its own puzzle, so name no other"
        );
        let mut game = self.saving.load(settings, SavedGame::read)?.map(Game::try_from).transpose()?;
        if game.is_none() && self.input.files.is_empty() && std::io::stdin().is_terminal() {
            let (batch, _shown) = (self.recipe_flags.batch(settings, None)?, settings.progress.show(""));
            anyhow::ensure!(batch.total() == 1, "a game has one size and one level");
            game = Some(Game::new(batch.first(&mut Generator::new(seeded(settings)?))?.puzzle));
        } else if game.is_none() {
            game = self.input.source(settings)?.next().transpose()?.map(|item| {
                let position = item.position.map_or_else(|| item.puzzle.clues().clone(), |position| *position);
                Game::at(item.puzzle, &position)
            });
        }
        let Some(game) = game else { return Ok(Status::Unknown) };
        let (game, status) = tui::play(settings, game, &self.saving)?;
        if settings.json {
            let status = if game.is_won() { "solved" } else { "unfinished" };
            crate::output::print_line(
                settings,
                json!({ "status": status, "position": game.position().row_strings() }),
            )?;
        }
        Ok(status)
    }
}
