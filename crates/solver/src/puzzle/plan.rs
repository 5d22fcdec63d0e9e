//! Every question about a puzzle's solutions goes through one list of stages. Those that suit it run in turn, until one
//! settles the matter.
//!
//! | stage | suits | gives up |
//! |---|---|---|
//! | small grid | sides to 16 | at a guess or, for a verdict, after 200 |
//! | glance | the engine's turn before a stage that may find other solutions than it would | after some conflicts |
//! | arrange | narrow grids that need many of their valid rows | when it finds no more |
//! | prover | sides to 62 | where it matters which of several solutions is first |
//! | team | one or two solutions, on all threads | never |
//! | engine | the rest: listings and recordings | never |

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use triline_core::puzzle::{Colour, Grid, Puzzle, Verdict};
use triline_core::trace::{Action, Ending, Stats, Step, Why};

use super::enumerate::{Finding, Patience};
use super::prover::Prover;
use super::solver::Solver;
use super::{arrange, portfolio, small_grid};
use crate::bits::with_bits;
use crate::control::Budget;
use crate::rng::Rng;
use crate::{Observer, Stopped};

/// The conflicts of a glance.
const FIRST_CONFLICTS: u64 = 200;
/// After so many conflicts a puzzle is worth a team of engines, though each is slower than the prover.
const CONFLICTS_ALONE: u64 = 50_000;
/// The solutions that `arrange` gives are kept, so that the engine does not give them again, up to so many cells.
const MOST_KEPT_CELLS: usize = 1 << 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    /// Every solution, in an order that threads and observers do not change.
    All,
    /// The first of those.
    First,
    /// Up to so many, which is 1 or 2, and no matter which.
    Any(usize),
    /// How many of two there are. They need not be shown.
    Verdict,
    /// Any one, unless that takes more than so many conflicts.
    AnyWithin(u64),
    /// One to make a puzzle from, by this seed.
    Planted(u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    SmallGrid,
    Glance,
    Arrange,
    Prover,
    Team,
    Engine,
}

const PLAN: [Stage; 6] = [Stage::SmallGrid, Stage::Glance, Stage::Arrange, Stage::Prover, Stage::Team, Stage::Engine];

/// [`Question::Verdict`]. Its first stage takes under a microsecond, so that runs before a budget is made.
#[inline]
pub(super) fn verdict(
    solver: &mut Solver,
    puzzle: &Puzzle,
    budget: impl FnOnce(&Solver) -> Budget,
) -> Result<Verdict, Stopped> {
    if solver.is_auto()
        && let Some(verdict) = small_grid::check(puzzle, &mut solver.stats)
    {
        return Ok(verdict);
    }
    let (budget, mut pass_over) = (budget(solver), |_| ControlFlow::Continue(()));
    let mut inquiry = Inquiry::new(puzzle, Question::Verdict, &budget, &mut pass_over);
    inquiry.run(solver).map(|_| Verdict::from_count(inquiry.found))
}

/// One question, on its way through the stages.
pub(super) struct Inquiry<'a> {
    puzzle: &'a Puzzle,
    question: Question,
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(Grid) -> ControlFlow<()>,
    pub observer: Option<&'a mut dyn Observer<Colour>>,
    /// The work that the observer saw before the engine gave up.
    handed_over: Option<Stats>,
    is_crowded: Option<bool>,
    /// The solutions of stages that may give up.
    kept: FxHashSet<Grid>,
    pub found: usize,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        question: Question,
        budget: &'a Budget,
        visit: &'a mut dyn FnMut(Grid) -> ControlFlow<()>,
    ) -> Self {
        let kept = FxHashSet::default();
        Self { puzzle, question, budget, visit, observer: None, handed_over: None, is_crowded: None, kept, found: 0 }
    }

    /// Only [`Question::AnyWithin`] may be left open.
    pub fn run(&mut self, solver: &mut Solver) -> Result<Finding, Stopped> {
        let mut ended = Ok(Finding::Open);
        for stage in PLAN {
            if ended == Ok(Finding::Open) && self.suits(stage, solver) {
                ended = self.take(stage, solver);
            }
        }
        if let (Some(observer), Some(stats)) = (&mut self.observer, self.handed_over)
            && ended != Ok(Finding::Enough)
        {
            let ending = ended.map_or_else(Ending::from, |_| Ending::Exhausted(self.found as u64));
            // There is nothing left to stop.
            let _ = observer.see(Step::new(Action::Ended, &[], None, 0, stats).because(Why::Ending(ending), &[]));
        }
        ended
    }

    fn suits(&mut self, stage: Stage, solver: &Solver) -> bool {
        let takes_short_cuts = solver.is_auto() && (self.observer.is_none() || self.handed_over.is_some());
        let can_prove = takes_short_cuts && Prover::applies(self.puzzle);
        match (stage, self.question) {
            (Stage::Prover, Question::AnyWithin(_)) => can_prove && !self.is_crowded(),
            (Stage::Glance, Question::AnyWithin(_)) => !can_prove || self.is_crowded(),
            (_, Question::AnyWithin(_)) => false,
            // A seed keeps its puzzle, so the engine plants every solution that it can.
            (Stage::Glance | Stage::Arrange, Question::Planted(_)) => arrange::is_needed(self.puzzle),
            (Stage::SmallGrid, question) => takes_short_cuts && question != Question::Verdict,
            (Stage::Glance, Question::All | Question::First) if can_prove => true,
            (Stage::Glance | Stage::Arrange, _) => solver.is_auto() && self.is_crowded(),
            (Stage::Prover, _) => can_prove && !self.is_crowded(),
            (Stage::Team, question) => question != Question::All,
            (Stage::Engine, _) => true,
        }
    }

    fn take(&mut self, stage: Stage, solver: &mut Solver) -> Result<Finding, Stopped> {
        let (puzzle, budget, wanted) = (self.puzzle, self.budget, self.wanted());
        match (stage, self.question) {
            (Stage::SmallGrid, _) => {
                Ok(small_grid::solve_without_guessing(puzzle).map_or(Finding::Open, |only| self.give_all([only])))
            }
            (Stage::Glance, Question::AnyWithin(conflicts)) => self.search(solver, conflicts),
            (Stage::Glance, _) => self.search(solver, FIRST_CONFLICTS),
            (Stage::Arrange, Question::Planted(seed)) => self.arrange(seed),
            (Stage::Arrange, _) => self.arrange(solver.options.seed),
            (Stage::Prover, _) => self.prove(solver),
            (Stage::Team, _) => {
                let helpers = if solver.is_auto() { solver.options.workers() - 1 } else { 0 };
                let found = with_bits!(puzzle.clues(), W => solver.with_engine::<W, _>(puzzle, |engine, search| {
                    portfolio::find(engine, search, puzzle, wanted, helpers, budget)
                }))?;
                Ok(self.give_all(found))
            }
            (Stage::Engine, _) => self.search(solver, u64::MAX),
        }
    }

    /// The engine alone. Once it has a listing's first solution, the others come quickly and it stays.
    fn search(&mut self, solver: &mut Solver, conflicts: u64) -> Result<Finding, Stopped> {
        let (puzzle, budget, before) = (self.puzzle, self.budget, solver.stats);
        let patience =
            Patience { conflicts, solutions: if self.question == Question::All { 1 } else { self.wanted() } };
        let mut observer = self.observer.take_if(|_| self.handed_over.is_none());
        let watching = observer.as_mut().map(|observer| &mut **observer as _);
        let finding = with_bits!(puzzle.clues(), W => solver.enumerate::<W>(puzzle, budget, watching, patience, &mut |engine| {
            let may_give_up = conflicts < u64::MAX && self.found + 1 < patience.solutions;
            if may_give_up { self.give_and_keep(engine.grid()) } else { self.give(engine.grid()) }
        }));
        if observer.is_some() && finding == Ok(Finding::Open) {
            self.handed_over = Some(solver.stats - before);
        }
        self.observer = observer.or(self.observer.take());
        finding
    }

    /// Anneals again for as long as that gives something new.
    fn arrange(&mut self, seed: u64) -> Result<Finding, Stopped> {
        let mut rng = Rng::new(seed);
        loop {
            let before = self.found;
            let ended = arrange::anneal(self.puzzle, &mut rng, self.budget, |solution| {
                if (self.kept.len() + 1) * solution.cells().len() > MOST_KEPT_CELLS {
                    return ControlFlow::Break(Finding::Open);
                }
                self.give_and_keep(solution).map_break(|()| Finding::Enough)
            })?;
            if ended.is_break() || self.found == before {
                return Ok(ended.break_value().unwrap_or(Finding::Open));
            }
        }
    }

    fn prove(&mut self, solver: &mut Solver) -> Result<Finding, Stopped> {
        let conflicts = match self.question {
            Question::AnyWithin(conflicts) => conflicts,
            question if question != Question::All && solver.options.workers() > 1 => CONFLICTS_ALONE,
            _ => u64::MAX,
        };
        // Its order is not the engine's, so where order matters it answers only if there is no choice.
        let order_matters = matches!(self.question, Question::All | Question::First);
        let prover = solver.prover.get_or_insert_with(Prover::new);
        let found = prover.find(self.puzzle, if order_matters { 2 } else { self.wanted() }, conflicts, self.budget);
        solver.stats += prover.stats;
        Ok(found?.filter(|found| !order_matters || found.len() < 2).map_or(Finding::Open, |found| self.give_all(found)))
    }

    fn wanted(&self) -> usize {
        match self.question {
            Question::All => usize::MAX,
            Question::First | Question::AnyWithin(_) | Question::Planted(_) => 1,
            Question::Any(wanted) => wanted,
            Question::Verdict => 2,
        }
    }

    fn is_crowded(&mut self) -> bool {
        *self.is_crowded.get_or_insert_with(|| arrange::applies(self.puzzle))
    }

    /// For a stage that has all that are wanted, or all that there are.
    fn give_all(&mut self, solutions: impl IntoIterator<Item = Grid>) -> Finding {
        let given = solutions.into_iter().try_for_each(|solution| self.give(solution));
        if given.is_break() { Finding::Enough } else { Finding::Exhausted }
    }

    fn give_and_keep(&mut self, solution: Grid) -> ControlFlow<()> {
        self.give(solution.clone())?;
        self.kept.insert(solution);
        ControlFlow::Continue(())
    }

    /// Hands on a solution, if it is new. It breaks once there are enough.
    fn give(&mut self, solution: Grid) -> ControlFlow<()> {
        if self.kept.contains(&solution) {
            return ControlFlow::Continue(());
        }
        let mut shown = ControlFlow::Continue(());
        if let (Some(observer), Some(stats)) = (&mut self.observer, self.handed_over) {
            shown = lay_out(*observer, self.puzzle, &solution, stats);
        }
        self.found += 1;
        (self.visit)(solution)?;
        if self.found == self.wanted() { ControlFlow::Break(()) } else { shown }
    }
}

/// Shows a solution that no steps led to, a colour at a time.
fn lay_out(observer: &mut dyn Observer<Colour>, puzzle: &Puzzle, solution: &Grid, stats: Stats) -> ControlFlow<()> {
    let steps = [(Colour::White, Action::Ended, Why::LayingOut), (Colour::Blue, Action::Solved, Why::HandOver)];
    steps.into_iter().try_for_each(|(colour, action, why)| {
        let is_laid = |at: &_| puzzle.clues()[*at].is_none() && solution[*at] == Some(colour);
        let cells = Vec::from_iter(solution.positions().filter(is_laid));
        observer.see(Step::new(action, &cells, Some(colour), 0, stats).because(why, &[]))
    })
}
