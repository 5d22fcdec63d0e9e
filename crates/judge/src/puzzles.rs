//! Puzzles that tell programs apart: small to large, with one solution, several and none, and traps for a forgotten rule.

use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Level, Line, Puzzle, Verdict, Violation};
use triline_solver::puzzle::Solver;
use triline_solver::{Options, Stopped};

use crate::case::Case;
use triline_core::Rng;
use triline_solver::puzzle::{GenerateError, Generator, Recipe};

const MADE: [(&str, usize, Level, Verdict); 13] = [
    ("one-solution-4", 4, Level::Easy, Verdict::Unique),
    ("one-solution-6-easy", 6, Level::Easy, Verdict::Unique),
    ("one-solution-6-medium", 6, Level::Medium, Verdict::Unique),
    ("one-solution-8-medium", 8, Level::Medium, Verdict::Unique),
    ("one-solution-8-expert", 8, Level::Expert, Verdict::Unique),
    ("one-solution-10-medium", 10, Level::Medium, Verdict::Unique),
    ("one-solution-12-medium", 12, Level::Medium, Verdict::Unique),
    ("one-solution-14-easy", 14, Level::Easy, Verdict::Unique),
    ("several-solutions-6", 6, Level::Easy, Verdict::Multiple),
    ("several-solutions-10", 10, Level::Easy, Verdict::Multiple),
    ("no-solution-6", 6, Level::Medium, Verdict::None),
    ("no-solution-8", 8, Level::Medium, Verdict::None),
    ("no-solution-10", 10, Level::Easy, Verdict::None),
];
const TRAP_SIDE: usize = 6;

/// A rule in one direction.
#[derive(Clone, Copy, PartialEq)]
struct Rule {
    is_three: bool,
    is_across: bool,
}

impl Rule {
    fn of(violation: &Violation) -> Option<Self> {
        match *violation {
            Violation::Three([a, b, _], _) => Some(Self { is_three: true, is_across: a.row == b.row }),
            Violation::TooMany(line, _) => Some(Self { is_three: false, is_across: matches!(line, Line::Row(_)) }),
            _ => None,
        }
    }
}

/// The set for the seed of `options`, under the base rules or with unique lines.
pub fn puzzle_cases(options: &Options, unique_lines: bool) -> Result<Vec<Case>, GenerateError> {
    let mut maker = CaseMaker { options: options.clone(), rng: Rng::new(options.seed), solver: Solver::default() };
    let mut named = Vec::new();
    for side in [2, 8] {
        named.push((format!("empty-{side}"), Puzzle::new(Grid::empty(side, side)?)));
    }
    for (name, side, level, verdict) in MADE {
        let mut recipe = Recipe::new(side, side, level);
        (recipe.verdict, recipe.unique_lines) = (verdict, unique_lines);
        named.push((name.into(), maker.make(&recipe)?.0));
    }
    for (is_three, rule) in [(true, "three-in-a"), (false, "unbalanced")] {
        for (is_across, line) in [(true, "row"), (false, "column")] {
            named.push((format!("no-solution-{rule}-{line}"), maker.trap(Rule { is_three, is_across })?));
        }
    }
    let mut recipe = Recipe::new(TRAP_SIDE, TRAP_SIDE, Level::Easy);
    recipe.unique_lines = unique_lines;
    let full = maker.make(&recipe)?.1;
    named.push(("already-full".into(), Puzzle::new(full)));
    named.push(("no-solution-givens-break-a-rule".into(), maker.broken_givens()?));
    named.push((
        if unique_lines { "no-solution-equal-rows" } else { "equal-rows-allowed" }.into(),
        maker.with_equal_rows()?,
    ));
    named.sort_by_key(|(_, puzzle)| puzzle.clues().cells().len());
    let case = |(name, puzzle): (String, Puzzle)| {
        Case::of_puzzle(&name, puzzle.with_unique_lines(unique_lines), &mut maker.solver)
    };
    Ok(named.into_iter().map(case).collect::<Result<_, _>>()?)
}

struct CaseMaker {
    options: Options,
    rng: Rng,
    solver: Solver,
}

impl CaseMaker {
    /// A puzzle from a new seed, and a solution of it or else its clues.
    fn make(&mut self, recipe: &Recipe) -> Result<(Puzzle, Grid), GenerateError> {
        self.options.seed = self.rng.remainder(1 << 30) as u64;
        let made = Generator::new(self.options.clone()).one(recipe)?;
        let solution = made.solution.unwrap_or_else(|| made.puzzle.clues().clone());
        Ok((made.puzzle, solution))
    }

    fn plain(&mut self) -> Result<(Puzzle, Grid), GenerateError> {
        self.make(&Recipe::new(TRAP_SIDE, TRAP_SIDE, Level::Easy))
    }

    /// It has no solution, its givens break no rule on sight, and a program that forgets `rule` fills it.
    fn trap(&mut self, rule: Rule) -> Result<Puzzle, GenerateError> {
        loop {
            let (rules, mut grid) = self.plain()?;
            for _ in 0..100 {
                // Swapping the colours at the corners of a rectangle, or at the ends of one side, spoils a line or two.
                let [top, bottom, left, right] = [(); 4].map(|()| self.rng.remainder(TRAP_SIDE));
                let corners =
                    [(top, left), (bottom, left), (top, right), (bottom, right)].map(|(row, col)| Pos::new(row, col));
                let swapped = match rule {
                    Rule { is_three: true, .. } => corners.to_vec(),
                    Rule { is_across: true, .. } => vec![corners[0], corners[1]],
                    _ => vec![corners[0], corners[2]],
                };
                let swap = |grid: &mut Grid| swapped.iter().for_each(|&at| grid[at] = grid[at].map(Colour::other));
                swap(&mut grid);
                let broken = rules.violations(&grid);
                if !broken.is_empty() && broken.iter().all(|violation| Rule::of(violation) == Some(rule)) {
                    let thinned =
                        self.thinned(grid.clone(), broken.iter().flat_map(|violation| violation.cells(&grid)))?;
                    if thinned.violations(thinned.clues()).is_empty() {
                        return Ok(thinned);
                    }
                }
                swap(&mut grid);
            }
        }
    }

    /// Empties the cells of `first`, and then a third of all, as far as the grid stays without a solution.
    fn thinned(&mut self, mut grid: Grid, first: impl Iterator<Item = Pos>) -> Result<Puzzle, Stopped> {
        let others = Vec::from_iter(grid.positions().filter(|_| self.rng.remainder(3) == 0));
        for at in first.chain(others) {
            let colour = grid[at].take();
            if self.solver.check(&Puzzle::new(grid.clone()))? != Verdict::None {
                grid[at] = colour;
            }
        }
        Ok(Puzzle::new(grid))
    }

    /// A program that checks only the cells which it fills misses this one.
    fn broken_givens(&mut self) -> Result<Puzzle, GenerateError> {
        let (_, mut grid) = self.plain()?;
        let (first, last) = (Pos::new(0, 0), Pos::new(TRAP_SIDE - 1, TRAP_SIDE - 1));
        (grid[first], grid[last]) = (grid[first].map(Colour::other), None);
        Ok(Puzzle::new(grid))
    }

    fn with_equal_rows(&mut self) -> Result<Puzzle, GenerateError> {
        loop {
            let (puzzle, solution) = self.plain()?;
            let copies = puzzle.clone().with_unique_lines(true).violations(&solution);
            if copies.iter().any(|copy| matches!(copy, Violation::Duplicate(Line::Row(_), _))) {
                return Ok(puzzle);
            }
        }
    }
}
