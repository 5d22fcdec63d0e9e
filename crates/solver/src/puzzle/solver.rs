use std::any::Any;
use std::ops::ControlFlow;

use triline_core::puzzle::{Colour, Grid, Puzzle, Verdict};
use triline_core::trace::{Action, Stats};

use super::engine::{Engine, Outcome, Reporter, Search};
use super::{lanes, portfolio};
use crate::bits::{Bits, with_bits};
use crate::control::Budget;
use crate::heuristic::Heuristic;
use crate::{Observer, Options, Stopped, Strategy};

/// Answers questions about puzzles. Keep one for a batch: it reuses its memory, though never an answer.
///
/// The timeout in its [`Options`] runs afresh for each call.
pub struct Solver {
    pub(super) options: Options,
    custom: Option<Box<dyn Heuristic<Colour> + Send>>,
    /// The last engine used, of whichever width.
    engine: Option<Box<dyn Any + Send>>,
    pub(super) stats: Stats,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Solver {
    /// A solver with these settings.
    pub fn new(options: Options) -> Self {
        Self { options, custom: None, engine: None, stats: Stats::default() }
    }

    /// Branches by `heuristic`. The strategy then decides only whether anything is inferred: `naive` infers nothing.
    #[must_use]
    pub fn with_heuristic(self, heuristic: impl Heuristic<Colour> + Send + 'static) -> Self {
        Self { custom: Some(Box::new(heuristic)), ..self }
    }

    /// The work done in all calls so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// A solution, if there is one.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Stopped> {
        if self.is_auto()
            && let Some(solution) = lanes::solve_without_guessing(puzzle)
        {
            return Ok(Some(solution));
        }
        Ok(self.find(puzzle, 1, &self.options.budget())?.pop())
    }

    /// Whether the puzzle has no solution, one, or more.
    pub fn check(&mut self, puzzle: &Puzzle) -> Result<Verdict, Stopped> {
        if self.is_auto()
            && let Some((verdict, stats)) = lanes::check(puzzle)
        {
            self.stats += stats;
            return Ok(verdict);
        }
        Ok(Verdict::from_count(self.find(puzzle, 2, &self.options.budget())?.len()))
    }

    /// Hands each solution to `visit`, once, until it breaks. Memory does not grow with their number.
    pub fn for_each(&mut self, puzzle: &Puzzle, mut visit: impl FnMut(Grid) -> ControlFlow<()>) -> Result<(), Stopped> {
        let budget = self.options.budget();
        with_bits!(puzzle.clues(), W => self.enumerate::<W>(puzzle, &budget, None, &mut |engine| visit(engine.grid())))
    }

    /// [`Solver::for_each`], with every step shown to `observer`. It runs on one thread.
    pub fn observe(
        &mut self,
        puzzle: &Puzzle,
        observer: &mut dyn Observer<Colour>,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let budget = self.options.budget();
        with_bits!(puzzle.clues(), W => {
            self.enumerate::<W>(puzzle, &budget, Some(observer), &mut |engine| visit(engine.grid()))
        })
    }

    fn is_auto(&self) -> bool {
        self.options.strategy == Strategy::Auto && self.custom.is_none()
    }

    /// Up to `wanted` solutions, which is 1 or 2. The first does not depend on the threads if only one is wanted.
    pub(super) fn find(&mut self, puzzle: &Puzzle, wanted: usize, budget: &Budget) -> Result<Vec<Grid>, Stopped> {
        let helpers = if self.is_auto() { self.options.workers() - 1 } else { 0 };
        with_bits!(puzzle.clues(), W => self.with_engine::<W, _>(puzzle, |engine, search| {
            portfolio::find(engine, search, puzzle, wanted, helpers, budget)
        }))
    }

    /// Whether there is a solution, unless that takes more than `conflicts` to find out.
    pub(super) fn is_solvable_within(&mut self, puzzle: &Puzzle, conflicts: u64) -> Option<bool> {
        with_bits!(puzzle.clues(), W => self.with_engine::<W, _>(puzzle, |engine, mut search| {
            loop {
                match engine.run(&mut search) {
                    Outcome::Paused if engine.stats.conflicts < conflicts => {}
                    Outcome::Paused => break None,
                    outcome => break Some(outcome == Outcome::Solution),
                }
            }
        }))
    }

    pub(super) fn enumerate<W: Bits>(
        &mut self,
        puzzle: &Puzzle,
        budget: &Budget,
        observer: Option<&mut dyn Observer<Colour>>,
        visit: &mut dyn FnMut(&Engine<W>) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.with_engine::<W, _>(puzzle, |engine, search| {
            let reporter = observer.map(|observer| Reporter::new(observer, engine));
            let mut search = Search { reporter, ..Search::new(search.heuristic) };
            let mut reported = 0;
            let result = loop {
                let outcome = engine.run(&mut search);
                if outcome == Outcome::Solution {
                    search.tell(engine, Action::Solved);
                    if visit(engine).is_break() {
                        return Ok(());
                    }
                }
                if search.is_called_off() {
                    return Err(Stopped::Interrupted);
                }
                if outcome == Outcome::Exhausted || (outcome == Outcome::Solution && !engine.next_branch(&mut search)) {
                    break Ok(());
                }
                if outcome == Outcome::Paused || engine.stats.nodes - reported > 256 {
                    let nodes = engine.stats.nodes - std::mem::replace(&mut reported, engine.stats.nodes);
                    if let Err(stopped) = budget.spend(nodes) {
                        break Err(stopped);
                    }
                }
            };
            search.tell(engine, Action::Ended);
            result
        })
    }

    fn with_engine<W: Bits, T>(
        &mut self,
        puzzle: &Puzzle,
        work: impl FnOnce(&mut Engine<W>, Search<'_, '_>) -> T,
    ) -> T {
        let mut engine: Box<Engine<W>> = self.engine.take().and_then(|kept| kept.downcast().ok()).unwrap_or_default();
        engine.load(puzzle, self.options.strategy != Strategy::Naive, self.options.seed);
        let result = match &mut self.custom {
            Some(heuristic) => work(&mut engine, Search::new(heuristic.as_mut())),
            None => work(&mut engine, Search::new(self.options.heuristic().as_mut())),
        };
        self.stats += engine.stats;
        self.engine = Some(engine);
        result
    }
}
