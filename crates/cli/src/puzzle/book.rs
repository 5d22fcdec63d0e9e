use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde_json::json;
use triline_core::puzzle::{Grid, Level, Puzzle};
use triline_io::picture::{Book, Kind, Section};
use triline_io::puzzle::{Format, puzzle_json};
use triline_jobs::puzzle::{Order, Press, grade};
use triline_solver::puzzle::Solver;

use super::book_file::{BookFile, SectionFile};
use super::source::Input;
use super::target::Target;
use super::wishes::check_sizes;
use crate::args::one_of;
use crate::extension;
use crate::output::{Output, stoppable};
use crate::report::{Status, stop_behind};
use crate::settings::Settings;

/// More than the thickest book has room for.
const MOST_PUZZLES: u64 = 10_000;

/// Make a book that a printer accepts, from a file that describes it
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle book book.toml -o book.pdf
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
}

/// What the sections share while they are filled.
struct Filling<'a> {
    settings: &'a Settings,
    /// Files are named from the book's own folder.
    folder: &'a Path,
    press: Press,
}

impl MakeBook {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let to = self.to.or(settings.json.then_some(Target::Text(Format::Json)));
        let is_json = match extension::target(to, self.output.as_deref())? {
            Some(Target::Text(Format::Json)) => true,
            Some(Target::Picture(Kind::Pdf)) if self.output.is_some() => false,
            _ => bail!("name the book's file, as in -o book.pdf, or pass --to json"),
        };
        let (file, out) = (BookFile::read(&self.book)?, Output::open(self.output.as_deref(), settings)?);
        let wanted = file.section.iter().fold(0_u64, |sum, section| sum.saturating_add(section.count.unwrap_or(0)));
        ensure!(wanted <= MOST_PUZZLES, "a book holds at most {MOST_PUZZLES} puzzles");
        let mut options = settings.options()?;
        options.seed = if settings.has_seed_flag { options.seed } else { file.seed.unwrap_or(options.seed) };
        let folder = self.book.parent().unwrap_or(Path::new(""));
        settings.progress.expect(0, wanted);
        let shown = settings.progress.show("puzzles");
        let made = Filling { settings, folder, press: Press::new(options) }.make(&file);
        drop(shown);
        let written = made.with_context(|| self.book.display().to_string()).and_then(|book| {
            out.whole(|out| {
                let out = &mut stoppable(out, &settings.untimed_options());
                if is_json { write_json(out, &book, Solver::new(settings.options()?)) } else { Ok(book.write(out)?) }
            })
        });
        if let Some(stopped) = written.as_ref().err().and_then(stop_behind) {
            settings.progress.note(&format!("No book was written: {stopped}."));
            return Ok(stopped.into());
        }
        written?;
        Ok(Status::Yes)
    }
}

impl Filling<'_> {
    fn make(mut self, file: &BookFile) -> Result<Book> {
        let mut book = Book::new(&file.title);
        book.subtitle.clone_from(&file.subtitle);
        book.author.clone_from(&file.author);
        book.trim = file.trim.map_or(book.trim, |trim| trim.0);
        book.symbols = file.symbols.map_or(book.symbols, |symbols| symbols.0.0);
        book.large_print = file.large_print;
        let read_font = |path: &PathBuf| {
            std::fs::read(self.folder.join(path)).with_context(|| format!("cannot read the font {}", path.display()))
        };
        book.font = file.font.as_ref().map(read_font).transpose()?;

        // The puzzles from files come first, so that new ones can keep clear of them.
        let in_section = |index: usize| move || format!("section {}", index + 1);
        for (index, section) in file.section.iter().enumerate() {
            let mut filled = Section::new(&title(section, index), self.read(section).with_context(in_section(index))?);
            filled.per_page = section.per_page.or(file.per_page);
            book.sections.push(filled);
        }
        for (index, section) in file.section.iter().enumerate().filter(|(_, section)| section.files.is_empty()) {
            let made = order(section).and_then(|order| self.generate(&order));
            book.sections[index].puzzles = made.with_context(in_section(index))?;
        }
        book.example = self.press.example()?;
        Ok(book)
    }

    fn read(&mut self, section: &SectionFile) -> Result<Vec<(Puzzle, Grid)>> {
        let mut puzzles = Vec::new();
        for path in &section.files {
            let input = Input::of(vec![self.folder.join(path)]);
            for item in input.source(self.settings).allowing_odd_sides(section.odd) {
                let item = item?;
                let puzzle =
                    item.puzzle.clone().with_unique_lines(section.unique_lines.unwrap_or(item.puzzle.unique_lines()));
                let solution = self.press.admit(&puzzle).with_context(|| item.place())?;
                ensure!((puzzles.len() as u64) < MOST_PUZZLES, "a book holds at most {MOST_PUZZLES} puzzles");
                puzzles.push((puzzle, solution));
            }
        }
        Ok(puzzles)
    }

    fn generate(&mut self, order: &Order) -> Result<Vec<(Puzzle, Grid)>> {
        let mut puzzles = Vec::new();
        self.press.make(order, |made| {
            self.settings.progress.reach(made.number);
            puzzles.extend(made.solution.map(|solution| (made.puzzle, solution)));
            anyhow::Ok(())
        })?;
        Ok(puzzles)
    }
}

fn order(section: &SectionFile) -> Result<Order> {
    let size = section.size.context("it has no size")?.0;
    let mut order = Order::new(size.width, size.height, section.level.map_or(Level::Medium, |level| level.0));
    order.count = section.count;
    order.distinct = true;
    order.odd = section.odd;
    order.unique_lines = section.unique_lines == Some(true);
    order.signs = section.signs;
    order.tidy = section.tidy.unwrap_or(section.signs);
    order.givens = section.givens.map(|count| count.0.ends());
    order.sign_count = section.sign_count.map(|count| count.0.ends());
    order.symmetry = section.symmetry.map(|symmetry| symmetry.0).unwrap_or_default();
    check_sizes(&order, "set `odd = true`").map(|()| order)
}

fn title(section: &SectionFile, index: usize) -> String {
    let described = section.size.map(|size| {
        format!("{} × {}, {}", size.0.width, size.0.height, section.level.map_or(Level::Medium, |level| level.0))
    });
    section.title.clone().or(described).unwrap_or(format!("Part {}", index + 1))
}

fn write_json(out: &mut dyn Write, book: &Book, mut solver: Solver) -> Result<()> {
    let puzzles = book.sections.iter().flat_map(|section| section.puzzles.iter().map(move |entry| (section, entry)));
    for (number, (section, (puzzle, solution))) in (1..).zip(puzzles) {
        let level = grade(&mut solver, puzzle)?.level.map(Level::name);
        let details =
            json!({ "number": number, "section": section.title, "level": level, "solution": solution.row_strings() });
        writeln!(out, "{}", puzzle_json(puzzle, details))?;
    }
    Ok(())
}
