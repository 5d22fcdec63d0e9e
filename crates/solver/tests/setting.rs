//! The answers to a setter's questions, judged by brute force.

mod common;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use common::{RandomPuzzles, brute_force, empty, options};
use triline_core::Pos;
use triline_core::puzzle::{
    Argument, Colour, Constraint, Diagnosis, Grid, Level, Puzzle, Relation, Repair, Sign, Technique, Verdict,
};
use triline_solver::puzzle::{GenerateError, Generator, Recipe, Solver, lesson_of};
use triline_solver::{Control, Options, Progress, Strategy, Symmetry};

/// Every clue and sign that a puzzle of this shape could have.
fn all_constraints(shape: &Grid) -> Vec<Constraint> {
    let clues = shape.positions().flat_map(|at| Colour::BOTH.map(|colour| Constraint::Clue(at, colour)));
    let edges =
        shape.positions().flat_map(|at| [(at, Pos::new(at.row, at.col + 1)), (at, Pos::new(at.row + 1, at.col))]);
    let signs = edges.filter(|&(_, b)| shape.contains(b)).flat_map(|(a, b)| {
        [Relation::Same, Relation::Different].map(|relation| Constraint::Sign(Sign::new(a, relation, b).unwrap()))
    });
    clues.chain(signs).collect()
}

fn differing(solutions: &[&Grid]) -> Vec<Pos> {
    solutions[0].positions().filter(|&at| solutions.iter().any(|other| other[at] != solutions[0][at])).collect()
}

#[test]
fn assumptions_select_the_solutions_that_brute_force_does() {
    let mut random = RandomPuzzles::new(1);
    for _ in 0..150 {
        let (puzzle, mut solver) = (random.small_puzzle(), Solver::default());
        let (all, cells) = (brute_force(&puzzle), Vec::from_iter(puzzle.clues().positions()));
        let mut search = solver.incremental(&puzzle);
        for count in (0..20).map(|round| round % 5) {
            let assumptions =
                Vec::from_iter((0..count).map(|_| (cells[random.below(cells.len())], Colour::BOTH[random.below(2)])));
            let fits = |grid: &Grid| assumptions.iter().all(|&(at, colour)| grid[at] == Some(colour));
            match search.solve(&assumptions).unwrap() {
                Some(found) => assert!(all.contains(&found) && fits(&found), "{puzzle:?} {assumptions:?}"),
                None => assert!(!all.iter().any(fits), "{puzzle:?} {assumptions:?}"),
            }
        }
    }
}

#[test]
fn open_cells_and_additions_are_those_of_brute_force() {
    let (mut random, mut finished, mut unfinished) = (RandomPuzzles::new(2), 0, 0);
    for _ in 0..250 {
        let puzzle = random.small_puzzle();
        let (all, mut solver) = (brute_force(&puzzle), Solver::default());
        let Diagnosis::Multiple { backbone, singles, is_partial: false, .. } = solver.diagnose(&puzzle).unwrap() else {
            assert!(all.len() < 2 && solver.additions(&puzzle).unwrap().best.is_empty());
            assert_eq!(solver.backbone(&puzzle).unwrap().map(|backbone| backbone.settled), all.first().cloned());
            continue;
        };
        let open = differing(&Vec::from_iter(&all));
        assert_eq!(backbone.undetermined, open);
        assert!(all[0].positions().all(|at| backbone.settled[at] == all[0][at].filter(|_| !open.contains(&at))));
        assert_eq!(solver.backbone(&puzzle), Ok(Some(backbone)));

        let settles = BTreeMap::from_iter(all_constraints(puzzle.clues()).into_iter().filter_map(|constraint| {
            let left = Vec::from_iter(all.iter().filter(|grid| constraint.holds_in(grid)));
            (!left.is_empty()).then(|| (constraint, open.len() - differing(&left).len()))
        }));
        let enough = Vec::from_iter(settles.keys().copied().filter(|constraint| settles[constraint] == open.len()));
        for addition in &singles.best {
            assert_eq!(addition.settles, settles[&addition.constraint]);
            assert_eq!(addition.level, solver.grade(&puzzle.with_constraint(addition.constraint)).unwrap().ok());
        }
        if enough.is_empty() {
            let mut most = Vec::from_iter(settles.into_values());
            most.sort_unstable_by(|a, b| b.cmp(a));
            assert_eq!(Vec::from_iter(singles.best.iter().map(|addition| addition.settles)), most[..5]);
            unfinished += 1;
        } else {
            assert_eq!(Vec::from_iter(singles.best.iter().map(|addition| addition.constraint)), enough);
            finished += 1;
        }
    }
    assert!(finished > 20 && unfinished > 20, "{finished} {unfinished}");
}

#[test]
fn repairs_are_those_of_brute_force() {
    let (mut random, mut single, mut joint) = (RandomPuzzles::new(3), 0, 0);
    let mut fillings = BTreeMap::new();
    for round in 0..400 {
        let mut puzzle = random.small_puzzle();
        let candidates = all_constraints(puzzle.clues());
        for _ in 0..=round % 8 {
            puzzle = puzzle.with_constraint(candidates[random.below(candidates.len())]);
        }
        let shape = (puzzle.clues().width(), puzzle.clues().height(), puzzle.unique_lines());
        let fillings: &Vec<Grid> = fillings.entry(shape).or_insert_with(|| brute_force(&puzzle.with_constraints([])));
        let own = puzzle.constraints();
        let broken = Vec::from_iter(
            fillings.iter().map(|grid| Vec::from_iter(own.iter().copied().filter(|it| !it.holds_in(grid)))),
        );
        let repairs = Solver::default().repairs(&puzzle).unwrap();
        let fewest = broken.iter().map(Vec::len).min().unwrap_or(0);
        let repair = |&constraint: &Constraint| {
            let count = broken.iter().filter(|broken| fewest == 1 && broken[..] == [constraint]).count();
            (count > 0).then(|| Repair { constraint, verdict: Verdict::from_count(count) })
        };
        let mut expected = Vec::from_iter(own.iter().filter_map(repair));
        expected.sort_by_key(|repair| repair.verdict != Verdict::Unique);
        assert_eq!((repairs.singles, repairs.is_partial), (expected, false), "{puzzle:?}");
        assert_eq!(repairs.together.len(), if fewest > 1 { fewest } else { 0 }, "{puzzle:?}");
        assert!(fewest < 2 || broken.contains(&repairs.together));
        (single, joint) = (single + usize::from(fewest == 1), joint + usize::from(fewest > 2));
    }
    assert!(single > 50 && joint > 20, "{single} {joint}");
}

#[test]
fn a_finished_draft_keeps_its_clues_and_has_the_level_and_symmetry_asked_for() {
    let (mut random, mut made) = (RandomPuzzles::new(4), 0);
    for round in 0..48 {
        let (draft, _) = random.planted(6, 6 - round / 8 % 2, round % 5 == 0, 8);
        let mut recipe = Recipe::finishing(draft.clone());
        recipe.level = [None, Some(Level::Easy), Some(Level::Medium)][round % 3];
        (recipe.signs, recipe.symmetry) =
            (round % 4 == 1, if round % 2 == 0 { Symmetry::HalfTurn } else { Symmetry::None });
        let puzzle = match Generator::new(options(Strategy::Auto, 1)).one(&recipe) {
            Err(GenerateError::OutOfReach(_)) if recipe.level == Some(Level::Medium) => continue,
            generated => generated.unwrap().puzzle,
        };
        assert_eq!((brute_force(&puzzle).len(), puzzle.unique_lines()), (1, draft.unique_lines()));
        assert!(draft.constraints().iter().all(|constraint| puzzle.constraints().contains(constraint)));
        assert!(recipe.signs || puzzle.signs() == draft.signs());
        assert!(recipe.level.is_none_or(|level| Solver::default().grade(&puzzle) == Ok(Ok(level))));
        let given = Vec::from_iter(puzzle.clues().cells().iter().map(Option::is_some));
        assert!(round % 2 == 1 || given.iter().eq(given.iter().rev()));
        made += 1;
    }
    assert!(made > 40, "{made}");
    let broken = Recipe::finishing(Puzzle::new("BB --".parse().unwrap()));
    assert_eq!(Generator::new(Options::default()).one(&broken).err(), Some(GenerateError::UnsolvableDraft));
}

#[test]
fn a_walkthrough_fills_just_the_settled_cells_and_its_hardest_steps_have_the_puzzles_level() {
    let mut random = RandomPuzzles::new(5);
    for _ in 0..150 {
        let (puzzle, mut solver) = (random.small_puzzle(), Solver::default());
        let (all, walkthrough) = (brute_force(&puzzle), solver.walkthrough(&puzzle));
        let Some(mut settled) = all.first().cloned() else { continue };
        differing(&Vec::from_iter(&all)).into_iter().for_each(|at| settled[at] = None);
        assert_eq!(walkthrough.position_before(walkthrough.steps.len()), settled);
        assert_eq!(walkthrough.techniques().iter().map(|(_, steps)| steps).sum::<usize>(), walkthrough.steps.len());
        if let Ok(level) = solver.grade(&puzzle).unwrap() {
            assert!(walkthrough.hardest().iter().all(|&index| walkthrough.steps[index].technique().level() == level));
        }
    }
}

#[test]
fn the_tries_of_a_step_each_break_a_rule_and_together_cover_every_case() {
    let (mut generator, mut refuted) = (Generator::new(options(Strategy::Auto, 1)), BTreeMap::new());
    let recipes = [Recipe::to_practise(Technique::Search), Recipe::new(16, 16, Level::Hard)];
    for recipe in recipes {
        let mut left = 6;
        let check = |puzzle: &Puzzle, refuted: &mut BTreeMap<Technique, usize>| {
            let walkthrough = Solver::default().walkthrough(puzzle);
            for (index, step) in walkthrough.steps.iter().enumerate() {
                let position = walkthrough.position_before(index);
                let lesson = lesson_of(puzzle, &position, step);
                assert!(!lesson.needs_refutation(), "{puzzle:?} {step:?}");
                if lesson.trials.iter().all(|trial| trial.supposed == 0) {
                    continue;
                }
                for trial in &lesson.trials {
                    assert_eq!(trial.cells[0], (step.cells[0], step.colour.other()));
                    assert!(!puzzle.violations(&trial.laid_on(&position)).is_empty());
                }
                // The leaves of a full binary tree have shares that add up to one.
                assert_eq!(lesson.trials.iter().map(|trial| 1 << (41 - trial.supposed)).sum::<u64>(), 1 << 40);
                *refuted.entry(step.technique()).or_default() += 1;
            }
        };
        let take = |generated: triline_solver::puzzle::Generated| {
            check(&generated.puzzle, &mut refuted);
            left -= 1;
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        generator.for_each(&recipe, take).unwrap();
    }
    assert!(refuted.contains_key(&Technique::Search) && refuted.contains_key(&Technique::Completions), "{refuted:?}");
}

#[test]
fn work_that_is_stopped_after_the_verdict_keeps_the_verdict() {
    for (rows, verdict) in [("BB -B", Verdict::None), ("B- -B", Verdict::Unique), ("-- --", Verdict::Multiple)] {
        let is_told = Arc::new(AtomicBool::new(false));
        let (mut options, watched) = (Options::default(), Arc::clone(&is_told));
        options.control = Control::default().with_watcher(move |_: Progress<'_>| watched.load(Relaxed));
        let diagnosis = Solver::new(options)
            .diagnose_telling(&Puzzle::new(rows.parse().unwrap()), &mut |told| is_told.store(told == verdict, Relaxed));
        assert_eq!(diagnosis.map(|diagnosis| (diagnosis.verdict(), diagnosis.is_partial())), Ok((verdict, true)));
    }
}

#[test]
fn parity_is_given_as_an_argument_only_where_it_holds() {
    let (mut random, mut argued) = (RandomPuzzles::new(6), 0);
    let signs =
        Vec::from_iter(all_constraints(empty(6, 6).clues()).into_iter().filter(|it| matches!(it, Constraint::Sign(_))));
    for _ in 0..400 {
        // Signs that tile the grid with dominoes leave the parity of many lines no freedom.
        let is_domino = |it: &&Constraint| matches!(it.cells(), [a, b] if (a.row == b.row) == ((a.row / 2 + a.col / 2) % 2 == 0) && a.row / 2 == b.row / 2 && a.col / 2 == b.col / 2);
        let dominoes = Vec::from_iter(signs.iter().filter(is_domino).copied());
        let puzzle =
            empty(6, 6).with_constraints(dominoes.chunks(2).map(|both| both[usize::from(random.below(4) > 0)]));
        if let Ok(Diagnosis::None { argument: Some(argument @ Argument::Parity { .. }), .. }) =
            Solver::default().diagnose(&puzzle)
        {
            assert_eq!(brute_force(&puzzle), []);
            assert!(argument.to_string().contains("an odd number"));
            argued += 1;
        }
    }
    assert!(argued > 0);
}
