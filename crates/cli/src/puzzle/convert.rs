use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use triline_draw::Figure;
use triline_io::puzzle::Format;

use super::source::Input;
use super::target::{self, OutputFlags, Target};
use crate::report::Status;
use crate::settings::Settings;
use crate::sink::{Contents, OutputSink};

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
    output_flags: OutputFlags,
}

impl Convert {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let Some(target) = self.output_flags.target(settings)?.or(settings.json.then_some(Target::Text(Format::Json)))
        else {
            bail!("name the format to convert to, as in --to takuzu");
        };
        let (to, format) = (&self.output_flags.destination, target.format().unwrap_or(Format::Json));
        // A file may be converted in its own place only into a form that can be read back.
        if target.format().is_some_and(Format::is_read) {
            settings.files.allow_replacing_inputs();
        }
        let mut source = self.input.source(settings)?;
        OutputSink::fill(settings, to, target.kind(), Contents::Conversion, |sink| {
            while let Some(item) = source.next().transpose()? {
                let figure = || Figure::puzzle(&to.title_or(item.title()), &item.puzzle).with_symbols(item.symbols);
                sink.put(
                    |out, place| target::write(out, &item.puzzle, format, place).with_context(|| item.place()),
                    figure,
                )?;
                if !source.has_more_at_hand() {
                    sink.flush()?;
                }
            }
            ensure!(!settings.control().is_interrupted(), "interrupted");
            Ok(Status::Yes)
        })
    }
}
