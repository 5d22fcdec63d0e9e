//! What new puzzles are to be like.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, anyhow};
use clap::Args;
use triline_core::Error;
use triline_core::puzzle::Level;
use triline_jobs::puzzle::Order;
use triline_solver::{Options, Symmetry};

use crate::args::{Count, names};
use crate::settings::Settings;

#[derive(Args)]
pub struct Wishes {
    /// The level of a new puzzle, as `grade` gives it; `generate` takes a list
    #[arg(long, value_parser = names!(Level), ignore_case = true, default_value = "medium", value_delimiter = ',')]
    pub level: Vec<Level>,
    /// Give a new puzzle `=` and `x` signs as well as clues, as in Tango
    #[arg(long)]
    signs: bool,
    /// Make it like a published Tango: few givens and signs, in one symmetric pattern
    #[arg(long)]
    tidy: bool,
    /// The number of givens in a tidy puzzle, such as 8 or 6-10 [default: 4-12 at 6x6]
    #[arg(long, value_name = "RANGE")]
    givens: Option<Count>,
    /// The number of signs in a tidy puzzle [default: 4-10 at 6x6]
    #[arg(long, value_name = "RANGE")]
    sign_count: Option<Count>,
    /// The pattern of a new puzzle's clues
    #[arg(long, value_parser = names!(Symmetry), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
}

impl Wishes {
    /// One puzzle of each size and level.
    pub fn order(&self, settings: &Settings) -> Result<Order> {
        let mut order = Order::new(0, 0, Level::Medium);
        order.sizes = settings.sizes.iter().map(|size| (size.width, size.height)).collect();
        order.levels.clone_from(&self.level);
        order.odd = settings.odd;
        order.unique_lines = settings.unique_lines == Some(true);
        order.signs = self.signs;
        order.tidy = self.tidy;
        order.givens = self.givens.map(Count::ends);
        order.sign_count = self.sign_count.map(Count::ends);
        order.symmetry = self.symmetry;
        check_sizes(&order, "pass --odd").map(|()| order)
    }
}

pub fn check_sizes(order: &Order, remedy: &str) -> Result<()> {
    order.check_sizes().map_err(|error| match error {
        Error::OddSide(..) => anyhow!("{error}; if that is meant, {remedy}"),
        error => error.into(),
    })
}

/// The options, with a new seed unless one is named.
pub fn seeded(settings: &Settings) -> Result<Options> {
    let mut options = settings.options()?;
    if !settings.has_seed {
        options.seed = RandomState::new().hash_one(()) >> 32;
    }
    Ok(options)
}
