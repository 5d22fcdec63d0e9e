//! Judging a puzzle.

use triline_core::puzzle::{Diagnosis, Level, Puzzle, RuleAdvice, Symbols, Verdict, Walkthrough};
use triline_draw::Figure;
use triline_solver::Stopped;
use triline_solver::puzzle::Solver;

use super::failure::Failure;

/// How many solutions a puzzle has, and as much more as was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// None, one or several.
    pub verdict: Verdict,
    /// With none.
    pub failure: Option<Failure>,
    /// From [`grade`] and [`score`], with one.
    pub level: Option<Level>,
    /// From [`score`], with one.
    pub score: Option<u32>,
    /// From [`explain`]. It is large, and a batch moves millions of reports that have none.
    pub diagnosis: Option<Box<Diagnosis>>,
    /// From [`Report::walked_through`], with one.
    pub walkthrough: Option<Box<Walkthrough>>,
    /// From [`explain`] and [`Report::advised`], where there is any to give.
    pub advice: Option<RuleAdvice>,
}

impl Report {
    #[inline]
    fn new(puzzle: &Puzzle, verdict: Verdict) -> Self {
        let failure = (verdict == Verdict::None).then(|| Failure::of(puzzle));
        Self { verdict, failure, level: None, score: None, diagnosis: None, walkthrough: None, advice: None }
    }

    /// The level if it has one, and otherwise the verdict.
    #[inline]
    pub fn word(&self) -> &'static str {
        self.level.map_or(self.verdict.name(), Level::name)
    }

    /// Adds advice on the rule of unique lines, unless it has a level. That is one more search, and if it is stopped the
    /// rest of the report stands.
    #[must_use]
    pub fn advised(self, solver: &mut Solver, puzzle: &Puzzle) -> Self {
        let advice = if self.level.is_some() { None } else { solver.rule_advice(puzzle, self.verdict).ok().flatten() };
        Self { advice, ..self }
    }

    /// Adds the steps to the solution, if it has a level. If the work is stopped they are partial, and the rest stands.
    #[must_use]
    pub fn walked_through(self, solver: &mut Solver, puzzle: &Puzzle) -> Self {
        Self { walkthrough: self.level.map(|_| Box::new(solver.walkthrough(puzzle))), ..self }
    }

    /// Whether its diagnosis or its walkthrough is cut short.
    pub fn is_partial(&self) -> bool {
        self.diagnosis.as_ref().is_some_and(|it| it.is_partial())
            || self.walkthrough.as_ref().is_some_and(|it| it.is_partial)
    }

    /// A picture of its walkthrough or its diagnosis or, with neither, of the puzzle under its verdict.
    pub fn figure(&self, title: &str, puzzle: &Puzzle, symbols: Symbols) -> Figure {
        match (&self.walkthrough, &self.diagnosis) {
            (Some(walkthrough), _) => {
                Figure::walkthrough(&format!("{title}: {}", self.word()), puzzle, walkthrough, symbols)
            }
            (_, Some(diagnosis)) => Figure::diagnosed(title, puzzle, diagnosis, symbols),
            _ => Figure::puzzle(&format!("{title}: {}", self.word()), puzzle).with_symbols(symbols),
        }
    }
}

/// The verdict.
#[inline]
pub fn check(solver: &mut Solver, puzzle: &Puzzle) -> Result<Report, Stopped> {
    solver.check(puzzle).map(|verdict| Report::new(puzzle, verdict))
}

/// The verdict and the level.
///
/// # Errors
///
/// [`Stopped`] if the timeout passes or the work is interrupted.
pub fn grade(solver: &mut Solver, puzzle: &Puzzle) -> Result<Report, Stopped> {
    let grade = solver.grade(puzzle)?;
    Ok(Report { level: grade.ok(), ..Report::new(puzzle, grade.err().unwrap_or(Verdict::Unique)) })
}

/// The verdict, the level and the score.
///
/// # Errors
///
/// [`Stopped`] if the timeout passes or the work is interrupted.
pub fn score(solver: &mut Solver, puzzle: &Puzzle) -> Result<Report, Stopped> {
    let difficulty = solver.difficulty(puzzle)?;
    let (level, score) = difficulty.ok().map(|difficulty| (difficulty.level, difficulty.score)).unzip();
    Ok(Report { level, score, ..Report::new(puzzle, difficulty.err().unwrap_or(Verdict::Unique)) })
}

/// The verdict, its reasons, and advice. `tell` gets the verdict as soon as it is known.
///
/// # Errors
///
/// [`Stopped`] if the work is stopped before the verdict is known. After that, the reasons are partial.
pub fn explain(solver: &mut Solver, puzzle: &Puzzle, tell: &mut dyn FnMut(Verdict)) -> Result<Report, Stopped> {
    solver.as_one_job(|solver| {
        let diagnosis = solver.diagnose_telling(puzzle, tell)?;
        let report = Report::new(puzzle, diagnosis.verdict());
        Ok(Report { diagnosis: Some(Box::new(diagnosis)), ..report }.advised(solver, puzzle))
    })
}
