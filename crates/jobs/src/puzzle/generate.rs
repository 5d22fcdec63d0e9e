//! New puzzles, alone or for a book.

use std::ops::ControlFlow;

use triline_core::Error;
use triline_core::puzzle::{Deduction, Grid, Hint, Level, Puzzle, Verdict};
use triline_solver::puzzle::{Difficulty, GenerateError, Solutions, Solved, Solver, Wishes, generate_solved};
use triline_solver::{Options, Stopped, Strategy};

use super::order::Order;
use super::shortfall::Shortfall;

const EXAMPLE_SIDE: usize = 6;

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Made {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What [`solve`](super::solve()) gives, if it has one.
    pub solution: Option<Grid>,
    /// The level that it was made at.
    pub level: Level,
    /// If it has one solution, and the press is [`Press::scoring`] or the order is sorted.
    pub difficulty: Option<Difficulty>,
    /// Its place among those that its press has made, from 1. One that was brought has 0.
    pub number: u64,
}

/// Why a press gave no more.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PressError {
    /// A puzzle ran out of time, or the work was interrupted.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// See [`Order::check`].
    #[error(transparent)]
    Size(#[from] Error),
    /// The order asks for two things that do not go together.
    #[error("{0}")]
    Conflict(String),
    /// These sizes and levels fell short. All the others were made.
    #[error("{}", Vec::from_iter(.0.iter().map(ToString::to_string)).join("\n"))]
    Short(Vec<Shortfall>),
    /// A puzzle that was brought has this verdict.
    #[error("this puzzle has no single solution; its verdict is `{0}`")]
    NotUnique(Verdict),
    /// A puzzle that was brought has a solution that is used.
    #[error("an earlier puzzle has this one's solution, perhaps turned, mirrored or with its colours swapped")]
    Repeated,
}

/// Makes puzzles, and remembers their solutions where those are to be distinct.
#[derive(Debug)]
pub struct Press {
    options: Options,
    used: Solutions,
    excluded: Option<Solutions>,
    is_scoring: bool,
    made: u64,
}

impl Press {
    /// The puzzles depend on the seed and on what is excluded, and on no other option.
    pub fn new(options: Options) -> Self {
        Self { options, used: Solutions::default(), excluded: None, is_scoring: false, made: 0 }
    }

    /// A press that also gives the difficulty of each puzzle.
    #[must_use]
    pub fn scoring(self) -> Self {
        Self { is_scoring: true, ..self }
    }

    /// Keeps later puzzles from sharing a solution with these, even turned, mirrored or with the colours swapped.
    pub fn exclude<E: From<PressError>>(
        &mut self,
        puzzles: impl IntoIterator<Item = Result<Puzzle, E>>,
    ) -> Result<(), E> {
        let mut solver = self.solver();
        for puzzle in puzzles {
            self.excluded.get_or_insert_default().insert_all(&mut solver, &puzzle?).map_err(PressError::from)?;
        }
        Ok(())
    }

    /// Hands the puzzles of each size and level in turn to `take`, until it fails.
    pub fn make<E: From<PressError>>(
        &mut self,
        order: &Order,
        take: impl FnMut(Made) -> Result<(), E>,
    ) -> Result<(), E> {
        self.make_counting(order, &|_| (), take)
    }

    /// [`Press::make`], which tells `count` how many this press has made so far.
    pub fn make_counting<E: From<PressError>>(
        &mut self,
        order: &Order,
        count: &dyn Fn(u64),
        mut take: impl FnMut(Made) -> Result<(), E>,
    ) -> Result<(), E> {
        let (before, mut held) = (self.made, Vec::new());
        let ended = self.make_lots(order, &mut |made| {
            count(made.number);
            if !order.sorted {
                return take(made);
            }
            held.push(made);
            Ok(())
        });
        // Those made before a stop are handed on too.
        held.sort_by_key(|made| made.difficulty.map(|difficulty| difficulty.score));
        (before + 1..).zip(held).try_for_each(|(number, made)| take(Made { number, ..made }))?;
        ended
    }

    fn make_lots<E: From<PressError>>(
        &mut self,
        order: &Order,
        take: &mut dyn FnMut(Made) -> Result<(), E>,
    ) -> Result<(), E> {
        order.check()?;
        let (mut solver, mut shortfalls) = (self.solver(), Vec::new());
        let is_scoring = self.is_scoring || order.sorted;
        for (recipe, levels) in order.lots().into_iter().filter(|_| order.count != Some(0)) {
            let Order { needs, score, .. } = *order;
            let wishes =
                Wishes { levels: &levels, mask: order.mask.as_ref(), needs, score, excluded: self.excluded.as_ref() };
            let (mut made, mut taken) = (0, Ok(()));
            let used = order.distinct.then_some(&mut self.used);
            let ended = generate_solved(&recipe, &wishes, &self.options, used, &mut |solved| {
                (made, self.made) = (made + 1, self.made + 1);
                let finished = finish(&mut solver, solved, order.verdict, is_scoring, self.made);
                taken = finished.map_err(|stopped| PressError::from(stopped).into()).and_then(&mut *take);
                if taken.is_ok() && Some(made) != order.count {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            taken?;
            match ended {
                Ok(()) => {}
                Err(GenerateError::Stopped(stopped)) => return Err(PressError::from(stopped).into()),
                Err(cause) => {
                    let mut shortfall = Shortfall::new(order, &recipe, levels, made, cause);
                    shortfall.count_solutions(&mut solver, |grid| self.has_taken(grid)).map_err(PressError::from)?;
                    shortfall.sample_scores(Self::new(self.options.clone()).scoring());
                    shortfalls.push(shortfall);
                }
            }
        }
        if shortfalls.is_empty() { Ok(()) } else { Err(PressError::Short(shortfalls).into()) }
    }

    fn has_taken(&self, solution: &Grid) -> bool {
        self.used.contains(solution) || self.excluded.as_ref().is_some_and(|excluded| excluded.contains(solution))
    }

    /// The first puzzle of an order that asks for any.
    pub fn make_one(&mut self, order: &Order) -> Result<Made, PressError> {
        let mut made = Vec::new();
        self.make(&Order { count: Some(1), ..order.clone() }, |one| {
            made.push(one);
            Ok::<_, PressError>(())
        })?;
        Ok(made.swap_remove(0))
    }

    /// Takes a puzzle that is brought to stand among distinct ones, as if it had made it.
    pub fn admit(&mut self, puzzle: Puzzle) -> Result<Made, PressError> {
        let mut solver = self.solver();
        let difficulty = solver.difficulty(&puzzle)?.map_err(PressError::NotUnique)?;
        let solution = solver.solve(&puzzle)?.ok_or(PressError::NotUnique(Verdict::None))?;
        if self.has_taken(&solution) {
            return Err(PressError::Repeated);
        }
        self.used.insert(&solution);
        Ok(Made { puzzle, solution: Some(solution), level: difficulty.level, difficulty: Some(difficulty), number: 0 })
    }

    /// A book's worked example, with its steps. A book that has used every solution of that size goes without.
    pub fn example(&mut self) -> Result<Option<(Puzzle, Vec<Deduction>)>, Stopped> {
        let puzzle =
            match self.make_one(&Order { distinct: true, ..Order::new(EXAMPLE_SIDE, EXAMPLE_SIDE, Level::Easy) }) {
                Ok(made) => made.puzzle,
                Err(PressError::Stopped(stopped)) => return Err(stopped),
                Err(_) => return Ok(None),
            };
        let hints = self.solver().walkthrough(&puzzle, puzzle.clues())?;
        let steps = hints.into_iter().filter_map(|hint| if let Hint::Step(step) = hint { Some(step) } else { None });
        Ok(Some((puzzle, steps.collect())))
    }

    /// It stops as the press does, and otherwise solves as anyone's would.
    fn solver(&self) -> Solver {
        let mut options = crate::with_strategy(&self.options, Strategy::Auto);
        options.seed = 0;
        Solver::new(options)
    }
}

fn finish(
    solver: &mut Solver,
    solved: Solved,
    verdict: Verdict,
    is_scoring: bool,
    number: u64,
) -> Result<Made, Stopped> {
    let Solved { puzzle, solution: planted, level } = solved;
    let solution = match verdict {
        Verdict::None => None,
        Verdict::Unique => Some(planted),
        Verdict::Multiple => solver.solve(&puzzle)?,
    };
    let difficulty = if is_scoring { solver.difficulty(&puzzle)?.ok() } else { None };
    Ok(Made { puzzle, solution, level, difficulty, number })
}
