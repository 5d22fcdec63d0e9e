use std::any::Any;

use triline_core::puzzle::Colour;
use triline_core::trace::Stats;

use super::prover::Prover;
use crate::control::Budget;
use crate::heuristic::Heuristic;
use crate::{Options, Strategy};

/// Answers questions about puzzles. Keep one for a batch: it reuses its memory, though never an answer.
///
/// The timeout in its [`Options`] runs afresh for each call, or for each [`Solver::as_one_job`].
pub struct Solver {
    pub(super) options: Options,
    pub(super) custom: Option<Box<dyn Heuristic<Colour> + Send>>,
    /// The last engine used, of whichever width.
    pub(super) engine: Option<Box<dyn Any + Send>>,
    pub(super) prover: Option<Box<Prover>>,
    /// Whether it serves only to plant a solution; see [`Solver::plant`].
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

    /// [`Solver::as_one_job`] under [`Strategy::Auto`], whatever the solver's own strategy or heuristic. It is for
    /// searches that only serve another job, such as a hint, and that nobody has asked to see.
    pub fn with_auto_strategy<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = (std::mem::take(&mut self.options.strategy), self.custom.take());
        let result = self.as_one_job(work);
        (self.options.strategy, self.custom) = own;
        result
    }

    pub(super) fn budget(&self) -> Budget {
        self.job.clone().unwrap_or_else(|| self.options.budget())
    }

    pub(super) fn is_auto(&self) -> bool {
        self.options.strategy == Strategy::Auto && self.custom.is_none()
    }
}
