//! The commands. Each one's own flags are in its file.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::args::Flags;
use crate::{no3, puzzle};

/// Two "no three in a row" problems: the 3-In-A-Row puzzle and no-three-in-line
#[derive(Parser)]
#[command(
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  triline puzzle solve puzzle.txt
  triline no3 play --size 6

Each command has more options and examples, as in `triline puzzle solve --help`.
Exit status: 0 yes, 1 no, 2 bad usage or input, 3 out of time or memory budget, 130 interrupted."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Subcommand)]
pub enum Command {
    /// The 3-In-A-Row puzzle, also known as Binairo, Takuzu, Unruly and Tango
    #[command(subcommand, after_help = "Example:\n  triline puzzle solve puzzle.txt")]
    Puzzle(puzzle::Command),
    /// No-three-in-line: the placement game, and the search problem behind it
    #[command(subcommand, after_help = "Example:\n  triline no3 solve --size 20 --lines any")]
    No3(no3::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(triline completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  triline man --dir ~/.local/share/man/man1")]
    Man {
        /// Write a page for every command into this folder instead
        #[arg(long)]
        dir: Option<PathBuf>,
    },
}
