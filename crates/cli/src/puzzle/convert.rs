use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use triline_io::picture::Figure;
use triline_io::puzzle::Format;

use super::source::Input;
use super::target::{self, Sending, Target};
use crate::outbox::{Contents, Outbox};
use crate::report::Status;
use crate::settings::Settings;

/// Write the same puzzles in another format
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle convert sheet.csv --to unruly
  triline puzzle convert puzzle.txt --to dimacs | cadical")]
pub struct Convert {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    sending: Sending,
}

impl Convert {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        settings.files.allow_replacing_inputs();
        let Some(target) = self.sending.target(settings)?.or(settings.json.then_some(Target::Text(Format::Json)))
        else {
            bail!("name the format to convert to, as in --to takuzu");
        };
        let (to, format) = (&self.sending.destination, target.format().unwrap_or(Format::Json));
        let mut source = self.input.source(settings)?;
        Outbox::fill(settings, to, target.kind(), Contents::Conversion, |outbox| {
            while let Some(item) = source.next().transpose()? {
                let figure = || Figure::puzzle(&to.title_or(item.title()), &item.puzzle).with_symbols(item.symbols);
                outbox.put(
                    |out, place| target::write(out, &item.puzzle, format, place).with_context(|| item.place()),
                    figure,
                )?;
                if !source.has_more_at_hand() {
                    outbox.flush()?;
                }
            }
            ensure!(!settings.control().is_interrupted(), "interrupted");
            Ok(Status::Yes)
        })
    }
}
