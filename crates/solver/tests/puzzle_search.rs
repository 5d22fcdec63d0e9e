//! Solving, checking and counting, against brute force and known counts.

mod common;

use std::ops::ControlFlow;
use std::time::Duration;

use common::{RandomPuzzles, brute_force, empty, options};
use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Level, Puzzle, Verdict};
use triline_core::trace::{Action, Step, Trace};
use triline_solver::puzzle::{BigUint, CountError, Recipe, Solver, generate};
use triline_solver::{Options, Stopped, Strategy};

const MEMORY: u64 = 1 << 30;

fn all(solver: &mut Solver, puzzle: &Puzzle) -> Vec<Grid> {
    let mut found = Vec::new();
    let keep = |grid| {
        found.push(grid);
        ControlFlow::Continue(())
    };
    solver.for_each(puzzle, keep).unwrap();
    found.sort();
    found
}

/// Adds cells of the solution until there are at most 5,000.
fn with_few_solutions(mut puzzle: Puzzle, solution: &Grid) -> Puzzle {
    loop {
        let (mut seen, mut clues) = (0, puzzle.clues().clone());
        let stop_past_limit = |grid: Grid| {
            seen += 1;
            let Some(at) = grid.positions().find(|&at| seen > 5000 && grid[at] != solution[at]) else {
                return ControlFlow::Continue(());
            };
            clues[at] = solution[at];
            ControlFlow::Break(())
        };
        Solver::default().for_each(&puzzle, stop_past_limit).unwrap();
        if seen <= 5000 {
            return puzzle;
        }
        puzzle = puzzle.with_clues(clues);
    }
}

#[test]
fn every_strategy_agrees_with_brute_force_on_every_variant() {
    let (mut random, mut verdicts) = (RandomPuzzles::new(1), [0; 3]);
    let mut solvers: Vec<_> = Strategy::ALL.iter().map(|&strategy| Solver::new(options(strategy, 1))).collect();
    for _ in 0..500 {
        let puzzle = random.small_puzzle();
        let expected = brute_force(&puzzle);
        verdicts[expected.len().min(2)] += 1;
        for solver in &mut solvers {
            assert_eq!(all(solver, &puzzle), expected, "{puzzle:?}");
            assert_eq!(solver.check(&puzzle), Ok(Verdict::from_count(expected.len())), "{puzzle:?}");
            assert_eq!(solver.count(&puzzle, MEMORY), Ok(expected.len().into()));
            assert!(solver.solve(&puzzle).unwrap().map_or(expected.is_empty(), |grid| expected.contains(&grid)));
        }
    }
    assert!(verdicts.iter().all(|&seen| seen > 10), "{verdicts:?}");
}

#[test]
fn empty_grids_list_each_solution_once_under_every_strategy() {
    for &strategy in Strategy::ALL {
        for (side, expected) in [(4, 90), (6, 11_222)] {
            let found = all(&mut Solver::new(options(strategy, 1)), &empty(side, side));
            assert_eq!(found.len(), expected);
            assert!(found.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}

#[test]
fn learning_loses_and_repeats_no_solution() {
    let mut random = RandomPuzzles::new(2);
    for round in 0..20 {
        let (puzzle, planted) = random.planted(12 + round % 5, 16 - round % 3, round % 2 == 0, 40);
        let puzzle = puzzle.with_signs([]).unwrap();
        let puzzle = with_few_solutions(puzzle, &planted);
        let found = all(&mut Solver::default(), &puzzle);
        assert!(found.contains(&planted));
        assert!(found.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(found.iter().take(50).all(|grid| puzzle.is_solved_by(grid)));
        assert_eq!(all(&mut Solver::new(options(Strategy::Random, 1)), &puzzle), found);
        assert_eq!(Solver::default().check(&puzzle), Ok(Verdict::from_count(found.len())));
    }
}

#[test]
fn a_planted_solution_is_never_lost_at_any_width() {
    let (mut random, mut solver) = (RandomPuzzles::new(3), Solver::default());
    for (width, height, percent) in [
        (16, 16, 25),
        (30, 31, 30),
        (64, 64, 10),
        (65, 20, 50),
        (128, 6, 40),
        (130, 129, 60),
        (256, 256, 5),
        (4, 256, 30),
    ] {
        for unique_lines in [false, width.min(height) > 16] {
            let (puzzle, _) = random.planted(width, height, unique_lines, percent);
            assert!(puzzle.is_solved_by(&solver.solve(&puzzle).unwrap().unwrap()), "{width} × {height}");
        }
    }
}

#[test]
#[cfg(feature = "threads")]
fn threads_change_no_answer_on_hard_puzzles() {
    // There are just 34 valid rows of eight, so each must be used once, and search finds that hard.
    let (mut random, mut hard) = (RandomPuzzles::new(4), [0; 2]);
    for _ in 0..3000 {
        let percent = 10 + random.below(25);
        let puzzle = random.planted(8, 34, true, percent).0.with_signs([]).unwrap();
        let mut clues = puzzle.clues().clone();
        clues[Pos::new(random.below(34), random.below(8))] = Some(Colour::Blue);
        let puzzle = puzzle.with_clues(clues);
        let (mut alone, mut team) = (Solver::default(), Solver::new(options(Strategy::Auto, 3)));
        let solution = alone.solve(&puzzle).unwrap();
        if alone.stats().conflicts > 800 {
            hard[usize::from(solution.is_some())] += 1;
            assert_eq!(team.solve(&puzzle), Ok(solution));
            assert_eq!(team.check(&puzzle), alone.check(&puzzle));
        }
        if hard.iter().all(|&seen| seen >= 2) {
            return;
        }
    }
    panic!("too few puzzles were hard enough to start the helpers: {hard:?}");
}

#[test]
fn counts_of_empty_grids_are_the_known_ones() {
    let count = |puzzle: Puzzle| Solver::default().count(&puzzle, MEMORY).unwrap();
    for (side, expected) in [(2, 2_u64), (4, 90), (6, 11_222), (8, 12_413_918), (10, 117_925_227_108)] {
        assert_eq!(count(empty(side, side)), expected.into());
    }
    for (side, expected) in [(2, 2_u64), (4, 72), (6, 4140)] {
        assert_eq!(count(empty(side, side).with_unique_lines(true)), expected.into());
    }
    assert_eq!(count(empty(4, 200).with_unique_lines(true)), BigUint::ZERO);
}

#[test]
fn counts_past_128_bits_are_exact() {
    // Two rows are each other's opposite, so they count the valid lines, which a recurrence gives too.
    let mut ways = std::collections::HashMap::from([((0, 2, 0), BigUint::from(1_u8))]);
    for _ in 0..256 {
        for ((blue, last, run), count) in std::mem::take(&mut ways) {
            for colour in (0..2).filter(|&colour| colour != last || run < 2) {
                *ways.entry((blue + colour, colour, if colour == last { run + 1 } else { 1 })).or_default() += &count;
            }
        }
    }
    let expected: BigUint = ways.into_iter().filter(|(key, _)| key.0 == 128).map(|(_, count)| count).sum();
    assert!(expected.bits() > 128);
    assert_eq!(Solver::default().count(&empty(256, 2), MEMORY), Ok(expected));
}

#[test]
fn counting_says_when_a_grid_is_out_of_reach() {
    assert_eq!(Solver::default().count(&empty(12, 12), 1 << 22), Err(CountError::PastBudget));
    assert_eq!(Solver::default().count(&empty(30, 30), MEMORY), Err(CountError::TooMany));
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "it has no clock")]
fn a_search_can_be_stopped_three_ways() {
    let (endless, mut timed) = (empty(20, 20), options(Strategy::Auto, 1));
    timed.timeout = Some(Duration::ZERO);
    assert_eq!(Solver::new(timed).for_each(&endless, |_| ControlFlow::Continue(())), Err(Stopped::Timeout));
    let interrupted = options(Strategy::Auto, 1);
    interrupted.control.interrupt();
    assert_eq!(Solver::new(interrupted).for_each(&endless, |_| ControlFlow::Continue(())), Err(Stopped::Interrupted));
    let mut refuse = |_: Step<'_, Colour>| ControlFlow::Break(());
    assert_eq!(Solver::default().observe(&endless, &mut refuse, |_| ControlFlow::Break(())), Err(Stopped::Interrupted));
}

#[test]
fn a_trace_ends_at_the_solution_with_the_solvers_counters() {
    let mut random = RandomPuzzles::new(5);
    for &strategy in Strategy::ALL.iter().cycle().take(60) {
        let (puzzle, _) = random.planted(8, 8, false, 25);
        let mut trace = Trace::new(8, puzzle.clues().cells().iter().copied(), 50);
        let (mut solver, mut found) = (Solver::new(options(strategy, 1)), None);
        let keep_first = |solution| {
            found = Some(solution);
            ControlFlow::Break(())
        };
        solver.observe(&puzzle, &mut trace, keep_first).unwrap();
        let (solution, last) = (found.unwrap(), trace.latest());
        assert_eq!((last.action, last.stats), (Action::Solved, solver.stats()));
        assert!(last.position.iter().map(|cell| cell.map(|(colour, _)| colour)).eq(solution.cells().iter().copied()));
    }
}

/// Puzzles with many solutions, of a size for each method: the small grid, the prover and the portfolio.
fn loose_puzzles() -> Vec<Puzzle> {
    let mut random = RandomPuzzles::new(6);
    [8, 16, 24, 40, 66]
        .into_iter()
        .flat_map(|side| [10, 25].map(|percent| random.planted(side, side, false, percent).0))
        .collect()
}

#[test]
fn the_solution_found_does_not_depend_on_the_threads() {
    for puzzle in loose_puzzles() {
        let [alone, shared] = [1, 4].map(|threads| Solver::new(options(Strategy::Auto, threads)).solve(&puzzle));
        assert_eq!(alone, shared, "{puzzle:?}");
    }
}

#[test]
fn a_listing_starts_with_the_solution_that_solve_gives() {
    for puzzle in loose_puzzles() {
        let mut first = None;
        let keep_first = |solution| {
            first = Some(solution);
            ControlFlow::Break(())
        };
        Solver::default().for_each(&puzzle, keep_first).unwrap();
        assert_eq!(Solver::default().solve(&puzzle), Ok(first), "{puzzle:?}");
    }
}

#[test]
fn solving_never_takes_more_nodes_than_checking() {
    let mut random = RandomPuzzles::new(7);
    for side in [20, 24, 30].repeat(10) {
        let (puzzle, _) = random.planted(side, side, false, 22);
        let (mut solving, mut checking) = (Solver::default(), Solver::default());
        solving.solve(&puzzle).unwrap();
        checking.check(&puzzle).unwrap();
        assert!(solving.stats().nodes <= checking.stats().nodes, "{puzzle:?}");
    }
}

#[test]
fn the_empty_eight_by_eight_with_unique_lines_has_its_known_count() {
    assert_eq!(Solver::default().count(&empty(8, 8).with_unique_lines(true), MEMORY), Ok(4_111_116_u32.into()));
}

#[test]
fn the_prover_agrees_with_the_engine_on_puzzles_that_need_learning() {
    let (mut random, mut verdicts) = (RandomPuzzles::new(7), [0; 3]);
    let (mut prover, mut engine) = (Solver::default(), Solver::new(options(Strategy::Activity, 1)));
    let shapes = [(17, 18), (20, 20), (62, 10), (21, 19), (24, 24), (14, 14), (12, 18), (9, 17), (18, 20), (21, 17)];
    for (round, (width, height)) in shapes.into_iter().enumerate() {
        let mut recipe = Recipe::new(width, height, Level::Medium);
        (recipe.unique_lines, recipe.signs) = ((5..8).contains(&round), round >= 7);
        let mut made = Vec::new();
        let take = |puzzle: Puzzle| {
            made.push(puzzle);
            ControlFlow::Break(())
        };
        generate(&recipe, &Options::default(), take).unwrap();
        let mut puzzle = made.remove(0);
        // Clues go while one solution is left, so the puzzles get harder.
        for at in puzzle.clues().positions() {
            let mut clues = puzzle.clues().clone();
            // An empty cell gets a guess, which is wrong half the time.
            clues[at] = clues[at].is_none().then(|| Colour::BOTH[random.below(2)]);
            let trial = puzzle.with_clues(clues);
            let verdict = prover.check(&trial).unwrap();
            assert_eq!(engine.check(&trial), Ok(verdict), "{trial:?}");
            verdicts[verdict as usize] += 1;
            if verdict == Verdict::Unique && trial.clues()[at].is_none() {
                puzzle = trial;
            }
        }
    }
    assert!(verdicts.iter().all(|&seen| seen > 20), "{verdicts:?} {:?}", prover.stats());
    assert!(prover.stats().conflicts > 2000, "{verdicts:?} {:?}", prover.stats());
}

#[test]
fn a_grid_that_needs_nearly_every_valid_row_is_solved() {
    for (width, height) in [(12, 200), (84, 10), (9, 81)] {
        let mut clues = Grid::empty(width, height).unwrap();
        clues[Pos::new(3, 4)] = Some(Colour::Blue);
        let puzzle = Puzzle::new(clues).with_unique_lines(true);
        assert!(puzzle.is_solved_by(&Solver::default().solve(&puzzle).unwrap().unwrap()));
        assert_eq!(Solver::default().check(&puzzle), Ok(Verdict::Multiple));
    }
}
