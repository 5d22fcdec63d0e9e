//! What new puzzles are to be like.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use triline_core::Error;
use triline_core::puzzle::{Level, Puzzle, Technique};
use triline_io::puzzle::read_mask;
use triline_jobs::puzzle::{Batch, BatchError, Count};
use triline_solver::puzzle::{GenerateError, Recipe};
use triline_solver::{Options, Symmetry};

use crate::args::names;
use crate::input;
use crate::settings::Settings;

#[derive(Args)]
pub struct RecipeFlags {
    /// The level of a new puzzle, as `grade` gives it; `generate` takes a list [default: medium]
    #[arg(long, value_parser = names!(Level), ignore_case = true, value_delimiter = ',')]
    pub level: Vec<Level>,
    /// Give a new puzzle `=` and `x` signs as well as clues, as in Tango
    #[arg(long)]
    signs: bool,
    /// Make it like a published Tango: few givens and signs, in one symmetric pattern
    #[arg(long)]
    tidy: bool,
    /// The number of givens, such as 8 or 6-10. It implies --tidy, so add --sign-count 0 for no signs [default: 4-12 at 6x6]
    #[arg(long, value_name = "RANGE")]
    givens: Option<Count>,
    /// The number of signs in a tidy puzzle [default: 4-10 at 6x6]
    #[arg(long, value_name = "RANGE")]
    sign_count: Option<Count>,
    /// The pattern of a new puzzle's clues
    #[arg(long, value_parser = names!(Symmetry), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
    /// Put the givens on just these cells: rows of `#` for a given and `.` for none. It gives the size, and any level
    /// will do unless one is named
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// A technique that it cannot be solved without, and the hardest that it needs. It gives the level
    #[arg(long, value_name = "TECHNIQUE", value_parser = names!(Technique), ignore_case = true)]
    needs: Option<Technique>,
    /// Its score, as `grade --json` gives it, such as 2400-2500. Easy is from 1000, and expert up to 4999
    #[arg(long, value_name = "RANGE")]
    score: Option<Count>,
}

impl RecipeFlags {
    /// The batch that the flags ask for, with one puzzle of each size and level.
    pub fn batch(&self, settings: &Settings, draft: Option<Puzzle>) -> Result<Batch> {
        let mut batch = Batch::new(Recipe::of_size(0, 0));
        batch.recipe.draft = draft;
        batch.recipe.mask = self.mask.as_ref().map(|path| input::read(path, settings, read_mask)).transpose()?;
        let sizes = settings.sizes.iter().filter(|_| batch.recipe.own_size().is_none() || settings.has_size_flag);
        batch.sizes = sizes.map(|size| (size.width, size.height)).collect();
        batch.levels.clone_from(&self.level);
        batch.odd = settings.odd;
        batch.recipe.unique_lines = settings.unique_lines == Some(true);
        batch.recipe.signs = self.signs;
        batch.recipe.tidy = self.tidy;
        batch.recipe.givens = self.givens.map(Count::ends);
        batch.recipe.sign_count = self.sign_count.map(Count::ends);
        batch.recipe.symmetry = self.symmetry;
        batch.recipe.needs = self.needs;
        batch.recipe.score = self.score.map(Count::ends);
        ensure!(
            settings.unique_lines != Some(false) || !batch.recipe.has_unique_lines(),
            "the technique `duplicate` is only for unique lines"
        );
        batch.check().map_err(|error| self.with_suggestion(settings, error))?;
        if batch.recipe.has_unasked_signs() {
            settings
                .progress
                .note("--givens makes tidy puzzles, which have signs too; --sign-count 0 leaves those out.");
        }
        Ok(batch)
    }

    /// Adds advice to an `error` about the size. A size from the config may have been meant for the board of no3.
    pub fn with_suggestion(&self, settings: &Settings, error: BatchError) -> anyhow::Error {
        let is_odd = matches!(error, BatchError::Generate(GenerateError::Size(Error::OddSide(..))));
        let suggestion = if is_odd { "pass --size, or --odd if that is meant" } else { "pass --size" };
        match (&error, settings.size_config.as_deref().filter(|_| self.mask.is_none()).map(Path::display)) {
            (BatchError::Generate(GenerateError::Size(_)), Some(config)) => {
                anyhow!("{config}: its `size` does not suit a puzzle: {error}; {suggestion}")
            }
            (BatchError::Incomplete(_), Some(config)) => {
                anyhow!("{error}. The size comes from {config}, and --size beats it")
            }
            (BatchError::Generate(GenerateError::UnsolvableDraft), _) => {
                anyhow!("{error}; `triline puzzle check --explain` says which clue to change")
            }
            _ if is_odd => anyhow!("{error}; if that is meant, pass --odd"),
            _ => error.into(),
        }
    }
}

/// The options, with a new seed unless one is named.
pub fn seeded(settings: &Settings) -> Result<Options> {
    let mut options = settings.options()?;
    if !settings.has_seed {
        options.seed = RandomState::new().hash_one(()) >> 32;
    }
    Ok(options)
}
