use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use triline_draw::Kind;
use triline_io::puzzle::Format;
use triline_jobs::book::{BookOptions, Volume, is_lock_path};

use super::target::Target;
use crate::args::one_of;
use crate::extension;
use crate::output::{Output, stoppable};
use crate::report::{Status, in_book, stop_behind};
use crate::settings::Settings;

/// Make a book that a printer accepts, from a file that describes it
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle book book.toml -o book.pdf --cover cover.pdf
  triline puzzle book book.toml --to json")]
pub struct MakeBook {
    /// The book's title, look and sections
    #[arg(value_name = "BOOK.toml")]
    book: PathBuf,
    /// The book, or its puzzles as JSON, a line each
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of::<Target>(["pdf", "json"].into_iter()))]
    to: Option<Target>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write the wrap-around cover that fits these pages
    #[arg(long, value_name = "FILE.pdf")]
    cover: Option<PathBuf>,
}

impl MakeBook {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let to = self.to.or(settings.json.then_some(Target::Text(Format::Json)));
        let is_json = match extension::target(to, self.output.as_deref())? {
            Some(Target::Text(Format::Json)) => true,
            Some(Target::Picture(Kind::Pdf)) if self.output.is_some() => false,
            _ => bail!("name the book's file, as in -o book.pdf, or pass --to json"),
        };
        if let Some(cover) = &self.cover {
            ensure!(
                extension::format_name(cover).is_some_and(|name| name == "pdf"),
                "a cover is a PDF, as in --cover cover.pdf"
            );
        }
        ensure!(
            !self.output.as_deref().is_some_and(is_lock_path),
            "a name that ends in .lock.json is kept for lock files"
        );
        let written = self.write(settings, is_json);
        if let Some(stopped) = written.as_ref().err().and_then(stop_behind) {
            settings.progress.note(&format!("No book was written: {stopped}."));
            return Ok(stopped.into());
        }
        written.map(|()| Status::Yes)
    }

    fn write(&self, settings: &Settings, is_json: bool) -> Result<()> {
        let out = Output::open(self.output.as_deref(), settings)?;
        let cover_out = self.cover.as_deref().map(|path| Output::open(Some(path), settings)).transpose()?;
        let volume = self.make(settings)?;
        volume.sources.iter().try_for_each(|path| settings.files.add_input(path))?;
        let (book, mut cover) = (&volume.book, Vec::new());
        let mut warnings = if is_json && cover_out.is_none() { Vec::new() } else { book.warnings()? };
        // The cover is drawn first, so that a fault in it leaves no book without its cover.
        if cover_out.is_some() {
            book.write_cover(&mut cover)?;
        }
        out.whole(|out| {
            let out = &mut stoppable(out, &settings.untimed_options());
            if is_json { Ok(volume.json().try_for_each(|line| writeln!(out, "{line}"))?) } else { Ok(book.write(out)?) }
        })?;
        cover_out.into_iter().try_for_each(|out| out.whole(|out| Ok(out.write_all(&cover)?)))?;
        let locks = volume.lock_files(!is_json);
        if let [_, (previous, _)] = &locks[..] {
            warnings.push(format!(
                "these puzzles differ from the last build's, whose record is now {}",
                previous.display()
            ));
        }
        for (path, text) in locks {
            match Output::open(Some(&path), settings) {
                Ok(out) => out.whole(|out| Ok(out.write_all(text.as_bytes())?))?,
                // The book's own folder may be read-only, and the book is still good.
                Err(error) => {
                    warnings.push(format!("{error:#}; without it, a later volume cannot exclude this one exactly"))
                }
            }
        }
        volume.notes.iter().for_each(|note| settings.progress.note(note));
        warnings.iter().for_each(|warning| settings.progress.note(&format!("warning: {warning}")));
        Ok(())
    }

    fn make(&self, settings: &Settings) -> Result<Volume> {
        let mut options = BookOptions::default();
        options.solver = settings.options()?;
        options.seed = settings.has_seed_flag.then_some(options.solver.seed);
        (options.unique_lines, options.odd) = (settings.unique_lines, settings.odd);
        let _shown = settings.progress.show("puzzles");
        let count = |made: u64, wanted: u64| {
            if made == 1 {
                settings.progress.expect(0, wanted);
            }
            settings.progress.reach(made);
        };
        Volume::make(&self.book, &options, &count).map_err(in_book)
    }
}
