//! One puzzle of each kind on which a search that sees a line at a time tries every filling. Each must take few
//! conflicts, which unlike time is the same on every machine.

mod common;

use std::ops::ControlFlow;

use common::{RandomPuzzles, empty, options};
use triline_core::Pos;
use triline_core::puzzle::{Argument, Colour, Diagnosis, Grid, Hint, Puzzle, Relation, Sign, Verdict};
use triline_core::trace::{Action, Step, Why};
use triline_solver::puzzle::Solver;
use triline_solver::{Control, Progress, Strategy};

/// It is stopped after this many guesses, so that a fault fails the test and does not hang it.
fn impatient(strategy: Strategy) -> Solver {
    let mut options = options(strategy, 1);
    options.control = Control::default().with_watcher(|progress: Progress<'_>| progress.nodes > 20_000);
    Solver::new(options)
}

/// A solution with every other block emptied, and one clue turned that breaks no rule on sight. The two colours of the
/// chequerboard then disagree on their total.
fn crossed(random: &mut RandomPuzzles, side: usize, block: usize, turned: usize) -> Puzzle {
    let (_, mut clues) = random.planted(side, side, false, 0);
    clues.positions().filter(|at| (at.row / block + at.col / block).is_multiple_of(2)).for_each(|at| clues[at] = None);
    for _ in 0..turned {
        let turn = |at: Pos| {
            let mut clues = clues.clone();
            clues[at] = Some(clues[at]?.other());
            empty(side, side).violations(&clues).is_empty().then_some(clues)
        };
        clues = std::iter::repeat_with(|| Pos::new(random.below(side), random.below(side))).find_map(turn).unwrap();
    }
    Puzzle::new(clues)
}

#[test]
fn rows_and_columns_that_disagree_on_a_total_are_settled_by_every_job() {
    let (mut random, mut shortages) = (RandomPuzzles::new(1), 0);
    for (side, block) in [(24, 6), (32, 8), (30, 5), (72, 12)].into_iter().cycle().take(12) {
        let puzzle = crossed(&mut random, side, block, 1);
        for strategy in [Strategy::Auto, Strategy::Activity] {
            assert_eq!(impatient(strategy).check(&puzzle), Ok(Verdict::None));
            assert_eq!(impatient(strategy).solve(&puzzle), Ok(None));
            assert_eq!(impatient(strategy).count(&puzzle, 1 << 20), Ok(0_u8.into()));
            assert_eq!(impatient(strategy).hint(&puzzle, puzzle.clues()), Ok(Hint::NoSolution));
        }
        if side == 24
            && let Ok(Diagnosis::None { shortage: Some(shortage), .. }) = Solver::default().diagnose(&puzzle)
        {
            assert_eq!(shortage.need, shortage.room + 1, "{shortage}");
            shortages += 1;
        }
    }
    assert!(shortages > 0);
}

#[test]
fn a_shortage_can_be_counted_on_the_grid_from_what_it_says() {
    let (mut random, mut with_forced) = (RandomPuzzles::new(3), 0);
    for _ in 0..40 {
        let mut clues = crossed(&mut random, 16, 4, 1).clues().clone();
        (0..6).for_each(|_| clues[Pos::new(random.below(16), random.below(16))] = None);
        let puzzle = Puzzle::new(clues);
        let Ok(Diagnosis::None { shortage: Some(shortage), .. }) = Solver::default().diagnose(&puzzle) else {
            continue;
        };
        let mut grid = puzzle.clues().clone();
        shortage.forced.iter().for_each(|&(at, colour)| assert_eq!(grid[at].replace(colour), None));
        let count = |is_counted: &dyn Fn(Pos) -> bool| grid.positions().filter(|&at| is_counted(at)).count();
        let (in_rows, in_columns) =
            (|at: Pos| shortage.rows.contains(&at.row), |at: Pos| shortage.columns.contains(&at.col));
        let is_held = |at: Pos| grid[at] == Some(shortage.colour);
        let elsewhere = count(&|at| in_rows(at) && !in_columns(at) && grid[at].is_none());
        let need = 8 * shortage.rows.len() - count(&|at| in_rows(at) && is_held(at)) - elsewhere;
        let room = 8 * shortage.columns.len() - count(&|at| in_columns(at) && is_held(at));
        assert_eq!((shortage.need, shortage.elsewhere, shortage.room), (need, elsewhere, room), "{shortage}");
        assert!(need > room);
        with_forced += usize::from(!shortage.forced.is_empty());
    }
    assert!(with_forced > 0);
}

#[test]
fn a_row_whose_signs_decide_its_count_is_not_tried_pair_by_pair() {
    // Each of the 24 pairs has one cell of each colour, and the 4 cells that are left have three blue.
    let pair = |col: usize| Sign::new(Pos::new(9, col), Relation::Different, Pos::new(9, col + 1)).unwrap();
    let mut clues = Grid::empty(52, 20).unwrap();
    [0, 25, 51].into_iter().for_each(|col| clues[Pos::new(9, col)] = Some(Colour::Blue));
    let puzzle = Puzzle::new(clues).with_signs((1..25).step_by(2).chain((26..50).step_by(2)).map(pair)).unwrap();
    assert_eq!(impatient(Strategy::Auto).check(&puzzle), Ok(Verdict::None));
}

#[test]
fn signs_in_pairs_that_leave_an_odd_total_are_settled_and_true_ones_lose_no_solution() {
    let mut random = RandomPuzzles::new(3);
    for side in [20, 24, 36] {
        let (_, solution) = random.planted(side, side, false, 0);
        // The upper rows and the left columns have the same total, so these two quarters do too.
        let is_first = |at: &Pos| (at.row < side / 2) != (at.col < side / 2) && at.col.is_multiple_of(2);
        let with_signs = |turned: Option<Pos>| {
            let sign = |at: Pos| {
                let next = Pos::new(at.row, at.col + 1);
                let is_same = (solution[at] == solution[next]) != (Some(at) == turned);
                Sign::new(at, if is_same { Relation::Same } else { Relation::Different }, next).unwrap()
            };
            empty(side, side).with_signs(solution.positions().filter(is_first).map(sign)).unwrap()
        };
        assert_eq!(impatient(Strategy::Auto).check(&with_signs(Some(Pos::new(0, side - 2)))), Ok(Verdict::None));
        assert_eq!(Solver::default().check(&with_signs(None)), Ok(Verdict::Multiple));
    }
}

#[test]
fn a_search_does_not_stay_in_one_hard_corner() {
    let clues = "
        B-WW-W-B----W--BB-----B-W- B--W---BB-----BB--------WB --B-----W----------W-W---W -W---------WB-----B-------
        ----W-----B------W--B----- ---------W--B------B--B--- BB-----B-W---B-----BW----B -------B----W-W---------B-
        ---W--B--B--------------B- -----------W-W-W--BB-----B ---W-W-B-BB---WW--B------- ------B-B---B--------B---W
        -B--W--B------W----W------ --W------W------BB---B---B -B-B------B---B-----W--WW- B------W--B---W-----WW----
        ------------B------------- B-------B-W-----BB---W---W B-B--W--------------W----W -----WW-----W-----B--B--B-
        W--------------BB-----W--W ----BW----WW------------B- B--BB-BB-B--------B---B--- -W-W-------WW-W----W------
        ------B--B-------W------WW -W-W---B--W-----B--BB----W";
    assert_eq!(impatient(Strategy::Auto).check(&Puzzle::new(clues.parse().unwrap())), Ok(Verdict::Unique));
}

#[test]
fn a_total_that_fails_only_with_the_rule_of_three_is_settled_and_explained() {
    let clues = "
        WBBWW---------BW--WWBBWB-B BBW-------W---WBWWBWBB-BWW WW-W-----WB-----WB-BWWBWBB W----------BB-BWB-WBWW-WWB
        -BWW----------W-BWB-----W- B--B----B-B--WB--WB-----BW -----BWBWBW-B-----W-----W- ---WB--WW-WBBW----W-----BW
        W-----BWB-BB-----B--B---WW ----W-WB--BWBW-----------B -BW--B---BWBWWB---------BW ------B--BBWWB-----BB----W
        ----B-B-BWWBB-----------W- ----WBWBWWBBWB---------WBB --W-BWW-WB-WBW---------BBW ----BWBWBWBWB--W--------WW
        -WBBW--WB-----BBWBBW-BBW-- BWWB-BW-------WBWWBBWWBW-B WB-W------W---BW-BWWBBWB-- W-------------WBWB-W-WBBW-
        B-WBW-------W-BWBWWBWWB--- WWBW----B-----BWWBBWBBW--- -WW------B--W-W-BWW-WWBBWB WBBW-------B--B-BWBBWBBWBW
        BWBB----W--W--WB----BWWB-B BBWB-----BW---WW-W-BWBWW-B";
    let puzzle = Puzzle::new(clues.parse().unwrap());
    for strategy in [Strategy::Auto, Strategy::Activity] {
        assert_eq!(impatient(strategy).check(&puzzle), Ok(Verdict::None));
    }
    assert!(matches!(
        Solver::default().diagnose(&puzzle),
        Ok(Diagnosis::None { shortage: None, argument: Some(Argument::Relaxation), .. })
    ));
}

#[test]
fn lines_that_must_be_equal_do_not_start_the_search_again() {
    let clues = "
        B-----BBW-------WWBBW- -WWBB----------------W -BBW-B---------------B -BBW-B---------------W
        --W-W------WBWW------B W-WWBW-----WBWW------- B------WB-W-------WBW- B-----BB-WB-----WBBWB-
        W-----WBWBB-----BWB-B- B---W-WWB-W-----WBWBW- W------BWWB-----B-WW-- -WWBBW------WW-B-----B
        WBBW-B-----WBBWB-----W BBWBWW---BBWWBW------W WWBBWB-----BWWBBW----B WBBWBB-----BBWBW-----W
        BBWBW-BBWBW-----WBWWB- BWBW--WWBWB-----BBWBW- WWBWW-BWBBW-----BWBBW- WBWBB-BBWWB-----WWBWB-
        -BWWB-WW-WW-----WBWBB- -WBWWB-----BWWB------B";
    let mut solver = Solver::default();
    assert_eq!(solver.check(&Puzzle::new(clues.parse().unwrap()).with_unique_lines(true)), Ok(Verdict::None));
    assert!(solver.stats().conflicts < 2000, "{:?}", solver.stats());
}

#[test]
fn signs_in_a_ring_that_contradict_each_other_leave_no_solution() {
    let corners = [(8, 8), (8, 9), (9, 9), (9, 8), (8, 8)].map(|(row, col)| Pos::new(row, col));
    for (last, verdict) in [(Relation::Same, Verdict::None), (Relation::Different, Verdict::Multiple)] {
        let relations = [Relation::Different, Relation::Different, Relation::Different, last];
        let signs =
            corners.windows(2).zip(relations).map(|(ends, relation)| Sign::new(ends[0], relation, ends[1]).unwrap());
        assert_eq!(impatient(Strategy::Auto).check(&empty(20, 20).with_signs(signs).unwrap()), Ok(verdict));
    }
}

/// What a wider look blames is learned, so no solution may have all of those cells.
#[test]
fn a_search_that_takes_wider_looks_loses_no_solution() {
    let (mut random, mut shortages, mut unfillable) = (RandomPuzzles::new(2), 0, 0);
    for round in 0..60 {
        let (_, solution) = random.planted(30, 30, false, 0);
        let (mut clues, mut signs) = (solution.clone(), Vec::new());
        for at in
            solution.positions().filter(|at| (at.row / 5 + at.col / 5) % 2 == 0 || round % 2 == 1 && at.row % 3 == 0)
        {
            clues[at] = None;
            let next = Pos::new(at.row, at.col + 1);
            if round % 2 == 1 && at.col % 2 == 0 && solution[at] != solution[next] {
                signs.push(Sign::new(at, Relation::Different, next).unwrap());
            }
        }
        // A wrong guess in one of these makes the blocks disagree.
        solution.positions().filter(|_| random.below(12) == 0).for_each(|at| clues[at] = None);
        let puzzle = Puzzle::new(clues).with_signs(signs).unwrap();
        let mut position = puzzle.clues().clone();
        let mut note = |step: Step<'_, Colour>| {
            step.cells.iter().filter(|_| step.value.is_some()).for_each(|&at| position[at] = step.value);
            if let (Action::Conflict, Some(why @ (Why::Shortage(_) | Why::Unfillable(_)))) = (step.action, step.why) {
                assert!(step.cells.iter().any(|&at| position[at] != solution[at]), "{why:?} in {puzzle:?}");
                *if matches!(why, Why::Shortage(_)) { &mut shortages } else { &mut unfillable } += 1;
            }
            ControlFlow::Continue(())
        };
        let mut found = Vec::new();
        let ended = impatient(Strategy::Random).observe(&puzzle, &mut note, |grid| {
            found.push(grid);
            if found.len() < 200 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert!((ended.is_err() || !found.is_empty()));
        assert!(found.iter().all(|grid| puzzle.is_solved_by(grid)));
    }
    assert!(shortages > 5, "{shortages} {unfillable}");
    assert!(unfillable > 5, "{shortages} {unfillable}");
}
