//! What `--to` and `-o` ask for: a text format or a picture.

use std::io::IsTerminal;
use std::str::FromStr;

use anyhow::{Result, ensure};
use clap::Args;
use triline_io::picture::Kind;
use triline_io::puzzle::Format;

use crate::args::one_of;
use crate::picture::Destination;
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Text(Format),
    Picture(Kind),
}

impl FromStr for Target {
    type Err = triline_core::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::Picture).or_else(|_| text.parse().map(Self::Text))
    }
}

#[derive(Args)]
pub struct Sending {
    /// The output's format
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = one_of::<Target>(Format::ALL.iter().map(|format| format.name()).chain(Kind::ALL.iter().map(|kind| kind.name()))))]
    to: Option<Target>,
    #[command(flatten)]
    pub destination: Destination,
}

impl Sending {
    /// `None` asks for the command's usual output.
    pub fn target(&self, settings: &Settings) -> Result<Option<Target>> {
        let named = self.destination.kind().map(Target::Picture);
        ensure!(
            named.is_none() || self.to.is_none() || named == self.to,
            "--to and the extension of -o ask for different formats"
        );
        let target = self.to.or(named);
        let is_binary = matches!(target, Some(Target::Picture(Kind::Png | Kind::Gif | Kind::Pdf)));
        ensure!(
            !is_binary || self.destination.output.is_some() || !std::io::stdout().is_terminal(),
            "this format is not text: name a file with -o"
        );
        let is_json = matches!(target, None | Some(Target::Text(Format::Json)));
        ensure!(is_json || !settings.json, "--json cannot be combined with another output format");
        Ok(target)
    }
}

/// What goes before result `number`, counted from 1.
pub fn separator(format: Format, number: u64) -> Result<&'static str> {
    ensure!(number == 1 || format.separator().is_some(), "a `{format}` file holds one puzzle, and this is a second");
    Ok(format.separator().filter(|_| number > 1).unwrap_or_default())
}
