//! An animation's page is replayed as its script would, and each frame is held against its caption and its counters.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde_json::Value;
use triline_core::Pos;
use triline_core::no3::{Board, Lines};
use triline_core::puzzle::{Colour, Grid, Level, Puzzle};
use triline_core::trace::{Action, Step};
use triline_draw::{Animation, Kind};
use triline_solver::puzzle::{Recipe, Solver, generate};
use triline_solver::{Options, Strategy, no3};

const MAX_STEPS: u64 = 20_000;

/// One frame of a page. Cells are named as in its caption.
#[derive(Debug)]
struct Shown {
    action: String,
    caption: String,
    /// The step, the nodes, the conflicts and the depth.
    counts: [u64; 4],
    changes: BTreeMap<String, String>,
    cells: BTreeMap<String, String>,
    marked: Vec<String>,
}

fn replay(animation: &Animation) -> Vec<Shown> {
    let mut page = Vec::new();
    animation.write(&mut page, Kind::Html).unwrap();
    let page = String::from_utf8(page).unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let name = |pair: &Value| {
        let width = data["columnNames"].as_array().unwrap().len();
        let (row, col) = (number(&pair[0]) / width, number(&pair[0]) % width);
        let (row, col) = (text(&data["rowNames"][row]), text(&data["columnNames"][col]));
        if data["isBoard"] == true { format!("{col} {row}") } else { format!("r{row}c{col}") }
    };
    let mut cells = BTreeMap::new();
    let show = |shot: &Value| {
        let change = |pair: &Value| (name(pair), text(&data["lookNames"][number(&pair[1])]));
        let changes: BTreeMap<_, _> = shot["changes"].as_array().unwrap().iter().map(change).collect();
        cells.extend(changes.clone());
        Shown {
            action: text(&shot["action"]),
            caption: text(&shot["caption"]),
            counts: serde_json::from_value(shot["counts"].clone()).unwrap(),
            changes,
            cells: cells.clone(),
            marked: shot["marks"].as_array().unwrap().iter().map(name).collect(),
        }
    };
    data["tracks"][0]["frames"].as_array().unwrap().iter().map(show).collect()
}

fn solver(strategy: Strategy) -> Solver {
    let mut options = Options::default();
    options.strategy = strategy;
    Solver::new(options)
}

fn animation(puzzle: &Puzzle, strategy: Strategy, frames: usize, solutions: u64) -> Vec<Shown> {
    let trace = solver(strategy).record(puzzle, frames, solutions, MAX_STEPS).trace;
    replay(&Animation::puzzle_search("", puzzle, &[(String::new(), trace)], Default::default()))
}

/// The action of every step, with nothing left out.
fn actions(puzzle: &Puzzle, strategy: Strategy) -> Vec<Action> {
    let mut actions = vec![Action::Start];
    let mut note = |step: Step<'_, Colour>| {
        actions.push(step.action);
        if actions.len() < MAX_STEPS as usize { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let _ = solver(strategy).observe(puzzle, &mut note, |_| ControlFlow::Break(()));
    actions
}

fn cell_names(text: &str) -> Vec<&str> {
    let is_name = |word: &&str| word.starts_with('r') && word[1..].starts_with(|mark: char| mark.is_ascii_digit());
    text.split([' ', ',', '.']).filter(is_name).collect()
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// Returns whether the frame stands for a dead branch.
fn check_caption(before: &Shown, frame: &Shown) -> bool {
    let left_out = frame.counts[0] - before.counts[0] - 1;
    let (gap, step) = if left_out == 0 { ("", &frame.caption[..]) } else { frame.caption.split_once(". ").unwrap() };
    let is_branch = gap.contains(" under ");
    assert_eq!(numbers(gap).first().copied().unwrap_or(0), left_out, "{frame:?}");
    if is_branch {
        let guess = cell_names(gap)[0];
        assert!(frame.action == "undo", "{frame:?}");
        assert!(before.cells[guess].ends_with("on trial"), "{frame:?}");
        assert_eq!(frame.changes[guess], "empty");
    }
    let named = cell_names(step);
    assert!(named.iter().all(|cell| frame.marked.iter().any(|marked| marked == cell)), "{frame:?}");
    let own = match &frame.action[..] {
        "guess" | "forced" => {
            let colour = frame.cells[named[0]].trim_end_matches(" on trial");
            assert!(step.contains(&format!(": {} is {colour}", named[0])), "{frame:?}");
            assert_eq!(frame.cells[named[0]].ends_with("on trial"), frame.action == "guess");
            usize::from(frame.changes.contains_key(named[0]))
        }
        "undo" if left_out > 0 && !is_branch => return false,
        "undo" => {
            assert!(frame.changes.values().all(|look| look == "empty"), "{frame:?}");
            assert!(named.iter().all(|cell| frame.changes.contains_key(*cell)));
            numbers(step).first().map_or(named.len(), |&cells| cells as usize)
        }
        _ => 0,
    };
    assert_eq!(frame.changes.len(), own + numbers(gap).get(1).copied().unwrap_or(0) as usize, "{frame:?}");
    is_branch
}

#[test]
fn the_opening_is_whole_and_every_caption_and_counter_is_true() {
    let (mut branches, mut animations) = (0, 0);
    for (side, &level) in (6..=14).step_by(2).flat_map(|side| Level::ALL.iter().map(move |level| (side, level))) {
        let (mut recipe, mut puzzles) = (Recipe::new(side, side, level), Vec::new());
        // Without signs, no 6 × 6 is hard.
        recipe.signs = side == 6 || (side == 10 && level == Level::Expert);
        generate(&recipe, &Options::default(), |puzzle| {
            puzzles.push(puzzle);
            ControlFlow::Break(())
        })
        .unwrap();
        for (strategy, frames) in [(Strategy::Naive, 2000), (Strategy::Naive, 160), (Strategy::Auto, 160)] {
            let (shown, actions) = (animation(&puzzles[0], strategy, frames, 1), actions(&puzzles[0], strategy));
            assert!(shown.len() <= frames);
            assert!(shown.len() >= actions.len().min(101));
            assert!((0..).zip(&shown).take(101).all(|(step, frame)| frame.counts[0] == step));
            for frame in &shown {
                let so_far =
                    |wanted| actions.iter().take(frame.counts[0] as usize + 1).filter(move |&&one| one == wanted);
                let on_trial = frame.cells.values().filter(|look| look.ends_with("on trial")).count();
                let counts = [so_far(Action::Guess).count(), so_far(Action::Conflict).count(), on_trial];
                assert_eq!(frame.counts[1..], counts.map(|count| count as u64), "{frame:?}");
            }
            branches += shown.windows(2).filter(|pair| check_caption(&pair[0], &pair[1])).count();
            animations += usize::from(shown.len() < actions.len());
        }
    }
    assert!(branches > 1000, "{branches} dead branches in {animations} thinned animations");
    assert!(animations > 20, "{branches} dead branches in {animations} thinned animations");
}

#[test]
fn a_listing_keeps_its_solutions_before_all_else_and_ends_on_the_last() {
    let empty = Puzzle::new(Grid::empty(4, 4).unwrap());
    for (strategy, frames) in
        [Strategy::Naive, Strategy::Auto].into_iter().flat_map(|one| [(one, 300), (one, 92), (one, 40)])
    {
        let shown = animation(&empty, strategy, frames, u64::MAX);
        let solutions: Vec<&Shown> = shown.iter().filter(|frame| frame.action == "solved").collect();
        assert_eq!(solutions.len(), if frames >= 92 { 90 } else { shown.len() - 2 });
        let (last_solution, end) = (solutions[solutions.len() - 1], &shown[shown.len() - 1]);
        assert!(last_solution.caption.ends_with("Solution 90."), "{last_solution:?}");
        assert_eq!(
            (&end.cells, &end.caption[..]),
            (&last_solution.cells, "Solved: there are 90 solutions, and no other.")
        );
    }
}

#[test]
fn a_search_that_finds_nothing_ends_on_the_clues() {
    let shown = animation(&Puzzle::new("BB-- BB-- --BB B---".parse().unwrap()), Strategy::Auto, 100, 1);
    let filled = |frame: &Shown| frame.cells.values().filter(|look| *look != "empty").cloned().collect::<Vec<_>>();
    assert_eq!(
        (filled(&shown[shown.len() - 1]), &shown[shown.len() - 1].caption[..]),
        (filled(&shown[0]), "No solution.")
    );
}

#[test]
fn a_blocked_square_is_told_with_the_two_pieces_that_block_it() {
    let start = Board::new(6, Lines::Any).unwrap();
    let (trace, _) = no3::Solver::default().record(&no3::Task::new(start.clone()), 300).unwrap();
    let shown = replay(&Animation::board_search("", &start, &[(String::new(), trace)]));
    let forced: Vec<&Shown> = shown.iter().filter(|frame| frame.caption.starts_with("Forced")).collect();
    assert!(forced.len() > 10);
    for frame in forced {
        assert!(frame.caption.ends_with(&format!("in line with {} and {}.", frame.marked[0], frame.marked[1])));
        assert!(frame.marked[..2].iter().all(|square| frame.cells[square].starts_with("piece")));
    }
    let game = Board::with_pieces(3, Lines::Any, &[Pos::new(0, 0), Pos::new(1, 1)]).unwrap();
    assert_eq!(replay(&Animation::game("", &game, 10))[2].caption, "Piece 2: B 1. In line with A 0, it blocks C 2.");
}
