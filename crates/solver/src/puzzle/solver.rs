use std::any::Any;
use std::ops::ControlFlow;

use triline_core::puzzle::{Colour, Grid, Puzzle, Verdict};
use triline_core::trace::Stats;

use super::enumerate::Finding;
use super::plan::{self, Inquiry, Question};
use super::prover::Prover;
use crate::control::Budget;
use crate::heuristic::Heuristic;
use crate::{Observer, Options, Stopped, Strategy};

/// Answers questions about puzzles. Keep one for a batch: it reuses its memory, though never an answer.
///
/// The timeout in its [`Options`] runs afresh for each call, or for each [`Solver::as_one_job`].
pub struct Solver {
    pub(super) options: Options,
    pub(super) custom: Option<Box<dyn Heuristic<Colour> + Send>>,
    /// The last engine used, of whichever width.
    pub(super) engine: Option<Box<dyn Any + Send>>,
    pub(super) prover: Option<Box<Prover>>,
    /// Whether it serves only to plant a solution; see [`Question::Planted`].
    pub(super) is_planting: bool,
    /// What is left to the job that is running, if calls are to share it.
    job: Option<Budget>,
    pub(super) stats: Stats,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).field("stats", &self.stats).finish_non_exhaustive()
    }
}

/// A name and a sentence that tell a student how a strategy searches.
pub fn introduce(strategy: Strategy) -> (&'static str, &'static str) {
    match strategy {
        Strategy::Naive => (
            "Plain backtracking",
            "Guesses the next empty cell. When a rule breaks, it undoes its last guess and tries the other choice.",
        ),
        Strategy::Auto => {
            ("Inferring first", "Fills in every cell that the rules force, and guesses only when none is left.")
        }
        Strategy::Activity => (
            "Inferring, guessing near conflicts",
            "Fills in what the rules force, and guesses where conflicts have lately been.",
        ),
        Strategy::MostConstrained => (
            "Inferring, guessing in tight lines",
            "Fills in what the rules force, and guesses in the line with the fewest empty cells.",
        ),
        Strategy::Random => {
            ("Inferring, guessing at random", "Fills in what the rules force, and guesses any cell and colour.")
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Solver {
    /// A solver with these settings.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            custom: None,
            engine: None,
            prover: None,
            is_planting: false,
            job: None,
            stats: Stats::default(),
        }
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

    /// Runs `work`, in which all calls share one timeout.
    #[inline]
    pub fn as_one_job<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.job.is_some() || self.options.timeout.is_none() {
            return work(self);
        }
        self.job = Some(self.options.budget());
        let result = work(self);
        self.job = None;
        result
    }

    pub(super) fn budget(&self) -> Budget {
        self.job.clone().unwrap_or_else(|| self.options.budget())
    }

    /// A solution, if there is one. It is the first of [`Solver::for_each`].
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Stopped> {
        Ok(self.find(puzzle, Question::First, &self.budget())?.pop())
    }

    /// Whether the puzzle has no solution, one, or more.
    pub fn check(&mut self, puzzle: &Puzzle) -> Result<Verdict, Stopped> {
        plan::verdict(self, puzzle, Self::budget)
    }

    /// Hands each solution to `visit`, once, until it breaks. Memory is bounded, whatever their number.
    pub fn for_each(&mut self, puzzle: &Puzzle, mut visit: impl FnMut(Grid) -> ControlFlow<()>) -> Result<(), Stopped> {
        Inquiry::new(puzzle, Question::All, &self.budget(), &mut visit).run(self).map(drop)
    }

    /// [`Solver::for_each`], with every step shown to `observer`. It runs on one thread.
    pub fn observe(
        &mut self,
        puzzle: &Puzzle,
        observer: &mut dyn Observer<Colour>,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let budget = self.budget();
        let mut inquiry = Inquiry::new(puzzle, Question::All, &budget, &mut visit);
        inquiry.observer = Some(observer);
        inquiry.run(self).map(drop)
    }

    /// [`Solver::check`] as a part of other work.
    pub(super) fn check_within(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<Verdict, Stopped> {
        plan::verdict(self, puzzle, |_| budget.clone())
    }

    pub(super) fn is_auto(&self) -> bool {
        self.options.strategy == Strategy::Auto && self.custom.is_none()
    }

    /// The solutions that answer a question which is never left open.
    pub(super) fn find(&mut self, puzzle: &Puzzle, question: Question, budget: &Budget) -> Result<Vec<Grid>, Stopped> {
        Ok(self.try_to_find(puzzle, question, budget)?.unwrap_or_default())
    }

    /// The solutions that answer a question, unless it is left open.
    pub(super) fn try_to_find(
        &mut self,
        puzzle: &Puzzle,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Vec<Grid>>, Stopped> {
        let mut found = Vec::new();
        let mut keep = |solution| {
            found.push(solution);
            ControlFlow::Continue(())
        };
        let finding = Inquiry::new(puzzle, question, budget, &mut keep).run(self)?;
        Ok((finding != Finding::Open).then_some(found))
    }
}
