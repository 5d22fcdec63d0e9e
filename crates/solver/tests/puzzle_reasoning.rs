//! Hints, grades, diagnoses and generated puzzles, judged by brute force.

mod common;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use common::{RandomPuzzles, brute_force, only, options};
use triline_core::Pos;
use triline_core::puzzle::{Colour, Level, Puzzle, Technique, Verdict};
use triline_core::puzzle::{Diagnosis, Hint};
use triline_solver::puzzle::{GenerateError, Recipe, Solver, generate};
use triline_solver::{Strategy, Symmetry};

fn make(recipe: &Recipe, count: usize, threads: usize) -> Result<Vec<Puzzle>, GenerateError> {
    let mut made = Vec::new();
    generate(recipe, &options(Strategy::Auto, threads), |puzzle| {
        made.push(puzzle);
        if made.len() == count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(made)
}

/// Follows the walkthrough, checking that each step's evidence alone forces it. Returns the techniques used.
fn audit(puzzle: &Puzzle) -> (BTreeSet<Technique>, Hint) {
    let (mut position, mut used) = (puzzle.clues().clone(), BTreeSet::new());
    let mut hints = all_hints(puzzle);
    let last = hints.pop().unwrap();
    for hint in hints {
        let Hint::Step(step) = hint else { panic!("{hint:?} is not the last") };
        assert!(step.evidence.iter().all(|&at| position[at].is_some()), "{step}");
        let grounds = only(puzzle, &position, &step.evidence);
        for &at in &step.cells {
            assert_eq!(position[at].replace(step.colour), None);
            let mut contrary = grounds.clues().clone();
            contrary[at] = Some(step.colour.other());
            assert_eq!(Solver::default().solve(&grounds.with_clues(contrary)), Ok(None), "{step} in {puzzle:?}");
        }
        used.insert(step.technique());
    }
    assert_eq!(last == Hint::Solved, puzzle.is_solved_by(&position));
    (used, last)
}

#[test]
fn a_walkthrough_fills_exactly_the_cells_that_all_solutions_share() {
    let mut random = RandomPuzzles::new(11);
    for _ in 0..400 {
        let puzzle = random.small_puzzle();
        let solutions = brute_force(&puzzle);
        assert_eq!(audit(&puzzle).1, [Hint::NoSolution, Hint::Solved, Hint::Ambiguous][solutions.len().min(2)]);
        let mut position = puzzle.clues().clone();
        for hint in all_hints(&puzzle) {
            if let Hint::Step(step) = hint {
                step.cells.iter().for_each(|&at| position[at] = Some(step.colour));
            }
        }
        for at in position.positions().filter(|_| !solutions.is_empty()) {
            let shared = solutions[0][at].filter(|&colour| solutions.iter().all(|grid| grid[at] == Some(colour)));
            assert_eq!(position[at], shared);
        }
    }
}

#[test]
fn generated_puzzles_are_unique_and_need_exactly_their_level() {
    let mut seen = BTreeSet::new();
    for &level in Level::ALL {
        for (variant, (width, height)) in [(8, 8), (10, 8), (9, 9), (8, 8), (12, 12), (8, 11)].into_iter().enumerate() {
            let mut recipe = Recipe::new(width, height, level);
            (recipe.unique_lines, recipe.signs) = (variant % 2 == 1, variant % 3 == 2);
            for puzzle in make(&recipe, 4, 1).unwrap() {
                assert_eq!(Solver::default().grade(&puzzle), Ok(Ok(level)));
                assert_eq!(!puzzle.signs().is_empty(), recipe.signs);
                let (used, last) = audit(&puzzle);
                assert_eq!((used.last().unwrap().level(), last), (level, Hint::Solved));
                seen.extend(used);
            }
        }
    }
    assert!(
        Technique::ALL.iter().all(|technique| seen.contains(technique) || *technique == Technique::Search),
        "{seen:?}"
    );
}

#[test]
fn generating_gives_the_same_puzzles_on_any_threads() {
    let mut recipe = Recipe::new(6, 6, Level::Medium);
    recipe.symmetry = Symmetry::QuarterTurn;
    let made = make(&recipe, 60, 1).unwrap();
    assert_eq!(make(&recipe, 60, 3).unwrap(), made);
}

#[test]
fn symmetric_puzzles_keep_their_symmetry_and_do_not_repeat() {
    let mut recipe = Recipe::new(6, 6, Level::Medium);
    recipe.symmetry = Symmetry::QuarterTurn;
    let made = make(&recipe, 60, 1).unwrap();
    assert_eq!(made.iter().map(Puzzle::clues).collect::<BTreeSet<_>>().len(), 60);
    for puzzle in &made {
        assert_eq!(brute_force(puzzle).len(), 1);
        assert!(puzzle.clues().filled().all(|(at, _)| puzzle.clues()[Pos::new(at.col, 5 - at.row)].is_some()));
    }
}

#[test]
fn generating_gives_up_on_a_size_with_too_few_puzzles() {
    assert!(matches!(make(&Recipe::new(2, 2, Level::Expert), 1, 1), Err(GenerateError::OutOfReach(_))));
    assert!(matches!(make(&Recipe::new(2, 2, Level::Easy), 9, 1), Err(GenerateError::OutOfReach(_))));
}

#[test]
fn a_mistake_comes_before_any_step() {
    let puzzle = Puzzle::new("--W-B- ------ BB--W- -B---- -----W -BW---".parse().unwrap());
    let hint = |at: Pos, colour: Colour| {
        let mut position = puzzle.clues().clone();
        position[at] = Some(colour);
        Solver::default().hint(&puzzle, &position).unwrap()
    };
    assert_eq!(hint(Pos::new(0, 0), Colour::White), Hint::Mistake(vec![Pos::new(0, 0)]));
    assert_eq!(hint(Pos::new(0, 2), Colour::Blue), Hint::Mistake(vec![Pos::new(0, 2)]));
    assert!(matches!(hint(Pos::new(2, 2), Colour::Blue), Hint::Broken(_)));
    assert!(matches!(hint(Pos::new(0, 0), Colour::Blue), Hint::Step(step) if step.technique() == Technique::Pair));
}

#[test]
fn clearing_the_wrong_cells_and_no_fewer_lets_a_position_be_finished() {
    let mut random = RandomPuzzles::new(13);
    for _ in 0..100 {
        let (puzzle, _) = random.planted(4, 6, false, 40);
        let mut position = puzzle.clues().clone();
        for at in puzzle.clues().positions().filter(|&at| puzzle.clues()[at].is_none()) {
            position[at] = Colour::BOTH.get(random.below(4)).copied();
        }
        let (all, wrong) = (brute_force(&puzzle), Solver::default().wrong_cells(&puzzle, &position).unwrap());
        let differing = |solution: &triline_core::puzzle::Grid| {
            Vec::from_iter(position.filled().filter(|&(at, colour)| solution[at] != Some(colour)).map(|(at, _)| at))
        };
        let within =
            Vec::from_iter(all.iter().map(differing).filter(|cells| cells.iter().all(|at| wrong.contains(at))));
        assert!(!within.is_empty() && within.iter().all(|cells| *cells == wrong), "{puzzle:?} {position}");
    }
}

#[test]
fn diagnoses_hold_by_brute_force() {
    let mut random = RandomPuzzles::new(12);
    for _ in 0..300 {
        let puzzle = random.small_puzzle();
        let count_without = |cells: &[Pos], dropped: Pos| {
            let rest: Vec<Pos> = cells.iter().copied().filter(|&at| at != dropped).collect();
            Solver::default().check(&only(&puzzle, puzzle.clues(), &rest)).unwrap()
        };
        let (diagnosis, all) = (Solver::default().diagnose(&puzzle).unwrap(), brute_force(&puzzle));
        assert_eq!(diagnosis.verdict(), Verdict::from_count(all.len()));
        match diagnosis {
            Diagnosis::None { clash, .. } => {
                assert_eq!(brute_force(&only(&puzzle, puzzle.clues(), &clash)), []);
                assert!(clash.iter().all(|&at| count_without(&clash, at) != Verdict::None));
            }
            Diagnosis::Unique { redundant, .. } => {
                let clues: Vec<Pos> = puzzle.clues().filled().map(|(at, _)| at).collect();
                assert!(
                    clues.iter().all(|at| redundant.contains(at) == (count_without(&clues, *at) == Verdict::Unique))
                );
            }
            Diagnosis::Multiple { solutions, additions, .. } => {
                assert!(solutions[0] != solutions[1]);
                assert!(solutions.iter().all(|grid| all.contains(grid)));
                let mut clues = puzzle.clues().clone();
                additions.iter().for_each(|&(at, colour)| clues[at] = Some(colour));
                assert_eq!(brute_force(&puzzle.with_clues(clues)), solutions[..1]);
            }
        }
    }
}

fn all_hints(puzzle: &Puzzle) -> Vec<Hint> {
    let mut hints = Vec::new();
    let take = |hint| {
        hints.push(hint);
        std::ops::ControlFlow::Continue(())
    };
    Solver::default().for_each_hint(puzzle, puzzle.clues(), take).unwrap();
    hints
}
