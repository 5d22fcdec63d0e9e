use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde_json::json;
use triline_core::puzzle::{Grid, Symbols, Verdict};
use triline_draw::{Book, Figure, Kind};
use triline_io::puzzle::{Format, puzzle_json};
use triline_jobs::book::{is_lock_path, lock_path, locked_puzzles};
use triline_jobs::puzzle::Batch;
use triline_solver::puzzle::{Generated, Generator};
use triline_solver::{Options, Stopped};

use super::recipe_flags::{RecipeFlags, seeded};
use super::source::Input;
use super::target::{self, OutputFlags, Target};
use crate::args::one_of;
use crate::picture;
use crate::report::{Status, in_book, stop_behind};
use crate::settings::Settings;
use crate::sink::{Contents, OutputSink};

/// Make new puzzles, each with one solution and exactly the level asked for
#[derive(Args)]
#[command(after_help = "\
Examples:
  triline puzzle generate --size 10 --level hard
  triline puzzle generate --size 6 --tidy --level easy --count 12 --seed 1 -o booklet.pdf
  triline puzzle generate --mask heart.txt --signs
  triline puzzle generate --from draft.txt --level hard --symmetry half-turn
  triline puzzle generate --size 8 --needs last-cell --count 20 --sort --distinct --exclude old.txt
  triline puzzle generate --size 6,8 --level easy,hard --verdict none -o 'case-{\x1b[0mn}.txt'")]
pub struct Generate {
    #[command(flatten)]
    recipe_flags: RecipeFlags,
    /// Finish this puzzle, keeping its clues, signs and rules. It gives the size, and any level will do unless one is named
    #[arg(long, value_name = "DRAFT")]
    from: Option<PathBuf>,
    /// How many to make, of each size and level
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// No two share a solution, even turned, mirrored or with the colours swapped
    #[arg(long)]
    distinct: bool,
    /// None shares a solution in that way with a puzzle in these files. Among themselves they may, without --distinct
    #[arg(long, value_name = "FILE", num_args = 1..)]
    exclude: Vec<PathBuf>,
    /// Put them in order of rising score
    #[arg(long)]
    sort: bool,
    /// For tests: `none` adds a wrong clue that breaks no rule on sight, and `multiple` drops one that is needed
    #[arg(long, ignore_case = true, default_value = "unique", value_parser = one_of::<Verdict>(["unique", "none", "multiple"].into_iter()))]
    verdict: Verdict,
    /// In JSON, also give each puzzle's level, score, solution and seed
    #[arg(long)]
    details: bool,
    #[command(flatten)]
    output_flags: OutputFlags,
}

impl Generate {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let read = |path: &PathBuf| anyhow::Ok(Input::of(vec![path.clone()]).source(settings)?.only("--from")?.puzzle);
        let draft = self.from.as_ref().map(read).transpose()?;
        let (mut batch, options, to) =
            (self.recipe_flags.batch(settings, draft)?, seeded(settings)?, &self.output_flags.destination);
        batch.count = Some(self.count);
        batch.recipe.distinct = self.distinct;
        batch.recipe.verdict = self.verdict;
        batch.sorted = self.sort;
        if let Some(book) = self.exclude.iter().find(|path| path.extension().is_some_and(|kind| kind == "toml")) {
            let (name, lock) = (book.display(), lock_path(book));
            bail!("{name} describes a book; exclude {}, where building it records its puzzles", lock.display());
        }
        let usual = match (settings.json || self.details, batch.recipe.has_signs() || batch.recipe.has_unique_lines()) {
            (true, _) => Format::Json,
            (_, true) => Format::Tango,
            _ => Format::Assignment,
        };
        let target = self.output_flags.target(settings)?.unwrap_or(Target::Text(usual));
        ensure!(!self.details || target == Target::Text(Format::Json), "--details goes only with JSON");
        let format = target.format().unwrap_or(Format::Json);
        if batch.recipe.has_unique_lines() && !format.holds_unique_lines() {
            ensure!(
                self.output_flags.to.is_some(),
                "the format `{format}` cannot hold the rule of unique lines; name a .txt or .json file, or pass --to {format} for the rows without their rule"
            );
            settings.progress.note(&format!(
                "The format `{format}` does not record that lines are unique: pass --unique-lines when you solve these."
            ));
        }
        let total = usize::try_from(batch.total()).unwrap_or(usize::MAX);
        match target {
            _ if to.is_numbered() => {}
            Target::Text(format) => drop(target::separator(format, batch.total())?),
            // A booklet has a page for every few puzzles, and so no limit on their cells.
            Target::Picture(Kind::Pdf) if self.verdict == Verdict::Unique && !to.no_caption => {
                return picture::check_size(total, 0).and_then(|()| self.booklet(settings, &batch, options));
            }
            Target::Picture(_) => {
                let cells: usize = batch.sizes().iter().map(|(width, height)| width * height).sum();
                picture::check_size(total, cells / batch.sizes().len())?;
            }
        }
        let (seed, symbols) = (options.seed, settings.symbols(Symbols::Colours));
        OutputSink::fill(settings, to, target.kind(), Contents::Findings, |sink| {
            let stopped = self.make(settings, &batch, options, |made| {
                let title = || format!("{}, no. {}", self.title(&made), made.number);
                let figure = || Figure::puzzle(&title(), &made.puzzle).with_symbols(symbols);
                sink.put(|out, place| self.write(out, &made, seed, format, place), figure)?;
                sink.flush()
            })?;
            // If no puzzle was generated, an existing file is left as it was.
            if stopped == Some(Stopped::Timeout) && sink.is_stream() && (sink.count > 0 || to.output.is_none()) {
                let unknown = if format == Format::Json { r#"{"status":"unknown"}"# } else { "unknown" };
                let text =
                    |out: &mut dyn Write, place| Ok(writeln!(out, "{}{unknown}", target::separator(format, place)?)?);
                sink.put(text, || unreachable!("a stream is text"))?;
            } else if let Some(stopped) = stopped {
                sink.end_with(stopped)?;
            }
            Ok(stopped.map_or(Status::Yes, Status::from))
        })
    }

    fn write(&self, out: &mut dyn Write, made: &Generated, seed: u64, format: Format, place: u64) -> Result<()> {
        if self.details {
            let level = (self.verdict == Verdict::Unique).then_some(made.level.name());
            let solution = made.solution.as_ref().map(Grid::row_strings);
            let (verdict, score) = (self.verdict.name(), made.difficulty.map(|difficulty| difficulty.score));
            let details =
                json!({ "verdict": verdict, "level": level, "solution": solution, "seed": seed, "score": score });
            return Ok(writeln!(out, "{}", puzzle_json(&made.puzzle, details))?);
        }
        let unique_lines = made.puzzle.unique_lines() && format.holds_unique_lines();
        target::write(out, &made.puzzle.clone().with_unique_lines(unique_lines), format, place)
    }

    fn title(&self, made: &Generated) -> String {
        let clues = made.puzzle.clues();
        self.output_flags.destination.title_or(format!(
            "3-In-A-Row: {} × {}, {}",
            clues.width(),
            clues.height(),
            made.level
        ))
    }

    fn booklet(&self, settings: &Settings, batch: &Batch, options: Options) -> Result<Status> {
        let to = &self.output_flags.destination;
        let (out, mut all) = (to.open(settings)?, Vec::new());
        let ended = self.make(settings, batch, options, |made| {
            all.push(made);
            Ok(())
        });
        if let Some(first) = all.first() {
            let title = if all.iter().all(|made| self.title(made) == self.title(first)) {
                self.title(first)
            } else {
                to.title_or("3-In-A-Row".into())
            };
            let puzzles = all.into_iter().filter_map(|made| Some((made.puzzle, made.solution?))).collect();
            let mut booklet = Book::booklet(&title, puzzles, to.paper);
            booklet.symbols = settings.symbols(Symbols::Colours);
            out.whole(|out| Ok(booklet.write(out)?))?;
        }
        Ok(ended?.map_or(Status::Yes, Status::from))
    }

    /// Passes the puzzles to `take`, and shows a line of progress. Returns what stopped the work, if anything did.
    fn make(
        &self,
        settings: &Settings,
        batch: &Batch,
        options: Options,
        mut take: impl FnMut(Generated) -> Result<()>,
    ) -> Result<Option<Stopped>> {
        let (seed, started, mut number) = (options.seed, Instant::now(), 0);
        let _span = tracing::info_span!("generate", seed).entered();
        let ended = self.generator(settings, options).and_then(|mut generator| {
            settings.progress.expect(0, batch.total());
            let _shown = settings.progress.show("puzzles");
            batch.generate(&mut generator, &|made| settings.progress.reach(made), |made| {
                number = made.number;
                take(made)
            })
        });
        if settings.wants_stats {
            settings.progress.note(&format!("seed {seed}: {number} puzzles, {:.6} s", started.elapsed().as_secs_f64()));
        }
        let with_suggestion = |error: anyhow::Error| match error.downcast() {
            Ok(error) => self.recipe_flags.with_suggestion(settings, error),
            Err(other) => other,
        };
        ended.map(|()| None).or_else(|error| stop_behind(&error).map(Some).ok_or_else(|| with_suggestion(error)))
    }

    fn generator(&self, settings: &Settings, options: Options) -> Result<Generator> {
        let mut generator = if self.details { Generator::new(options).scoring() } else { Generator::new(options) };
        let (locks, others): (Vec<_>, Vec<_>) = self.exclude.iter().cloned().partition(|path| is_lock_path(path));
        for lock in locks {
            settings.files.add_input(&lock)?;
            generator.exclude(locked_puzzles(&lock).map_err(in_book)?.into_iter().map(anyhow::Ok))?;
        }
        if !others.is_empty() {
            let input = Input::of(others);
            generator.exclude(input.source(settings)?.allowing_odd_sides().map(|item| item.map(|item| item.puzzle)))?;
        }
        Ok(generator)
    }
}
