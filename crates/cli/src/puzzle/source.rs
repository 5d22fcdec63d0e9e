//! The puzzles in the files named, one after another, until an interrupt.

use std::io::{Cursor, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use triline_core::puzzle::{Grid, Puzzle, Symbols};
use triline_io::puzzle::{Format, Marks, ReadOptions, is_id};
use triline_jobs::puzzle::Puzzles;

use crate::args::one_of;
use crate::input::{self, ReadingReport, Stream};
use crate::progress::ProgressGuard;
use crate::report;
use crate::settings::Settings;

/// What messages call a puzzle that is an argument.
const ARGUMENT: &str = "<argument>";

#[derive(Args)]
pub struct Input {
    /// Files of puzzles, screenshots (PNG, JPEG or WebP), or IDs as `--to id` and Unruly write them [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The input's format, where it cannot be told
    #[arg(long, ignore_case = true, value_parser = one_of::<Format>(Format::ALL.iter().filter(|format| format.is_read()).map(|format| format.name())))]
    format: Option<Format>,
    /// The three characters for white, blue and empty, such as 012
    #[arg(long, allow_hyphen_values = true)]
    pub marks: Option<Marks>,
}

/// A puzzle, and where it came from.
pub struct Item<'a> {
    pub puzzle: Puzzle,
    /// The puzzle's place among all the puzzles, from 1.
    pub number: u64,
    pub path: &'a Path,
    /// The line where the puzzle starts. A screenshot has none, but may have a `position` with the player's moves.
    pub line: Option<usize>,
    pub position: Option<Box<Grid>>,
    /// The symbols to answer in.
    pub symbols: Symbols,
}

impl Item<'_> {
    pub fn place(&self) -> String {
        self.line.map_or_else(|| input::name(self.path), |line| format!("{}:{line}", input::name(self.path)))
    }

    /// The heading for a picture of this puzzle.
    pub fn title(&self) -> String {
        let file = self
            .path
            .file_name()
            .filter(|&name| name != crate::files::STDIN && name != ARGUMENT)
            .map(|name| name.to_string_lossy());
        let name = file.unwrap_or("3-In-A-Row".into());
        let fallback = || if self.number == 1 { name.to_string() } else { format!("{name}, puzzle {}", self.number) };
        self.puzzle.title().map_or_else(fallback, Into::into)
    }
}

pub struct Source<'a> {
    settings: &'a Settings,
    options: ReadOptions,
    waiting: std::vec::IntoIter<&'a Path>,
    open: Option<(&'a Path, Puzzles<Stream>)>,
    account: ReadingReport,
    count: u64,
    is_typed: bool,
    is_for_hints: bool,
}

impl Input {
    pub fn of(files: Vec<PathBuf>) -> Self {
        Self { files, format: None, marks: None }
    }

    /// The arguments that name this input, for a command that repeats the work.
    pub fn arguments(&self) -> Vec<String> {
        let format = self.format.map(|format| format!("--format={format}"));
        let marks = self.marks.map(|marks| format!("--marks={}", String::from_iter(marks.characters())));
        self.files.iter().map(|file| file.display().to_string()).chain(format).chain(marks).collect()
    }

    pub fn options(&self, settings: &Settings) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.format, options.marks, options.odd) = (self.format, self.marks, settings.odd);
        options
    }

    pub fn source<'a>(&'a self, settings: &'a Settings) -> Result<Source<'a>> {
        let stdin = Path::new(crate::files::STDIN);
        let paths: Vec<&Path> =
            if self.files.is_empty() { vec![stdin] } else { self.files.iter().map(PathBuf::as_path).collect() };
        paths.iter().try_for_each(|path| settings.files.add_input(path))?;
        let is_typed = paths.contains(&stdin) && std::io::stdin().is_terminal();
        if is_typed {
            settings.progress.note("Type or paste a puzzle, then an empty line. Ctrl-D ends the input.");
        }
        Ok(Source {
            settings,
            options: self.options(settings),
            waiting: paths.into_iter(),
            open: None,
            account: ReadingReport::default(),
            count: 0,
            is_typed,
            is_for_hints: false,
        })
    }
}

impl<'a> Source<'a> {
    pub fn allowing_odd_sides(mut self) -> Self {
        self.options.odd = true;
        self
    }

    /// See [`Puzzles::open_for_hints`].
    pub fn for_hints(self) -> Self {
        Self { is_for_hints: true, ..self }
    }

    /// The progress line, unless it would be drawn over someone's typing.
    pub fn show_progress(&self) -> Option<ProgressGuard> {
        (!self.is_typed).then(|| self.settings.progress.show("puzzles"))
    }

    /// Whether another puzzle can be read without waiting for input.
    pub fn has_more_at_hand(&self) -> bool {
        self.open.as_ref().is_some_and(|(_, reader)| reader.has_buffered()) || self.waiting.len() > 0
    }

    /// Reads exactly one puzzle. If there is a second, the error says that `purpose` takes only one.
    pub fn only(mut self, purpose: &str) -> Result<Item<'a>> {
        let Some(item) = self.next().transpose()? else { bail!("the input holds no puzzle") };
        match if self.is_typed { None } else { self.next().transpose()? } {
            Some(second) => bail!("{purpose} takes one puzzle, and there is a second at {}", second.place()),
            None => Ok(item),
        }
    }

    #[inline(always)]
    fn read(&mut self) -> Result<Option<Item<'a>>> {
        loop {
            if let Some((path, reader)) = &mut self.open {
                match reader.next() {
                    Some(Ok(mut puzzle)) => {
                        self.account.tell(&self.settings.progress, path, reader.reading());
                        if let Some(unique_lines) = self.settings.unique_lines {
                            puzzle = puzzle.with_unique_lines(unique_lines);
                        }
                        self.count += 1;
                        let symbols = self.settings.symbols(reader.symbols());
                        let (line, position) = (reader.line(), reader.position_shown().cloned().map(Box::new));
                        return Ok(Some(Item { puzzle, number: self.count, path, line, position, symbols }));
                    }
                    Some(Err(error)) => return Err(report::in_file(&input::name(path), error)),
                    None => self.account.tell(&self.settings.progress, path, reader.reading()),
                }
            }
            let Some(path) = self.waiting.next() else { return Ok(None) };
            let (path, stream): (_, Stream) = match path.to_str().filter(|text| is_id(text) && !path.exists()) {
                Some(id) => (Path::new(ARGUMENT), Box::new(Cursor::new(id.to_owned()))),
                None => (path, input::open(path, self.settings)?),
            };
            let open = if self.is_for_hints { Puzzles::open_for_hints } else { Puzzles::open };
            let puzzles = open(stream, self.options, self.settings.shared_options());
            self.open = Some((path, puzzles.map_err(|error| report::in_file(&input::name(path), error))?));
            self.account = ReadingReport::default();
        }
    }
}

impl<'a> Iterator for Source<'a> {
    type Item = Result<Item<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.settings.control().is_interrupted() { None } else { self.read().transpose() }
    }
}
